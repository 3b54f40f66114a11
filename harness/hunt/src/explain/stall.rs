//! From a point that the schedule varied to the call of the user's that it fell on.

use std::ffi::OsStr;
use std::path::Path;

use loop_litmus_data::Delays;
use loop_litmus_steer::codes::{
    POINT_AFTER_POLL, POINT_DATE_READING, POINT_EARLY_TIMER, POINT_HEAD_START,
    POINT_HRTIME_READING, POINT_JOB_REPORT, POINT_JOB_START, POINT_READINESS, POINT_SCRIPT_CALL,
    POINT_SLOW_START, POINT_SPLIT, POINT_TIMER_CALL,
};
use loop_litmus_steer::{Event, Point, Trace};

use super::family::Family;
use super::history::{Act, CallId, History, Step, StepId};
use super::pair::Pair;
use crate::events::Journal;
use crate::subject::Run;

/// One point that was varied, in the failing run.
#[derive(Clone, Debug)]
pub struct Stall {
    pub kind: u8,
    pub time: i64,
    pub call: Option<CallId>,
    /// The callback that it held back, if it held back one and no other.
    pub held: Option<Act>,
}

/// A point, and where it was reached.
struct Reached<'a> {
    point: &'a Point,
    trace: &'a Trace,
    thread: usize,
}

impl Stall {
    /// Whether it makes one call late. The others pause a whole thread, or delay nothing.
    pub fn is_of_one_call(&self) -> bool {
        [
            POINT_JOB_START,
            POINT_JOB_REPORT,
            POINT_READINESS,
            POINT_SCRIPT_CALL,
            POINT_SLOW_START,
        ]
        .contains(&self.kind)
    }
}

/// By time.
pub fn stalls(delays: &Delays, pair: &Pair, failing: &Run, passing: &Run) -> Vec<Stall> {
    let stall = |reached: Reached| {
        let (kind, time) = (reached.point.address.kind, reached.point.time);
        let (call, held) = match kind {
            // In a shaken runtime it is a call that is held, and not what a poll showed.
            POINT_READINESS if !reached.trace.is_shaken() => {
                held_input(&reached, pair, passing).unzip()
            }
            _ => (call_at(&reached, &pair.failing), None),
        };
        // What a child does with no line of the user's goes back to its start.
        let call = call.or(pair.failing.starters.get(&reached.thread).copied());
        Stall {
            kind,
            time,
            call,
            held,
        }
    };
    let varied = points_of(failing).filter(|one| delays.0.contains_key(&one.point.address));
    let mut stalls: Vec<Stall> = varied.map(stall).collect();
    stalls.sort_by_key(|stall| stall.time);
    stalls
}

fn points_of(run: &Run) -> impl Iterator<Item = Reached<'_>> {
    run.traces.iter().flat_map(move |trace| {
        trace.points().filter_map(move |point| {
            let thread = thread_of(&run.journals, trace.process, point.thread)?;
            Some(Reached {
                point,
                trace,
                thread,
            })
        })
    })
}

/// The library numbers a process's loops as they begin, and so does Node its threads.
fn thread_of(journals: &[Journal], process: u32, number: u32) -> Option<usize> {
    let mut own: Vec<usize> = (0..journals.len()).collect();
    own.retain(|place| journals[*place].process == process);
    own.sort_by_key(|place| journals[*place].thread);
    own.get(number as usize).or(own.last()).copied()
}

