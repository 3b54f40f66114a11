//! Workflow commands, which GitHub Actions shows as annotations.

use super::plain_text;
use crate::text::harmless;
use crate::{CaseResult, Cell, Level, Report};

/// A line for each failure and warning. The worst come first, since GitHub shows only a few.
pub fn annotations(report: &Report) -> String {
    if !report.ran() {
        return "::error title=loop-litmus::No case ran.\n".to_owned();
    }
    let mut cells: Vec<_> = report.cells().collect();
    cells.sort_by_key(|(_, cell)| std::cmp::Reverse(cell.outcome()));
    let lines = cells.into_iter();
    lines
        .filter_map(|(case, cell)| annotation(case, cell))
        .collect()
}

fn annotation(case: &CaseResult, cell: &Cell) -> Option<String> {
    let outcome = cell.outcome();
    let command = match outcome.level() {
        Level::Pass => return None,
        Level::Warning => "warning",
        Level::NoVerdict | Level::Failure | Level::Error => "error",
    };
    let place = case.path.as_ref().map_or(String::new(), |path| {
        format!("file={},line={},", property(path), case.line.max(1))
    });
    let title = property(&format!("{} on {}: {outcome}", case.name, cell.runtime));
    let message = data(format!("{}\n{}", harmless(&case.title), plain_text(cell)).trim_end());
    Some(format!("::{command} {place}title={title}::{message}\n"))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&harmless(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}
