//! The check phase: `CheckImmediate` in Node's `src/env.cc`, and `processImmediate`.

use std::collections::{BTreeMap, VecDeque};

use loop_litmus_data::Profile;
use loop_litmus_data::semantics::{Break, Breaks, NodeBehaviour};

use super::Progress;
use crate::event_loop::{Call, Id, Step, Unhashed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum State {
    Idle,
    TakeBatch,
    Next {
        is_first: bool,
    },
    /// The head of the batch runs next, whatever the drain before it does.
    Chosen,
    Ran,
    Finished,
}

#[derive(Clone, Hash)]
pub(super) struct Immediates {
    node: Unhashed<NodeBehaviour>,
    breaks: Unhashed<Breaks>,
    /// Whether each immediate that has neither run nor been cleared is ref'd.
    live: BTreeMap<Id, bool>,
    refed: usize,
    /// Both may still hold cleared ids.
    queue: VecDeque<Id>,
    batch: VecDeque<Id>,
    state: State,
}

impl Immediates {
    pub fn new(profile: &Profile) -> Self {
        Self {
            node: Unhashed(profile.node),
            breaks: Unhashed(profile.breaks),
            live: BTreeMap::new(),
            refed: 0,
            queue: VecDeque::new(),
            batch: VecDeque::new(),
            state: State::Idle,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn keep_alive(&self) -> bool {
        if self.breaks.has(Break::UnrefImmediateKeepsLoopAlive) {
            !self.is_empty()
        } else {
            self.refed > 0
        }
    }

    pub fn waiting(&self) -> Vec<Id> {
        self.batch
            .iter()
            .chain(&self.queue)
            .copied()
            .filter(|id| self.live.contains_key(id))
            .collect()
    }

    pub fn set(&mut self, id: Id) {
        self.live.insert(id, true);
        self.refed += 1;
        self.queue.push_back(id);
    }

    pub fn clear(&mut self, id: Id) {
        self.refed -= usize::from(self.live.remove(&id) == Some(true));
    }

    pub fn set_ref(&mut self, id: Id, refed: bool) {
        if let Some(was_refed) = self.live.get_mut(&id) {
            self.refed = self.refed + usize::from(refed) - usize::from(*was_refed);
            *was_refed = refed;
        }
    }

    /// A callback threw: the immediate to resume at is fixed now, before any listener runs.
    pub fn unwind(&mut self) {
        if self.state == State::Ran {
            self.skip_cleared();
        }
    }

    fn head_is_cleared(&self) -> bool {
        self.batch
            .front()
            .is_some_and(|id| !self.live.contains_key(id))
    }

    fn skip_cleared(&mut self) {
        while self.head_is_cleared() {
            self.batch.pop_front();
        }
    }

    pub fn advance(&mut self, threw: bool) -> Progress {
        let (state, progress) = match self.state {
            // Native immediates run first, and their scope ends with a drain.
            State::Idle if self.node.check_opens_with_drain => {
                (State::TakeBatch, Progress::LastDrain)
            }
            State::Idle => (State::TakeBatch, Progress::Continue),
            State::TakeBatch if self.is_empty() => {
                self.queue.clear();
                (State::Idle, Progress::Done)
            }
            State::TakeBatch => {
                self.batch = std::mem::take(&mut self.queue);
                if self.breaks.has(Break::NewestImmediateFirst) {
                    self.batch.make_contiguous().reverse();
                }
                (State::Next { is_first: true }, Progress::Continue)
            }
            State::Next { is_first } => {
                self.skip_cleared();
                if self.batch.is_empty() {
                    (State::Finished, Progress::LastDrain)
                } else if !is_first && self.node.drains_between_immediates {
                    (State::Chosen, Progress::Drain)
                } else {
                    self.run_head()
                }
            }
            State::Chosen | State::Ran if threw => self.retry(),
            State::Chosen if !self.head_is_cleared() => self.run_head(),
            State::Chosen | State::Ran => (State::Next { is_first: false }, Progress::Continue),
            State::Finished if self.breaks.has(Break::NestedImmediateRunsAtOnce) => {
                (State::TakeBatch, Progress::Continue)
            }
            State::Finished => (State::Idle, Progress::Done),
        };
        self.state = state;
        progress
    }

    fn run_head(&mut self) -> (State, Progress) {
        let Some(id) = self.batch.pop_front() else {
            return (State::Finished, Progress::LastDrain);
        };
        self.clear(id);
        (State::Ran, Progress::Call(Call::Immediate(id)))
    }

    /// `processImmediate` is called again until it returns normally.
    fn retry(&mut self) -> (State, Progress) {
        if self.head_is_cleared() {
            let what =
                "resuming after a throw at a cleared immediate, where Node itself throws forever";
            (State::Idle, Progress::Stop(Step::Unsupported(what)))
        } else if !self.batch.is_empty() {
            (State::Next { is_first: true }, Progress::Continue)
        } else if !self.breaks.has(Break::ThrowEndsCheck) && !self.is_empty() {
            (State::TakeBatch, Progress::Continue)
        } else {
            (State::Finished, Progress::LastDrain)
        }
    }
}
