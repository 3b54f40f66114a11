//! Whether what the loop prints is what was observed.

use std::sync::LazyLock;

use loop_litmus_data::lines::Thrown;
use loop_litmus_data::{Comparison, Ending, Observation};
use regex::Regex;
use rustc_hash::FxHashMap;

/// How many lines that are not compared a report may start with.
const MAX_HIDDEN: usize = 20;

/// An observation, ready to be matched.
pub(super) struct Target {
    pub lines: Vec<String>,
    pub ending: Ending,
    pub has_stderr: bool,
    pub elapsed_ms: Option<u64>,
    /// Whether `lines` is only the start of the observation.
    pub is_cut_short: bool,
    last_place: FxHashMap<String, usize>,
    /// If it has stderr: every line, frames and all, and where among them each of `lines` is.
    uncompared: Vec<String>,
    origins: Vec<usize>,
}

impl Target {
    /// Takes no more than `most` of the observation's lines.
    pub fn new(
        observation: &Observation,
        has_stderr: bool,
        comparison: &Comparison,
        most: usize,
    ) -> Self {
        let compared = observation.each_compared(has_stderr, comparison).take(most);
        let (origins, mut lines): (Vec<_>, Vec<_>) = compared
            .enumerate()
            .filter_map(|(at, line)| Some((at, line?)))
            .unzip();
        let is_cut_short = observation.lines.len() > most;
        while !is_cut_short && lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        let uncompared = observation
            .lines
            .iter()
            .take(if has_stderr { most } else { 0 });
        Self {
            elapsed_ms: observation.elapsed_ms,
            is_cut_short,
            uncompared: uncompared
                .map(|line| comparison.without_prefix(line).to_owned())
                .collect(),
            origins,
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
            is_cut_short: false,
            last_place,
            uncompared: Vec::new(),
            origins: Vec::new(),
        }
    }

    /// Where the runtime's report of `thrown` ends, if one starts at `position`; else `position`.
    pub fn end_of_report(&self, position: usize, thrown: &Thrown) -> usize {
        if position >= self.origins.len() || self.uncompared.is_empty() {
            return position;
        }
        // From the line after the last one that was matched, since a pattern may hide its start.
        let first = position
            .checked_sub(1)
            .map_or(0, |last| self.origins[last] + 1);
        let end_from = |start: usize| start + thrown.report_length(&self.uncompared[start..]);
        let end = (first..=self.origins[position])
            .rev()
            .take(MAX_HIDDEN)
            .map(end_from)
            .max();
        let end = self.origins.partition_point(|origin| Some(*origin) < end);
        end.clamp(position, self.lines.len().max(position))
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
            Cannot find module|in JSON|[.] Received ";
        Regex::new(pattern).expect("the pattern is valid")
    });
    MESSAGE.is_match(line)
}
