//! Which points of one test are delayed in one run, and for how long.

use std::ops::RangeInclusive;

use loop_litmus_steer::Chance;
use loop_litmus_steer::codes::POINT_JOB_START;

use super::Plan;
use super::coverage::{Coverage, Turn};
use super::ranking::{Rival, ranked, rival};
use crate::groups::{Group, Spot};
use crate::kinds::is_reading;

/// Enough for the other side of a race to finish, though the machine is busy.
const MARGIN_MS: u32 = 15;
/// A pause at a reading of the clock takes it into another second.
const SECOND_MS: u32 = 1000;
const MOST_DELAYS: usize = 40;

/// How the delays of one test are chosen for one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// One long delay in each stretch of the test, so that none undoes another.
    Apart,
    /// As many long delays as the budget allows, wherever they fall.
    Several,
    /// A chance of 0.3 at every point, with delays of every size.
    Scatter,
}

/// Most races need one delay, so the first runs are spent on those.
pub fn strategy_of(run: u32) -> Strategy {
    use Strategy::{Apart, Scatter, Several};
    match run {
        3 => Several,
        0..6 => Apart,
        _ => [Scatter, Apart, Several, Apart, Apart][(run as usize - 6) % 5],
    }
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub ms: u32,
    /// Whether a delay takes no real time.
    pub is_free: bool,
}

pub fn choose(
    strategy: Strategy,
    group: &Group,
    budget: Budget,
    coverage: &Coverage,
    chance: &mut Chance,
    plan: &mut Plan,
) {
    let mut spots = ranked(group, budget.ms, coverage, chance);
    if strategy == Strategy::Scatter {
        return scatter(&spots, group, budget.ms, chance, plan);
    }
    // Every point gets to lead once before any leads again, so that a hunt can be through.
    let Some(place) = (spots
        .iter()
        .position(|spot| !coverage.has_led(&spot.address)))
    .filter(|_| strategy == Strategy::Apart)
    .or((!spots.is_empty()).then_some(0)) else {
        return;
    };
    let lead = spots.remove(place);
    let mut need = |spot: &Spot| {
        enough(
            spot,
            group,
            budget.ms,
            coverage.turns(&spot.address),
            chance,
        )
    };
    let mut lead_ms = need(lead);
    let mut left = budget.ms - lead_ms;
    let mut taken = vec![stretch(lead, group, budget.ms)];
    for spot in spots
        .into_iter()
        .filter(|spot| !is_reading(spot.address.kind))
    {
        if left < MARGIN_MS || taken.len() == MOST_DELAYS {
            break;
        }
        let own = stretch(spot, group, budget.ms);
        let overlaps =
            |other: &RangeInclusive<u32>| own.start() <= other.end() && other.start() <= own.end();
        if strategy == Strategy::Apart && taken.iter().any(overlaps) {
            continue;
        }
        // The lead outlasts the delays after it, which would undo it if they fell on its rival.
        let ms = need(spot);
        let for_lead = if spot.at_ms >= lead.at_ms { ms } else { 0 };
        if ms + for_lead <= left {
            left -= ms + for_lead;
            lead_ms += for_lead;
            taken.push(own);
            plan.add(spot.address, ms, Some(Turn::InCompany));
        }
    }
    // A busy machine may take far longer over the rest than the first run did. Later turns do
    // without this, for the race that needs its delay to fall within a window.
    if budget.is_free && !coverage.has_led(&lead.address) {
        // What a hook or a module starts has a whole test to outlast.
        lead_ms += if group.is_test() {
            left.min(2 * lead_ms + 200)
        } else {
            left
        };
    }
    if lead_ms > 0 {
        plan.add(lead.address, lead_ms, Some(Turn::Alone));
    }
}

/// The part of the test, in ms, that goes on while this point is late.
fn stretch(spot: &Spot, group: &Group, budget_ms: u32) -> RangeInclusive<u32> {
    let end = match (rival(spot, group, budget_ms), spot.detail) {
        (Rival::Timer, Some(ms)) => spot.at_ms + ms,
        (Rival::Unknown, _) if spot.address.kind == POINT_JOB_START => spot.at_ms,
        _ => group.duration_ms,
    };
    spot.at_ms..=end
}

