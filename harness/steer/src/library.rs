//! The preloaded library, set out for child processes to load.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::Schedule;
use loop_litmus_process::Scratch;
use loop_litmus_process::{Error, Result};

use super::codes::{STEP_POLL, STEP_TIMER_CALL, STEP_TIMERS_PHASE};

/// Empty on systems other than Linux.
const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steer.so"));

#[derive(Debug)]
pub struct Library {
    path: PathBuf,
    folder: Scratch,
}

impl Library {
    /// Unless it is told otherwise, it plays `s1` schedules.
    pub fn install() -> Result<Self> {
        if BYTES.is_empty() {
            return Err(Error::message("steering needs Linux"));
        }
        let folder = Scratch::private()?;
        let path = folder.write("steer.so", BYTES)?;
        Ok(Self { path, folder })
    }

    /// For `process.dlopen`, which gives the function that starts a schedule.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the scripts that go with it belong.
    pub(super) fn folder(&self) -> &Scratch {
        &self.folder
    }

    /// Makes the process that gets these variables load the library before anything else.
    pub fn preload_into(&self, variables: &mut BTreeMap<String, String>) {
        let list = variables.entry("LD_PRELOAD".to_owned()).or_default();
        *list = format!("{} {list}", self.path.display());
    }
}

/// A schedule as the library takes it: triples of an event's kind, its count and a value.
pub fn steps(schedule: &Schedule) -> Vec<u32> {
    let mut steps = Vec::new();
    for (event, delays) in [
        (STEP_TIMER_CALL, &schedule.timer_calls),
        (STEP_TIMERS_PHASE, &schedule.timer_phases),
    ] {
        for (&count, &ms) in delays {
            steps.extend([event.into(), count, u32::try_from(ms).unwrap_or(u32::MAX)]);
        }
    }
    for (&count, jobs) in &schedule.polls {
        steps.extend(jobs.iter().flat_map(|&job| [STEP_POLL.into(), count, job]));
    }
    steps
}

/// Whether the run may turn on when V8 posts a task of its own, which the library does not steer.
pub fn needs_luck(schedule: &Schedule) -> bool {
    !schedule.choices.is_empty()
}
