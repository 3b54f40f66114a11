//! Listeners, ports and connections in memory. Nothing here touches the network.

use std::collections::{BTreeMap, VecDeque};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::ops::Range;

use loop_litmus_data::{Excuse, System};

use super::connection::Connection;
use super::{Address, Failure, Kernel, News};
use crate::event_loop::Id;
use crate::world::{Change, Events, Readiness};

/// The ports that the system picks. A run counts up from one end and its twin down from the other,
/// so that a program which compares them goes another way.
const PICKED_PORTS: Range<u16> = 32_769..60_999;

struct Listener {
    at: Address,
    is_ipv6_only: bool,
    backlog: usize,
    /// Connections that are made, and not yet accepted.
    queue: VecDeque<usize>,
}

pub(super) struct SimulatedKernel {
    listeners: BTreeMap<Id, Listener>,
    /// Each with the handles of its two ends, while they have one.
    connections: Vec<(Connection, [Option<Id>; 2])>,
    /// For each handle, its connection and its side.
    places: BTreeMap<Id, (usize, usize)>,
    /// Where the handles that are about to connect were bound.
    origins: BTreeMap<Id, SocketAddr>,
    /// Any other port may be another process's.
    own_ports: Vec<u16>,
    free_ports: Range<u16>,
    is_twin: bool,
    system: System,
    news: News,
}

impl Listener {
    fn serves(&self, to: &Address) -> bool {
        match (&self.at, to) {
            (Address::Ip(at), Address::Ip(to)) => {
                let fits = at.is_ipv6() == to.is_ipv6() || at.is_ipv6() && !self.is_ipv6_only;
                at.port() == to.port() && (at.ip() == to.ip() || at.ip().is_unspecified() && fits)
            }
            (at, to) => at == to,
        }
    }
}

fn loopback_like(address: SocketAddr) -> IpAddr {
    match address {
        SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
        SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    }
}

/// For a connection, the wildcard address stands for loopback.
fn definite(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(loopback_like(address));
    }
    address
}

impl SimulatedKernel {
    pub fn new(is_twin: bool, system: System) -> Self {
        Self {
            listeners: BTreeMap::new(),
            connections: Vec::new(),
            places: BTreeMap::new(),
            origins: BTreeMap::new(),
            own_ports: Vec::new(),
            free_ports: PICKED_PORTS,
            is_twin,
            system,
            news: News::default(),
        }
    }

    fn pick_port(&mut self) -> Result<u16, Failure> {
        let port = match self.is_twin {
            true => self.free_ports.next_back(),
            false => self.free_ports.next(),
        };
        port.ok_or(Failure::Unsupported("so many sockets in one run"))
    }

    fn claim_port(&mut self, address: &mut SocketAddr) -> Result<(), Failure> {
        if address.port() == 0 {
            address.set_port(self.pick_port()?);
        } else if !self.own_ports.contains(&address.port()) {
            let what = "using a fixed port, which may be taken or forbidden";
            self.news.doubt = Some((Excuse::FixedPort, what));
        }
        Ok(())
    }

    fn announce_listener(&mut self, id: Id) {
        let Some(listener) = self.listeners.get(&id) else {
            return;
        };
        let readiness = Readiness {
            events: Events {
                readable: !listener.queue.is_empty(),
                ..Events::default()
            },
            may_be_late: matches!(listener.at, Address::Ip(_)),
            stops: listener.queue.len() as u32,
            ..Readiness::default()
        };
        self.news.changes.push((id, Change::Became(readiness)));
    }

    fn announce(&mut self, index: usize) {
        let (connection, handles) = &mut self.connections[index];
        self.news.doubt = self.news.doubt.or(connection.doubt.take());
        for (side, id) in handles.iter().enumerate() {
            let change = id.map(|id| (id, Change::Became(connection.readiness(side))));
            self.news.changes.extend(change);
        }
    }

    fn attach(&mut self, id: Id, index: usize, side: usize) {
        self.connections[index].1[side] = Some(id);
        self.places.insert(id, (index, side));
        self.announce(index);
    }

    fn with<T>(
        &mut self,
        id: Id,
        call: impl FnOnce(&mut Connection, usize) -> Result<T, ErrorKind>,
    ) -> Result<T, Failure> {
        let (index, side) = *self.places.get(&id).ok_or(ErrorKind::NotConnected)?;
        let result = call(&mut self.connections[index].0, side);
        self.announce(index);
        Ok(result?)
    }
}

