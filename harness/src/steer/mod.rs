//! Steers real Node. The *player* makes it print an order that the model chose. The *explorer*
//! finds its races, for the Node engine and for `hunt`.

pub mod codes;
mod debugger;
mod explorer;
mod library;
mod replayer;
mod trace;

pub use debugger::under_debugger;
pub use explorer::{Explorer, Mode, RunFolder};
pub use library::{Library, needs_luck, steps};
pub use replayer::{DEFAULT_ATTEMPTS, Replay, ReplayOptions, Replayer, is_order, streams_for};
pub use trace::{Event, Point, Trace};

/// Preloaded in a search.
pub const WATCH_SCRIPT: &str = include_str!("watch.cjs");
