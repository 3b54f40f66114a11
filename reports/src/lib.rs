//! Results as data, the formats that they are written in, and the gate that CI runs on them.
//!
//! Internal to `loop-litmus`: nothing here is a stable API. The files that it writes are.

mod diff;
mod parting;
mod results;
pub mod terminal;
pub mod text;
mod unlike_node;

pub use parting::Parting;
pub use results::{
    CaseResult, Cell, Evidence, FORMAT_VERSION, LegalOrder, ListMismatch, Output, Report, RuleNote,
    Ruling, RuntimeInfo, Status, Violation,
};
pub use unlike_node::mark_unlike_node;
