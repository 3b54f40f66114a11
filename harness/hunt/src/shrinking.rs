//! From a schedule that failed to the fewest and mildest entries that still do, in few runs.

use loop_litmus_data::Address;
use loop_litmus_steer::codes::POINT_DRAW;

use crate::kinds::{is_reading, is_wait};
use crate::plan::TICK_MS;
use crate::plan::dice::{Draw, RAREST, RARITIES};

/// A failure that seems to need more entries than this comes only now and then, whatever they are.
const MOST_NEEDED: usize = 6;
/// A delay is short enough within this factor of the shortest, or within `NEAR_MS` of nothing.
const PRECISION: f64 = 1.3;
const NEAR_MS: u32 = 4;
/// What a replay's delay has over the smallest, for a busy machine: a quarter, and this.
const ROOM_MS: u32 = 50;

pub type Entry = (Address, u32);

/// The items without which `holds` is false. It is true of all of them, and false of none. The
/// likeliest come first: if that is the one, one trial shows it.
pub fn fewest<T: Clone, E>(
    mut rest: Vec<T>,
    mut holds: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut needed = Vec::new();
    while !rest.is_empty() && needed.len() < MOST_NEEDED {
        let (mut too_few, mut enough) = (0, rest.len());
        while enough - too_few > 1 {
            let count = usize::midpoint(too_few, enough).min((2 * too_few + 1).max(4 * too_few));
            if holds(&[&needed[..], &rest[..count]].concat())? {
                enough = count;
            } else {
                too_few = count;
            }
        }
        rest.truncate(enough);
        needed.extend(rest.pop());
        if !rest.is_empty() && holds(&needed)? {
            rest.clear();
        }
    }
    needed.append(&mut rest);
    Ok(needed)
}

/// Several short delays may only add up to one long one.
pub fn as_one<E>(
    entries: Vec<Entry>,
    budget_ms: u32,
    mut fails: impl FnMut(&[Entry]) -> Result<bool, E>,
) -> Result<Vec<Entry>, E> {
    if entries.len() > 1 && entries.iter().all(|(at, _)| is_wait(at.kind)) {
        let total = entries
            .iter()
            .fold(0_u32, |total, (_, ms)| total.saturating_add(*ms));
        for (address, _) in entries.iter().take(2) {
            let one = vec![(*address, total.min(budget_ms))];
            if fails(&one)? {
                return Ok(one);
            }
        }
    }
    Ok(entries)
}

/// The shortest delays and the commonest random values. `next_timer` is the likeliest length.
pub fn mildest<E>(
    mut entries: Vec<Entry>,
    next_timer: impl Fn(&Address) -> Option<u32>,
    mut fails: impl FnMut(&[Entry]) -> Result<bool, E>,
) -> Result<Vec<Entry>, E> {
    // One by one, the first of two opposites would use up all the slack, and leave the other very
    // rare. Draws at one edge cannot move together: they would stay equal, which is rare by itself.
    let draws = entries.iter().filter(|(at, _)| at.kind == POINT_DRAW);
    if matches!(draws.collect::<Vec<_>>()[..], [one, other] if one.1 != other.1) {
        let one_in = commonest(RAREST, |one_in| fails(&no_rarer(&entries, one_in)))?;
        entries = no_rarer(&entries, one_in);
    }
    for place in 0..entries.len().min(MOST_NEEDED) {
        let (address, value) = entries[place];
        let mut trial = entries.clone();
        let mut fails_at = |value| {
            trial[place].1 = value;
            fails(&trial)
        };
        entries[place].1 = match address.kind {
            POINT_DRAW => match Draw::from_value(value).filter(Draw::has_rarity) {
                Some(draw) => {
                    let at = |amount| Draw { amount, ..draw }.value();
                    at(commonest(draw.amount, |one_in| fails_at(at(one_in)))?)
                }
                None => value,
            },
            // Any pause may cross a second by luck, so only a tick tells of anything shorter.
            kind if is_reading(kind) && value > TICK_MS && fails_at(TICK_MS)? => TICK_MS,
            kind if is_wait(kind) && !is_reading(kind) => {
                shortest(value, next_timer(&address), fails_at)?
            }
            _ => value,
        };
    }
    Ok(entries)
}

fn shortest<E>(
    mut enough: u32,
    timer_ms: Option<u32>,
    mut fails: impl FnMut(u32) -> Result<bool, E>,
) -> Result<u32, E> {
    let mut guesses = (timer_ms.into_iter()).flat_map(|ms| [ms + ms / 10 + 3, ms - ms / 10]);
    let mut too_short = 1;
    while enough > NEAR_MS && f64::from(enough) > f64::from(too_short) * PRECISION + 3.0 {
        let between = (f64::from(too_short.max(2)) * f64::from(enough)).sqrt() as u32;
        let ms = (guesses.find(|ms| (too_short + 1..enough).contains(ms))).unwrap_or(between);
        if fails(ms)? {
            enough = ms;
        } else {
            too_short = ms;
        }
    }
    Ok(enough)
}

