//! How much a search may still do.

use std::time::{Duration, Instant};

use loop_litmus_data::{Limits, NoVerdict};

/// The most memory that the remembered states of one search may take.
const MAX_STATE_BYTES: usize = 1 << 30;

const GRACE: Duration = Duration::from_millis(500);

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
        let deadline = limits.shared().deadline;
        Self {
            left: limits.budget,
            total: limits.budget,
            deadline,
            until_clock_check: 0,
            timed_out: deadline.is_some_and(|deadline| Instant::now() > deadline),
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

    /// Lets `work` spend at most `units` of this budget.
    pub fn lend<T>(&mut self, units: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = self.part(units);
        let lent = part.left;
        let result = work(&mut part);
        self.spend(lent - part.left);
        result
    }

    /// For writing out what a search found: no bound on work, and a little more time than it had.
    pub fn to_finish(deadline: Option<Instant>) -> Self {
        Self::new(&Limits {
            budget: u64::MAX,
            timeout: Duration::MAX,
            deadline: deadline.and_then(|deadline| deadline.checked_add(GRACE)),
            ..Limits::default()
        })
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Sets time aside for work that must follow this search.
    pub fn reserve(&mut self, time: Duration) {
        self.deadline = self
            .deadline
            .map(|end| end.checked_sub(time).unwrap_or(end));
    }

    pub fn is_out_of_time(&mut self) -> bool {
        self.until_clock_check = 0;
        self.spend(0);
        self.timed_out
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
