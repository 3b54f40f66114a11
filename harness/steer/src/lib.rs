//! Runs a command under a schedule, and gives back its trace.

#![cfg_attr(
    not(target_os = "linux"),
    allow(dead_code, reason = "only Linux can be steered")
)]

pub mod audit;
mod c_library;
mod chance;
pub mod codes;
mod explorer;
mod hunting;
mod intercept;
mod library;
mod pulse;
mod run_folder;
pub mod shake;
mod trace;
mod unsteered;

pub use chance::Chance;
pub use explorer::Explorer;
pub use hunting::HuntedRun;
pub use library::{Library, needs_luck, steps};
pub use pulse::{Clock, Pulse};
pub use run_folder::RunFolder;
pub use trace::{Event, Point, Trace};
pub use unsteered::Unsteered;
