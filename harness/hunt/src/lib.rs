//! `hunt`: can this command fail? It runs under seeded delays, on the real clock, so each failure
//! that it finds is one that a slower machine can have too.

mod events;
mod explain;
mod failures;
mod heard;
mod hunter;
mod scopes;
mod selection;
mod shrinking;
mod strategies;
mod subject;

pub use hunter::{Settings, hunt};
pub use strategies::Strategy;
pub use subject::Subject;
