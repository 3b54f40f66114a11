//! The order in which epoll reports sockets that are never late (Linux, `fs/eventpoll.c`).
//!
//! A descriptor joins the list when it becomes ready for what epoll was last told. It keeps its
//! place until a poll finds it not ready. libuv tells epoll of changes only as a poll begins.

use std::collections::BTreeMap;

use super::Id;
use super::events::Events;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct ReadyList {
    /// What epoll was last told. It outlives libuv's interest until the next event.
    registered: BTreeMap<Id, Events>,
    /// libuv's `watcher_queue`: what epoll is to be told, in order.
    untold: Vec<(Id, Events)>,
    linked: Vec<Id>,
}

impl ReadyList {
    pub fn order(&self) -> &[Id] {
        &self.linked
    }

    pub fn watch(&mut self, id: Id, interest: Events) {
        match self.untold.iter_mut().find(|(other, _)| *other == id) {
            Some(entry) => entry.1 = interest,
            None => self.untold.push((id, interest)),
        }
        self.untold.retain(|(_, interest)| !interest.is_empty());
    }

    pub fn wake(&mut self, id: Id, events: Events) {
        if self.is_ready(id, events) {
            self.stir(id);
        }
    }

    /// A wake-up that names no event gives a place even to a descriptor that is not ready.
    pub fn stir(&mut self, id: Id) {
        if self.registered.contains_key(&id) && !self.linked.contains(&id) {
            self.linked.push(id);
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.registered.remove(&id);
        self.untold.retain(|(other, _)| *other != id);
        self.linked.retain(|other| *other != id);
    }

    /// `state_of` gives a descriptor's events, and whether libuv still watches it.
    pub fn start_poll(&mut self, state_of: impl Fn(Id) -> (Events, bool)) {
        for (id, interest) in std::mem::take(&mut self.untold) {
            self.registered.insert(id, interest);
            self.wake(id, state_of(id).0);
        }
        for id in std::mem::take(&mut self.linked) {
            match state_of(id) {
                (events, _) if !self.is_ready(id, events) => {}
                (_, true) => self.linked.push(id),
                (_, false) => drop(self.registered.remove(&id)),
            }
        }
    }

    fn is_ready(&self, id: Id, events: Events) -> bool {
        let interest = self.registered.get(&id).copied().unwrap_or_default();
        !events.within(interest).is_empty()
    }
}
