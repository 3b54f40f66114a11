//! What a runtime did with a program.

use serde::{Deserialize, Serialize};

use crate::lines::{self, Comparison, plain_line};

/// The lines that one run printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observation {
    pub lines: Vec<String>,
    pub ending: Ending,
    pub streams: Streams,
    /// Wall time of a live run on a real clock. An order that needs more is a violation.
    pub elapsed_ms: Option<u64>,
}

/// Lines and an ending: all that tells one output from another. Compare two with `==`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Printed<'a> {
    pub lines: &'a [String],
    pub ending: Ending,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Exited(i32),
    /// A pasted output with no exit code: any code will do.
    Unknown,
    /// Killed at the time-out.
    Hung,
    /// Ended by a signal, which the text names.
    Crashed(String),
}

impl Ending {
    /// Whether it died of a signal that a script brings about only by asking for it.
    pub fn is_fault(&self) -> bool {
        let faults = [
            "SIGSEGV", "SIGABRT", "SIGBUS", "SIGILL", "SIGFPE", "SIGTRAP",
        ];
        matches!(self, Self::Crashed(how) if faults.iter().any(|fault| how.contains(fault)))
    }
}

/// Where a program sent some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// Which streams an observation holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Streams {
    Stdout,
    /// Both, in the order written. The runtime's own warnings and stack traces may be among them.
    Merged,
    /// A pasted output: legal if it is legal as either of the others.
    Either,
}

impl Observation {
    /// Splits text into lines, without a BOM, carriage returns, colour codes or trailing blank lines.
    pub fn from_text(text: &str, ending: Ending, streams: Streams) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).trim_end();
        let mut lines: Vec<String> = text.lines().map(plain_line).collect();
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        Self {
            lines,
            ending,
            streams,
            elapsed_ms: None,
        }
    }

    pub fn printed(&self) -> Printed<'_> {
        Printed {
            lines: &self.lines,
            ending: self.ending.clone(),
        }
    }

    /// The lines as they are compared: masked, and without stack frames or blank lines at the end.
    /// With `has_stderr`, the runtime's own warnings are left out too.
    pub fn compared_lines(&self, has_stderr: bool, comparison: &Comparison) -> Vec<String> {
        let mut lines: Vec<_> = self
            .each_compared(has_stderr, comparison)
            .flatten()
            .collect();
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        lines
    }

    /// Each line as it is compared, or `None` if it is left out.
    pub fn each_compared<'a>(
        &'a self,
        has_stderr: bool,
        comparison: &'a Comparison,
    ) -> impl Iterator<Item = Option<String>> + 'a {
        let mut in_warning = false;
        self.lines.iter().map(move |line| {
            in_warning = has_stderr
                && lines::is_runtime_warning(comparison.without_prefix(line), in_warning);
            comparison.compared(line).filter(|_| !in_warning)
        })
    }
}
