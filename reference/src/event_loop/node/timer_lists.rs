//! Timers from Node 11 on: a list for each delay, all served by one libuv timer.
//!
//! Mirrors `insert`, `processTimers` and `listOnTimeout` in `lib/internal/timers.js`, and
//! `RunTimers` in `src/env.cc`.

use std::collections::BTreeMap;

use loop_litmus_data::Profile;
use loop_litmus_data::semantics::{Break, Breaks};

use super::Progress;
use super::question::Question;
use crate::event_loop::deadlines::{Deadlines, Place};
use crate::event_loop::{Call, Id, Unhashed};
use crate::world::{Reading, Time, Undecided, World};

#[derive(Clone, Copy, Hash)]
struct Timer {
    ms: u32,
    repeats: bool,
    refed: bool,
    /// Its key in its list. A timer that is running is in none.
    slot: Option<u64>,
}

#[derive(Clone, Hash)]
struct List {
    place: Unhashed<Place>,
    /// The number of passes before it was made.
    born: Unhashed<u64>,
    /// Each timer with its deadline.
    members: BTreeMap<u64, (Id, Time)>,
}

#[derive(Clone, Copy, Debug, Hash)]
enum State {
    Idle,
    /// libuv tests its timer: is a list due, or the deadline of one that was deleted?
    TestLists {
        is_reentry: bool,
    },
    TestStale {
        is_reentry: bool,
    },
    TestHold {
        is_reentry: bool,
    },
    PickList {
        is_first: bool,
    },
    /// Only a broken loop tries a list out of turn.
    TryList {
        ms: u32,
        is_first: bool,
    },
    PickEarliest {
        is_first: bool,
    },
    EnterList,
    TestHead {
        is_first: bool,
    },
    /// This timer runs next, whatever the drain before it does.
    Chosen {
        id: Id,
        slot: u64,
    },
    Running {
        id: Id,
        started: Option<Time>,
    },
    Ran,
    AfterPass,
}

#[derive(Clone, Hash)]
pub(super) struct TimerLists {
    breaks: Unhashed<Breaks>,
    drains_between: Unhashed<bool>,
    one_pass: Unhashed<bool>,
    passes: Unhashed<u64>,
    timers: BTreeMap<Id, Timer>,
    refed: usize,
    next_slot: u64,
    lists: BTreeMap<u32, List>,
    expiries: Deadlines<u32>,
    /// Deleting a list does not reset libuv's timer, so its expiry still starts a pass. The first
    /// for each delay is the only one that can.
    stale: BTreeMap<u32, Time>,
    /// After a pass, libuv's timer is set for at least 1 ms, even if a list is overdue.
    hold: Option<Time>,
    state: State,
    /// The time that the running pass goes by, and the list that it is in.
    now: Option<Time>,
    current: Option<u32>,
    /// libuv's cached time, if a callback has moved it during the pass.
    moved_to: Option<Time>,
}

impl TimerLists {
    pub fn new(profile: &Profile) -> Self {
        Self {
            breaks: Unhashed(profile.breaks),
            drains_between: Unhashed(profile.node.drains_between_timers),
            one_pass: Unhashed(profile.node.one_timers_pass),
            passes: Unhashed(0),
            timers: BTreeMap::new(),
            refed: 0,
            next_slot: 0,
            lists: BTreeMap::new(),
            expiries: Deadlines::default(),
            stale: BTreeMap::new(),
            hold: None,
            state: State::Idle,
            now: None,
            current: None,
            moved_to: None,
        }
    }

    pub fn keep_alive(&self) -> bool {
        if self.breaks.has(Break::UnrefTimerKeepsLoopAlive) {
            !self.timers.is_empty()
        } else {
            self.refed > 0
        }
    }

    pub fn deadlines(&self) -> Vec<Time> {
        let mut deadlines = self.expiries.contenders().0;
        deadlines.extend(self.stale.values());
        deadlines
    }

    pub fn waiting(&self) -> Vec<Id> {
        self.lists
            .values()
            .flat_map(|list| list.members.values().map(|(id, _)| *id))
            .collect()
    }

    pub fn start(&mut self, id: Id, ms: u32, repeats: bool, refed: bool, world: &mut dyn World) {
        let is_listed = self
            .timers
            .get(&id)
            .is_some_and(|timer| timer.slot.is_some());
        if is_listed && self.breaks.has(Break::RefreshKeepsPlace) {
            return;
        }
        self.timers.entry(id).or_insert(Timer {
            ms,
            repeats,
            refed: false,
            slot: None,
        });
        self.set_ref(id, refed);
        let start = self.read_clock(world);
        self.link(id, start);
    }

