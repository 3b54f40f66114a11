//! What a hunt found, and the forms that it is written in.

mod files;
mod found;
mod words;

pub use files::write_all;
pub use found::{Broken, Flake, Hunt, Site};
pub use words::for_terminal;
