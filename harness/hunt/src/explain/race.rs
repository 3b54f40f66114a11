//! Finds the race: a call that came late, and what went ahead without it.
//!
//! What follows from the delayed callback is late. A step that does not follow from it, and comes
//! before a late step that it usually comes after, is early.

use std::path::Path;

use super::family::Family;
use super::history::{Act, Call, CallId, History, StepId};
use super::pair::Pair;
use super::stall::Stall;

/// Steps are compared in pairs, so only so many from the delay on are looked at.
const MOST_STEPS: usize = 3000;
/// After a pause, so many callbacks that were left behind are tried as the late one.
const MOST_SUSPECTS: usize = 8;

/// The surest come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Two calls that work on the same thing began in the other order.
    Conflict,
    /// Two listeners to what one call started were called in the other order.
    Listeners,
    /// The test failed while the late call was still under way.
    Unawaited,
    /// Two callbacks came in the other order.
    Swap,
}

#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub shape: Shape,
    /// The call that the delay fell on, in the failing run.
    pub delayed: CallId,
    /// That one or one that follows from it. It may never have been made in the failing run, so
    /// this is of the passing run.
    pub late: CallId,
    /// In the failing run. None if it is the line that threw.
    pub early: Option<CallId>,
    /// The steps that changed places: the late one in the passing run, the early in the failing.
    pub swapped: (StepId, StepId),
    /// The timer that the early side waited for in its place.
    pub sleep: Option<CallId>,
}

/// What was late and what was early after one call was held up.
struct Sides<'a> {
    pair: &'a Pair,
    delayed: CallId,
    /// Steps of the passing run.
    late: Vec<StepId>,
    /// Steps of the failing run.
    early: Vec<StepId>,
}

pub fn race_after(stall: &Stall, pair: &Pair) -> Option<Race> {
    let direct = stall.call.filter(|_| stall.is_of_one_call());
    let direct = direct.and_then(|call| Sides::new(pair, call, stall)?.race());
    // Nothing overtakes a pause of the whole thread, but the race comes after it.
    direct.or_else(|| {
        let unheld = Stall {
            held: None,
            ..stall.clone()
        };
        let suspects = left_behind(pair, stall.time).into_iter();
        let races = suspects.filter_map(|call| Sides::new(pair, call, &unheld)?.race());
        races.min_by_key(|race| race.shape)
    })
}

/// The calls that were under way when another's callback or listener went ahead of theirs.
fn left_behind(pair: &Pair, from: i64) -> Vec<CallId> {
    let (failing, passing) = (&pair.failing, &pair.passing);
    let mut found = Vec::new();
    for early in steps_from(failing, from).filter(|id| failing.steps[*id].act != Act::Start) {
        let step = &failing.steps[early];
        let Some(twin) = pair.passing_call(step.call).filter(|_| step.is_own) else {
            continue;
        };
        let since = passing.calls[twin].start;
        for late in (since..passing.length()).take(MOST_STEPS) {
            let usual = &passing.steps[late];
            let call = pair
                .failing_call(usual.call)
                .filter(|call| *call != step.call);
            let call = call.filter(|call| failing.calls[*call].start < early);
            if usual.is_callback() && pair.overtakes(early, late) {
                found.extend(call.filter(|call| !found.contains(call)));
            }
            if found.len() == MOST_SUSPECTS {
                return found;
            }
        }
    }
    found
}

/// The first call from this time on that does something which it does not in the passing run.
pub fn parting(pair: &Pair, from: i64) -> Option<CallId> {
    let steps = &pair.failing.steps;
    let is_new = |id: &StepId| {
        steps[*id].is_own && !steps[*id].is_callback() && pair.passing_step(*id).is_none()
    };
    Some(steps[steps_from(&pair.failing, from).find(is_new)?].call)
}

fn steps_from(history: &History, time: i64) -> impl Iterator<Item = StepId> {
    (history.steps.partition_point(|step| step.time < time)..history.length()).take(MOST_STEPS)
}

