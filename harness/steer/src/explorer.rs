//! Hands a schedule to the library, and takes its traces back.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use loop_litmus_data::Points;
use loop_litmus_process::{Detached, Scratch};
use loop_litmus_process::{Error, Result};

use super::{Library, Trace};

/// The library, set out for any number of runs.
#[derive(Debug)]
pub struct Explorer {
    library: Library,
}

/// How the library steers.
#[derive(Clone, Copy, Debug)]
pub enum Mode {
    /// A virtual clock, and numbered choices.
    Search,
    /// The real clock, and delays.
    Hunt,
}

/// Where one run's schedule and traces are kept.
#[derive(Debug)]
pub struct RunFolder {
    // First, so that it is dropped while the folder is still there.
    _detached: Detached,
    folder: Scratch,
}

impl Explorer {
    pub fn install() -> Result<Self> {
        Library::install().map(|library| Self { library })
    }

    /// Saves a script for Node to preload. Its path has no space in it.
    pub fn add_script(&self, name: &str, source: &str) -> Result<PathBuf> {
        self.library.folder().write(name, source)
    }

    /// Makes every Node that `command` starts follow `points`, once a script tells it to begin.
    pub fn steer(
        &self,
        command: &mut Command,
        other_preloads: Option<OsString>,
        mode: Mode,
        points: &Points,
    ) -> Result<RunFolder> {
        let run = RunFolder::new()?;
        let folder = &run.folder;
        let line = |(at, value): (&loop_litmus_data::Address, &u32)| {
            format!(
                "{} {} {} {} {value}\n",
                at.scope, at.kind, at.number, at.turn
            )
        };
        folder.write("schedule", points.0.iter().map(line).collect::<String>())?;
        let mut preloads = OsString::from(self.library.path());
        if let Some(others) = other_preloads {
            preloads.push(" ");
            preloads.push(others);
        }
        let mode = match mode {
            Mode::Search => "search",
            Mode::Hunt => "hunt",
        };
        command
            .env("LD_PRELOAD", preloads)
            .env("LOOP_LITMUS_MODE", mode)
            .env("LOOP_LITMUS_RUN", folder.path());
        Ok(run)
    }
}

impl RunFolder {
    pub fn new() -> Result<Self> {
        let folder = Scratch::new()?;
        Ok(Self {
            _detached: Detached::watch(folder.path()),
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// One for each process that was steered, in no particular order.
    pub fn traces(&self) -> Result<Vec<Trace>> {
        let reading = || Error::io("read the trace of a steered run");
        let mut traces = Vec::new();
        for entry in fs::read_dir(self.folder.path()).map_err(reading())? {
            let entry = entry.map_err(reading())?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(process) = name.strip_prefix("trace.").and_then(|id| id.parse().ok()) {
                let bytes = fs::read(entry.path()).map_err(reading())?;
                traces.push(Trace::parse(process, &String::from_utf8_lossy(&bytes)));
            }
        }
        Ok(traces)
    }
}
