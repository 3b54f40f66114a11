//! One iteration of `uv_run` (libuv, `src/unix/core.c` and `src/win/core.c`).

use loop_litmus_data::semantics::NodeBehaviour;

use super::{NodeLoop, Progress};
use crate::world::{Undecided, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    Timers,
    Pending,
    IdleAndPrepare,
    Poll,
    /// More rounds of the pending phase, for what poll deferred.
    PendingAgain,
    Check,
    Close,
    /// `uv__loop_alive`, which may end the loop.
    TestLife,
    /// A part of poll, which only a broken loop runs by itself.
    Ports,
}

/// A loop opens with one timers phase, and then runs these over and over.
pub(super) fn iteration(node: &NodeBehaviour) -> Vec<Phase> {
    use Phase::*;
    if node.tests_life_after_timers {
        vec![
            Pending,
            IdleAndPrepare,
            Poll,
            PendingAgain,
            Check,
            Close,
            Timers,
            TestLife,
        ]
    } else {
        vec![
            Pending,
            IdleAndPrepare,
            Poll,
            PendingAgain,
            Check,
            Close,
            TestLife,
            Timers,
        ]
    }
}

impl NodeLoop {
    /// Takes one small step of a phase.
    pub(super) fn run_phase(
        &mut self,
        phase: Phase,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        Ok(match phase {
            Phase::Timers => self.run_timers(world)?,
            Phase::Pending => self.run_pending(1, world)?,
            // Node's idle handle only stops poll from blocking, and its prepare handle runs no script.
            Phase::IdleAndPrepare => Progress::Done,
            Phase::Poll => self.poll(world)?,
            Phase::PendingAgain => self.run_pending(self.plan.pending_rounds_after_poll, world)?,
            Phase::Check => self.immediates.advance(self.threw),
            Phase::Close => self.run_closing_handles(),
            Phase::TestLife => self.test_life(world)?,
            Phase::Ports => self.run_ports(),
        })
    }
}
