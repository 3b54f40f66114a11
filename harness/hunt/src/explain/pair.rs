//! A failing and a passing run, and which step of one is which of the other.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::family::Family;
use super::history::{Act, Call, CallId, History, StepId};

pub struct Pair {
    pub failing: History,
    pub passing: History,
    /// Of each call of the failing run.
    passing_calls: Vec<Option<CallId>>,
    passing_steps: Vec<Option<StepId>>,
    failing_steps: Vec<Option<StepId>>,
}

impl Pair {
    pub fn new(mut failing: History, passing: History) -> Self {
        let mut passing_calls = vec![None; failing.calls.len()];
        match_by(&mut passing_calls, &failing.calls, &passing.calls, |call| {
            call.key
        });
        // After a `Promise.all`, whichever came last led to a call, so its key may differ.
        let by_lines = |call: &Call| (call.scope, call.frames.clone());
        match_by(&mut passing_calls, &failing.calls, &passing.calls, by_lines);

        // A query that waits in its client's queue has not shown yet what it is.
        for (call, twin) in failing.calls.iter_mut().zip(&passing_calls) {
            if let (Family::Unknown, Some(twin)) = (call.family, twin) {
                call.family = passing.calls[*twin].family;
            }
        }

        let mut open: HashMap<(CallId, &Act), VecDeque<StepId>> = HashMap::new();
        for (id, step) in passing.steps.iter().enumerate() {
            open.entry((step.call, &step.act))
                .or_default()
                .push_back(id);
        }
        let mut passing_steps = vec![None; failing.steps.len()];
        let mut failing_steps = vec![None; passing.steps.len()];
        for (id, step) in failing.steps.iter().enumerate() {
            let twins = passing_calls[step.call].and_then(|call| open.get_mut(&(call, &step.act)));
            if let Some(twin) = twins.and_then(VecDeque::pop_front) {
                (passing_steps[id], failing_steps[twin]) = (Some(twin), Some(id));
            }
        }
        Self {
            failing,
            passing,
            passing_calls,
            passing_steps,
            failing_steps,
        }
    }

    pub fn passing_call(&self, call: CallId) -> Option<CallId> {
        self.passing_calls[call]
    }

    pub fn failing_call(&self, call: CallId) -> Option<CallId> {
        let start = self.failing_step(self.passing.calls[call].start)?;
        Some(self.failing.steps[start].call)
    }

    pub fn passing_step(&self, step: StepId) -> Option<StepId> {
        self.passing_steps[step]
    }

    pub fn failing_step(&self, step: StepId) -> Option<StepId> {
        self.failing_steps[step]
    }

    /// Whether one read of the failing run took the bytes of both calls.
    pub fn are_read_together(&self, in_passing: CallId, in_failing: CallId) -> bool {
        self.failing_call(in_passing).is_some_and(|twin| {
            let mut steps = self.failing.steps.iter();
            steps.any(|step| step.writes.contains(&twin) && step.writes.contains(&in_failing))
        })
    }

    /// Whether a step of the failing run went ahead of one that it follows in the passing run. A
    /// step that only the failing run has, such as a timer that is usually cleared, follows all.
    pub fn overtakes(&self, early: StepId, late_in_passing: StepId) -> bool {
        self.passing_step(early)
            .is_none_or(|usual| late_in_passing < usual)
            && self
                .failing_step(late_in_passing)
                .is_none_or(|late| early < late)
    }
}

/// Matches the calls that are still alone, in order, among those with the same key.
fn match_by<Key: Hash + Eq>(
    twins: &mut [Option<CallId>],
    failing: &[Call],
    passing: &[Call],
    key_of: impl Fn(&Call) -> Key,
) {
    let mut is_taken = vec![false; passing.len()];
    twins
        .iter()
        .flatten()
        .for_each(|twin| is_taken[*twin] = true);
    let mut open: HashMap<Key, VecDeque<CallId>> = HashMap::new();
    for (id, call) in passing.iter().enumerate().filter(|(id, _)| !is_taken[*id]) {
        open.entry(key_of(call)).or_default().push_back(id);
    }
    for (twin, call) in twins
        .iter_mut()
        .zip(failing)
        .filter(|(twin, _)| twin.is_none())
    {
        *twin = open.get_mut(&key_of(call)).and_then(VecDeque::pop_front);
    }
}
