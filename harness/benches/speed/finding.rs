//! Time to find: how soon the fuzzer first catches each broken rule, and each bug of Bun and Deno.

use std::time::{Duration, Instant};

use loop_litmus::error::{Error, Result};
use loop_litmus::fuzz::findings::Cause;
use loop_litmus::fuzz::{self, Cold, Generated, Oracle, Settings, mix_for, need_of};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime, RuntimeOptions};
use loop_litmus_generator::Feature;
use loop_litmus_reference::{Rule, Verdict};

use crate::{SEED, median, row};

const SEEDS_FOR_A_BREAK: u64 = 9;
const MOST_PROGRAMS: u64 = 5000;

const SEEDS_FOR_A_RUNTIME: usize = 3;
/// As long as `fuzz` runs by default.
const TIME: Duration = Duration::from_secs(60);

/// The loop with one rule broken stands in as the runtime, on one thread.
pub fn breaks(node: &Runtime) -> Result<()> {
    let options = RuntimeOptions {
        profile: Some(node.profile.clone()),
        ..RuntimeOptions::default()
    };
    let mut medians = Vec::new();
    for rule in Rule::all().filter(|rule| rule.broken(&node.profile).is_some()) {
        let broken = open(&format!("reference:break={}", rule.name), &options)?;
        let catches = (SEED..SEED + SEEDS_FOR_A_BREAK).map(|seed| first_catch(&broken, rule, seed));
        let (programs, times): (Vec<_>, Vec<_>) = catches.collect::<Result<_>>()?;
        medians.push((median(programs), median(times), rule.name));
    }
    medians.sort();
    let figure = |programs: u64, time: Duration| match programs {
        ..=MOST_PROGRAMS => format!("{programs} programs, {time:.0?}"),
        _ => format!("not in {MOST_PROGRAMS} programs"),
    };
    for (programs, time, name) in &medians {
        row(name, figure(*programs, *time));
    }
    let (programs, times) = medians.iter().map(|it| (it.0, it.1)).unzip();
    row(
        &format!("median of {} rules", medians.len()),
        figure(median(programs), median(times)),
    );
    let count = medians.len().div_ceil(10);
    let slowest = || medians.iter().rev().take(count);
    let programs = slowest().map(|it| it.0).sum::<u64>() / count as u64;
    let time = slowest().map(|it| it.1).sum::<Duration>() / count as u32;
    row("mean of the slowest tenth", figure(programs, time));
    Ok(())
}

/// How many programs it takes to get a violation, and how long. Shrinking is no part of it.
fn first_catch(broken: &Runtime, rule: &Rule, seed: u64) -> Result<(u64, Duration)> {
    let oracle = Oracle::for_generated(&broken.profile)?;
    let mut cold = Cold::new(broken, &oracle, DEFAULT_TIMEOUT);
    let mut mix = mix_for(&broken.profile);
    mix.features
        .extend((need_of(rule) == Some("sockets")).then_some(Feature::Sockets));
    let started = Instant::now();
    for position in 0..MOST_PROGRAMS {
        let script = Generated::at(position, seed, &mix).script;
        let seen = match cold.observe(&script) {
            Err(Error::NoVerdict(_)) => continue,
            other => other?,
        };
        if let Verdict::Violation(_) = oracle.judge(oracle.program(&script), &seen)? {
            return Ok((position + 1, started.elapsed()));
        }
    }
    Ok((MOST_PROGRAMS + 1, started.elapsed()))
}

/// The time until each cause is shrunk, confirmed and named, in a run with no flags.
pub fn causes(_: &Runtime) -> Result<()> {
    for name in ["bun", "deno"] {
        let Ok(runtime) = open(name, &RuntimeOptions::default()) else {
            row(name, "not on PATH");
            continue;
        };
        let mut found = times_by_cause(&runtime)?;
        found.sort_by_key(|(_, times)| median(times.to_vec()));
        for (cause, times) in found {
            let runs = times.iter().filter(|time| **time != Duration::MAX).count();
            let time = match median(times.to_vec()) {
                Duration::MAX => format!("over {TIME:?}"),
                time => format!("{time:.1?}"),
            };
            let figure = format!("{time}; in {runs} of {SEEDS_FOR_A_RUNTIME} runs");
            row(&format!("{name}: {cause}"), figure);
        }
    }
    Ok(())
}

/// `Duration::MAX` stands for a run that did not find the cause.
fn times_by_cause(runtime: &Runtime) -> Result<Vec<(Cause, [Duration; SEEDS_FOR_A_RUNTIME])>> {
    let mut found: Vec<(Cause, [Duration; SEEDS_FOR_A_RUNTIME])> = Vec::new();
    for index in 0..SEEDS_FOR_A_RUNTIME {
        let settings = Settings {
            time: Some(TIME),
            ..Settings::new(runtime, SEED + index as u64)
        };
        fuzz::run(runtime, &settings, |run| {
            for finding in run.findings.iter().filter(|it| it.cold.hits > 0) {
                let old = found.iter().position(|it| it.0.overlaps(&finding.cause));
                let at = old.unwrap_or_else(|| {
                    found.push((finding.cause.clone(), [Duration::MAX; SEEDS_FOR_A_RUNTIME]));
                    found.len() - 1
                });
                let time = &mut found[at].1[index];
                *time = run.elapsed.min(*time);
            }
        })?;
    }
    Ok(found)
}

fn open(name: &str, options: &RuntimeOptions) -> Result<Runtime> {
    Runtime::open(&name.parse().map_err(Error::Message)?, options)
}
