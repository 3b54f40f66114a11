//! What a verdict costs, from the source text on: against a start of Node, and by program size.

use std::time::{Duration, Instant};

use loop_litmus::engine::Engines;
use loop_litmus::error::{Error, Result};
use loop_litmus::fuzz::{Generated, Rig, mix_for};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime, Staging};
use loop_litmus_data::{ModuleType, Verdict};
use loop_litmus_process::Scratch;

use crate::fuzzing::run_alone;
use crate::{SEED, median, row};

const PROGRAMS: usize = 101;

pub fn cost(node: &Runtime) -> Result<()> {
    let folder = Scratch::new()?;
    let empty = folder.program("empty", "", ModuleType::CommonJs)?;
    let start = |_| timed(|| run_alone(node, &empty)).map(|(time, ())| time);
    let start = median((0..PROGRAMS).map(start).collect::<Result<_>>()?);
    row("median start of Node", format!("{start:.1?}"));
    let (usual, large) = (median_verdict(node, 30)?, median_verdict(node, 300)?);
    row(
        "30 callbacks against a start of Node",
        format!("{:.3} times", usual.div_duration_f64(start)),
    );
    row(
        "300 callbacks against 30",
        format!("{:.1} times", large.div_duration_f64(usual)),
    );
    Ok(())
}

fn median_verdict(node: &Runtime, callbacks: usize) -> Result<Duration> {
    let mut mix = mix_for(&node.profile);
    mix.callbacks = callbacks..=callbacks;
    let rig = Rig::new(node, &mix, &Engines::default(), DEFAULT_TIMEOUT)?;
    let mut runs = Vec::new();
    for position in 0.. {
        let script = Generated::at(position, SEED, &mix).script;
        let observation = rig.cold().observe(&script)?;
        // A program that exits early or clears its timers is not of the size that it claims.
        if observation.lines.len() * 10 >= callbacks * 8 {
            runs.push((script, observation));
        }
        if runs.len() == PROGRAMS {
            break;
        }
    }
    let (mut times, mut legal) = (Vec::new(), 0);
    for (script, observation) in runs {
        let (time, verdict) = timed(|| Ok(rig.judge(&script)?.verdict(&observation)))?;
        times.push(time);
        if let Verdict::Violation(_) = verdict {
            return Err(Error::message(format!("a violation on Node:\n{script}")));
        }
        legal += usize::from(matches!(verdict, Verdict::Legal(_)));
    }
    let time = median(times);
    row(
        &format!("median verdict, {callbacks} callbacks"),
        format!("{time:.2?}; {legal} of {PROGRAMS} legal, the rest without a verdict"),
    );
    Ok(time)
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(Duration, T)> {
    let started = Instant::now();
    work().map(|result| (started.elapsed(), result))
}
