//! `hunt`: finds the flaky tests of a command, or replays one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use loop_litmus_data::{Delays, Ending, NoVerdict};
use loop_litmus_hunt::{Observer, Progress, Settings, Subject, hunt};
use loop_litmus_process::{EXIT_CODE_OF_A_CRASH, FinishCleanly};
use loop_litmus_reports::hunt::{self as report, Baseline, Cause, Flake, Hunt, Outcome};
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
  0  no new failure was found, which is not a proof
  1  a flaky test
  2  could not run, or nothing is flaky and something fails plainly
  3  nothing is flaky, but no test ran, or some could not be steered or hunted
With --replay, the output and the exit code are the command's; but a hang gives 1, and a run that
passed without reaching its delays gives 3.";

#[derive(clap::Args)]
#[command(after_help = EXIT_CODES)]
pub struct Args {
    /// The command, which runs with no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Run it under so many schedules [default: 100, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// A deadline for the whole hunt
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// What is varied, by commas: delays, clock, random, order, zone, split, or all
    #[arg(long, value_name = "LIST", default_value = "delays,clock,random", value_parser = causes)]
    vary: Causes,
    /// Spend every run on the tests whose name contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// List the flakes that this file knows, and do not fail on them
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Add the flakes that are found to the baseline; it is created if it is missing
    #[arg(long, requires = "baseline")]
    update_baseline: bool,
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
    /// Take a run that is still going for a hang after this long
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    timeout: Duration,
    /// Write report.json, junit.xml, summary.md and index.html to this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Run it once, under a schedule that a hunt printed
    #[arg(long, value_name = "SCHEDULE")]
    #[arg(conflicts_with_all = ["runs", "time", "seed", "max_stall", "jobs", "report", "json", "baseline"])]
    replay: Option<Delays>,
    #[command(flatten)]
    json: JsonArgs,
}

#[derive(Clone)]
struct Causes(Vec<Cause>);

fn causes(list: &str) -> std::result::Result<Causes, String> {
    let words: Vec<&str> = list.split(',').map(str::trim).collect();
    let known = Cause::ALL.map(Cause::word);
    if let Some(word) = words
        .iter()
        .find(|word| **word != "all" && !known.contains(word))
    {
        return Err(format!(
            "`{word}` is not one of {}, or all",
            known.join(", ")
        ));
    }
    let is_asked = |cause: &Cause| words.contains(&"all") || words.contains(&cause.word());
    Ok(Causes(Cause::ALL.into_iter().filter(is_asked).collect()))
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let load = if self.update_baseline {
            Baseline::load_for_update
        } else {
            Baseline::load
        };
        let any_seed = || getrandom::u32().map(u64::from).map_err(Error::message);
        Ok(Settings {
            runs: self
                .runs
                .unwrap_or(self.time.map_or(USUAL_RUNS, |_| u32::MAX)),
            time: self.time,
            seed: self.seed.map_or_else(any_seed, Ok)?,
            max_stall_ms: self.max_stall,
            jobs: self.jobs.into(),
            timeout: self.timeout,
            vary: self.vary.0.clone(),
            only: self.only.clone(),
            baseline: self.baseline.as_deref().map(load).transpose()?,
        })
    }
}

pub fn run(args: Args) -> Result<Exit> {
    if let Some(folder) = &args.report {
        loop_litmus_reports::formats::clear(folder)?;
    }
    let explorer = Explorer::install()
        .map_err(|why| NoVerdict::inconclusive(format!("no process can be steered: {why}")))?;
    let subject = Subject::new(args.command.clone(), explorer)?;
    if let Some(schedule) = &args.replay {
        return replay(&subject, schedule, args.only.as_deref());
    }
    let settings = args.settings()?;
    let _keeps_findings = FinishCleanly::begin();
    let mut found = hunt(&subject, &settings, &Terminal::start(args.json))?;
    // The results are shown even if the baseline cannot be saved.
    let rest = report::rest_for_terminal(&found);
    let updated = settings
        .baseline
        .map(|baseline| tend(&baseline, args.update_baseline, &mut found));
    let exit = publish(&found, rest, args.report.as_deref(), args.json)?;
    updated.transpose().map(|_| exit)
}

