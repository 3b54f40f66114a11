//! Programs that write to the user's files. Each run may change what the next one prints, and
//! what the judge reads afterwards.

use loop_litmus_data::{
    Comparison, Exploration, NoVerdict, Observation, Order, Printed, Verdict, Violation,
};
use loop_litmus_reports::Cell;
use loop_litmus_reports::text::counted;

use super::remarks::record;
use super::{Judge, Sampler};
use crate::engine::EngineChoice;
use crate::error::Result;

/// Runs it once, unless the user asked for more, and gives the orders that were legal at first.
/// `written` is a path that it writes to.
pub(super) fn run(
    cell: &mut Cell,
    judge: &mut Judge,
    sampler: &Sampler,
    runs: Option<u32>,
    written: &str,
) -> Result<Exploration> {
    cell.notes.push(match runs {
        None => format!("the program writes to {written}, so it ran once; repeat it with --runs"),
        Some(runs) => format!(
            "the program writes to {written}, and nothing is restored after its {}",
            counted(runs as usize, "run")
        ),
    });
    let terms = judge.terms().by(EngineChoice::Model);
    let at_first = judge.under(&terms)?.some_orders();
    let mut before = at_first.orders.clone();
    for run in sampler.repeat(runs.or(Some(1))) {
        let (run, mut judge) = (run?, judge.under(&terms)?);
        let (seen, after) = (&run.observation, judge.some_orders().orders);
        let verdict = match sampler.hung_node(seen) {
            Some(why) => Verdict::None(why),
            None if print_alike(&before, &after) => unconfirmed(judge.verdict(seen)),
            None => from_earlier_orders(&before, seen, &terms.comparison),
        };
        record(cell, sampler, &run, judge.output(seen, 1, &verdict));
        before = after;
    }
    Ok(at_first)
}

fn print_alike(first: &[Order], second: &[Order]) -> bool {
    let same = |(a, b): (&Order, &Order)| a.prints_as(b);
    first.len() == second.len() && first.iter().zip(second).all(same)
}

/// A bound on time convicts only if reruns agree, and this program gets none unasked.
fn unconfirmed(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Violation(Violation {
            bound: Some(bound), ..
        }) => Verdict::None(NoVerdict::inconclusive(format!(
            "the run passed a bound on time ({bound}), and a program that writes files is not \
             rerun to confirm that"
        ))),
        other => other,
    }
}

/// The files that the run started from are gone, so only the orders listed then can speak for it.
fn from_earlier_orders(orders: &[Order], seen: &Observation, comparison: &Comparison) -> Verdict {
    let lines = seen.lines.iter().filter_map(|line| comparison.apply(line));
    let lines: Vec<String> = lines.collect();
    let printed = Printed {
        lines: &lines,
        ending: seen.ending.clone(),
    };
    match orders.iter().find(|order| order.printed() == printed) {
        Some(order) => Verdict::Legal(order.clone()),
        None => Verdict::None(NoVerdict::inconclusive(
            "the program changed files that its own output depends on",
        )),
    }
}
