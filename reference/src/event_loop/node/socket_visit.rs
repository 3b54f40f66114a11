//! The callbacks of one socket, in the order of libuv's `uv__server_io`, `uv__stream_io` and
//! `uv__stream_destroy`. Poll, the pending phase and the close phase each begin such a visit.
//! On Windows, each request is some parts of one.

use std::ops::RangeInclusive;

use loop_litmus_data::semantics::Break;

use super::sockets::{Socket, Write};
use super::{NodeLoop, Progress};
use crate::event_loop::{Call, Id, Namer, SocketCall};
use crate::world::{Events, Undecided, World};

/// A busy socket lets the loop go on after this many reads.
const MOST_READS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
pub(super) enum Part {
    Accept,
    Connect,
    /// On Windows, what a read makes of a peer that closed too soon.
    CutOff,
    Read,
    HangUp,
    Send,
    Written,
    Shutdown,
    Close,
    Over,
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Visit {
    id: Id,
    part: Part,
    last: Part,
    events: Events,
    reads: u8,
    last_read_was_short: bool,
    /// The close phase, which cancels what is left of the socket's requests.
    is_farewell: bool,
}

impl Visit {
    /// Whether it has just had this socket go on with a write.
    pub fn sends(&self, id: Id) -> bool {
        self.id == id && self.part == Part::Written
    }

    pub fn found_nothing(&mut self) {
        self.last_read_was_short = false;
        self.part = match self.part {
            Part::Read | Part::HangUp => Part::HangUp,
            _ => Part::Over,
        };
    }

    pub fn found_plenty(&mut self) {
        (self.part, self.last_read_was_short) = (Part::Read, false);
    }

    /// Puts a choice of [`Visit::choose_read`] in words.
    pub fn describe_read(&self, choice: usize, name: Namer) -> String {
        let socket = name(self.id);
        match (choice, self.late_writes(choice)) {
            (1, _) if self.part == Part::CutOff => format!("its peer's close had reset {socket}"),
            _ if self.part == Part::CutOff => format!("{socket} did not see a reset first"),
            (0, _) => format!("all that its peer had sent had reached {socket}"),
            (_, 0) => format!("the bytes had reached {socket}, but not the hang-up behind them"),
            (_, 1) => format!("its peer's last write had not yet reached {socket}"),
            (_, late) => format!("its peer's last {late} writes had not yet reached {socket}"),
        }
    }
}

impl NodeLoop {
    /// Poll reported the socket. An earlier callback of that poll may have changed its interest.
    pub(super) fn visit_ready(&mut self, id: Id, events: Events) {
        let interest = self.sockets.get(id).map(Socket::interest);
        let events = events.within(interest.unwrap_or_default());
        if !events.is_empty() {
            self.begin_visit(id, events);
        }
    }

    pub(super) fn begin_visit(&mut self, id: Id, events: Events) -> Progress {
        let first = match self.sockets.get(id) {
            Some(socket) if socket.is_listening && !socket.is_closing => Part::Accept,
            Some(socket) if socket.is_connecting || socket.is_closing => Part::Connect,
            _ => Part::Read,
        };
        self.begin_parts(id, events, first..=Part::Over)
    }

    pub(super) fn begin_parts(
        &mut self,
        id: Id,
        events: Events,
        parts: RangeInclusive<Part>,
    ) -> Progress {
        self.visit = self.sockets.get(id).map(|socket| Visit {
            id,
            part: *parts.start(),
            last: *parts.end(),
            events,
            reads: 0,
            last_read_was_short: false,
            is_farewell: socket.is_closing,
        });
        Progress::Continue
    }

