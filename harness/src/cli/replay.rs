//! `replay`: forces real Node to print a legal order.

use std::io::{self, Write};

use clap::ArgGroup;
use loop_litmus_data::{
    Ending, EngineName, Exploration, ModuleType, NoVerdict, Order, Profile, Schedule,
};
use loop_litmus_process::{self as process, Captured};
use loop_litmus_reference::Model;
use loop_litmus_reports::{terminal, text};
use loop_litmus_steer::needs_luck;
use serde::Serialize;

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs, RuntimeArgs};
use super::engine_args::{ScriptEngineArgs, suggesting_node_engine};
use super::exit::Exit;
use super::output;
use crate::engine::Place;
use crate::engine::witness::{Witness, as_seen, ask_for};
use crate::engine::{Chosen, Engine, NodeEngine, points_of};
use crate::error::{Error, Result};
use crate::replay::{DEFAULT_ATTEMPTS, ReplayOptions, Replayer, streams_for, under_debugger};
use crate::runtime::{Identity, Runtime};
use loop_litmus_data::Verdict;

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
    engine: ScriptEngineArgs,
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

#[derive(Serialize)]
struct Replayed {
    /// Its number in `explore`; none for `--schedule`.
    order: Option<usize>,
    #[serde(flatten)]
    wanted: Wanted,
    witnessed: bool,
    attempts: u32,
    printed: Vec<String>,
    ending: Ending,
}

/// The part of an order that the JSON has.
#[derive(Serialize)]
struct Wanted {
    schedule: Schedule,
    lines: Vec<String>,
    exit_code: i32,
    error: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = args.runtime.open_one(&args.profile)?;
    let program = args.program.load(&runtime.profile)?;
    let engines = args
        .engine
        .engines_for(args.schedule.as_slice())?
        .for_runtime(&runtime);
    let (comparison, limits) = (args.comparison.comparison(), args.limits.search());
    let mut chosen = Chosen::new(&engines, &program, &runtime.profile, &comparison, &limits)?;
    match chosen.model() {
        Some(model) => suggesting_node_engine(&engines, || by_model(&args, &runtime, model)),
        None => by_node(&args, chosen.node_engine()?),
    }
}

fn by_model(args: &Args, runtime: &Runtime, model: &mut Model) -> Result<Exit> {
    let replayer = replayer_for(runtime, args)?;
    let (orders, incomplete) = match &args.schedule {
        Some(schedule) => (vec![(None, model.follow(schedule)?)], None),
        None => choose_from(model.explore(&args.limits.search()), args, model.profile())?,
    };
    let options = options_for(model, args, orders.len());

    let mut replays = Vec::new();
    for (number, order) in orders {
        let mut replay = match args.inspect {
            Some(port) => under_debugger(&replayer, model, &order, &options, port)?,
            None => replayer.replay(model, &order, &options)?,
        };
        let may_search = args.inspect.is_none() && replayer.library().is_ok();
        let mut found = None;
        if may_search && !replay.witnessed && needs_luck(&order.schedule) {
            let place = Place::AsGiven { jobs: 1 };
            let engine = &mut Witness::open(runtime)?.engine(model.program(), place);
            if let Verdict::Legal(run) = ask_for(engine, &order, options.streams, &options.limits) {
                (replay.witnessed, replay.observation) = (true, as_seen(&run, options.streams));
                found = Some(run);
            }
        }
        if !args.json.json && !args.all && args.inspect.is_none() {
            match found {
                Some(run) => {
                    output::verbatim(format_args!("{}\n", run.lines.join("\n")))?;
                    output::note(format!(
                        "the Node engine found it; its schedule is {}",
                        run.schedule
                    ));
                }
                None => pass_on(&replay.captured),
            }
        }
        let outcome = Replayed {
            order: number,
            wanted: (&order).into(),
            witnessed: replay.witnessed,
            attempts: replay.attempts,
            printed: replay.observation.lines,
            ending: replay.observation.ending,
        };
        outcome.tell(args)?;
        if !outcome.witnessed && needs_luck(&order.schedule) {
            output::note(
                "this order may depend on when V8 runs a task of its own, which cannot be steered",
            );
        }
        replays.push(outcome);
    }
    let summary = Summary {
        runtime: runtime.name.clone(),
        profile: runtime.profile.name.clone(),
        engine: EngineName::Model,
        module_type: model.program().module_type,
        steered: replayer.library().is_ok(),
        complete: incomplete.is_none(),
        orders: replays.len(),
        witnessed: replays.iter().filter(|replay| replay.witnessed).count(),
        replays,
    };
    summary.conclude(args, &runtime.identity, incomplete.as_ref())
}

