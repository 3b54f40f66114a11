//! What passes between a loop and the JavaScript that it runs.

use super::socket_protocol::{SocketCall, SocketEffect};
use super::web_protocol::{WebCall, WebEffect};
use crate::world::{Id, Job};

/// What a loop does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Call(Call),
    /// The loop moved on with no JavaScript to run.
    Internal,
    /// It waits for something that nothing can bring about.
    Blocked,
    /// It reached a state that is not modelled.
    Unsupported(&'static str),
}

/// An entry into JavaScript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Call {
    Main,
    Timer(Id),
    Immediate(Id),
    Job(Id),
    Pending(Id),
    Closed(Id),
    Message(Id),
    Socket(Id, SocketCall),
    /// Ticks, microtasks and rejections.
    Drain,
    DrainWithoutRejections,
    /// The drain that follows a job of a chain other than its last.
    DrainAfterInnerJob,
    /// Reports what the last call threw.
    Uncaught,
    BeforeExit,
    /// Never returns.
    Exit,
    Web(WebCall),
}

impl Call {
    pub fn id(self) -> Option<Id> {
        match self {
            Self::Timer(id)
            | Self::Immediate(id)
            | Self::Job(id)
            | Self::Pending(id)
            | Self::Closed(id)
            | Self::Message(id)
            | Self::Socket(id, _)
            | Self::Web(WebCall::Frame(id) | WebCall::Dom(id)) => Some(id),
            _ => None,
        }
    }

    /// Whether it only finishes what the call before it began.
    pub fn is_aftermath(self) -> bool {
        matches!(
            self,
            Self::Drain
                | Self::DrainWithoutRejections
                | Self::DrainAfterInnerJob
                | Self::Uncaught
                | Self::Web(WebCall::Resume | WebCall::Checkpoint | WebCall::Observers { .. })
        )
    }

    /// The queue that it comes from, as traces name it.
    pub fn queue(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Timer(_) => "timers",
            Self::Immediate(_) => "immediates",
            Self::Job(_) => "pool",
            Self::Pending(_) => "pending",
            Self::Closed(_) => "closing",
            Self::Message(_) => "messages",
            Self::Socket(..) => "sockets",
            Self::Drain | Self::DrainWithoutRejections | Self::DrainAfterInnerJob => "microtasks",
            Self::Uncaught | Self::BeforeExit | Self::Exit => "process",
            Self::Web(call) => call.queue(),
        }
    }
}

/// Something that JavaScript asks of the loop.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Effect {
    /// Sets a timer, or refreshes one.
    StartTimer {
        id: Id,
        ms: u32,
        repeats: bool,
        refed: bool,
    },
    ClearTimer(Id),
    RefTimer(Id, bool),
    SetImmediate(Id),
    ClearImmediate(Id),
    RefImmediate(Id, bool),
    Submit(Job),
    /// Queues a callback for the pending phase.
    Defer(Id),
    CancelDeferred(Id),
    /// Queues a callback for the close phase.
    Close(Id),
    OpenChannel(Id, Id),
    /// One more message waits at this port.
    Post(Id),
    StartPort(Id, bool),
    RefPort(Id, bool),
    ClosePort(Id),
    /// The program holds enough memory for V8 to start a major collection at any time.
    HeapGrew,
    Socket(Id, SocketEffect),
    Web(WebEffect),
}

/// How a call came back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Returned {
    pub threw: bool,
    /// Whether a drain would find anything to do.
    pub queued: bool,
}
