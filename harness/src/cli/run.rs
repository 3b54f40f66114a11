//! `run`: a program on the model, in the real world.

use std::io::{self, Write};
use std::time::Duration;

use loop_litmus_data::Stream;

use super::args::{ProfileArgs, ProgramArgs, seconds};
use super::exit::Exit;
use crate::error::Result;

/// What a shell reports for a process that SIGPIPE ended.
const CLOSED_PIPE: i32 = 141;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    /// Stop the program after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

pub fn run(args: Args) -> Result<Exit> {
    let profile = args.profile.or_default();
    let program = args.program.load(&profile)?;
    let code = loop_litmus_reference::run(&program, &profile, args.timeout, write)??;
    Ok(Exit::Program(code))
}

fn write(stream: Stream, text: &str) {
    let written = match stream {
        Stream::Stdout => {
            let mut stdout = io::stdout().lock();
            // Flushed, so that half a line keeps its place among the lines of stderr.
            stdout.write_all(text.as_bytes()).and(stdout.flush())
        }
        Stream::Stderr => io::stderr().write_all(text.as_bytes()),
    };
    // As in `run ticker.js | head`: nobody reads on, and the program may never end.
    if written.is_err_and(|why| why.kind() == io::ErrorKind::BrokenPipe) {
        std::process::exit(CLOSED_PIPE);
    }
}
