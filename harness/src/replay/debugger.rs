//! A replay that waits for a debugger. Loop time is virtual, so a breakpoint changes no race.

use std::fs::File;
use std::io::{self, Read, Write};
use std::thread;
use std::time::Duration;

use loop_litmus_data::{Observation, Order, Streams};
use loop_litmus_process::{self as process, Captured, Child};
use loop_litmus_reference::Model;

use super::{Replay, ReplayOptions, Replayer, is_order};
use crate::error::{Error, Result};

const NAP: Duration = Duration::from_millis(20);

/// What Node itself says on stderr when it is being debugged.
const INSPECTOR_LINES: [&str; 5] = [
    "Debugger listening on ws://",
    "Debugger ending on ws://",
    "Debugger attached.",
    "For help, see: https://nodejs.org/",
    "Waiting for the debugger to disconnect...",
];

/// Replays `order` with no time limit, and passes the output on as it comes.
pub fn under_debugger(
    replayer: &Replayer,
    model: &mut Model,
    order: &Order,
    options: &ReplayOptions,
    port: u16,
) -> Result<Replay> {
    if replayer.library().is_err() {
        return Err(Error::message(
            "--inspect needs the steering library: on a real clock, every breakpoint is a stall",
        ));
    }
    let mut program = model.program().clone();
    program.runtime_args.push(format!("--inspect-brk={port}"));
    let (mut command, folder) = replayer.command(&program, &order.schedule)?;
    command.stdin(process::standard_input(program.stdin.as_deref())?);
    let path = folder.write("output", "")?;
    let mut attach = || {
        let file = File::options().append(true).open(&path)?;
        if options.streams != Streams::Stdout {
            command.stderr(file.try_clone()?);
        }
        command.stdout(file);
        File::open(&path)
    };
    let file = attach().map_err(Error::io("open a file for the program's output"))?;
    let captured = follow_output(Child::spawn(command)?, file)?;

    let ending = captured.ending.clone();
    let mut observation = Observation::from_text(&captured.output, ending, options.streams);
    let is_inspectors = |line: &String| INSPECTOR_LINES.iter().any(|own| line.starts_with(own));
    observation.lines.retain(|line| !is_inspectors(line));
    Ok(Replay {
        witnessed: is_order(model, &observation, order, &options.limits),
        captured,
        observation,
        attempts: 1,
    })
}

/// Copies the file to stdout as it grows, until the child ends.
fn follow_output(mut child: Child, mut file: File) -> Result<Captured> {
    let started = std::time::Instant::now();
    let mut output = Vec::new();
    loop {
        let status = child.try_wait()?;
        let shown = output.len();
        file.read_to_end(&mut output)
            .map_err(Error::io("read the program's output"))?;
        process::check_output_size(output.len() as u64)?;
        // A reader that has gone away is no error.
        let _ = io::stdout().write_all(&output[shown..]);
        let _ = io::stdout().flush();
        match status {
            _ if process::interrupted() => return Err(Error::Interrupted),
            None => thread::sleep(NAP),
            Some(status) => {
                return Ok(Captured {
                    output: String::from_utf8_lossy(&output).into_owned(),
                    stderr: String::new(),
                    ending: process::ending_of(status),
                    elapsed: started.elapsed(),
                });
            }
        }
    }
}
