//! The statements that only a browser can run.

use super::{Delay, Op};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Web {
    Frame,
    /// A listener on the window.
    On(WindowEvent),
    /// A message to the window.
    Post,
    /// A channel with one message in it. The callback is the receiving port's listener.
    Port(Listening),
    /// A node and an observer of it. The node may be mutated just before it is observed, or after.
    Observer {
        change: Change,
        first: FirstMutation,
    },
    /// A chain of zero timeouts, of which the last is the callback, or queues it as a microtask.
    Nest {
        depth: u8,
        ends_in_microtask: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WindowEvent {
    Message,
    Error,
    UnhandledRejection,
    RejectionHandled,
}

/// How a port gets its listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listening {
    /// `onmessage`, which starts the port.
    Handler,
    /// `addEventListener`, which does not.
    Listener,
}

/// The kind of mutation that an observer watches for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Text,
    Attribute,
    Children,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FirstMutation {
    None,
    Unobserved,
    Observed,
}

/// What a browser's program can do with a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WebAction {
    /// Adds another listener, or another observer.
    Listen,
    Start,
    CloseReceiver,
    CloseSender,
    Mutate,
    TakeRecords,
}

impl WebAction {
    pub fn applies_to(self, op: &Op) -> bool {
        let is_port = matches!(op, Op::Web(Web::Port(_)));
        let is_observer = matches!(op, Op::Web(Web::Observer { .. }));
        match self {
            Self::Listen => is_port || is_observer || *op == Op::EventTarget,
            Self::Start => *op == Op::Web(Web::Port(Listening::Listener)),
            Self::CloseReceiver | Self::CloseSender => is_port,
            Self::Mutate | Self::TakeRecords => is_observer,
        }
    }
}

impl Web {
    /// Plainer statements to try in its place.
    pub fn simpler(self) -> Vec<Op> {
        let timeout = Op::Timeout {
            delay: Delay::PLAINEST,
            unref: false,
        };
        match self {
            Self::Frame | Self::Port(_) | Self::Nest { .. } => vec![timeout],
            Self::Observer { first, .. } => {
                vec![
                    Op::Microtask,
                    Op::Web(Self::Observer {
                        change: Change::Text,
                        first,
                    }),
                ]
            }
            Self::On(_) | Self::Post => Vec::new(),
        }
    }
}
