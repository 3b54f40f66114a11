//! The output that a search looks for, and how near a run comes to it.

use loop_litmus_data::lines::matches;
use loop_litmus_data::{Comparison, Ending, Observation, Streams};

use super::NodeRun;

pub(super) struct Target {
    pub lines: Vec<String>,
    ending: Ending,
    pub streams: Streams,
}

pub(super) struct Likeness {
    pub is_same: bool,
    pub lines_right: usize,
    /// How many bytes stdout held when the run had gone wrong for good.
    pub wrong_at: usize,
}

impl Target {
    pub fn new(observation: &Observation, streams: Streams, comparison: &Comparison) -> Self {
        let has_stderr = observation.streams != Streams::Stdout;
        Self {
            lines: observation.compared_lines(has_stderr, comparison),
            ending: observation.ending.clone(),
            streams,
        }
    }

    pub fn with_any_ending(&self) -> Self {
        Self {
            lines: self.lines.clone(),
            ending: Ending::Unknown,
            streams: self.streams,
        }
    }

    pub fn likeness(&self, run: &NodeRun, comparison: &Comparison) -> Likeness {
        let own = run.lines(self.streams, comparison);
        let pairs = own.iter().zip(&self.lines);
        let lines_right = pairs
            .take_while(|(own, wanted)| matches(&own.text, wanted))
            .count();
        let rest = &self.lines[lines_right..];
        let ends_alike =
            run.ended() && [&Ending::Unknown, &run.captured.ending].contains(&&self.ending);
        Likeness {
            is_same: ends_alike
                && lines_right == own.len()
                && (rest.is_empty() || self.is_crash_report(rest, run, comparison)),
            lines_right,
            wrong_at: own.get(lines_right).map_or(usize::MAX, |line| line.out_at),
        }
    }

    fn is_crash_report(&self, rest: &[String], run: &NodeRun, comparison: &Comparison) -> bool {
        let report = Observation::from_text(run.crash_report(), Ending::Unknown, Streams::Merged);
        self.streams != Streams::Stdout && report.compared_lines(true, comparison) == rest
    }
}
