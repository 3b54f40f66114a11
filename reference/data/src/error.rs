//! Why a command could not give its answer.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use crate::NoVerdict;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage, bad input or a missing runtime, in a sentence for the user.
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Program(#[from] ProgramError),
    /// The model cannot run the program, or a run passed a limit.
    #[error("{0}")]
    NoVerdict(NoVerdict),
    #[error("interrupted")]
    Interrupted,
}

/// Why a program cannot be run at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("{}:{line}:{column}: syntax error: {message}", path.display())]
    Syntax {
        path: PathBuf,
        line: u32,
        column: u32,
        message: String,
    },
    #[error("the JavaScript engine failed: {0}")]
    Engine(String),
}

impl Error {
    pub fn message(text: impl Display) -> Self {
        Self::Message(text.to_string())
    }

    /// For `map_err`. `doing` completes "cannot ...", as in "write report.json".
    pub fn io(doing: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |why| Self::Message(format!("cannot {doing}: {why}"))
    }
}

impl From<NoVerdict> for Error {
    fn from(reason: NoVerdict) -> Self {
        Self::NoVerdict(reason)
    }
}
