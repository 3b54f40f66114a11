//! Runs a program several times, and judges each distinct output.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use loop_litmus_data::{Excuse, NoVerdict, Observation, Verdict};
use loop_litmus_process::Scratch;
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Cell, Output};

use super::remarks::{add_remarks, record};
use super::{Judge, ModelError, Sampler, Shake, stored, writer};
use crate::error::{Error, Result};
use crate::runtime::{Run, Runtime};

/// How many reruns must agree before a bound on time convicts.
const CONFIRMATIONS: u32 = 3;

/// How a program is run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plan<'a> {
    pub runs: Option<u32>,
    /// For one run. By default it allows for the program's own timers.
    pub timeout: Option<Duration>,
    /// The program's own folder, if it may be emptied between runs.
    pub folder: Option<&'a Scratch>,
    /// Whether a legal result is worth a search for the other legal orders.
    pub remarks: bool,
    pub shake: Option<&'a Shake>,
}

/// Runs the judge's program on a runtime, as the plan says.
pub fn live(judge: &mut Judge, runtime: &Runtime, plan: Plan) -> Result<Cell> {
    let (started, mut cell) = (Instant::now(), blank_cell(judge, &runtime.name));
    match fill(&mut cell, judge, runtime, plan) {
        Err(Error::NoVerdict(why)) => cell.record(Output {
            engine: judge.engine_name(),
            ..Output::unobserved(&why)
        }),
        other => other?,
    }
    cell.duration_ms = started.elapsed().as_millis() as u64;
    Ok(cell)
}

/// Judges what the program printed somewhere else. `name` stands where a runtime's would.
pub fn saved(judge: &mut Judge, name: &str, seen: &Observation) -> Cell {
    let verdict = judge.verdict(seen);
    let mut cell = blank_cell(judge, name);
    cell.record(judge.output(seen, 1, &verdict));
    add_remarks(&mut cell, judge, None);
    cell
}

fn blank_cell(judge: &Judge, name: &str) -> Cell {
    Cell::new(name, &judge.profile().name, judge.program().module_type)
}

fn fill(cell: &mut Cell, judge: &mut Judge, runtime: &Runtime, plan: Plan) -> Result<()> {
    let (program, survey) = (judge.program().clone(), judge.survey()?);
    let mut sampler = Sampler::fitted(runtime, &program, &survey, plan.timeout)?;
    sampler.folder = plan.folder;
    sampler.shake = plan.shake.filter(|_| runtime.can_be_shaken());
    let mut orders_at_first = None;
    match survey.writes {
        Some(path) if plan.folder.is_none() && judge.is_by_model() => {
            orders_at_first = Some(writer::run(cell, judge, &sampler, plan.runs, &path)?);
        }
        _ => run_repeatedly(cell, judge, &sampler, plan.runs)?,
    }
    if plan.remarks {
        add_remarks(cell, judge, orders_at_first);
    }
    Ok(())
}

fn run_repeatedly(
    cell: &mut Cell,
    judge: &mut Judge,
    sampler: &Sampler,
    runs: Option<u32>,
) -> Result<()> {
    if judge.stored().is_some() {
        cell.set_orders(&judge.orders());
    }
    let (mut groups, mut is_confirmed) = (Vec::new(), None);
    let ran = sampler.repeat(runs).try_for_each(|run| {
        let mut run = run?;
        // A busy machine can cost a run its verdict, and will seldom cost the next one too.
        if judge
            .stored()
            .is_some_and(|it| it.is_too_slow(&run.observation))
        {
            run = sampler.once()?;
        }
        add_run(&mut groups, run);
        Ok(())
    });
    groups.sort_by_key(|(_, count)| Reverse(*count));
    for (run, count) in groups {
        let seen = &run.observation;
        let (mut verdict, mut excuse) = (verdict_on(cell, judge, sampler, seen), None);
        let bound = match &verdict {
            Verdict::Violation(violation) => violation.bound.clone(),
            _ => None,
        };
        if bound.is_some() && !run.pauses.0.is_empty() {
            // Our own pause is a stall.
            verdict = judge.verdict_without_bounds(seen);
        } else if let Some(bound) = bound {
            if is_confirmed.is_none() {
                is_confirmed = Some(reruns_agree(cell, judge, sampler)?);
            }
            if is_confirmed == Some(false) {
                let runs = counted(count as usize, "run");
                cell.note(format!(
                    "{runs} passed a bound on time ({bound}), but reruns did not"
                ));
                (verdict, excuse) = (
                    judge.verdict_without_bounds(seen),
                    Some(Excuse::StalledOnce),
                );
            }
        }
        let mut output = judge.output(seen, count, &verdict);
        output.excuse = output.excuse.or(excuse);
        record(cell, sampler, &run, output);
    }
    for order in judge.model_errors() {
        ModelError::save(judge, order).show_in(cell);
    }
    ran
}

fn verdict_on(
    cell: &mut Cell,
    judge: &mut Judge,
    sampler: &Sampler,
    seen: &Observation,
) -> Verdict {
    if let Some(why) = sampler.hung_node(seen) {
        return Verdict::None(why);
    }
    let is_crashed_node = seen.ending.is_fault() && sampler.runtime.identity.is_node_itself;
    match (judge.verdict(seen), judge.stored()) {
        (legal @ Verdict::Legal(_), _) => legal,
        (Verdict::Violation(_), _) if is_crashed_node && !judge.is_by_model() => {
            Verdict::None(NoVerdict::inconclusive("Node itself crashed"))
        }
        (verdict, None) => verdict,
        (verdict, Some(orders)) => {
            stored::overrule(cell, &orders.all, sampler.runtime, seen).unwrap_or(verdict)
        }
    }
}

/// A group keeps the shortest time among its runs, which is the tightest bound.
fn add_run(groups: &mut Vec<(Run, u32)>, run: Run) {
    let new = &run.observation;
    let is_same = |old: &Observation| old.printed() == new.printed();
    match groups.iter_mut().find(|(old, _)| is_same(&old.observation)) {
        Some((old, count)) => {
            old.observation.elapsed_ms = old.observation.elapsed_ms.min(new.elapsed_ms);
            *count += 1;
            // The simplest way to bring it about.
            if run.pauses.0.len() < old.pauses.0.len() {
                old.pauses = run.pauses;
            }
        }
        None => groups.push((run, 1)),
    }
}

/// Any run can stall once. Only a runtime that is wrong every time is convicted by a bound.
fn reruns_agree(cell: &mut Cell, judge: &mut Judge, sampler: &Sampler) -> Result<bool> {
    for run in sampler.repeat(Some(CONFIRMATIONS)) {
        let verdict = verdict_on(cell, judge, sampler, &run?.observation);
        if !matches!(verdict, Verdict::Violation(_)) {
            return Ok(false);
        }
    }
    Ok(true)
}
