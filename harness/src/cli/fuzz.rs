//! `fuzz`: runs generated programs on a runtime, and reports the causes of its violations.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::styling::Style;
use loop_litmus_reports::terminal::{self, indent, paint};
use loop_litmus_reports::text::{counted, harmless};
use loop_litmus_reports::{Baseline, Gate, Report};
use serde_json::{Value, json};

use super::args::{JsonArgs, ProfileArgs, RuntimeArgs, Shard, seconds, warn_of_node_options};
use super::gate::{self, GateArgs};
use super::generate::MixArgs;
use super::output;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::fuzz::findings::{Cause, Finding};
use crate::fuzz::progress::{Progress, status};
use crate::fuzz::{self, Campaign, Lanes, Miss, Settings, Steering};
use crate::process;
use crate::runtime::Runtime;

const USUAL_TIME: Duration = Duration::from_secs(60);
const MOST_JOBS: u16 = 256;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    /// The seed of the first program, from which the others follow [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop after this many programs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    programs: Option<u64>,
    /// Stop after this long [default: 60, unless --programs is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Stop at the first finding that fails the run
    #[arg(long)]
    fail_fast: bool,
    /// Start a new process for every program
    #[arg(long)]
    cold: bool,
    /// Run only the programs that are safe to run in a shared process
    #[arg(long, conflicts_with = "cold")]
    warm: bool,
    /// Only steer Node into orders that the loop draws
    #[arg(long)]
    steered: bool,
    /// Never steer Node
    #[arg(long, conflicts_with = "steered")]
    unsteered: bool,
    /// Save findings here, in a folder for each runtime
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Look past this cause: a rule, or a name that an earlier run printed
    #[arg(long, value_name = "CAUSE")]
    known: Vec<Cause>,
    /// Take the I-th of N parts of the seed's programs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How many cores to keep busy [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_JOBS)))]
    jobs: Option<u16>,
    /// Take a program that runs for this long to have hung [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    mix: MixArgs,
    #[command(flatten)]
    json: JsonArgs,
    #[command(flatten)]
    gate: GateArgs,
}

impl Args {
    fn settings(&self, runtime: &Runtime, gate: &Gate) -> Result<Settings> {
        let random = || RandomState::new().hash_one(()) % 1_000_000_000;
        let usual = Settings::new(runtime, self.seed.unwrap_or_else(random));
        Ok(Settings {
            mix: self.mix.mix(&runtime.profile)?,
            shard: self.shard,
            programs: self.programs,
            time: self.time.or(self.programs.is_none().then_some(USUAL_TIME)),
            fail_fast: self.fail_fast,
            gate: gate.clone(),
            lanes: match (self.cold, self.warm) {
                (true, _) => Lanes::Cold,
                (_, true) => Lanes::Warm,
                _ => Lanes::Both,
            },
            steering: match (self.steered, self.unsteered) {
                (true, _) => Steering::Only,
                (_, true) => Steering::Never,
                _ => Steering::Beside,
            },
            jobs: (self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()))).unwrap_or(usual.jobs),
            timeout: self.timeout.unwrap_or(usual.timeout),
            known: [self.known.clone(), listed_causes(gate, runtime)?].concat(),
            out: Some(self.out.clone()),
            ..usual
        })
    }
}

fn listed_causes(gate: &Gate, runtime: &Runtime) -> Result<Vec<Cause>> {
    let Some(baseline) = &gate.baseline else {
        return Ok(Vec::new());
    };
    let in_file = |why| Error::message(format!("{}: {why}", baseline.path().display()));
    let names = baseline.causes(&runtime.name);
    names.map(|name| name.parse().map_err(in_file)).collect()
}

pub fn run(args: Args) -> Result<Exit> {
    if args.out.exists() && !args.out.is_dir() {
        return Err(Error::message(format!(
            "--out takes a folder, and {} is not one",
            args.out.display()
        )));
    }
    loop_litmus_reports::check_writable(&args.out.join("finding.md"))?;
    args.runtime.expect_one()?;
    let mut gate = args.gate.open()?;
    let runtime = args
        .gate
        .open_runtimes(&gate, &args.runtime, &args.profile)?
        .remove(0);
    let settings = args.settings(&runtime, &gate)?;
    warn_of_node_options("");
    if !args.json.json {
        let (name, profile) = (harmless(&runtime.name), &runtime.profile.name);
        output::print(format_args!(
            "fuzzing {name} ({}) as {profile}, seed {}\n",
            runtime.identity, settings.seed
        ))?;
    }
    let mut progress = Progress::start();
    let outcome = fuzz::run(&runtime, &settings, |run| progress.show(run))?;
    drop(progress);
    let mut report = outcome.report(&runtime, &gate);
    report
        .shards
        .extend(args.shard.map(loop_litmus_reports::Shard::from));
    let updated = (args.gate).update(&mut gate, &mut report, Baseline::add_causes);
    if args.json.json {
        output::json(&as_json(&runtime, &settings, &outcome))?;
    } else {
        output::print(summary(&outcome, &report))?;
    }
    gate::publish(&report, args.gate.report.as_deref(), args.json)?;
    updated?;
    Ok(if process::interrupted() {
        Exit::Interrupted
    } else {
        report.level().into()
    })
}