    pub fn clear(&mut self, id: Id) {
        self.unlink(id);
        let Some(timer) = self.forget(id) else { return };
        // An unref'd timer leaves its list behind, with the old expiry.
        if timer.refed
            && self
                .lists
                .get(&timer.ms)
                .is_some_and(|list| list.members.is_empty())
        {
            let Some(list) = self.delete_list(timer.ms) else {
                return;
            };
            let is_in_pass = self.now.is_some() && !matches!(self.state, State::AfterPass);
            if !is_in_pass || *list.born == *self.passes {
                self.stale.entry(timer.ms).or_insert(list.place.time());
            }
        }
    }

    pub fn set_ref(&mut self, id: Id, refed: bool) {
        if let Some(timer) = self.timers.get_mut(&id) {
            self.refed = self.refed + usize::from(refed) - usize::from(timer.refed);
            timer.refed = refed;
        }
    }

    fn read_clock(&mut self, world: &mut dyn World) -> Time {
        let time = world.now(Reading::TimerCall);
        self.moved_to = self.now.map(|_| time);
        time
    }

    fn link(&mut self, id: Id, start: Time) {
        self.unlink(id);
        let Some(timer) = self.timers.get_mut(&id) else {
            return;
        };
        let deadline = start.plus(timer.ms);
        let list = self.lists.entry(timer.ms).or_insert_with(|| List {
            place: Unhashed(self.expiries.insert(deadline, timer.ms)),
            born: self.passes,
            members: BTreeMap::new(),
        });
        self.next_slot += 1;
        list.members.insert(self.next_slot, (id, deadline));
        timer.slot = Some(self.next_slot);
    }

    fn unlink(&mut self, id: Id) {
        if let Some(timer) = self.timers.get_mut(&id)
            && let Some(slot) = timer.slot.take()
            && let Some(list) = self.lists.get_mut(&timer.ms)
        {
            list.members.remove(&slot);
        }
    }

    fn forget(&mut self, id: Id) -> Option<Timer> {
        let timer = self.timers.remove(&id)?;
        self.refed -= usize::from(timer.refed);
        Some(timer)
    }

    fn delete_list(&mut self, ms: u32) -> Option<List> {
        let list = self.lists.remove(&ms)?;
        self.expiries.remove(*list.place);
        self.current = self.current.filter(|current| *current != ms);
        Some(list)
    }

    fn head_of(&self, ms: u32) -> Option<(u64, Id, Time)> {
        let mut members = self.lists.get(&ms)?.members.iter();
        let (slot, (id, deadline)) = if self.breaks.has(Break::NewestTimerFirst) {
            members.next_back()
        } else {
            members.next()
        }?;
        Some((*slot, *id, *deadline))
    }

    /// Leaves the current list: deletes it if it is empty, else queues it for its head's deadline.
    fn leave_list(&mut self) -> State {
        if let Some(ms) = self.current.take() {
            match (self.head_of(ms), self.lists.get_mut(&ms)) {
                (Some((_, _, deadline)), Some(list)) => {
                    self.expiries.remove(*list.place);
                    list.place = Unhashed(self.expiries.insert(deadline, ms));
                }
                _ => drop(self.delete_list(ms)),
            }
        }
        State::PickList { is_first: false }
    }

    /// The `finally` around a callback.
    pub fn callback_returned(&mut self, world: &mut dyn World) {
        let State::Running { id, started } = self.state else {
            return;
        };
        match started {
            Some(start) if !self.breaks.has(Break::IntervalRearmsFirst) => self.link(id, start),
            _ if self
                .timers
                .get(&id)
                .is_some_and(|timer| timer.slot.is_none()) =>
            {
                self.forget(id);
            }
            _ => {}
        }
        if self.breaks.has(Break::ClockIsReadBetweenTimers) {
            self.now = Some(world.now(Reading::TimersPhase));
        }
        self.state = State::Ran;
    }