fn call_at(reached: &Reached, history: &History) -> Option<CallId> {
    let Reached { point, thread, .. } = *reached;
    let requests = || history.requests.iter().filter(|one| one.thread == thread);
    let earlier = || requests().filter(|one| one.time <= point.time);
    let later_callbacks = || callbacks(history, thread, point.time).map(|(_, step)| step);
    if let Some(file) = file_at(reached) {
        let is_on_it = |call: &CallId| {
            let mut paths = history.calls[*call].details.iter();
            paths.any(|path| Path::new(path).file_name() == Some(file))
        };
        if let Some(call) = earlier().filter_map(|one| one.call).rfind(is_on_it) {
            return Some(call);
        }
    }
    match point.address.kind {
        POINT_READINESS => earlier().rfind(|one| one.family == Family::Query)?.call,
        POINT_SCRIPT_CALL => earlier().rfind(|one| one.family > Family::Listener)?.call,
        POINT_SLOW_START => history.starters.get(&thread).copied().or_else(|| {
            // A shell may stand between the two.
            let mut starts = history
                .requests
                .iter()
                .filter(|one| one.family == Family::Start);
            starts.rfind(|one| one.time <= point.time)?.call
        }),
        POINT_HEAD_START => earlier().rfind(|one| one.family == Family::Start)?.call,
        // A reading is recorded once it has been made.
        POINT_DATE_READING | POINT_HRTIME_READING => {
            let next = requests().find(|one| one.time >= point.time)?;
            next.call
                .filter(|_| matches!(next.family, Family::Date | Family::Clock))
        }
        // A timer may be made before it reads the loop's clock, or after.
        POINT_TIMER_CALL | POINT_EARLY_TIMER => {
            let timers = requests().filter(|one| one.family == Family::Timer);
            let resumed = point.time + i64::from(point.value) * 1000;
            let distance = |time: i64| (time - point.time).abs().min((time - resumed).abs());
            timers.min_by_key(|one| distance(one.time))?.call
        }
        // A job's resource is made just before it, unless a callback uses its own again.
        POINT_JOB_START | POINT_JOB_REPORT => {
            let made =
                earlier().rfind(|one| one.family.is_of_files() || one.family == Family::Other);
            let is_earlier = |step: &&Step| step.thread == thread && step.time <= point.time;
            let callback = history
                .steps
                .iter()
                .filter(is_earlier)
                .rfind(|step| step.is_callback());
            match (made, callback) {
                (Some(made), _) if callback.is_none_or(|step| step.time < made.time) => made.call,
                _ => callback.map(|step| step.call),
            }
        }
        POINT_AFTER_POLL | POINT_SPLIT => Some(later_callbacks().find(|step| is_input(step))?.call),
        _ => later_callbacks().next().map(|step| step.call),
    }
}

/// In a shaken runtime, where a job may begin long after it was asked for.
fn file_at<'a>(reached: &Reached<'a>) -> Option<&'a OsStr> {
    reached.trace.events.iter().find_map(|event| match event {
        Event::OnFile { address, file } if *address == reached.point.address => Some(&**file),
        _ => None,
    })
}

fn callbacks(history: &History, thread: usize, from: i64) -> impl Iterator<Item = (StepId, &Step)> {
    let steps = history.steps.iter().enumerate();
    steps.filter(move |(_, step)| step.thread == thread && step.time >= from && step.is_callback())
}

fn is_input(step: &Step) -> bool {
    let Act::Callback(kind) = &step.act else {
        return false;
    };
    let readers = ["TCP", "PIPE", "HTTP", "TLS", "UDP", "QUERY", "WRITE"];
    readers.iter().any(|reader| kind.starts_with(reader))
}

/// The callback that came when the descriptor was let through. If the test did not live to see
/// that, it is the one that came at the same point of the passing run, and is late in this one.
fn held_input(reached: &Reached, pair: &Pair, passing: &Run) -> Option<(CallId, Act)> {
    let address = reached.point.address;
    let shown = |trace: &Trace| {
        trace.events.iter().find_map(|event| match event {
            Event::Shown {
                address: at, time, ..
            } if *at == address => Some(*time),
            _ => None,
        })
    };
    let in_failing = || {
        let mut later = callbacks(&pair.failing, reached.thread, shown(reached.trace)?);
        let (id, step) = later.find(|(_, step)| is_input(step))?;
        (id < pair.failing.length()).then(|| (step.call, step.act.clone()))
    };
    let in_passing = || {
        let twin = points_of(passing).find(|one| one.point.address == address)?;
        let from = shown(twin.trace).unwrap_or(twin.point.time);
        let is_late = |id| {
            pair.failing_step(id)
                .is_none_or(|late| late >= pair.failing.length())
        };
        let mut later = callbacks(&pair.passing, twin.thread, from);
        let (_, step) = later.find(|(id, step)| is_input(step) && is_late(*id))?;
        Some((pair.failing_call(step.call)?, step.act.clone()))
    };
    in_failing().or_else(in_passing)
}
