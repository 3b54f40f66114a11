//! One way through a program: the loop, its world, and the node that JavaScript has reached.

use loop_litmus_data::NoVerdict;

use super::budget::Budget;
use super::memo::{Memo, NodeId, ROOT};
use crate::event_loop::{AnyLoop, Call, Step};
use crate::js::{CallEnd, Event};
use crate::world::{Answer, Polled, Simulation, SymbolicWorld};

/// With this many readings alive, a step costs too much to go on.
const MAX_READINGS: usize = 600;

pub(super) const SPIN: &str = "the program can spin for any number of turns while it waits for a timer or a job, and the search had to end that wait";

/// Where a path stops for its driver.
pub(super) enum Halt {
    /// Several answers are possible, calmest first.
    Fork {
        options: Vec<(u64, Answer)>,
        state: u64,
    },
    Call(Call),
    Stopped(NoVerdict),
}

/// The answers of all the paths of one search, as a tree.
#[derive(Default)]
pub(super) struct Trails(Vec<(Option<u32>, NodeId, Answer)>);

impl Trails {
    /// The nodes at which a path was asked, and what it answered.
    pub fn answers(&self, path: &Path) -> (Vec<NodeId>, Vec<Answer>) {
        let links = std::iter::successors(path.trail, |at| self.0[*at as usize].0);
        let links: Vec<_> = links.map(|at| self.0[at as usize]).collect();
        links.into_iter().rev().map(|link| (link.1, link.2)).unzip()
    }
}

#[derive(Clone)]
pub(super) struct Path {
    pub event_loop: AnyLoop,
    pub world: SymbolicWorld,
    pub node: NodeId,
    /// Roughly what a clone takes, as of the last fork.
    pub bytes: usize,
    trail: Option<u32>,
    /// Forks in a row that put off a timer, that put off a job, and that put off a socket.
    put_off: [u32; 3],
    readings_when_settled: usize,
}

impl Path {
    pub fn new(event_loop: AnyLoop, world: SymbolicWorld) -> Self {
        Self {
            event_loop,
            world,
            node: ROOT,
            bytes: 0,
            trail: None,
            put_off: [0; 3],
            readings_when_settled: 0,
        }
    }

    pub fn advance(&mut self, budget: &mut Budget) -> Halt {
        loop {
            budget.spend(1);
            if self.world.readings() > 2 * self.readings_when_settled + 16 {
                self.settle(budget);
            }
            if self.readings_when_settled > MAX_READINGS {
                let reason = format!("more than {MAX_READINGS} timers were waiting at once");
                return Halt::Stopped(NoVerdict::inconclusive(reason));
            }
            // One unit pays for a handful of steps.
            for _ in 0..8 {
                match self.event_loop.step(&mut self.world) {
                    Ok(Step::Internal) => {}
                    Ok(Step::Call(call)) => return Halt::Call(call),
                    Ok(Step::Blocked) => return Halt::Stopped(NoVerdict::blocked()),
                    Ok(Step::Unsupported(what)) => {
                        return Halt::Stopped(NoVerdict::unsupported(what));
                    }
                    Err(_) => {
                        return Halt::Fork {
                            options: self.world.take_options(),
                            state: self.settle(budget),
                        };
                    }
                }
            }
            if let Err(why) = budget.check() {
                return Halt::Stopped(why);
            }
        }
    }

    fn settle(&mut self, budget: &mut Budget) -> u64 {
        let (state, bytes) = self.world.settle(&(&self.event_loop, self.node));
        self.readings_when_settled = self.world.readings();
        self.bytes = 2 * bytes + 8 * self.world.size();
        budget.spend(2 + (bytes + self.world.size()) as u64 / 150);
        state
    }

    /// Fairness: time passes and every job ends. Once an event has been put off `patience` times
    /// in a row, that is no longer an option. Returns whether this cut the search.
    pub fn be_fair(&self, options: &mut Vec<(u64, Answer)>, patience: u32) -> bool {
        let count = options.len();
        options.retain(|(_, answer)| match answer {
            Answer::Due(None) | Answer::Turn { is_fair: false, .. } => self.put_off[0] < patience,
            Answer::Finished(None) => self.put_off[1] < patience,
            Answer::Polled(Polled::Nothing) => self.put_off[2] < patience,
            _ => true,
        });
        options.len() < count
    }

    /// The program printed a line that was expected, so it is not spinning in silence.
    pub fn made_progress(&mut self) {
        self.put_off = [0; 3];
    }

    pub fn decide(&mut self, answer: Answer, trails: &mut Trails) {
        match answer {
            Answer::Due(due) => {
                self.put_off[0] = if due.is_some() {
                    0
                } else {
                    self.put_off[0] + 1
                }
            }
            Answer::Finished(job) => {
                self.put_off[1] = if job.is_some() {
                    0
                } else {
                    self.put_off[1] + 1
                }
            }
            Answer::Turn { is_fair: true, .. } => self.put_off[0] = 0,
            Answer::Turn { .. } => self.put_off[0] += 1,
            Answer::Polled(Polled::Nothing) => self.put_off[2] += 1,
            Answer::Polled(Polled::Socket { is_last: true, .. }) => self.put_off[2] = 0,
            Answer::Polled(_) | Answer::Choice(_) => {}
        }
        trails.0.push((self.trail, self.node, answer));
        self.trail = Some(trails.0.len() as u32 - 1);
        self.world.decide(answer);
    }

    /// Makes the call, and takes in what it did.
    pub fn call<'a>(&mut self, call: Call, memo: &'a mut Memo, budget: &mut Budget) -> &'a CallEnd {
        self.node = memo.child(self.node, call, budget);
        budget.spend(1 + memo.node(self.node).events.len() as u64 / 4);
        take_in(&mut self.event_loop, &mut self.world, memo, self.node)
    }
}

/// Hands a node's events to a loop and its world.
pub(super) fn take_in<'a>(
    event_loop: &mut AnyLoop,
    world: &mut impl Simulation,
    memo: &'a Memo,
    node: NodeId,
) -> &'a CallEnd {
    let node = memo.node(node);
    world.enter_callback();
    let mut marks = Vec::new();
    for event in &node.events {
        match event {
            Event::Loop(effect) => event_loop.apply(effect, world),
            Event::Mark => marks.push(world.mark()),
            Event::Waited { mark, ms } => world.waited(marks[*mark], *ms),
            Event::Slept(ms) => {
                let mark = world.mark();
                world.waited(mark, *ms);
            }
            _ => {}
        }
    }
    if let CallEnd::Returned(returned) = node.outcome {
        event_loop.returned(returned, world);
    }
    &node.outcome
}
