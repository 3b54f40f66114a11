//! The Rust event loop, and the search that knows a program's legal orders.
//!
//! Internal to `loop-litmus`: nothing here is a stable API.

mod event_loop;
mod js;
mod observation;
mod program;
mod real_run;
mod schedule;
pub mod search;
pub mod semantics;
mod trace;
mod verdict;
mod world;

pub use observation::{Comparison, Ending, Observation, Streams};
pub use program::{MAX_SOURCE_BYTES, ModuleType, Program, ProgramError, Site, read_source};
pub use real_run::run;
pub use schedule::{Schedule, ScheduleError};
pub use search::{Limits, Model};
pub use semantics::{Grade, Platform, Profile, Rule};
pub use trace::{QueueContents, Race, Step, Trace};
pub use verdict::{Exploration, NoVerdict, Order, Survey, Verdict, Violation};

/// The CommonJS module that turns a browser's console call into a line, for a real browser to use.
pub const BROWSER_FORMAT_JS: &str = include_str!("../js/browser/format.js");

/// Where a program sent some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}
