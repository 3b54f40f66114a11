//! The statements that each family of APIs gives.

use super::Grower;
use crate::mix::Api;
use crate::op::api::{Hooked, Imported, Protocol, Resource};
use crate::op::{Action, Id, Op};

/// Each has its own I/O, which multiplies the schedules that a verdict must try.
const MOST_RESOURCES: usize = 2;

impl Grower<'_, '_> {
    /// Mostly a listener or a call for a resource in scope, and else something new.
    pub(super) fn api_statement(&mut self) -> Option<Op> {
        let blocks = self.enclosing(self.place);
        let in_scope: Vec<(Id, Resource)> = blocks
            .flat_map(|block| &self.slots[block].children)
            .filter_map(|&id| match self.slots[id].op {
                Op::Make(resource) => Some((id, resource)),
                _ => None,
            })
            .collect();
        if in_scope.is_empty() || self.dice.percent(10) {
            return self.new_api_object();
        }
        let (id, resource) = self.dice.pick(&in_scope);
        let calls =
            !resource.methods().is_empty() && self.dice.percent(resource.percent_of_calls());
        let action = if calls {
            Action::Call(self.dice.pick(resource.methods()))
        } else {
            Action::Listen(self.dice.pick(resource.events()))
        };
        Some(Op::Use(action, id))
    }

    pub(super) fn new_api_object(&mut self) -> Option<Op> {
        use Resource::*;
        if self.count(|op| matches!(op, Op::Make(_) | Op::Import(_))) >= MOST_RESOURCES {
            return None;
        }
        let resources: &[Resource] = match self.dice.pick(&self.mix.apis) {
            Api::Import => {
                use Imported::*;
                let imported = self.dice.pick(&[Plain, BuiltIn, Queueing, Awaiting]);
                return Some(Op::Import(imported));
            }
            Api::Http => &[Client(Protocol::Http), Server(Protocol::Http)],
            Api::Http2 => &[Client(Protocol::Http2), Server(Protocol::Http2)],
            Api::Tls => &[Client(Protocol::Tls), Server(Protocol::Tls)],
            Api::WebSocket => &[WebSocket],
            Api::Cluster => &[ClusterWorker],
            Api::FsWatch => &[Watcher],
            Api::Signals => &[Signals],
            Api::Stdin => &[Stdin],
            Api::AsyncHooks => &[
                Hook(Hooked::Immediate),
                Hook(Hooked::Tick),
                Hook(Hooked::FileRequest),
            ],
            Api::Children => &[Child, Child, MissingChild],
            Api::Workers => &[Worker],
            Api::Streams => &[
                Readable,
                Writable { is_slow: false },
                Writable { is_slow: true },
                PassThrough,
            ],
        };
        Some(Op::Make(self.dice.pick(resources)))
    }
}