    pub fn advance(&mut self, threw: bool, world: &mut dyn World) -> Result<Progress, Undecided> {
        let Some(now) = self.now else {
            // libuv reads the clock and then Node does, but any order that two readings allow,
            // the later one alone allows too.
            self.now = Some(world.now(Reading::TimersPhase));
            self.state = State::TestLists { is_reentry: false };
            return Ok(Progress::Continue);
        };
        let go_on = |state| (state, Progress::Continue);
        let (state, progress) = match self.state {
            // `processTimers` is called again with the same time, and starts with no drain.
            State::EnterList | State::Chosen { .. } | State::Ran if threw => {
                self.current = None;
                go_on(State::PickList { is_first: true })
            }
            State::TestLists { is_reentry } => {
                let (expiries, lists) = self.expiries.contenders();
                self.current = world.first_due(&expiries, now)?.map(|index| lists[index]);
                match self.current {
                    Some(_) => go_on(State::TestHold { is_reentry }),
                    None => go_on(State::TestStale { is_reentry }),
                }
            }
            State::TestStale { is_reentry } => {
                match world.first_due(&self.stale.values().copied().collect::<Vec<_>>(), now)? {
                    Some(_) => go_on(State::TestHold { is_reentry }),
                    None => go_on(State::Idle),
                }
            }
            State::TestHold { is_reentry } => match self.hold {
                Some(hold) if !world.is_due(hold, now)? => go_on(State::Idle),
                _ => go_on(self.start_pass(is_reentry, world)),
            },
            State::PickList { is_first }
                if self.breaks.has(Break::AnyDueListFirst) && !self.lists.is_empty() =>
            {
                let choice = world.choose(self.lists.len())?;
                let ms = self.lists.keys().nth(choice).copied().unwrap_or_default();
                go_on(State::TryList { ms, is_first })
            }
            State::TryList { ms, is_first } => match self.lists.get(&ms) {
                Some(list) if world.is_due(list.place.time(), now)? => {
                    self.enter_list(ms, is_first)
                }
                _ => go_on(State::PickEarliest { is_first }),
            },
            State::PickList { is_first } | State::PickEarliest { is_first } => {
                let (expiries, lists) = self.expiries.contenders();
                match world.first_due(&expiries, now)? {
                    Some(index) => self.enter_list(lists[index], is_first),
                    None => self.end_pass(),
                }
            }
            State::EnterList => go_on(State::TestHead { is_first: true }),
            State::TestHead { is_first } => match self.current.and_then(|ms| self.head_of(ms)) {
                Some((slot, id, deadline)) if world.is_due(deadline, now)? => {
                    (State::Chosen { id, slot }, self.drain_unless(is_first))
                }
                _ => go_on(self.leave_list()),
            },
            State::Chosen { id, slot } => self.fire(id, slot, world),
            State::Ran if self.breaks.has(Break::ListIsLeftAfterOneTimer) => {
                go_on(self.leave_list())
            }
            State::Running { .. } | State::Ran => go_on(State::TestHead { is_first: false }),
            // Older libuv tests its timer again, against the time that the last drain read.
            State::AfterPass if !*self.one_pass && self.moved_to.is_some() => {
                self.now = self.moved_to.take();
                go_on(State::TestLists { is_reentry: true })
            }
            State::AfterPass | State::Idle => {
                (self.now, self.current, self.moved_to) = (None, None, None);
                (State::Idle, Progress::Done)
            }
        };
        self.state = state;
        Ok(progress)
    }

    fn drain_unless(&self, is_first: bool) -> Progress {
        if !is_first && *self.drains_between {
            Progress::Drain
        } else {
            Progress::Continue
        }
    }

    fn start_pass(&mut self, is_reentry: bool, world: &mut dyn World) -> State {
        if is_reentry {
            self.now = Some(world.now(Reading::TimersPhase));
        }
        self.passes.0 += 1;
        self.stale.clear();
        (self.hold, self.current) = (None, None);
        State::PickList { is_first: true }
    }

    fn enter_list(&mut self, ms: u32, is_first: bool) -> (State, Progress) {
        self.current = Some(ms);
        (State::EnterList, self.drain_unless(is_first))
    }

    fn end_pass(&mut self) -> (State, Progress) {
        let moved_to = self.moved_to.take();
        if !self.lists.is_empty() {
            self.stale.clear();
            self.hold = moved_to.map(|time| time.plus(1));
        }
        (State::AfterPass, Progress::LastDrain)
    }

    fn fire(&mut self, id: Id, slot: u64, world: &mut dyn World) -> (State, Progress) {
        let skip = (State::TestHead { is_first: false }, Progress::Continue);
        let Some(timer) = self.timers.get(&id).copied() else {
            return skip;
        };
        if timer.slot != Some(slot) && self.breaks.has(Break::RefreshPostponesChosenTimer) {
            return skip;
        }
        self.unlink(id);
        if !timer.refed && self.breaks.has(Break::UnrefTimerIsDropped) {
            self.forget(id);
            return skip;
        }
        let started = timer.repeats.then(|| self.read_clock(world));
        if let Some(start) = started.filter(|_| self.breaks.has(Break::IntervalRearmsFirst)) {
            self.link(id, start);
        }
        (
            State::Running { id, started },
            Progress::Call(Call::Timer(id)),
        )
    }

    pub fn question(&self) -> Question {
        let head = |ms: u32| self.head_of(ms).map(|(_, id, _)| id);
        match self.state {
            State::TestStale { .. } => Question::Cleared,
            State::TestHold { .. } => Question::Held(self.current.and_then(head)),
            State::TestHead { .. } => self
                .current
                .and_then(head)
                .map_or(Question::Cleared, Question::AlsoDue),
            // No timer has id 0, which reads as a cleared one.
            _ => Question::FirstOf(
                self.expiries
                    .contenders()
                    .1
                    .into_iter()
                    .map(|ms| head(ms).unwrap_or(0))
                    .collect(),
            ),
        }
    }
}
