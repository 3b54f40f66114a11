//! The Rust event loop, and the search that knows a program's legal orders.
//!
//! Internal to `loop-litmus`: nothing here is a stable API.

mod js;
mod observation;
mod program;
mod schedule;
pub mod search;
pub mod semantics;
mod trace;
mod verdict;

pub use observation::{Comparison, Ending, Observation, Streams};
pub use program::{MAX_SOURCE_BYTES, ModuleType, Program, ProgramError, Site, read_source};
pub use schedule::{Schedule, ScheduleError};
pub use search::{Limits, Model};
pub use semantics::{Grade, Platform, Profile, Rule};
pub use trace::{QueueContents, Race, Step, Trace};
pub use verdict::{Exploration, NoVerdict, Order, Survey, Verdict, Violation};

/// The CommonJS module that turns a browser's console call into a line, for a real browser to use.
pub const BROWSER_FORMAT_JS: &str = include_str!("../js/browser/format.js");

/// Runs a program on the Rust loop in the real world: real clock, pool and files.
pub fn run(
    _program: &Program,
    _profile: &Profile,
    _timeout: Option<std::time::Duration>,
    _write: Box<dyn FnMut(Stream, &str)>,
) -> Result<Result<i32, NoVerdict>, ProgramError> {
    todo!()
}

/// Where a program sent some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}
