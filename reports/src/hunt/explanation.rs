//! Why a test failed, in the lines of the user's code.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Explanation {
    /// Each completes "fails when".
    pub when: Vec<String>,
    pub sites: Vec<Site>,
    /// What usually fixes it, if its shape is a known one.
    pub advice: Option<String>,
    /// What happened in a passing run, and in the failing one.
    pub passing: Vec<Moment>,
    pub failing: Vec<Moment>,
}

/// A line that plays a part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Site {
    pub file: String,
    pub line: u32,
    /// Counted in UTF-16 units from 1; 0 if it is not known.
    pub column: u32,
    pub role: Part,
    pub call: String,
    /// Its part in a few words, to stand under the line.
    pub note: String,
    /// The line and its neighbours, if the file could be read.
    pub source: Option<Excerpt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// It came late.
    Delayed,
    /// It did not wait.
    Overtaking,
    /// It read the clock, drew a value, or left state behind.
    Cause,
    #[default]
    Thrown,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u32,
    pub lines: Vec<String>,
}

/// An operation of a run, from when it began to its last callback.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Moment {
    pub label: String,
    /// None if it had not begun when the test ended.
    pub start_ms: Option<f64>,
    /// None if it had not ended when the test did.
    pub end_ms: Option<f64>,
    pub role: Option<Part>,
}

impl Site {
    /// The text of the line itself.
    pub fn text(&self) -> Option<&str> {
        let source = self.source.as_ref()?;
        let place = self.line.checked_sub(source.first_line)?;
        source.lines.get(place as usize).map(String::as_str)
    }
}
