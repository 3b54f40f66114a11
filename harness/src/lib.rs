//! Checks the order in which a JavaScript runtime's event loop runs callbacks.
//!
//! Only what these pages show is a stable API. The hidden modules serve the command and the fuzz
//! targets, and may change in any release.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod error;
#[doc(hidden)]
pub mod exit;
#[doc(hidden)]
pub mod process;
#[doc(hidden)]
pub mod runtime;
#[doc(hidden)]
pub mod steer;
#[doc(hidden)]
pub mod threads;
