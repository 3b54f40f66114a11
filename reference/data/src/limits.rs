//! How far a search may go.

use std::time::{Duration, Instant};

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
