//! What each run varies. Every test gets a plan of its own in every run, so a suite of any size is
//! searched as well as one test.

mod coverage;
pub mod dates;
mod delays;
pub mod dice;
mod ranking;
mod rota;

use std::collections::{BTreeMap, BTreeSet};

use loop_litmus_data::{Address, Delays};
use loop_litmus_reports::hunt::Cause;
use loop_litmus_steer::Chance;
use loop_litmus_steer::codes::{
    POINT_DATE, POINT_DATE_READING, POINT_DRAW, POINT_EARLY_TIMER, POINT_ORDER, POINT_SPLIT,
    POINT_TIMERS_PHASE, POINT_ZONE,
};

pub use self::coverage::Coverage;
use self::coverage::Turn;
use self::dates::Occasion;
use self::delays::{Budget, Strategy};
use self::rota::Rota;
use crate::groups::{Group, Groups, Spot};
use crate::kinds::{cause_of_kind, is_reading, of_whole_run, waited_ms};
use crate::settings::Settings;
use crate::zones;

/// A test with no more readings of the clock than any of so many others has them paused at seldom.
const MANY_TESTS: usize = 20;
const RUNNERS_READINGS_EVERY: u32 = 24;
/// A pause that is sure to take the clock into another millisecond.
pub const TICK_MS: u32 = 2;

/// One run's schedule, and what it does for the coverage if its points are reached.
#[derive(Default)]
pub struct Plan {
    pub schedule: Delays,
    turns: Vec<(Address, Turn)>,
}

impl Plan {
    fn add(&mut self, address: Address, value: u32, turn: Option<Turn>) {
        self.schedule.0.insert(address, value);
        self.turns.extend(turn.map(|turn| (address, turn)));
    }
}

pub struct Planner {
    chance: Chance,
    vary: Vec<Cause>,
    occasions: Vec<Occasion>,
    /// So many readings of the clock are in every test, and so are likely to be the runner's own.
    runners_readings: usize,
    rota: Rota,
    pub coverage: Coverage,
    /// Whether delays are skipped. If not, they are no longer than they need be.
    pub is_time_free: bool,
    /// Groups that several rare values at once have made fail.
    pub one_draw_only: BTreeSet<u32>,
    /// The runs so far, and those of them that kept the tests in their order.
    runs: u32,
    ordered_runs: u32,
}

/// Whether any of these causes does something at a point of this kind.
pub fn is_varied(vary: &[Cause], kind: u8) -> bool {
    vary.contains(&cause_of_kind(kind))
        || (kind == POINT_DATE_READING && vary.contains(&Cause::Clock))
}

impl Planner {
    pub fn new(settings: &Settings, groups: &Groups, tests: usize) -> Self {
        let mut spots = groups.by_key.values().flat_map(|group| &group.spots);
        let reads_date = spots.any(|spot| spot.address.kind == POINT_DATE_READING);
        let mut vary = settings.vary.clone();
        vary.retain(|cause| match cause {
            Cause::Clock => reads_date,
            Cause::Order => tests > 1,
            _ => true,
        });
        Self {
            chance: Chance::new(settings.seed),
            vary,
            occasions: dates::occasions(&jiff::Zoned::now()),
            runners_readings: runners_readings(groups),
            rota: Rota::of(groups),
            coverage: Coverage::of(groups),
            is_time_free: true,
            one_draw_only: BTreeSet::new(),
            runs: 0,
            ordered_runs: 0,
        }
    }

    /// What differs between plain runs of one day is only timing and chance.
    pub fn for_plain_flake(settings: &Settings, groups: &Groups) -> Self {
        let mut planner = Self::new(settings, groups, 1);
        (planner.vary).retain(|cause| matches!(cause, Cause::Delays | Cause::Random));
        planner
    }

    pub fn stop_varying(&mut self, cause: Cause) {
        self.vary.retain(|other| *other != cause);
    }

    /// Whether there is something to vary that needs no point.
    pub fn has_settings_to_vary(&self) -> bool {
        self.varies(Cause::Order) || self.varies(Cause::Zone)
    }

    fn varies(&self, cause: Cause) -> bool {
        self.vary.contains(&cause)
    }

    /// `budgets` has the groups that are still searched, with the most that each may be delayed.
    pub fn plan(&mut self, groups: &Groups, budgets: &BTreeMap<u32, u32>) -> Plan {
        let mut plan = Plan::default();
        self.runs += 1;
        // An order is tried by itself, since it moves every test.
        let orders = self.runs - self.ordered_runs;
        if self.varies(Cause::Order) && (self.runs % 3 == 2 || self.vary == [Cause::Order]) {
            let order = if orders == 1 {
                1
            } else {
                2 + self.chance.below(99_998)
            };
            plan.add(of_whole_run(POINT_ORDER), order, None);
            return plan;
        }
        let run = self.ordered_runs;
        self.ordered_runs += 1;
        self.rota.begin(run);
        if self.varies(Cause::Zone)
            && let Some(turn) = self.turn_of(Cause::Zone, run)
        {
            plan.add(of_whole_run(POINT_ZONE), zones::number(turn), None);
        }
        let turn = self
            .turn_of(Cause::Clock, run)
            .filter(|_| self.varies(Cause::Clock));
        let occasion = turn.and_then(|turn| turn.checked_rem(self.occasions.len() as u32));
        let occasion = occasion.map(|place| self.occasions[place as usize]);
        if let Some(occasion) = occasion {
            plan.add(of_whole_run(POINT_DATE), occasion.start(), None);
        }
        for (key, budget) in budgets {
            let group = &groups.by_key[key];
            let is_crossing = occasion.zip(turn).is_some_and(|(occasion, turn)| {
                occasion.cross_within(group, *budget, turn, &self.coverage, &mut plan)
            });
            if !is_crossing {
                let draws = of_kind(group, |kind| kind == POINT_DRAW);
                dice::force(run, &draws, self.one_draw_only.contains(key), &mut plan);
                self.split_reads(run, group, &mut plan);
                self.delay(group, *budget, &mut plan);
            }
        }
        self.coverage.note_planned(&plan);
        plan
    }

