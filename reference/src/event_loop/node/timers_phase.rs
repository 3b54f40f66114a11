//! The timers phase: Node's own timers, with V8's on either side.

use super::{NodeLoop, Progress};
use crate::world::{Undecided, World};

/// The parts of a timers phase. V8's delayed tasks have libuv timers of their own, which a poll
/// starts, so one may come before Node's timer or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum TimersPart {
    V8Before,
    Node,
    V8After,
}

impl NodeLoop {
    /// `uv__run_timers`.
    pub(super) fn run_timers(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        if self.timers_part != TimersPart::Node {
            if self.v8_timer_fires(world)? {
                return Ok(Progress::LastDrain);
            }
            if self.timers_part == TimersPart::V8After {
                self.timers_part = TimersPart::V8Before;
                return Ok(Progress::Done);
            }
            self.timers_part = TimersPart::Node;
        }
        let progress = self.timers.advance(self.threw, world)?;
        self.threw = false;
        self.collect_closed_timer_handles();
        if matches!(progress, Progress::Done) {
            if self.v8_task_shows() {
                self.timers_part = TimersPart::V8After;
                return Ok(Progress::Continue);
            }
            self.timers_part = TimersPart::V8Before;
        }
        Ok(progress)
    }
}
