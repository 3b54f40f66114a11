//! How the command's time and memory grow with a program.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use loop_litmus::error::{Error, Result};
use loop_litmus::runtime::Runtime;
use loop_litmus_process::Scratch;

use crate::{mebibytes, row};

const CHAIN_LINES: usize = 10_000;

pub fn growth(node: &Runtime) -> Result<()> {
    let folder = Scratch::new()?;
    let ticks = "process.nextTick(() => {})";
    let timers = "setTimeout(() => {}, i % 10)";
    for (noun, call, small) in [("ticks", ticks, 100_000), ("timers", timers, 10_000)] {
        let run = |count: u32| {
            folder.write(
                "many.cjs",
                format!("for (let i = 0; i < {count}; i++) {call};\n"),
            )?;
            let (time, memory) = command(node, &folder, &["run", "many.cjs"])?;
            row(
                &format!("run, {count} {noun}"),
                format!("{} ms, {memory:.0} MiB", time.as_millis()),
            );
            Ok::<_, Error>((time, memory))
        };
        let (small, large) = (run(small)?, run(10 * small)?);
        let (time, memory) = (large.0.div_duration_f64(small.0), large.1 / small.1);
        row(
            &format!("ten times the {noun}"),
            format!("{time:.1} times the time, {memory:.1} the memory"),
        );
    }

    let step =
        format!("console.log('step ' + n); if (n < {CHAIN_LINES}) setTimeout(step, 1, n + 1);");
    folder.write(
        "chain.cjs",
        format!("function step(n) {{ {step} }}\nstep(1);\n"),
    )?;
    let lines: Vec<String> = (1..=CHAIN_LINES).map(|n| format!("step {n}\n")).collect();
    folder.write("chain.txt", lines.concat())?;
    let (time, memory) = command(
        node,
        &folder,
        &["check", "chain.cjs", "--output", "chain.txt"],
    )?;
    row(
        "check --output, a 10,000-line chain of timers",
        format!("{} ms, {memory:.0} MiB", time.as_millis()),
    );
    Ok(())
}

/// The wall time and peak memory of a command that must succeed.
fn command(node: &Runtime, folder: &Scratch, arguments: &[&str]) -> Result<(Duration, f64)> {
    let started = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_loop-litmus"))
        .args(arguments)
        .args(["--profile", &node.profile.name])
        .current_dir(folder.path())
        .stdout(Stdio::null())
        .spawn()
        .map_err(Error::io("start loop-litmus"))?;
    let mut peak = f64::NAN;
    loop {
        peak = mebibytes(child.id(), "VmHWM").unwrap_or(peak);
        match child
            .try_wait()
            .map_err(Error::io("wait for loop-litmus"))?
        {
            Some(status) if status.success() => return Ok((started.elapsed(), peak)),
            Some(status) => {
                return Err(Error::message(format!("{arguments:?} ended with {status}")));
            }
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
}
