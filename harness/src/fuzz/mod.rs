//! Differential fuzzing: generated programs, a runtime, and the judge.
//!
//! The feed hands programs to lanes, each on a thread of its own. A lane runs them and has them
//! judged. A violation goes to the ledger, which counts it under a cause that it already has, or
//! keeps it until a lane has time to shrink, diagnose and confirm it.

mod campaign;
mod coverage;
mod deadline;
mod feed;
pub mod findings;
mod generated;
mod lanes;
mod report;
mod rig;
mod settings;
pub mod summary;
mod tally;
pub mod targets;
mod warm;

pub use campaign::{Campaign, run};
pub use coverage::need_of;
pub use generated::{Generated, Stage, generated_terms, mix_for};
pub use rig::{Cold, Rig};
pub use settings::{Processes, Settings, Shakes, Steering};
pub use warm::Warm;