    /// Takes one step of the visit.
    pub(super) fn go_on_with(
        &mut self,
        mut visit: Visit,
        world: &mut dyn World,
    ) -> Result<Progress, Undecided> {
        let id = visit.id;
        let socket = self.sockets.get(id).cloned().unwrap_or_default();
        let is_open = !socket.is_closing;
        let part = match visit.part <= visit.last {
            true => visit.part,
            false => Part::Over,
        };
        let (call, next) = match part {
            Part::Accept if is_open && self.plan.accepts_once_a_poll => {
                (Some(SocketCall::Accept), Part::Over)
            }
            Part::Accept if is_open => (Some(SocketCall::Accept), Part::Accept),
            Part::Connect => {
                self.sockets
                    .update(id, world, |it| it.is_connecting = false);
                let next = if is_open { Part::Over } else { Part::Written };
                (socket.is_connecting.then_some(SocketCall::Connected), next)
            }
            Part::CutOff if is_open && socket.is_reading => {
                let has_read_all = world.readiness(id).stops == 0;
                match world.choose(2 + usize::from(has_read_all))? {
                    0 => (None, Part::Read),
                    1 => (Some(SocketCall::Reset), Part::Over),
                    _ => (Some(SocketCall::HungUp), Part::Over),
                }
            }
            Part::Read if is_open && socket.is_reading && visit.may_read() => {
                let call = visit.choose_read(world)?;
                let goes_on = self.plan.breaks.has(Break::ReadsUntilEmpty);
                (Some(call), if goes_on { Part::Read } else { Part::HangUp })
            }
            Part::Read => (None, Part::HangUp),
            Part::HangUp if is_open => {
                let is_at_end = self.plan.hang_up_ends_short_read
                    && visit.events.hung_up
                    && visit.last_read_was_short
                    && socket.is_reading;
                (is_at_end.then_some(SocketCall::HungUp), Part::Send)
            }
            Part::Send if is_open && (visit.events.writable || visit.events.hung_up) => {
                let waits = socket.write == Write::Waiting;
                (waits.then_some(SocketCall::Send), Part::Written)
            }
            Part::Written => {
                let has_ended = match socket.write {
                    Write::None => false,
                    Write::Waiting => visit.is_farewell,
                    Write::Ended => true,
                };
                if has_ended {
                    self.sockets.update(id, world, |it| it.write = Write::None);
                }
                (has_ended.then_some(SocketCall::Written), Part::Shutdown)
            }
            Part::Shutdown => {
                let is_due = socket.is_shutting && socket.write != Write::Waiting;
                if is_due {
                    self.sockets.update(id, world, |it| it.is_shutting = false);
                }
                let next = if visit.is_farewell {
                    Part::Close
                } else {
                    Part::Over
                };
                (is_due.then_some(SocketCall::Shutdown), next)
            }
            Part::Close => {
                self.visit = None;
                self.sockets.remove(id);
                return Ok(match socket.has_close_callback {
                    true => Progress::CallAndDrain(Call::Closed(id)),
                    false => Progress::Continue,
                });
            }
            Part::Accept | Part::CutOff | Part::HangUp | Part::Send | Part::Over => {
                self.visit = None;
                return Ok(Progress::Continue);
            }
        };
        visit.part = next;
        self.visit = Some(visit);
        let skips_drain = self.plan.breaks.has(Break::NoDrainAfterSocket);
        Ok(match call {
            None => Progress::Continue,
            Some(call) if call == SocketCall::Send || skips_drain => {
                Progress::Call(Call::Socket(id, call))
            }
            Some(call) => Progress::CallAndDrain(Call::Socket(id, call)),
        })
    }
}

impl Visit {
    fn may_read(&self) -> bool {
        (self.events.readable || self.events.hung_up) && self.reads < MOST_READS
    }

    fn late_writes(&self, choice: usize) -> usize {
        choice.saturating_sub(usize::from(self.events.hung_up))
    }

    /// Choice 0 finds all there is. Then come the reads before which less has arrived: all but
    /// the hang-up, if there is one, and then one write fewer each.
    fn choose_read(&mut self, world: &mut dyn World) -> Result<SocketCall, Undecided> {
        let stops = world.readiness(self.id).stops as usize;
        let choice = match stops {
            0 => 0,
            _ => world.choose(stops + usize::from(self.events.hung_up))?,
        };
        let late_writes = self.late_writes(choice);
        self.events.hung_up &= choice == 0;
        self.reads += 1;
        self.last_read_was_short = true;
        let writes = (late_writes > 0).then(|| (stops - late_writes) as u32);
        Ok(SocketCall::Read(writes))
    }
}
