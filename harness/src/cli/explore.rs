//! `explore`: the legal orders of a program.

use loop_litmus_data::{EngineName, Exploration, Limits, ModuleType, Order};
use loop_litmus_reference::Model;
use loop_litmus_reports::Parting;
use loop_litmus_reports::terminal::{self, BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint};
use loop_litmus_reports::text::{self, counted, harmless};
use serde_json::{Value, json};

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs};
use super::engine_args::{ScriptEngineArgs, profile_for, suggest_node_engine};
use super::exit::Exit;
use super::output;
use crate::engine::{Chosen, DEFAULT_STALL_MS, Engine};
use crate::error::Result;

/// The bound of `--expect-one`: about what a first `console.log` or a busy machine can cost.
const FLAKY_STALL_MS: u64 = 20;
/// An order that needs up to so many times the bound is worth a word.
const JUST_PAST: u64 = 5;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Exit with 1 at a second order, and name the race; --max-stall is then 20 by default
    #[arg(long)]
    expect_one: bool,
    /// Stop after this many orders
    #[arg(long, value_name = "N", conflicts_with = "expect_one")]
    #[arg(default_value_t = Limits::default().max_orders as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_orders: u32,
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

/// All that is printed.
struct Answer {
    engine: EngineName,
    profile: String,
    module_type: ModuleType,
    max_stall_ms: Option<u64>,
    exploration: Exploration,
    /// Whether `--expect-one` met a second order.
    is_flaky: bool,
    race: Option<Parting>,
}

pub fn run(args: Args) -> Result<Exit> {
    let engines = args.engine.engines();
    let profile = profile_for(&engines, &args.profile)?;
    let program = args.program.load(&profile)?;
    let mut limits = args.limits.search().shared();
    limits.max_orders = args.max_orders as usize;
    if args.expect_one {
        limits.max_orders = 2;
        limits.max_stall_ms.get_or_insert(FLAKY_STALL_MS);
    }
    let comparison = args.comparison.comparison();
    let mut engine = Chosen::new(&engines, &program, &profile, &comparison, &limits)?;
    let mut exploration = engine.orders(&limits);
    let is_flaky = args.expect_one && exploration.orders.len() > 1;
    if args.expect_one && !is_flaky && exploration.incomplete.is_none() {
        let remarks = remarks_on_one(&mut engine, &exploration.orders, &limits);
        exploration.notes.extend(remarks);
    }
    let is_nodes = engine.name() == EngineName::Node;
    let model = engine.model().filter(|_| is_flaky);
    let answer = Answer {
        race: model.and_then(|model| race(model, &exploration.orders)),
        engine: engine.name(),
        profile: engine.profile().name.clone(),
        module_type: program.module_type,
        max_stall_ms: limits.max_stall_ms.or(is_nodes.then_some(DEFAULT_STALL_MS)),
        exploration,
        is_flaky,
    };
    if args.json.json {
        output::json(&answer.as_json())?;
    } else {
        output::print(answer.as_text(&args.program.file.display().to_string()))?;
    }
    suggest_node_engine(&engines, answer.exploration.incomplete.as_ref());
    Ok(match answer.exploration.incomplete {
        _ if answer.is_flaky => Exit::Violation,
        Some(_) => Exit::NoVerdict,
        None => Exit::Success,
    })
}

/// What "one order" can hide: that it is a failure, or that a second lies just past the bound.
fn remarks_on_one(engine: &mut Chosen, found: &[Order], limits: &Limits) -> Vec<String> {
    let Some(only) = found.first() else {
        return Vec::new();
    };
    let wider = engine.orders(&Limits {
        max_stall_ms: limits.max_stall_ms.map(|ms| ms.saturating_mul(JUST_PAST)),
        ..limits.clone()
    });
    let failure = |order: &Order| match &order.error {
        Some(error) => format!("exit code {}, {error}", order.exit_code),
        None => format!("exit code {}", order.exit_code),
    };
    let past = wider
        .orders
        .iter()
        .find(|order| !order.prints_as(only))
        .map(|order| {
            let (ms, schedule) = (order.stall_ms, text::schedule(order));
            match order.exit_code {
                0 => {
                    format!("it prints a second order after a {ms} ms stall (schedule {schedule})")
                }
                _ => format!(
                    "it fails after a {ms} ms stall, with {} (schedule {schedule})",
                    failure(order)
                ),
            }
        });
    let crash =
        (only.exit_code != 0).then(|| format!("its one order is a failure: {}", failure(only)));
    crash.into_iter().chain(past).collect()
}

fn race(model: &mut Model, orders: &[Order]) -> Option<Parting> {
    let first = model.trace(orders.first()?).ok()?;
    let second = model.trace(orders.get(1)?).ok()?;
    let entry = model.program().path.display().to_string();
    Parting::between(("order 1", &first), ("order 2", &second), &entry)
}

impl Answer {
    fn as_json(&self) -> Value {
        let order = |(number, order): (usize, &Order)| {
            json!({
                "number": number,
                "lines": order.lines,
                "exit_code": order.exit_code,
                "error": order.error,
                "stall_ms": order.stall_ms,
                "schedule": order.schedule,
            })
        };
        json!({
            "profile": self.profile,
            "engine": self.engine,
            "module_type": self.module_type,
            "max_stall_ms": self.max_stall_ms,
            "complete": self.exploration.incomplete.is_none(),
            "incomplete": self.exploration.incomplete,
            "orders": (1..).zip(&self.exploration.orders).map(order).collect::<Vec<_>>(),
            "race": self.race,
            "notes": self.exploration.notes,
        })
    }

    fn as_text(&self, file: &str) -> String {
        let mut text = format!(
            "{} ({}) under {}, by {}\n\n",
            paint(STRONG, harmless(file)),
            self.module_type,
            self.profile,
            self.engine
        );
        for (number, order) in (1..).zip(&self.exploration.orders) {
            text += &order_text(number, order, &self.exploration.orders[0]);
        }
        for note in &self.exploration.notes {
            text += &format!("{}: {}\n", paint(FAINT, "note"), harmless(note));
        }
        text + &self.conclusion() + "\n"
    }

    fn conclusion(&self) -> String {
        let within = self
            .max_stall_ms
            .map(|ms| format!(" within a stall of {ms} ms"))
            .unwrap_or_default();
        let found = counted(self.exploration.orders.len(), "legal order") + &within;
        match &self.exploration.incomplete {
            _ if self.is_flaky => {
                let race = self.race.iter().map(|race| format!(": {race}"));
                let label = paint(BAD.bold(), format!("more than one order{within}"));
                label + &race.collect::<String>()
            }
            Some(why) => format!(
                "{}; found {found} so far\n{}",
                paint(DOUBTFUL.bold(), "incomplete"),
                harmless(&why.to_string())
            ),
            None => format!("{}: {found}", paint(GOOD.bold(), "complete")),
        }
    }
}

fn order_text(number: usize, order: &Order, first: &Order) -> String {
    let ending = terminal::ending_of(order);
    format!(
        "{}: needs {}; schedule {}\n{}\n",
        paint(STRONG, format_args!("order {number}")),
        text::stall(order),
        text::schedule(order),
        indent(
            &(terminal::departing_lines(&order.lines, &first.lines) + &ending),
            4
        )
    )
}
