//! A connection with both ends in memory, which answers as Linux does (`net/ipv4/tcp.c` and
//! `net/unix/af_unix.c`) once every packet has arrived. Where Windows may answer otherwise, a read
//! says that it has a choice, and any other call raises a doubt.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::SocketAddr;

use loop_litmus_data::{Excuse, System};

use super::READ_BYTES;
use crate::world::{Events, Readiness};

/// What a usual Linux takes before a write must wait. Real buffers are tuned as they are used.
const TCP_BUFFER_BYTES: usize = 2560 << 10;
const UNIX_BUFFER_BYTES: usize = 208 << 10;
/// Below both of these, every write is taken whole, and is read whole.
const SURE_BYTES: usize = 32 << 10;
const SURE_WRITES: usize = 128;

/// What one write sent.
struct Segment {
    bytes: Vec<u8>,
    /// Nagle's algorithm may keep it at the sender until the one before it is acknowledged.
    may_be_held: bool,
}

#[derive(Default)]
pub(super) struct End {
    pub address: Option<SocketAddr>,
    /// It then shows IPv4 addresses in their mapped form.
    pub is_ipv6: bool,
    pub has_no_delay: bool,
    /// On Windows, the peer closed before it had read to the end. That may reset the connection,
    /// and drop what is unread (libuv, `src/win/tcp.c`, `uv__tcp_close`).
    is_cut_off: bool,
    has_read_the_end: bool,
    inbox: VecDeque<Segment>,
    unread_bytes: usize,
    /// It has written since the peer last sent anything, which would have acknowledged that.
    is_unacknowledged: bool,
    has_shut: bool,
    peer_has_shut: bool,
    /// Nothing more can pass either way.
    is_broken: bool,
    is_closed: bool,
    /// Reported once, to the first call that looks.
    error: Option<ErrorKind>,
}

pub(super) struct Connection {
    pub is_tcp: bool,
    system: System,
    /// The client's and the server's. A `side` is an index into these.
    pub ends: [End; 2],
    pub doubt: Option<(Excuse, &'static str)>,
}

impl Connection {
    pub fn new(is_tcp: bool, system: System) -> Self {
        Self {
            is_tcp,
            system,
            ends: Default::default(),
            doubt: None,
        }
    }

    pub fn refuse(&mut self) {
        let [client, server] = &mut self.ends;
        (client.is_broken, server.is_closed) = (true, true);
        client.error = Some(ErrorKind::ConnectionRefused);
    }

    pub fn address(&self, side: usize, of_peer: bool) -> Option<SocketAddr> {
        let (own, peer) = (&self.ends[side], &self.ends[1 - side]);
        let address = match of_peer {
            true => peer.address.filter(|_| !own.has_hung_up()),
            false => own.address,
        };
        Some(match address? {
            SocketAddr::V4(v4) if own.is_ipv6 => (v4.ip().to_ipv6_mapped(), v4.port()).into(),
            address => address,
        })
    }

    pub fn readiness(&self, side: usize) -> Readiness {
        let (own, peer) = (&self.ends[side], &self.ends[1 - side]);
        let has_choice = self.is_tcp && own.unread_bytes < READ_BYTES;
        Readiness {
            events: Events {
                readable: !own.inbox.is_empty() || own.peer_has_shut,
                writable: peer.unread_bytes <= self.capacity() / 2,
                hung_up: own.has_hung_up(),
            },
            may_be_late: self.is_tcp,
            is_cut_off: own.is_cut_off,
            may_be_held: own.inbox.front().is_some_and(|it| it.may_be_held),
            stops: if has_choice {
                own.inbox.len() as u32
            } else {
                0
            },
        }
    }

    pub fn take_error(&mut self, side: usize) -> Result<(), ErrorKind> {
        if self.doubts_cut(
            side,
            "connecting to a socket that is destroyed already, on Windows",
        ) {
            return Ok(());
        }
        self.ends[side].error.take().map_or(Ok(()), Err)
    }

    /// Bytes that came before an error are still read first.
    pub fn read(
        &mut self,
        side: usize,
        room: usize,
        writes: Option<u32>,
    ) -> Result<Vec<u8>, ErrorKind> {
        let own = &mut self.ends[side];
        if !own.inbox.is_empty() {
            return Ok(own.take_bytes(room, writes.unwrap_or(u32::MAX)));
        }
        if !(self.is_tcp && own.peer_has_shut) {
            own.error.take().map_or(Ok(()), Err)?;
        }
        own.has_read_the_end = own.peer_has_shut || own.is_broken;
        match own.has_read_the_end {
            true => Ok(Vec::new()),
            false => Err(ErrorKind::WouldBlock),
        }
    }

