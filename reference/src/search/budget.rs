//! How much a search may still do.

use std::time::Instant;

use crate::{Limits, NoVerdict};

/// The most memory that the remembered states of one search may take.
const MAX_STATE_BYTES: usize = 1 << 30;

pub(super) struct Budget {
    left: u64,
    total: u64,
    deadline: Option<Instant>,
    until_clock_check: u64,
    timed_out: bool,
    is_out_of_memory: bool,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        let deadline = Instant::now().checked_add(limits.timeout);
        Self {
            left: limits.budget,
            total: limits.budget,
            deadline,
            until_clock_check: 0,
            timed_out: false,
            is_out_of_memory: false,
        }
    }

    /// A smaller budget of its own, with the same deadline.
    pub fn part(&self, units: u64) -> Self {
        Self {
            left: units.min(self.left),
            ..*self
        }
    }

    pub fn used(&self) -> u64 {
        self.total - self.left
    }

    pub fn spend(&mut self, units: u64) {
        self.left = self.left.saturating_sub(units);
        self.until_clock_check = self.until_clock_check.saturating_sub(units);
        if self.until_clock_check == 0 {
            self.until_clock_check = 2000;
            self.timed_out = self
                .deadline
                .is_some_and(|deadline| Instant::now() > deadline);
        }
    }

    pub fn note_memory(&mut self, bytes: usize) {
        self.is_out_of_memory |= bytes > MAX_STATE_BYTES;
    }

    pub fn check(&self) -> Result<(), NoVerdict> {
        if self.timed_out {
            Err(NoVerdict::inconclusive("the search ran out of time"))
        } else if self.is_out_of_memory {
            Err(NoVerdict::inconclusive(format!(
                "the search filled its {} GiB of states",
                MAX_STATE_BYTES >> 30
            )))
        } else if self.left == 0 {
            Err(NoVerdict::inconclusive(format!(
                "the search used up its budget of {} steps",
                self.total
            )))
        } else {
            Ok(())
        }
    }
}
