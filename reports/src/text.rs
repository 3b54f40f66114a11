//! Wording that several formats share.

use loop_litmus_data::{Ending, Site};

use crate::{Cell, Level, Order, Outcome, Report, Violation};

/// More alternatives than this are counted, not listed.
const MOST_ALTERNATIVES: usize = 6;

/// A longer line is cut.
const MOST_CHARACTERS: usize = 400;

/// Text with every character that could move a cursor, end a line or turn the writing direction
/// spelled out as an escape.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        let is_invisible = matches!(
            c,
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        );
        if is_invisible || (c.is_control() && c != '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A line of a program's output, harmless and of a readable length.
pub fn shown_line(line: &str) -> String {
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", harmless(&line[..end])),
        None => harmless(line),
    }
}

/// "1 run", "2 runs".
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// "no stall", "a stall of at most 40 ms".
pub fn stall(order: &Order) -> String {
    match order.stall_ms {
        0 => "no stall".to_owned(),
        ms => format!("a stall of at most {ms} ms"),
    }
}

/// An order's schedule. Part of one is of no use, so a long one is left out.
pub fn schedule(order: &Order) -> String {
    let schedule = order.schedule.to_string();
    if schedule.len() > MOST_CHARACTERS {
        "too long to show (--json has it)".to_owned()
    } else {
        schedule
    }
}

/// How a run ended, as a noun: "exit code 1", "a hang".
pub fn ending(ending: &Ending) -> String {
    match ending {
        Ending::Exited(code) => format!("exit code {code}"),
        Ending::Unknown => "the end of the output".to_owned(),
        Ending::Hung => "a hang".to_owned(),
        Ending::Crashed(signal) => format!("a crash ({})", harmless(signal)),
    }
}

/// "line 3", or "lib.js:3" for a file other than the entry.
pub(crate) fn place(site: &Site, entry: &str) -> String {
    if is_in(site, entry) {
        format!("line {}", site.line)
    } else {
        site.to_string()
    }
}

/// Whether a site is in the entry file, however much of its path the site gives.
pub(crate) fn is_in(site: &Site, entry: &str) -> bool {
    std::path::Path::new(entry).ends_with(&site.file)
}

/// Says where an output becomes impossible.
pub fn impossible(violation: &Violation, end: &Ending) -> String {
    impossible_in("line", violation, end)
}

/// The same, for where "line" alone could mean a line of the source.
pub(crate) fn impossible_in(unit: &str, violation: &Violation, end: &Ending) -> String {
    let number = violation.first_impossible_line;
    match violation.impossible_line() {
        Some(line) => format!("{unit} {number} cannot be \"{}\"", shown_line(line)),
        None if number <= 1 => format!("{} cannot come before any output", ending(end)),
        None => format!("{} cannot follow {unit} {}", ending(end), number - 1),
    }
}

/// What could have come in place of the first impossible line.
pub fn expected(violation: &Violation) -> Option<String> {
    let lines = &violation.expected_lines;
    let quoted = |line: &String| format!("\"{}\"", shown_line(line));
    let mut choices: Vec<String> = lines.iter().take(MOST_ALTERNATIVES).map(quoted).collect();
    if lines.len() > MOST_ALTERNATIVES {
        choices.push(counted(lines.len() - MOST_ALTERNATIVES, "other line"));
    }
    let exits = violation.expected_exits.iter();
    choices.extend(exits.map(|code| format!("the end, with exit code {code}")));
    (!choices.is_empty()).then(|| choices.join(" or "))
}

/// The main fact about a cell, in one line.
pub fn gist(cell: &Cell) -> String {
    let no_verdict = || cell.outputs.iter().find_map(|o| o.ruling.no_verdict());
    let gist = if let Some(reason) = cell.error.as_ref().or(cell.skipped.as_ref()) {
        reason.clone()
    } else if let Some(mismatch) = &cell.mismatch {
        mismatch.gist().to_owned()
    } else if let Some((output, violation)) = cell.violations().max_by_key(|(o, _)| o.count) {
        let wrong: u32 = cell.violations().map(|(output, _)| output.count).sum();
        let place = impossible(violation, &output.ending);
        let (cause, runs) = (violation.cause(), cell.runs());
        format!("{place} ({cause}; wrong in {wrong} of {runs} runs)")
    } else if let Some(why) = no_verdict() {
        why.to_string()
    } else if let Some(remark) = &cell.unlike_node {
        remark.clone()
    } else if cell.outputs.is_empty() && cell.orders.is_empty() {
        cell.notes.first().cloned().unwrap_or_default()
    } else if cell.outputs.is_empty() {
        let extent = if cell.orders_complete { "" } else { " so far" };
        counted(cell.orders.len(), "legal order") + extent
    } else {
        format!("legal in {}", counted(cell.runs() as usize, "run"))
    };
    harmless(&gist)
}

/// How many of a runtime's cells have each outcome, worst first.
pub(crate) fn tally(report: &Report, runtime: &str) -> Vec<(Outcome, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for cell in report.cases.iter().filter_map(|case| case.cell(runtime)) {
        *counts.entry(cell.outcome()).or_default() += 1;
    }
    counts.into_iter().rev().collect()
}

/// How many runs each excuse let pass, if any did.
pub(crate) fn excuses(report: &Report) -> Option<String> {
    let mut counts = std::collections::BTreeMap::new();
    for output in report.cells().flat_map(|(_, cell)| &cell.outputs) {
        if let Some(excuse) = output.excuse {
            *counts.entry(excuse).or_insert(0) += output.count;
        }
    }
    let counts: Vec<_> = (counts.iter())
        .map(|(excuse, count)| format!("{count} {excuse}"))
        .collect();
    (!counts.is_empty()).then(|| format!("Runs let pass: {}", counts.join(", ")))
}

/// Whether the run passed, in one line.
pub fn conclusion(report: &Report) -> String {
    let at = |level| {
        let cells = report.cells();
        cells.filter(|(_, c)| c.outcome().level() == level).count()
    };
    let level = report.level();
    let (word, noun) = match level {
        _ if !report.ran() => return "Failed: no case ran".to_owned(),
        Level::Pass => return "Passed".to_owned(),
        Level::Warning => ("Passed", "warning"),
        Level::NoVerdict => ("No verdict", "unjudged result"),
        Level::Failure => ("Failed", "failure"),
        Level::Error => ("Could not run", "error"),
    };
    format!("{word}: {}", counted(at(level), noun))
}

/// Says so if a report holds only some of its run's shards.
pub fn missing_shards(report: &Report) -> Option<String> {
    let total = report.shards.first()?.total;
    let held: Vec<String> = report.shards.iter().map(|s| s.index.to_string()).collect();
    (held.len() < total as usize).then(|| {
        format!(
            "This is part of a run: shard {} of {total}.",
            held.join(", ")
        )
    })
}
