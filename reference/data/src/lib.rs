//! The plain data that every other crate speaks in. It links no JavaScript engine.
//!
//! Internal to `loop-litmus`: nothing here is a stable API.

pub mod error;
mod excuse;
mod limits;
pub mod lines;
mod observation;
mod order;
mod points;
mod schedule;
pub mod semantics;
mod source;
mod trace;
mod verdict;

pub use error::{Error, ProgramError, Result};
pub use excuse::Excuse;
pub use limits::Limits;
pub use lines::Comparison;
pub use observation::{Ending, Observation, Printed, Stream, Streams};
pub use order::{Evidence, Order};
pub use points::{Address, Delays, DelaysError, Points};
pub use schedule::{Schedule, ScheduleError};
pub use semantics::{
    FEATURES, Grade, Libuv, NODE_MAJORS, Platform, Profile, ProfileError, Release, Rule, System,
};
pub use source::{MAX_SOURCE_BYTES, ModuleType, Site, read_source};
pub use trace::{QueueContents, Race, Step, Trace};
pub use verdict::{EngineName, Exploration, NoVerdict, Survey, Verdict, Violation};
