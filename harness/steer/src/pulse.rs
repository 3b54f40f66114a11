//! The clock of a hunted run, and how the run is getting on.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

/// The memory that the processes of a run share (`policy/hunt/company.h`).
pub(super) const COMPANY_FILE: &str = "company.0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Real,
    /// Jumps ahead whenever all of the command is idle. Points have the same addresses.
    Skipping,
    /// Also runs slowly while the command is at work, as if on a far quicker machine. So neither a
    /// busy machine nor our own cost decides a race with a timer.
    Slowed,
}

#[derive(Clone, Copy, Debug)]
pub struct Pulse<'a> {
    /// Real time.
    pub elapsed: Duration,
    /// How far the run's clock is ahead of that.
    pub skipped: Duration,
    /// For how long, on the run's clock, nothing has happened with nothing to wait for: no delay,
    /// job or outsider, and no timer that keeps a loop alive.
    pub stuck_for: Duration,
    pub folder: &'a Path,
}

/// `skipped` and `stuck_for`, which are zero until a process has set them.
pub(super) fn read_clock(folder: &Path) -> [Duration; 2] {
    let mut numbers = [[0; 8]; 2];
    let _ = File::open(folder.join(COMPANY_FILE))
        .and_then(|mut file| file.read_exact(numbers.as_flattened_mut()));
    numbers.map(|bytes| Duration::from_nanos(i64::from_ne_bytes(bytes).try_into().unwrap_or(0)))
}
