//! Runs of a user's own command, which the library follows into every process that it starts.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use loop_litmus_data::{Address, Delays};
use loop_litmus_process::{Heirs, Result, Scratch};

use super::codes::POINT_DATE;
use super::pulse::{COMPANY_FILE, read_clock};
use super::shake::HuntedShaking;
use super::{Clock, Event, Explorer, Pulse, RunFolder, Trace, Unsteered, unsteered};

/// Coverage tools leave out what is in `node_modules`. `policy/hunt/script.c` knows this path too.
const SCRIPTS_FOLDER: &str = "node_modules/loop-litmus";

/// One such run. Whatever it started is killed when this is dropped.
#[derive(Debug)]
pub struct HuntedRun {
    // First, so that it is dropped while the folder is still there.
    _heirs: Heirs,
    shaking: Option<HuntedShaking>,
    folder: RunFolder,
}

impl Explorer {
    /// Saves a script for hunted runs. Each Node and each worker of theirs loads `main.cjs`.
    pub fn add_hunt_script(&self, name: &str, source: &str) -> Result<()> {
        (self.add_script(&format!("{SCRIPTS_FOLDER}/{name}"), source)).map(drop)
    }

    /// Prepares `command`. With no `steering`, its Nodes load the script and are left to themselves.
    pub fn follow(
        &self,
        command: &mut Command,
        steering: Option<(&Delays, Clock)>,
    ) -> Result<HuntedRun> {
        let folder = RunFolder::within(Scratch::private()?);
        let (manner, shift) = match steering {
            None => ('p', 0),
            Some((delays, clock)) => {
                folder.write_schedule(&delays.0)?;
                folder.write(COMPANY_FILE, "")?;
                let manner = match clock {
                    Clock::Real => 'r',
                    Clock::Skipping => 's',
                    Clock::Slowed => 'w',
                };
                (manner, date_shift(delays))
            }
        };
        // The first process comes of no spawn, and is not late.
        let mut variable = OsString::from(format!("{manner} 0 0 {shift} "));
        variable.push(folder.path());
        // Ours is last, since a sanitizer's must be first.
        let mut preloads = OsString::new();
        if let Some(others) = std::env::var_os("LD_PRELOAD") {
            preloads.extend([others, ":".into()]);
        }
        preloads.push(self.library().path());
        command
            .env("LOOP_LITMUS_HUNT", variable)
            .env("LD_PRELOAD", preloads);
        Ok(HuntedRun {
            _heirs: Heirs::of(folder.path()),
            shaking: steering
                .and_then(|(delays, _)| HuntedShaking::in_folder(folder.path(), delays)),
            folder,
        })
    }
}

/// From now to the date at which the run is to start, in nanoseconds, as two's complement.
fn date_shift(delays: &Delays) -> u64 {
    let address = Address {
        scope: 0,
        kind: POINT_DATE,
        number: 1,
        turn: 0,
    };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let date = delays.0.get(&address).filter(|seconds| **seconds > 0);
    let date = date.map_or(now, |seconds| Duration::from_secs((*seconds).into()));
    date.as_nanos().wrapping_sub(now.as_nanos()) as u64
}

impl HuntedRun {
    pub fn folder(&self) -> &RunFolder {
        &self.folder
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn pulse(&self, elapsed: Duration) -> Pulse<'_> {
        let [skipped, stuck_for] = read_clock(self.path());
        let shaken = self.shaking.as_ref().map(HuntedShaking::stuck_for);
        Pulse {
            elapsed,
            skipped,
            stuck_for: stuck_for.max(shaken.unwrap_or_default()),
            folder: self.path(),
        }
    }

    /// Once the command has ended: one for each process that was steered or shaken, and what was
    /// neither, or not to its end.
    pub fn traces(&mut self, command: &str) -> Result<(Vec<Trace>, Vec<Unsteered>)> {
        let mut traces = self.folder.traces()?;
        let shaken = self
            .shaking
            .take()
            .map_or(Vec::new(), HuntedShaking::finish);
        let mut runtimes = self.folder.read_all("unsteered.")?;
        runtimes.retain(|(_, text)| shaken.is_empty() || !unsteered::is_silent(text));
        for more in shaken {
            match traces.iter_mut().find(|own| own.process == more.process) {
                Some(own) => own.events.extend(more.events),
                None => traces.push(more),
            }
        }
        // A Bun or a Deno that only starts something else runs no script.
        let is_start = |event: &Event| matches!(event, Event::Begin(_));
        traces.retain(|trace| trace.events.iter().any(is_start));
        let runtimes = runtimes.iter().map(|(_, text)| unsteered::runtime(text));
        let mut all: Vec<_> = runtimes.chain(unsteered::gaps(&traces, command)).collect();
        all.sort();
        all.dedup();
        Ok((traces, all))
    }
}
