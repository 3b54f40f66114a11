//! One steered run: what it printed, and what it cost in stalls.

use loop_litmus_data::lines::{
    error_in, is_runtime_warning, plain_line, shown, with_any_test_duration,
};
use loop_litmus_data::{Comparison, Ending, Evidence, Order, Points, Streams};
use loop_litmus_process::{Captured, EXIT_CODE_OF_A_CRASH};
use loop_litmus_steer::audit::Audit;
use loop_litmus_steer::codes::{
    POINT_ALL_LATE, POINT_TIMER_CALL, POINT_TIMERS_PHASE, POINT_WORKER_PAUSE,
};
use loop_litmus_steer::{Event, Point, Trace};

#[derive(Clone, Debug)]
pub struct NodeRun {
    pub points: Points,
    pub captured: Captured,
    pub trace: Trace,
    /// `None` where system calls cannot be watched, and in a control run.
    pub audit: Option<Audit>,
    pub stall_ms: u64,
}

/// A line of output, and how many bytes stdout held when it was certainly out.
#[derive(Clone, Debug)]
pub struct Line {
    pub text: String,
    pub out_at: usize,
}

/// The stall that a value causes at a point.
pub(super) fn cost(point: &Point, value: u32) -> u64 {
    match point.address.kind {
        POINT_TIMER_CALL | POINT_TIMERS_PHASE => value.into(),
        POINT_ALL_LATE | POINT_WORKER_PAUSE if value > 0 => point.detail.max(0) as u64,
        _ => 0,
    }
}

impl NodeRun {
    pub(super) fn new(
        points: Points,
        captured: Captured,
        trace: Trace,
        audit: Option<Audit>,
    ) -> Self {
        Self {
            stall_ms: trace.points().map(|point| cost(point, point.value)).sum(),
            points,
            captured,
            trace,
            audit,
        }
    }

    pub fn ended(&self) -> bool {
        self.captured.ending != Ending::Hung
    }

    /// Whether the library or the preloaded script said this.
    pub(super) fn has_note(&self, note: &str) -> bool {
        let is_it = |event: &Event| matches!(event, Event::Note { text, .. } if text == note);
        self.trace.events.iter().any(is_it)
    }

    /// Sorts the calmest run first.
    pub(super) fn calmness(&self) -> (u64, usize, Points) {
        (self.stall_ms, self.points.0.len(), self.points.clone())
    }

    /// Whether the run did not reach every entry of its schedule, or found an option missing.
    pub fn went_astray(&self) -> bool {
        let reached = self.trace.points().filter(|point| point.value > 0).count();
        let listed = self.points.0.values().filter(|value| **value > 0).count();
        reached < listed || self.trace.events.iter().any(|e| matches!(e, Event::Astray))
    }

    /// What the program wrote to stderr, each piece with the length of stdout at the time.
    fn own_stderr(&self) -> impl Iterator<Item = (usize, &str)> {
        self.trace.events.iter().filter_map(|event| match *event {
            Event::Stderr {
                printed,
                end,
                length,
            } => Some((
                printed,
                self.captured.stderr.get(end.checked_sub(length)?..end)?,
            )),
            _ => None,
        })
    }

    pub fn uses_stderr(&self) -> bool {
        self.raw_lines(Streams::Merged).len() != self.raw_lines(Streams::Stdout).len()
    }

    /// What follows the program's last write to stderr: Node's report of a fatal error.
    pub fn crash_report(&self) -> &str {
        let ends = self.trace.events.iter().filter_map(|event| match event {
            Event::Stderr { end, .. } => Some(*end),
            _ => None,
        });
        let report = self.captured.stderr.get(ends.max().unwrap_or(0)..);
        report
            .filter(|_| self.captured.ending != Ending::Exited(0))
            .unwrap_or("")
    }

    /// The program's lines, without Node's warnings and crash report.
    pub fn raw_lines(&self, streams: Streams) -> Vec<Line> {
        let stdout = self.captured.output.as_str();
        let mut lines = Lines::default();
        let mut done = 0;
        for (printed, text) in self.own_stderr().filter(|_| streams != Streams::Stdout) {
            let before = stdout.get(done..printed).unwrap_or("");
            lines.add(before, |end| done + end);
            done += before.len();
            lines.add(text, |_| printed + 1);
        }
        lines.add(&stdout[done..], |end| done + end);
        let mut in_warning = false;
        let mut lines = lines.finish();
        lines.retain(|line| {
            in_warning = streams != Streams::Stdout && is_runtime_warning(&line.text, in_warning);
            !in_warning
        });
        lines
    }

    /// The lines as they are compared.
    pub(super) fn lines(&self, streams: Streams, comparison: &Comparison) -> Vec<Line> {
        let compared = |line: Line| {
            Some(Line {
                text: comparison.compared(&with_any_test_duration(&line.text))?,
                ..line
            })
        };
        let mut lines: Vec<Line> = self
            .raw_lines(streams)
            .into_iter()
            .filter_map(compared)
            .collect();
        while lines.last().is_some_and(|line| line.text.is_empty()) {
            lines.pop();
        }
        lines
    }

    pub fn order(&self, streams: Streams, comparison: &Comparison) -> Order {
        let (exit_code, error) = match &self.captured.ending {
            Ending::Exited(code) => (*code, error_in(self.crash_report())),
            Ending::Crashed(signal) => (EXIT_CODE_OF_A_CRASH, Some(signal.clone())),
            Ending::Hung | Ending::Unknown => (EXIT_CODE_OF_A_CRASH, Some("a hang".to_owned())),
        };
        Order {
            lines: self
                .lines(streams, comparison)
                .into_iter()
                .map(|line| shown(&line.text))
                .collect(),
            exit_code,
            error,
            stall_ms: self.stall_ms,
            schedule: self.points.clone().into(),
            evidence: Evidence::Witnessed,
            ..Order::default()
        }
    }
}

/// Joins pieces of text into lines.
#[derive(Default)]
struct Lines {
    whole: Vec<Line>,
    partial: String,
}

impl Lines {
    fn add(&mut self, text: &str, out_at: impl Fn(usize) -> usize) {
        let mut end = 0;
        for piece in text.split_inclusive('\n') {
            end += piece.len();
            self.partial += piece;
            if piece.ends_with('\n') {
                self.end_line(out_at(end));
            }
        }
    }

    fn end_line(&mut self, out_at: usize) {
        let text = plain_line(&std::mem::take(&mut self.partial));
        self.whole.push(Line { text, out_at });
    }

    fn finish(mut self) -> Vec<Line> {
        if !self.partial.is_empty() {
            self.end_line(usize::MAX);
        }
        self.whole
    }
}
