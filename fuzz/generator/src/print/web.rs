//! The text of the statements that only a browser can run.

use super::{Head, Name, Printer};
use crate::op::web::{Change, FirstMutation, Listening, Web, WebAction, WindowEvent};
use crate::op::{Id, Op};
use crate::tree::Node;

/// Each link prints, because a silent task could have run anywhere and so widens the search.
pub(super) const NEST: &str = "\
const nest = (depth, callback) => setTimeout(depth === 1 ? callback : () => {
  console.log(`nest ${depth}`);
  nest(depth - 1, callback);
}, 0);
";

impl Printer<'_> {
    pub(super) fn web(&mut self, node: &Node, web: Web) {
        let id = node.id;
        match web {
            Web::Frame => {
                let before = self.binding(node) + "requestAnimationFrame(";
                self.call(&before, Head::labelled("frame", node), node, ");");
            }
            Web::On(event) => self.window_listener(node, event),
            Web::Post => self.line(format_args!("postMessage('message {id}', '*');")),
            Web::Port(listening) => {
                self.line(format_args!("const channel{id} = new MessageChannel();"));
                self.port_listener(node, id, listening);
                self.line(format_args!(
                    "channel{id}.port1.postMessage('message {id}');"
                ));
            }
            Web::Observer { change, first } => {
                let create = match change {
                    Change::Text => "createTextNode('')",
                    Change::Attribute | Change::Children => "createElement('p')",
                };
                self.line(format_args!("const node{id} = document.{create};"));
                if first == FirstMutation::Unobserved {
                    self.mutate(id, change);
                }
                self.observe(node, id, change);
                if first == FirstMutation::Observed {
                    self.mutate(id, change);
                }
            }
            Web::Nest {
                depth,
                ends_in_microtask,
            } => {
                self.names.insert(Name::Nest);
                let (open, close) = if ends_in_microtask {
                    ("() => queueMicrotask(", "));")
                } else {
                    ("", ");")
                };
                self.call(
                    &format!("nest({depth}, {open}"),
                    Head::labelled("nested", node),
                    node,
                    close,
                );
            }
        }
    }

    pub(super) fn web_action(&mut self, node: &Node, action: WebAction, target: &Node) {
        let id = target.id;
        match (action, &target.op) {
            (WebAction::Listen, Op::Web(Web::Observer { change, .. })) => {
                self.observe(node, id, *change)
            }
            (WebAction::Listen, Op::Web(_)) => self.port_listener(node, id, Listening::Listener),
            (WebAction::Listen, _) => {
                let head = self.first_call_only(Head::labelled("listener", node), node);
                self.call(
                    &format!("target{id}.addEventListener('event', "),
                    head,
                    node,
                    ");",
                );
            }
            (WebAction::Mutate, Op::Web(Web::Observer { change, .. })) => self.mutate(id, *change),
            (WebAction::Mutate, _) => unreachable!("a repaired script mutates only observed nodes"),
            (WebAction::Start, _) => self.line(format_args!("channel{id}.port2.start();")),
            (WebAction::CloseReceiver, _) => self.line(format_args!("channel{id}.port2.close();")),
            (WebAction::CloseSender, _) => self.line(format_args!("channel{id}.port1.close();")),
            (WebAction::TakeRecords, _) => self.line(format_args!("observer{id}.takeRecords();")),
        }
    }

    fn window_listener(&mut self, node: &Node, event: WindowEvent) {
        let (name, detail) = match event {
            WindowEvent::Message => ("message", "event.data"),
            WindowEvent::Error => ("error", "event.error.message"),
            WindowEvent::UnhandledRejection => ("unhandledrejection", "event.reason.message"),
            WindowEvent::RejectionHandled => ("rejectionhandled", "event.reason.message"),
        };
        let head = self.detailed(node, &format!("on{name}"), "event", detail);
        self.call(&format!("addEventListener('{name}', "), head, node, ");");
    }

    fn port_listener(&mut self, node: &Node, channel: Id, listening: Listening) {
        let (before, after) = match listening {
            Listening::Handler => ("onmessage = ", ";"),
            Listening::Listener => ("addEventListener('message', ", ");"),
        };
        let head = self.detailed(node, "port", "event", "event.data");
        self.call(
            &format!("channel{channel}.port2.{before}"),
            head,
            node,
            after,
        );
    }

    fn observe(&mut self, node: &Node, observed: Id, change: Change) {
        let option = match change {
            Change::Text => "characterData",
            Change::Attribute => "attributes",
            Change::Children => "childList",
        };
        let id = node.id;
        let head = self.detailed(node, "observer", "records", "records.length");
        self.call(
            &format!("const observer{id} = new MutationObserver("),
            head,
            node,
            ");",
        );
        self.line(format_args!(
            "observer{id}.observe(node{observed}, {{ {option}: true }});"
        ));
    }

    fn mutate(&mut self, id: Id, change: Change) {
        let mutation = match change {
            Change::Text => "data += '.'",
            Change::Attribute => "toggleAttribute('hidden')",
            Change::Children => "append('.')",
        };
        self.line(format_args!("node{id}.{mutation};"));
    }

    /// The head of a callback that can be called again, and prints something of its argument.
    fn detailed(&mut self, node: &Node, word: &str, parameter: &'static str, detail: &str) -> Head {
        let head = Head {
            parameter,
            label: format!("`{word} {}: ${{{detail}}}`", node.id),
            every_call: Vec::new(),
        };
        self.first_call_only(head, node)
    }
}
