//! Whether what the loop prints is what was observed.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::lines::{ANY_NAME, ANY_NUMBER, Unit, compared};
use crate::js::Leeway;
use crate::{Comparison, Ending, Observation};

/// The most observed lines that one formatted value may be spread over.
const MAX_SPREAD: usize = 400;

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
        let mut in_warning = false;
        let is_own = |line: &&String| {
            in_warning = has_stderr && is_runtime_warning(line, in_warning);
            !in_warning
        };
        let mut lines: Vec<_> = observation
            .lines
            .iter()
            .filter(is_own)
            .filter_map(|line| compared(line, comparison))
            .collect();
        while lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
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

    /// The position after the unit, or the position and the index of its line that does not match.
    pub fn consume(&self, unit: &Unit, position: usize) -> Result<usize, (usize, usize)> {
        let is_there = |(index, line): (usize, &String)| match self.lines.get(position + index) {
            Some(observed) => matches(line, observed),
            // Blank lines at the end of an observation were dropped.
            None => line.is_empty(),
        };
        let Some(miss) = unit
            .lines
            .iter()
            .enumerate()
            .position(|line| !is_there(line))
        else {
            return Ok((position + unit.lines.len()).min(self.lines.len()));
        };
        if unit.leeway != Leeway::None {
            return self
                .consume_reformatted(unit, position)
                .ok_or((position, 0));
        }
        Err(((position + miss).min(self.lines.len()), miss))
    }

    /// Runtimes differ in where they break a value's lines, and in quotes and trailing commas.
    fn consume_reformatted(&self, unit: &Unit, position: usize) -> Option<usize> {
        let wanted = squashed(&unit.lines.concat());
        let mut gathered = String::new();
        for (count, line) in self
            .lines
            .get(position..)?
            .iter()
            .take(MAX_SPREAD)
            .enumerate()
        {
            gathered += line;
            let candidate = squashed(&gathered);
            if matches(&wanted, &candidate) {
                return Some(position + count + 1);
            }
            if candidate.len() > 2 * wanted.len() + 40 {
                break;
            }
        }
        None
    }
}

fn squashed(text: &str) -> String {
    let bare: String = text
        .chars()
        .filter(|c| !c.is_whitespace() && !matches!(c, '\'' | '"' | '`'))
        .collect();
    bare.replace(",}", "}").replace(",]", "]")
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

fn is_runtime_warning(line: &str, follows_warning: bool) -> bool {
    static WARNING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^(\((node|deno|bun):[0-9]+\) (\[[A-Z_0-9]+\] )?\w*(Warning|Error): |\(Use `\S+ --trace-)";
        Regex::new(pattern).expect("the pattern is valid")
    });
    (line.starts_with('(') && WARNING.is_match(line))
        || (follows_warning && line == "Timeout duration was set to 1.")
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

/// Equality, where a placeholder in `pattern` stands for any number or name, or for itself as shown.
fn matches(pattern: &str, line: &str) -> bool {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(<n>|-?[0-9]+(\.[0-9]+)?(e[+-][0-9]+)?)").expect("the pattern is valid")
    });
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("^(<name>|[A-Z][A-Za-z]{1,2})").expect("the pattern is valid"));
    let mut rest = line;
    for piece in pattern.split_inclusive([ANY_NUMBER, ANY_NAME]) {
        let (literal, varying) =
            match (piece.strip_suffix(ANY_NUMBER), piece.strip_suffix(ANY_NAME)) {
                (Some(literal), _) => (literal, Some(&NUMBER)),
                (_, Some(literal)) => (literal, Some(&NAME)),
                _ => (piece, None),
            };
        // `console.time` changes to seconds from 1000 ms on.
        let in_seconds = || {
            rest.strip_prefix(
                literal
                    .strip_prefix('m')
                    .filter(|unit| unit.starts_with('s') && rest.len() < line.len())?,
            )
        };
        let Some(after) = rest.strip_prefix(literal).or_else(in_seconds) else {
            return false;
        };
        let Some(length) = varying.map_or(Some(0), |varying| {
            varying.find(after).map(|found| found.end())
        }) else {
            return false;
        };
        rest = &after[length..];
    }
    rest.is_empty()
}
