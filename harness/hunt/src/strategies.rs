//! Where to delay, and for how long. Each test gets a plan of its own in every run, so a suite of
//! any size is searched as well as one test.

use std::collections::{BTreeMap, HashMap};

use loop_litmus_data::{Address, Points};
use loop_litmus_steer::codes::{POINT_AFTER_POLL, POINT_JOB_REPORT};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::scopes::{Group, Groups, Spot};

/// Enough for the other side of a race to finish, though the machine is busy.
const MARGIN_MS: u32 = 15;
/// A runner's loading of files is tried in one run of so many.
const LOADING_EVERY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// One long delay, at a point that has had the fewest turns.
    Sweep,
    /// As many long delays as the budget allows, again at the least tried points. The first outlasts
    /// the others, which would undo it if they fell on its rival.
    Several,
    /// A chance of 0.3 at every point, with delays of every size.
    Scatter,
}

const ROTATION: [Strategy; 4] = [
    Strategy::Several,
    Strategy::Scatter,
    Strategy::Sweep,
    Strategy::Several,
];

pub struct Planner {
    random: Pcg64,
    /// For comparing strategies; else they take turns.
    only: Option<Strategy>,
    /// How often each point has had a long delay. One that another may have undone counts half.
    turns: HashMap<Address, f64>,
}

impl Planner {
    pub fn new(seed: u64, only: Option<Strategy>) -> Self {
        Self {
            random: Pcg64::seed_from_u64(seed),
            only,
            turns: HashMap::new(),
        }
    }

    /// `budgets` has the groups that are still searched, with the most that each may be delayed.
    pub fn plan(&mut self, run: u32, groups: &Groups, budgets: &BTreeMap<u32, u32>) -> Points {
        let strategy = self.only.unwrap_or(ROTATION[run as usize % ROTATION.len()]);
        let mut points = Points::default();
        for (key, budget) in budgets {
            let group = &groups.0[key];
            if group.is_central || run.is_multiple_of(LOADING_EVERY) {
                points.0.extend(self.plan_group(strategy, group, *budget));
            }
        }
        points
    }

    fn plan_group(
        &mut self,
        strategy: Strategy,
        group: &Group,
        budget: u32,
    ) -> Vec<(Address, u32)> {
        let most = match strategy {
            Strategy::Sweep => 1,
            Strategy::Several => (group.spots.len() / 8).clamp(2, 12),
            Strategy::Scatter => (group.spots.len() * 3).div_ceil(10),
        };
        let (mut left, mut delays) = (budget, Vec::new());
        for (address, spot) in self.ranked(group, strategy).into_iter().take(most) {
            let ms = match strategy {
                Strategy::Scatter if self.fraction() < 0.7 => {
                    self.log_uniform(budget.min(4 * (group.duration_ms + MARGIN_MS)))
                }
                _ => self.long_delay(&address, &spot, budget),
            };
            // Half a long delay would spend the point's turn for nothing.
            if ms <= left && ms > 0 {
                left -= ms;
                delays.push((address, ms));
            }
        }
        if strategy != Strategy::Scatter
            && let Some(((first, ms), others)) = delays.split_first_mut()
        {
            *ms += left.min(others.iter().map(|(_, ms)| ms).sum());
            *self.turns.entry(*first).or_default() += 1.0;
            for (address, _) in others {
                *self.turns.entry(*address).or_default() += 0.5;
            }
        }
        delays
    }

    /// A random order in which suspicious points come early, and tried ones late.
    fn ranked(&mut self, group: &Group, strategy: Strategy) -> Vec<(Address, Spot)> {
        let mut ranked: Vec<_> = group
            .spots
            .iter()
            .map(|(at, spot)| (0.0, *at, *spot))
            .collect();
        // Points of one kind often stand for each other, so a rare kind is not lost among them.
        let mut of_kind: HashMap<u8, f64> = HashMap::new();
        for address in group.spots.keys() {
            *of_kind.entry(address.kind).or_default() += 1.0;
        }
        for (rank, address, spot) in &mut ranked {
            let turns = self.turns.get(address).copied().unwrap_or(0.0);
            let weight = match strategy {
                Strategy::Scatter => 1.0,
                _ => {
                    suspicion(address, spot, group)
                        / 8_f64.powf(turns)
                        / of_kind[&address.kind].sqrt()
                }
            };
            *rank = -self.fraction().ln() / weight;
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
            .into_iter()
            .map(|(_, address, spot)| (address, spot))
            .collect()
    }

    /// Long enough to pass the next timer, or all that the test still does; sometimes far longer.
    fn long_delay(&mut self, address: &Address, spot: &Spot, budget: u32) -> u32 {
        let timer = spot.next_timer_ms.filter(|ms| ms + MARGIN_MS <= budget);
        let draw = self.fraction();
        let base = match timer {
            Some(timer) if draw < 0.5 => timer,
            _ if draw < 0.9 => spot.left_ms,
            _ => (f64::from(budget) * self.fraction() / 2.0) as u32,
        };
        // The traced run may have been a quick one, so each further turn reaches further.
        let turns = self.turns.get(address).copied().unwrap_or(0.0).min(4.0);
        let stretched = f64::from(base) * (1.0 + self.fraction() * (0.5 + turns));
        (stretched as u32).saturating_add(MARGIN_MS).min(budget)
    }

    fn log_uniform(&mut self, most: u32) -> u32 {
        f64::from(most).powf(self.fraction()) as u32
    }

    /// From just above 0 to 1.
    fn fraction(&mut self) -> f64 {
        (f64::from(self.random.next_u32()) + 1.0) / (f64::from(u32::MAX) + 1.0)
    }
}

/// A race needs a rival: another job, or a timer that comes due within the test.
fn suspicion(address: &Address, spot: &Spot, group: &Group) -> f64 {
    let has_timer = spot
        .next_timer_ms
        .is_some_and(|ms| ms <= group.duration_ms + MARGIN_MS);
    // A late start also makes a late report, and a stall after a poll delays everything alike.
    let kind = if [POINT_JOB_REPORT, POINT_AFTER_POLL].contains(&address.kind) {
        0.4
    } else {
        1.0
    };
    kind * (1.0
        + 4.0 * f64::from(u8::from(has_timer))
        + 4.0 * f64::from(u8::from(spot.has_rival_job)))
}
