//! All that Node's loop does otherwise on Windows (libuv, `src/win`).
//!
//! The phases are the same, but poll calls nobody. It moves *completions* from a queue of the
//! system's to the pending queue, and the pending rounds that follow it deliver them.
//!
//! - `completions.rs`: each port, and the pool, posts a completion of its own.
//! - `requests.rs`: a socket is not watched. It starts requests, which complete.
//! - A handle waits for its completions before it joins the close phase, and that phase runs until
//!   no handle is left (`closing.rs`).

mod completions;
mod requests;

use self::completions::Completions;
use self::requests::Requests;
use super::pending::Deferred;
use super::{NodeLoop, Progress};
use crate::world::{Undecided, World};

/// On Unix it stays empty.
#[derive(Clone, Default, Hash)]
pub(super) struct CompletionPort {
    completions: Completions,
    requests: Requests,
}

impl CompletionPort {
    /// Whether a pending round is in the middle of what a poll took.
    pub fn is_delivering(&self) -> bool {
        self.completions.is_delivering()
    }
}

impl NodeLoop {
    /// `uv__poll`, once its wait is over.
    pub(super) fn take_completions(&mut self, world: &mut dyn World) -> Progress {
        let has_posted = match self.windows.completions.take() {
            Ok(has_posted) => has_posted,
            Err(too_many) => return Progress::Stop(too_many),
        };
        self.windows.requests.count_connections(world);
        // A task of V8's is a completion too. That it might come must not keep the loop alive.
        let delivers_anyway = self.plan.pending_rounds_after_poll > 0 || self.is_alive();
        if has_posted || world.awaits_sockets() || delivers_anyway {
            self.pending.add(Deferred::Completions);
        }
        Progress::Done
    }

    /// An ES module that the pool has read runs as the callback of a job.
    pub(super) fn go_on_after_pooled_main(&mut self) {
        self.pending.count_round();
        self.windows.completions.begin();
    }

    /// What libuv does between two callbacks, whatever the phase.
    pub(super) fn settle_requests(&mut self, world: &mut dyn World) -> Result<(), Undecided> {
        self.finish_request(world);
        self.decide_started_requests(world)
    }
}
