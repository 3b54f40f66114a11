//! What a hunt found, and the forms that it is written in.

mod baseline;
mod cause;
mod entries;
mod explanation;
mod files;
mod found;
mod merge;
mod page;
mod quote;
mod secrets;
mod words;

pub use baseline::Baseline;
pub use cause::Cause;
pub use explanation::{Excerpt, Explanation, Moment, Part, Site};
pub use files::write_all;
pub use found::{Broken, Culprit, Flake, Hunt, Outcome, SetAside, TestTime, Unsteered};
pub use merge::{load, merge};
pub use secrets::masked_command;
pub use words::{flake_for_terminal, for_terminal, rest_for_terminal};
