//! From a program and what a runtime printed to a verdict. Every command that judges comes here.
//!
//! A [`Judge`] rules on one program's outputs, under some [`Terms`]. A [`Sampler`] runs that program
//! on a runtime. [`live`] puts the two together, and gives one cell of a report.

pub mod explain;
pub mod explore;
pub mod export;
mod judge;
mod live;
mod model_error;
pub mod platforms;
mod remarks;
mod sampler;
mod shrink;
pub mod sighting;
mod stored;
mod terms;
mod virtual_clock;
mod writer;

pub use judge::Judge;
pub use live::{Plan, live, saved};
pub use model_error::ModelError;
pub use sampler::{Sampler, Shake};
pub use shrink::{Shrunk, shrink};
pub use terms::Terms;
