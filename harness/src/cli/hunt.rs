//! `hunt`: finds the flaky tests of a command, or replays one.

use std::cell::RefCell;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use loop_litmus_data::{Ending, Schedule};
use loop_litmus_hunt::{Settings, Strategy, Subject, hunt};
use loop_litmus_process::{EXIT_CODE_OF_A_CRASH, FinishCleanly};
use loop_litmus_reports::hunt::{self as report, Hunt};
use loop_litmus_reports::text::counted;
use loop_litmus_steer::Explorer;

use super::args::{JsonArgs, seconds};
use super::exit::Exit;
use super::output;
use super::status_line::StatusLine;
use crate::error::{Error, Result};

const USUAL_RUNS: u32 = 100;

const EXIT_CODES: &str = "\
Exit codes:
  0  no failure was found, which is not a proof
  1  a flaky failure
  2  could not run, or nothing is flaky and the command fails plainly
  3  no Node process could be steered
With --replay, the output and the exit code are the command's.";

#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub struct Args {
    /// The command, which runs with no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Run it under so many schedules [default: 100, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Start no further run after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// The seed of the schedules [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The most that one test is delayed in one run
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3_600_000))]
    max_stall: u32,
    /// Run the command so many times at once; its runs must not share files or ports
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: u16,
    /// Take the plain run for a hang after this long
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,
    /// Write report.json, junit.xml, summary.md and index.html to this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Run it once, under a schedule that a hunt printed
    #[arg(long, value_name = "SCHEDULE")]
    #[arg(conflicts_with_all = ["runs", "time", "seed", "max_stall", "jobs", "report", "json"])]
    replay: Option<Schedule>,
    /// For the benchmark
    #[arg(long, hide = true)]
    strategy: Option<Strategy>,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let explorer = match Explorer::install() {
        Ok(explorer) => explorer,
        Err(why) => {
            let reason = format!("no Node process can be steered: {why}");
            return Err(loop_litmus_data::NoVerdict::inconclusive(reason).into());
        }
    };
    let subject = Subject::new(args.command.clone(), explorer)?;
    if let Some(schedule) = &args.replay {
        return replay(&subject, schedule);
    }
    if let Some(folder) = &args.report {
        loop_litmus_reports::formats::clear(folder)?;
    }
    let settings = Settings {
        runs: args.runs.unwrap_or(if args.time.is_some() {
            u32::MAX
        } else {
            USUAL_RUNS
        }),
        time: args.time,
        seed: args
            .seed
            .map_or_else(|| getrandom::u32().map(u64::from), Ok)
            .map_err(Error::message)?,
        max_stall_ms: args.max_stall,
        jobs: args.jobs.into(),
        plain_timeout: args.timeout,
        strategy: args.strategy,
    };
    let _keeps_findings = FinishCleanly::begin();
    let (started, line) = (Instant::now(), RefCell::new(StatusLine::start()));
    let show = |found: &Hunt, doing: &str| {
        let failures = counted(found.failures.len(), "failure");
        let seconds = started.elapsed().as_secs();
        line.borrow_mut()
            .show(|| format!("{seconds} s: {doing}; {failures} so far"));
    };
    let result = hunt(&subject, &settings, &show)?;
    drop(line);
    if args.json.json {
        output::json(&result)?;
    } else {
        output::print(report::for_terminal(&result))?;
    }
    if let Some(folder) = &args.report {
        report::write_all(&result, folder)?;
    }
    Ok(match () {
        () if result.interrupted => Exit::Interrupted,
        () if !result.failures.is_empty() => Exit::Violation,
        () if !result.broken.is_empty() => Exit::CouldNotRun,
        () if result.processes == 0 => Exit::NoVerdict,
        () => Exit::Success,
    })
}

fn replay(subject: &Subject, schedule: &Schedule) -> Result<Exit> {
    let is_hunts = |points: &&loop_litmus_data::Points| points.0.keys().all(|at| at.scope != 0);
    let points = schedule.points.as_ref().filter(is_hunts).ok_or_else(|| {
        Error::message("this schedule is not a hunt's; give it to `loop-litmus replay`")
    })?;
    let (ending, reached) = subject.replay_points(points)?;
    if reached < points.0.len() {
        output::warning(format!(
            "the run left its schedule: it reached {reached} of {}. A schedule belongs to one \
             command, on one release of Node, with the code as it was",
            counted(points.0.len(), "delay")
        ));
    }
    Ok(Exit::Program(match ending {
        Ending::Exited(code) => code,
        _ => EXIT_CODE_OF_A_CRASH,
    }))
}
