//! The real sockets that the poller watches.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use polling::{Event, PollMode, Poller};
use rustc_hash::FxHashMap;

use super::Id;
use super::descriptors::{Change, Polled, RealSocket};
use super::events::Events;

pub(super) struct Watched {
    poller: Arc<Poller>,
    /// Each with its interest. A socket is in the poller for as long as that is not empty.
    sockets: FxHashMap<Id, (RealSocket, Events)>,
    in_poller: usize,
    found: VecDeque<(Id, Events)>,
    cancelled: BTreeSet<Id>,
}

impl Watched {
    pub fn new(poller: Arc<Poller>) -> Self {
        Self {
            poller,
            sockets: FxHashMap::default(),
            in_poller: 0,
            found: VecDeque::new(),
            cancelled: BTreeSet::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.in_poller == 0 && self.cancelled.is_empty()
    }

    pub fn change(&mut self, id: Id, change: &Change) {
        match change {
            Change::Opened(socket) => {
                self.sockets.insert(id, (socket.clone(), Events::default()));
            }
            Change::Became(_) | Change::Stirred | Change::FoundAgain => {}
            Change::Watch(interest) => self.watch(id, *interest),
            Change::Closed => {
                self.watch(id, Events::default());
                self.sockets.remove(&id);
                self.cancelled.remove(&id);
            }
            Change::Cancelled => {
                self.change(id, &Change::Closed);
                self.cancelled.insert(id);
                // If this fails, the run ends at its time-out.
                let _ = self.poller.notify();
            }
        }
    }

    pub fn take_in(&mut self, events: &polling::Events) {
        let found = events.iter().map(|event| {
            let events = Events {
                readable: event.readable,
                writable: event.writable,
                hung_up: event.is_interrupt(),
            };
            (event.key as Id, events)
        });
        let cancelled = self.cancelled.iter().map(|id| (*id, Events::READABLE));
        self.found = found.chain(cancelled).collect();
    }

    pub fn next_ready(&mut self) -> Polled {
        let next = self.found.pop_front();
        next.map_or(Polled::Nothing, |(id, events)| Polled::Socket {
            id,
            events,
            is_last: self.found.is_empty(),
        })
    }

    fn watch(&mut self, id: Id, interest: Events) {
        let Some((RealSocket(socket), before)) = self.sockets.get_mut(&id) else {
            return;
        };
        let (socket, before) = (&**socket, std::mem::replace(before, interest));
        let event = Event::new(id as usize, interest.readable, interest.writable).with_interrupt();
        self.in_poller += usize::from(!interest.is_empty());
        self.in_poller -= usize::from(!before.is_empty());
        // These fail only when the system is out of memory. The run then ends at its time-out.
        let _ = match (before.is_empty(), interest.is_empty()) {
            (true, true) => Ok(()),
            // SAFETY: the poller must not hold a closed descriptor. This map keeps the socket
            // open, and lets go of it only after deleting it from the poller.
            (true, false) => unsafe { self.poller.add_with_mode(socket, event, PollMode::Level) },
            (false, true) => self.poller.delete(socket),
            (false, false) => self.poller.modify_with_mode(socket, event, PollMode::Level),
        };
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        for id in self.sockets.keys().copied().collect::<Vec<_>>() {
            self.watch(id, Events::default());
        }
    }
}
