//! The preloaded library, set out for child processes to load.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::Schedule;
use loop_litmus_process::Scratch;
use loop_litmus_process::{Error, Result};

use super::c_library::CLibrary;
use super::codes::{STEP_POLL, STEP_TIMER_CALL, STEP_TIMERS_PHASE};

/// Each is empty unless `build.rs` had a compiler for it.
const FOR_GLIBC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steer-gnu.so"));
const FOR_MUSL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steer-musl.so"));

#[derive(Debug)]
pub struct Library {
    path: PathBuf,
    folder: Scratch,
}

impl Library {
    /// Unless it is told otherwise, it plays `s1` schedules.
    pub fn install() -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(Error::message("steering needs Linux"));
        }
        let c_library = CLibrary::of_node();
        let bytes = match c_library {
            CLibrary::Glibc => FOR_GLIBC,
            CLibrary::Musl => FOR_MUSL,
        };
        if bytes.is_empty() {
            return Err(Error::message(format!(
                "Node here is linked against {}, and this build of loop-litmus cannot steer \
                 that; use a released binary, or build it on this system",
                c_library.name()
            )));
        }
        let folder = Scratch::private()?;
        let path = folder.write("steer.so", bytes)?;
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