    /// Dates and zones come in every other run, so that a test which cannot bear them has the rest.
    fn turn_of(&self, cause: Cause, run: u32) -> Option<u32> {
        let is_all = self.vary == [cause];
        let parity = u32::from(cause == Cause::Clock);
        (is_all || run % 2 == parity).then_some(if is_all { run } else { run / 2 })
    }

    fn delay(&mut self, group: &Group, budget: u32, plan: &mut Plan) {
        if !self.varies(Cause::Delays) {
            return;
        }
        let Some(run) = self.rota.turn_of(group) else {
            return self.delay_briefly(group, budget, plan);
        };
        // Any delay between its two readings would make up for a timer that is early.
        if run > 6 && run % 6 == 3 && measures_a_timer(group) {
            for spot in of_kind(group, |kind| kind == POINT_EARLY_TIMER) {
                plan.add(spot.address, 1, Some(Turn::Alone));
            }
            return;
        }
        let mut own = Plan::default();
        self.jog_clocks(run, group, budget, &mut own);
        let budget = Budget {
            ms: budget.saturating_sub(waited_ms(&own.schedule.0) as u32),
            is_free: self.is_time_free,
        };
        delays::choose(
            delays::strategy_of(run),
            group,
            budget,
            &self.coverage,
            &mut self.chance,
            &mut own,
        );
        plan.schedule.0.extend(own.schedule.0);
        plan.turns.append(&mut own.turns);
    }

    /// In the run of the hooks or of the loading, whose delays must outlast those of a test.
    fn delay_briefly(&mut self, group: &Group, budget: u32, plan: &mut Plan) {
        if !group.is_test() {
            return;
        }
        let budget = Budget {
            ms: budget / 3,
            is_free: false,
        };
        let mut own = Plan::default();
        delays::choose(
            Strategy::Apart,
            group,
            budget,
            &self.coverage,
            &mut self.chance,
            &mut own,
        );
        for (address, ms) in own.schedule.0 {
            if !is_reading(address.kind) {
                plan.add(address, ms, Some(Turn::InCompany));
            }
        }
    }

    /// These cost no time to speak of, so all of a kind are tried at once. They come in different
    /// runs, since a pause makes up for an early timer.
    fn jog_clocks(&mut self, run: u32, group: &Group, budget: u32, plan: &mut Plan) {
        let is_first_round = run < 4;
        match run % 4 {
            0 => {
                let most = (budget / 4 / TICK_MS) as usize;
                let readings = of_kind(group, is_reading);
                let is_due =
                    readings.len() > self.runners_readings || run % RUNNERS_READINGS_EVERY == 8;
                for spot in readings.into_iter().take(if is_due { most } else { 0 }) {
                    plan.add(spot.address, TICK_MS, Some(Turn::InCompany));
                }
            }
            1 | 3 => {
                for spot in of_kind(group, |kind| kind == POINT_EARLY_TIMER) {
                    if is_first_round || self.chance.is(0.6) {
                        plan.add(spot.address, 1, Some(Turn::Alone));
                    }
                }
            }
            _ => {}
        }
    }

    /// First every read in the middle, then after its first byte, then some of them anywhere.
    fn split_reads(&mut self, run: u32, group: &Group, plan: &mut Plan) {
        for spot in of_kind(group, |kind| kind == POINT_SPLIT) {
            let bytes = spot.detail.unwrap_or(0).max(2);
            let first = match run {
                0 => bytes / 2,
                1 => 1,
                _ if self.chance.is(0.5) => 1 + self.chance.below(bytes - 1),
                _ => continue,
            };
            plan.add(spot.address, first, Some(Turn::Alone));
        }
    }
}

fn runners_readings(groups: &Groups) -> usize {
    let tests = groups.by_key.values().filter(|group| group.owner.is_some());
    let counts: Vec<usize> = tests
        .map(|group| of_kind(group, is_reading).len())
        .collect();
    let least = counts.iter().copied().min().unwrap_or(0);
    if counts.len() >= MANY_TESTS { least } else { 0 }
}

/// Whether it reads a clock, sets a timer, waits for one, and reads a clock again.
fn measures_a_timer(group: &Group) -> bool {
    let mut kinds = group.spots.iter().map(|spot| spot.address.kind);
    kinds.any(is_reading)
        && kinds.any(|kind| kind == POINT_EARLY_TIMER)
        && kinds.any(|kind| kind == POINT_TIMERS_PHASE)
        && kinds.any(is_reading)
}

fn of_kind(group: &Group, is_wanted: impl Fn(u8) -> bool) -> Vec<&Spot> {
    let spots = group.spots.iter();
    spots.filter(|spot| is_wanted(spot.address.kind)).collect()
}
