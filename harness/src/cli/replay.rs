//! `replay`: forces real Node to print a legal order.

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::ArgGroup;
use loop_litmus_data::{EngineName, ModuleType, NoVerdict, Schedule};
use loop_litmus_process as process;
use loop_litmus_reports::{terminal, text};
use loop_litmus_steer::needs_luck;
use serde::Serialize;

use super::args::{JsonArgs, ProgramArgs, RuntimeArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggesting_node_engine};
use super::output;
use crate::check::Judge;
use crate::engine::{Engines, Place, points_of};
use crate::error::{Error, Result};
use crate::replay::{self, ReplayOptions, Replayed, Replayer, Wanted, under_debugger};
use crate::runtime::{Identity, Runtime};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("which").required(true).args(["order", "all", "schedule"])))]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Replay the K-th order that `explore` lists; stdout is then Node's own
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    order: Option<u32>,
    /// Replay every legal order, and report which were witnessed
    #[arg(long)]
    all: bool,
    /// Replay a schedule that `check`, `explore` or `explain` printed, such as s1-p1+1
    #[arg(long, value_name = "S")]
    schedule: Option<Schedule>,
    /// Wait for a debugger on this port, as `node --inspect-brk` does
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "9229", conflicts_with_all = ["all", "json"])]
    inspect: Option<u16>,
    /// Use busy-waits and retries even where the steering library would work
    #[arg(long)]
    busy_waits: bool,
    /// With busy-waits, how often to try each order [default: 20, or 1 if the program writes files]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    attempts: Option<u32>,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    json: JsonArgs,
}

#[derive(Serialize)]
struct Summary {
    runtime: String,
    profile: String,
    engine: EngineName,
    module_type: ModuleType,
    /// False if busy-waits and retries stood in for the library.
    steered: bool,
    /// False if `--all` may have left orders out.
    complete: bool,
    /// How many orders were tried, and how many of them were printed.
    orders: usize,
    witnessed: usize,
    replays: Vec<Replayed>,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = args.runtime.open_one(&args.judge.profile)?;
    let engines = args.judge.engines(args.schedule.as_slice())?;
    let terms = args.judge.terms_for(&runtime, &engines);
    let judge = &mut Judge::new(args.program.load(&runtime.profile)?, &terms)?;
    let (wanted, incomplete) = suggesting_node_engine(&terms, || {
        replay::choose(judge, args.schedule.as_ref(), args.order)
    })?;
    let (name, identity, steered, replays) = if judge.is_by_model() {
        let replayer = replayer_for(&runtime, &args)?;
        let replays = by_model(&args, judge, &runtime, &replayer, wanted)?;
        let steered = replayer.library().is_ok();
        (
            runtime.name.clone(),
            runtime.identity.clone(),
            steered,
            replays,
        )
    } else {
        let replays = by_node(&args, judge, wanted)?;
        let name = args.judge.named.node.clone().unwrap_or("node".to_owned());
        (
            name,
            judge.node_engine()?.node().identity.clone(),
            true,
            replays,
        )
    };
    let summary = Summary {
        runtime: name,
        profile: judge.profile().name.clone(),
        engine: judge.engine_name(),
        module_type: judge.program().module_type,
        steered,
        complete: incomplete.is_none(),
        orders: replays.len(),
        witnessed: replays.iter().filter(|replay| replay.witnessed).count(),
        replays,
    };
    summary.conclude(&args, &identity, incomplete.as_ref())
}

fn by_model(
    args: &Args,
    judge: &mut Judge,
    runtime: &Runtime,
    replayer: &Replayer,
    wanted: Vec<Wanted>,
) -> Result<Vec<Replayed>> {
    let (survey, runs) = (judge.survey()?, wanted.len());
    if let Some(path) = survey.writes.as_ref().filter(|_| runs > 1) {
        output::warning(format!(
            "the program writes to {path}, and runs once for each of {runs} orders"
        ));
    }
    let mut options = ReplayOptions::new(&survey, judge.terms(), args.judge.limits.timeout);
    options.attempts = args.attempts.unwrap_or(options.attempts);
    let engines = Engines::steering(runtime, Place::AsGiven { jobs: 1 });
    let mut replays = Vec::new();
    for (number, order) in wanted {
        let is_up_to_v8 = needs_luck(&order.schedule);
        let (replay, found) = match args.inspect {
            Some(port) => (
                under_debugger(replayer, judge.model()?, &order, &options, port)?,
                None,
            ),
            None => replayer.force(judge, &order, &options, is_up_to_v8.then_some(&engines))?,
        };
        let replayed = Replayed::new((number, order), replay);
        tell(&replayed, args)?;
        if let Some(schedule) = found.filter(|_| !args.json.json && !args.all) {
            output::note(format!(
                "the Node engine found it; its schedule is {schedule}"
            ));
        } else if !replayed.witnessed && is_up_to_v8 {
            output::note(
                "this order may depend on when V8 runs a task of its own, which cannot be steered",
            );
        }
        replays.push(replayed);
    }
    Ok(replays)
}

