//! Judged programs a second, against a new process for each program; and memory over a long run.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use loop_litmus::error::{Error, Result};
use loop_litmus::fuzz::{self, Campaign, Generated, Processes, Settings, Stage, Steering, Warm};
use loop_litmus::runtime::{Kind, Runtime, Staging, threads};
use loop_litmus_generator::Feature;
use loop_litmus_process::Scratch;
use loop_litmus_reference::Program;

use crate::{SEED, mebibytes, row};

/// As long as `fuzz` runs by default.
const TIME: Duration = Duration::from_secs(60);
const BASELINE_PROGRAMS: usize = 400;
const LONG_RUN: u64 = 100_000;

pub fn throughput(node: &Runtime) -> Result<()> {
    for (mix, processes) in [
        ("warm mix", Processes::Warm),
        ("default mix", Processes::Both),
    ] {
        let settings = Settings {
            processes,
            time: Some(TIME),
            ..Settings::new(node, SEED)
        };
        let mut before = new_processes_a_second(node, &settings)?;
        let mut ways = vec![("run and judged", Steering::Beside)];
        if processes == Processes::Warm && cfg!(target_os = "linux") {
            ways.extend([("unsteered", Steering::Never), ("steered", Steering::Only)]);
        }
        for (way, steering) in ways {
            let settings = Settings {
                steering,
                ..settings.clone()
            };
            let outcome = checked(fuzz::run(node, &settings, |_| ())?)?;
            let [judged, runs] = [outcome.tally.judged, outcome.tally.runs]
                .map(|count| count as f64 / outcome.elapsed.as_secs_f64());
            // A shared machine changes speed, so the yardstick is taken on both sides of a run.
            let after = new_processes_a_second(node, &settings)?;
            let baseline = std::mem::replace(&mut before, after).midpoint(after);
            let figure = format!(
                "{runs:.0} runs/s of {judged:.0} programs/s against {baseline:.1}/s, \
                 {:.1} and {:.1} times; {:?}",
                runs / baseline,
                judged / baseline,
                outcome.tally.lanes
            );
            row(&format!("{mix}: {way}"), figure);
        }
    }
    Ok(())
}

/// A run with no flags on each runtime that has many bugs, against one on Node.
pub fn buggy_runtimes(node: &Runtime) -> Result<()> {
    let fuzz = |runtime: &Runtime| -> Result<(Campaign, f64)> {
        let settings = Settings {
            time: Some(TIME),
            ..Settings::new(runtime, SEED)
        };
        let run = fuzz::run(runtime, &settings, |_| ())?;
        let rate = run.tally.judged as f64 / run.elapsed.as_secs_f64();
        Ok((run, rate))
    };
    let (_, nodes) = fuzz(node)?;
    for name in ["bun", "deno"] {
        let Ok(runtime) = Runtime::named(name, None) else {
            row(name, "not on PATH");
            continue;
        };
        let (run, rate) = fuzz(&runtime)?;
        let figure = format!(
            "{rate:.0} programs/s, {:.2} of Node's; {} of {} violations unsorted; ended after {:.1?}",
            rate / nodes,
            run.unsorted,
            run.tally.violations,
            run.elapsed
        );
        row(name, figure);
    }
    Ok(())
}

pub fn sockets(node: &Runtime) -> Result<()> {
    let mut settings = Settings {
        processes: Processes::Warm,
        time: Some(TIME),
        ..Settings::new(node, SEED)
    };
    settings.mix.features.push(Feature::Sockets);
    let before = new_processes_a_second(node, &settings)?;
    let outcome = checked(fuzz::run(node, &settings, |_| ())?)?;
    let judged = outcome.tally.judged as f64 / outcome.elapsed.as_secs_f64();
    let baseline = before.midpoint(new_processes_a_second(node, &settings)?);
    let ratio = judged / baseline;
    row(
        "warm mix with sockets: run and judged",
        format!("{judged:.0}/s against {baseline:.1}/s, {ratio:.1} times"),
    );
    Ok(())
}

pub fn memory(node: &Runtime) -> Result<()> {
    let settings = Settings {
        programs: Some(LONG_RUN),
        ..Settings::new(node, SEED)
    };
    // The peak of each fifth of the run.
    let mut peaks = [0.0_f64; 5];
    checked(fuzz::run(node, &settings, |run| {
        let peak = &mut peaks[(run.tally.programs * 5 / (LONG_RUN + 1)) as usize];
        *peak = peak.max(mebibytes("self", "VmRSS").unwrap_or(f64::NAN));
    })?)?;
    row(
        "peak in each fifth of 100,000 programs",
        format!("{peaks:.1?} MiB"),
    );
    row(
        "last fifth against first",
        format!("{:.2} times", peaks[4] / peaks[0]),
    );
    Ok(())
}

/// Shrinking a finding would take the time that is being measured.
fn checked(outcome: Campaign) -> Result<Campaign> {
    if let Some(miss) = outcome.draws.misses.first() {
        return Err(Error::message(format!("steering missed:\n{}", miss.script)));
    }
    match outcome.findings.first() {
        Some(finding) => Err(Error::message(format!(
            "a violation on Node:\n{}",
            finding.script
        ))),
        None => Ok(outcome),
    }
}

/// The files are written beforehand and the output is dropped, so only the processes are timed.
fn new_processes_a_second(node: &Runtime, settings: &Settings) -> Result<f64> {
    let (folder, stage) = (Scratch::new()?, Stage::new()?);
    let programs = (0..)
        .map(|position| Generated::at(position, settings.seed, &settings.mix))
        .filter(|program| {
            settings.processes != Processes::Warm || Warm::is_safe(node, &program.script)
        })
        .take(BASELINE_PROGRAMS)
        .map(|Generated { seed, script }| {
            let program = stage.program(&script);
            folder.program(&seed.to_string(), &program.source, program.module_type)
        })
        .collect::<Result<Vec<_>>>()?;
    let started = Instant::now();
    // Two for each core, so that a sleeping program leaves no core idle.
    let runs = threads::map(&programs, 2 * settings.jobs.get(), |program| {
        run_alone(node, program)
    });
    runs.into_iter().collect::<Result<()>>()?;
    Ok(programs.len() as f64 / started.elapsed().as_secs_f64())
}

pub fn run_alone(node: &Runtime, program: &Program) -> Result<()> {
    let Kind::External(binary) = &node.kind else {
        return Err(Error::message("the benchmark needs a binary of Node"));
    };
    let mut command: Command = binary.command(program);
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.map(drop).map_err(Error::io("run Node"))
}
