//! What the gate decided, and how two runs compare.

use anstyle::Style;

use super::inert::inert;
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint};
use crate::text::{self, harmless};
use crate::{Cell, Change, Comparison, Level, Outcome, Report};

/// A cell's outcome as a coloured word.
pub fn outcome(cell: &Cell) -> String {
    let outcome = cell.outcome();
    paint(style(outcome), outcome)
}

/// The end of a run: every warning and failure on a line, totals by runtime, and the conclusion.
pub fn gate(report: &Report) -> String {
    let mut notable: Vec<_> = (report.cells())
        .filter(|(_, cell)| cell.outcome().level() > Level::Pass)
        .collect();
    notable.sort_by_key(|(_, cell)| cell.outcome());
    let mut out = String::new();
    for group in notable.chunk_by(|a, b| a.1.outcome() == b.1.outcome()) {
        let kind = group[0].1.outcome();
        let meaning = paint(FAINT, kind.meaning().unwrap_or_default());
        out += &format!(
            "{} ({}) {meaning}\n",
            paint(style(kind).bold(), kind),
            group.len()
        );
        for (case, cell) in group {
            out += &indent(&item(&case.name, &cell.runtime, &text::gist(cell)), 2);
        }
        out.push('\n');
    }
    for runtime in &report.runtimes {
        let tally = text::tally(report, &runtime.name).into_iter();
        let counts = tally.map(|(kind, count)| paint(style(kind), format_args!("{count} {kind}")));
        let name = format!(
            "{} ({}, {})",
            runtime.name, runtime.description, runtime.profile
        );
        let counts = counts.collect::<Vec<_>>().join(", ");
        out += &format!("{}: {counts}\n", inert(&harmless(&name)));
    }
    if let Some(note) = text::missing_shards(report) {
        out += &(paint(FAINT, note) + "\n");
    }
    let colour = if report.level().passes() { GOOD } else { BAD };
    out + &paint(colour.bold(), text::conclusion(report)) + "\n"
}

/// Every case that differs, and the totals.
pub fn comparison(comparison: &Comparison) -> String {
    let mut out: String = comparison
        .sides()
        .map(|s| inert(&harmless(&s)) + "\n")
        .collect();
    for change in Change::ALL.into_iter().filter(|c| *c != Change::Unchanged) {
        let items: Vec<String> = (comparison.with(change))
            .map(|one| item(&one.case, &one.runtime, &one.detail))
            .collect();
        let colour = match change {
            Change::Broken => BAD,
            Change::Fixed => GOOD,
            _ => DOUBTFUL,
        };
        if !items.is_empty() {
            out += &format!("\n{} ({})\n", paint(colour.bold(), change), items.len());
            out += &indent(&items.join("\n"), 2);
        }
    }
    out + "\n" + &paint(STRONG, comparison.totals()) + "\n"
}

fn item(case: &str, runtime: &str, detail: &str) -> String {
    inert(&harmless(&format!("{case} on {runtime}: {detail}")))
}

fn style(outcome: Outcome) -> Style {
    match (outcome, outcome.level()) {
        (Outcome::Legal, _) => GOOD,
        (_, Level::Pass) => FAINT,
        (_, Level::Warning | Level::NoVerdict) => DOUBTFUL,
        (_, Level::Failure | Level::Error) => BAD,
    }
}
