//! The user's command, and one run of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use loop_litmus_data::{Ending, Points, Streams};
use loop_litmus_process::{self as process, Captured};
use loop_litmus_process::{Error, Result};
use loop_litmus_steer::{Explorer, Mode, RunFolder, Trace};

use super::events::{Journal, read_journals};

macro_rules! scripts {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("preload/", $name)))),+]
    };
}

/// Node is given the last, which loads the others.
const SCRIPTS: [(&str, &str); 5] = scripts!(
    "channel.cjs",
    "runners.cjs",
    "sites.cjs",
    "source-maps.cjs",
    "main.cjs"
);

pub struct Subject {
    pub words: Vec<OsString>,
    explorer: Explorer,
    preload: PathBuf,
}

/// How much is done to a run.
#[derive(Clone, Copy)]
pub(super) enum Steering<'a> {
    /// The runner is listened to, and that is all.
    None,
    Delays(&'a Points),
    /// Also records the lines that start each operation.
    DelaysWithSites(&'a Points),
}

pub(super) struct Run {
    pub captured: Captured,
    pub traces: Vec<Trace>,
    pub journals: Vec<Journal>,
}

impl Subject {
    pub fn new(words: Vec<OsString>, explorer: Explorer) -> Result<Self> {
        let mut preload = PathBuf::new();
        for (name, source) in SCRIPTS {
            preload = explorer.add_script(name, source)?;
        }
        Ok(Self {
            words,
            explorer,
            preload,
        })
    }

    /// As a user would type it.
    pub fn text(&self) -> String {
        shell_words::join(self.words.iter().map(|word| word.to_string_lossy()))
    }

    pub(super) fn run(&self, steering: Steering, timeout: Duration) -> Result<Run> {
        let (command, folder) = self.command(steering)?;
        Ok(Run {
            captured: process::capture(command, Streams::Merged, timeout)?,
            traces: folder.traces()?,
            journals: read_journals(folder.path())?,
        })
    }

    /// Runs it in front of the user. Also gives how many of the delays were reached.
    pub fn replay(&self, points: &Points) -> Result<(Ending, usize)> {
        let (command, folder) = self.command(Steering::Delays(points))?;
        let ending = process::attend(command)?;
        let traces = folder.traces()?;
        let is_reached = |at| {
            traces
                .iter()
                .flat_map(Trace::points)
                .any(|point| point.address == at)
        };
        Ok((
            ending,
            points.0.keys().filter(|at| is_reached(**at)).count(),
        ))
    }

    fn command(&self, steering: Steering) -> Result<(Command, RunFolder)> {
        let (program, arguments) = self
            .words
            .split_first()
            .ok_or_else(|| Error::message("there is no command"))?;
        let mut command = Command::new(program);
        let mut options = OsString::from("--require ");
        options.push(&self.preload);
        options.push(" ");
        options.push(std::env::var_os("NODE_OPTIONS").unwrap_or_default());
        command.args(arguments).env("NODE_OPTIONS", options);
        let points = match steering {
            Steering::None => {
                let folder = RunFolder::new()?;
                command.env("LOOP_LITMUS_RUN", folder.path());
                return Ok((command, folder));
            }
            Steering::Delays(points) => points,
            Steering::DelaysWithSites(points) => {
                command.env("LOOP_LITMUS_SITES", "1");
                points
            }
        };
        // io_uring takes file operations away from the pool.
        command.env("UV_USE_IO_URING", "0");
        let other_preloads = std::env::var_os("LD_PRELOAD");
        let folder = self
            .explorer
            .steer(&mut command, other_preloads, Mode::Hunt, points)?;
        Ok((command, folder))
    }
}
