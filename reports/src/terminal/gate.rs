//! What the gate decided, and how two runs compare.

use anstyle::Style;

use super::inert::inert;
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint};
use crate::causes::{Group, groups};
use crate::text::{self, harmless};
use crate::{Cell, Change, Compared, Comparison, Level, Outcome, Report, Shown};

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
    out += &causes(report);
    for runtime in &report.runtimes {
        let tally = text::tally(report, &runtime.name).into_iter();
        let counts = tally.map(|(kind, count)| paint(style(kind), kind.counted(count)));
        let name = format!(
            "{} ({}, {})",
            runtime.name, runtime.description, runtime.profile
        );
        let counts = counts.collect::<Vec<_>>().join(", ");
        out += &format!("{}: {counts}\n", inert(&harmless(&name)));
    }
    for note in [text::excuses(report), text::missing_shards(report)] {
        out.extend(note.map(|note| paint(FAINT, note) + "\n"));
    }
    let colour = if report.level().passes() { GOOD } else { BAD };
    out + &paint(colour.bold(), text::conclusion(report)) + "\n"
}

/// The causes of the failures, where a list of them is shorter than that of the failures.
fn causes(report: &Report) -> String {
    let groups = groups(report, |cell| !cell.outcome().level().passes());
    if groups.iter().all(|group| group.cells.len() == 1) {
        return String::new();
    }
    let line = |group: &Group| {
        let (name, title) = (harmless(&group.name), harmless(&group.title));
        let text = format!(
            "{:>5}  {name}\n       {}\n",
            group.cells.len(),
            paint(FAINT, title)
        );
        inert(&text)
    };
    let heading = paint(STRONG, format!("causes ({}), worst first", groups.len()));
    format!(
        "{heading}\n{}\n",
        groups.iter().map(line).collect::<String>()
    )
}

/// Every case that differs, and the totals.
pub fn comparison(comparison: &Comparison) -> String {
    let mut out: String = comparison
        .sides()
        .map(|s| inert(&harmless(&s)) + "\n")
        .collect();
    for change in Change::ALL.into_iter().filter(|c| *c != Change::Unchanged) {
        let colour = match change {
            Change::Broken => BAD,
            Change::Fixed => GOOD,
            _ => DOUBTFUL,
        };
        for (cause, cases) in comparison.by_cause(change) {
            let cause = cause.map(|name| format!(": {}", harmless(name)));
            let heading = format!("{change}{} ({})", cause.unwrap_or_default(), cases.len());
            out += &format!("\n{}\n", paint(colour.bold(), heading));
            out.extend(cases.into_iter().map(|one| indent(&compared(one), 2)));
        }
    }
    out + "\n" + &paint(STRONG, comparison.totals()) + "\n"
}

fn compared(one: &Compared) -> String {
    let mut out = item(&one.case, &one.runtime, &one.title) + "\n";
    if one.cause.is_none() {
        out += &format!("  {}\n", paint(FAINT, inert(&one.detail)));
    }
    for (label, outputs) in [("old", &one.old), ("new", &one.new)] {
        for line in Shown::in_brief(outputs) {
            out += &format!("  {}  {}\n", paint(FAINT, label), inert(&line));
        }
    }
    out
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
