//! Checks the order in which a JavaScript runtime's event loop runs callbacks.
//!
//! [`Conformance`] runs the corpus of cases against your runtime from your own `cargo test`.
//! Everything else is done with the `loop-litmus` command.
//!
//! Only what these pages show is a stable API. The hidden modules serve the command and the fuzz
//! targets, and may change in any release.

mod conformance;
mod saved_results;
mod witnessed;

pub use conformance::Conformance;

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod corpus_replay;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod exit;
#[doc(hidden)]
pub mod explaining;
#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod judging;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod runtime;
#[doc(hidden)]
pub mod shard;
mod status_line;
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod threads;
mod witness;
