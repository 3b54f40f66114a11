//! The poll phase: `uv__io_poll`, and the callbacks of what it found.

use super::{NodeLoop, Progress};
use crate::event_loop::{Call, Step};
use crate::semantics::Break;
use crate::world::{Finished, Undecided, Wait, World};

/// The parts of a poll phase, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum PollPart {
    Wait,
    /// The wait is over, and unref'd immediates are about to run.
    WakeUp,
    Jobs,
    V8Task,
    Ports,
}

impl NodeLoop {
    pub(super) fn poll(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        let (progress, next) = match self.poll_part {
            PollPart::Wait => (self.wait(world), Some(PollPart::Jobs)),
            PollPart::WakeUp => {
                // Whether the wait ran its full length decides no order by itself, but it tells
                // the world that the immediates' delay was no stall.
                self.timers.test_wake_up(world)?;
                (Progress::Done, Some(PollPart::Jobs))
            }
            PollPart::Jobs => (self.run_jobs(world)?, Some(PollPart::V8Task)),
            PollPart::V8Task => (self.run_v8_task(world)?, Some(PollPart::Ports)),
            PollPart::Ports if self.plan.breaks.has(Break::PortsAfterCheck) => {
                (Progress::Done, None)
            }
            PollPart::Ports => (self.run_ports(), None),
        };
        if !matches!(progress, Progress::Done) {
            return Ok(progress);
        }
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
        if blocks && deadlines.is_empty() && self.jobs == 0 && self.immediates.is_empty() {
            return Progress::Stop(Step::Blocked);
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
            self.poll_part = PollPart::WakeUp;
            return Progress::Continue;
        }
        Progress::Done
    }

    /// `uv__work_done`.
    fn run_jobs(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        Ok(match world.next_finished(self.queued)? {
            Some(Finished::Last(id)) => {
                self.jobs -= 1;
                if self.plan.breaks.has(Break::NoDrainAfterJob) {
                    Progress::Call(Call::Job(id))
                } else {
                    Progress::CallAndDrain(Call::Job(id))
                }
            }
            // Node's own callback submits the next job of the chain, and is drained like any other.
            Some(Finished::Inner(_)) => Progress::LastDrain,
            None => Progress::Done,
        })
    }

    pub(super) fn run_ports(&mut self) -> Progress {
        let threw = std::mem::take(&mut self.threw);
        self.ports.advance(threw, &mut self.closing)
    }
}
