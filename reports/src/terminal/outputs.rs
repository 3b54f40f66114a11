//! Judged outputs. Every function returns whole lines.

use loop_litmus_data::Ending;

use super::inert::inert;
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, STRONG, indent, paint, style_of};
use crate::diff::{self, RowKind};
use crate::text::{self, counted, harmless};
use crate::{Cell, ListMismatch, Order, Output, RuleNote, Ruling, Violation};

/// Of a longer output, only both ends are shown.
const MOST_LINES: usize = 40;

/// Everything that a cell holds but its heading: each output with its ruling, and any remarks.
pub fn cell(cell: &Cell) -> String {
    let mut out = String::new();
    if let Some(reason) = &cell.skipped {
        out += &labelled(FAINT, "skipped", &harmless(reason));
    }
    if let Some(error) = &cell.error {
        let lines: Vec<String> = error.lines().map(|l| inert(&harmless(l))).collect();
        out += &labelled(BAD, "could not run", &lines.join("\n  "));
    }
    if let Some(mismatch) = &cell.mismatch {
        out += &list_mismatch(mismatch);
    }
    for one in &cell.outputs {
        out += &output(one, cell.runs());
    }
    if let Some(remark) = &cell.unlike_node {
        out += &labelled(DOUBTFUL, "legal, but unlike Node", &harmless(remark));
    }
    for note in &cell.notes {
        out += &labelled(FAINT, "note", &harmless(note));
    }
    out
}

/// One output, out of `runs` in all, with its ruling. With one run or none, no count is shown.
pub fn output(output: &Output, runs: u32) -> String {
    let style = style_of(output.status()).bold();
    let heading = |word: &str, detail: &str| {
        let share = match runs {
            0 | 1 => String::new(),
            _ => format!(" ({} of {runs} runs)", output.count),
        };
        let excuse =
            (output.excuse).map(|excuse| paint(FAINT, format_args!(" [let pass: {excuse}]")));
        let (word, excuse) = (paint(style, word), excuse.unwrap_or_default());
        format!("{word}{share}: {}{excuse}\n", inert(detail))
    };
    let printed = || match output.count {
        // Nothing was run.
        0 => String::new(),
        _ => indent(&(lines(&output.lines) + &odd_ending(&output.ending)), 4),
    };
    match &output.ruling {
        Ruling::Legal { order } if order.is_stored => {
            heading("legal", "real Node printed it") + &printed()
        }
        Ruling::Legal { order } => {
            let schedule = text::schedule(order);
            let detail = format!("needs {}; schedule {schedule}", text::stall(order));
            heading("legal", &detail) + &printed()
        }
        Ruling::Violation(found) => {
            heading("violation", &text::impossible(found, &output.ending))
                + &indent(&violation(found, &output.ending), 2)
        }
        Ruling::Inconclusive { reason } => heading("inconclusive", &harmless(reason)) + &printed(),
        Ruling::Unsupported { what, site } => {
            let place = site.as_ref().map(|site| format!(" ({site})"));
            let detail = format!("{what}{}", place.unwrap_or_default());
            heading("unsupported", &harmless(&detail)) + &printed()
        }
    }
}

/// A program's lines, harmless, and without the middle if there are many.
pub fn lines(lines: &[String]) -> String {
    let shown = |lines: &[String]| -> String {
        lines
            .iter()
            .map(|l| inert(&text::shown_line(l)) + "\n")
            .collect()
    };
    if lines.is_empty() {
        return paint(FAINT, "(no output)") + "\n";
    }
    if lines.len() <= MOST_LINES {
        return shown(lines);
    }
    let gap = format!("… {}", counted(lines.len() - MOST_LINES, "more line"));
    let (head, tail) = (MOST_LINES / 2, lines.len() - MOST_LINES / 2);
    shown(&lines[..head]) + &paint(FAINT, gap) + "\n" + &shown(&lines[tail..])
}

/// An order's lines, with a mark on the first that `first` does not have there.
pub fn departing_lines(own: &[String], first: &[String]) -> String {
    let shared = own.iter().zip(first).take_while(|(a, b)| a == b).count();
    let mark = paint(DOUBTFUL, "    <- departs from order 1");
    let part = |part: &[String]| match part {
        [] => String::new(),
        part => lines(part),
    };
    match own.get(shared) {
        Some(line) => {
            let line = paint(STRONG, inert(&text::shown_line(line)));
            part(&own[..shared]) + &line + &mark + "\n" + &part(&own[shared + 1..])
        }
        None if shared < first.len() => part(own) + &paint(FAINT, "(end)") + &mark + "\n",
        None => lines(own),
    }
}