impl<'a> Sides<'a> {
    fn new(pair: &'a Pair, delayed: CallId, stall: &Stall) -> Option<Self> {
        let (failing, passing) = (&pair.failing, &pair.passing);
        let twin = pair.passing_call(delayed)?;
        // A child's exit does not follow from its output, and all that a slow child does is late.
        let is_child = failing.calls[delayed].family == Family::Start;
        let held = stall.held.as_ref().filter(|_| is_child);
        let is_held = |act: &Act| match held {
            Some(held) => act == held,
            None => is_child || *act != Act::Start,
        };
        let is_late_in_failing = failing.descendants(|id| {
            let step = &failing.steps[id];
            step.call == delayed
                && is_held(&step.act)
                && (step.time >= stall.time || step.act == Act::Start)
        });
        let is_late = passing.descendants(|id| {
            let step = &passing.steps[id];
            let is_root = pair
                .failing_step(id)
                .is_none_or(|same| is_late_in_failing[same]);
            step.call == twin && is_held(&step.act) && is_root
        });
        let is_early = |id: &StepId| !is_late_in_failing[*id] && failing.steps[*id].is_own;
        Some(Self {
            pair,
            delayed,
            late: (0..passing.length())
                .filter(|id| is_late[*id])
                .take(MOST_STEPS)
                .collect(),
            early: steps_from(failing, stall.time).filter(is_early).collect(),
        })
    }

    fn race(&self) -> Option<Race> {
        (self.refusal().or_else(|| self.conflict()))
            .or_else(|| self.listeners())
            .or_else(|| self.unawaited())
            .or_else(|| self.swap())
    }

    fn overtaken_by(&self, early: StepId) -> impl DoubleEndedIterator<Item = StepId> {
        let late = self.late.iter().copied();
        late.filter(move |late| self.pair.overtakes(early, *late))
    }

    fn early_steps(&self, act: &Act) -> impl Iterator<Item = StepId> {
        let early = self.early.iter().copied();
        early.filter(move |id| self.pair.failing.steps[*id].act == *act)
    }

    fn found(&self, shape: Shape, late: StepId, early: StepId) -> Race {
        let failing = &self.pair.failing;
        Race {
            shape,
            delayed: self.delayed,
            late: self.pair.passing.steps[late].call,
            early: Some(failing.steps[early].call),
            swapped: (late, early),
            sleep: failing.steps[early]
                .cause
                .and_then(|cause| self.sleep_before(cause)),
        }
    }

    /// The timer that led to a step, if it is one of the early side's.
    fn sleep_before(&self, step: StepId) -> Option<CallId> {
        let failing = &self.pair.failing;
        let causes = std::iter::successors(Some(step), |id| failing.steps[*id].cause);
        let mut early = causes.take_while(|id| self.early.binary_search(id).is_ok());
        let is_timer = |id: &StepId| {
            failing.steps[*id].is_callback() && failing.call_of(*id).family == Family::Timer
        };
        Some(failing.steps[early.find(is_timer)?].call)
    }

    /// The first thing that an interval does is to look, which is meant to come too soon.
    fn is_poll(&self, step: StepId) -> bool {
        let failing = &self.pair.failing;
        failing.steps[step].cause.is_some_and(|cause| {
            failing.call_of(cause).is_interval()
                && !failing.steps[cause..step]
                    .iter()
                    .any(|other| other.cause == Some(cause))
        })
    }

    /// The last connection came before its server. What follows that only cleans up.
    fn refusal(&self) -> Option<Race> {
        let (failing, passing) = (&self.pair.failing, &self.pair.passing);
        let early = (self.early_steps(&Act::Start))
            .filter(|id| matches!(failing.call_of(*id).family, Family::Query | Family::Refused))
            .last()
            .filter(|id| failing.call_of(*id).family == Family::Refused)?;
        // A child's `listen` is seldom the user's to see, or to wait for.
        if failing.calls[self.delayed].family == Family::Start {
            let late = self
                .overtaken_by(early)
                .next()
                .or(self.late.first().copied())?;
            return Some(Race {
                late: self.pair.passing_call(self.delayed)?,
                ..self.found(Shape::Conflict, late, early)
            });
        }
        let serves = |late: &StepId| passing.call_of(*late).family == Family::Serve;
        Some(self.found(
            Shape::Conflict,
            self.overtaken_by(early).find(serves)?,
            early,
        ))
    }

