//! One iteration of `uv_run` (libuv, `src/unix/core.c`).

use super::{NodeLoop, Progress, Stage};
use crate::event_loop::{Call, Id, Step};
use crate::semantics::{HandleRules, PhaseRules};
use crate::world::{Finished, RareEvent, Undecided, Wait, World};

/// A delayed task of V8's own falls due. A short script seldom has one at all.
const ENGINE_TIMER: RareEvent = RareEvent {
    stall_ms: 10,
    not_before_ms: 0,
};

/// V8's memory reducer falls due in the very phase that would have been the last.
const MEMORY_REDUCER: RareEvent = RareEvent {
    stall_ms: 100,
    not_before_ms: 8000,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Timers,
    Pending,
    /// Node's idle handle only stops poll from blocking, and its prepare handle runs no script.
    IdleAndPrepare,
    /// Poll has four parts: the wait, the pool's callbacks, V8's own tasks, and the ports.
    Wait,
    Jobs,
    EngineTasks,
    Ports,
    PendingAgain,
    Check,
    Close,
    TestLife,
}

/// The phases that follow the opening timers phase, over and over.
pub(super) fn iteration_order(rules: &PhaseRules, handles: &HandleRules) -> Vec<Phase> {
    use Phase::*;
    [
        (Pending, handles.pending_precedes_poll),
        (IdleAndPrepare, true),
        (Wait, true),
        (Jobs, true),
        (EngineTasks, true),
        (Ports, handles.ports_follow_pool),
        (PendingAgain, true),
        (Timers, !rules.check_follows_poll),
        (Close, !handles.close_follows_check),
        (Check, true),
        (Ports, !handles.ports_follow_pool),
        (Close, handles.close_follows_check),
        (TestLife, !rules.tests_life_after_timers),
        (Timers, true),
        (TestLife, rules.tests_life_after_timers),
    ]
    .into_iter()
    .filter_map(|(phase, is_here)| is_here.then_some(phase))
    .collect()
}

impl NodeLoop {
    pub(super) fn run_phase(
        &mut self,
        phase: Phase,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        Ok(match phase {
            Phase::Timers => self.run_timers(world)?,
            Phase::Pending => self.run_pending(1),
            Phase::IdleAndPrepare => Progress::Done,
            Phase::Wait => self.wait(world)?,
            Phase::Jobs => self.run_jobs(world)?,
            Phase::EngineTasks => self.run_engine_task(world)?,
            Phase::Ports => self.run_ports(),
            Phase::PendingAgain => {
                // With no pending phase before poll, the broken loop needs one here.
                let least = u8::from(!self.rules.handles.pending_precedes_poll);
                self.run_pending(self.rules.phases.pending_rounds_after_poll.max(least))
            }
            Phase::Check => self.immediates.advance(self.threw),
            Phase::Close => self.run_closing(),
            Phase::TestLife if self.is_alive() => Progress::Done,
            Phase::TestLife if self.engine_timer_closes(world)? => Progress::Done,
            Phase::TestLife => self.go_to(Stage::BeforeExit),
        })
    }

    /// Node closes the libuv timer of a delayed task that has run, and a closing handle keeps the
    /// loop alive. That shows only if something unref'd is waiting.
    fn engine_timer_closes(&mut self, world: &mut dyn World) -> Result<bool, Undecided> {
        let is_possible = self.rules.phases.tests_life_after_timers && !self.reducer_has_run;
        let shows = !self.immediates.is_empty()
            || !self.timers.deadlines().is_empty()
            || self.ports.is_signalled();
        let happens = is_possible && shows && world.rarely(MEMORY_REDUCER)?;
        if happens {
            self.reducer_has_run = true;
            self.closing.push(None);
        }
        Ok(happens)
    }

    /// `uv__run_timers`. V8's delayed tasks have libuv timers of their own, which a poll starts,
    /// so one may come before Node's timer (`substep` 0) or after it (2).
    pub(super) fn run_timers(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        if self.substep != 1 {
            let has_polled = *self.iteration > 0;
            if has_polled && self.engine_task_shows() && world.rarely(ENGINE_TIMER)? {
                return Ok(Progress::LastDrain);
            }
            if self.substep == 2 {
                return Ok(Progress::Done);
            }
            self.substep = 1;
        }
        let progress = self.timers.advance(self.threw, world)?;
        self.threw = false;
        self.collect_closed_timer_handles();
        if matches!(progress, Progress::Done) && self.engine_task_shows() {
            self.substep = 2;
            return Ok(Progress::Continue);
        }
        Ok(progress)
    }

