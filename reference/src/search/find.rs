//! Finds a path that prints an output: first with the pool folded, and then exactly.

use super::budget::Budget;
use super::guided::search_for;
use super::guided::{Miss, Plan};
use super::lines::order_lines;
use super::matching::Target;
use super::seen::Bounds;
use super::simulator::Simulator;
use super::witness::{Calm, Ended};
use crate::Ending;

/// If fairness cut the search, it is tried once more with this much patience.
const LONG_PATIENCE: u32 = 600;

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
    };
    match search_for(sim, target, plan, budget) {
        Ok(ended) if ended.is_approximate => search_for(
            sim,
            target,
            Plan {
                folded: false,
                guide: Some(ended.node),
                ..plan
            },
            budget,
        ),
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
    search_for(
        sim,
        &target,
        Plan {
            folded: false,
            bounds,
            patience: calm.patience,
            guide: Some(ended.node),
        },
        budget,
    )
}