    /// Of the late calls that an early one should have followed, the last is the one that it needs.
    fn conflict(&self) -> Option<Race> {
        let (polls, others): (Vec<_>, Vec<_>) = self
            .early_steps(&Act::Start)
            .partition(|step| self.is_poll(*step));
        others.into_iter().chain(polls).find_map(|early| {
            let call = self.pair.failing.call_of(early);
            let (own, passing) = (self.pair.failing.steps[early].call, &self.pair.passing);
            // A server's replies do not depend on each other, unless they run together.
            let is_disturbed = |late: &StepId| {
                disturbs(call, passing.call_of(*late))
                    && (call.family != Family::Reply
                        || self.pair.are_read_together(passing.steps[*late].call, own))
            };
            let late = self.overtaken_by(early).rfind(is_disturbed)?;
            let mut race = self.found(Shape::Conflict, late, early);
            // What can be awaited before closing is the request, and not the server's reply.
            if call.family == Family::Close && passing.call_of(late).family == Family::Reply {
                race.late = self.pair.passing_call(self.delayed)?;
            }
            Some(race)
        })
    }

    fn listeners(&self) -> Option<Race> {
        let (failing, passing) = (&self.pair.failing, &self.pair.passing);
        self.early_steps(&Act::Heard).find_map(|early| {
            let callback = failing.steps[early].cause?;
            let mut late = self.overtaken_by(early);
            let late = late.find(|late| passing.steps[*late].act == Act::Heard)?;
            (failing.steps[callback].call == self.delayed)
                .then(|| self.found(Shape::Listeners, late, early))
        })
    }

    fn unawaited(&self) -> Option<Race> {
        let (pair, length) = (self.pair, self.pair.failing.length());
        let last = pair.failing.last_callback()?;
        self.early.binary_search(&last).ok()?;
        let is_missing = |late: &StepId| pair.failing_step(*late).is_none_or(|id| id >= length);
        let late = self.overtaken_by(last).find(is_missing)?;
        Some(Race {
            shape: Shape::Unawaited,
            delayed: self.delayed,
            late: pair.passing_call(self.delayed)?,
            early: None,
            swapped: (late, last),
            sleep: self.sleep_before(last),
        })
    }

    fn swap(&self) -> Option<Race> {
        let failing = &self.pair.failing;
        let callbacks = self
            .early
            .iter()
            .copied()
            .filter(|id| failing.steps[*id].is_callback());
        let mut swaps = callbacks.filter(|early| failing.steps[*early].call != self.delayed);
        let (late, early) =
            swaps.find_map(|early| Some((self.overtaken_by(early).next()?, early)))?;
        // A timer is only the means: what it goes on to do is what comes too soon.
        let is_its_work = |id: &StepId| {
            failing.call_of(early).family == Family::Timer
                && failing.steps[*id].cause == Some(early)
                && failing.call_of(*id).family > Family::Listener
        };
        let work = self.early_steps(&Act::Start).find(is_its_work);
        Some(self.found(Shape::Swap, late, work.unwrap_or(early)))
    }
}

/// Temporary folders differ between the runs, so paths are compared by their last names.
fn disturbs(early: &Call, late: &Call) -> bool {
    let is_within = |inner: &str, outer: &str| {
        let name = Path::new(outer).file_name();
        Path::new(inner).iter().any(|part| Some(part) == name)
    };
    let is_same_file = || {
        let paths = early
            .details
            .iter()
            .flat_map(|a| late.details.iter().map(move |b| (a, b)));
        early.details.is_empty() || late.details.is_empty() || { paths }
            .any(|(a, b)| is_within(a, b) || is_within(b, a))
    };
    early.family.disturbs(late.family) && (!early.family.is_of_files() || is_same_file())
}
