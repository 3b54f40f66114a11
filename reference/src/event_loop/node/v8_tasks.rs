//! V8 posts tasks when it likes, such as a step of garbage collection, and Node drains after each
//! (`RunForegroundTask` in `src/node_platform.cc`). No script brings them about, and few can tell.

use loop_litmus_data::semantics::Break;

use super::{NodeLoop, Progress};
use crate::world::{RareEvent, Undecided, World};

/// A delayed task of V8's own falls due. A short script seldom has one at all.
const DELAYED_TASK: RareEvent = RareEvent {
    stall_ms: 10,
    not_before_ms: 0,
};

/// V8 posts a task between the moment that a socket becomes ready and the next poll.
const LATE_WAKE_UP: RareEvent = RareEvent {
    stall_ms: 10,
    not_before_ms: 0,
};

/// V8's memory reducer falls due in the very phase that would have been the last.
const MEMORY_REDUCER: RareEvent = RareEvent {
    stall_ms: 100,
    not_before_ms: 8000,
};

impl NodeLoop {
    /// A task's drain shows only if a throw has left something queued.
    pub(super) fn v8_task_shows(&self) -> bool {
        self.queued && !self.plan.breaks.has(Break::NoDrainAfterJob)
    }

    pub(super) fn run_v8_task(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        Ok(match self.v8_task_shows() && world.choose(2)? == 1 {
            true => Progress::LastDrain,
            false => Progress::Done,
        })
    }

    /// Tasks, jobs and ports share one descriptor. If a task has put it behind a socket, the poll
    /// also finds the message that the socket's callback posted, or the job that it submitted.
    pub(super) fn v8_wakes_the_poll(&mut self, world: &mut dyn World) -> Result<bool, Undecided> {
        let shows = self.jobs > 0 || self.ports.is_signalled();
        let happens = shows && world.rarely(LATE_WAKE_UP)?;
        self.may_wake_late &= !happens;
        Ok(happens)
    }

    pub(super) fn v8_timer_fires(&self, world: &mut dyn World) -> Result<bool, Undecided> {
        let has_polled = *self.iteration > 0 || self.plan.is_old_process;
        Ok(has_polled && self.v8_task_shows() && world.rarely(DELAYED_TASK)?)
    }

    /// Node closes the libuv timer of a delayed task that has run, and a closing handle keeps the
    /// loop alive. That shows only if something unref'd is waiting.
    pub(super) fn v8_timer_closes(&mut self, world: &mut dyn World) -> Result<bool, Undecided> {
        let is_possible = self.plan.tests_life_after_timers && !self.reducer_has_run;
        let shows = !self.immediates.is_empty()
            || !self.timers.deadlines().is_empty()
            || self.ports.is_signalled();
        let mut reducer = MEMORY_REDUCER;
        if self.plan.is_old_process || self.may_collect {
            reducer.not_before_ms = 0;
        }
        let happens = is_possible && shows && world.rarely(reducer)?;
        if happens {
            self.reducer_has_run = true;
            self.closing.add_silent();
        }
        Ok(happens)
    }
}
