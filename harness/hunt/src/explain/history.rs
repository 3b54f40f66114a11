//! One run as the user's calls, and the steps that each took, with what led to each step.

use std::collections::HashMap;

use super::family::Family;
use crate::events::Frame;

pub type CallId = usize;
/// Steps are numbered by time, over all threads.
pub type StepId = usize;

#[derive(Debug, Default)]
pub struct Call {
    /// Innermost first, and never empty.
    pub frames: Vec<Frame>,
    pub family: Family,
    /// The paths that it names, a listener's event, or what a reading gave.
    pub details: Vec<String>,
    /// Stands for its lines and for the calls that led to it, so it is the same in another run.
    pub key: u64,
    /// The test or hook in which it was made.
    pub scope: u32,
    pub start: StepId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Start,
    /// With the type of the resource.
    Callback(String),
    Heard,
}

#[derive(Debug)]
pub struct Step {
    pub call: CallId,
    pub act: Act,
    pub time: i64,
    /// Its place among the journals.
    pub thread: usize,
    /// The callback in which it happened; for a callback, the start of its call.
    pub cause: Option<StepId>,
    /// Whether the failing test was running, or no test was.
    pub is_own: bool,
    /// The calls whose bytes a callback read.
    pub writes: Vec<CallId>,
}

/// Something that was done for a call, or for none, at which the library may have made a point.
pub struct Request {
    pub call: Option<CallId>,
    pub family: Family,
    pub time: i64,
    pub thread: usize,
}

/// An event that came before its listener was added.
pub struct Missed {
    pub listener: CallId,
    pub time: i64,
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct History {
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    pub requests: Vec<Request>,
    pub missed: Vec<Missed>,
    /// The test's `await`s that had not gone on when it ended, by time.
    pub stuck: Vec<Frame>,
    /// The call that started each child or worker, by its place among the journals.
    pub starters: HashMap<usize, CallId>,
    /// When the test failed or else ended, and in which thread. Its clean-up comes after that.
    pub end: Option<(i64, usize)>,
}

impl History {
    pub fn call_of(&self, step: StepId) -> &Call {
        &self.calls[self.steps[step].call]
    }

    /// How many steps came before the test's end.
    pub fn length(&self) -> usize {
        let end = self.end.map_or(i64::MAX, |(time, _)| time);
        self.steps.partition_point(|step| step.time <= end)
    }

    /// The callback in which the test failed.
    pub fn last_callback(&self) -> Option<StepId> {
        let thread = self.end.map(|(_, thread)| thread);
        self.steps[..self.length()].iter().rposition(|step| {
            step.is_callback() && thread.is_none_or(|thread| step.thread == thread)
        })
    }

    /// For each step, whether it is one of `roots` or follows from one.
    pub fn descendants(&self, is_root: impl Fn(StepId) -> bool) -> Vec<bool> {
        let mut descends = Vec::with_capacity(self.steps.len());
        for (id, step) in self.steps.iter().enumerate() {
            descends.push(is_root(id) || step.cause.is_some_and(|cause| descends[cause]));
        }
        descends
    }
}

impl Call {
    pub fn is_interval(&self) -> bool {
        self.frames[0].call == "setInterval"
    }
}

impl Step {
    pub fn is_callback(&self) -> bool {
        matches!(self.act, Act::Callback(_))
    }
}
