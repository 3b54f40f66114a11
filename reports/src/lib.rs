//! Results as data, the formats that they are written in, and the gate that CI runs on them.
//!
//! Internal to `loop-litmus`: nothing here is a stable API. The files that it writes are.

mod baseline;
mod causes;
mod compare;
mod diff;
mod explanation;
mod files;
pub mod formats;
mod gate;
pub mod html;
pub mod hunt;
mod instead;
mod merge;
mod numbering;
mod parting;
mod policy;
mod results;
pub mod terminal;
pub mod text;
mod timeline;
mod unlike_node;

pub use baseline::{Baseline, Update};
pub use compare::{Change, Compared, Comparison, Shown};
pub use explanation::{Account, Explanation, Run};
pub use files::{Error, NewFile, amend, check_amendable, check_writable, write_atomically};
pub use gate::Gate;
pub use instead::what_it_does;
pub use merge::merge;
pub use parting::Parting;
pub use policy::Policy;
pub use results::{
    CaseResult, Cause, Cell, Evidence, FORMAT_VERSION, Fault, Level, ListMismatch, MODEL_PREFIX,
    Misplaced, Order, Outcome, Output, Printers, Report, RuleNote, Ruling, RuntimeInfo, Shard,
    Status, Violation, fits,
};
pub use timeline::{Role, Span, Timeline};
pub use unlike_node::mark_unlike_node;
