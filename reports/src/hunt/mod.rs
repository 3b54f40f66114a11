//! What a hunt found, and the forms that it is written in.

mod cause;
mod explanation;
mod files;
mod found;
mod words;

pub use cause::Cause;
pub use explanation::{Excerpt, Explanation, Moment, Part, Site};
pub use files::write_all;
pub use found::{Broken, Culprit, Flake, Hunt, Outcome, SetAside, TestTime, Unsteered};
pub use words::{flake_for_terminal, for_terminal, rest_for_terminal};
