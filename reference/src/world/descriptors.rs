//! Descriptors: what a loop watches them for, and which of them a simulated poll can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::events::Events;
use super::ready_list::ReadyList;
use super::{Id, Unhashed};

/// The state of a simulated socket, once all that was sent to it has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Readiness {
    pub events: Events,
    /// TCP passes through the network stack. A Unix socket is ready when its peer's call returns.
    pub may_be_late: bool,
    /// Nagle's algorithm may keep its next bytes at the peer, until a delayed acknowledgement.
    pub may_be_held: bool,
    /// On Windows, its peer closed in a way that the kernel may or may not make a reset.
    pub is_cut_off: bool,
    /// How many of the peer's writes one read could stop after; 0 if a read has no choice. Of a
    /// server, how many connections wait.
    pub stops: u32,
}

/// A socket of the operating system. It is closed when its last holder lets go.
#[derive(Clone, Debug)]
pub(crate) struct RealSocket(pub Arc<socket2::Socket>);

impl PartialEq for RealSocket {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// News of one descriptor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Opened(RealSocket),
    Became(Readiness),
    /// The system woke its watchers, and did not say for what.
    Stirred,
    Watch(Events),
    /// The running poll has reported it, and may do so once more.
    FoundAgain,
    /// It is closed, but polls report it until it is [`Change::Closed`].
    Cancelled,
    Closed,
}

/// The next thing that a poll reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Polled {
    Socket {
        id: Id,
        events: Events,
        /// Whether this poll now leaves no ready socket unseen.
        is_last: bool,
    },
    /// The one descriptor through which the pool and the ports wake the loop.
    WakeUp,
    Nothing,
}

#[derive(Clone, Debug, Default, Hash)]
struct Descriptor {
    interest: Events,
    readiness: Readiness,
    /// What the running poll found, until that is reported.
    found: Events,
    /// Its place in the order of becoming ready, which is the order of a calm poll.
    ready_since: Unhashed<u64>,
}

impl Descriptor {
    fn visible(&self) -> Events {
        self.readiness.events.within(self.interest)
    }
}

/// The descriptors of a simulated world.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Descriptors {
    all: BTreeMap<Id, Descriptor>,
    /// Only those that are never late are on it. The rest may come in any order.
    prompt: ReadyList,
    /// Nothing but a socket can end the running poll.
    must_report: bool,
    changes: Unhashed<u64>,
}

impl Descriptors {
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn change(&mut self, id: Id, change: &Change) {
        let descriptor = self.all.entry(id).or_default();
        if descriptor.visible().is_empty() {
            self.changes.0 += 1;
            descriptor.ready_since = self.changes;
        }
        match *change {
            Change::Opened(_) => {}
            Change::Became(readiness) => {
                descriptor.readiness = readiness;
                self.prompt.wake(id, readiness.events);
            }
            Change::Stirred => self.prompt.stir(id),
            Change::Watch(interest) => {
                descriptor.interest = interest;
                self.prompt.watch(id, interest);
            }
            Change::FoundAgain => descriptor.found = descriptor.visible(),
            Change::Cancelled => {
                descriptor.interest = Events::READABLE;
                descriptor.readiness = Readiness {
                    events: Events::READABLE,
                    may_be_late: true,
                    ..Readiness::default()
                };
            }
            Change::Closed => drop(self.all.remove(&id)),
        }
        if self
            .all
            .get(&id)
            .is_none_or(|one| one.readiness.may_be_late)
        {
            self.prompt.remove(id);
        }
    }

    pub fn was_used(&self) -> bool {
        *self.changes > 0
    }

    pub fn any_is_ready(&self) -> bool {
        self.all.values().any(|one| !one.visible().is_empty())
    }

    /// Whether Nagle's algorithm may be keeping all that is ready from a poll.
    pub fn all_may_be_held(&self) -> bool {
        let mut ready = self.all.values().filter(|one| !one.visible().is_empty());
        ready.all(|one| one.readiness.may_be_held)
    }

    /// The ready descriptors, in the order of a calm poll.
    pub fn ready(&self) -> Vec<Id> {
        let is_ready = |one: &Descriptor| !one.visible().is_empty();
        self.in_order(is_ready).map(|(id, _)| id).collect()
    }

