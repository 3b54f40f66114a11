//! The schedules that differ from a run's at one point, and are calm after it.

use std::collections::BTreeSet;

use loop_litmus_data::{Address, Points};
use loop_litmus_steer::audit::Reach;
use loop_litmus_steer::codes::{
    POINT_ACTOR_BEFORE_LINE, POINT_ACTOR_FIRST, POINT_ALL_LATE, POINT_CHOICE, POINT_EARLY_JOB,
    POINT_JOB_BEFORE_LINE, POINT_TIMER_CALL, POINT_TIMERS_PHASE, POINT_WORKER_PAUSE,
};
use loop_litmus_steer::{Event, Point};

use super::NodeRun;
use super::run::cost;
use super::stalls::Timers;

/// One other value for one point of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    /// The point's place among the run's points.
    pub place: usize,
    pub value: u32,
    /// Of the whole new schedule.
    pub stall_ms: u64,
    /// Whether its stall is a long one that only Node's own time-outs for connections call for.
    pub is_housekeeping: bool,
}

/// A stall up to this long is ordinary, whichever timer it is for.
pub(super) const SHORT_STALL_MS: u64 = 400;

/// The schedule of `run` up to `place`, with another value there.
pub(super) fn schedule(run: &NodeRun, place: usize, value: u32) -> Points {
    let points = run.trace.points().take(place + 1).enumerate();
    let entries =
        points.map(|(at, point)| (point.address, if at == place { value } else { point.value }));
    entries.filter(|(_, value)| *value > 0).collect()
}

/// The branches at points that come before stdout holds `before` bytes.
pub(super) fn branches(run: &NodeRun, before: usize) -> Vec<Branch> {
    let points: Vec<&Point> = run.trace.points().collect();
    // Up to its last entry the run is its parent's, which has offered those branches.
    let own = points
        .iter()
        .rposition(|point| point.value > 0)
        .map_or(0, |last| last + 1);
    let timers = Timers::of_each_thread(&run.trace);
    let horizon = |place, point| {
        let each = timers.values().map(|own| own.horizon(place, point));
        each.max().unwrap_or(0)
    };
    let clashing = points_for_an_actor(run, before);
    let touchy = places_with_touchy_jobs(run);
    let (mut found, mut spent) = (Vec::new(), 0);
    for (place, point) in points.iter().enumerate().take(fruitful_points(run)) {
        if point.context.max(0) as usize >= before {
            break;
        }
        let timers = &timers[&point.thread];
        let options = || (1..point.detail.max(1) as u32).collect();
        let values: BTreeSet<u32> = match point.address.kind {
            // Which stalls matter here also depends on timers that only this run has set.
            POINT_TIMER_CALL => timers.stalls_before_call(place, point),
            POINT_TIMERS_PHASE => {
                let mut stalls = timers.stall_for_extra_turn(place, point);
                if place >= own {
                    stalls.extend(timers.stalls_before_phase(place, point));
                }
                stalls
            }
            POINT_ACTOR_FIRST | POINT_ACTOR_BEFORE_LINE if clashing.contains(&point.address) => {
                options()
            }
            _ if place < own => BTreeSet::new(),
            POINT_ALL_LATE | POINT_WORKER_PAUSE => [1].into(),
            POINT_CHOICE => options(),
            POINT_EARLY_JOB | POINT_JOB_BEFORE_LINE if touchy.contains(&place) => options(),
            _ => BTreeSet::new(),
        };
        let is_housekeeping = |ms| ms > SHORT_STALL_MS && ms > horizon(place, point);
        found.extend(values.into_iter().map(|value| Branch {
            place,
            value,
            stall_ms: spent + cost(point, value),
            is_housekeeping: is_housekeeping(cost(point, value)),
        }));
        spent += cost(point, point.value);
    }
    found
}

/// Where it can matter that a child or a worker goes first. What else it might do is left untried
/// after `before`, so it also gets to show that just before the line that ends there.
fn points_for_an_actor(run: &NodeRun, before: usize) -> BTreeSet<Address> {
    let clashing = run.trace.events.iter().filter_map(|event| match event {
        Event::Clashes(address) => Some(*address),
        _ => None,
    });
    let is_before_line = |point: &&Point| {
        point.address.kind == POINT_ACTOR_BEFORE_LINE && (point.context.max(0) as usize) < before
    };
    let before_lines = || run.trace.points().filter(is_before_line);
    let last = before_lines().last().filter(|_| before < usize::MAX);
    let at_last = before_lines().filter(|point| Some(point.context) == last.map(|it| it.context));
    let passed_over = at_last.filter(|point| point.value == 0);
    clashing.chain(passed_over.map(|it| it.address)).collect()
}

/// How many points come before the run only repeats another.
fn fruitful_points(run: &NodeRun) -> usize {
    let events = run.trace.events.iter();
    let fruitful = events.take_while(|event| !matches!(event, Event::Futile));
    fruitful
        .filter(|event| matches!(event, Event::Point(_)))
        .count()
}

/// The places of the points at which a job is under way whose moment of work may matter.
fn places_with_touchy_jobs(run: &NodeRun) -> BTreeSet<usize> {
    let reported = |event: &Event| match event {
        Event::Reported { job, .. } => Some(*job),
        _ => None,
    };
    let reported: BTreeSet<u32> = run.trace.events.iter().filter_map(reported).collect();
    let is_touchy = |number: u32, has_lent: bool| {
        let known = run.audit.as_ref().and_then(|audit| audit.jobs.get(&number));
        known.is_none_or(|job| match job.reach {
            _ if job.collides => true,
            // libuv ends its pool with a job that does nothing and never reports.
            Reach::Nothing => has_lent && reported.contains(&number),
            Reach::Paths => false,
            Reach::Descriptors => has_lent,
        })
    };
    let (mut places, mut touchy) = (BTreeSet::new(), BTreeSet::new());
    let (mut place, mut has_lent) = (0, false);
    for event in &run.trace.events {
        match event {
            Event::Note { text, .. } => has_lent |= text == "lends",
            Event::Submitted(job) if is_touchy(*job, has_lent) => touchy.extend([*job]),
            Event::Reported { job, .. } => drop(touchy.remove(job)),
            Event::Point(_) => {
                places.extend((!touchy.is_empty()).then_some(place));
                place += 1;
            }
            _ => {}
        }
    }
    places
}