/// What could have come instead, the diff against the nearest legal order, and the rule.
pub fn violation(violation: &Violation, ending: &Ending) -> String {
    let mut out = String::new();
    if let Some(expected) = text::expected(violation) {
        out += &labelled(STRONG, "could have come there", &expected);
    }
    if let Some(bound) = &violation.bound {
        out += &labelled(STRONG, "ruled out by time", &harmless(bound));
    }
    if let Some(nearest) = &violation.nearest {
        let stall = (!nearest.is_stored).then(|| format!(" ({})", text::stall(nearest)));
        let legal = format!("- nearest legal order{}", stall.unwrap_or_default());
        out += &format!("{}  {}\n", paint(GOOD, legal), paint(BAD, "+ observed"));
    }
    for row in diff::rows(violation, ending) {
        let text = inert(&row.text);
        out += &match row.kind {
            RowKind::Same => format!("    {}", text),
            RowKind::Legal => paint(GOOD, format_args!("  - {}", text)),
            RowKind::Observed => paint(BAD, format_args!("  + {}", text)),
            RowKind::Gap => paint(FAINT, format_args!("    {}", text)),
        };
        if row.is_culprit {
            out += &paint(STRONG, "    <- first impossible line");
        }
        out.push('\n');
    }
    out += &diagnosis(violation);
    if !violation.allowed_by.is_empty() {
        let profiles = harmless(&violation.allowed_by.join(", "));
        out += &labelled(STRONG, "legal under", &profiles);
    }
    out
}

/// The rules that a violation breaks.
pub(super) fn diagnosis(violation: &Violation) -> String {
    let mut out = String::new();
    if let Some(searched) = &violation.searched {
        out += &labelled(STRONG, "searched", &harmless(searched));
    }
    if violation.misplaced.is_some() {
        out += &labelled(STRONG, "what happens", &harmless(&violation.title()));
    }
    if let Some(instead) = violation
        .instead
        .as_ref()
        .filter(|_| violation.diagnosis.is_empty())
    {
        out += &labelled(STRONG, "what should happen", &harmless(instead));
    }
    if let Some(caveat) = violation.caveat() {
        out += &labelled(STRONG, "grade", caveat);
    }
    if violation.diagnosis.is_empty() && violation.bound.is_none() {
        return out + &labelled(STRONG, "cause", &harmless(&violation.cause()));
    }
    for (alternative, rules) in violation.diagnosis.iter().enumerate() {
        for (position, broken) in rules.iter().enumerate() {
            let label = match (alternative, position) {
                (0, 0) => "breaks",
                (_, 0) => "or breaks",
                _ => "together with",
            };
            out += &labelled(STRONG, label, &rule(broken));
        }
    }
    out
}

fn rule(rule: &RuleNote) -> String {
    format!(
        "{} ({})\n  {}\n  {}",
        harmless(&rule.name),
        rule.grade,
        harmless(&rule.sentence),
        paint(FAINT, harmless(&rule.source))
    )
}

fn list_mismatch(mismatch: &ListMismatch) -> String {
    let mut out = labelled(BAD.bold(), "mismatch", mismatch.gist());
    for (label, orders) in [
        ("listed, but not legal", &mismatch.only_listed),
        ("legal, but not listed", &mismatch.only_legal),
        ("legal, but not witnessed", &mismatch.not_witnessed),
    ] {
        for order in orders {
            out += &format!("  {label}:\n{}", indent(&lines(order), 4));
        }
    }
    out
}

/// How an order ends, as a whole line, unless it simply succeeds.
pub fn ending(exit_code: i32, error: Option<&str>) -> String {
    let error = error.map(|error| format!(": {}", text::shown_line(error)));
    match exit_code {
        0 => String::new(),
        code => {
            paint(
                FAINT,
                format_args!("(exit code {code}{})", error.unwrap_or_default()),
            ) + "\n"
        }
    }
}

pub fn ending_of(order: &Order) -> String {
    ending(order.exit_code, order.error.as_deref())
}

fn odd_ending(ending: &Ending) -> String {
    match ending {
        Ending::Exited(0) | Ending::Unknown => String::new(),
        odd => paint(FAINT, format_args!("({})", text::ending(odd))),
    }
}

fn labelled(style: anstyle::Style, label: &str, text: &str) -> String {
    format!("{}: {}\n", paint(style, label), inert(text))
}
