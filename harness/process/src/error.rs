//! Why a command could not be run to its end.

use std::fmt::Display;
use std::io;

use loop_litmus_data::NoVerdict;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// In a sentence for the user.
    #[error("{0}")]
    Message(String),
    /// A run passed a limit.
    #[error("{0}")]
    NoVerdict(NoVerdict),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn message(text: impl Display) -> Self {
        Self::Message(text.to_string())
    }

    /// For `map_err`. `doing` completes "cannot ...", as in "write report.json".
    pub fn io(doing: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Message(format!("cannot {doing}: {cause}"))
    }
}

impl From<NoVerdict> for Error {
    fn from(reason: NoVerdict) -> Self {
        Self::NoVerdict(reason)
    }
}
