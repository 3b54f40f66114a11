//! What JavaScript did, for every sequence of calls tried so far.
//!
//! The heap depends only on the calls made, so each sequence is a node of a tree and runs once.
//! To go on from a node that the engine has left, the program is run again up to there.

use std::rc::Rc;

use loop_litmus_data::{Excuse, NoVerdict, Stream};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::twins::{self, Twin};
use crate::event_loop::{Call, Returned};
use crate::js::{CallEnd, Event, Execution, Script, Variant};

pub(super) type NodeId = u32;

/// Before the main script.
pub(super) const ROOT: NodeId = 0;

/// The most callbacks and drains in one simulated run.
const MAX_CALLS: u32 = 250_000;

pub(super) struct Node {
    pub parent: NodeId,
    pub call: Call,
    pub depth: u32,
    pub events: Vec<Event>,
    pub outcome: CallEnd,
    twin: Twin,
}

pub(super) struct Memo {
    script: Rc<Script>,
    pub seed: u64,
    nodes: Vec<Node>,
    children: FxHashMap<(NodeId, Call), NodeId>,
    /// The main execution and its twin, each with the node that it has reached.
    executions: [Option<(Execution, NodeId)>; 2],
    /// The first line that each callback, with its drain, has been seen to print.
    pub first_lines: FxHashMap<Call, Vec<String>>,
    pub first_write: Option<String>,
    pub uses_stderr: bool,
}

