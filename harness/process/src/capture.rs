//! Runs a command to its end or its deadline, and collects what it printed.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use loop_litmus_data::{Ending, NoVerdict, Streams};

use super::{Child, interrupted};
use crate::{Error, Result};

/// A run that prints more is stopped, and gets no verdict.
pub const MAX_OUTPUT_BYTES: u64 = 16 << 20;

const LEAST_NAP: Duration = Duration::from_millis(1);
const LONGEST_NAP: Duration = Duration::from_millis(10);

/// What a finished command left.
#[derive(Clone, Debug)]
pub struct Captured {
    /// Standard output, or both streams unless [`Streams::Stdout`] was asked for.
    pub output: String,
    /// Empty when the streams were merged.
    pub stderr: String,
    pub ending: Ending,
    pub elapsed: Duration,
}

/// Output goes to regular files: on a pipe Node's large writes are asynchronous, which changes
/// the order of callbacks, and they are lost at `process.exit`.
pub fn capture(
    mut command: Command,
    input: Option<&Path>,
    streams: Streams,
    timeout: Duration,
) -> Result<Captured> {
    command.stdin(standard_input(input)?);
    let files = OutputFiles::attach(&mut command, streams)
        .map_err(Error::io("make a temporary file for a program's output"))?;
    let started = Instant::now();
    let mut child = Child::spawn(command)?;
    let ending = loop {
        let status = child.try_wait()?;
        if interrupted() {
            return Err(Error::Interrupted);
        }
        check_output_size(files.largest_size())?;
        match status {
            Some(status) => break ending_of(status),
            None if started.elapsed() >= timeout => break Ending::Hung,
            // Often at first, since most runs are short.
            None => thread::sleep((started.elapsed() / 32).clamp(LEAST_NAP, LONGEST_NAP)),
        }
    };
    let elapsed = started.elapsed();
    drop(child);
    let read = |file| read_text(file).map_err(Error::io("read a program's output"));
    Ok(Captured {
        output: read(files.output)?,
        stderr: read(files.stderr)?,
        ending,
        elapsed,
    })
}

/// Never the terminal: in a process group of its own, reading that would stop the command.
pub fn standard_input(file: Option<&Path>) -> Result<Stdio> {
    let open =
        |path: &Path| File::open(path).map_err(Error::io(format!("read {}", path.display())));
    file.map_or(Ok(Stdio::null()), |path| Ok(open(path)?.into()))
}

/// Refuses an output past [`MAX_OUTPUT_BYTES`].
pub fn check_output_size(bytes: u64) -> Result<(), NoVerdict> {
    if bytes <= MAX_OUTPUT_BYTES {
        return Ok(());
    }
    let limit = MAX_OUTPUT_BYTES >> 20;
    Err(NoVerdict::inconclusive(format!(
        "the runtime printed more than the limit of {limit} MiB of output"
    )))
}

struct OutputFiles {
    output: File,
    stderr: File,
}

impl OutputFiles {
    fn attach(command: &mut Command, streams: Streams) -> io::Result<Self> {
        let new_file = || tempfile::tempfile_in(super::scratch::temporary_folder());
        let (output, stderr) = (new_file()?, new_file()?);
        let for_stderr = match streams {
            Streams::Stdout => &stderr,
            Streams::Merged | Streams::Either => &output,
        };
        command
            .stdout(output.try_clone()?)
            .stderr(for_stderr.try_clone()?);
        Ok(Self { output, stderr })
    }

    fn largest_size(&self) -> u64 {
        let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
        size(&self.output).max(size(&self.stderr))
    }
}

fn read_text(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn ending_of(status: ExitStatus) -> Ending {
    status
        .code()
        .map_or_else(|| Ending::Crashed(status.to_string()), Ending::Exited)
}
