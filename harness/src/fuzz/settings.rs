//! What a run of the fuzzer does.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use loop_litmus_generator::Mix;
use loop_litmus_reports::{Cause, Gate, Shard};

use super::mix_for;
use crate::engine::{EngineChoice, Engines, Place};
use crate::runtime::{DEFAULT_TIMEOUT, Runtime, threads};

/// Whether programs share a process (warm) or have one each (cold).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Processes {
    /// Warm lanes where the runtime allows them, and cold lanes beside them.
    #[default]
    Both,
    Cold,
    /// Programs that are not safe to run warm are left out.
    Warm,
}

/// Whether Node is steered into orders that the loop draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steering {
    /// In warm lanes beside the others, where that is possible.
    #[default]
    Beside,
    Only,
    Never,
}

/// Whether the runtime is paused at its system calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shakes {
    /// In a lane beside the others and to repeat findings, where that is possible.
    #[default]
    Beside,
    Only,
    Never,
}

/// With neither `programs` nor `time`, it goes on until it is interrupted.
#[derive(Clone, Debug)]
pub struct Settings {
    pub mix: Mix,
    /// Has the Node that findings are put to, and that judges the programs over other APIs.
    pub engines: Engines,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub programs: Option<u64>,
    pub time: Option<Duration>,
    /// Stop at the first finding that fails the gate.
    pub fail_fast: bool,
    pub gate: Gate,
    pub processes: Processes,
    pub steering: Steering,
    pub shakes: Shakes,
    /// How many cores to keep busy.
    pub jobs: NonZeroUsize,
    /// For one cold run.
    pub timeout: Duration,
    /// Causes to look past.
    pub known: Vec<Cause>,
    /// Where findings are saved.
    pub out: Option<PathBuf>,
}

impl Settings {
    pub fn new(runtime: &Runtime, seed: u64) -> Self {
        Self {
            mix: mix_for(&runtime.profile),
            engines: Engines::new(EngineChoice::Model, None, Place::Fresh { jobs: 1 }),
            seed,
            shard: None,
            programs: None,
            time: None,
            fail_fast: false,
            gate: Gate::default(),
            processes: Processes::default(),
            steering: Steering::default(),
            shakes: Shakes::default(),
            jobs: NonZeroUsize::new(threads::cores()).unwrap_or(NonZeroUsize::MIN),
            timeout: DEFAULT_TIMEOUT,
            known: Vec::new(),
            out: None,
        }
    }
}
