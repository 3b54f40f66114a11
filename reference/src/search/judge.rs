//! From searches to a verdict.

use std::rc::Rc;

use loop_litmus_data::lines::shown;
use loop_litmus_data::{
    Ending, Excuse, Limits, NoVerdict, Observation, Order, Streams, Verdict, Violation,
};

use super::budget::Budget;
use super::calm::calm_run;
use super::calm::finish_calmly;
use super::caveats::{caveat_of, doubts_its_orders};
use super::find::confirm;
use super::find::find;
use super::guided::Miss;
use super::guided::printer_of;
use super::matching::{Target, with_timings_as_node_prints};
use super::retrace::order_of;
use super::seen::Bounds;
use super::simulator::Simulator;
use super::witness::{Calm, Ended};
use crate::js::CallEnd;

/// Both clocks round, so an order may need this much more than the stopwatch showed.
const STOPWATCH_MARGIN_MS: u64 = 3;
/// How much of an output is looked at first. Refusing one costs no more than its first wrong line.
const FIRST_LINES: usize = 5000;
/// Other throws of the dice that a program which uses chance is given to match.
const OTHER_SEEDS: u64 = 24;

pub(super) fn rule_on(
    sim: &mut Simulator,
    observation: &Observation,
    limits: &Limits,
    budget: &mut Budget,
) -> Verdict {
    if let Some(refusal) = sim.script.refusal() {
        return Verdict::None(refusal);
    }
    let has_timings = sim.program().source.contains("console.time");
    let with_timings = has_timings.then(|| with_timings_as_node_prints(observation));
    let observation = with_timings.as_ref().unwrap_or(observation);
    let verdict = rule_on_streams(sim, observation, limits, budget);
    let dice_may_help = matches!(verdict, Verdict::None(NoVerdict::Inconclusive { .. }))
        || verdict.excuse() == Some(Excuse::Unexamined);
    if dice_may_help && doubts_its_orders(sim) {
        for seed in 1..=OTHER_SEEDS {
            let mut other =
                Simulator::with_seed(Rc::clone(&sim.script), sim.comparison.clone(), seed);
            if budget.check().is_ok()
                && let legal @ Verdict::Legal(_) =
                    rule_on_streams(&mut other, observation, limits, budget)
            {
                sim.witnesses.absorb(other.witnesses);
                return legal;
            }
        }
    }
    match &verdict {
        Verdict::Violation(violation) => {
            sim.dearest_violation = sim.dearest_violation.max(budget.used());
            caveat_of(sim, observation, violation).map_or(verdict, Verdict::None)
        }
        _ => verdict,
    }
}

fn rule_on_streams(
    sim: &mut Simulator,
    observation: &Observation,
    limits: &Limits,
    budget: &mut Budget,
) -> Verdict {
    let has_stderr = observation.streams != Streams::Stdout;
    let merged = rule_on_lines(sim, observation, has_stderr, limits, budget);
    if matches!(merged, Verdict::Legal(_))
        || observation.streams != Streams::Either
        || !sim.memo.uses_stderr
    {
        return merged;
    }
    match (
        merged,
        rule_on_lines(sim, observation, false, limits, budget),
    ) {
        (Verdict::Violation(merged), Verdict::Violation(alone)) => {
            Verdict::Violation(if alone.line > merged.line {
                alone
            } else {
                merged
            })
        }
        (_, alone @ Verdict::Legal(_)) | (Verdict::Violation(_), alone) => alone,
        (merged, _) => merged,
    }
}

