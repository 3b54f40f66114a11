//! What a hunt found, and the forms that it is written in.

mod cause;
mod files;
mod found;
mod words;

pub use cause::Cause;
pub use files::write_all;
pub use found::{Broken, Culprit, Flake, Hunt, Outcome, SetAside, Site, TestTime, Unsteered};
pub use words::for_terminal;