/// Here a run is its own witness, so there is nothing to force.
fn by_node(args: &Args, engine: &mut NodeEngine) -> Result<Exit> {
    if args.busy_waits {
        return Err(Error::message(
            "--busy-waits cannot follow the Node engine's schedules",
        ));
    }
    let (wanted, incomplete) = match &args.schedule {
        Some(schedule) => (
            vec![(None, Order::new(Vec::new(), 0, schedule.clone()))],
            None,
        ),
        None => choose_from(
            engine.orders(&args.limits.search()),
            args,
            &engine.node().profile,
        )?,
    };
    let mut replays = Vec::new();
    for (number, order) in wanted {
        let points = points_of(&order.schedule)?;
        if let Some(port) = args.inspect {
            let (command, _folder) = engine.debug_command(points, port)?;
            process::attend(command, process::Output::Shown, &mut |_| {
                std::ops::ControlFlow::Continue(())
            })?;
            return Ok(Exit::Success);
        }
        let run = engine.run(points, args.limits.run_timeout())?;
        let printed = engine.order_of(&run);
        let kept_to_it = run.ended() && !run.went_astray();
        if !args.json.json && !args.all {
            pass_on(&run.captured);
        }
        let outcome = Replayed {
            order: number,
            witnessed: kept_to_it && (number.is_none() || printed.prints_as(&order)),
            wanted: (if number.is_some() { &order } else { &printed }).into(),
            attempts: 1,
            printed: printed.lines,
            ending: run.captured.ending.clone(),
        };
        if run.went_astray() {
            output::warning(format!(
                "the run left schedule {}, which belongs to one program on one release of Node",
                order.schedule
            ));
        }
        outcome.tell(args)?;
        replays.push(outcome);
    }
    let node = engine.node();
    let summary = Summary {
        runtime: args.engine.named.node.clone().unwrap_or("node".to_owned()),
        profile: node.profile.name.clone(),
        engine: EngineName::Node,
        module_type: engine.program().module_type,
        steered: true,
        complete: incomplete.is_none(),
        orders: replays.len(),
        witnessed: replays.iter().filter(|replay| replay.witnessed).count(),
        replays,
    };
    summary.conclude(args, &node.identity, incomplete.as_ref())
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
fn choose_from(
    listed: Exploration,
    args: &Args,
    profile: &Profile,
) -> Result<(Vec<Numbered>, Option<NoVerdict>)> {
    let Exploration {
        orders, incomplete, ..
    } = listed;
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
                profile.name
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
        streams: streams_for(&survey),
        timeout: args.limits.run_timeout(),
        attempts: args.attempts.unwrap_or(attempts),
        limits,
    }
}

/// Prints what the runtime printed, untouched. A reader that has gone away is no error.
fn pass_on(captured: &Captured) {
    let _ = io::stdout().write_all(captured.output.as_bytes());
    let _ = io::stdout().flush();
    let _ = io::stderr().write_all(captured.stderr.as_bytes());
}

impl From<&Order> for Wanted {
    fn from(order: &Order) -> Self {
        Self {
            schedule: order.schedule.clone(),
            lines: order.lines.clone(),
            exit_code: order.exit_code,
            error: order.error.clone(),
        }
    }
}

impl Replayed {
    /// Lists it for `--all`. Else stdout is Node's own, and only a miss is worth a word.
    fn tell(&self, args: &Args) -> Result<()> {
        match (args.json.json, args.all) {
            (true, _) => {}
            (false, true) => output::print(self.describe())?,
            (false, false) if self.witnessed => {}
            (false, false) => output::warning(self.describe().trim_end()),
        }
        Ok(())
    }

    fn describe(&self) -> String {
        let name = match self.order {
            Some(number) => format!("order {number} (schedule {})", self.wanted.schedule),
            None => format!("schedule {}", self.wanted.schedule),
        };
        let attempts = match self.attempts {
            1 => String::new(),
            count => format!(" in {count} attempts"),
        };
        let block = |lines| terminal::indent(&terminal::lines(lines), 4);
        if self.witnessed {
            let ending = terminal::ending(self.wanted.exit_code, self.wanted.error.as_deref());
            let lines = block(&self.wanted.lines) + &terminal::indent(&ending, 4);
            return format!("{name}: witnessed{attempts}\n{lines}");
        }
        format!(
            "{name}: not witnessed{attempts}\n  wanted, with exit code {}:\n{}  printed, with {}:\n{}",
            self.wanted.exit_code,
            block(&self.wanted.lines),
            text::ending(&self.ending),
            block(&self.printed)
        )
    }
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
