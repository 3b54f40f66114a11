//! Runs a program on a runtime several times, and judges each distinct output.

mod drift;

use std::time::{Duration, Instant};

use loop_litmus_process::Scratch;
use loop_litmus_reference::{
    Comparison, Ending, Excuse, Limits, Observation, Program, Streams, Survey, Verdict, Violation,
};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Cell, Output, Status};

use super::{Judge, add_remarks, inconclusive, model_errors, unobserved};
use crate::engine::{Chosen, Engine, Engines};
use crate::error::{Error, Result};
use crate::runtime::Staging;
use crate::runtime::{DEFAULT_TIMEOUT, Run, RunOptions, Runtime};

/// When the user names no number of runs: this many, or as many as start within this time.
const USUAL_RUNS: u32 = 10;
const USUAL_TIME: Duration = Duration::from_secs(5);

/// A program whose timers need longer is run only with an explicit time-out.
const LONGEST_USUAL_PROGRAM: Duration = Duration::from_secs(60);

/// How many reruns must agree before a bound on time convicts.
const CONFIRMATIONS: u32 = 3;

const STDERR_LINES_SHOWN: usize = 8;

/// How a program is run and judged.
#[derive(Clone, Debug, Default)]
pub struct Plan<'a> {
    pub runs: Option<u32>,
    /// For one run. By default it allows for the program's own timers.
    pub timeout: Option<Duration>,
    pub limits: Limits,
    pub engines: Engines,
    pub comparison: Comparison,
    /// The program's own folder, if it may be emptied between runs.
    pub folder: Option<&'a Scratch>,
    /// Whether a legal result is worth a search for the other legal orders.
    pub remarks: bool,
}

/// Runs the program as the plan says. A program that its engine cannot run is not started.
pub fn run_and_judge(program: &Program, runtime: &Runtime, plan: &Plan) -> Result<Cell> {
    let started = Instant::now();
    let mut cell = Cell::new(&runtime.name, &runtime.profile.name, program.module_type);
    match fill(&mut cell, program, runtime, plan) {
        Err(Error::NoVerdict(why)) => cell.record(unobserved(&why)),
        other => other?,
    }
    cell.duration_ms = started.elapsed().as_millis() as u64;
    Ok(cell)
}

fn fill(cell: &mut Cell, program: &Program, runtime: &Runtime, plan: &Plan) -> Result<()> {
    let engines = plan.engines.for_runtime(runtime);
    let (profile, limits) = (&runtime.profile, &runtime.limits(&plan.limits));
    let mut judge = Judge::choose(&engines, program, profile, &plan.comparison, limits)?;
    cell.profile.clone_from(&judge.engine().profile().name);
    let survey = judge.engine().survey(limits)?;
    if let Err(why) = &survey.calmest {
        let engine = judge.engine().name();
        cell.record(Output {
            engine,
            ..unobserved(why)
        });
        return Ok(());
    }
    let runner = Runner {
        program,
        runtime,
        plan,
        options: run_options(&survey, runtime, plan)?,
    };
    match (&survey.writes, plan.folder) {
        (Some(path), None) => drift::run_writer(cell, &runner, path),
        _ => run_repeatedly(cell, &runner, &mut judge),
    }
}

fn run_options(survey: &Survey, runtime: &Runtime, plan: &Plan) -> Result<RunOptions> {
    let needed = if runtime.virtual_time {
        Duration::ZERO
    } else {
        Duration::from_millis(survey.duration_ms)
    };
    let allowed = plan.timeout.unwrap_or(LONGEST_USUAL_PROGRAM);
    if needed >= allowed {
        return Err(Error::NoVerdict(inconclusive(format!(
            "the program's timers need {needed:?}, and a run is limited to {allowed:?}; \
             raise --timeout"
        ))));
    }
    Ok(RunOptions {
        streams: if survey.uses_stderr {
            Streams::Merged
        } else {
            Streams::Stdout
        },
        timeout: plan.timeout.unwrap_or(DEFAULT_TIMEOUT + needed * 3),
    })
}

/// One program on one runtime.
pub(super) struct Runner<'a> {
    pub program: &'a Program,
    pub runtime: &'a Runtime,
    pub plan: &'a Plan<'a>,
    options: RunOptions,
}

