//! Which of a call's frames stands for it, and what it is called in a sentence.

use std::collections::HashSet;
use std::sync::LazyLock;

use loop_litmus_reports::hunt::{Part, Site};
use regex::Regex;

use super::family::Family;
use super::history::{CallId, History};
use super::source::{callee_at, site_at};
use crate::events::Frame;
use crate::failures::relative;

/// One line that a call is known by.
#[derive(Clone, Debug)]
pub struct Named {
    pub frame: Frame,
    /// The lines that led to it.
    callers: Vec<Frame>,
    /// Which call from that line it is, from 1, where that has to be said.
    ordinal: Option<usize>,
    /// What it listens for.
    event: Option<String>,
}

impl Named {
    /// The innermost line, unless that is a helper which every sleep or every query goes through.
    pub fn of(history: &History, id: CallId) -> Self {
        static SLEEP: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("(?i)^(sleep|delay|wait|pause|tick|timeout)(ms|for)?$")
                .expect("the pattern is valid")
        });
        let call = &history.calls[id];
        let lines = distinct_lines(&call.frames);
        let depth = match call.family {
            Family::Timer => lines.iter().rposition(|frame| SLEEP.is_match(&frame.call)),
            Family::Query if lines[0].call == "write" => {
                let same = history
                    .calls
                    .iter()
                    .filter(|one| one.frames[0] == call.frames[0]);
                let callers: HashSet<_> = same
                    .map(|one| distinct_lines(&one.frames).get(1).cloned())
                    .collect();
                (callers.len() > 1 && lines.len() > 1).then_some(1)
            }
            _ => None,
        };
        let depth = depth.unwrap_or(0);
        Self {
            event: call
                .details
                .first()
                .filter(|_| call.family == Family::Listener)
                .cloned(),
            ..Self::at(lines[depth].clone(), &lines[depth + 1..])
        }
    }

    pub fn at(frame: Frame, callers: &[Frame]) -> Self {
        Self {
            frame,
            callers: callers.to_vec(),
            ordinal: None,
            event: None,
        }
    }

    /// Two calls from one line are told apart by their callers, or else by their order.
    pub fn tell_apart(&mut self, other: &mut Self, ordinals: (usize, usize)) {
        if !self.frame.is_on_line_of(&other.frame) {
            return;
        }
        let mut callers = self.callers.iter().zip(&other.callers);
        if let Some(depth) = callers.position(|(own, others)| !own.is_on_line_of(others)) {
            self.frame = self.callers[depth].clone();
            other.frame = other.callers[depth].clone();
            (self.event, other.event) = (None, None);
        }
        self.number_apart(other, ordinals);
    }

    /// Says which call each is, if both are the same call on the same line.
    pub fn number_apart(&mut self, other: &mut Self, ordinals: (usize, usize)) {
        if self.frame == other.frame && ordinals.0 != ordinals.1 {
            (self.ordinal, other.ordinal) = (Some(ordinals.0), Some(ordinals.1));
        }
    }

    /// The line that led to it.
    pub fn caller(&self) -> Option<Self> {
        let (caller, rest) = self.callers.split_first()?;
        Some(Self::at(caller.clone(), rest))
    }

    /// Such as `fs.readFile`.
    fn callee(&self) -> String {
        match &self.event {
            Some(event) => format!("{}('{event}')", self.frame.call),
            None => (callee_at(&self.frame).or(Some(self.frame.call.clone())))
                .filter(|callee| !callee.is_empty())
                .unwrap_or("that call".to_owned()),
        }
    }

    /// Such as `fs.readFile`, or `the second fs.readFile`.
    pub fn name(&self) -> String {
        let callee = self.callee();
        match self.ordinal {
            None => callee,
            Some(number @ 1..=3) => {
                format!("the {} {callee}", ["first", "second", "third"][number - 1])
            }
            Some(number) => format!("{callee} number {number}"),
        }
    }

    /// Such as `readFile (views.js:12)`.
    pub fn label(&self) -> String {
        format!(
            "{} ({}:{})",
            self.name(),
            relative(&self.frame.file),
            self.frame.line
        )
    }

    /// How a note under another line refers to it.
    pub fn seen_from(&self, file: &str, line: u32) -> String {
        match (
            relative(file) == relative(&self.frame.file),
            line == self.frame.line,
        ) {
            (true, true) => "it".to_owned(),
            (true, false) => format!("line {}", self.frame.line),
            (false, _) => self.label(),
        }
    }

    pub fn site(&self, role: Part, note: impl Into<String>) -> Site {
        Site {
            column: self.frame.column,
            call: self.frame.call.clone(),
            note: note.into(),
            ..site_at(&self.frame.file, self.frame.line, role)
        }
    }
}

/// A client queues a query until it has connected, so the query has only made a promise. If this
/// call connects, gives the first such that was made along with it.
pub fn queued_behind(history: &History, id: CallId) -> Option<CallId> {
    static CONNECTS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^new |(^|\\.)(connect|create\\w*|duplicate)$").expect("the pattern is valid")
    });
    let connects = history.calls[id].family == Family::Query
        && CONNECTS.is_match(&Named::of(history, id).callee());
    let origin = |id: CallId| {
        (
            history.calls[id].scope,
            history.steps[history.calls[id].start].cause,
        )
    };
    let mut next =
        (id + 1..history.calls.len()).take_while(|other| connects && origin(*other) == origin(id));
    next.find(|other| history.calls[*other].family == Family::Unknown)
}

/// Which call from its line this is within its test, from 1.
pub fn ordinal_of(history: &History, id: CallId) -> usize {
    let call = &history.calls[id];
    let calls = history.calls[..=id].iter();
    calls
        .filter(|one| {
            (one.scope, one.family, &one.frames[0]) == (call.scope, call.family, &call.frames[0])
        })
        .count()
}

fn distinct_lines(frames: &[Frame]) -> Vec<Frame> {
    let mut lines = frames.to_vec();
    lines.dedup_by(|outer, inner| outer.is_on_line_of(inner));
    lines
}
