//! `summary.md`, for a job summary or a pull request.

use std::collections::BTreeSet;

use super::plain::plain_text;
use crate::causes::{Group, groups};
use crate::text::{self, harmless};
use crate::{CaseResult, Cell, Change, Compared, Comparison, Level, Outcome, Report, Shown};

/// GitHub refuses a job summary of over 1 MiB, and nobody reads that far.
const MOST_DETAILS: usize = 20;
const MOST_ROWS: usize = 100;

pub fn render(report: &Report) -> String {
    let mut out = format!("# loop-litmus\n\n**{}**\n\n", text::conclusion(report));
    for note in [text::excuses(report), text::missing_shards(report)] {
        out.extend(note.map(|note| note + "\n\n"));
    }
    out += &(totals(report) + &causes(report));
    let mut cells: Vec<_> = report.cells().collect();
    cells.sort_by_key(|(_, cell)| std::cmp::Reverse(cell.outcome()));
    let such = |wanted: fn(Outcome) -> bool| -> Vec<_> {
        cells
            .iter()
            .copied()
            .filter(|(_, c)| wanted(c.outcome()))
            .collect()
    };
    let failures = such(|outcome| outcome.level() > Level::Warning);
    out += &section("Failures", &failures);
    for (case, cell) in failures.iter().take(MOST_DETAILS) {
        out += &details(case, cell);
    }
    out += &section(
        "Warnings",
        &such(|outcome| outcome.level() == Level::Warning),
    );
    out + &section("Known failures", &such(|outcome| outcome == Outcome::Known))
}

/// What differs between two runs.
pub fn comparison(comparison: &Comparison) -> String {
    let mut out = format!(
        "# loop-litmus comparison\n\n**{}**\n\n",
        comparison.totals()
    );
    out.extend(
        comparison
            .sides()
            .map(|side| format!("- {}\n", escape(&side))),
    );
    let row = |one: &Compared| {
        let [old, new] = [&one.old, &one.new].map(|side| Shown::in_brief(side).join("; or "));
        let note = one.cause.is_none().then(|| format!(" ({})", one.detail));
        let title = one.title.clone() + &note.unwrap_or_default();
        vec![one.case.clone(), one.runtime.clone(), title, old, new]
    };
    for change in Change::ALL.into_iter().filter(|c| *c != Change::Unchanged) {
        for (cause, cases) in comparison.by_cause(change) {
            let cause = cause.map(|name| format!(": {}", escape(name)));
            let rows: Vec<_> = cases.into_iter().map(row).collect();
            out += &format!(
                "\n## {change}{} ({})\n\n{}",
                cause.unwrap_or_default(),
                rows.len(),
                table(&["Case", "Runtime", "Title", "Old", "New"], &rows)
            );
        }
    }
    out
}

/// Text that stays text in a paragraph, a heading or a table.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in harmless(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' => {
                escaped.extend(['\\', c]);
            }
            c => escaped.push(c),
        }
    }
    escaped
}

/// A code block that nothing in the text can close.
pub fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

fn totals(report: &Report) -> String {
    let outcomes: BTreeSet<Outcome> = report.cells().map(|(_, cell)| cell.outcome()).collect();
    let names: Vec<String> = outcomes.iter().rev().map(Outcome::to_string).collect();
    let mut heads = vec!["Runtime", "Version", "Profile"];
    heads.extend(names.iter().map(String::as_str));
    let rows = report.runtimes.iter().map(|runtime| {
        let tally = text::tally(report, &runtime.name);
        let count = |outcome| {
            tally
                .iter()
                .find(|(o, _)| o == outcome)
                .map_or(0, |(_, n)| *n)
        };
        let facts = [&runtime.name, &runtime.description, &runtime.profile].map(String::clone);
        let counts = outcomes.iter().rev().map(|o| count(o).to_string());
        facts.into_iter().chain(counts).collect()
    });
    table(&heads, &rows.collect::<Vec<_>>())
}

fn causes(report: &Report) -> String {
    let row = |group: Group| {
        let cases = group.cells.len().to_string();
        vec![group.name, group.harm.to_string(), cases, group.title]
    };
    let rows: Vec<_> = groups(report, |_| true).into_iter().map(row).collect();
    if rows.is_empty() {
        return String::new();
    }
    let table = table(&["Cause", "Harm", "Results", "What happens"], &rows);
    format!("\n## Causes ({})\n\n{table}", rows.len())
}

fn section(heading: &str, cells: &[(&CaseResult, &Cell)]) -> String {
    if cells.is_empty() {
        return String::new();
    }
    let row = |(case, cell): &(&CaseResult, &Cell)| {
        let outcome = cell.outcome().to_string();
        vec![
            case.name.clone(),
            cell.runtime.clone(),
            outcome,
            text::gist(cell),
        ]
    };
    let rows: Vec<_> = cells.iter().map(row).collect();
    let table = table(&["Case", "Runtime", "Outcome", "Result"], &rows);
    format!("\n## {heading} ({})\n\n{table}", cells.len())
}

fn details(case: &CaseResult, cell: &Cell) -> String {
    format!(
        "\n### {} on {}\n\nUnder {}, as {}: {}\n\n{}",
        escape(&case.name),
        escape(&cell.runtime),
        escape(&cell.profile),
        cell.module_type,
        escape(&case.title),
        fenced("text", &plain_text(cell))
    )
}

fn table(heads: &[&str], rows: &[Vec<String>]) -> String {
    let mut out = format!(
        "| {} |\n|{}\n",
        heads.join(" | "),
        "---|".repeat(heads.len())
    );
    for row in rows.iter().take(MOST_ROWS) {
        let cells: Vec<String> = row.iter().map(|cell| escape(cell)).collect();
        out += &format!("| {} |\n", cells.join(" | "));
    }
    if rows.len() > MOST_ROWS {
        out += &format!("\n… and {} more.\n", rows.len() - MOST_ROWS);
    }
    out
}
