//! `check`: judges what runtimes print for one script, or a saved output.

use std::path::{Path, PathBuf};

use loop_litmus_data::Ending;
use loop_litmus_reference::Program;
use loop_litmus_reports::terminal::{self, STRONG, indent, paint, style_of};
use loop_litmus_reports::text::harmless;
use loop_litmus_reports::{CaseResult, Cell, Report, RuntimeInfo, Status, mark_unlike_node};

use super::args::{JsonArgs, ProgramArgs, RuntimeArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggest_node_engine};
use super::shake_args::ShakeArgs;
use super::{output, saved_output};
use crate::check::{self, Judge, Plan};
use crate::engine::Engines;
use crate::error::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    runtimes: RuntimeArgs,
    /// Run it this many times on each runtime [default: 10, or 30 with --shake; fewer if it is slow, and once if it
    /// writes files]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Run nothing, and judge the output saved in this file; - is standard input
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["runtimes", "runs", "shake", "pauses"])]
    output: Option<PathBuf>,
    /// The exit code that went with --output [default: any]
    #[arg(
        long,
        value_name = "N",
        requires = "output",
        allow_hyphen_values = true
    )]
    exit_code: Option<i32>,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    shake: ShakeArgs,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let engines = args.judge.engines(&[])?;
    let mut report = match &args.output {
        Some(saved) => check_saved(&args, saved)?,
        None => check_live(&args, &engines)?,
    };
    for case in &mut report.cases {
        mark_unlike_node(case, &report.runtimes);
    }
    let status = report.worst_status();
    if args.json.json {
        output::report_json(&report)?;
    } else {
        output::print(as_text(&report, status))?;
    }
    let unjudged = report.cells().find_map(|(_, cell)| {
        let why = cell.outputs.iter().find_map(|it| it.ruling.no_verdict());
        Some((&cell.profile, why?))
    });
    if let Some((profile, why)) = unjudged {
        suggest_node_engine(&engines, profile, Some(&why));
    }
    Ok(status.into())
}

fn check_saved(args: &Args, saved: &Path) -> Result<Report> {
    let mut terms = args.judge.terms(&[])?;
    terms.has_virtual_clock = args.runtimes.virtual_time;
    let mut judge = Judge::new(args.program.load(&terms.profile)?, &terms)?;
    let ending = args.exit_code.map_or(Ending::Unknown, Ending::Exited);
    let cell = check::saved(&mut judge, "output", &saved_output::read(saved, ending)?);
    let column = RuntimeInfo {
        name: cell.runtime.clone(),
        description: saved_output::name(saved),
        profile: cell.profile.clone(),
        is_node: false,
    };
    let row = row(args, judge.program(), vec![cell]);
    Ok(Report::new(vec![column], vec![row]))
}

fn check_live(args: &Args, engines: &Engines) -> Result<Report> {
    // A missing file is reported before any runtime is looked for.
    let program = Program::load(&args.program.file)?;
    let runtimes = args.runtimes.open(&args.judge.profile)?;
    let shake = args.shake.open(&runtimes)?;
    let plan = Plan {
        runs: args.runs,
        timeout: args.judge.limits.timeout,
        folder: None,
        remarks: true,
        shake: shake.as_ref(),
    };
    let mut cells = Vec::new();
    for runtime in &runtimes {
        let mut terms = args.judge.terms_for(runtime, engines);
        terms.cross_examines = true;
        let mut judge = Judge::new(args.program.load(&runtime.profile)?, &terms)?;
        cells.push(check::live(&mut judge, runtime, plan)?);
    }
    let columns = runtimes.iter().map(|runtime| runtime.info()).collect();
    Ok(Report::new(columns, vec![row(args, &program, cells)]))
}

fn row(args: &Args, program: &Program, cells: Vec<Cell>) -> CaseResult {
    let name = args.program.file.display().to_string();
    CaseResult {
        title: name.clone(),
        path: Some(name.clone()),
        name,
        source: program.source.clone(),
        cells,
        ..CaseResult::default()
    }
}

fn as_text(report: &Report, status: Status) -> String {
    let mut text = String::new();
    for ((case, cell), column) in report.cells().zip(&report.runtimes) {
        text += &format!(
            "{} ({}) under {}, by {}: {} ({})\n{}\n",
            harmless(&case.name),
            cell.module_type,
            cell.profile,
            cell.engine(),
            paint(STRONG, harmless(&column.name)),
            harmless(&column.description),
            indent(&terminal::cell(cell), 2)
        );
    }
    let result = paint(style_of(status).bold(), status);
    let cells = report.cells().map(|(_, cell)| cell);
    let with_status = cells.filter(|cell| cell.status() == status);
    let names: Vec<_> = with_status.map(|cell| harmless(&cell.runtime)).collect();
    match report.runtimes.len() {
        1 => text + &format!("result: {result}\n"),
        _ => text + &format!("result: {result} on {}\n", names.join(", ")),
    }
}
