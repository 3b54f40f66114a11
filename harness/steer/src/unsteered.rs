//! The runtimes that a command started, and that the library had no hold on.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unsteered {
    pub command: String,
    /// Completes "it was not steered, because".
    pub reason: String,
}
