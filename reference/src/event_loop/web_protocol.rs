//! What passes between the browser's loop and JavaScript, beyond what Node's has too.

use crate::world::Id;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WebCall {
    Frame(Id),
    /// A task from the DOM manipulation task source.
    Dom(Id),
    /// Goes on with a task that paused.
    Resume,
    Checkpoint,
    /// Finishes the microtask that paused with [`Pause::ObserverOrder`].
    Observers {
        in_mutation_order: bool,
    },
}

impl WebCall {
    /// The queue that it comes from, as traces name it.
    pub fn queue(self) -> &'static str {
        match self {
            Self::Frame(_) => "frames",
            Self::Dom(_) => "rejections",
            Self::Resume => "listeners",
            Self::Checkpoint | Self::Observers { .. } => "microtasks",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WebEffect {
    StartTimer {
        id: Id,
        ms: u32,
        kind: TimerKind,
    },
    Queue(Source, Id),
    /// A task of the DOM manipulation task source has nothing left to do.
    Withdraw(Id),
    /// Whether anything listens to the messages from this source.
    Listen(Source, bool),
    RequestFrame(Id),
    CancelFrame(Id),
    /// A promise was rejected with no handler, which the next checkpoint must look at.
    Rejected,
    Pause(Pause),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TimerKind {
    Timeout,
    Interval,
    /// `AbortSignal.timeout()`, which is ordered only among its own kind and is never clamped.
    Signal,
}

/// A task source other than the timers' and rendering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    PostedMessage,
    Port(Id),
    DomManipulation,
}

/// Why a call came back before its work was done. The stack is empty at each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pause {
    /// A listener returned.
    Listener,
    /// A callback threw and is about to be reported, or a listener of that report returned.
    Error,
    /// The observers' microtask would call them in one order by the standard, and in another in
    /// Chromium.
    ObserverOrder,
}
