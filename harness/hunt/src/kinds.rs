//! What the entries of a schedule mean. Every cause is written as entries, so one shrinker and one
//! replay serve them all.

use loop_litmus_data::{Address, Delays};
use loop_litmus_reports::hunt::Cause;
use loop_litmus_steer::codes::{
    POINT_DATE, POINT_DATE_READING, POINT_DRAW, POINT_EARLY_TIMER, POINT_HANG_LIMIT,
    POINT_HRTIME_READING, POINT_ORDER, POINT_SPLIT, POINT_ZONE,
};

/// The one entry of its kind that holds for a whole run.
pub const fn of_whole_run(kind: u8) -> Address {
    Address {
        scope: 0,
        kind,
        number: 1,
        turn: 0,
    }
}

pub fn cause_of_kind(kind: u8) -> Cause {
    match kind {
        POINT_DATE => Cause::Clock,
        POINT_DRAW => Cause::Random,
        POINT_ORDER => Cause::Order,
        POINT_ZONE => Cause::Zone,
        POINT_SPLIT => Cause::Split,
        _ => Cause::Delays,
    }
}

/// A failure that needs a delay and something else is put down to the something else.
pub fn cause_of(schedule: &Delays) -> Cause {
    let causes = schedule.0.keys().map(|at| cause_of_kind(at.kind));
    causes.max().unwrap_or_default()
}

/// Whether its value is a number of milliseconds to wait.
pub fn is_wait(kind: u8) -> bool {
    cause_of_kind(kind) == Cause::Delays && ![POINT_EARLY_TIMER, POINT_HANG_LIMIT].contains(&kind)
}

pub fn is_reading(kind: u8) -> bool {
    [POINT_DATE_READING, POINT_HRTIME_READING].contains(&kind)
}

/// Whether it sets the scene, where the others are points that a run reaches and traces.
pub fn is_setting(kind: u8) -> bool {
    [POINT_DATE, POINT_ORDER, POINT_ZONE, POINT_HANG_LIMIT].contains(&kind)
}

pub fn waited_ms<'a>(entries: impl IntoIterator<Item = (&'a Address, &'a u32)>) -> u64 {
    let waits = entries.into_iter().filter(|(at, _)| is_wait(at.kind));
    waits.map(|(_, ms)| u64::from(*ms)).sum()
}

pub fn setting(schedule: &Delays, kind: u8) -> Option<u32> {
    schedule.0.get(&of_whole_run(kind)).copied()
}
