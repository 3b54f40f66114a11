//! The order in which the points of a test are delayed.
//!
//! Neighbouring points of one kind mostly stand for each other: any of the jobs of a `writeFile`
//! makes it late. So each kind is tried from its middle outwards by halving, which soon hits any
//! stretch that matters, and the kinds take turns by how often they are to blame.

use std::collections::{BTreeMap, VecDeque};

use loop_litmus_steer::Chance;
use loop_litmus_steer::codes::{
    POINT_AFTER_POLL, POINT_HEAD_START, POINT_JOB_REPORT, POINT_JOB_START, POINT_READINESS,
    POINT_SCRIPT_CALL, POINT_SLOW_START, POINT_TIMER_CALL, POINT_TIMERS_PHASE, POINT_WORKER_PAUSE,
};

use super::coverage::Coverage;
use crate::groups::{Group, Spot};
use crate::kinds::{is_reading, is_wait};

/// Times are rounded, and read at different moments.
const SAME_TIMER_MS: u32 = 4;

/// What a late operation could be overtaken by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival {
    /// Nothing that a trace shows.
    Unknown,
    /// A timer that the test did not wait for, such as a time-out of its own.
    FarTimer,
    Job,
    /// A timer that fires within the test.
    Timer,
}

pub fn rival(spot: &Spot, group: &Group, budget_ms: u32) -> Rival {
    let timer = spot.detail.filter(|ms| *ms < budget_ms);
    match timer {
        Some(ms) if !spot.keeps_order && spot.at_ms + ms <= group.duration_ms.saturating_add(2) => {
            Rival::Timer
        }
        _ if spot.has_rival => Rival::Job,
        Some(_) => Rival::FarTimer,
        None => Rival::Unknown,
    }
}

fn weight(kind: u8, rival: Rival) -> f64 {
    let of_rival = match rival {
        Rival::Timer => 8.0,
        Rival::Job => 6.0,
        Rival::FarTimer => 4.0,
        Rival::Unknown => 1.0,
    };
    match kind {
        POINT_JOB_START => of_rival,
        // The other end of a socket or a pipe is a rival that no trace shows.
        POINT_READINESS | POINT_SLOW_START | POINT_WORKER_PAUSE => f64::max(of_rival, 3.0),
        POINT_HEAD_START => 1.5,
        POINT_SCRIPT_CALL => f64::max(of_rival * 0.5, 2.0),
        // A late start also makes a late report, and a pause delays everything alike.
        POINT_JOB_REPORT | POINT_TIMER_CALL => of_rival * 0.3,
        POINT_AFTER_POLL | POINT_TIMERS_PHASE => of_rival * 0.15,
        _ if is_reading(kind) => 0.3,
        _ => 1.0,
    }
}

/// The likeliest first, and those that were tried last.
pub fn ranked<'a>(
    group: &'a Group,
    budget_ms: u32,
    coverage: &Coverage,
    chance: &mut Chance,
) -> Vec<&'a Spot> {
    let mut families: BTreeMap<(u8, Rival), Vec<&Spot>> = BTreeMap::new();
    for spot in group.spots.iter().filter(|spot| is_wait(spot.address.kind)) {
        let family = (spot.address.kind, rival(spot, group, budget_ms));
        families.entry(family).or_default().push(spot);
    }
    let mut ranked = Vec::new();
    for ((kind, rival), spots) in families {
        let rounds = spots.len() as f64;
        for (place, spot) in in_turn(&spots, rival).into_iter().enumerate() {
            let turns = coverage.turns(&spot.address);
            let wait = (place as f64 + 1.0 + rounds * turns) * 4_f64.powf(turns.min(20.0));
            let luck = 0.8 + 0.4 * chance.fraction();
            ranked.push((wait * luck / weight(kind, rival), spot));
        }
    }
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, spot)| spot).collect()
}

/// The points that race with one timer are a stretch of their own, whose middle comes early.
fn in_turn<'a>(spots: &[&'a Spot], rival: Rival) -> Vec<&'a Spot> {
    let due = |spot: &Spot| spot.at_ms.saturating_add(spot.detail.unwrap_or(0));
    let is_same =
        |a: &&Spot, b: &&Spot| rival != Rival::Timer || due(a).abs_diff(due(b)) <= SAME_TIMER_MS;
    let stretches: Vec<&[&Spot]> = spots.chunk_by(is_same).collect();
    let mut turns = Vec::new();
    for stretch in middle_first(stretches.len())
        .into_iter()
        .map(|place| stretches[place])
    {
        let order = middle_first(stretch.len()).into_iter();
        turns.extend(order.map(|place| stretch[place]).enumerate());
    }
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, spot)| spot).collect()
}

fn middle_first(count: usize) -> Vec<usize> {
    let (mut order, mut ranges) = (Vec::with_capacity(count), VecDeque::from([(0, count)]));
    while let Some((from, to)) = ranges.pop_front() {
        if from < to {
            let middle = usize::midpoint(from, to - 1);
            order.push(middle);
            ranges.extend([(middle + 1, to), (from, middle)]);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use loop_litmus_data::Address;

    use super::*;

    #[test]
    fn the_middle_of_each_timers_jobs_comes_first() {
        let job = |number: u32| Spot {
            address: Address {
                scope: 1,
                kind: POINT_JOB_START,
                number,
                turn: 0,
            },
            at_ms: if number <= 7 { 0 } else { 100 },
            detail: Some(100),
            has_rival: false,
            keeps_order: false,
        };
        let jobs: Vec<Spot> = (1..=14).map(job).collect();
        let order = in_turn(&jobs.iter().collect::<Vec<_>>(), Rival::Timer);
        assert_eq!([order[0].address.number, order[1].address.number], [4, 11]);
    }

    #[test]
    fn halving_visits_every_point_once_and_any_third_within_three_tries() {
        assert_eq!(middle_first(7), [3, 5, 1, 6, 4, 2, 0]);
        for count in 3..60 {
            let mut order = middle_first(count);
            let length = count.div_ceil(3);
            for from in 0..=count - length {
                let stretch = from..from + length;
                assert!(order[..3].iter().any(|index| stretch.contains(index)));
            }
            order.sort_unstable();
            assert!(order.into_iter().eq(0..count));
        }
    }
}
