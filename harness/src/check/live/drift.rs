//! Programs that write to the user's files. Each run may change what the next one prints, and
//! what the judge reads afterwards.

use loop_litmus_reference::{Comparison, Ending, Observation, Order, Printed, Verdict, Violation};
use loop_litmus_reports::Cell;
use loop_litmus_reports::text::counted;

use super::Runner;
use crate::check::{Judge, add_remarks, inconclusive};
use crate::error::Result;

/// Runs it once, unless the user asked for more. `written` is a path that it writes to.
pub(super) fn run_writer(cell: &mut Cell, runner: &Runner, written: &str) -> Result<()> {
    let plan = runner.plan;
    let runs = plan.runs.unwrap_or(1);
    cell.notes.push(match plan.runs {
        None => format!("the program writes to {written}, so it ran once; repeat it with --runs"),
        Some(_) => format!(
            "the program writes to {written}, and nothing is restored after its {}",
            counted(runs as usize, "run")
        ),
    });
    let profile = &runner.runtime.profile;
    let fresh_judge = || Judge::new(runner.program, profile, &plan.comparison, &plan.limits);
    let at_first = fresh_judge()?.some_orders();
    let mut before = at_first.orders.clone();
    for _ in 0..runs {
        let run = runner.run()?;
        let mut judge = fresh_judge()?;
        let after = judge.some_orders().orders;
        let verdict = if print_alike(&before, &after) {
            unconfirmed(runner.verdict(&mut judge, &run.observation))
        } else {
            from_earlier_orders(&before, &run.observation, &plan.comparison)
        };
        runner.record(cell, &run, judge.output(&run.observation, 1, &verdict));
        if run.observation.ending == Ending::Hung {
            break;
        }
        before = after;
    }
    if plan.remarks {
        add_remarks(cell, || at_first);
    }
    Ok(())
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
        }) => Verdict::None(inconclusive(format!(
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
        None => Verdict::None(inconclusive(
            "the program changed files that its own output depends on",
        )),
    }
}