impl Runner<'_> {
    pub fn run(&self) -> Result<Run> {
        let run = self.runtime.run(self.program, &self.options);
        if let Some(folder) = self.plan.folder {
            folder.reset_to(self.program)?;
        }
        run
    }

    pub fn verdict(&self, judge: &mut Judge<impl Engine>, observation: &Observation) -> Verdict {
        if self.is_hung_node(observation) {
            return Verdict::None(inconclusive(format!(
                "Node was still running at the time-out of {:.1?}; raise --timeout",
                self.options.timeout
            )));
        }
        judge.verdict(observation)
    }

    /// The loop cannot know how long the program computes, and Node is what it follows.
    fn is_hung_node(&self, observation: &Observation) -> bool {
        observation.ending == Ending::Hung && self.runtime.identity.is_node_itself
    }

    /// Adds a judged output to the cell, with what else is known of a run that died.
    pub fn record(&self, cell: &mut Cell, run: &Run, mut output: Output) {
        if self.is_hung_node(&run.observation) {
            output.excuse = Some(Excuse::HungNode);
        }
        let status = output.status();
        cell.record(output);
        let mut notes = Vec::new();
        let ending = &run.observation.ending;
        if *ending == Ending::Hung && status == Status::Violation {
            notes.push(format!(
                "killed at the time-out of {:.1?}; if the runtime is only slow, raise --timeout",
                self.options.timeout
            ));
        }
        if *ending != Ending::Exited(0) && status != Status::Legal {
            let lines = run.stderr.lines().filter(|line| !line.trim().is_empty());
            let lines = lines.take(STDERR_LINES_SHOWN);
            notes.extend(lines.map(|line| format!("stderr: {line:.200}")));
        }
        notes.retain(|note| !cell.notes.contains(note));
        cell.notes.extend(notes);
    }
}

fn run_repeatedly(cell: &mut Cell, runner: &Runner, judge: &mut Judge<Chosen>) -> Result<()> {
    let (groups, cut_short) = distinct_runs(runner);
    let mut confirmed = None;
    for (run, count) in groups {
        let mut verdict = runner.verdict(judge, &run.observation);
        let mut excuse = None;
        if let Verdict::Violation(Violation {
            bound: Some(bound), ..
        }) = &verdict
        {
            if confirmed.is_none() {
                confirmed = Some(reruns_agree(runner, judge)?);
            }
            if confirmed == Some(false) {
                cell.notes.push(format!(
                    "{} passed a bound on time ({bound}), but reruns did not",
                    counted(count as usize, "run")
                ));
                verdict = judge.verdict_without_bounds(&run.observation);
                excuse = Some(Excuse::StalledOnce);
            }
        }
        let mut output = judge.output(&run.observation, count, &verdict);
        output.excuse = output.excuse.or(excuse);
        runner.record(cell, &run, output);
    }
    for order in &judge.engine().model_errors {
        model_errors::report(cell, runner.program, order);
    }
    cut_short?;
    // The Node engine would run the user's script again for a mere remark.
    if runner.plan.remarks && judge.engine().model().is_some() {
        add_remarks(cell, || judge.some_orders());
    }
    Ok(())
}

/// Each distinct output with its count, commonest first, and the error that ended the runs, if any.
fn distinct_runs(runner: &Runner) -> (Vec<(Run, u32)>, Result<()>) {
    let started = Instant::now();
    let mut groups: Vec<(Run, u32)> = Vec::new();
    let mut outcome = Ok(());
    for _ in 0..runner.plan.runs.unwrap_or(USUAL_RUNS) {
        let run = match runner.run() {
            Ok(run) => run,
            Err(error) => {
                outcome = Err(error);
                break;
            }
        };
        let is_out_of_time = runner.plan.runs.is_none() && started.elapsed() > USUAL_TIME;
        // One hang says all that more would, and each costs a whole time-out.
        let is_last = is_out_of_time || run.observation.ending == Ending::Hung;
        add_run(&mut groups, run);
        if is_last {
            break;
        }
    }
    groups.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    (groups, outcome)
}

/// A group keeps the shortest time among its runs, which is the tightest bound.
fn add_run(groups: &mut Vec<(Run, u32)>, run: Run) {
    let new = &run.observation;
    let is_same = |old: &Observation| old.printed() == new.printed();
    match groups.iter_mut().find(|(old, _)| is_same(&old.observation)) {
        Some((old, count)) => {
            old.observation.elapsed_ms = old.observation.elapsed_ms.min(new.elapsed_ms);
            *count += 1;
        }
        None => groups.push((run, 1)),
    }
}

/// Any run can stall once. Only a runtime that is wrong every time is convicted by a bound.
fn reruns_agree(runner: &Runner, judge: &mut Judge<Chosen>) -> Result<bool> {
    for _ in 0..CONFIRMATIONS {
        let rerun = runner.run()?;
        let verdict = runner.verdict(judge, &rerun.observation);
        if !matches!(verdict, Verdict::Violation(_)) {
            return Ok(false);
        }
    }
    Ok(true)
}
