//! What a program does to the process around it: the facts that decide whether it can share one.

use crate::op::promise::{Promise, Sleep};
use crate::op::socket::{Deed, SocketAction};
use crate::op::{Action, FsCall, Job, Op, ProcessEvent};
use crate::tree::{Node, Script};

/// Each answer errs on the side of caution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// It may end the process, set the exit code, or listen for the end.
    pub touches_exit: bool,
    /// It may leave an unref'd timer behind whose handle it never sees.
    pub hides_a_timer: bool,
    pub unrefs: bool,
    /// It may raise an uncaught exception.
    pub throws: bool,
    /// Something is sure to keep the loop alive once the main script has run.
    pub starts_the_loop: bool,
    pub reads_its_file: bool,
    pub busy_waits: bool,
    /// More than one call takes the pool's slow lane.
    pub has_several_lookups: bool,
    pub has_sockets: bool,
    /// It may end with a socket still open.
    pub leaves_a_socket: bool,
}

impl Script {
    pub fn footprint(&self) -> Footprint {
        let ops: Vec<&Op> = self.nodes().map(|node| &node.op).collect();
        let any = |wanted: fn(&Op) -> bool| ops.iter().any(|op| wanted(op));
        let promises: Vec<&Promise> = (ops.iter().filter_map(|op| op.promise()))
            .flat_map(Promise::parts)
            .collect();
        let opens_with = |event| {
            let mut listeners = self
                .body
                .iter()
                .take_while(|node| matches!(node.op, Op::On(_)));
            listeners.any(|node| node.op == Op::On(event))
        };
        let throws = any(|op| *op == Op::Throw)
            || any(|op| *op == Op::Reject) && !opens_with(ProcessEvent::UnhandledRejection);
        let hides_a_timer = any(|op| matches!(op, Op::SignalTimeout(_)))
            || any(|op| matches!(deed_of(op), Some(Deed::Timeout(_))))
            || promises
                .iter()
                .any(|promise| matches!(promise, Promise::Sleep(Sleep::Unref, _)));
        Footprint {
            touches_exit: any(concerns_exit)
                || throws && !opens_with(ProcessEvent::UncaughtException)
                || self.body.iter().any(|node| node.op == Op::Throw)
                || promises.contains(&&Promise::Pending),
            hides_a_timer,
            has_sockets: any(|op| matches!(op, Op::Connection(_))),
            leaves_a_socket: any(|op| deed_of(op) == Some(Deed::Unref)),
            unrefs: hides_a_timer || any(unrefs),
            throws,
            busy_waits: any(|op| matches!(op, Op::BusyWait { .. })),
            starts_the_loop: self.holds_the_loop(&self.body),
            has_several_lookups: (ops.iter())
                .filter(|op| ***op == Op::Job(Job::LookupName))
                .count()
                > 1,
            reads_its_file: any(|op| *op == Op::Job(Job::Fs(FsCall::ReadFile)))
                || promises.contains(&&Promise::Fs(FsCall::ReadFile)),
        }
    }

    /// Whether running this block, and the ticks and microtasks that it queues, leaves ref'd work.
    fn holds_the_loop(&self, block: &[Node]) -> bool {
        let released = |node: &Node| {
            let mut users = self.users_of(node.id);
            unrefs(&node.op)
                || users.any(|user| matches!(user.op, Op::Use(Action::Clear | Action::Unref, _)))
        };
        let mut reached = block.iter().take_while(|node| !node.op.yields());
        reached.any(|node| match node.op {
            Op::Timeout { .. } | Op::Interval { .. } | Op::Immediate { .. } => !released(node),
            Op::Job(job) => job != Job::LookupAddress,
            Op::Connect { .. } | Op::Connection(_) | Op::Channel { .. } => true,
            Op::Tick | Op::Microtask | Op::Then(Promise::Resolved) => {
                self.holds_the_loop(&node.body)
            }
            _ => false,
        })
    }
}

fn deed_of(op: &Op) -> Option<Deed> {
    match op {
        Op::Use(Action::Socket(SocketAction::At(_, deed)), _) => Some(*deed),
        _ => None,
    }
}

fn concerns_exit(op: &Op) -> bool {
    matches!(
        op,
        Op::Exit { .. }
            | Op::SetExitCode { .. }
            | Op::On(ProcessEvent::BeforeExit | ProcessEvent::Exit)
    )
}

fn unrefs(op: &Op) -> bool {
    matches!(
        op,
        Op::Timeout { unref: true, .. }
            | Op::Interval { unref: true, .. }
            | Op::Immediate { unref: true }
            | Op::Use(Action::Unref, _)
    )
}
