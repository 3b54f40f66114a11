//! Cases that store what real Node printed: judging a runtime by those lists, and making them.

mod judge;
mod record;

pub use judge::Stored;
pub use record::{Found, search};
