//! What passes between Node's loop and the JavaScript of a socket.
//!
//! The loop decides when a socket is read, written or shut. JavaScript holds the bytes, so it
//! makes the system call, and tells the loop what came of it.

use crate::world::Change;

/// What the loop has a socket do. A drain follows those that call the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SocketCall {
    Accept,
    /// The attempt to connect is over, one way or the other.
    Connected,
    /// One read, which finds only this many of the peer's writes, if a number is given.
    Read(Option<u32>),
    /// The end of the stream, taken from a hang-up and not from a read.
    HungUp,
    /// A read fails, whatever was still to be read.
    Reset,
    /// Goes on with a write that met a full buffer.
    Send,
    /// That write is over.
    Written,
    Shutdown,
}

impl SocketCall {
    /// The method of the handle that carries it out.
    pub fn method(self) -> &'static str {
        match self {
            Self::Accept => "onAcceptable",
            Self::Connected => "onConnected",
            Self::Read(_) => "onReadable",
            Self::HungUp => "onHungUp",
            Self::Reset => "onReset",
            Self::Send => "onWritable",
            Self::Written => "onWritten",
            Self::Shutdown => "onShutdown",
        }
    }

    /// What a trace calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Connected => "connect",
            Self::Read(_) => "read",
            Self::HungUp => "hang-up",
            Self::Reset => "reset",
            Self::Send => "write",
            Self::Written => "end of a write",
            Self::Shutdown => "shutdown",
        }
    }
}

/// What a socket tells the loop.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SocketEffect {
    /// From the system, real or simulated, for the world.
    Descriptor(Change),
    Listen,
    /// An attempt that fails at once is reported by the pending phase.
    Connect {
        has_failed: bool,
    },
    Reading(bool),
    Ref(bool),
    /// A write met a full buffer.
    WriteWaits,
    WriteEnded,
    Shutdown,
    Close {
        has_callback: bool,
    },
    /// The running read or accept found nothing, and so calls nobody.
    FoundNothing,
    /// The running read filled its buffer.
    FoundPlenty,
}
