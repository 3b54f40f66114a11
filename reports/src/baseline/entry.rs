//! What a baseline says of one case.

use loop_litmus_data::Ending;
use serde::Deserialize;

use crate::{Output, Ruling, fits};

/// How one case is known to fail.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub reason: String,
    #[serde(default)]
    pub intermittent: bool,
    #[serde(default)]
    pub no_verdict: bool,
    #[serde(default)]
    pub unlike_node: bool,
    #[serde(default)]
    pub outputs: Vec<WrongOutput>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WrongOutput {
    /// `<n>` stands for any number.
    pub lines: Vec<String>,
    #[serde(default)]
    pub exit_code: i32,
    #[serde(default)]
    pub hangs: bool,
    pub signal: Option<String>,
}

impl Entry {
    /// Whether this output is one of the failures that the entry lists.
    pub fn lists(&self, output: &Output) -> bool {
        let is_listed = |lines: &[String]| {
            let mut known = self.outputs.iter();
            known.any(|known| known.matches(lines, &output.ending))
        };
        match &output.ruling {
            Ruling::Legal { .. } => false,
            Ruling::Violation(violation) => is_listed(&violation.observed),
            // A busy machine can cost a run its verdict. The same wrong output is the same failure.
            Ruling::Inconclusive { .. } => {
                self.no_verdict || output.count > 0 && is_listed(&output.lines)
            }
            Ruling::Unsupported { .. } => self.no_verdict,
        }
    }

    /// Whether a run in which none of its failures shows is news.
    pub fn must_fail(&self) -> bool {
        let only_unlike_node = self.unlike_node && !self.no_verdict && self.outputs.is_empty();
        !self.intermittent && !only_unlike_node
    }
}

impl WrongOutput {
    pub fn new(lines: Vec<String>, ending: &Ending) -> Self {
        Self {
            lines,
            exit_code: match ending {
                Ending::Exited(code) => *code,
                _ => 0,
            },
            hangs: *ending == Ending::Hung,
            signal: match ending {
                Ending::Crashed(signal) => Some(signal.clone()),
                _ => None,
            },
        }
    }

    fn matches(&self, lines: &[String], ending: &Ending) -> bool {
        let mut pairs = self.lines.iter().zip(lines);
        self.lines.len() == lines.len()
            && pairs.all(|(pattern, line)| fits(pattern, line))
            && *self == Self::new(self.lines.clone(), ending)
    }
}
