//! The corpus: runs cases on runtimes, for `test` and for `cargo test`, and records their orders.

mod cases;
mod choice;
mod conformance;
pub mod record;
mod rejudge;
mod replay;

pub use cases::{
    DEFAULT_RUNS, Settings, check_list, engines_for_cases, heading, rerun, run, run_case, staged,
    under_terms_of,
};
pub use choice::{choose, load};
pub use conformance::Conformance;
pub use rejudge::rejudge;
pub use replay::CorpusReplay;