    pub fn readiness(&self, id: Id) -> Readiness {
        let found = self.all.get(&id);
        found.map(|one| one.readiness).unwrap_or_default()
    }

    pub fn start_poll(&mut self, must_report: bool) {
        self.must_report = must_report && self.any_is_ready();
        self.prompt.start_poll(|id| {
            let state = |one: &Descriptor| (one.readiness.events, !one.interest.is_empty());
            self.all.get(&id).map(state).unwrap_or_default()
        });
        for descriptor in self.all.values_mut() {
            descriptor.found = descriptor.visible();
        }
    }

    /// All that the running poll can report next, calmest first. Never empty.
    pub fn reportable(&self, wake_up_waits: bool) -> Vec<Polled> {
        let found: Vec<_> = self.in_order(|one| !one.found.is_empty()).collect();
        let may_end = found.is_empty()
            || !self.must_report && found.iter().all(|(_, one)| one.readiness.may_be_late);
        let is_found = |id: &&Id| found.iter().any(|(other, _)| other == *id);
        let first_prompt = self.prompt.order().iter().find(is_found);
        let can_be_next = found
            .iter()
            .filter(|(id, one)| one.readiness.may_be_late || Some(id) == first_prompt);
        let sockets = can_be_next.map(|(id, one)| Polled::Socket {
            id: *id,
            events: one.found,
            is_last: found.len() == 1,
        });
        let other = match wake_up_waits {
            true => Some(Polled::WakeUp),
            false => may_end.then_some(Polled::Nothing),
        };
        sockets.chain(other).collect()
    }

    pub fn report(&mut self, polled: Polled) {
        match polled {
            Polled::Socket { id, .. } => {
                self.must_report = false;
                self.all.entry(id).or_default().found = Events::default();
            }
            Polled::WakeUp => {}
            Polled::Nothing => {
                self.must_report = false;
                for descriptor in self.all.values_mut() {
                    descriptor.found = Events::default();
                }
            }
        }
    }

    fn in_order(
        &self,
        wanted: impl Fn(&Descriptor) -> bool,
    ) -> impl Iterator<Item = (Id, &Descriptor)> {
        let all = self.all.iter().map(|(id, one)| (*id, one));
        let mut chosen: Vec<_> = all.filter(|(_, one)| wanted(one)).collect();
        chosen.sort_by_key(|(_, one)| *one.ready_since);
        chosen.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const READABLE: Events = Events::READABLE;

    fn polling_one(may_be_late: bool, must_report: bool) -> Descriptors {
        let mut descriptors = Descriptors::default();
        let readiness = Readiness {
            events: READABLE,
            may_be_late,
            ..Readiness::default()
        };
        descriptors.change(1, &Change::Watch(READABLE));
        descriptors.change(1, &Change::Became(readiness));
        descriptors.start_poll(must_report);
        descriptors
    }

    #[test]
    fn a_poll_may_miss_only_tcp_and_only_if_something_else_can_end_it() {
        let may_miss = |of: Descriptors| of.reportable(false).contains(&Polled::Nothing);
        assert!(may_miss(polling_one(true, false)));
        assert!(!may_miss(polling_one(true, true)));
        assert!(!may_miss(polling_one(false, false)));
    }

    #[test]
    fn a_unix_socket_that_the_last_poll_reported_keeps_its_place() {
        let mut descriptors = polling_one(false, true);
        let became = |events| {
            Change::Became(Readiness {
                events,
                ..Readiness::default()
            })
        };
        descriptors.change(2, &Change::Watch(READABLE));
        descriptors.start_poll(true);
        descriptors.change(1, &became(Events::default()));
        descriptors.change(2, &became(READABLE));
        descriptors.change(1, &became(READABLE));
        descriptors.start_poll(true);
        assert!(matches!(
            descriptors.reportable(false)[..],
            [Polled::Socket { id: 1, .. }]
        ));
    }

    #[test]
    fn a_descriptor_that_closes_during_a_poll_is_not_reported() {
        let mut descriptors = polling_one(false, true);
        descriptors.change(1, &Change::Closed);
        assert_eq!(descriptors.reportable(false), [Polled::Nothing]);
    }
}
