//! The Rust event loop, and the search that knows a program's legal orders.
//!
//! Internal to `loop-litmus`: nothing here is a stable API.

mod event_loop;
mod examined;
mod js;
mod program;
mod real_run;
mod search;
mod syntax;
mod world;

pub use examined::{examined_features, is_plain_feature};
pub use loop_litmus_data::ProgramError;
pub use program::Program;
pub use real_run::run;
pub use search::{Model, features_touched};

/// The CommonJS module that turns a browser's console call into a line, for a real browser to use.
pub const BROWSER_FORMAT_JS: &str = include_str!("../js/browser/format.js");
