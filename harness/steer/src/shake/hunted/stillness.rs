//! Whether a test of a shaken runtime has anything left to wait for. Bun and Deno keep timers of
//! their own, so a poll's time-out does not tell.

use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A timer that is further off only keeps a process alive.
const HORIZON: Duration = Duration::from_secs(330);
/// A process that uses so many ticks of the processor within a second is computing.
const BUSY_TICKS: u64 = 3;

#[derive(Debug, Default)]
struct State {
    /// When the last pause or timer is over, or else when something was last done.
    busy_until: Option<Instant>,
    /// The process whose test is running.
    tester: Option<u32>,
    /// Its processor time in ticks, and when that was read.
    effort: Option<(u64, Instant)>,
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
        let mut state = self.state();
        state.note_effort();
        let still_for = state.busy_until.map_or(Duration::ZERO, |end| end.elapsed());
        match state.tester {
            Some(process) if !still_for.is_zero() && is_alone(process) => still_for,
            _ => Duration::ZERO,
        }
    }
}

impl State {
    fn note_effort(&mut self) {
        let Some(ticks) = self.tester.and_then(ticks_of) else {
            return;
        };
        let now = Instant::now();
        let (before, then) = *self.effort.get_or_insert((ticks, now));
        let is_computing = ticks >= before + BUSY_TICKS;
        if is_computing {
            self.busy_until = self.busy_until.max(Some(now));
        }
        if is_computing || now - then >= Duration::from_secs(1) {
            self.effort = Some((ticks, now));
        }
    }
}

fn ticks_of(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let user_and_system = status
        .rsplit_once(')')?
        .1
        .split_whitespace()
        .skip(11)
        .take(2);
    user_and_system.map(|ticks| ticks.parse::<u64>().ok()).sum()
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
