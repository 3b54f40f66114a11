//! The system calls of sockets, made on real ones or on a simulated kernel.
//!
//! A write must say at once how much it took, so the kernel belongs to an execution, and is a pure
//! function of the calls made. When its state is *seen* is the world's choice.

mod connection;
mod real;
mod simulated;

use std::io;
use std::net::SocketAddr;

use loop_litmus_data::{Excuse, System};

use self::real::RealKernel;
use self::simulated::SimulatedKernel;
use super::services::Mode;
use crate::event_loop::Id;
use crate::world::Change;

/// libuv reads this much at a time, unless the program brings a buffer.
pub(super) const READ_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Address {
    Ip(SocketAddr),
    Path(String),
}

/// Why a call failed.
#[derive(Debug)]
pub(super) enum Failure {
    System(io::Error),
    Unsupported(&'static str),
}

impl<T: Into<io::Error>> From<T> for Failure {
    fn from(error: T) -> Self {
        Self::System(error.into())
    }
}

/// What the calls since the last time of asking did, besides their results.
#[derive(Default)]
pub(super) struct News {
    pub changes: Vec<(Id, Change)>,
    /// Where a real kernel may do otherwise.
    pub doubt: Option<(Excuse, &'static str)>,
}

/// Every socket is non-blocking, and is named by the id of its handle.
pub(super) trait Kernel {
    /// A server at `::` takes IPv4 too, unless `is_ipv6_only`.
    fn listen(
        &mut self,
        id: Id,
        at: &Address,
        backlog: u32,
        is_ipv6_only: bool,
    ) -> Result<(), Failure>;
    /// Says where the connection that is begun next comes from.
    fn bind(&mut self, id: Id, from: SocketAddr) -> Result<(), Failure>;
    /// Begins to connect.
    fn connect(&mut self, id: Id, to: &Address) -> Result<(), Failure>;
    /// How that ended.
    fn take_error(&mut self, id: Id) -> Result<(), Failure>;
    fn accept(&mut self, listener: Id, id: Id) -> Result<(), Failure>;
    /// Gives at most `room` bytes, and none at the end. `writes` limits a simulated read to that
    /// many of the peer's writes.
    fn read(&mut self, id: Id, room: usize, writes: Option<u32>) -> Result<Vec<u8>, Failure>;
    fn write(&mut self, id: Id, bytes: &[u8]) -> Result<usize, Failure>;
    fn set_no_delay(&mut self, id: Id, is_on: bool);
    fn shutdown(&mut self, id: Id);
    fn close(&mut self, id: Id, resets: bool);
    fn address(&self, id: Id, of_peer: bool) -> Option<SocketAddr>;
    fn take_news(&mut self) -> News;
}

pub(super) fn kernel(mode: Mode, system: System) -> Box<dyn Kernel> {
    match mode {
        Mode::Real => Box::<RealKernel>::default(),
        Mode::Simulated { twin } => Box::new(SimulatedKernel::new(twin, system)),
    }
}

/// libuv's name for an error.
pub(super) fn code_of(error: &io::Error) -> Option<&'static str> {
    use io::ErrorKind::*;
    Some(match error.kind() {
        AddrInUse => "EADDRINUSE",
        AddrNotAvailable => "EADDRNOTAVAIL",
        BrokenPipe => "EPIPE",
        ConnectionRefused => "ECONNREFUSED",
        ConnectionReset => "ECONNRESET",
        NotADirectory => "ENOTDIR",
        NotFound => "ENOENT",
        PermissionDenied => "EACCES",
        WouldBlock => "EAGAIN",
        _ => return None,
    })
}