fn tend(baseline: &Baseline, is_update: bool, found: &mut Hunt) -> Result<()> {
    let not_seen = baseline.not_seen(found);
    if is_update && !found.interrupted {
        let (added, removed) = baseline.update(found)?;
        output::note(format!(
            "the baseline gained {} and lost {removed}",
            counted(added, "flake")
        ));
    } else if !not_seen.is_empty() {
        output::note(format!(
            "in the baseline, and not seen to fail this time: {}",
            not_seen.join(", ")
        ));
    }
    Ok(())
}

pub(super) fn publish(
    found: &Hunt,
    text: String,
    folder: Option<&Path>,
    format: JsonArgs,
) -> Result<Exit> {
    if format.json {
        output::json(found)?;
    } else {
        output::print(text)?;
    }
    if let Some(folder) = folder {
        report::write_all(found, folder)?;
    }
    Ok(match found.outcome() {
        Outcome::NoFailure => Exit::Success,
        Outcome::Broken => Exit::CouldNotRun,
        Outcome::Unseen => Exit::NoVerdict,
        Outcome::Flaky => Exit::Violation,
        Outcome::Interrupted => Exit::Interrupted,
    })
}

struct Terminal {
    started: Instant,
    is_json: bool,
    /// With the number of flakes so far.
    line: Mutex<(StatusLine, usize)>,
}

impl Terminal {
    fn start(format: JsonArgs) -> Self {
        Self {
            started: Instant::now(),
            is_json: format.json,
            line: Mutex::new((StatusLine::start(), 0)),
        }
    }

    fn line(&self) -> MutexGuard<'_, (StatusLine, usize)> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Terminal {
    fn progress(&self, progress: &Progress) {
        let (line, flakes) = &mut *self.line();
        line.show(|| {
            let time = match progress.time_left {
                Some(left) => format!("{} s left", left.as_secs()),
                None => format!("{} s", self.started.elapsed().as_secs()),
            };
            let done = match progress.tests_ended {
                0 => String::new(),
                tests => format!(", {} done", counted(tests, "test")),
            };
            format!(
                "{time}: {}{done}; {} so far",
                progress.doing,
                counted(*flakes, "flake")
            )
        });
    }

    fn found(&self, hunt: &Hunt, flake: &Flake) {
        let (line, flakes) = &mut *self.line();
        *flakes = hunt.failures.len();
        if self.is_json {
            line.say(&format!("FLAKY  {}", flake.test));
        } else {
            // If this cannot be printed, neither can the conclusion, which says so.
            let _ = line.hidden_while(|| output::print(report::flake_for_terminal(flake)));
        }
    }

    fn cut_short(&self, error: &loop_litmus_process::Error) {
        (self.line().0).hidden_while(|| output::warning(format!("the hunt ended early: {error}")));
    }
}

fn replay(subject: &Subject, schedule: &Delays, only: Option<&str>) -> Result<Exit> {
    let replayed = loop_litmus_hunt::replay(subject, schedule, only)?;
    let has_left = replayed.reached < replayed.entries;
    if has_left {
        output::warning(format!(
            "the run left its schedule: it reached {} of {}. A schedule belongs to one command, on \
             one release of its runtime, with the code and the test's name as they were",
            replayed.reached,
            counted(replayed.entries, "delay")
        ));
    }
    Ok(match replayed.ending {
        Ending::Exited(0) if has_left => Exit::NoVerdict,
        Ending::Exited(code) => Exit::Program(code),
        Ending::Hung => {
            output::note("it hangs, as it did in the hunt, so it was stopped");
            Exit::Violation
        }
        _ => Exit::Program(EXIT_CODE_OF_A_CRASH),
    })
}
