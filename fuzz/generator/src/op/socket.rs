//! A server with its client, and what can be done with the two ends of their connection.

use super::{Action, Delay, Job, Op};

/// The callback is the server's `listening` listener, in which the client has just been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Connection {
    pub is_tcp: bool,
    pub client: Setup,
    pub peer: Setup,
    /// The end that stops writing unasked, without which the two would wait for each other.
    pub closer: Side,
    pub closes_in_timeout: bool,
    /// A second client, which connects and leaves.
    pub has_visitor: bool,
}

/// How one end is set up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub is_half_open: bool,
    /// A high-water mark that one write exceeds.
    pub is_narrow: bool,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reading {
    #[default]
    Flowing,
    /// A `readable` listener.
    Pulling,
    /// Piped into itself. Only the peer does, or the bytes would go round for ever.
    Echoing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Client,
    /// The socket that the server accepted first.
    Peer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SocketAction {
    /// Another `connection` listener.
    Accept,
    CloseServer,
    At(Side, Deed),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Write {
        calls_back: bool,
    },
    End {
        writes: bool,
        calls_back: bool,
    },
    Destroy {
        with_error: bool,
    },
    Reset,
    /// Until an immediate.
    Pause,
    /// Until a tick.
    Cork,
    Once(&'static str),
    Timeout(Delay),
    Unref,
}

impl Connection {
    /// Plainer connections to try in its place.
    pub fn simpler(self) -> Vec<Op> {
        let edits: [fn(&mut Self); 9] = [
            |it| it.has_visitor = false,
            |it| it.closes_in_timeout = false,
            |it| it.closer = Side::Client,
            |it| it.client.is_half_open = false,
            |it| it.client.is_narrow = false,
            |it| it.client.reading = Reading::Flowing,
            |it| it.peer.is_half_open = false,
            |it| it.peer.is_narrow = false,
            |it| it.peer.reading = Reading::Flowing,
        ];
        let edited = |edit: fn(&mut Self)| {
            let mut plainer = self;
            edit(&mut plainer);
            Op::Connection(plainer)
        };
        edits.map(edited).to_vec()
    }
}

impl SocketAction {
    pub fn applies_to(self, op: &Op) -> bool {
        let needs_tcp = matches!(self, Self::At(_, Deed::Reset));
        matches!(op, Op::Connection(connection) if connection.is_tcp || !needs_tcp)
    }

    pub fn has_callback(self) -> bool {
        match self {
            Self::At(_, Deed::Write { calls_back } | Deed::End { calls_back, .. }) => calls_back,
            Self::At(_, deed) => matches!(deed, Deed::Once(_) | Deed::Timeout(_)),
            Self::Accept | Self::CloseServer => true,
        }
    }
}

/// Whether a statement could leave a connection open for ever, if it stood in this callback.
/// An exception that passes through a stream makes it skip the steps that would end it.
pub(crate) fn would_strand(callback: &Op, statement: &Op) -> bool {
    let is_inside_stream = match callback {
        Op::Use(Action::Socket(SocketAction::At(_, deed)), _) => {
            !matches!(deed, Deed::Once("close" | "error") | Deed::Timeout(_))
        }
        _ => false,
    };
    let may_throw = matches!(
        statement,
        Op::Throw | Op::Use(Action::Emit, _) | Op::Job(Job::NoRandomBytes)
    );
    is_inside_stream && may_throw
}
