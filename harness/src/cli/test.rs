//! `test`: the corpus, or a folder of cases, on the model and on runtimes.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use indicatif::{ProgressBar, ProgressStyle};
use loop_litmus_cases::Case;
use loop_litmus_data::FEATURES;
use loop_litmus_reports::terminal::{self, FAINT, STRONG, indent, paint};
use loop_litmus_reports::text::harmless;
use loop_litmus_reports::{Baseline, CaseResult, Gate, Report, Shard};

use super::args::{JsonArgs, LimitArgs, ProfileArgs, RuntimeArgs, warn_of_node_options};
use super::exit::Exit;
use super::gate::{self, GateArgs};
use super::judge_args::EngineArgs;
use super::output;
use super::shake_args::ShakeArgs;
use crate::error::{Error, Result};
use crate::runtime::{Runtime, threads};
use crate::suite::{self, CorpusReplay, DEFAULT_RUNS, Settings};

const SHAKEN_RUNS: u32 = 12;

#[derive(clap::Args)]
#[command(mut_arg("runtimes", |runtimes| runtimes.help(
    "A name on PATH, a path, `reference`, or `cmd:` and a command line with {} for the file; \
     NAME=R names it in reports [default: reference, and node if there is one]"
)))]
pub struct Args {
    /// Run only cases whose name contains one of these, such as `timers::`
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Run the cases in this folder, in place of the built-in corpus
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    runtimes: RuntimeArgs,
    /// Run each case this many times on each runtime [default: 3, or 12 with --shake]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Skip cases that need these features
    #[arg(long, value_name = "FEATURE,...", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(FEATURES.iter().map(|(name, _)| *name)))]
    without: Vec<String>,
    /// Run only the I-th of N parts of the cases
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run this many cases at once [default: twice the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: Option<u16>,
    /// Also steer Node to each order of every racy case, and fail if it prints another
    #[arg(long)]
    replay: bool,
    /// Show what changed from the first of two runtimes to the second; exit with 1 if a case broke
    #[arg(long, conflicts_with_all = ["baseline", "list"])]
    compare: bool,
    /// List the cases, and run nothing
    #[arg(long)]
    list: bool,
    /// Show every result, not only the failures
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    shake: ShakeArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    json: JsonArgs,
    #[command(flatten)]
    gate: GateArgs,
    /// Fail on a result that is legal but unlike Node
    #[arg(long)]
    deny_unlike_node: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let load = || suite::load(args.cases.as_deref(), output::note);
    let chosen_cases = || suite::choose(load()?, &args.filters, args.shard);
    if args.list {
        return list(&chosen_cases()?, args.json);
    }
    super::report::check_comparison(args.compare, args.gate.report.as_deref())?;
    let mut gate = args.gate.open()?;
    let cases = chosen_cases()?;
    warn_of_node_options("");
    gate.policy.deny_unlike_node = args.deny_unlike_node;
    let runtimes = open_runtimes(&args, &gate)?;
    if args.compare && runtimes.len() != 2 {
        return Err(Error::message(
            "--compare needs two runtimes, the earlier first",
        ));
    }
    if args.filters.is_empty() && args.shard.is_none() {
        warn_of_stale_entries(&gate, &runtimes, &cases);
    }
    let settings = Settings {
        runs: args.runs.unwrap_or(if args.shake.shake {
            SHAKEN_RUNS
        } else {
            DEFAULT_RUNS
        }),
        shake: args.shake.open(&runtimes)?,
        timeout: args.limits.timeout,
        limits: args.limits.search(),
        without: args.without,
        engines: suite::engines_for_cases(args.engine.engine, args.engine.node),
    };
    // Cases spend much of their time waiting for timers.
    let jobs = args.jobs.map_or(2 * threads::cores(), usize::from);
    let replay = args
        .replay
        .then(|| CorpusReplay::new(&runtimes, output::note));
    let replay = replay.transpose()?;
    let progress = progress_bar(cases.len());
    let mut report = suite::run(
        &cases,
        &runtimes,
        &settings,
        jobs,
        |case, result, columns| {
            if let Some(replay) = &replay {
                replay.replay(case, result, &settings);
            }
            let rerun = suite::rerun(case, &runtimes, &settings);
            if args.gate.update_baseline {
                Gate::sample(result, columns, rerun);
            } else {
                gate.decide(result, columns, rerun);
            }
            progress.set_message(harmless(&case.name));
            progress.inc(1);
        },
    )?;
    progress.finish_and_clear();
    if let Some(replay) = &replay {
        output::note(replay.summary());
    }
    report.shards.extend(args.shard);
    if args.compare {
        return super::report::compare(&[report], args.gate.report.as_deref(), args.json);
    }
    // The results are shown even if the baseline cannot be saved.
    let updated =
        (report.ran()).then(|| args.gate.update(&mut gate, &mut report, Baseline::update));

    if args.json.json {
        output::report_json(&report)?;
    } else {
        output::print(as_text(&report, args.verbose))?;
    }
    gate::publish(&report, args.gate.report.as_deref(), args.json)?;
    updated.transpose()?;
    if !report.ran() {
        return Err(Error::message(
            "no case ran, since all were skipped; --verbose says why",
        ));
    }
    Ok(report.level().into())
}

/// An entry whose case was renamed or removed would otherwise stay for ever.
fn warn_of_stale_entries(gate: &Gate, runtimes: &[Runtime], cases: &[Case]) {
    let Some(baseline) = &gate.baseline else {
        return;
    };
    for runtime in runtimes {
        let listed = baseline.cases(&runtime.name);
        let stale: Vec<_> = listed
            .filter(|name| cases.iter().all(|case| case.name != *name))
            .collect();
        if !stale.is_empty() {
            output::warning(format!(
                "for `{}`, {} lists cases that are not among these: {}",
                runtime.name,
                baseline.path().display(),
                stale.join(", ")
            ));
        }
    }
}

fn list(cases: &[Case], format: JsonArgs) -> Result<Exit> {
    if format.json {
        let entry = |case: &Case| serde_json::json!({ "name": case.name, "title": case.title, "needs": case.needs });
        let cases: Vec<_> = cases.iter().map(entry).collect();
        output::json(&serde_json::json!({ "cases": cases }))?;
    } else {
        let line = |case: &Case| {
            let title = paint(FAINT, harmless(&case.title));
            format!("{}  {title}\n", harmless(&case.name))
        };
        output::print(cases.iter().map(line).collect::<String>())?;
    }
    Ok(Exit::Success)
}

fn open_runtimes(args: &Args, gate: &Gate) -> Result<Vec<Runtime>> {
    let mut wanted = args.runtimes.clone();
    if wanted.runtimes.is_empty() {
        let mut names = vec!["reference"];
        if which::which("node").is_ok() {
            names.push("node");
        } else {
            output::note("there is no `node` on PATH, so only the model is tested");
        }
        let specs: Result<_, _> = names.into_iter().map(str::parse).collect();
        wanted.runtimes = specs.map_err(Error::Message)?;
    }
    args.gate.open_runtimes(gate, &wanted, &args.profile)
}

/// It is drawn only on a terminal.
fn progress_bar(cases: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(cases as u64).with_style(style)
}

fn as_text(report: &Report, verbose: bool) -> String {
    let cases = report.cases.iter().map(|case| case_text(case, verbose));
    cases.collect::<String>() + &terminal::gate(report)
}

fn case_text(case: &CaseResult, verbose: bool) -> String {
    let mut text = String::new();
    for cell in &case.cells {
        if verbose || !cell.outcome().level().passes() {
            text += &format!(
                "{} on {} ({}, {}, by {}): {}\n  {}\n{}\n",
                paint(STRONG, harmless(&case.name)),
                harmless(&cell.runtime),
                cell.profile,
                cell.module_type,
                cell.engine(),
                terminal::outcome(cell),
                paint(FAINT, harmless(&case.title)),
                indent(&terminal::cell(cell), 2)
            );
        }
    }
    text
}
