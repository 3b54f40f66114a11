//! An output that is not legal, as both pages show it.

use serde::Serialize;

use crate::diff::{self, Row};
use crate::text::{self, harmless};
use crate::{Output, RuleNote, Ruling};

/// Of a longer output, a page shows the start.
const MOST_LINES: usize = 200;

#[derive(Default, Serialize)]
pub(super) struct Problem<'a> {
    tone: &'static str,
    heading: String,
    /// Each a label and a text.
    facts: Vec<(&'static str, String)>,
    /// Only for a violation.
    diff: Vec<Row>,
    lines: Vec<String>,
    diagnosis: &'a [Vec<RuleNote>],
}

impl<'a> Problem<'a> {
    /// `None` for a legal output.
    pub fn of_output(output: &'a Output, runs: u32) -> Option<Self> {
        let seen = ("Seen", format!("in {} of {runs} runs", output.count));
        let mut facts = Vec::from_iter((runs > 1).then_some(seen));
        let Ruling::Violation(violation) = &output.ruling else {
            let heading = harmless(&output.ruling.no_verdict()?.to_string());
            return Some(Self {
                facts,
                ..Self::of_lines("warn", heading, &output.lines)
            });
        };
        let allowed_by = violation.allowed_by.join(", ");
        let optional = [
            ("Could have come there", text::expected(violation)),
            ("Searched", violation.searched.as_deref().map(harmless)),
            ("Ruled out by time", violation.bound.clone()),
            (
                "What happens",
                violation
                    .misplaced
                    .as_ref()
                    .map(|found| harmless(&found.title())),
            ),
            (
                "What should happen",
                (violation.instead.as_deref().map(harmless))
                    .filter(|_| violation.diagnosis.is_empty()),
            ),
            ("Grade", violation.caveat().map(str::to_owned)),
            (
                "Cause",
                violation.diagnosis.is_empty().then(|| violation.cause()),
            ),
            (
                "Legal under",
                Some(allowed_by).filter(|list| !list.is_empty()),
            ),
        ];
        facts.extend(
            optional
                .into_iter()
                .filter_map(|(label, text)| Some((label, text?))),
        );
        Some(Self {
            tone: "bad",
            heading: format!(
                "violation: {}",
                text::impossible_in("output line", violation, &output.ending)
            ),
            facts,
            diff: diff::rows(violation, &output.ending),
            lines: shown_lines(&output.lines),
            diagnosis: &violation.diagnosis,
        })
    }

    pub fn of_lines(tone: &'static str, heading: String, lines: &[String]) -> Self {
        Self {
            tone,
            heading,
            lines: shown_lines(lines),
            ..Self::default()
        }
    }
}

pub(super) fn shown_lines(lines: &[String]) -> Vec<String> {
    let head = lines.iter().take(MOST_LINES);
    let mut shown: Vec<String> = head.map(|line| text::shown_line(line)).collect();
    if lines.len() > MOST_LINES {
        shown.push(format!(
            "… {}",
            text::counted(lines.len() - MOST_LINES, "more line")
        ));
    }
    shown
}

/// A program's text with its control characters spelled out, and its lines as an editor counts them.
pub(super) fn source_text(source: &str) -> String {
    let lines = source.trim_start_matches('\u{feff}').lines();
    lines.map(harmless).collect::<Vec<_>>().join("\n")
}
