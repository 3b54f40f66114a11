//! How far a search may go.

use std::time::{Duration, Instant};

/// A fake timer of no delay is due at once, where Node's waits this long.
const VIRTUAL_STALL_MS: u64 = 1;

/// Bounds on one search.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Leave out orders that need a longer stall.
    pub max_stall_ms: Option<u64>,
    /// `explore` stops, incomplete, once it has this many orders.
    pub max_orders: usize,
    /// Units of work, about a microsecond each. Unlike `timeout`, the same on every machine.
    pub budget: u64,
    pub timeout: Duration,
    /// When the last search of a command must end, however many came before it.
    pub deadline: Option<Instant>,
    /// Whether an order is worth a second search for a smaller stall.
    pub refine_stall: bool,
}

impl Limits {
    /// A virtual clock does not stall, so stalls are bounded even if the user named no bound.
    pub fn on_virtual_clock(&self) -> Self {
        Self {
            max_stall_ms: self.max_stall_ms.or(Some(VIRTUAL_STALL_MS)),
            ..self.clone()
        }
    }

    /// The same limits, with one time-out from now on for all the searches that are given them.
    pub fn shared(&self) -> Self {
        let end = Instant::now().checked_add(self.timeout);
        Self {
            deadline: end.into_iter().chain(self.deadline).min(),
            ..self.clone()
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_stall_ms: None,
            max_orders: 1000,
            budget: 5_000_000,
            timeout: Duration::from_secs(30),
            deadline: None,
            refine_stall: true,
        }
    }
}
