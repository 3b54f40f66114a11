//! Workflow commands, which GitHub Actions shows as annotations.

use std::path::Path;

use super::plain::plain_text;
use crate::text::harmless;
use crate::{CaseResult, Cell, Level, Report};

/// A line for each failure and warning. The worst come first, since GitHub shows only a few.
/// Files are named from `workspace`, the root of the checkout.
pub fn annotations(report: &Report, workspace: Option<&Path>) -> String {
    if !report.ran() {
        return "::error title=loop-litmus::No case ran.\n".to_owned();
    }
    let mut cells: Vec<_> = report.cells().collect();
    cells.sort_by_key(|(_, cell)| std::cmp::Reverse(cell.outcome()));
    let lines = cells.into_iter();
    lines
        .filter_map(|(case, cell)| annotation(case, cell, workspace))
        .collect()
}

fn annotation(case: &CaseResult, cell: &Cell, workspace: Option<&Path>) -> Option<String> {
    let outcome = cell.outcome();
    let command = match outcome.level() {
        Level::Pass => return None,
        Level::Warning => "warning",
        Level::NoVerdict | Level::Failure | Level::Error => "error",
    };
    let place = case.path.as_ref().map_or(String::new(), |path| {
        let file = within(path, workspace).unwrap_or_else(|| path.clone());
        format!("file={},line={},", property(&file), case.line.max(1))
    });
    let title = property(&format!("{} on {}: {outcome}", case.name, cell.runtime));
    let message = data(format!("{}\n{}", harmless(&case.title), plain_text(cell)).trim_end());
    Some(format!("::{command} {place}title={title}::{message}\n"))
}

fn within(path: &str, workspace: Option<&Path>) -> Option<String> {
    let (path, root) = (
        Path::new(path).canonicalize().ok()?,
        workspace?.canonicalize().ok()?,
    );
    let relative = path.strip_prefix(root).ok()?.to_str()?;
    Some(relative.replace(std::path::MAIN_SEPARATOR, "/"))
}

fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&harmless(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}