fn no_rarer(entries: &[Entry], amount: u32) -> Vec<Entry> {
    let commoner = |&(at, value): &Entry| {
        let draw =
            Draw::from_value(value).filter(|draw| at.kind == POINT_DRAW && draw.has_rarity());
        (
            at,
            draw.map_or(value, |draw| Draw { amount, ..draw }.value()),
        )
    };
    entries.iter().map(commoner).collect()
}

/// The lowest rarity that fails, given that `enough` does.
fn commonest<E>(mut enough: u32, mut fails: impl FnMut(u32) -> Result<bool, E>) -> Result<u32, E> {
    let mut untried = &RARITIES[..RARITIES.partition_point(|one_in| *one_in < enough)];
    while let Some(&one_in) = untried.get(untried.len() / 2) {
        if fails(one_in)? {
            (enough, untried) = (one_in, &untried[..untried.len() / 2]);
        } else {
            untried = &untried[untried.len() / 2 + 1..];
        }
    }
    Ok(enough)
}

/// What a replay is given: delays with room to spare, and random values well within their range.
pub fn with_room(mildest: &[Entry], found: &[Entry], budget_ms: u32) -> Vec<Entry> {
    let waits = mildest.iter().filter(|(at, _)| is_wait(at.kind)).count();
    let share = budget_ms / waits.max(1) as u32;
    let widened = |(&(at, least), &(_, first)): (&Entry, &Entry)| match at.kind {
        POINT_DRAW => (at, first),
        kind if is_wait(kind) && !is_reading(kind) => {
            let ms = (least + least / 4 + ROOM_MS).next_multiple_of(10);
            (at, ms.min(share).max(least))
        }
        _ => (at, least),
    };
    mildest.iter().zip(found).map(widened).collect()
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;
    use crate::plan::dice::Shape;

    fn at(kind: u8) -> Address {
        Address {
            scope: 1,
            kind,
            number: 1,
            turn: 0,
        }
    }

    /// What is left of 500 items, and after how many trials.
    fn fewest_of_500(holds: impl Fn(&[u32]) -> bool) -> (Vec<u32>, u32) {
        let mut trials = 0;
        let Ok(left) = fewest((0..500).collect(), |items| {
            trials += 1;
            Ok::<_, Infallible>(holds(items))
        });
        (left, trials)
    }

    fn mildest_of(entry: Entry, timer: Option<u32>, fails: impl Fn(u32) -> bool) -> (u32, u32) {
        let mut trials = 0;
        let Ok(left) = mildest(
            vec![entry],
            |_| timer,
            |entries| {
                trials += 1;
                Ok::<_, Infallible>(fails(entries[0].1))
            },
        );
        (left[0].1, trials)
    }

    #[test]
    fn the_likeliest_entry_takes_one_trial() {
        assert_eq!(fewest_of_500(|items| items.contains(&0)), (vec![0], 1));
    }

    #[test]
    fn two_entries_that_are_both_needed_are_kept() {
        let (left, trials) = fewest_of_500(|items| items.contains(&7) && items.contains(&310));
        assert_eq!(left, [310, 7]);
        assert!(trials <= 22, "{trials}");
    }

    #[test]
    fn a_failure_that_stops_coming_loses_no_entry() {
        assert_eq!(fewest_of_500(|_| false).0.len(), 500);
    }

    #[test]
    fn a_delay_that_must_pass_a_timer_takes_two_trials() {
        assert_eq!(
            mildest_of((at(b's'), 900), Some(100), |ms| ms > 100),
            (113, 2)
        );
    }

    #[test]
    fn any_other_is_found_to_within_a_third() {
        for least in 1..1000 {
            let (ms, trials) = mildest_of((at(b's'), 1000), None, |ms| ms >= least);
            assert!(
                (least..=least + least / 3 + NEAR_MS).contains(&ms),
                "{ms} for {least}"
            );
            assert!(trials <= 6, "{trials} for {least}");
        }
    }

    #[test]
    fn a_random_value_shrinks_to_its_chance_and_replays_as_it_was_found() {
        let low = |amount| {
            Draw {
                shape: Shape::Low,
                amount,
            }
            .value()
        };
        let found = (at(POINT_DRAW), low(RAREST));
        assert_eq!(
            mildest_of(found, None, |value| value >= low(256)).0,
            low(256)
        );
        assert_eq!(with_room(&[(found.0, low(256))], &[found], 1000), [found]);
    }

    #[test]
    fn a_replay_has_room_within_the_budget() {
        let room = |ms| with_room(&[(at(b's'), ms)], &[(at(b's'), 1000)], 1000)[0].1;
        assert_eq!([3, 110, 900].map(room), [60, 190, 1000]);
    }
}
