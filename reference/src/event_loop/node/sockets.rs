//! Stream handles, as in libuv's `src/unix/stream.c`: what each waits for, and what keeps the
//! loop alive. `socket_visit.rs` has what happens when one is ready.

use std::collections::BTreeMap;

use super::NodeLoop;
use super::pending::Deferred;
use crate::event_loop::{Id, SocketEffect};
use crate::world::{Change, Events, World};

/// Node gives libuv one write at a time, and buffers the rest itself.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Write {
    #[default]
    None,
    Waiting,
    /// Its callback is still to come.
    Ended,
}

#[derive(Clone, Default, Hash)]
pub(super) struct Socket {
    pub is_listening: bool,
    pub is_connecting: bool,
    pub is_reading: bool,
    pub write: Write,
    pub is_shutting: bool,
    pub is_closing: bool,
    pub has_close_callback: bool,
    is_unrefed: bool,
}

impl Socket {
    pub fn interest(&self) -> Events {
        Events {
            readable: !self.is_closing && (self.is_listening || self.is_reading),
            writable: !self.is_closing && (self.is_connecting || self.write == Write::Waiting),
            hung_up: false,
        }
    }

    /// A request counts whether or not its handle is ref'd. An idle connection never does.
    fn keeps_alive(&self) -> bool {
        let has_request = self.is_connecting || self.is_shutting || self.write != Write::None;
        has_request || self.is_closing || !self.is_unrefed && self.interest().readable
    }
}

#[derive(Clone, Hash)]
pub(super) struct Sockets {
    all: BTreeMap<Id, Socket>,
    /// Whether their requests say what to wait for, as on Windows.
    have_requests: bool,
}

impl Sockets {
    pub fn new(have_requests: bool) -> Self {
        let all = BTreeMap::new();
        Self { all, have_requests }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn keep_alive(&self) -> bool {
        self.all.values().any(Socket::keeps_alive)
    }

    pub fn get(&self, id: Id) -> Option<&Socket> {
        self.all.get(&id)
    }

    pub fn remove(&mut self, id: Id) {
        self.all.remove(&id);
    }

    /// Changes a socket, and has the world watch for what it then waits for.
    pub fn update(&mut self, id: Id, world: &mut dyn World, change: impl FnOnce(&mut Socket)) {
        let socket = self.all.entry(id).or_default();
        let before = socket.interest();
        change(socket);
        if socket.interest() != before && !self.have_requests {
            world.descriptor(id, &Change::Watch(socket.interest()));
        }
    }
}

impl NodeLoop {
    pub(super) fn apply_to_socket(&mut self, id: Id, effect: &SocketEffect, world: &mut dyn World) {
        let sockets = &mut self.sockets;
        match *effect {
            SocketEffect::Descriptor(ref change) => world.descriptor(id, change),
            SocketEffect::Listen => sockets.update(id, world, |it| it.is_listening = true),
            SocketEffect::Connect { .. } => sockets.update(id, world, |it| it.is_connecting = true),
            SocketEffect::Reading(is_on) => sockets.update(id, world, |it| it.is_reading = is_on),
            SocketEffect::Ref(refed) => sockets.update(id, world, |it| it.is_unrefed = !refed),
            SocketEffect::WriteWaits => sockets.update(id, world, |it| it.write = Write::Waiting),
            SocketEffect::WriteEnded => sockets.update(id, world, |it| it.write = Write::Ended),
            SocketEffect::Shutdown => sockets.update(id, world, |it| it.is_shutting = true),
            SocketEffect::Close { has_callback } => {
                sockets.update(id, world, |it| {
                    (it.is_closing, it.has_close_callback) = (true, has_callback);
                });
            }
            SocketEffect::FoundNothing => {
                self.owes_drain = false;
                self.visit.iter_mut().for_each(|it| it.found_nothing());
            }
            SocketEffect::FoundPlenty => self.visit.iter_mut().for_each(|it| it.found_plenty()),
        }
        match *effect {
            _ if self.plan.has_completion_port => self.start_request(id, effect, world),
            SocketEffect::Connect { has_failed: true }
            | SocketEffect::WriteEnded
            | SocketEffect::Shutdown => self.pending.feed(id),
            SocketEffect::Close { .. } => {
                world.descriptor(id, &Change::Closed);
                self.pending.cancel(Deferred::Handle(id));
                self.closing.add(id);
            }
            _ => {}
        }
    }
}
