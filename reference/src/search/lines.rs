//! From what a program writes to the lines that are compared and shown.

use loop_litmus_data::Comparison;
use loop_litmus_data::lines::{Leeway, Unit, plain_line, shown};

use super::memo::{Memo, NodeId};
use crate::js::{Event, Print};

/// Joins writes that do not end their line.
#[derive(Clone, Debug, Default)]
pub(super) struct Assembler {
    partial: String,
    leeway: Leeway,
}

impl Assembler {
    pub fn push(&mut self, print: &Print, comparison: &Comparison) -> Option<Unit> {
        self.leeway = self.leeway.max(print.leeway);
        self.partial += &print.text;
        let rest = self.partial.split_off(self.partial.rfind('\n')? + 1);
        let unit = self.finish(comparison);
        self.leeway = if rest.is_empty() {
            Leeway::None
        } else {
            print.leeway
        };
        self.partial = rest;
        unit
    }

    pub fn finish(&mut self, comparison: &Comparison) -> Option<Unit> {
        let text = std::mem::take(&mut self.partial);
        let lines: Vec<_> = text
            .lines()
            .filter_map(|line| comparison.compared(&plain_line(line)))
            .collect();
        (!lines.is_empty()).then_some(Unit {
            lines,
            leeway: self.leeway,
        })
    }
}

/// Everything printed on the way to a node.
pub(super) fn order_lines(memo: &Memo, last: NodeId, comparison: &Comparison) -> Vec<String> {
    let mut assembler = Assembler::default();
    let lineage = memo.lineage(last);
    let prints = lineage.iter().flat_map(|id| memo.node(*id).prints());
    let mut units: Vec<Unit> = prints
        .filter_map(|print| assembler.push(print, comparison))
        .collect();
    units.extend(assembler.finish(comparison));
    let mut lines: Vec<String> = units
        .iter()
        .flat_map(|unit| &unit.lines)
        .map(|line| shown(line))
        .collect();
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines
}

/// What the program dies of at a node, in one line.
pub(super) fn fatal_error(memo: &Memo, last: NodeId) -> Option<String> {
    let thrown = memo
        .node(last)
        .events
        .iter()
        .find_map(|event| match event {
            Event::Dying(thrown) => Some(thrown),
            _ => None,
        })?;
    let message = shown(thrown.message.lines().next().unwrap_or_default());
    Some(match (thrown.name.as_str(), message.as_str()) {
        ("", "") if !thrown.is_other_object => "an await that never settles".to_owned(),
        ("", "") => "an uncaught object".to_owned(),
        ("", value) => format!("{value:.200}"),
        (name, message) => format!("{name}: {message:.200}"),
    })
}
