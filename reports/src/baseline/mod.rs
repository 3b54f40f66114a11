//! The baseline: a TOML file of known failures, for people to review and edit.

mod edit;
mod entry;
mod file;
mod update;

pub(crate) use entry::Entry;
pub use file::Baseline;
pub use update::Update;
