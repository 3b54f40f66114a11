//! Everything that a loop cannot decide for itself: the time, when pool jobs finish, and when
//! sockets are ready.
//!
//! The real world answers from a clock and from threads. The symbolic one keeps every answer
//! open that is still possible. The scripted one follows or draws a single schedule.

mod descriptors;
mod events;
mod fingerprint;
mod job_queue;
mod ready_list;
mod real;
mod record;
mod scripted;
mod symbolic;
mod thread_pool;
mod time;
mod turn;
mod unhashed;
mod watched;
mod zone;

use std::fmt;
use std::sync::Arc;

pub(crate) use descriptors::{Change, Polled, Readiness, RealSocket};
pub(crate) use events::Events;
pub(crate) use job_queue::{PoolModel, Queued};
pub(crate) use real::RealWorld;
pub(crate) use scripted::ScriptedWorld;
pub(crate) use symbolic::{Snapshot, SymbolicWorld};
pub(crate) use time::{Anchor, Time};
pub(crate) use turn::Ready;
pub(crate) use unhashed::Unhashed;

/// Names a timer, immediate, job or handle.
pub(crate) type Id = u32;

/// The world has more than one answer, and has not been told which to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Undecided;

/// One answer to a question of [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Due(Option<usize>),
    Finished(Option<Finished>),
    Polled(Polled),
    Choice(usize),
    /// `is_fair` is true of one task at each turn; always taking that one starves no other.
    Turn {
        index: usize,
        is_fair: bool,
    },
}

/// Why the loop reads the clock. A schedule counts the first two kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    TimerCall,
    TimersPhase,
    Other,
}

/// How long a poll may block.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait<'a> {
    No,
    /// Until a job finishes, a socket is ready, or one of these times comes.
    UntilFirstOf(&'a [Time]),
}

/// A call that the pool does, as a chain of one or more jobs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Job {
    pub id: Id,
    /// Whether it waits in the slow lane.
    pub slow: bool,
    pub work: Work,
}

#[derive(Clone)]
pub(crate) enum Work {
    /// Already done, by a simulation; this many jobs stand for it.
    Done { jobs: u32 },
    /// To be done on a thread. It returns how many jobs the call takes.
    Run(Arc<dyn Fn() -> u32 + Send + Sync>),
}

impl PartialEq for Work {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Done { jobs: a }, Self::Done { jobs: b }) if a == b)
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Done { jobs } => write!(f, "{jobs} jobs"),
            Self::Run(_) => f.write_str("work"),
        }
    }
}

/// A job that poll found finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finished {
    /// The chain goes on, at the back of the pool's queue.
    Inner(Id),
    Last(Id),
}

/// Something that no script brings about, and that seldom happens of itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RareEvent {
    /// The stall that it counts as.
    pub stall_ms: u32,
    /// It cannot happen in a run that is shorter than this.
    pub not_before_ms: u64,
}

pub(crate) trait World {
    /// Reads the clock: whole milliseconds, and never less than before.
    fn now(&mut self, reading: Reading) -> Time;

    /// The index of the earliest deadline, if it is no later than `now`. The first wins a tie.
    fn first_due(&mut self, deadlines: &[Time], now: Time) -> Result<Option<usize>, Undecided>;

    fn submit(&mut self, job: &Job);

    fn descriptor(&mut self, id: Id, change: &Change);

    /// Whether a socket could end a wait.
    fn awaits_sockets(&self) -> bool;

    /// Waits, and then notes which sockets are ready. It may return early with nothing.
    fn poll(&mut self, wait: Wait<'_>);

    /// The next of those. If `wake_up_waits`, the wake-up comes somewhere among them.
    fn next_ready(&mut self, wake_up_waits: bool) -> Result<Polled, Undecided>;

    /// What is known of a socket without a poll. Of a real one, that is nothing.
    fn readiness(&self, _socket: Id) -> Readiness {
        Readiness::default()
    }

    /// Takes the list of finished jobs, once in each poll. If `led_by` names calls, the list is
    /// empty or starts with a job of one of them.
    fn take_finished(&mut self, led_by: Option<&[Id]>);

    /// The next job of that list. `inner_matters` is false if the loop would do nothing about
    /// a chain's inner job, so that the world may leave those out.
    fn next_finished(&mut self, inner_matters: bool) -> Result<Option<Finished>, Undecided>;

    /// A free choice below `count`. 0 is the usual one.
    fn choose(&mut self, count: usize) -> Result<usize, Undecided>;

    /// Whether it happens now.
    fn rarely(&mut self, _event: RareEvent) -> Result<bool, Undecided> {
        Ok(false)
    }

    /// A free choice of the task to run next, which waits until it is ready. The oldest comes
    /// first in `tasks`. `None` means that the wait was cut short.
    fn next_turn(&mut self, tasks: &[Ready]) -> Result<Option<usize>, Undecided>;

    /// Reads the clock for a loop in which time decides only stalls, so that it need not pass
    /// between two readings.
    fn lately(&mut self) -> Time {
        self.now(Reading::Other)
    }

    fn is_due(&mut self, deadline: Time, now: Time) -> Result<bool, Undecided> {
        Ok(self.first_due(&[deadline], now)?.is_some())
    }
}

/// A world with no real clock, which must be told what the program does with time.
pub(crate) trait Simulation: World {
    /// JavaScript is about to run.
    fn enter_callback(&mut self) {}

    /// The running callback read the clock to start a busy-wait.
    fn mark(&mut self) -> Time;

    /// It then waited until `ms` had passed since that mark.
    fn waited(&mut self, mark: Time, ms: u32);
}

/// A wait of N ms on the program's clock shows only N - 2 on the loop's: both round down, and
/// libuv's may lag by a tick.
pub(crate) const WAIT_MARGIN_MS: u32 = 2;

/// `first_due` among concrete times.
fn earliest_due(deadlines: &[Time], now: Time) -> Option<usize> {
    let (index, first) = deadlines
        .iter()
        .enumerate()
        .min_by_key(|(_, time)| time.millis())?;
    (first.millis() <= now.millis()).then_some(index)
}
