//! Checks the order in which a JavaScript runtime's event loop runs callbacks.
//!
//! [`Conformance`] runs the corpus of cases against your runtime from your own `cargo test`.
//! Everything else is done with the `loop-litmus` command.
//!
//! Only what these pages show is a stable API. The hidden modules serve the command and the fuzz
//! targets, and may change in any release.

#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod runtime;
#[doc(hidden)]
pub mod suite;

#[doc(hidden)]
pub use loop_litmus_data::error;
pub use suite::Conformance;
