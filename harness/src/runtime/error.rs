//! Why a command could not give its answer.

use std::fmt::Display;
use std::io;

use loop_litmus_data::NoVerdict;
use loop_litmus_process as process;
use loop_litmus_reference::ProgramError;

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

impl Error {
    pub fn message(text: impl Display) -> Self {
        Self::Message(text.to_string())
    }

    /// For `map_err`. `doing` completes "cannot ...", as in "write report.json".
    pub fn io(doing: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |why| Self::Message(format!("cannot {doing}: {why}"))
    }
}

impl From<loop_litmus_reports::Error> for Error {
    fn from(error: loop_litmus_reports::Error) -> Self {
        Self::message(error)
    }
}

impl From<process::Error> for Error {
    fn from(error: process::Error) -> Self {
        match error {
            process::Error::Message(text) => Self::Message(text),
            process::Error::NoVerdict(why) => Self::NoVerdict(why),
            process::Error::Interrupted => Self::Interrupted,
        }
    }
}

impl From<NoVerdict> for Error {
    fn from(reason: NoVerdict) -> Self {
        Self::NoVerdict(reason)
    }
}
