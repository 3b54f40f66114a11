//! Finds a path that prints an output: first with the pool folded, and then exactly.

use loop_litmus_data::Ending;

use super::budget::Budget;
use super::guide::Guide;
use super::guided::search_for;
use super::guided::{Miss, Plan};
use super::lines::order_lines;
use super::matching::Target;
use super::seen::Bounds;
use super::simulator::Simulator;
use super::witness::{Calm, Ended};

/// If fairness cut the search, it is tried once more with this much patience.
const LONG_PATIENCE: u32 = 600;

const PROBES: u64 = 16;
const WORK_OF_A_PROBE: u64 = 150_000;

/// Searches with the pool folded, which is quick and misses nothing. Only where that may have
/// allowed too much is each of the pool's jobs placed.
pub(super) fn find(
    sim: &mut Simulator,
    target: &Target,
    bounds: Bounds,
    patience: u32,
    budget: &mut Budget,
) -> Result<Ended, Box<Miss>> {
    let plan = Plan {
        folded: true,
        bounds,
        patience,
        guide: None,
        probe: None,
    };
    match search_for(sim, target, plan, budget) {
        Ok(ended) if ended.is_approximate => place_jobs(sim, target, plan, &ended, budget),
        Err(miss) if miss.was_unfair && patience < LONG_PATIENCE => {
            find(sim, target, bounds, LONG_PATIENCE, budget)
        }
        result => result,
    }
}

/// The same output by a path on which the pool is followed exactly.
pub(super) fn confirm(
    sim: &mut Simulator,
    ended: Ended,
    bounds: Bounds,
    calm: &Calm,
    budget: &mut Budget,
) -> Result<Ended, Box<Miss>> {
    if !ended.is_approximate {
        return Ok(ended);
    }
    let lines = order_lines(&sim.memo, ended.node, &sim.comparison);
    let target = Target::exactly(lines, Ending::Exited(ended.exit_code), true);
    let plan = Plan {
        folded: true,
        bounds,
        patience: calm.patience,
        guide: None,
        probe: None,
    };
    place_jobs(sim, &target, plan, &ended, budget)
}

/// Follows the pool exactly, close to the path that was found with it folded, and then anywhere.
fn place_jobs(
    sim: &mut Simulator,
    target: &Target,
    plan: Plan,
    folded: &Ended,
    budget: &mut Budget,
) -> Result<Ended, Box<Miss>> {
    let guide = Guide::new(&sim.memo, folded, sim.pool(false).threads);
    let plan = Plan {
        folded: false,
        guide: Some(&guide),
        ..plan
    };
    for number in 0..PROBES {
        let probe = Some(number);
        let found = budget.lend(WORK_OF_A_PROBE, |part| {
            search_for(sim, target, Plan { probe, ..plan }, part)
        });
        match found {
            Ok(ended) => return Ok(ended),
            Err(miss) if miss.has_jumped => {}
            // Another probe would try the same paths.
            Err(_) => break,
        }
    }
    search_for(sim, target, plan, budget)
}
