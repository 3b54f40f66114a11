//! The requests of a TCP socket, as in libuv's `src/win/tcp.c`.
//!
//! A socket that reads keeps a read of no bytes under way, which completes once there is something
//! to read. A server keeps accepts under way. To close a socket cancels them.

use loop_litmus_data::semantics::Break;

use crate::event_loop::node::pending::{Deferred, Request};
use crate::event_loop::node::socket_visit::Part;
use crate::event_loop::node::sockets::{Socket, Write};
use crate::event_loop::node::{NodeLoop, Progress};
use crate::event_loop::{Id, Namer, SocketEffect};
use crate::world::{Change, Events, Undecided, World};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// It could be finished at once. It holds a place in the pending queue until that is decided.
    Started,
    Kernel,
    Pending,
    Running,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Requests {
    all: Vec<(Id, Request, Place)>,
    /// A server for each connection that had reached it by the last poll, but for its first.
    more_connections: Vec<Id>,
}

impl Requests {
    pub fn count_connections(&mut self, world: &dyn World) {
        let servers = self.all.iter().filter(|it| it.1 == Request::Accept);
        let more = |id| vec![id; world.readiness(id).stops.saturating_sub(1) as usize];
        self.more_connections = servers.flat_map(|it| more(it.0)).collect();
    }

    fn has(&self, id: Id, request: Request) -> bool {
        let is_waiting = |it: &&(Id, Request, Place)| it.2 != Place::Running;
        let mut waiting = self.all.iter().filter(is_waiting);
        waiting.any(|it| (it.0, it.1) == (id, request))
    }

    fn in_kernel(&self, id: Id) -> impl Iterator<Item = Request> {
        let own = self.all.iter().filter(move |it| it.0 == id);
        own.filter(|it| it.2 == Place::Kernel).map(|it| it.1)
    }

    /// Moves a request that is not running yet.
    fn put(&mut self, id: Id, request: Request, place: Place) {
        (self.all).retain(|it| (it.0, it.1) != (id, request) || it.2 == Place::Running);
        self.all.push((id, request, place));
        self.all.sort_by_key(|it| (it.0, it.1 as u8));
    }

    fn first_at(&self, place: Place) -> Option<(Id, Request)> {
        let found = self.all.iter().find(|it| it.2 == place);
        found.map(|it| (it.0, it.1))
    }
}

impl Request {
    /// What the socket must be ready for, if this is to complete.
    fn awaits(self) -> Events {
        let readable = matches!(self, Self::Accept | Self::Read);
        Events {
            readable,
            writable: !readable,
            hung_up: false,
        }
    }

    fn is_among(self, events: Events) -> bool {
        let own = events.within(self.awaits());
        own.readable || own.writable
    }
}

impl NodeLoop {
    /// What libuv starts or cancels when a socket is told this.
    pub(in super::super) fn start_request(
        &mut self,
        id: Id,
        effect: &SocketEffect,
        world: &mut dyn World,
    ) {
        match *effect {
            SocketEffect::Listen => self.place(id, Request::Accept, Place::Kernel, world),
            SocketEffect::Connect { has_failed: true } => {
                self.place(id, Request::Connect, Place::Pending, world);
            }
            SocketEffect::Connect { .. } => self.try_at_once(id, Request::Connect, world),
            SocketEffect::Reading(true) => self.keep_reading(id, world),
            SocketEffect::WriteWaits => self.place(id, Request::Write, Place::Kernel, world),
            // One that a completion has just sent goes on to its callback.
            SocketEffect::WriteEnded if self.visit.is_none_or(|it| !it.sends(id)) => {
                self.place(id, Request::Write, Place::Pending, world);
            }
            // Behind a write, it is made by that write's completion.
            SocketEffect::Shutdown if self.socket(id).write == Write::None => {
                self.place(id, Request::Shutdown, Place::Pending, world);
            }
            SocketEffect::Close { .. } => self.cancel_requests(id, world),
            _ => {}
        }
    }

    /// Whether the system finished each new request at once is the kernel's choice.
    pub(super) fn decide_started_requests(
        &mut self,
        world: &mut dyn World,
    ) -> Result<(), Undecided> {
        while let Some((id, request)) = self.windows.requests.first_at(Place::Started) {
            // Bytes that were sent are usually there. A connection is usually not made yet.
            if (world.choose(2)? == 0) == (request == Request::Read) {
                self.windows.requests.put(id, request, Place::Pending);
            } else {
                self.pending.cancel(Deferred::Request(id, request));
                self.place(id, request, Place::Kernel, world);
            }
        }
        Ok(())
    }

