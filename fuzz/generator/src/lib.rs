//! Generates, prints and shrinks programs that exercise an event loop.
//!
//! Internal to `loop-litmus`: nothing here is a stable API. This crate knows no runtime.
//!
//! Every program ends because every statement runs at most once: a callback that can be called
//! again only prints its label after the first call.

mod dice;
mod focus;
mod footprint;
mod grow;
mod mix;
mod op;
mod print;
mod scope;
mod shrink;
mod text;
mod tree;

pub use footprint::Footprint;
pub use mix::{Api, Feature, Mix, UnknownFeature};
pub use print::Source;
pub use shrink::shrink;
pub use text::shrink_text;
pub use tree::{Module, Script};
