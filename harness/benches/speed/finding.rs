//! Time to find: how soon the fuzzer first catches each broken rule, and each bug of Bun and Deno.

use std::fmt;
use std::time::{Duration, Instant};

use loop_litmus::engine::Engines;
use loop_litmus::error::{Error, Result};
use loop_litmus::fuzz::{self, Generated, Rig, Settings, mix_for, need_of};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime};
use loop_litmus_data::{Rule, Verdict};
use loop_litmus_generator::{Feature, Mix};
use loop_litmus_reports::Cause;

use crate::{SEED, median, row};

const SEEDS_FOR_A_BREAK: u64 = 5;
const MOST_PROGRAMS: u64 = 1000;

const SEEDS_FOR_A_RUNTIME: usize = 3;
/// As long as `fuzz` runs by default.
const TIME: Duration = Duration::from_secs(60);

/// What it took to get a violation. A rule that was not caught counts as caught by the last program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    programs: u64,
    time: Duration,
}

/// The loop with one rule broken stands in as the runtime, on one thread.
pub fn breaks(node: &Runtime) -> Result<()> {
    let (mut guided, mut unguided) = (Vec::new(), Vec::new());
    for rule in Rule::all().filter(|rule| rule.broken(&node.profile).is_some()) {
        let broken = Runtime::named(
            &format!("reference:break={}", rule.name),
            Some(node.profile.clone()),
        )?;
        let mut mix = mix_for(&broken.profile);
        mix.features
            .extend((need_of(rule) == Some("sockets")).then_some(Feature::Sockets));
        let with = median_catch(&broken, &mix)?;
        mix.is_guided = false;
        let without = median_catch(&broken, &mix)?;
        row(rule.name, format!("{with}; unguided {without}"));
        guided.push(with);
        unguided.push(without);
    }
    let (with, without) = (Cost::median(&guided), Cost::median(&unguided));
    let rules = format!("median of {} rules", guided.len());
    row(&rules, format!("{with}; unguided {without}"));
    let (with, without) = (Cost::slowest_tenth(guided), Cost::slowest_tenth(unguided));
    let ratio = with.time.div_duration_f64(without.time);
    let figure = format!("{with}; unguided {without}; {ratio:.2} times the time");
    row("mean of the slowest tenth", figure);
    Ok(())
}

fn median_catch(broken: &Runtime, mix: &Mix) -> Result<Cost> {
    let catches = (SEED..SEED + SEEDS_FOR_A_BREAK).map(|seed| first_catch(broken, mix, seed));
    Ok(Cost::median(&catches.collect::<Result<Vec<_>>>()?))
}

/// Shrinking is no part of it.
fn first_catch(broken: &Runtime, mix: &Mix, seed: u64) -> Result<Cost> {
    let rig = Rig::new(broken, mix, &Engines::default(), DEFAULT_TIMEOUT)?;
    let mut cold = rig.cold();
    let (started, mut programs) = (Instant::now(), 0);
    while programs < MOST_PROGRAMS {
        let script = Generated::at(programs, seed, mix).script;
        programs += 1;
        let seen = match cold.observe(&script) {
            Err(Error::NoVerdict(_)) => continue,
            other => other?,
        };
        if let Verdict::Violation(_) = rig.judge(&script)?.verdict(&seen) {
            break;
        }
    }
    let time = started.elapsed();
    Ok(Cost { programs, time })
}

impl Cost {
    fn median(costs: &[Self]) -> Self {
        Self {
            programs: median(costs.iter().map(|cost| cost.programs).collect()),
            time: median(costs.iter().map(|cost| cost.time).collect()),
        }
    }

    /// The mean of the tenth that took the most programs.
    fn slowest_tenth(mut costs: Vec<Self>) -> Self {
        costs.sort();
        let count = costs.len().div_ceil(10);
        let slowest = || costs.iter().rev().take(count);
        Self {
            programs: slowest().map(|cost| cost.programs).sum::<u64>() / count as u64,
            time: slowest().map(|cost| cost.time).sum::<Duration>() / count as u32,
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_more = if self.programs == MOST_PROGRAMS {
            " or more"
        } else {
            ""
        };
        write!(f, "{}{or_more} programs, {:.0?}", self.programs, self.time)
    }
}

/// The time until each cause is shrunk, confirmed and named, in a run with no flags.
pub fn causes(_: &Runtime) -> Result<()> {
    for name in ["bun", "deno"] {
        let Ok(runtime) = Runtime::named(name, None) else {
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
            for finding in run.findings.iter().filter(|it| it.is_confirmed()) {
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
