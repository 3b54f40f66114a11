//! The command's exit codes.

use loop_litmus_reports::{Level, Status};

use crate::error::Error;

/// How a command ends. Where several apply, the greatest wins: combine them with `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// All legal, or the gate passed.
    #[default]
    Success,
    /// Inconclusive, unsupported, or an incomplete list of orders.
    NoVerdict,
    /// A violation, or the gate failed.
    Violation,
    /// Bad usage, bad input or a missing runtime.
    CouldNotRun,
    Interrupted,
    /// `run` passes on the program's own code.
    Program(i32),
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Violation => 1,
            Self::CouldNotRun => 2,
            Self::NoVerdict => 3,
            Self::Interrupted => loop_litmus_process::EXIT_CODE_OF_AN_INTERRUPT,
            // As the system does with the code that Node gives it.
            Self::Program(code) => code as u8,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error {
            Error::Message(_) | Error::Program(_) => Self::CouldNotRun,
            Error::NoVerdict(_) => Self::NoVerdict,
            Error::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Skipped | Status::Legal => Self::Success,
            Status::NoVerdict => Self::NoVerdict,
            Status::Violation => Self::Violation,
            Status::Error => Self::CouldNotRun,
        }
    }
}

impl From<Level> for Exit {
    fn from(level: Level) -> Self {
        match level {
            Level::Pass | Level::Warning => Self::Success,
            Level::NoVerdict => Self::NoVerdict,
            Level::Failure => Self::Violation,
            Level::Error => Self::CouldNotRun,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_outranks_one_and_one_outranks_three() {
        assert_eq!(Exit::Violation.max(Exit::CouldNotRun).code(), 2);
        assert_eq!(Exit::Violation.max(Exit::NoVerdict).code(), 1);
        assert_eq!(Exit::Success.max(Exit::NoVerdict).code(), 3);
    }
}