fn rule_on_lines(
    sim: &mut Simulator,
    observation: &Observation,
    has_stderr: bool,
    limits: &Limits,
    budget: &mut Budget,
) -> Verdict {
    let calm = calm_run(sim, budget);
    let mut most = FIRST_LINES;
    let (target, mut ended) = loop {
        let target = Target::new(observation, has_stderr, &sim.comparison, most);
        match find(sim, &target, Bounds::default(), calm.patience, budget) {
            Ok(ended) => break (target, ended),
            Err(miss) if miss.needs_more_lines => most = most.saturating_mul(16),
            Err(miss) => return convict(sim, &target, *miss, None, &calm, budget),
        }
    };
    let target = &target;
    let bounds = Bounds {
        stall: limits
            .max_stall_ms
            .map(|most| most.saturating_add(calm.stall())),
        elapsed: target.elapsed_ms.map(|had| had + STOPWATCH_MARGIN_MS),
    };
    let is_too_slow = bounds.elapsed.is_some_and(|most| ended.elapsed > most);
    if is_too_slow || bounds.stall.is_some_and(|most| ended.stall > most) {
        let bound = match limits.max_stall_ms {
            Some(most) if !is_too_slow => format!("it needs a stall of more than {most} ms"),
            _ => format!(
                "it needs more loop time than the {} ms that the run took",
                target.elapsed_ms.unwrap_or(0)
            ),
        };
        ended = match find(sim, target, bounds, calm.patience, budget) {
            Ok(ended) => ended,
            Err(miss) => return convict(sim, target, *miss, Some(bound), &calm, budget),
        };
    }
    if limits.refine_stall {
        ended = calmer(sim, target, ended, bounds, &calm, budget);
    }
    order_of(sim, ended, calm.stall()).map_or_else(Verdict::None, Verdict::Legal)
}

/// Looks for the same output with less stall, for as long as that is cheap.
fn calmer(
    sim: &mut Simulator,
    target: &Target,
    mut ended: Ended,
    bounds: Bounds,
    calm: &Calm,
    budget: &Budget,
) -> Ended {
    let budget = &mut budget.part(50_000 + 2 * budget.used());
    let mut least = calm.stall();
    while ended.stall > least && budget.check().is_ok() {
        let most = least.midpoint(ended.stall - 1);
        match find(
            sim,
            target,
            Bounds {
                stall: Some(most),
                ..bounds
            },
            calm.patience,
            budget,
        ) {
            Ok(calmer) if calmer.stall < ended.stall => ended = calmer,
            _ => least = most + 1,
        }
    }
    ended
}

fn convict(
    sim: &mut Simulator,
    target: &Target,
    mut miss: Miss,
    bound: Option<String>,
    calm: &Calm,
    budget: &mut Budget,
) -> Verdict {
    if let Some(why) = miss.cut {
        return Verdict::None(why);
    }
    if let Some(line) = miss
        .loose_misses
        .iter()
        .find(|line| printer_of(sim, target, **line).is_none())
    {
        let reason = format!(
            "line {} of the output may differ from the loop's in its formatting alone; mask it",
            line + 1
        );
        return Verdict::None(NoVerdict::inconclusive(reason).excused_by(Excuse::Formatting));
    }
    let is_unfinished = matches!(target.ending, Ending::Hung | Ending::Crashed(_))
        && miss.line == target.lines.len();
    if let (true, Err(why)) = (is_unfinished, &calm.ended) {
        return Verdict::None(why.clone());
    }
    let queue_of = |sim: &Simulator, node| Some(sim.memo.node(node).call.queue().to_owned());
    let expected_queue = miss
        .nearest
        .as_ref()
        .and_then(|path| queue_of(sim, path.node));
    let nearest = nearest(sim, &mut miss, calm, budget);
    Verdict::Violation(Violation {
        observed: target.lines.clone(),
        line: miss.line,
        expected_lines: miss.expected_lines.iter().map(|line| shown(line)).collect(),
        expected_exits: miss.expected_exits.into_iter().collect(),
        nearest,
        bound,
        found_queue: printer_of(sim, target, miss.line).and_then(|node| queue_of(sim, node)),
        expected_queue,
    })
}

/// Finishes the path that came furthest. The calmest order stands in if that cannot be done.
fn nearest(
    sim: &mut Simulator,
    miss: &mut Miss,
    calm: &Calm,
    budget: &mut Budget,
) -> Option<Order> {
    let finished = miss.nearest.take().and_then(|path| {
        let folded = path.world.pool_is_folded();
        match sim.memo.node(path.node).outcome {
            CallEnd::Exited(code) => Some(sim.ended(&path, &miss.trails, folded, code)),
            _ => finish_calmly(
                sim,
                path,
                &mut miss.trails,
                folded,
                calm.patience,
                false,
                budget,
            )?
            .ok(),
        }
    });
    let confirmed =
        finished.and_then(|ended| confirm(sim, ended, Bounds::default(), calm, budget).ok());
    order_of(
        sim,
        confirmed.or_else(|| calm.ended.clone().ok())?,
        calm.stall(),
    )
    .ok()
}
