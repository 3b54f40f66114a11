//! `explore`: the legal orders of a program.

use loop_litmus_data::{EngineName, Exploration, Limits, ModuleType};
use loop_litmus_reports::Parting;
use loop_litmus_reports::terminal::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, paint};
use loop_litmus_reports::text::{counted, harmless};
use serde_json::{Value, json};

use super::args::{JsonArgs, ProgramArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggest_node_engine};
use super::{explore_platforms, order_list, output};
use crate::check::Judge;
use crate::check::explore::{FLAKY_STALL_MS, expect_one};
use crate::check::platforms::Platforms;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Exit with 1 at a second order, and name the race; --max-stall is then 20 by default
    #[arg(long)]
    expect_one: bool,
    /// List the orders on Linux and on Windows, and exit with 1 if they differ
    #[arg(long, conflicts_with = "expect_one")]
    platforms: bool,
    /// Stop after this many orders
    #[arg(long, value_name = "N", conflicts_with = "expect_one")]
    #[arg(default_value_t = Limits::default().max_orders as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_orders: u32,
    #[command(flatten)]
    judge: JudgeArgs,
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
    let mut terms = args.judge.terms(&[])?;
    terms.limits.max_orders = args.max_orders as usize;
    if args.expect_one {
        terms.limits.max_stall_ms.get_or_insert(FLAKY_STALL_MS);
    }
    let (program, file) = (
        args.program.load(&terms.profile)?,
        args.program.file.display().to_string(),
    );
    if args.platforms {
        return explore_platforms::print(&Platforms::explore(&program, &terms)?, &file, args.json);
    }
    let mut judge = Judge::new(program, &terms)?;
    let (exploration, race) = match args.expect_one {
        true => expect_one(&mut judge),
        false => (judge.orders(), None),
    };
    let answer = Answer {
        engine: judge.engine_name(),
        profile: judge.profile().name.clone(),
        module_type: judge.program().module_type,
        max_stall_ms: terms.limits.max_stall_ms,
        is_flaky: args.expect_one && exploration.orders.len() > 1,
        exploration,
        race,
    };
    if args.json.json {
        output::json(&answer.as_json())?;
    } else {
        output::print(answer.as_text(&file))?;
    }
    suggest_node_engine(
        &terms.engines,
        &answer.profile,
        answer.exploration.incomplete.as_ref(),
    );
    Ok(match answer.exploration.incomplete {
        _ if answer.is_flaky => Exit::Violation,
        Some(_) => Exit::NoVerdict,
        None => Exit::Success,
    })
}

impl Answer {
    fn as_json(&self) -> Value {
        json!({
            "profile": self.profile,
            "engine": self.engine,
            "module_type": self.module_type,
            "max_stall_ms": self.max_stall_ms,
            "complete": self.exploration.incomplete.is_none(),
            "incomplete": self.exploration.incomplete,
            "orders": order_list::as_json(&self.exploration.orders),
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
        text += &order_list::as_text(&self.exploration.orders, |_| "");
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
