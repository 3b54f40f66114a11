//! From a schedule that failed to the fewest and shortest delays that still do.

use loop_litmus_data::{Address, Points};
use loop_litmus_process::Result;

/// Bisection stops within this share of the answer.
const PRECISION: u32 = 16;
/// Each is a run of the whole command, and a failure that comes only now and then has no end of them.
const MOST_TRIALS: u32 = 80;
/// In all of them together. One with the delays of a whole suite takes minutes.
const MOST_DELAY_MS: u64 = 300_000;
pub const CONFIRMATIONS: u32 = 3;

pub struct Shrunk {
    /// The least that was seen to fail.
    pub smallest: Points,
    /// The same points with room to spare, so that it fails on a busy machine too.
    pub reliable: Points,
    /// In how many of the confirmations that one failed.
    pub confirmed: u32,
}

type Entry = (Address, u32);

/// `suspects` are the entries of the failing test, which are tried alone first.
pub fn shrink(
    failed: &Points,
    suspects: &Points,
    budget_ms: u32,
    mut fails: impl FnMut(&Points) -> Result<bool>,
) -> Result<Shrunk> {
    let mut fails_with = |entries: &[Entry]| fails(&entries.iter().copied().collect());
    let Some(start) = fails_again(failed, suspects, budget_ms, &mut fails_with)? else {
        return Ok(Shrunk {
            smallest: suspects.clone(),
            reliable: failed.clone(),
            confirmed: 0,
        });
    };
    let (mut trials, mut delay_ms) = (0, 0);
    let mut trial = |entries: &[Entry]| {
        trials += 1;
        delay_ms += entries.iter().map(|(_, ms)| u64::from(*ms)).sum::<u64>();
        Ok(trials <= MOST_TRIALS && delay_ms <= MOST_DELAY_MS && fails_with(entries)?)
    };
    let fewest = fewest(start, &mut trial)?;
    let fewest = as_one(&fewest, budget_ms, &mut trial)?.unwrap_or(fewest);
    let smallest = shortest(fewest.clone(), &mut trial)?;
    let share = budget_ms / fewest.len().max(1) as u32;
    let widened = |times: u32, more: u32| -> Vec<Entry> {
        let wider = |ms: u32| {
            ms.saturating_mul(times)
                .saturating_add(more)
                .min(share)
                .max(ms)
        };
        smallest.iter().map(|(at, ms)| (*at, wider(*ms))).collect()
    };
    // A race may need its delay to fall within a window, so the longest is not always right.
    let mut best = (0, fewest.clone());
    for candidate in [widened(3, 150), fewest, widened(1, 10), smallest.clone()] {
        let mut confirmed = 0;
        while confirmed < CONFIRMATIONS && fails_with(&candidate)? {
            confirmed += 1;
        }
        if confirmed > best.0 {
            best = (confirmed, candidate);
        }
        if confirmed == CONFIRMATIONS {
            break;
        }
    }
    Ok(Shrunk {
        smallest: smallest.into_iter().collect(),
        reliable: best.1.into_iter().collect(),
        confirmed: best.0,
    })
}

/// The cheapest schedule to start from. The other tests' delays make a run long, and seldom matter.
fn fails_again(
    failed: &Points,
    suspects: &Points,
    budget_ms: u32,
    fails: &mut impl FnMut(&[Entry]) -> Result<bool>,
) -> Result<Option<Vec<Entry>>> {
    let times = |points: &Points, factor: f64| -> Vec<Entry> {
        let entries = points.0.iter();
        entries
            .map(|(at, ms)| (*at, (f64::from(*ms) * factor) as u32))
            .collect()
    };
    // The machine's own slowness may have made up the rest of the delay.
    let total: f64 = suspects.0.values().map(|ms| f64::from(*ms)).sum();
    let room = (f64::from(budget_ms) / total.max(1.0)).clamp(1.0, 3.0);
    for (points, factor) in [
        (suspects, 1.0),
        (suspects, room),
        (suspects, 1.0),
        (failed, 1.0),
    ] {
        let entries = times(points, factor);
        if fails(&entries)? {
            return Ok(Some(entries));
        }
    }
    Ok(None)
}

