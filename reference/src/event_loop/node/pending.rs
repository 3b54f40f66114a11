//! The pending phase: `uv__run_pending`, which delivers what I/O put off.

use std::collections::VecDeque;

use super::{NodeLoop, Progress};
use crate::event_loop::{Call, Id};
use crate::world::{Events, Undecided, World};

/// What a socket can have under way on Windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Request {
    /// It stands for the 32 that a server has.
    Accept,
    Connect,
    Read,
    Write,
    Shutdown,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Deferred {
    /// A socket, or a callback that stands for one.
    Handle(Id),
    /// On Windows, a request that needed no poll.
    Request(Id, Request),
    /// On Windows, all that one poll took.
    Completions,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Pending {
    queue: VecDeque<Deferred>,
    /// What the running round has taken.
    batch: VecDeque<Deferred>,
    rounds_begun: u8,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn waiting(&self) -> Vec<Id> {
        let id = |deferred: &Deferred| match *deferred {
            Deferred::Handle(id) | Deferred::Request(id, _) => Some(id),
            Deferred::Completions => None,
        };
        self.batch
            .iter()
            .chain(&self.queue)
            .filter_map(id)
            .collect()
    }

    pub fn add(&mut self, deferred: Deferred) {
        self.queue.push_back(deferred);
    }

    /// `uv__io_feed`: a socket has one place at most.
    pub fn feed(&mut self, id: Id) {
        let socket = Deferred::Handle(id);
        if !self.queue.contains(&socket) && !self.batch.contains(&socket) {
            self.add(socket);
        }
    }

    pub fn cancel(&mut self, deferred: Deferred) {
        self.queue.retain(|other| *other != deferred);
        self.batch.retain(|other| *other != deferred);
    }

    pub fn count_round(&mut self) {
        self.rounds_begun += 1;
    }

    /// A round takes the queue once, so what its callbacks defer waits for the next.
    fn next(&mut self, most_rounds: u8) -> Option<Deferred> {
        if self.batch.is_empty() && self.rounds_begun < most_rounds {
            self.count_round();
            self.batch = std::mem::take(&mut self.queue);
        }
        if self.batch.is_empty() {
            self.rounds_begun = 0;
        }
        self.batch.pop_front()
    }
}

impl NodeLoop {
    pub(super) fn run_pending(
        &mut self,
        most_rounds: u8,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        if self.windows.is_delivering() {
            return self.deliver_completions(world);
        }
        Ok(match self.pending.next(most_rounds) {
            None => Progress::Done,
            // The pending phase treats a socket as if it were writable.
            Some(Deferred::Handle(id)) if self.sockets.get(id).is_some() => {
                let writable = Events {
                    writable: true,
                    ..Events::default()
                };
                self.begin_visit(id, writable)
            }
            Some(Deferred::Handle(id)) => Progress::CallAndDrain(Call::Pending(id)),
            Some(Deferred::Request(id, request)) => self.run_request(id, request, world),
            Some(Deferred::Completions) => self.begin_completions(),
        })
    }
}
