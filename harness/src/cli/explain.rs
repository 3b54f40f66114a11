//! `explain`: how an order arises, step by step, or where an output becomes impossible.

use std::path::{Path, PathBuf};

use loop_litmus_data::{Ending, Schedule};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Explanation, check_writable, html, terminal, write_atomically};
use serde_json::{Value, json};

use super::args::{JsonArgs, ProgramArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggesting_node_engine};
use super::{output, saved_output};
use crate::check::explain::{self, Request, explain_platforms};
use crate::check::platforms::Platforms;
use crate::check::{Judge, Terms};
use crate::engine::{EngineChoice, points_of};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Explain the K-th order that `explore` lists; with two, also where they part [default: 1]
    #[arg(long = "order", value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    orders: Vec<u32>,
    /// Explain the order that a schedule gives
    #[arg(long = "schedule", value_name = "SCHEDULE")]
    schedules: Vec<Schedule>,
    /// Explain the output saved in this file; - is standard input
    #[arg(long = "output", value_name = "TEXT")]
    outputs: Vec<PathBuf>,
    /// The exit code that came with the output [default: any]
    #[arg(
        long,
        value_name = "N",
        requires = "outputs",
        allow_negative_numbers = true
    )]
    exit_code: Option<i32>,
    /// Explain an order that only Linux has and one that only Windows has, and where they part
    #[arg(long, conflicts_with_all = ["orders", "schedules", "outputs"])]
    platforms: bool,
    /// Also write a page to step through in a browser
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    check_paths(&args)?;
    let terms = args.judge.terms(&args.schedules)?;
    suggesting_node_engine(&terms, || explain(&args, &terms))
}

fn explain(args: &Args, terms: &Terms) -> Result<Exit> {
    let program = args.program.load(&terms.profile)?;
    let (file, request) = (args.program.file.display().to_string(), request(args)?);
    if args.platforms {
        let explanation = explain_platforms(Platforms::explore(&program, terms)?, file)?;
        return show(args, &explanation, || Ok(as_json(&explanation)));
    }
    let mut judge = Judge::new(program, terms)?;
    if judge.is_by_model() {
        // One page cannot mix the two engines' accounts.
        judge = judge.under(&terms.by(EngineChoice::Model))?;
    }
    let (explanation, is_cut) = explain::explain(&mut judge, file, &request, args.html.is_some())?;
    if is_cut {
        let shown = counted(explanation.others.len(), "other order");
        output::note(format!(
            "the page offers only {shown}; --order K adds any other"
        ));
    }
    show(args, &explanation, || match judge.is_by_model() {
        true => Ok(as_json(&explanation)),
        false => with_timelines(&explanation, &mut judge),
    })
}

fn show(
    args: &Args,
    explanation: &Explanation,
    json: impl FnOnce() -> Result<Value>,
) -> Result<Exit> {
    if let Some(path) = &args.html {
        write_atomically(path, &html::explain_page(explanation))?;
    }
    if args.json.json {
        output::json(&json()?)?;
    } else {
        output::print(terminal::explanation(explanation))?;
    }
    let refused = explanation.accounts.iter().flat_map(|a| &a.refused);
    let exits = refused.map(|output| Exit::from(output.status()));
    Ok(exits.max().unwrap_or_default())
}

fn as_json(explanation: &Explanation) -> Value {
    let mut json = json!(explanation);
    json["partings"] = json!(explanation.partings());
    json
}

/// The Node engine's accounts also say when things happened, on the loop's clock.
fn with_timelines(explanation: &Explanation, judge: &mut Judge) -> Result<Value> {
    let (mut json, timeout) = (as_json(explanation), judge.terms().limits.timeout);
    for (index, account) in explanation.accounts.iter().enumerate() {
        let order = account.run.as_ref().map(|run| &run.order);
        let title =
            (account.refused.as_ref()).map_or(&*account.name, |_| "the nearest legal order");
        let engine = judge.node_engine()?;
        let run = order.map(|order| engine.follow(points_of(&order.schedule)?, timeout));
        json["accounts"][index]["timeline"] =
            json!(run.transpose()?.map(|run| run.timeline(title)));
        json["accounts"][index]["order"] = json!(order);
    }
    Ok(json)
}

fn request(args: &Args) -> Result<Request> {
    let ending = args.exit_code.map_or(Ending::Unknown, Ending::Exited);
    let read = |path: &PathBuf| {
        Ok((
            saved_output::name(path),
            saved_output::read(path, ending.clone())?,
        ))
    };
    Ok(Request {
        orders: args.orders.clone(),
        schedules: args.schedules.clone(),
        outputs: args.outputs.iter().map(read).collect::<Result<_>>()?,
    })
}

fn check_paths(args: &Args) -> Result<()> {
    if args
        .outputs
        .iter()
        .filter(|path| *path == Path::new("-"))
        .count()
        > 1
    {
        return Err(Error::message("only one --output can be standard input"));
    }
    Ok(args.html.as_deref().map_or(Ok(()), check_writable)?)
}