    /// A poll found the socket ready for one of its requests, or found them cancelled.
    pub(super) fn complete_request(&mut self, id: Id, events: Events, world: &mut dyn World) {
        let is_cancelled = self.socket(id).is_closing;
        let requests = &mut self.windows.requests;
        let is_complete = |request: &Request| is_cancelled || request.is_among(events);
        let Some(request) = requests.in_kernel(id).find(is_complete) else {
            return;
        };
        let next_connection = requests.more_connections.iter().position(|it| *it == id);
        if let Some(at) = next_connection.filter(|_| !is_cancelled) {
            requests.more_connections.remove(at);
            world.descriptor(id, &Change::FoundAgain);
        }
        self.run_request(id, request, world);
    }

    /// `uv__process_reqs` has come to this one.
    pub(in super::super) fn run_request(
        &mut self,
        id: Id,
        request: Request,
        world: &mut dyn World,
    ) -> Progress {
        self.place(id, request, Place::Running, world);
        let parts = match request {
            Request::Accept => Part::Accept..=Part::Accept,
            Request::Connect => Part::Connect..=Part::Connect,
            Request::Read => Part::Read..=Part::Read,
            Request::Write if self.socket(id).is_closing => Part::Written..=Part::Shutdown,
            Request::Write => Part::Send..=Part::Shutdown,
            Request::Shutdown => Part::Shutdown..=Part::Shutdown,
        };
        if request == Request::Read && world.readiness(id).is_cut_off {
            return self.begin_parts(id, request.awaits(), Part::CutOff..=Part::Read);
        }
        self.begin_parts(id, request.awaits(), parts)
    }

    /// The callbacks of the running request are over: `DECREASE_PENDING_REQ_COUNT`.
    pub(super) fn finish_request(&mut self, world: &mut dyn World) {
        let requests = &mut self.windows.requests;
        let Some((id, request)) = requests.first_at(Place::Running) else {
            return;
        };
        requests.all.retain(|it| it.2 != Place::Running);
        let socket = self.socket(id);
        match request {
            _ if socket.is_closing => self.close_if_idle(id),
            Request::Accept => self.place(id, request, Place::Kernel, world),
            Request::Read if socket.is_reading => self.keep_reading(id, world),
            Request::Write if socket.write == Write::Waiting => {
                self.place(id, request, Place::Kernel, world);
            }
            _ => {}
        }
    }

    pub(in super::super) fn describe_request(&self, choice: usize, name: Namer) -> Option<String> {
        let (id, request) = self.windows.requests.first_at(Place::Started)?;
        let socket = name(id);
        Some(match (request, choice) {
            (Request::Read, 0) => format!("{socket} had something to read as soon as it asked"),
            (Request::Read, _) => format!("nothing had reached {socket} yet when it asked to read"),
            (_, 0) => format!("{socket} had to wait for its connection"),
            _ => format!("the system connected {socket} at once"),
        })
    }

    fn socket(&self, id: Id) -> Socket {
        self.sockets.get(id).cloned().unwrap_or_default()
    }

    /// A read that was under way when the socket was paused still is.
    fn keep_reading(&mut self, id: Id, world: &mut dyn World) {
        if !self.windows.requests.has(id, Request::Read) {
            self.try_at_once(id, Request::Read, world);
        }
    }

    /// `UV_SUCCEEDED_WITHOUT_IOCP`, which holds of no request that fails.
    fn try_at_once(&mut self, id: Id, request: Request, world: &mut dyn World) {
        let events = world.readiness(id).events;
        let may_succeed = request.is_among(events)
            && !(request == Request::Connect && events.hung_up)
            && !self.plan.breaks.has(Break::EveryRequestIsPolled);
        let place = match may_succeed {
            true => Place::Started,
            false => Place::Kernel,
        };
        self.place(id, request, place, world);
    }

    fn place(&mut self, id: Id, request: Request, place: Place, world: &mut dyn World) {
        self.windows.requests.put(id, request, place);
        if matches!(place, Place::Started | Place::Pending) {
            self.pending.add(Deferred::Request(id, request));
        }
        if self.socket(id).is_closing {
            return self.await_cancelled(id, world);
        }
        let awaited = self.windows.requests.in_kernel(id).map(Request::awaits);
        let interest = awaited.fold(Events::default(), Events::with);
        world.descriptor(id, &Change::Watch(interest));
    }

    /// `uv__tcp_close`.
    fn cancel_requests(&mut self, id: Id, world: &mut dyn World) {
        if self.plan.breaks.has(Break::CloseSkipsRequests) {
            let all = &mut self.windows.requests.all;
            all.retain(|it| it.0 != id || it.2 != Place::Kernel);
        }
        self.await_cancelled(id, world);
        self.close_if_idle(id);
    }

    fn await_cancelled(&mut self, id: Id, world: &mut dyn World) {
        let change = match self.windows.requests.in_kernel(id).next() {
            Some(_) => Change::Cancelled,
            None => Change::Closed,
        };
        world.descriptor(id, &change);
    }

    fn close_if_idle(&mut self, id: Id) {
        if self.windows.requests.all.iter().all(|it| it.0 != id) {
            self.closing.add(id);
        }
    }
}
