//! `explain`: how an order arises, step by step, or where an output becomes impossible.

use std::path::{Path, PathBuf};

use loop_litmus_data::{Ending, EngineName, Schedule};
use loop_litmus_reports::text::{counted, harmless};
use loop_litmus_reports::{
    Explanation, Output, Parting, check_writable, html, terminal, write_atomically,
};
use serde::Serialize;

use super::args::{JsonArgs, ProgramArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggesting_node_engine};
use super::{explain_node, output, saved_output};
use crate::check::explain::{Request, explain_by_model, explain_by_node, explain_platforms};
use crate::check::platforms::Platforms;
use crate::check::{Judge, Terms};
use crate::engine::EngineChoice;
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
        return show(
            args,
            &explain_platforms(Platforms::explore(&program, terms)?, file)?,
        );
    }
    let mut judge = Judge::new(program, terms)?;
    if !judge.is_by_model() {
        return by_node(args, &mut judge, &request);
    }
    // One page cannot mix the two engines' accounts.
    let judge = &mut judge.under(&terms.by(EngineChoice::Model))?;
    let (explanation, is_cut) = explain_by_model(judge, file, &request, args.html.is_some())?;
    if is_cut {
        let shown = counted(explanation.others.len(), "other order");
        output::note(format!(
            "the page offers only {shown}; --order K adds any other"
        ));
    }
    show(args, &explanation)
}

fn show(args: &Args, explanation: &Explanation) -> Result<Exit> {
    if let Some(path) = &args.html {
        write_atomically(path, &html::explain_page(explanation))?;
    }
    print(explanation, args.json)?;
    Ok(exit(explanation.accounts.iter().flat_map(|a| &a.refused)))
}

fn by_node(args: &Args, judge: &mut Judge, request: &Request) -> Result<Exit> {
    let accounts = explain_by_node(judge, request)?;
    let file = args.program.file.display().to_string();
    let (module_type, profile) = (judge.program().module_type, &judge.profile().name);
    let heading = format!(
        "{} ({module_type}) under {profile}, by the Node engine",
        harmless(&file)
    );
    if let Some(path) = &args.html {
        let page = explain_node::as_page(&heading, &accounts);
        write_atomically(path, &html::timeline_page(&page))?;
    }
    if args.json.json {
        output::json(&serde_json::json!({
            "file": file,
            "profile": profile,
            "engine": EngineName::Node,
            "module_type": module_type,
            "accounts": accounts,
        }))?;
    } else {
        output::print(explain_node::as_text(&heading, &accounts))?;
    }
    Ok(exit(accounts.iter().flat_map(|a| &a.refused)))
}

fn exit<'a>(refused: impl Iterator<Item = &'a Output>) -> Exit {
    let exits = refused.map(|output| Exit::from(output.status()));
    exits.max().unwrap_or_default()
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

fn print(explanation: &Explanation, format: JsonArgs) -> Result<()> {
    #[derive(Serialize)]
    struct WithPartings<'a> {
        #[serde(flatten)]
        explanation: &'a Explanation,
        engine: EngineName,
        partings: Vec<Parting>,
    }
    if format.json {
        let partings = explanation.partings();
        output::json(&WithPartings {
            explanation,
            engine: EngineName::Model,
            partings,
        })
    } else {
        output::print(terminal::explanation(explanation))
    }
}