fn by_node(args: &Args, judge: &mut Judge, wanted: Vec<Wanted>) -> Result<Vec<Replayed>> {
    if args.busy_waits {
        return Err(Error::message(
            "--busy-waits cannot follow the Node engine's schedules",
        ));
    }
    let (engine, mut replays) = (judge.node_engine()?, Vec::new());
    for (number, order) in wanted {
        let schedule = order.schedule.clone();
        if let Some(port) = args.inspect {
            let (command, _folder) = engine.debug_command(points_of(&schedule)?, port)?;
            let input = engine.program().stdin.as_deref();
            process::attend(command, input, process::Output::Shown, &mut |_| {
                ControlFlow::Continue(())
            })?;
            continue;
        }
        let timeout = args.judge.limits.run_timeout();
        let (replayed, went_astray) = replay::follow(engine, (number, order), timeout)?;
        if went_astray {
            output::warning(format!(
                "the run left schedule {schedule}, which belongs to one program on one release of Node"
            ));
        }
        tell(&replayed, args)?;
        replays.push(replayed);
    }
    Ok(replays)
}

fn replayer_for<'a>(runtime: &'a Runtime, args: &Args) -> Result<Replayer<'a>> {
    if args.busy_waits {
        return Replayer::with_busy_waits(runtime, "--busy-waits was given".to_owned());
    }
    let replayer = Replayer::new(runtime)?;
    if let Err(reason) = replayer.library() {
        output::note(format!(
            "cannot steer `{}`: {reason}. Falling back to busy-waits and retries, which force \
             most timer races but cannot hold a pool job back",
            runtime.name
        ));
    }
    Ok(replayer)
}

/// Lists it for `--all`. Else stdout is Node's own, and only a miss is worth a word.
fn tell(replayed: &Replayed, args: &Args) -> Result<()> {
    if args.json.json {
        return Ok(());
    } else if args.all {
        return output::print(describe(replayed));
    }
    // A debugger's run was passed on as it came. A reader that has gone away is no error.
    if args.inspect.is_none() {
        let _ = io::stdout().write_all(replayed.captured.output.as_bytes());
        let _ = io::stdout().flush();
        let _ = io::stderr().write_all(replayed.captured.stderr.as_bytes());
    }
    if !replayed.witnessed {
        output::warning(describe(replayed).trim_end());
    }
    Ok(())
}

fn describe(replayed: &Replayed) -> String {
    let name = match replayed.order {
        Some(number) => format!("order {number} (schedule {})", replayed.schedule),
        None => format!("schedule {}", replayed.schedule),
    };
    let attempts = match replayed.attempts {
        1 => String::new(),
        count => format!(" in {count} attempts"),
    };
    let block = |lines| terminal::indent(&terminal::lines(lines), 4);
    if replayed.witnessed {
        let ending = terminal::ending(replayed.exit_code, replayed.error.as_deref());
        let lines = block(&replayed.lines) + &terminal::indent(&ending, 4);
        return format!("{name}: witnessed{attempts}\n{lines}");
    }
    format!(
        "{name}: not witnessed{attempts}\n  wanted, with exit code {}:\n{}  printed, with {}:\n{}",
        replayed.exit_code,
        block(&replayed.lines),
        text::ending(&replayed.ending),
        block(&replayed.printed)
    )
}

impl Summary {
    fn conclude(
        &self,
        args: &Args,
        node: &Identity,
        incomplete: Option<&NoVerdict>,
    ) -> Result<Exit> {
        if args.json.json {
            output::json(self)?;
        } else if args.all {
            output::print(format!(
                "{} of {} witnessed on {node} ({}, {}, by {})\n",
                self.witnessed,
                text::counted(self.orders, "order"),
                self.profile,
                self.module_type,
                self.engine
            ))?;
        }
        if let Some(reason) = incomplete {
            output::note(format!("there may be more orders ({reason})"));
        }
        Ok(if self.witnessed < self.orders {
            Exit::Violation
        } else if incomplete.is_some() {
            Exit::NoVerdict
        } else {
            Exit::Success
        })
    }
}