/// At first, enough to pass the next timer and all that the test still does. Then also just past
/// the timer, and lengths of any size.
fn enough(spot: &Spot, group: &Group, budget_ms: u32, turns: f64, chance: &mut Chance) -> u32 {
    if is_reading(spot.address.kind) {
        return SECOND_MS.min(budget_ms);
    }
    let timer = spot.detail.filter(|ms| *ms < budget_ms);
    let rest = group.duration_ms.saturating_sub(spot.at_ms);
    let base = match (timer, chance.fraction()) {
        (Some(timer), _) if rest >= budget_ms => timer,
        (Some(timer), draw) if turns >= 1.0 && draw < 0.4 => timer,
        (_, draw) if turns >= 1.0 && draw > 0.7 => chance.below(budget_ms),
        _ => rest.max(timer.unwrap_or(0)),
    };
    let stretched = f64::from(base) * (1.05 + 0.25 * chance.fraction());
    (stretched as u32).saturating_add(MARGIN_MS).min(budget_ms)
}

fn scatter(spots: &[&Spot], group: &Group, budget_ms: u32, chance: &mut Chance, plan: &mut Plan) {
    let longest = budget_ms.min(
        group
            .duration_ms
            .saturating_add(MARGIN_MS)
            .saturating_mul(4),
    );
    let share = f64::min(0.3, MOST_DELAYS as f64 / spots.len() as f64);
    let mut left = budget_ms;
    for spot in spots {
        let ms = chance.any_size(longest);
        if chance.is(share) && (1..=left).contains(&ms) {
            left -= ms;
            plan.add(spot.address, ms, None);
        }
    }
}

#[cfg(test)]
mod tests {
    use loop_litmus_data::Address;

    use super::*;
    use crate::groups::Groups;
    use crate::kinds::waited_ms;

    /// Three jobs that set up, seven while a timer of 100 ms runs, and ten after it.
    fn two_visits() -> Groups {
        let spot = |number: u32| Spot {
            address: Address {
                scope: 1,
                kind: POINT_JOB_START,
                number,
                turn: 0,
            },
            at_ms: if number <= 10 { number } else { 95 + number },
            detail: (4..=10).contains(&number).then(|| 104 - number),
            has_rival: false,
            keeps_order: false,
        };
        let mut groups = Groups::default();
        let group = Group {
            owner: Some(Default::default()),
            is_hook: false,
            sharers: Vec::new(),
            duration_ms: 120,
            spots: (1..=20).map(spot).collect(),
        };
        groups.by_key.insert(1, group);
        groups
    }

    fn plans(seed: u64, runs: u32, budget_ms: u32) -> (Vec<Plan>, Coverage) {
        let groups = two_visits();
        let (mut coverage, mut chance) = (Coverage::of(&groups), Chance::new(seed));
        let budget = Budget {
            ms: budget_ms,
            is_free: true,
        };
        let plan = |run| {
            let (mut plan, group) = (Plan::default(), &groups.by_key[&1]);
            choose(
                strategy_of(run),
                group,
                budget,
                &coverage,
                &mut chance,
                &mut plan,
            );
            coverage.note_planned(&plan);
            coverage.note_reached(&plan, &plan.schedule.0.keys().copied().collect());
            plan
        };
        ((0..runs).map(plan).collect(), coverage)
    }

    #[test]
    fn any_three_jobs_in_a_row_that_race_with_a_timer_are_tried_alone_within_four_runs() {
        for seed in 0..50 {
            let (plans, _) = plans(seed, 4, 1000);
            let turns = plans.iter().flat_map(|plan| &plan.turns);
            let leads = turns.filter(|(_, turn)| *turn == Turn::Alone);
            let leads: Vec<u32> = leads.map(|(at, _)| at.number).collect();
            for first in 4..=8 {
                assert!(
                    leads.iter().any(|lead| (first..first + 3).contains(lead)),
                    "{leads:?}"
                );
            }
        }
    }

    #[test]
    fn no_run_passes_the_budget_and_every_point_gets_to_lead() {
        for budget_ms in [1, 20, 150, 1000] {
            let (plans, coverage) = plans(1, 40, budget_ms);
            assert!(
                plans
                    .iter()
                    .all(|plan| waited_ms(&plan.schedule.0) <= budget_ms.into())
            );
            assert!(coverage.is_exhausted());
            assert_eq!((coverage.points(), coverage.tried()), (20, 20));
        }
    }
}