impl Kernel for SimulatedKernel {
    fn listen(
        &mut self,
        id: Id,
        at: &Address,
        backlog: u32,
        is_ipv6_only: bool,
    ) -> Result<(), Failure> {
        let mut at = at.clone();
        if let Address::Ip(address) = &mut at {
            self.claim_port(address)?;
            self.own_ports.push(address.port());
        }
        let new = Listener {
            at,
            is_ipv6_only,
            backlog: backlog as usize,
            queue: VecDeque::new(),
        };
        let clashes = |old: &Listener| old.serves(&new.at) || new.serves(&old.at);
        if self.listeners.values().any(clashes) {
            return Err(ErrorKind::AddrInUse.into());
        }
        self.listeners.insert(id, new);
        Ok(())
    }

    fn bind(&mut self, id: Id, from: SocketAddr) -> Result<(), Failure> {
        let mut from = definite(from);
        self.claim_port(&mut from)?;
        if self
            .listeners
            .values()
            .any(|it| it.serves(&Address::Ip(from)))
        {
            return Err(ErrorKind::AddrInUse.into());
        }
        self.origins.insert(id, from);
        Ok(())
    }

    fn connect(&mut self, id: Id, to: &Address) -> Result<(), Failure> {
        let mut to = to.clone();
        let mut connection = Connection::new(matches!(to, Address::Ip(_)), self.system);
        if let Address::Ip(to) = &mut to {
            if !self.own_ports.contains(&to.port()) {
                let what = "connecting to a port that the program has not listened on";
                return Err(Failure::Unsupported(what));
            }
            *to = definite(*to);
            let from = match self.origins.remove(&id) {
                Some(from) => from,
                None => SocketAddr::new(loopback_like(*to), self.pick_port()?),
            };
            connection.ends[0].address = Some(from);
            connection.ends[1].address = Some(*to);
        }
        let index = self.connections.len();
        let found = self.listeners.iter_mut().find(|it| it.1.serves(&to));
        match found {
            Some((_, listener)) if listener.queue.len() > listener.backlog => {
                return Err(Failure::Unsupported("more connections than the backlog"));
            }
            Some((&listener_id, listener)) => {
                listener.queue.push_back(index);
                connection.ends[1].is_ipv6 = matches!(listener.at, Address::Ip(at) if at.is_ipv6());
                self.announce_listener(listener_id);
            }
            None if connection.is_tcp => connection.refuse(),
            None => return Err(ErrorKind::ConnectionRefused.into()),
        }
        self.connections.push((connection, [None; 2]));
        self.attach(id, index, 0);
        Ok(())
    }

    fn take_error(&mut self, id: Id) -> Result<(), Failure> {
        self.with(id, Connection::take_error)
    }

    fn accept(&mut self, listener: Id, id: Id) -> Result<(), Failure> {
        let queue = self.listeners.get_mut(&listener).map(|it| &mut it.queue);
        let index = queue.and_then(VecDeque::pop_front);
        self.attach(id, index.ok_or(ErrorKind::WouldBlock)?, 1);
        self.announce_listener(listener);
        Ok(())
    }

    fn read(&mut self, id: Id, room: usize, writes: Option<u32>) -> Result<Vec<u8>, Failure> {
        self.with(id, |connection, side| connection.read(side, room, writes))
    }

    fn write(&mut self, id: Id, bytes: &[u8]) -> Result<usize, Failure> {
        self.with(id, |connection, side| connection.write(side, bytes))
    }

    fn set_no_delay(&mut self, id: Id, is_on: bool) {
        if let Some(&(index, side)) = self.places.get(&id) {
            self.connections[index].0.ends[side].has_no_delay = is_on;
        }
    }

    fn shutdown(&mut self, id: Id) {
        if let Some(&(index, side)) = self.places.get(&id) {
            let (connection, handles) = &mut self.connections[index];
            connection.shutdown(side);
            // `unix_shutdown` wakes its own socket, and then the peer.
            let woken = [handles[side], handles[1 - side]].into_iter().flatten();
            let stirs = woken.map(|id| (id, Change::Stirred));
            self.news.changes.extend(stirs);
            self.announce(index);
        }
    }

    fn close(&mut self, id: Id, resets: bool) {
        let unaccepted = self.listeners.remove(&id).map(|listener| listener.queue);
        let unaccepted = unaccepted.into_iter().flatten();
        let own = self.places.remove(&id).map(|place| (place, resets));
        for ((index, side), resets) in unaccepted.map(|index| ((index, 1), true)).chain(own) {
            let (connection, handles) = &mut self.connections[index];
            handles[side] = None;
            connection.close(side, resets);
            self.announce(index);
        }
    }

    fn address(&self, id: Id, of_peer: bool) -> Option<SocketAddr> {
        if let Some(Address::Ip(at)) = self.listeners.get(&id).map(|listener| &listener.at) {
            return Some(*at);
        }
        let (index, side) = *self.places.get(&id)?;
        self.connections[index].0.address(side, of_peer)
    }

    fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }
}
