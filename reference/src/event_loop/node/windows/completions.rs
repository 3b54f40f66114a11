//! The order of completions: `uv_async_send` posts them, and `uv__poll` takes them.
//!
//! A port posts on the loop's own thread, so its place is certain. The pool posts when a job ends,
//! at any time after that job was submitted. A socket's place is the kernel's choice.

use std::collections::VecDeque;

use crate::event_loop::node::{NodeLoop, Progress};
use crate::event_loop::{Id, Step};
use crate::world::{Finished, Polled, RareEvent, Undecided, World};

/// A poll takes 128, and V8 and the sockets may have some of those places.
const MOST_AT_ONCE: usize = 100;

/// A job ends between the moment that the pool's wake-up is armed again and the moment that the
/// finished jobs are taken. It is among them, and yet has posted another wake-up.
const STALE_WAKE_UP: RareEvent = RareEvent {
    stall_ms: 10,
    not_before_ms: 0,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Posted {
    Port(Id),
    /// The earliest place at which this call can have posted the pool's wake-up.
    Job(Id),
    /// The place of a [`STALE_WAKE_UP`].
    Stale,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Part {
    #[default]
    Idle,
    V8Task,
    Sockets,
    Posted,
    Port,
    FirstJob,
    MoreJobs,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Completions {
    /// For the next poll.
    posted: VecDeque<Posted>,
    /// What the last poll took, and is still to be delivered.
    taken: VecDeque<Posted>,
    /// The calls whose earliest place has gone by. Any of them may wake the loop next.
    overdue: Vec<Id>,
    /// The pool has one wake-up, so it has one turn for each poll.
    pool_awaits_turn: bool,
    part: Part,
}

impl Completions {
    pub fn is_delivering(&self) -> bool {
        self.part != Part::Idle
    }

    /// Gives whether a port is among them.
    pub fn take(&mut self) -> Result<bool, Step> {
        self.taken = std::mem::take(&mut self.posted);
        self.pool_awaits_turn = true;
        let is_port = |it: &&Posted| matches!(it, Posted::Port(_));
        match self.taken.iter().filter(is_port).count() {
            count @ ..=MOST_AT_ONCE => Ok(count > 0),
            _ => Err(Step::Unsupported(
                "more than 100 ports with a message at once, on Windows",
            )),
        }
    }

    pub fn begin(&mut self) {
        self.part = Part::V8Task;
    }

    fn note_overdue(&mut self) {
        while let Some(&Posted::Job(id)) = self.taken.front() {
            self.overdue.push(id);
            self.taken.pop_front();
        }
    }

    fn pool_may_be_next(&self) -> bool {
        self.pool_awaits_turn && !self.overdue.is_empty()
    }

    /// No job could post while the wake-up that is now delivered was on its way.
    fn arm_wake_up(&mut self, may_be_stale: bool) {
        let mut calls = std::mem::take(&mut self.overdue);
        for queue in [&mut self.taken, &mut self.posted] {
            queue.retain(|posted| {
                if let Posted::Job(id) = posted {
                    calls.push(*id);
                }
                matches!(posted, Posted::Port(_))
            });
        }
        calls.sort_unstable();
        self.posted.extend(may_be_stale.then_some(Posted::Stale));
        self.posted.extend(calls.into_iter().map(Posted::Job));
    }

    fn job_finished(&mut self, finished: Finished) {
        let (Finished::Inner(id) | Finished::Last(id)) = finished;
        self.posted.retain(|posted| *posted != Posted::Job(id));
        if finished == Finished::Inner(id) {
            self.posted.push_back(Posted::Job(id));
        }
    }
}

impl NodeLoop {
    pub(in super::super) fn post_for_port(&mut self, id: Id) {
        self.windows.completions.posted.push_back(Posted::Port(id));
    }

    pub(in super::super) fn post_for_job(&mut self, id: Id) {
        self.windows.completions.posted.push_back(Posted::Job(id));
    }

    pub(in super::super) fn begin_completions(&mut self) -> Progress {
        self.windows.completions.begin();
        Progress::Continue
    }

    /// Takes one small step through what the last poll took.
    pub(in super::super) fn deliver_completions(
        &mut self,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        let part = self.windows.completions.part;
        let (progress, next) = match part {
            Part::Idle => (Progress::Continue, Part::Idle),
            Part::V8Task => match self.run_v8_task(world)? {
                Progress::Done => (Progress::Continue, Part::Sockets),
                drain => (drain, Part::Sockets),
            },
            Part::Sockets => (Progress::Continue, self.next_socket(world)?),
            Part::Posted => (Progress::Continue, self.next_posted(world)?),
            Part::Port => match self.run_ports() {
                Progress::Done => (Progress::Continue, Part::V8Task),
                progress => (progress, Part::Port),
            },
            Part::FirstJob | Part::MoreJobs => match world.next_finished(self.queued)? {
                None => (Progress::Continue, Part::V8Task),
                Some(finished) => {
                    let may_be_stale = self.jobs > 1 && self.has_rivals_of_the_pool();
                    if part == Part::FirstJob {
                        self.windows.completions.arm_wake_up(may_be_stale);
                    }
                    self.windows.completions.job_finished(finished);
                    (self.call_back(finished), Part::MoreJobs)
                }
            },
        };
        (self.windows.completions.part, self.threw) = (next, false);
        Ok(progress)
    }

    /// Whether anything could show the place of the pool's wake-up.
    fn has_rivals_of_the_pool(&self) -> bool {
        !self.ports.is_empty() || !self.sockets.is_empty()
    }

    fn next_socket(&mut self, world: &mut dyn World) -> Result<Part, Undecided> {
        let completions = &mut self.windows.completions;
        completions.note_overdue();
        let others_wait = completions.pool_may_be_next() || !completions.taken.is_empty();
        Ok(match world.next_ready(others_wait)? {
            Polled::Socket { id, events, .. } => {
                self.complete_request(id, events, world);
                Part::V8Task
            }
            Polled::WakeUp => Part::Posted,
            Polled::Nothing => Part::Idle,
        })
    }

    fn next_posted(&mut self, world: &mut dyn World) -> Result<Part, Undecided> {
        let has_rivals = self.has_rivals_of_the_pool();
        let completions = &mut self.windows.completions;
        let next = completions.taken.front().copied();
        let is_pool = match next {
            Some(Posted::Port(_)) => completions.pool_may_be_next() && world.choose(2)? == 1,
            Some(Posted::Stale) => {
                // The calls right behind it can have the same place without it.
                let shows =
                    self.jobs > 0 && !matches!(completions.taken.get(1), Some(Posted::Job(_)));
                completions.pool_awaits_turn && shows && world.rarely(STALE_WAKE_UP)?
            }
            Some(Posted::Job(_)) | None => true,
        };
        if is_pool {
            completions.pool_awaits_turn = false;
            // The job that posted the wake-up is the first of those that it finds.
            let is_by_job = has_rivals && next != Some(Posted::Stale);
            world.take_finished(is_by_job.then_some(&completions.overdue));
            return Ok(Part::FirstJob);
        }
        let Some(Posted::Port(id)) = completions.taken.pop_front() else {
            return Ok(Part::Sockets);
        };
        self.ports.wake(id, &mut self.closing);
        Ok(Part::Port)
    }

    /// Puts a choice that [`NodeLoop::deliver_completions`] asked for in words.
    pub(in super::super) fn describe_completion(&self, choice: usize) -> Option<String> {
        let completions = &self.windows.completions;
        let words = match (completions.part, completions.taken.front(), choice) {
            (Part::V8Task, _, 0) => "V8 ran no task of its own",
            (Part::V8Task, ..) => "V8 ran a task of its own",
            (Part::Posted, Some(Posted::Stale), 0) => "the pool had left no wake-up behind",
            (Part::Posted, Some(Posted::Stale), _) => "the pool had left a wake-up behind",
            (Part::Posted, _, 0) => "a port's message was posted before the pool had finished",
            (Part::Posted, ..) => "the pool had finished before a port's message was posted",
            _ => return None,
        };
        Some(format!("{words}, in iteration {}", *self.iteration))
    }
}
