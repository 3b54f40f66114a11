//! A failing and a passing run, and which step of one is which of the other.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::family::Family;
use super::history::{Act, CallId, History, StepId};
use crate::events::Frame;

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
        let keys = |history: &History| history.calls.iter().map(|call| Some(call.key)).collect();
        match_by(&mut passing_calls, keys(&failing), keys(&passing));
        // After a `Promise.all`, whichever came last led to a call, so its key may differ.
        match_by(&mut passing_calls, lines_of(&failing), lines_of(&passing));

        // A query that waits in its client's queue has not shown yet what it is.
        for (call, twin) in failing.calls.iter_mut().zip(&passing_calls) {
            if let (Family::Unknown, Some(twin)) = (call.family, twin) {
                call.family = passing.calls[*twin].family;
            }
        }

        // The callbacks of a call with several ports or pipes are told apart by their listeners.
        let mut passing_steps = vec![None; failing.steps.len()];
        for by_listener in [true, false] {
            let own = step_keys(&failing, by_listener, |call| passing_calls[call]);
            match_by(
                &mut passing_steps,
                own,
                step_keys(&passing, by_listener, Some),
            );
        }
        let mut failing_steps = vec![None; passing.steps.len()];
        for (id, twin) in passing_steps.iter().enumerate() {
            if let Some(twin) = twin {
                failing_steps[*twin] = Some(id);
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

fn lines_of(history: &History) -> Vec<Option<(u32, &[Frame])>> {
    let calls = history.calls.iter();
    calls
        .map(|call| Some((call.scope, &call.frames[..])))
        .collect()
}

/// In terms of the passing run's calls: each step's own, and the first listener that it called.
fn step_keys(
    history: &History,
    by_listener: bool,
    twin: impl Fn(CallId) -> Option<CallId>,
) -> Vec<Option<(CallId, &Act, Option<CallId>)>> {
    let mut listeners = vec![None; history.steps.len()];
    for step in history.steps.iter().rev() {
        if let (true, Act::Heard, Some(cause)) = (by_listener, &step.act, step.cause) {
            listeners[cause] = twin(step.call);
        }
    }
    let steps = history.steps.iter().zip(listeners);
    steps
        .map(|(step, listener)| Some((twin(step.call)?, &step.act, listener)))
        .collect()
}

/// Matches those that are still alone, in order, among those with the same key.
fn match_by<Key: Hash + Eq>(
    twins: &mut [Option<usize>],
    failing: Vec<Option<Key>>,
    passing: Vec<Option<Key>>,
) {
    let taken: HashSet<usize> = twins.iter().flatten().copied().collect();
    let mut open: HashMap<Key, VecDeque<usize>> = HashMap::new();
    for (id, key) in passing.into_iter().enumerate() {
        if let Some(key) = key.filter(|_| !taken.contains(&id)) {
            open.entry(key).or_default().push_back(id);
        }
    }
    for (twin, key) in twins
        .iter_mut()
        .zip(failing)
        .filter(|(twin, _)| twin.is_none())
    {
        *twin = key.and_then(|key| open.get_mut(&key)?.pop_front());
    }
}
