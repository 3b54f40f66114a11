//! Prints a tree as JavaScript that a person can read.

mod api;
mod expression;
mod recipes;
mod socket;
mod statement;
mod web;

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use crate::op::Op;
use crate::tree::{Module, Node, Script};

/// A program's text, in two parts. A runner that supplies the header's names needs only the body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Imports, and the `block` helper.
    pub header: String,
    pub body: String,
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.header, self.body)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source().fmt(f)
    }
}

impl Script {
    pub fn source(&self) -> Source {
        let mut printer = Printer {
            script: self,
            text: String::with_capacity(2048),
            depth: 0,
            names: BTreeSet::new(),
        };
        self.body.iter().for_each(|node| printer.statement(node));
        Source {
            header: printer
                .names
                .iter()
                .filter_map(|name| self.declaration(*name))
                .collect(),
            body: printer.text,
        }
    }

    fn declaration(&self, name: Name) -> Option<String> {
        let (binding, module) = match name {
            Name::Module(module) => (module, module),
            Name::From(binding, module) => (binding, module),
            Name::Filename => {
                let is_missing = self.module == Module::EsModule;
                return is_missing.then(|| "const __filename = process.argv[1];\n".to_owned());
            }
            Name::Relay => return Some(recipes::RELAY.to_owned()),
            Name::Identity => return Some(recipes::IDENTITY.to_owned()),
            Name::OpenWebSocket => return Some(recipes::OPEN_WEBSOCKET.to_owned()),
            Name::HooksOf => return Some(recipes::HOOKS_OF.to_owned()),
            Name::Nest => return Some(web::NEST.to_owned()),
            Name::Block => {
                let wait = "for (const end = Date.now() + ms; Date.now() < end;);";
                return Some(format!("const block = (ms) => {{ {wait} }};\n"));
            }
        };
        let prefix = if self.node_prefix { "node:" } else { "" };
        Some(match self.module {
            Module::EsModule => format!("import {binding} from '{prefix}{module}';\n"),
            _ => format!("const {binding} = require('{prefix}{module}');\n"),
        })
    }
}

/// Something that the header must declare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Name {
    /// A built-in module, under its own name.
    Module(&'static str),
    /// A binding, and the built-in module that gives it.
    From(&'static str, &'static str),
    Filename,
    Block,
    Nest,
    Relay,
    Identity,
    OpenWebSocket,
    HooksOf,
}

/// How a callback begins.
struct Head {
    parameter: &'static str,
    /// The expression that it prints.
    label: String,
    /// Statements for every call, between the label and the body.
    every_call: Vec<String>,
}

impl Head {
    fn labelled(word: &str, node: &Node) -> Self {
        Self {
            parameter: "",
            label: format!("'{word} {}'", node.id),
            every_call: Vec::new(),
        }
    }
}

struct Printer<'a> {
    script: &'a Script,
    text: String,
    depth: usize,
    names: BTreeSet<Name>,
}

impl Printer<'_> {
    fn start_line(&mut self, text: impl fmt::Display) {
        let indent = 2 * self.depth;
        write!(self.text, "{:indent$}{text}", "").expect("a string takes any text");
    }

    fn line(&mut self, text: impl fmt::Display) {
        self.start_line(text);
        self.text.push('\n');
    }

    /// Prints `before`, the node's callback and `after`: on one line if the callback only prints.
    fn call(&mut self, before: &str, head: Head, node: &Node, after: &str) {
        let awaits = node.body.iter().any(|node| matches!(node.op, Op::Await(_)));
        let keyword = if awaits || node.op == Op::Async {
            "async "
        } else {
            ""
        };
        let Head {
            parameter,
            label,
            every_call,
        } = head;
        self.start_line(format_args!("{before}{keyword}({parameter}) => "));
        if node.body.is_empty() && every_call.is_empty() {
            self.text.extend(["console.log(", &label, ")", after, "\n"]);
            return;
        }
        self.text.push_str("{\n");
        self.depth += 1;
        self.line(format_args!("console.log({label});"));
        every_call.iter().for_each(|line| self.line(line));
        node.body.iter().for_each(|node| self.statement(node));
        self.depth -= 1;
        self.line(format_args!("}}{after}"));
    }

    /// Keeps the body of a callback that can be called again to its first call.
    fn first_call_only(&mut self, mut head: Head, node: &Node) -> Head {
        if !node.body.is_empty() {
            self.line(format_args!("let calls{} = 0;", node.id));
            head.every_call
                .push(format!("if (calls{}++ > 0) return;", node.id));
        }
        head
    }
}
