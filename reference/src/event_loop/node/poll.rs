//! The poll phase: `uv__io_poll`, and the callbacks of what it found.

use loop_litmus_data::semantics::Break;

use super::{NodeLoop, Progress};
use crate::event_loop::{Call, Step};
use crate::world::{Finished, Polled, Undecided, Wait, World};

/// The parts of a poll phase, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PollPart {
    Wait,
    /// The wait is over, and unref'd immediates are about to run.
    WakeUp,
    /// On Windows, the only part that follows.
    Completions,
    /// Sockets that are reported before the descriptor that wakes the loop for jobs and ports.
    /// If that one is not ready, it has no place among them.
    EarlySockets {
        may_wake: bool,
    },
    Jobs,
    V8Task,
    Ports,
    LateSockets,
    /// After each of those, if the wake-up has had no place.
    LateWakeUp,
}

impl NodeLoop {
    pub(super) fn poll(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        let (progress, next) = match self.poll_part {
            PollPart::Wait => (self.wait(world), Some(self.after_wait())),
            PollPart::WakeUp => {
                // Whether the wait ran its full length decides no order by itself, but it tells
                // the world that the immediates' delay was no stall.
                self.timers.test_wake_up(world)?;
                (Progress::Done, Some(self.after_wait()))
            }
            PollPart::Completions => (self.take_completions(world), None),
            PollPart::EarlySockets { may_wake } => {
                let progress = match may_wake {
                    true => self.run_sockets(true, world)?,
                    false => Progress::Done,
                };
                if matches!(progress, Progress::Done) {
                    self.may_wake_late = !may_wake;
                    self.wake_up(world);
                }
                (progress, Some(PollPart::Jobs))
            }
            PollPart::Jobs => (self.run_jobs(world)?, Some(PollPart::V8Task)),
            PollPart::V8Task => (self.run_v8_task(world)?, Some(PollPart::Ports)),
            PollPart::Ports if self.plan.breaks.has(Break::PortsAfterCheck) => {
                (Progress::Done, Some(PollPart::LateSockets))
            }
            PollPart::Ports => (self.run_ports(), Some(PollPart::LateSockets)),
            PollPart::LateSockets => {
                let progress = self.run_sockets(false, world)?;
                if self.may_wake_late && matches!(progress, Progress::Continue) {
                    self.poll_part = PollPart::LateWakeUp;
                }
                (progress, None)
            }
            PollPart::LateWakeUp => match self.v8_wakes_the_poll(world)? {
                true => {
                    self.wake_up(world);
                    (Progress::Done, Some(PollPart::Jobs))
                }
                false => (Progress::Done, Some(PollPart::LateSockets)),
            },
        };
        if !matches!(progress, Progress::Done) {
            return Ok(progress);
        }
        self.may_wake_late &= next.is_some();
        (self.poll_part, self.threw) = (next.unwrap_or(PollPart::Wait), false);
        Ok(next.map_or(Progress::Done, |_| Progress::Continue))
    }

    /// `uv__backend_timeout`, and the wait itself.
    fn wait(&mut self, world: &mut dyn World) -> Progress {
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
        let awaits_io = self.jobs > 0 || world.awaits_sockets();
        let can_end = !deadlines.is_empty() || awaits_io;
        if blocks && !can_end && self.immediates.is_empty() {
            return Progress::Stop(Step::Blocked);
        }
        world.poll(if blocks && can_end {
            Wait::UntilFirstOf(&deadlines)
        } else {
            Wait::No
        });
        // Only the first reading after a wait can show that the wait explains its time. So after
        // a wait for timers alone, none is taken before the one that tests them.
        if !blocks || awaits_io {
            self.timers.poll_returned(world);
        } else if !self.immediates.is_empty() {
            self.timers.note_wake_up(world);
            self.poll_part = PollPart::WakeUp;
            return Progress::Continue;
        }
        Progress::Done
    }

    fn after_wait(&self) -> PollPart {
        if self.plan.has_completion_port {
            return PollPart::Completions;
        }
        let may_wake = self.jobs > 0 || self.ports.is_signalled();
        PollPart::EarlySockets { may_wake }
    }

    /// `uv__async_io`.
    fn wake_up(&mut self, world: &mut dyn World) {
        world.take_finished(None);
        self.ports.start_visit();
    }

    fn run_sockets(
        &mut self,
        wake_up_waits: bool,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        let Polled::Socket { id, events, .. } = world.next_ready(wake_up_waits)? else {
            return Ok(Progress::Done);
        };
        self.visit_ready(id, events);
        Ok(Progress::Continue)
    }

    /// `uv__work_done`.
    fn run_jobs(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        let finished = world.next_finished(self.queued)?;
        Ok(finished.map_or(Progress::Done, |job| self.call_back(job)))
    }

    pub(super) fn call_back(&mut self, finished: Finished) -> Progress {
        match finished {
            Finished::Last(id) => {
                self.jobs -= 1;
                if self.plan.breaks.has(Break::NoDrainAfterJob) {
                    Progress::Call(Call::Job(id))
                } else {
                    Progress::CallAndDrain(Call::Job(id))
                }
            }
            // Node's own callback submits the next job of the chain, and is drained like any other.
            Finished::Inner(_) => Progress::InnerJobDrain,
        }
    }

    pub(super) fn run_ports(&mut self) -> Progress {
        let threw = std::mem::take(&mut self.threw);
        self.ports.advance(threw, &mut self.closing)
    }
}
