//! Whether what the loop prints is what was observed.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::{Comparison, Ending, Observation};

/// An observation, ready to be matched.
pub(super) struct Target {
    pub lines: Vec<String>,
    pub ending: Ending,
    pub has_stderr: bool,
    pub elapsed_ms: Option<u64>,
    last_place: FxHashMap<String, usize>,
}

impl Target {
    pub fn new(observation: &Observation, has_stderr: bool, comparison: &Comparison) -> Self {
        let lines = observation.compared_lines(has_stderr, comparison);
        Self {
            elapsed_ms: observation.elapsed_ms,
            ..Self::exactly(lines, observation.ending.clone(), has_stderr)
        }
    }

    /// For lines that are already as they are compared.
    pub fn exactly(lines: Vec<String>, ending: Ending, has_stderr: bool) -> Self {
        let last_place = lines.iter().cloned().zip(0..).collect();
        Self {
            lines,
            ending,
            has_stderr,
            elapsed_ms: None,
            last_place,
        }
    }

    /// Whether a callback that has printed these lines first is known to belong after `position`.
    pub fn comes_later(&self, first_lines: &[String], position: usize) -> bool {
        let next = self.lines.get(position);
        first_lines.iter().all(|line| Some(line) != next)
            && first_lines.iter().any(|line| {
                self.last_place
                    .get(line)
                    .is_some_and(|place| *place > position)
            })
    }
}

/// Bun prints a `console.time` figure before its label.
pub(super) fn with_timings_as_node_prints(observation: &Observation) -> Observation {
    static TIMING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^\[([0-9.]+m?s)\] (.*)$").expect("the pattern is valid"));
    let lines = observation
        .lines
        .iter()
        .map(|line| TIMING.replace(line, "$2: $1").into_owned());
    Observation {
        lines: lines.collect(),
        ..observation.clone()
    }
}

/// Whether a line may hold the words of one of the engine's own errors, which V8 puts otherwise.
pub(super) fn holds_engine_message(line: &str) -> bool {
    static MESSAGE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = "not an? (function|constructor|object)|[Cc]annot (read|set|convert) |is not defined|is not (initialized|iterable)|is read-only|\
            unexpected (token|end|data)|expecting |invalid (array length|assignment)|stack size|circular reference|promise self resolution|\
            Cannot find module|in JSON";
        Regex::new(pattern).expect("the pattern is valid")
    });
    MESSAGE.is_match(line)
}