    pub fn write(&mut self, side: usize, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let (is_tcp, capacity) = (self.is_tcp, self.capacity());
        let is_cut_off =
            self.doubts_cut(side, "writing to a socket that was destroyed, on Windows");
        let (own, peer) = split(&mut self.ends, side);
        if own.is_broken && is_cut_off {
            return Err(ErrorKind::ConnectionReset);
        } else if own.is_broken || own.has_shut {
            let error = own.error.take_if(|_| is_tcp);
            return Err(error.unwrap_or(ErrorKind::BrokenPipe));
        }
        if bytes.is_empty() {
            return Ok(0);
        }
        if peer.unread_bytes + bytes.len() > SURE_BYTES || peer.inbox.len() >= SURE_WRITES {
            let what = "more than 32 KiB or 128 writes on their way through one socket";
            self.doubt = Some((Excuse::SocketBuffer, what));
        }
        let count = bytes.len().min(capacity - peer.unread_bytes);
        if peer.is_closed {
            // TCP learns that nobody is there only from the answer to these bytes.
            own.receive_reset();
        } else if count == 0 {
            return Err(ErrorKind::WouldBlock);
        } else {
            peer.unread_bytes += count;
            peer.inbox.push_back(Segment {
                bytes: bytes[..count].to_vec(),
                may_be_held: is_tcp && own.is_unacknowledged && !own.has_no_delay,
            });
            (own.is_unacknowledged, peer.is_unacknowledged) = (true, false);
        }
        Ok(count)
    }

    pub fn shutdown(&mut self, side: usize) {
        let (own, peer) = split(&mut self.ends, side);
        if !own.is_broken {
            (own.has_shut, peer.peer_has_shut) = (true, true);
            // The FIN takes what was held back along with it.
            for segment in &mut peer.inbox {
                segment.may_be_held = false;
            }
        }
    }

    /// To close with bytes unread resets the connection, as `resets` does.
    pub fn close(&mut self, side: usize, resets: bool) {
        let resets = resets || !self.ends[side].inbox.is_empty();
        self.ends[1 - side].is_cut_off =
            self.system == System::Windows && (resets || !self.ends[side].has_read_the_end);
        if !resets {
            self.shutdown(side);
        }
        let (own, peer) = split(&mut self.ends, side);
        let is_held = |segment: &Segment| segment.may_be_held;
        if !self.is_tcp {
            peer.is_broken = true;
            peer.error = resets.then_some(ErrorKind::ConnectionReset);
        } else if resets && !own.is_broken {
            if own.inbox.front().is_some_and(is_held) || peer.inbox.iter().any(is_held) {
                let what = "closing a socket while Nagle's algorithm may hold a write back";
                self.doubt = Some((Excuse::HeldWrite, what));
            }
            peer.receive_reset();
        }
        (own.is_closed, own.unread_bytes) = (true, 0);
        own.inbox.clear();
    }

    fn doubts_cut(&mut self, side: usize, what: &'static str) -> bool {
        if self.ends[side].is_cut_off {
            self.doubt = Some((Excuse::CutConnection, what));
        }
        self.ends[side].is_cut_off
    }

    fn capacity(&self) -> usize {
        match self.is_tcp {
            true => TCP_BUFFER_BYTES,
            false => UNIX_BUFFER_BYTES,
        }
    }
}

/// This side's end, and its peer.
fn split(ends: &mut [End; 2], side: usize) -> (&mut End, &mut End) {
    let [client, server] = ends;
    match side {
        0 => (client, server),
        _ => (server, client),
    }
}

impl End {
    fn has_hung_up(&self) -> bool {
        self.is_broken || self.has_shut && self.peer_has_shut
    }

    /// `tcp_reset`.
    fn receive_reset(&mut self) {
        if !self.has_hung_up() {
            self.error = Some(match self.peer_has_shut {
                true => ErrorKind::BrokenPipe,
                false => ErrorKind::ConnectionReset,
            });
        }
        self.is_broken = true;
    }

    fn take_bytes(&mut self, room: usize, writes: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        for _ in 0..writes {
            let Some(segment) = self.inbox.front_mut() else {
                break;
            };
            let count = segment.bytes.len().min(room - bytes.len());
            bytes.extend(segment.bytes.drain(..count));
            if !segment.bytes.is_empty() {
                break;
            }
            self.inbox.pop_front();
        }
        self.unread_bytes -= bytes.len();
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tcp_takes_one_write_for_a_closed_peer_and_a_unix_socket_none() {
        for (is_tcp, first) in [(true, Ok(1)), (false, Err(ErrorKind::BrokenPipe))] {
            let mut connection = Connection::new(is_tcp, System::Linux);
            connection.close(1, false);
            assert_eq!(connection.write(0, b"a"), first);
            assert_eq!(connection.write(0, b"b"), Err(ErrorKind::BrokenPipe));
            assert_eq!(connection.read(0, READ_BYTES, None), Ok(Vec::new()));
        }
    }

    #[test]
    fn closing_with_bytes_unread_resets_the_peer_after_its_own_bytes() {
        for is_tcp in [true, false] {
            let mut connection = Connection::new(is_tcp, System::Linux);
            assert_eq!(connection.write(0, b"a"), Ok(1));
            assert_eq!(connection.write(1, b"b"), Ok(1));
            connection.close(1, false);
            assert_eq!(connection.read(0, READ_BYTES, None), Ok(b"b".to_vec()));
            assert_eq!(
                connection.read(0, READ_BYTES, None),
                Err(ErrorKind::ConnectionReset)
            );
        }
    }
}
