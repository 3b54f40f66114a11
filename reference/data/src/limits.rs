//! How far a search may go.

use std::time::Duration;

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
    /// Whether an order is worth a second search for a smaller stall.
    pub refine_stall: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_stall_ms: None,
            max_orders: 1000,
            budget: 5_000_000,
            timeout: Duration::from_secs(30),
            refine_stall: true,
        }
    }
}
