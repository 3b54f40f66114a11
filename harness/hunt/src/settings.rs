//! What a hunt is asked to do, and whom it tells how it goes.

use std::time::Duration;

use loop_litmus_process::Error;
use loop_litmus_reports::hunt::{Baseline, Cause, Flake, Hunt};

pub struct Settings {
    pub runs: u32,
    /// A deadline for everything.
    pub time: Option<Duration>,
    pub seed: u64,
    pub max_stall_ms: u32,
    pub jobs: usize,
    /// A run that has not ended after this long never will.
    pub timeout: Duration,
    pub vary: Vec<Cause>,
    /// Only the tests whose name has this in it are hunted.
    pub only: Option<String>,
    pub baseline: Option<Baseline>,
}

pub trait Observer: Sync {
    /// Called several times a second.
    fn progress(&self, progress: &Progress);
    /// A new failure has passed its controls.
    fn found(&self, hunt: &Hunt, flake: &Flake);
    /// The hunt cannot go on, but has found something.
    fn cut_short(&self, error: &Error);
}

pub struct Progress<'a> {
    pub doing: &'a str,
    /// Of the run under way.
    pub tests_ended: usize,
    pub time_left: Option<Duration>,
}
