//! What a runtime did with a program, and how that is compared with the loop's output.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

/// The lines that one run printed, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observation {
    pub lines: Vec<String>,
    pub ending: Ending,
    pub streams: Streams,
    /// Wall time of a live run on a real clock. An order that needs more is a violation.
    pub elapsed_ms: Option<u64>,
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
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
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
}

/// A line without colour codes or trailing white space.
pub(crate) fn plain_line(line: &str) -> String {
    static COLOUR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("the pattern is valid"));
    if line.contains('\x1b') {
        COLOUR.replace_all(line, "").trim_end().to_owned()
    } else {
        line.trim_end().to_owned()
    }
}

/// The user's patterns, applied to the loop's lines and the runtime's alike.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    /// Text that matches one of these is replaced by `<masked>`.
    pub masks: Vec<Regex>,
    /// If there are any, only lines that match one are compared.
    pub only_lines: Vec<Regex>,
}

impl Comparison {
    /// The line as it is compared, or `None` if it is left out.
    pub fn apply(&self, line: &str) -> Option<String> {
        let wanted = self.only_lines.is_empty() || self.only_lines.iter().any(|p| p.is_match(line));
        wanted.then(|| {
            let mask =
                |line: String, mask: &Regex| mask.replace_all(&line, "<masked>").into_owned();
            self.masks.iter().fold(line.to_owned(), mask)
        })
    }
}
