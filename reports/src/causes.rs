//! A run's violations by cause, since one bug fails many cases.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::results::{CaseResult, Cell, Fault, Report, Violation};

/// The cells that one cause fails.
pub(crate) struct Group<'a> {
    pub name: String,
    pub title: String,
    /// The worst that it does to any of them.
    pub harm: Fault,
    pub cells: Vec<(&'a CaseResult, &'a Cell)>,
}

/// The causes of the cells that `is_wanted`: the most harmful first, then the commonest.
pub(crate) fn groups(report: &Report, is_wanted: impl Fn(&Cell) -> bool) -> Vec<Group<'_>> {
    let mut groups = BTreeMap::new();
    for (case, cell) in report.cells().filter(|(_, cell)| is_wanted(cell)) {
        let Some((name, violation)) = main_cause(case, cell) else {
            continue;
        };
        let harm = (violation.misplaced.as_ref()).map_or(Fault::Late, |found| found.fault);
        let group = groups.entry(name.clone()).or_insert_with(|| Group {
            title: title(&name, violation),
            name,
            harm,
            cells: Vec::new(),
        });
        group.harm = group.harm.min(harm);
        group.cells.push((case, cell));
    }
    let mut groups: Vec<Group> = groups.into_values().collect();
    // Early and late are one harm.
    groups.sort_by_key(|group| (group.harm.min(Fault::Early), Reverse(group.cells.len())));
    groups
}

/// The cause of a cell's commonest wrong output. Of several explanations, one by the case's own
/// rules is the likeliest.
pub(crate) fn main_cause<'a>(case: &CaseResult, cell: &'a Cell) -> Option<(String, &'a Violation)> {
    let (_, violation) = cell.violations().max_by_key(|(output, _)| output.count)?;
    Some((likeliest(case, violation), violation))
}

pub(crate) fn likeliest(case: &CaseResult, violation: &Violation) -> String {
    let cause = violation.cause();
    let is_own = |name: &&str| case.rules.iter().any(|rule| rule.name == *name);
    let mut explanations = cause.split(" or ");
    let own = explanations.clone().find(is_own);
    own.or(explanations.next()).unwrap_or_default().to_owned()
}

/// A rule is broken in many ways, so its group goes by what should hold.
pub(crate) fn title(name: &str, violation: &Violation) -> String {
    let mut rules = violation.diagnosis.iter().flatten();
    match rules.find(|rule| rule.name == name) {
        Some(rule) => format!("Breaks the rule: {}", rule.sentence),
        None => violation.title(),
    }
}
