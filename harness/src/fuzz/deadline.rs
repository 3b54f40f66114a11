//! When all work of a run must stop, that on its findings included.

use std::time::{Duration, Instant};

use loop_litmus_process::interrupted;

use super::Settings;
use crate::error::{Error, Result};

/// How long past `--time` findings may still be shrunk.
const OVERTIME: Duration = Duration::from_secs(4);

/// By default there is none but Ctrl-C.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// Even a short run lasts long enough to see a program hang.
    pub(super) fn of(settings: &Settings) -> Self {
        let length = |time: Duration| time.max(settings.timeout).saturating_add(OVERTIME);
        Self((settings.time).and_then(|time| Instant::now().checked_add(length(time))))
    }

    pub(super) fn after(self, grace: Duration) -> Option<Instant> {
        self.0?.checked_add(grace)
    }

    pub(super) fn is_past(self) -> bool {
        interrupted() || self.0.is_some_and(|end| Instant::now() >= end)
    }

    /// Gives `wait` its time-out, or as much of it as is left. What comes back after the deadline
    /// may have been cut short, so it is `Error::Interrupted`.
    pub(super) fn limit<T>(
        self,
        timeout: Duration,
        wait: impl FnOnce(Duration) -> Result<T>,
    ) -> Result<T> {
        let left = (self.0).map_or(timeout, |end| end.saturating_duration_since(Instant::now()));
        let outcome = (!self.is_past()).then(|| wait(timeout.min(left)));
        (outcome.filter(|_| !self.is_past())).unwrap_or(Err(Error::Interrupted))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn a_wait_gets_no_more_time_than_is_left() {
        let soon = Deadline(Some(Instant::now() + HOUR));
        assert!(soon.limit(2 * HOUR, Ok).unwrap() <= HOUR);
        assert_eq!(soon.limit(HOUR / 2, Ok).unwrap(), HOUR / 2);
        let past = Deadline(Some(Instant::now()));
        assert!(matches!(past.limit(HOUR, Ok), Err(Error::Interrupted)));
    }
}
