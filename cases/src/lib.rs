//! The corpus, and the format of a case, which `docs/cases.md` describes.
//!
//! Internal to `loop-litmus`: nothing here is a stable API.

mod case;
mod difference;
mod load;
mod parse;
mod selector;
mod witnessed;
mod write;

pub use case::{Argument, Case, DEFAULT_STALL_MS, Expected};
pub use difference::Difference;
pub use load::{LeftOut, embedded, left_out, load_dir};
pub use parse::{CaseError, FORMAT_VERSION};
pub use selector::{Selector, SelectorError};
pub use witnessed::{List, WITNESSED_STALL_MS, Witnessed};
