//! The schedules that differ from a run's at one point, and are calm after it.

use std::collections::{BTreeMap, BTreeSet};

use loop_litmus_data::Points;
use loop_litmus_steer::codes::{
    POINT_ALL_LATE, POINT_CHOICE, POINT_EARLY_JOB, POINT_TIMER_CALL, POINT_TIMERS_PHASE,
};
use loop_litmus_steer::{Event, Point, Trace};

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
}

impl Branch {
    pub fn schedule(&self, run: &NodeRun) -> Points {
        let value = |(place, point): (usize, &Point)| {
            (
                point.address,
                if place == self.place {
                    self.value
                } else {
                    point.value
                },
            )
        };
        let entries = run
            .trace
            .points()
            .enumerate()
            .take(self.place + 1)
            .map(value);
        entries.filter(|(_, value)| *value > 0).collect()
    }
}

/// The branches at points that come before stdout holds `before` bytes.
pub(super) fn branches(run: &NodeRun, before: usize) -> Vec<Branch> {
    let points: Vec<&Point> = run.trace.points().collect();
    // Up to its last entry the run is its parent's, which has offered those branches.
    let own = points
        .iter()
        .rposition(|point| point.value > 0)
        .map_or(0, |last| last + 1);
    let timers = Timers::of(&run.trace);
    let starts_matter = files_overlap(&run.trace);
    let (mut found, mut spent) = (Vec::new(), 0);
    for (place, point) in points.iter().enumerate() {
        if point.context.max(0) as usize >= before {
            break;
        }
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
            _ if place < own => BTreeSet::new(),
            POINT_ALL_LATE => [1].into(),
            POINT_CHOICE => options(),
            POINT_EARLY_JOB if starts_matter => options(),
            _ => BTreeSet::new(),
        };
        found.extend(values.into_iter().map(|value| Branch {
            place,
            value,
            stall_ms: spent + cost(point, value),
        }));
        spent += cost(point, point.value);
    }
    found
}

/// Whether something changed a file while someone else might have looked at it. Only then does it
/// matter when a job does its work.
pub(super) fn files_overlap(trace: &Trace) -> bool {
    const MAIN_THREAD: u32 = 0;
    // For each job in flight, who else was active meanwhile.
    let mut company: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
    let mut readers: BTreeMap<u32, u32> = BTreeMap::new();
    let mut writers = BTreeSet::new();
    for event in &trace.events {
        match *event {
            Event::Submitted(job) => {
                let others = company.keys().copied().collect();
                company.values_mut().for_each(|others| others.extend([job]));
                company.insert(job, others);
            }
            Event::Reported { job, .. } => {
                let others = company.remove(&job).unwrap_or_default();
                if writers.contains(&job) && !others.is_empty() {
                    return true;
                }
            }
            Event::File {
                job: MAIN_THREAD,
                is_write: true,
            } => return true,
            Event::File {
                job: MAIN_THREAD, ..
            } => {
                company
                    .values_mut()
                    .for_each(|others| others.extend([MAIN_THREAD]));
            }
            Event::File { job, is_write } => writers.extend(is_write.then_some(job)),
            Event::Position { job, descriptor } => {
                let earlier = readers.insert(descriptor, job);
                if earlier
                    .is_some_and(|other| company.get(&job).is_some_and(|c| c.contains(&other)))
                {
                    return true;
                }
            }
            _ => {}
        }
    }
    false
}
