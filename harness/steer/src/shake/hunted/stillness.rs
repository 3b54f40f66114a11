//! Whether a test of a shaken runtime has anything left to wait for. Bun and Deno keep timers of
//! their own, so a poll's time-out does not tell.

use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A timer that is further off only keeps a process alive.
const HORIZON: Duration = Duration::from_secs(330);

#[derive(Debug, Default)]
struct State {
    /// When the last pause or timer is over, or else when something was last done.
    busy_until: Option<Instant>,
    /// The process whose test is running.
    tester: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Stillness(Arc<Mutex<State>>);

impl Stillness {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_busy_for(&self, span: Duration) {
        let until = Instant::now() + if span < HORIZON { span } else { Duration::ZERO };
        let mut state = self.state();
        state.busy_until = state.busy_until.max(Some(until));
    }

    pub fn note_test_in(&self, process: u32) {
        self.state().tester = Some(process);
    }

    pub fn stuck_for(&self) -> Duration {
        let state = self.state();
        let still_for = state.busy_until.map_or(Duration::ZERO, |end| end.elapsed());
        match state.tester {
            Some(process) if !still_for.is_zero() && is_alone(process) => still_for,
            _ => Duration::ZERO,
        }
    }
}

/// Whether it is still there, and has no child to wait for.
fn is_alone(process: u32) -> bool {
    fs::read_dir(format!("/proc/{process}/task")).is_ok_and(|threads| {
        let mut children = threads
            .flatten()
            .map(|one| fs::read(one.path().join("children")));
        children.all(|list| list.is_ok_and(|list| list.is_empty()))
    })
}
