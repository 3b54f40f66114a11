//! Runs a user's own command for as long as a watcher lets it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use loop_litmus_data::Ending;

use super::scratch::temporary_folder;
use super::{Captured, Child, ending_of, interrupted};
use crate::{Error, Result};

const NAP: Duration = Duration::from_millis(2);
const WATCH_EVERY: Duration = Duration::from_millis(20);
const TAIL_BYTES: u64 = 1 << 20;

/// Where a command's two streams go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// To the user.
    Shown,
    /// Into one file, of which the end is kept, however much is printed.
    Tail,
}

/// `watch` is given the time so far. If it breaks, the command is killed and counts as hung.
pub fn attend(
    mut command: Command,
    input: Option<&Path>,
    output: Output,
    watch: &mut dyn FnMut(Duration) -> ControlFlow<()>,
) -> Result<Captured> {
    command.stdin(super::standard_input(input)?);
    let tail = (output == Output::Tail).then(|| Tail::attach(&mut command));
    let tail = (tail.transpose()).map_err(Error::io("make a file for a command's output"))?;
    let (started, mut watched) = (Instant::now(), Duration::ZERO);
    let mut child = Child::spawn(command)?;
    let ending = loop {
        match child.try_wait()? {
            _ if interrupted() => return Err(Error::Interrupted),
            Some(status) => break ending_of(status),
            None => thread::sleep(NAP),
        }
        if started.elapsed() >= watched + WATCH_EVERY {
            watched = started.elapsed();
            tail.iter().for_each(Tail::free_the_rest);
            if watch(watched).is_break() {
                break Ending::Hung;
            }
        }
    };
    let elapsed = started.elapsed();
    drop(child);
    let output = tail.map(Tail::read).transpose();
    Ok(Captured {
        output: (output.map_err(Error::io("read a command's output"))?).unwrap_or_default(),
        stderr: String::new(),
        ending,
        elapsed,
    })
}

struct Tail(File);

impl Tail {
    fn attach(command: &mut Command) -> io::Result<Self> {
        let file = tempfile::tempfile_in(temporary_folder())?;
        command.stdout(file.try_clone()?).stderr(file.try_clone()?);
        Ok(Self(file))
    }

    fn start(&self) -> u64 {
        let size = self.0.metadata().map_or(0, |metadata| metadata.len());
        size.saturating_sub(TAIL_BYTES)
    }

    /// So that a flood does not fill the disk.
    fn free_the_rest(&self) {
        #[cfg(target_os = "linux")]
        if let Ok(length @ 1..) = libc::off_t::try_from(self.start()) {
            let file = std::os::fd::AsRawFd::as_raw_fd(&self.0);
            let how = libc::FALLOC_FL_PUNCH_HOLE | libc::FALLOC_FL_KEEP_SIZE;
            // SAFETY: `fallocate` touches no memory.
            unsafe { libc::fallocate(file, how, 0, length) };
        }
    }

    fn read(mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.0.seek(SeekFrom::Start(self.start()))?;
        self.0.take(TAIL_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        command
    }

    #[test]
    fn the_end_of_a_flood_is_kept() {
        let flood = shell("head -c 20000000 /dev/zero; echo last >&2");
        let run = attend(
            flood,
            None,
            Output::Tail,
            &mut |_| ControlFlow::Continue(()),
        )
        .unwrap();
        assert_eq!(run.ending, Ending::Exited(0));
        assert_eq!(run.output.len() as u64, TAIL_BYTES);
        assert!(run.output.ends_with("last\n"));
    }

    #[test]
    fn the_watcher_ends_a_run() {
        let run = attend(shell("sleep 100"), None, Output::Tail, &mut |_| {
            ControlFlow::Break(())
        });
        assert_eq!(run.unwrap().ending, Ending::Hung);
    }
}
