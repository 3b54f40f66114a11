//! The preloaded library (`library.c`), set out for child processes to load.

use std::path::{Path, PathBuf};

use loop_litmus_reference::{Program, Schedule};

use crate::error::{Error, Result};
use crate::process::Scratch;
use crate::runtime::{Family, Runtime};

/// Empty on systems other than Linux.
const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/steer.so"));

/// Node 10 reads the clock at other places than those that a schedule counts.
const OLDEST_NODE: u32 = 11;

#[derive(Debug)]
pub struct Library {
    path: PathBuf,
    _folder: Scratch,
}

impl Library {
    /// Writes the library to a temporary folder, or says why it is of no use for `runtime`.
    pub(super) fn install(runtime: &Runtime) -> Result<Self> {
        let major = runtime.identity.version.split('.').next();
        let major = major.and_then(|major| major.parse::<u32>().ok());
        if BYTES.is_empty() {
            return Err(Error::message("steering needs Linux"));
        } else if runtime.identity.family != Family::Node {
            return Err(Error::message("it is not Node"));
        } else if major.is_some_and(|major| major < OLDEST_NODE) {
            return Err(Error::message(format!(
                "steering needs Node {OLDEST_NODE} or later"
            )));
        }
        let folder = Scratch::new()?;
        let path = folder.write("steer.so", BYTES)?;
        if path.to_str().is_none_or(|path| path.contains([' ', ':'])) {
            return Err(Error::message(format!(
                "LD_PRELOAD cannot name a file in {}; set TMPDIR to a path with no space or colon",
                folder.path().display()
            )));
        }
        Ok(Self {
            path,
            _folder: folder,
        })
    }

    /// For `process.dlopen`, which gives the function that starts a schedule.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the process that runs `program` load the library before anything else.
    pub fn preload_into(&self, program: &mut Program) {
        let list = program.env.entry("LD_PRELOAD".to_owned()).or_default();
        *list = format!("{} {list}", self.path.display());
    }
}

/// A schedule as the library takes it: triples of an event's kind, its count and a value.
pub fn steps(schedule: &Schedule) -> Vec<u32> {
    const TIMER_CALL: u32 = 0;
    const TIMERS_PHASE: u32 = 1;
    const POLL: u32 = 2;
    let mut steps = Vec::new();
    for (event, delays) in [
        (TIMER_CALL, &schedule.timer_calls),
        (TIMERS_PHASE, &schedule.timer_phases),
    ] {
        for (&count, &ms) in delays {
            steps.extend([event, count, u32::try_from(ms).unwrap_or(u32::MAX)]);
        }
    }
    for (&count, jobs) in &schedule.polls {
        steps.extend(jobs.iter().flat_map(|&job| [POLL, count, job]));
    }
    steps
}

/// Whether the run may turn on when V8 posts a task of its own, which the library does not steer.
pub fn needs_luck(schedule: &Schedule) -> bool {
    !schedule.choices.is_empty()
}