impl Memo {
    pub fn new(script: Rc<Script>, seed: u64) -> Self {
        let outcome = CallEnd::Returned(Returned::default());
        let root = Node {
            parent: ROOT,
            call: Call::Main,
            depth: 0,
            events: Vec::new(),
            outcome,
            twin: Twin::Unneeded,
        };
        Self {
            script,
            seed,
            nodes: vec![root],
            children: FxHashMap::default(),
            executions: [None, None],
            first_lines: FxHashMap::default(),
            first_write: None,
            uses_stderr: false,
        }
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn all(&self) -> impl Iterator<Item = NodeId> + use<> {
        1..self.nodes.len() as NodeId
    }

    /// The nodes from the main script down to `last`.
    pub fn lineage(&self, last: NodeId) -> Vec<NodeId> {
        self.descent(last, 0)
    }

    /// The ancestors of `last`, itself included, that lie below `depth`, from the top down.
    fn descent(&self, last: NodeId, depth: u32) -> Vec<NodeId> {
        let ancestors = std::iter::successors(Some(last), |id| Some(self.node(*id).parent));
        let mut ids: Vec<_> = ancestors
            .take_while(|id| self.node(*id).depth > depth)
            .collect();
        ids.reverse();
        ids
    }

    /// The callback whose work, or whose drain, a node is.
    pub fn callback_of(&self, mut id: NodeId) -> Call {
        while self.node(id).call.is_aftermath() {
            id = self.node(id).parent;
        }
        self.node(id).call
    }

    pub fn known_child(&self, parent: NodeId, call: Call) -> Option<NodeId> {
        self.children.get(&(parent, call)).copied()
    }

    /// The node that `call` leads to, which is run now if it never was.
    pub fn child(&mut self, parent: NodeId, call: Call, budget: &mut Budget) -> NodeId {
        if let Some(known) = self.known_child(parent, call) {
            return known;
        }
        let id = self.nodes.len() as NodeId;
        let (mut events, mut outcome, needs_twin) = self.run(false, parent, call, id, budget);
        let mut twin = match self.node(parent).twin {
            Twin::Unneeded if needs_twin && self.script.care.needs_twin => Twin::InStep,
            inherited => inherited,
        };
        if twin == Twin::InStep && !matches!(outcome, CallEnd::Stopped(_)) {
            let (other_events, other_outcome, _) = self.run(true, parent, call, id, budget);
            (events, twin) = twins::compare(
                (events, &outcome),
                (&other_events, &other_outcome),
                &self.script,
            );
        } else if needs_twin {
            events = twins::alone(events, !self.script.care.needs_twin);
        }
        put_early_doubt_first(&mut events);
        let depth = self.node(parent).depth + 1;
        if let (Some((execution, _)), CallEnd::Returned(_)) = (&self.executions[0], &outcome)
            && depth >= MAX_CALLS
        {
            let culprit = execution.describe_last_callback();
            let reason =
                format!("the program had not ended after {MAX_CALLS} callbacks: {culprit}");
            outcome = CallEnd::Stopped(NoVerdict::inconclusive(reason));
        }
        self.nodes.push(Node {
            parent,
            call,
            depth,
            events,
            outcome,
            twin,
        });
        // What the time-out cut short may well end under the next search.
        let is_stopped = matches!(self.node(id).outcome, CallEnd::Stopped(_));
        if !(is_stopped && budget.is_out_of_time()) {
            self.children.insert((parent, call), id);
        }
        self.note_prints(id);
        id
    }

    /// Brings one of the executions to `parent`, and makes the call there.
    fn run(
        &mut self,
        is_twin: bool,
        parent: NodeId,
        call: Call,
        id: NodeId,
        budget: &mut Budget,
    ) -> (Vec<Event>, CallEnd, bool) {
        let stopped = |why| (Vec::new(), CallEnd::Stopped(why), false);
        let ready = self.executions[usize::from(is_twin)]
            .take()
            .and_then(|(execution, at)| {
                let missing = self.descent(parent, self.node(at).depth);
                let start = missing
                    .first()
                    .map_or(parent, |first| self.node(*first).parent);
                (start == at).then_some((execution, missing))
            });
        let (mut execution, missing) = match ready {
            Some(ready) => ready,
            None => match Execution::simulated(
                &self.script,
                Variant {
                    seed: self.seed,
                    is_twin,
                },
            ) {
                Ok(execution) => (execution, self.lineage(parent)),
                Err(error) => return stopped(NoVerdict::inconclusive(error.to_string())),
            },
        };
        execution.give_up_at(budget.deadline());
        for earlier in missing.into_iter().map(|earlier| self.node(earlier)) {
            match execution.call(earlier.call) {
                CallEnd::Stopped(why) => return stopped(why),
                outcome if outcome == earlier.outcome => drop(execution.take_events()),
                _ => {
                    return stopped(NoVerdict::inconclusive(
                        "the program did not repeat itself; did a file that it reads change?",
                    ));
                }
            }
        }
        if self.node(parent).depth + 100 > MAX_CALLS {
            execution.look_up_sites();
        }
        let outcome = execution.call(call);
        let result = (execution.take_events(), outcome, execution.needs_twin());
        budget.spend(execution.take_work());
        if self.first_write.is_none() {
            self.first_write = execution.first_write();
        }
        if matches!(result.1, CallEnd::Returned(_)) {
            self.executions[usize::from(is_twin)] = Some((execution, id));
        }
        result
    }

    fn note_prints(&mut self, id: NodeId) {
        let node = &self.nodes[id as usize];
        self.uses_stderr |= node.prints().any(|print| print.stream == Stream::Stderr);
        let is_first =
            !node.call.is_aftermath() || self.node(node.parent).prints().next().is_none();
        if let Some(line) = node
            .prints()
            .next()
            .and_then(|print| print.text.lines().next())
            .filter(|_| is_first)
        {
            let lines = self.first_lines.entry(self.callback_of(id)).or_default();
            if lines.len() < 16 && !lines.iter().any(|known| known == line) {
                lines.push(line.to_owned());
            }
        }
    }
}

/// A throw out of `for await` is noted as it arrives, when V8 may have passed it on already.
fn put_early_doubt_first(events: &mut [Event]) {
    let is_early = |event: &Event| matches!(event, Event::Doubt(doubt) if doubt.why.excuse() == Some(Excuse::AsyncIteration));
    if let Some(at) = events.iter().position(is_early) {
        events[..=at].rotate_right(1);
    }
}

impl Node {
    pub fn prints(&self) -> impl Iterator<Item = &crate::js::Print> {
        self.events.iter().filter_map(|event| {
            if let Event::Print(print) = event {
                Some(print)
            } else {
                None
            }
        })
    }
}
