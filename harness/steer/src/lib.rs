//! Runs a command under a schedule, and gives back its trace.

pub mod audit;
pub mod codes;
mod explorer;
mod intercept;
mod library;
mod pulse;
pub mod shake;
mod trace;
mod unsteered;

pub use explorer::{Explorer, Mode, RunFolder};
pub use library::{Library, needs_luck, steps};
pub use pulse::{Clock, Pulse};
pub use trace::{Event, Point, Trace};
pub use unsteered::Unsteered;
