//! Shrinks a generated program on its tree.

use std::collections::HashSet;

use crate::op::{Id, Op};
use crate::tree::{Module, Node, Script};

/// The smallest program found for which `fails` still holds. It is asked once about each.
pub fn shrink(script: Script, fails: impl FnMut(&Script) -> bool) -> Script {
    let mut shrinker = Shrinker {
        tried: HashSet::from([(script.module, script.to_string())]),
        best: script,
        fails,
    };
    while shrinker.round() {}
    shrinker.best
}

/// A change to one statement.
#[derive(Clone)]
enum Edit {
    /// Removes it, and what follows it in its block.
    CutFromHere,
    Remove,
    /// Puts its callback's statements in its place.
    Unwrap,
    /// Makes its callback's statements the whole program.
    Promote,
    Become(Op),
}

struct Shrinker<F> {
    best: Script,
    tried: HashSet<(Module, String)>,
    fails: F,
}

impl<F: FnMut(&Script) -> bool> Shrinker<F> {
    /// Tries the largest cuts first, since each try is a run of a real runtime.
    fn round(&mut self) -> bool {
        let as_commonjs = Script {
            module: Module::CommonJs,
            ..self.best.clone()
        };
        let if_nested = |node: &Node, edit| Vec::from_iter((!node.body.is_empty()).then_some(edit));
        (self.best.module == Module::EsModule && self.accept(as_commonjs))
            | self.sweep(|_| vec![Edit::CutFromHere, Edit::Remove])
            | self.sweep(|node| {
                [
                    if_nested(node, Edit::Promote),
                    if_nested(node, Edit::Unwrap),
                ]
                .concat()
            })
            | self.sweep(|node| node.op.simpler().into_iter().map(Edit::Become).collect())
    }

    fn sweep(&mut self, edits: impl Fn(&Node) -> Vec<Edit>) -> bool {
        let mut changed = false;
        let mut id = 1;
        loop {
            let Some(edits) = self.best.nodes().find(|node| node.id == id).map(&edits) else {
                return changed;
            };
            // After a change, the same number names another statement or a plainer one.
            if edits
                .into_iter()
                .any(|edit| self.accept(edited(&self.best, id, edit)))
            {
                changed = true;
            } else {
                id += 1;
            }
        }
    }

    fn accept(&mut self, candidate: Script) -> bool {
        let candidate = candidate.repaired();
        let is_new = !candidate.body.is_empty()
            && (self.tried).insert((candidate.module, candidate.to_string()));
        let fails = is_new && (self.fails)(&candidate);
        if fails {
            self.best = candidate;
        }
        fails
    }
}

fn edited(script: &Script, id: Id, edit: Edit) -> Script {
    let mut script = script.clone();
    let Some((block, index)) = locate(&mut script.body, id) else {
        return script;
    };
    match edit {
        Edit::CutFromHere => block.truncate(index),
        Edit::Remove => drop(block.remove(index)),
        Edit::Unwrap => {
            let body = std::mem::take(&mut block[index].body);
            block.splice(index..=index, body);
        }
        Edit::Promote => script.body = std::mem::take(&mut block[index].body),
        Edit::Become(op) => block[index].op = op,
    }
    script
}

/// The block that holds a statement, and its place there. Numbers follow the order of the source.
fn locate(block: &mut Vec<Node>, id: Id) -> Option<(&mut Vec<Node>, usize)> {
    let index = block.iter().rposition(|node| node.id <= id)?;
    if block[index].id == id {
        Some((block, index))
    } else {
        locate(&mut block[index].body, id)
    }
}
