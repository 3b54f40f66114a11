//! Makes any tree a valid program, so that growing and shrinking need not take care.

use crate::op::socket::would_strand;
use crate::op::{Id, Op};
use crate::tree::{Module, Node, Script};

impl Script {
    /// Drops dead code and statements that could not run where they stand, and renumbers the rest.
    pub(crate) fn repaired(mut self) -> Self {
        if self.module != Module::EsModule {
            self.body.retain(|node| !matches!(node.op, Op::Await(_)));
        }
        // A dropped statement takes its handles with it, and others may have used those.
        while prune(&mut self.body, &mut Vec::new()) {}
        self.renumber();
        self
    }
}

/// Tells whether it dropped anything. `ready` holds the handles that are sure to be initialised.
fn prune(body: &mut Vec<Node>, ready: &mut Vec<(Id, Op)>) -> bool {
    let (length, outer) = (body.len(), ready.len());
    if let Some(last) = body.iter().position(|node| node.op.ends_block()) {
        body.truncate(last + 1);
    }
    let mut dropped = false;
    let mut index = 0;
    while index < body.len() {
        if !finds_its_target(&body[index].op, ready) {
            body.remove(index);
            continue;
        }
        ready.push((body[index].id, body[index].op.clone()));
        if !body[index].body.is_empty() {
            let Node {
                op, body: inner, ..
            } = &mut body[index];
            let count = inner.len();
            inner.retain(|node| !would_strand(op, &node.op));
            dropped |= inner.len() < count;
            // By the time that a deferred callback runs, the statements after it have run too.
            let declared = ready.len();
            let unbroken = body[index..].iter().take_while(|node| !node.op.yields());
            ready.extend(unbroken.map(|node| (node.id, node.op.clone())));
            dropped |= prune(&mut body[index].body, ready);
            ready.truncate(declared);
        }
        index += 1;
    }
    ready.truncate(outer);
    dropped || body.len() < length
}

fn finds_its_target(op: &Op, ready: &[(Id, Op)]) -> bool {
    match op {
        Op::Use(action, target) => ready
            .iter()
            .any(|(id, op)| id == target && action.applies_to(op)),
        _ => true,
    }
}
