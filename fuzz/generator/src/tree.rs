//! The tree of a generated program.

use std::collections::{BTreeMap, BTreeSet};

use crate::op::api::Resource;
use crate::op::{Id, Op};

/// How the program is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Module {
    CommonJs,
    EsModule,
    /// A browser's classic script.
    Classic,
}

impl Module {
    /// The file extension that tells every runtime which it is.
    pub fn extension(self) -> &'static str {
        match self {
            Self::CommonJs => "cjs",
            Self::EsModule => "mjs",
            Self::Classic => "js",
        }
    }
}

/// A generated program. It is always valid and always ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    pub(crate) module: Module,
    /// Whether built-in modules are named as `node:fs`.
    pub(crate) node_prefix: bool,
    pub(crate) body: Vec<Node>,
}

/// A statement, and the statements of its callback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub id: Id,
    pub op: Op,
    pub body: Vec<Node>,
}

impl Script {
    pub fn module(&self) -> Module {
        self.module
    }

    /// How many callbacks it has.
    pub fn callbacks(&self) -> usize {
        self.nodes().filter(|node| node.op.has_callback()).count()
    }

    /// Whether it uses an [`Api`](crate::Api), so that only the Node engine can judge it.
    pub fn has_apis(&self) -> bool {
        (self.nodes()).any(|node| matches!(node.op, Op::Make(_) | Op::Import(_)))
    }

    /// Whether its own file is to be its standard input.
    pub fn reads_itself(&self) -> bool {
        (self.nodes()).any(|node| node.op == Op::Make(Resource::Stdin))
    }

    /// What a runtime must have to run it, in the words of a profile.
    pub fn needs(&self) -> BTreeSet<&'static str> {
        let mut needs: BTreeSet<_> = self.nodes().flat_map(|node| node.op.needs()).collect();
        if self.module == Module::EsModule {
            needs.insert("esm");
        }
        if self.module == Module::Classic {
            needs.insert("dom");
        }
        if self.body.iter().any(|node| matches!(node.op, Op::Await(_))) {
            needs.insert("top-level-await");
        }
        if self.node_prefix && self.source().header.contains("'node:") {
            needs.insert("node-prefix");
        }
        needs
    }

    /// Every statement, in the order of the source.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node> {
        let mut stack: Vec<&Node> = self.body.iter().rev().collect();
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            stack.extend(node.body.iter().rev());
            Some(node)
        })
    }

    /// The statements that act on the handle which statement `id` makes.
    pub(crate) fn users_of(&self, id: Id) -> impl Iterator<Item = &Node> {
        self.nodes()
            .filter(move |node| node.op.target() == Some(id))
    }

    /// Numbers the statements from 1, in the order of the source.
    pub(crate) fn renumber(&mut self) {
        fn apply(body: &mut [Node], numbers: &BTreeMap<Id, Id>) {
            for node in body {
                node.id = numbers[&node.id];
                if let Op::Use(_, target) = &mut node.op {
                    *target = numbers[target];
                }
                apply(&mut node.body, numbers);
            }
        }
        let numbers = self.nodes().map(|node| node.id).zip(1..).collect();
        apply(&mut self.body, &numbers);
    }
}