fn shortest(
    mut entries: Vec<Entry>,
    fails: &mut impl FnMut(&[Entry]) -> Result<bool>,
) -> Result<Vec<Entry>> {
    for place in 0..entries.len() {
        let mut passes = 0;
        while entries[place].1 - passes > (entries[place].1 / PRECISION).max(1) {
            let mut shorter = entries.clone();
            shorter[place].1 = u32::midpoint(passes, entries[place].1);
            if fails(&shorter)? {
                entries = shorter;
            } else {
                passes = shorter[place].1;
            }
        }
    }
    Ok(entries)
}

/// Several short delays may only add up to one long one.
fn as_one(
    entries: &[Entry],
    budget_ms: u32,
    fails: &mut impl FnMut(&[Entry]) -> Result<bool>,
) -> Result<Option<Vec<Entry>>> {
    let total = entries
        .iter()
        .fold(0_u32, |total, (_, ms)| total.saturating_add(*ms));
    for (address, _) in entries.iter().rev().filter(|_| entries.len() > 1) {
        let one = vec![(*address, total.min(budget_ms))];
        if fails(&one)? {
            return Ok(Some(one));
        }
    }
    Ok(None)
}

/// Takes out ever smaller runs of entries. The longest delays go last, as the likeliest cause.
fn fewest(
    mut entries: Vec<Entry>,
    fails: &mut impl FnMut(&[Entry]) -> Result<bool>,
) -> Result<Vec<Entry>> {
    entries.sort_by_key(|(_, ms)| *ms);
    let mut length = entries.len().div_ceil(2);
    while length > 0 {
        let mut from = 0;
        while from < entries.len() {
            let rest = [
                &entries[..from],
                &entries[(from + length).min(entries.len())..],
            ]
            .concat();
            // Without any delay it passed, in the run that was traced first.
            if !rest.is_empty() && fails(&rest)? {
                entries = rest;
            } else {
                from += length;
            }
        }
        length = if length == 1 {
            0
        } else {
            length.min(entries.len()).div_ceil(2)
        };
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(number: u32) -> Address {
        Address {
            scope: 1,
            kind: b's',
            number,
            turn: 0,
        }
    }

    #[test]
    fn two_delays_of_forty_are_kept_and_shortened() {
        let failed: Points = (1..=40).map(|number| (at(number), 200)).collect();
        let ms = |points: &Points, number| points.0.get(&at(number)).copied().unwrap_or(0);
        let fails = |points: &Points| Ok(ms(points, 7) >= 38 && ms(points, 31) >= 3);
        let shrunk = shrink(&failed, &failed, 1000, fails).unwrap();
        assert_eq!(shrunk.smallest.0.len(), 2);
        assert!((38..=41).contains(&ms(&shrunk.smallest, 7)));
        assert_eq!(ms(&shrunk.smallest, 31), 3);
        assert!(ms(&shrunk.reliable, 7) > 100);
    }

    #[test]
    fn a_failure_that_needed_a_slow_machine_is_shrunk_without_the_other_tests() {
        let failed: Points = (1..=500).map(|number| (at(number), 60)).collect();
        let suspects: Points = [(at(7), 60)].into_iter().collect();
        let fails = |points: &Points| {
            assert_eq!(points.0.len(), 1);
            Ok(points.0[&at(7)] >= 100)
        };
        let shrunk = shrink(&failed, &suspects, 1000, fails).unwrap();
        assert!((100..=107).contains(&shrunk.smallest.0[&at(7)]));
    }

    #[test]
    fn a_failure_that_stops_coming_costs_few_runs() {
        let failed: Points = (1..=500).map(|number| (at(number), 60)).collect();
        for (failures, most) in [(0, 4), (1, MOST_TRIALS + 5)] {
            let mut runs = 0;
            let fails = |_: &Points| {
                runs += 1;
                Ok(runs <= failures)
            };
            assert_eq!(shrink(&failed, &failed, 1000, fails).unwrap().confirmed, 0);
            assert!(runs <= most, "{runs}");
        }
    }

    #[test]
    fn a_delay_that_must_fall_in_a_window_is_not_widened_out_of_it() {
        let failed: Points = [(at(1), 50)].into_iter().collect();
        let fails = |points: &Points| Ok((40..60).contains(&points.0[&at(1)]));
        let shrunk = shrink(&failed, &failed, 1000, fails).unwrap();
        assert_eq!((shrunk.reliable, shrunk.confirmed), (failed, CONFIRMATIONS));
    }
}
