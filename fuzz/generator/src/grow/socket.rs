//! The rows of the table that make connections and act on them.

use super::table::{Row, row};
use super::{Grower, MAIN};
use crate::mix::Feature;
use crate::op::socket::{Connection, Deed, Reading, Setup, Side, SocketAction};
use crate::op::{Action, Id, Op};

const EVENTS: [&str; 10] = [
    "connect", "data", "data", "data", "end", "end", "finish", "drain", "error", "close",
];

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    row(Feature::Sockets, 2, |g| g.connection()),
    row(Feature::Sockets, 2, |g| g.close_server()),
    row(Feature::Sockets, 24, |g| g.deed(|g| Deed::Write { calls_back: g.dice.percent(50) })),
    row(Feature::Sockets, 22, |g| g.deed(|g| Deed::Once(g.dice.pick(&EVENTS)))),
    row(Feature::Sockets, 7, |g| g.deed(|g| Deed::End { writes: g.dice.percent(40), calls_back: g.dice.percent(50) })),
    row(Feature::Sockets, 4, |g| g.deed(|g| Deed::Destroy { with_error: g.dice.percent(30) })),
    row(Feature::Sockets, 2, |g| g.deed(|_| Deed::Reset)),
    row(Feature::Sockets, 4, |g| g.deed(|_| Deed::Pause)),
    row(Feature::Sockets, 3, |g| g.deed(|_| Deed::Cork)),
    row(Feature::Sockets, 2, |g| g.deed(|g| Deed::Timeout(g.whole_delay()))),
    row(Feature::Sockets, 1, |g| g.unref().then(|| g.deed(|_| Deed::Unref))?),
];

impl Grower<'_, '_> {
    /// Whoever asks for sockets gets a connection in every program.
    pub(super) fn add_first_connection(&mut self) {
        if !self.uses(Feature::Sockets) {
            return;
        }
        if let Some(op) = self.connection().filter(|op| self.allows(op)) {
            self.add(op);
            self.place = self.slots.len() - 1;
            self.add(Op::Use(Action::Socket(SocketAction::Accept), self.place));
            self.place = MAIN;
        }
    }

    fn connection(&mut self) -> Option<Op> {
        use Reading::*;
        let has_room = self.has_fewer_than(2, |op| matches!(op, Op::Connection(_)));
        has_room.then(|| {
            Op::Connection(Connection {
                is_tcp: self.dice.percent(65) || !self.mix.has("unix"),
                client: self.setup(&[Flowing, Flowing, Flowing, Pulling]),
                peer: self.setup(&[Flowing, Flowing, Flowing, Pulling, Echoing]),
                closer: self.dice.pick(&[Side::Client, Side::Peer]),
                closes_in_timeout: self.dice.percent(25),
                has_visitor: self.dice.percent(12),
            })
        })
    }

    fn setup(&mut self, readings: &[Reading]) -> Setup {
        Setup {
            is_half_open: self.dice.percent(30),
            is_narrow: self.dice.percent(20),
            reading: self.dice.pick(readings),
        }
    }

    fn connection_around(&self, block: Id) -> Option<Id> {
        let mut blocks = self.enclosing(block);
        blocks.find(|id| matches!(self.slots[*id].op, Op::Connection(_)))
    }

    /// The connection around the next statement, which is moved into one if need be.
    fn enter_connection(&mut self) -> Option<Id> {
        if self.connection_around(self.place).is_none() {
            let is_inside = |id: &Id| {
                self.slots[*id].op.has_callback() && self.connection_around(*id).is_some()
            };
            let blocks: Vec<Id> = (1..self.slots.len()).filter(is_inside).collect();
            self.place = *self.dice.weighted(&blocks, |_| 1)?;
        }
        self.connection_around(self.place)
    }

    /// Only once the client has connected: a port that is given up may go to another process.
    fn close_server(&mut self) -> Option<Op> {
        let connection = self.enter_connection()?;
        let close = Op::Use(Action::Socket(SocketAction::CloseServer), connection);
        self.has_peer(connection).then_some(close)
    }

    fn has_peer(&self, connection: Id) -> bool {
        let accept = Op::Use(Action::Socket(SocketAction::Accept), connection);
        let mut blocks = self.enclosing(self.place);
        blocks.any(|id| self.slots[id].op == accept)
    }

    fn deed(&mut self, deed: fn(&mut Self) -> Deed) -> Option<Op> {
        let connection = self.enter_connection()?;
        let peer_percent = if self.has_peer(connection) { 75 } else { 0 };
        let side = match self.dice.percent(peer_percent) {
            true => Side::Peer,
            false => Side::Client,
        };
        let action = SocketAction::At(side, deed(self));
        let applies = action.applies_to(&self.slots[connection].op);
        applies.then_some(Op::Use(Action::Socket(action), connection))
    }
}
