//! Makes a real runtime print an order that the loop chose.

mod corpus;
mod debugger;
mod library;
mod replayer;

pub use corpus::CorpusReplay;
pub use debugger::under_debugger;
pub use library::{Library, needs_luck, steps};
pub use replayer::{DEFAULT_ATTEMPTS, Replay, ReplayOptions, Replayer, is_order, streams_for};
