//! `fuzz`: runs generated programs on a runtime, and reports the causes of its violations.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use loop_litmus_process as process;
use loop_litmus_reports::text::harmless;
use loop_litmus_reports::{Baseline, Cause, Gate, Shard};

use super::args::{JsonArgs, ProfileArgs, RuntimeArgs, seconds, warn_of_node_options};
use super::exit::Exit;
use super::fuzz_progress::Progress;
use super::gate::{self, GateArgs};
use super::generate::MixArgs;
use super::judge_args::nodes_profile;
use super::output;
use crate::error::{Error, Result};
use crate::fuzz::{self, Processes, Settings, Shakes, Steering, summary};
use crate::runtime::{Kind, Runtime};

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
    #[arg(long, conflicts_with_all = ["cold", "apis"])]
    warm: bool,
    /// Only steer Node into orders that the loop draws
    #[arg(long, conflicts_with = "apis")]
    steered: bool,
    /// Never steer Node
    #[arg(long, conflicts_with = "steered")]
    unsteered: bool,
    /// Only run programs in new processes that are paused at their system calls
    #[arg(long, conflicts_with_all = ["warm", "steered"])]
    shake: bool,
    /// Never pause the runtime
    #[arg(long, conflicts_with = "shake")]
    unshaken: bool,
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
    /// The Node that each finding is tried on, and that judges the programs of --apis; its version is the
    /// profile [default: the runtime if it is Node, else the node on PATH]
    #[arg(long, value_name = "PATH")]
    node: Option<String>,
    #[command(flatten)]
    json: JsonArgs,
    #[command(flatten)]
    gate: GateArgs,
}

impl Args {
    fn settings(&self, runtime: &mut Runtime, gate: &Gate) -> Result<Settings> {
        let random = || RandomState::new().hash_one(()) % 1_000_000_000;
        let mut usual = Settings::new(runtime, self.seed.unwrap_or_else(random));
        usual.engines.node_path.clone_from(&self.node);
        // The runtime is held to the version of the Node that judges it.
        if !self.mix.apis.is_empty() || self.node.is_some() {
            if !matches!(runtime.kind, Kind::External(_)) {
                let name = &runtime.name;
                return Err(Error::message(format!(
                    "`{name}` does not have Node's APIs"
                )));
            }
            runtime.profile = nodes_profile(&usual.engines.for_runtime(runtime), &self.profile)?;
        }
        let listed = gate.baseline.as_ref().map(|it| it.causes(&runtime.name));
        Ok(Settings {
            mix: self.mix.mix(&runtime.profile)?,
            shard: self.shard,
            programs: self.programs,
            time: self.time.or(self.programs.is_none().then_some(USUAL_TIME)),
            fail_fast: self.fail_fast,
            gate: gate.clone(),
            processes: match (self.cold, self.warm) {
                (true, _) => Processes::Cold,
                (_, true) => Processes::Warm,
                _ => Processes::Both,
            },
            steering: match (self.steered, self.unsteered) {
                (true, _) => Steering::Only,
                (_, true) => Steering::Never,
                _ => Steering::Beside,
            },
            shakes: match (self.shake, self.unshaken) {
                (true, _) => Shakes::Only,
                (_, true) => Shakes::Never,
                _ => Shakes::Beside,
            },
            jobs: (self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()))).unwrap_or(usual.jobs),
            timeout: self.timeout.unwrap_or(usual.timeout),
            known: [self.known.clone(), listed.transpose()?.unwrap_or_default()].concat(),
            out: Some(self.out.clone()),
            ..usual
        })
    }
}

pub fn run(args: Args) -> Result<Exit> {
    if args.out.exists() && !args.out.is_dir() {
        return Err(Error::message(format!(
            "--out takes a folder, and {} is not one",
            args.out.display()
        )));
    }
    args.runtime.expect_one()?;
    let mut gate = args.gate.open()?;
    let mut runtime = args
        .gate
        .open_runtimes(&gate, &args.runtime, &args.profile)?
        .remove(0);
    let settings = args.settings(&mut runtime, &gate)?;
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
    report.shards.extend(args.shard);
    let updated = (args.gate).update(&mut gate, &mut report, Baseline::add_causes);
    if args.json.json {
        output::json(&summary::json(&runtime, &settings, &outcome))?;
    } else {
        output::print(summary::text(&outcome, &report))?;
    }
    gate::publish(&report, args.gate.report.as_deref(), args.json)?;
    updated?;
    Ok(if process::interrupted() {
        Exit::Interrupted
    } else {
        report.level().into()
    })
}
