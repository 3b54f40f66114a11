//! `replay`: forces real Node to print a legal order.

use std::io::{self, Write};

use clap::ArgGroup;
use loop_litmus_reference::{Ending, Exploration, Model, ModuleType, NoVerdict, Order, Schedule};
use loop_litmus_reports::{terminal, text};
use serde::Serialize;

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs, RuntimeArgs};
use super::output;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::runtime::Runtime;
use crate::steer::{self, DEFAULT_ATTEMPTS, Replay, ReplayOptions, Replayer};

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
    profile: ProfileArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    json: JsonArgs,
}

#[derive(Serialize)]
struct Summary {
    runtime: String,
    profile: String,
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

#[derive(Serialize)]
struct Replayed {
    /// Its number in `explore`; none for `--schedule`.
    order: Option<usize>,
    schedule: Schedule,
    lines: Vec<String>,
    exit_code: i32,
    witnessed: bool,
    attempts: u32,
    printed: Vec<String>,
    ending: Ending,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = args.runtime.open_one(&args.profile)?;
    let program = args.program.load(&runtime.profile)?;
    let comparison = args.comparison.comparison();
    let mut model = Model::new(program, runtime.profile.clone(), comparison)?;
    let replayer = replayer_for(&runtime, &args)?;
    let (orders, incomplete) = choose_orders(&mut model, &args)?;
    let options = options_for(&mut model, &args, orders.len());

    let mut replays = Vec::new();
    for (number, order) in orders {
        let replay = match args.inspect {
            Some(port) => steer::under_debugger(&replayer, &mut model, &order, &options, port)?,
            None => replayer.replay(&mut model, &order, &options)?,
        };
        if !args.json.json && !args.all && args.inspect.is_none() {
            pass_on(&replay);
        }
        let outcome = Replayed::new(number, order, replay);
        match (args.json.json, args.all) {
            (true, _) => {}
            (false, true) => output::print(outcome.describe())?,
            (false, false) if outcome.witnessed => {}
            (false, false) => output::warning(outcome.describe().trim_end()),
        }
        if !outcome.witnessed && steer::needs_luck(&outcome.schedule) {
            output::note(
                "this order depends on when V8 runs a task of its own, which cannot be steered",
            );
        }
        replays.push(outcome);
    }

    let summary = Summary {
        runtime: runtime.name.clone(),
        profile: runtime.profile.name.clone(),
        module_type: model.program().module_type,
        steered: replayer.library().is_ok(),
        complete: incomplete.is_none(),
        orders: replays.len(),
        witnessed: replays.iter().filter(|replay| replay.witnessed).count(),
        replays,
    };
    if args.json.json {
        output::json(&summary)?;
    } else if args.all {
        output::print(summary.describe(&runtime))?;
    }
    if let Some(reason) = &incomplete {
        output::note(format!("there may be more orders ({reason})"));
    }
    Ok(if summary.witnessed < summary.orders {
        Exit::Violation
    } else if incomplete.is_some() {
        Exit::NoVerdict
    } else {
        Exit::Success
    })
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

type Numbered = (Option<usize>, Order);

/// The orders to replay, and for `--all`, why there may be more.
fn choose_orders(model: &mut Model, args: &Args) -> Result<(Vec<Numbered>, Option<NoVerdict>)> {
    if let Some(schedule) = &args.schedule {
        return Ok((vec![(None, model.follow(schedule)?)], None));
    }
    let Exploration {
        orders, incomplete, ..
    } = model.explore(&args.limits.search());
    let count = orders.len();
    let mut numbered = (1..).map(Some).zip(orders);
    match (args.order, incomplete) {
        (_, Some(reason)) if count == 0 => Err(reason.into()),
        (None, incomplete) => Ok((numbered.collect(), incomplete)),
        (Some(number), incomplete) => match (numbered.nth(number as usize - 1), incomplete) {
            (Some(order), _) => Ok((vec![order], None)),
            (None, Some(reason)) => Err(reason.into()),
            (None, None) => Err(Error::message(format!(
                "there is no order {number}: the program has {} under {}",
                text::counted(count, "legal order"),
                model.profile().name
            ))),
        },
    }
}

fn options_for(model: &mut Model, args: &Args, runs: usize) -> ReplayOptions {
    let limits = args.limits.search();
    let survey = model.survey(&limits);
    if let Some(path) = survey.writes.as_ref().filter(|_| runs > 1) {
        output::warning(format!(
            "the program writes to {path}, and runs once for each of {runs} orders"
        ));
    }
    let attempts = match survey.writes {
        Some(_) => 1,
        None => DEFAULT_ATTEMPTS,
    };
    ReplayOptions {
        streams: steer::streams_for(&survey),
        timeout: args.limits.run_timeout(),
        attempts: args.attempts.unwrap_or(attempts),
        limits,
    }
}

/// Prints what the runtime printed, untouched. A reader that has gone away is no error.
fn pass_on(replay: &Replay) {
    let _ = io::stdout().write_all(replay.captured.output.as_bytes());
    let _ = io::stdout().flush();
    let _ = io::stderr().write_all(replay.captured.stderr.as_bytes());
}

impl Replayed {
    fn new(number: Option<usize>, wanted: Order, replay: Replay) -> Self {
        Self {
            order: number,
            schedule: wanted.schedule,
            lines: wanted.lines,
            exit_code: wanted.exit_code,
            witnessed: replay.witnessed,
            attempts: replay.attempts,
            printed: replay.observation.lines,
            ending: replay.observation.ending,
        }
    }

    fn describe(&self) -> String {
        let name = match self.order {
            Some(number) => format!("order {number} (schedule {})", self.schedule),
            None => format!("schedule {}", self.schedule),
        };
        let attempts = match self.attempts {
            1 => String::new(),
            count => format!(" in {count} attempts"),
        };
        let block = |lines| terminal::indent(&terminal::lines(lines), 4);
        if self.witnessed {
            return format!("{name}: witnessed{attempts}\n{}", block(&self.lines));
        }
        format!(
            "{name}: not witnessed{attempts}\n  wanted, with exit code {}:\n{}  printed, with {}:\n{}",
            self.exit_code,
            block(&self.lines),
            text::ending(&self.ending),
            block(&self.printed)
        )
    }
}

impl Summary {
    fn describe(&self, runtime: &Runtime) -> String {
        format!(
            "{} of {} witnessed on {} ({}, {})\n",
            self.witnessed,
            text::counted(self.orders, "order"),
            runtime.identity,
            self.profile,
            self.module_type
        )
    }
}
