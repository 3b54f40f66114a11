//! The clock of a hunted run, and how the run is getting on.

use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Real,
    /// Jumps ahead whenever all of the command is idle. Points have the same addresses.
    Skipping,
}

#[derive(Clone, Copy, Debug)]
pub struct Pulse<'a> {
    /// Real time.
    pub elapsed: Duration,
    /// How far the run's clock is ahead of that.
    pub skipped: Duration,
    /// For how long, on the run's clock, nothing has happened with nothing to wait for: no delay,
    /// job or outsider, and no timer.
    pub stuck_for: Duration,
    pub folder: &'a Path,
}
