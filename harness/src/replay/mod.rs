//! Makes a real runtime print an order that the model chose.

mod debugger;
mod replayer;

pub use debugger::under_debugger;
pub use replayer::{DEFAULT_ATTEMPTS, Replay, ReplayOptions, Replayer, is_order, streams_for};
