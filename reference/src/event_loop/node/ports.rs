//! Message ports: async handles (libuv, `uv__async_io`) that Node empties in `MessagePort::OnMessage`.

use std::collections::{BTreeMap, VecDeque};

use loop_litmus_data::semantics::{Break, Breaks};

use super::Progress;
use super::closing::Closing;
use super::plan::Plan;
use crate::event_loop::{Call, Id, Unhashed};

/// One visit delivers at least this many messages before it lets the loop go on.
const LEAST_VISIT_LIMIT: u32 = 1000;

#[derive(Clone, Default, Hash)]
struct Port {
    peer: Id,
    messages: u32,
    /// The peer's notice that it closed, which waits behind the messages.
    peer_closed: bool,
    started: bool,
    refed: bool,
    signalled: bool,
    closing: bool,
}

#[derive(Clone, Hash)]
pub(super) struct Ports {
    breaks: Unhashed<Breaks>,
    ports: BTreeMap<Id, Port>,
    /// libuv's list of async handles. A visit takes it, and puts each handle back as it gets to it.
    handles: VecDeque<Id>,
    unvisited: VecDeque<Id>,
    /// The port that is being emptied, and how many more messages it may deliver.
    current: Option<(Id, u32)>,
    /// The port that was just signalled, and had not been.
    sent: Option<Id>,
    /// On Windows a port cannot close while its wake-up is on its way (`uv__async_close`).
    close_awaits_wake_up: bool,
}

impl Ports {
    pub fn new(plan: &Plan) -> Self {
        Self {
            breaks: Unhashed(plan.breaks),
            ports: BTreeMap::new(),
            handles: VecDeque::new(),
            unvisited: VecDeque::new(),
            current: None,
            sent: None,
            close_awaits_wake_up: plan.has_completion_port
                && !plan.breaks.has(Break::CloseSkipsRequests),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ports.is_empty()
    }

    pub fn keep_alive(&self) -> bool {
        self.ports.values().any(|port| port.refed || port.closing)
    }

    pub fn is_signalled(&self) -> bool {
        let wakes = |port: &Port| !port.closing || self.close_awaits_wake_up;
        self.ports
            .values()
            .any(|port| port.signalled && wakes(port))
    }

    pub fn take_sent(&mut self) -> Option<Id> {
        self.sent.take()
    }

    /// `MessagePort::TriggerAsync`.
    fn signal(&mut self, id: Id) {
        let is_quiet = |port: &&mut Port| !port.signalled && !port.closing;
        if let Some(port) = self.ports.get_mut(&id).filter(is_quiet) {
            (port.signalled, self.sent) = (true, Some(id));
        }
    }

    pub fn waiting(&self) -> Vec<Id> {
        let messages =
            |id: &Id| vec![*id; self.ports.get(id).map_or(0, |port| port.messages as usize)];
        self.handles
            .iter()
            .chain(&self.unvisited)
            .flat_map(messages)
            .collect()
    }

    pub fn open(&mut self, first: Id, second: Id) {
        for (id, peer) in [(first, second), (second, first)] {
            self.ports.insert(
                id,
                Port {
                    peer,
                    ..Port::default()
                },
            );
            self.handles.push_back(id);
        }
    }

    pub fn post(&mut self, id: Id) {
        let Some(port) = self.ports.get_mut(&id) else {
            return;
        };
        if self.breaks.has(Break::PortsInPostingOrder)
            && !port.signalled
            && self.handles.contains(&id)
        {
            self.handles.retain(|other| *other != id);
            self.handles.push_back(id);
        }
        port.messages += 1;
        self.signal(id);
    }

    pub fn set_started(&mut self, id: Id, started: bool) {
        if let Some(port) = self.ports.get_mut(&id) {
            port.started = started;
            if started && (port.messages > 0 || port.peer_closed) {
                self.signal(id);
            }
        }
    }

    pub fn set_ref(&mut self, id: Id, refed: bool) {
        if let Some(port) = self.ports.get_mut(&id) {
            port.refed = refed;
        }
    }

    pub fn close(&mut self, id: Id, closing: &mut Closing) {
        let Some(port) = self.ports.get_mut(&id).filter(|port| !port.closing) else {
            return;
        };
        port.closing = true;
        self.handles.retain(|other| *other != id);
        self.unvisited.retain(|other| *other != id);
        if !(port.signalled && self.close_awaits_wake_up) {
            closing.add(id);
        }
    }

    /// The close phase reached this handle. If it is a port, only now is its peer told.
    pub fn closed(&mut self, id: Id) {
        let Some(Port { peer, .. }) = self.ports.remove(&id) else {
            return;
        };
        self.ports
            .entry(peer)
            .and_modify(|it| it.peer_closed = true);
        self.signal(peer);
    }

    /// `uv__process_async_wakeup_req`: on Windows, a port has a wake-up of its own.
    pub fn wake(&mut self, id: Id, closing: &mut Closing) {
        match self.ports.get_mut(&id) {
            Some(port) if !port.closing => self.begin_emptying(id),
            Some(port) if self.close_awaits_wake_up => {
                port.signalled = false;
                closing.add(id);
            }
            _ => {}
        }
    }

    pub fn start_visit(&mut self) {
        self.unvisited = std::mem::take(&mut self.handles);
    }

    pub fn advance(&mut self, threw: bool, closing: &mut Closing) -> Progress {
        let Some((id, limit)) = self.current.take() else {
            return self.visit_next();
        };
        let Some(port) = self.ports.get_mut(&id) else {
            return Progress::Continue;
        };
        if threw || limit == 0 {
            self.signal(id);
        } else if port.messages > 0 && port.started {
            port.messages -= 1;
            self.current = Some((id, limit - 1));
            return if self.breaks.has(Break::NoDrainAfterMessage) {
                Progress::Call(Call::Message(id))
            } else {
                Progress::CallAndDrain(Call::Message(id))
            };
        } else if port.messages == 0 && port.peer_closed {
            self.close(id, closing);
        }
        Progress::Continue
    }

    fn visit_next(&mut self) -> Progress {
        let Some(id) = self.unvisited.pop_front() else {
            return Progress::Done;
        };
        self.handles.push_back(id);
        self.begin_emptying(id);
        Progress::Continue
    }

    fn begin_emptying(&mut self, id: Id) {
        if let Some(port) = self.ports.get_mut(&id).filter(|port| port.signalled) {
            port.signalled = false;
            let least = if self.breaks.has(Break::PortLeavesLateMessages) {
                1
            } else {
                LEAST_VISIT_LIMIT
            };
            self.current = Some((id, port.messages.max(least)));
        }
    }
}
