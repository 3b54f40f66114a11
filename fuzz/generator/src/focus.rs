//! Variants of a program that are guided by what it printed. Each line holds its statement's number.

use crate::op::{Id, Op};
use crate::tree::{Node, Script};

/// The statement whose callback holds it, if any does, and an index into that block.
type Place = (Option<Id>, usize);

impl Script {
    /// Without the callbacks that neither print one of these lines nor lead to one.
    pub fn cut_to(&self, lines: &[String]) -> Self {
        let mut script = self.clone();
        keep_ways_to(&statements_of(lines), &mut script.body);
        script.repaired()
    }

    /// The program with a busy-wait in the main script, or in a callback that prints one of these
    /// lines: at the end of each such block, then at the end of all, then at every earlier place.
    pub fn with_busy_waits(&self, ms: u8, lines: &[String]) -> impl Iterator<Item = Self> {
        let printers = statements_of(lines);
        let callbacks = self.nodes().filter(|node| node.op.has_callback());
        let callbacks = callbacks.filter(|node| printers.contains(&node.id));
        let ends = callbacks.map(|node| (Some(node.id), node.body.len()));
        let ends: Vec<Place> = [(None, self.body.len())].into_iter().chain(ends).collect();
        let earlier = (ends.iter()).flat_map(|(owner, end)| (0..*end).rev().map(|at| (*owner, at)));
        let mut variants: Vec<_> = ends.iter().map(|end| vec![*end]).collect();
        variants.extend((ends.len() > 1).then(|| ends.clone()));
        variants.extend(earlier.map(|place| vec![place]));
        (variants.into_iter()).map(move |places| self.waiting_at(&places, ms))
    }

    fn waiting_at(&self, places: &[Place], ms: u8) -> Self {
        let mut script = self.clone();
        for (count, (owner, at)) in places.iter().enumerate() {
            let wait = Node {
                id: Id::MAX - count,
                op: Op::BusyWait { ms },
                body: Vec::new(),
            };
            if let Some(block) = block_of(*owner, &mut script.body) {
                block.insert(*at, wait);
            }
        }
        script.repaired()
    }
}

fn statements_of(lines: &[String]) -> Vec<Id> {
    let number = |line: &String| {
        let mut words = line.split([' ', ':']);
        words.find_map(|word| word.parse().ok())
    };
    lines.iter().filter_map(number).collect()
}

/// Says whether the block holds a wanted statement. What prints nothing may act on one, and a
/// listener of the process may be what keeps it running, so those stay too.
fn keep_ways_to(wanted: &[Id], block: &mut Vec<Node>) -> bool {
    let mut holds_any = false;
    block.retain_mut(|node| {
        let is_on_the_way = keep_ways_to(wanted, &mut node.body) || wanted.contains(&node.id);
        holds_any |= is_on_the_way;
        let prints = node.op.has_callback() || node.op == Op::Log;
        is_on_the_way || !prints || matches!(node.op, Op::On(_))
    });
    holds_any
}

fn block_of(owner: Option<Id>, block: &mut Vec<Node>) -> Option<&mut Vec<Node>> {
    let Some(id) = owner else {
        return Some(block);
    };
    let node = block.iter_mut().rfind(|node| node.id <= id)?;
    block_of(owner.filter(|id| *id != node.id), &mut node.body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tree::Module;

    /// `setImmediate(() => { tick; microtask; }); tick;`
    fn sample() -> Script {
        let node = |id, op, body| Node { id, op, body };
        let inner = vec![node(2, Op::Tick, vec![]), node(3, Op::Microtask, vec![])];
        Script {
            module: Module::CommonJs,
            node_prefix: false,
            body: vec![
                node(1, Op::Immediate { unref: false }, inner),
                node(4, Op::Tick, vec![]),
            ],
        }
    }

    fn ops(script: &Script) -> Vec<Op> {
        script.nodes().map(|node| node.op.clone()).collect()
    }

    #[test]
    fn a_cut_keeps_the_way_to_a_line_and_no_other_callback() {
        let cut = sample().cut_to(&["pbkdf2 3: error 4".to_owned()]);
        assert_eq!(ops(&cut), [Op::Immediate { unref: false }, Op::Microtask]);
    }

    #[test]
    fn a_busy_wait_goes_everywhere_in_the_main_script_and_the_named_callbacks() {
        let (script, lines) = (sample(), ["tick 2".to_owned()]);
        let place = |it: Script| ops(&it).iter().position(|op| *op == Op::BusyWait { ms: 9 });
        let places: Vec<_> = script.with_busy_waits(9, &lines).map(place).collect();
        assert_eq!(places, [4, 2, 2, 3, 0].map(Some));
    }
}