    pub(super) fn collect_closed_timer_handles(&mut self) {
        if self.timers.take_closed_handle() && !self.closing.contains(&None) {
            self.closing.push(None);
        }
    }

    /// `uv__backend_timeout`, and the wait in `uv__io_poll`.
    fn wait(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        if self.substep > 0 {
            // Unref'd immediates are about to run. Whether the wait ran its full length decides
            // no order by itself, but it tells the world that their delay was no stall.
            self.timers.test_wake_up(world)?;
            return Ok(Progress::Done);
        }
        let blocks = self.is_alive()
            && !self.immediates.keep_alive()
            && !self.ports.is_signalled()
            && self.pending.is_empty()
            && self.closing.is_empty();
        let deadlines = if blocks {
            self.timers.deadlines()
        } else {
            Vec::new()
        };
        if blocks && deadlines.is_empty() && self.jobs == 0 && self.immediates.is_empty() {
            return Ok(Progress::Stop(Step::Blocked));
        }
        let can_end = !deadlines.is_empty() || self.jobs > 0;
        world.poll(if blocks && can_end {
            Wait::UntilFirstOf(&deadlines)
        } else {
            Wait::No
        });
        self.ports.start_visit();
        // Only the first reading after a wait can show that the wait explains its time. So after
        // a wait for timers alone, none is taken before the one that tests them.
        if !blocks || self.jobs > 0 {
            self.timers.poll_returned(world);
        } else if !self.immediates.is_empty() {
            self.timers.note_wake_up(world);
            self.substep = 1;
            return Ok(Progress::Continue);
        }
        Ok(Progress::Done)
    }

    /// A callback from native code is followed by a drain, unless it threw.
    fn owed_drain(&mut self) -> Option<Progress> {
        (std::mem::take(&mut self.owes_drain) && !self.threw).then_some(Progress::LastDrain)
    }

    /// `uv__work_done`.
    fn run_jobs(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        if let Some(drain) = self.owed_drain() {
            return Ok(drain);
        }
        Ok(match world.next_finished(self.queued)? {
            Some(Finished::Last(id)) => {
                self.jobs -= 1;
                self.owes_drain = self.rules.drain_between_jobs;
                Progress::Call(Call::Job(id))
            }
            // Node's own callback submits the next job of the chain, and is drained like any other.
            Some(Finished::Inner(_)) => Progress::LastDrain,
            None => Progress::Done,
        })
    }

    /// V8 posts tasks when it likes, such as a step of garbage collection, and Node drains after
    /// each (`RunForegroundTask`). That shows only if a throw has left something queued.
    fn engine_task_shows(&self) -> bool {
        self.queued && self.rules.drain_between_jobs
    }

    fn run_engine_task(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        Ok(match self.engine_task_shows() && world.choose(2)? == 1 {
            true => Progress::LastDrain,
            false => Progress::Done,
        })
    }

    fn run_ports(&mut self) -> Progress {
        if let Some(drain) = self.owed_drain() {
            return drain;
        }
        let progress = self
            .ports
            .advance(std::mem::take(&mut self.threw), &mut self.closing);
        self.owes_drain =
            matches!(progress, Progress::Call(_)) && self.rules.handles.drain_between_messages;
        progress
    }

    /// `uv__run_pending`, up to `rounds` times. `substep` counts them.
    fn run_pending(&mut self, rounds: u8) -> Progress {
        if let Some(progress) = self.continue_batch(Call::Pending) {
            return progress;
        }
        if self.substep == rounds || self.pending.is_empty() {
            return Progress::Done;
        }
        self.substep += 1;
        self.batch = std::mem::take(&mut self.pending);
        Progress::Continue
    }

    /// `uv__run_closing_handles`.
    fn run_closing(&mut self) -> Progress {
        if self.substep == 0 {
            self.substep = 1;
            if self.rules.handles.close_is_last_in_first_out {
                self.closing.reverse();
            }
            self.batch = self.closing.drain(..).flatten().collect();
        }
        let progress = self.continue_batch(Call::Closed).unwrap_or(Progress::Done);
        if let Progress::Call(Call::Closed(id)) = progress {
            self.ports.closed(id);
        }
        progress
    }

    fn continue_batch(&mut self, call: fn(Id) -> Call) -> Option<Progress> {
        self.owed_drain().or_else(|| {
            let id = self.batch.pop_front()?;
            self.owes_drain = true;
            Some(Progress::Call(call(id)))
        })
    }
}
