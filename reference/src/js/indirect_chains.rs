//! `fs.promises` and `zlib` submit each next job of a call from a microtask or a tick, where the
//! loop submits it at once. That shows only if work that a throw left submits a job in between.

use crate::world::Id;

#[derive(Default)]
pub(super) struct IndirectChains {
    under_way: Vec<Id>,
    is_next_job_owed: bool,
}

impl IndirectChains {
    pub fn add(&mut self, id: Id) {
        self.under_way.push(id);
    }

    pub fn remove(&mut self, id: Id) {
        self.under_way.retain(|other| *other != id);
    }

    pub fn note_inner_job(&mut self) {
        self.is_next_job_owed = !self.under_way.is_empty();
    }

    pub fn note_drained(&mut self) {
        self.is_next_job_owed = false;
    }

    /// Whether a job that is submitted now may get ahead of one that the loop has already queued.
    pub fn may_be_overtaken(&self) -> bool {
        self.is_next_job_owed
    }
}
