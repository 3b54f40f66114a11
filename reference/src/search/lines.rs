//! From what a program writes to the lines that are compared and shown.

use std::sync::LazyLock;

use regex::Regex;

use super::memo::{Memo, NodeId};
use crate::Comparison;
use crate::js::{Leeway, Print};
use crate::observation::plain_line;

/// Private-use characters that stand for what varies between runs.
pub(super) const ANY_NUMBER: char = '\u{e000}';
pub(super) const ANY_NAME: char = '\u{e001}';

/// The lines that one write completed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unit {
    pub lines: Vec<String>,
    pub leeway: Leeway,
}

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
            .filter_map(|line| compared(&plain_line(line), comparison))
            .collect();
        (!lines.is_empty()).then_some(Unit {
            lines,
            leeway: self.leeway,
        })
    }
}

/// A line as it is compared, or `None` if it is left out. No two engines agree on a stack.
pub(super) fn compared(line: &str, comparison: &Comparison) -> Option<String> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^ +(at .*(:[0-9]+|<anonymous>|native|unknown|index [0-9]+)\)*( \{|,)?|\.\.\. [0-9]+ lines matching cause stack trace \.\.\.)$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    if line.starts_with("  ") && FRAME.is_match(line) {
        return None;
    }
    if line.contains([ANY_NUMBER, ANY_NAME])
        && !(comparison.masks.is_empty() && comparison.only_lines.is_empty())
    {
        // The user's patterns are written for real digits.
        const STAND_IN: &str = "9081726354";
        return comparison
            .apply(&line.replace(ANY_NUMBER, STAND_IN))
            .map(|line| line.replace(STAND_IN, &ANY_NUMBER.to_string()));
    }
    comparison.apply(line)
}

pub(super) fn shown(line: &str) -> String {
    line.replace(ANY_NUMBER, "<n>").replace(ANY_NAME, "<name>")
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
