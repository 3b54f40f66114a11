//! The corpus: runs cases on runtimes, for `test` and for `cargo test`, and records their orders.

mod cases;
mod conformance;
pub mod record;
mod rejudge;
mod replay;

pub use cases::*;
pub use conformance::Conformance;
pub use rejudge::rejudge;
pub use replay::CorpusReplay;
