//! Makes a real runtime print a legal order.

mod debugger;
mod orders;
mod replayer;

pub use debugger::under_debugger;
pub use orders::{Replayed, Wanted, as_seen, choose, follow, search_for};
pub use replayer::{Replay, ReplayOptions, Replayer, is_order};
