//! The pending phase: `uv__run_pending`, which delivers what I/O put off.

use std::collections::VecDeque;

use super::Progress;
use crate::event_loop::{Call, Id};

#[derive(Clone, Default, Hash)]
pub(super) struct Pending {
    queue: VecDeque<Id>,
    /// What the running round has taken.
    batch: VecDeque<Id>,
    rounds_begun: u8,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn waiting(&self) -> Vec<Id> {
        self.batch.iter().chain(&self.queue).copied().collect()
    }

    pub fn add(&mut self, id: Id) {
        self.queue.push_back(id);
    }

    /// `uv__io_feed`: a socket has one place at most.
    pub fn feed(&mut self, id: Id) {
        if !self.queue.contains(&id) && !self.batch.contains(&id) {
            self.add(id);
        }
    }

    pub fn cancel(&mut self, id: Id) {
        self.queue.retain(|other| *other != id);
        self.batch.retain(|other| *other != id);
    }

    /// A round takes the queue once, so what its callbacks defer waits for the next.
    pub fn advance(&mut self, most_rounds: u8) -> Progress {
        if let Some(id) = self.batch.pop_front() {
            return Progress::CallAndDrain(Call::Pending(id));
        }
        if self.rounds_begun == most_rounds || self.queue.is_empty() {
            self.rounds_begun = 0;
            return Progress::Done;
        }
        self.rounds_begun += 1;
        self.batch = std::mem::take(&mut self.queue);
        Progress::Continue
    }
}