fn summary(outcome: &Campaign, report: &Report) -> String {
    let mut out: String = outcome
        .findings
        .iter()
        .zip(1..)
        .map(|(finding, n)| describe(finding, n))
        .collect();
    out.extend(outcome.steered.misses.iter().map(describe_miss));
    let tally = &outcome.tally;
    let lanes: Vec<String> = tally
        .lanes
        .iter()
        .map(|(lane, n)| format!("{n} {lane}"))
        .collect();
    out += &format!("\n{}\n", paint(Style::new().bold(), status(outcome)));
    if !lanes.is_empty() {
        out += &format!(
            "  {}; {}\n",
            lanes.join(", "),
            counted(tally.violations as usize, "violation")
        );
    }
    let fuzz::Steered {
        witnessed,
        missed,
        unsteerable,
        ..
    } = outcome.steered;
    if witnessed + missed > 0 {
        out += &format!(
            "  steered: {witnessed} witnessed, {missed} missed, {unsteerable} beyond steering\n"
        );
    }
    for (cause, count) in &outcome.known {
        out += &format!("  known: {} ({count})\n", harmless(cause));
    }
    if outcome.unsorted > 0 {
        let violations = counted(outcome.unsorted as usize, "violation");
        out += &format!("  the run ended before {violations} could be sorted by cause\n");
    }
    for why in &tally.no_verdict {
        out += &format!(
            "  {} ({}, first at seed {})\n",
            harmless(&why.reason),
            why.count,
            why.seed
        );
    }
    if tally.judged_too_little() {
        out += "  too few programs were judged for this run to pass\n";
    }
    for (case, cell) in report.cells() {
        if cell.violations().next().is_some() && cell.outcome().level().passes() {
            out += &format!(
                "  {}, so it passes: {}\n",
                cell.outcome(),
                harmless(&case.title)
            );
        }
    }
    out
}

fn describe(finding: &Finding, number: usize) -> String {
    let heading = format!(
        "{number}. {}: {}",
        finding.harm,
        harmless(&finding.cause.to_string())
    );
    let mut facts = format!(
        "{}; {}",
        counted(finding.count as usize, "program"),
        finding.repeats()
    );
    if !finding.is_shrunk {
        facts += "; not fully shrunk";
    }
    if let Some(file) = &finding.file {
        facts += &format!("\n{}", harmless(&file.display().to_string()));
    }
    let (output, violation) = finding.violation();
    format!(
        "\n{}\n{}\n{}\n{}",
        paint(Style::new().bold(), heading),
        indent(&facts, 3),
        indent(&finding.script.to_string(), 5),
        indent(&terminal::violation(violation, &output.ending), 3),
    )
}

fn describe_miss(miss: &Miss) -> String {
    let file = miss
        .file
        .iter()
        .map(|file| harmless(&file.display().to_string()) + "\n");
    format!(
        "\n{}\n{}\n{}\n{}",
        paint(
            Style::new().bold(),
            "missed: the loop allows too much, or the steering is wrong"
        ),
        indent(&file.collect::<String>(), 3),
        indent(&miss.script.to_string(), 5),
        indent(&miss.describe(), 3),
    )
}

fn as_json(runtime: &Runtime, settings: &Settings, outcome: &Campaign) -> Value {
    let finding = |finding: &Finding| {
        let path = |extension| {
            finding
                .file
                .as_ref()
                .map(|file| file.with_extension(extension).display().to_string())
        };
        json!({
            "cause": finding.cause.to_string(),
            "harm": finding.harm,
            "count": finding.count,
            "file": path(finding.script.module().extension()),
            "markdown": path("md"),
            "source": finding.script.to_string(),
            "lines": finding.lines(),
            "module_type": finding.cell.module_type,
            "seed": finding.seed.to_string(),
            "shrunk": finding.is_shrunk,
            "cold": finding.cold,
            "intermittent": finding.cold.is_intermittent(),
            "output": finding.violation().0,
        })
    };
    let known = |(cause, count): &(String, u64)| json!({ "cause": cause, "count": count });
    let tally = &outcome.tally;
    json!({
        "runtime": runtime.info(),
        "profile": runtime.profile.name,
        "seed": settings.seed.to_string(),
        "seconds": outcome.elapsed.as_secs_f64(),
        "programs": tally.programs,
        "judged": tally.judged,
        "violations": tally.violations,
        "unsorted": outcome.unsorted,
        "lanes": tally.lanes,
        "witnessed": outcome.steered.witnessed,
        "missed": outcome.steered.missed,
        "unsteerable": outcome.steered.unsteerable,
        "misses": outcome.steered.misses.iter().map(Miss::json).collect::<Vec<_>>(),
        "no_verdict": tally.no_verdict,
        "rules_exercised": outcome.rules_exercised,
        "known": outcome.known.iter().map(known).collect::<Vec<_>>(),
        "findings": outcome.findings.iter().map(finding).collect::<Vec<_>>(),
    })
}
