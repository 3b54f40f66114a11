//! The operating system's sockets.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use socket2::{SockAddr, Socket, Type};

use super::{Address, Failure, Kernel, News};
use crate::event_loop::Id;
use crate::world::{Change, RealSocket};

#[derive(Default)]
pub(super) struct RealKernel {
    sockets: FxHashMap<Id, Arc<Socket>>,
    news: News,
}

impl RealKernel {
    fn get(&self, id: Id) -> io::Result<&Socket> {
        let socket = self.sockets.get(&id).map(Arc::as_ref);
        socket.ok_or_else(|| io::ErrorKind::NotConnected.into())
    }

    fn keep(&mut self, id: Id, socket: Socket) {
        let socket = Arc::new(socket);
        let opened = Change::Opened(RealSocket(Arc::clone(&socket)));
        self.news.changes.push((id, opened));
        self.sockets.insert(id, socket);
    }
}

fn socket_for(address: &Address) -> io::Result<(Socket, SockAddr)> {
    let address = match address {
        Address::Ip(address) => SockAddr::from(*address),
        Address::Path(path) => SockAddr::unix(path)?,
    };
    let socket = Socket::new(address.domain(), Type::STREAM, None)?;
    socket.set_nonblocking(true)?;
    Ok((socket, address))
}

fn is_in_progress(error: &io::Error) -> bool {
    match cfg!(unix) {
        true => error.raw_os_error() == Some(libc::EINPROGRESS),
        false => error.kind() == io::ErrorKind::WouldBlock,
    }
}

impl Kernel for RealKernel {
    fn listen(
        &mut self,
        id: Id,
        at: &Address,
        backlog: u32,
        is_ipv6_only: bool,
    ) -> Result<(), Failure> {
        let (socket, address) = socket_for(at)?;
        if address.is_ipv6() {
            socket.set_only_v6(is_ipv6_only)?;
        }
        if cfg!(unix) && !address.is_unix() {
            socket.set_reuse_address(true)?;
        }
        socket.bind(&address)?;
        socket.listen(backlog.try_into().unwrap_or(i32::MAX))?;
        self.keep(id, socket);
        Ok(())
    }

    fn bind(&mut self, id: Id, from: SocketAddr) -> Result<(), Failure> {
        let (socket, address) = socket_for(&Address::Ip(from))?;
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address)?;
        self.keep(id, socket);
        Ok(())
    }

    fn connect(&mut self, id: Id, to: &Address) -> Result<(), Failure> {
        let (socket, address) = socket_for(to)?;
        if !self.sockets.contains_key(&id) {
            self.keep(id, socket);
        }
        match self.get(id)?.connect(&address) {
            Err(error) if !is_in_progress(&error) => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn take_error(&mut self, id: Id) -> Result<(), Failure> {
        let error = self.get(id)?.take_error()?;
        error.map_or(Ok(()), |error| Err(error.into()))
    }

    fn accept(&mut self, listener: Id, id: Id) -> Result<(), Failure> {
        let (socket, _) = self.get(listener)?.accept()?;
        socket.set_nonblocking(true)?;
        self.keep(id, socket);
        Ok(())
    }

    fn read(&mut self, id: Id, room: usize, _: Option<u32>) -> Result<Vec<u8>, Failure> {
        let mut bytes = vec![0; room];
        let count = self.get(id)?.read(&mut bytes)?;
        bytes.truncate(count);
        Ok(bytes)
    }

    fn write(&mut self, id: Id, bytes: &[u8]) -> Result<usize, Failure> {
        Ok(self.get(id)?.write(bytes)?)
    }

    // Node ignores the failures of these three.

    fn set_no_delay(&mut self, id: Id, is_on: bool) {
        let _ = self.get(id).and_then(|it| it.set_tcp_nodelay(is_on));
    }

    fn shutdown(&mut self, id: Id) {
        let _ = self.get(id).and_then(|it| it.shutdown(Shutdown::Write));
    }

    fn close(&mut self, id: Id, resets: bool) {
        if let Some(socket) = self.sockets.remove(&id).filter(|_| resets) {
            let _ = socket.set_linger(Some(Duration::ZERO));
        }
    }

    fn address(&self, id: Id, of_peer: bool) -> Option<SocketAddr> {
        let socket = self.get(id).ok()?;
        let address = match of_peer {
            true => socket.peer_addr(),
            false => socket.local_addr(),
        };
        address.ok()?.as_socket()
    }

    fn take_news(&mut self) -> News {
        std::mem::take(&mut self.news)
    }
}
