//! Joins the reports of shards, or of different runtimes, into one.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::{CaseResult, Cell, Error, Outcome, Report, RuntimeInfo, Status, mark_unlike_node};

/// One report that holds them all, with its cases in the order of their names.
pub fn merge(reports: Vec<Report>) -> Result<Report, Error> {
    let mut merged = Report::new(Vec::new(), Vec::new());
    let mut cases = BTreeMap::new();
    for report in reports {
        merged.shards.extend(report.shards);
        for runtime in report.runtimes {
            add_runtime(&mut merged.runtimes, runtime)?;
        }
        for case in report.cases {
            match cases.entry(case.name.clone()) {
                Entry::Vacant(place) => drop(place.insert(case)),
                Entry::Occupied(mut place) => add_cells(place.get_mut(), case)?,
            }
        }
    }
    merged.shards.sort();
    merged.shards.dedup();
    merged.cases = cases.into_values().collect();
    for case in &mut merged.cases {
        remark_again(case, &merged.runtimes);
    }
    Ok(merged)
}

fn add_runtime(runtimes: &mut Vec<RuntimeInfo>, new: RuntimeInfo) -> Result<(), Error> {
    match runtimes.iter().find(|known| known.name == new.name) {
        None => runtimes.push(new),
        Some(known) if *known == new => {}
        Some(known) => {
            return Err(Error::Conflict(format!(
                "the runtime `{}` is {} under {} in one report, and {} under {} in another; \
                 give each a name of its own with NAME=RUNTIME, or use --compare",
                new.name, known.description, known.profile, new.description, new.profile
            )));
        }
    }
    Ok(())
}

fn add_cells(case: &mut CaseResult, more: CaseResult) -> Result<(), Error> {
    // By lines, since a checkout on Windows may have other line ends.
    if !case.source.lines().eq(more.source.lines()) {
        let name = &case.name;
        return Err(Error::Conflict(format!(
            "the case `{name}` is a different program in two of the reports"
        )));
    }
    for cell in more.cells {
        match case.cells.iter_mut().find(|c| c.runtime == cell.runtime) {
            None => case.cells.push(cell),
            Some(same) if same.status() == Status::Skipped => *same = cell,
            Some(same) => add_runs(same, cell),
        }
    }
    Ok(())
}

fn add_runs(cell: &mut Cell, mut more: Cell) {
    cell.gate = Some(cell.outcome().max(more.outcome()));
    cell.mismatch = cell.mismatch.take().or(more.mismatch.take());
    cell.absorb(more);
}

/// Node's results may have come from another report than the other runtimes' did.
fn remark_again(case: &mut CaseResult, runtimes: &[RuntimeInfo]) {
    mark_unlike_node(case, runtimes);
    for cell in &mut case.cells {
        if let Some(Outcome::Legal | Outcome::UnlikeNode) = cell.gate {
            cell.gate = None;
            cell.gate = Some(cell.outcome());
        }
    }
}
