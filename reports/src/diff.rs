//! An impossible output against the nearest legal order.

use std::time::{Duration, Instant};

use loop_litmus_data::Ending;
use serde::Serialize;
use similar::{Algorithm, ChangeTag};

use crate::{Violation, text};

const CONTEXT_LINES: usize = 4;
const MOST_ROWS: usize = 60;

/// After this long the diff is coarser, and still true.
const PATIENCE: Duration = Duration::from_millis(500);

/// One row of a diff, ready to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Row {
    pub kind: RowKind,
    pub text: String,
    /// Whether this is the first impossible line.
    pub is_culprit: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RowKind {
    Same,
    Legal,
    Observed,
    /// Stands for rows that are left out.
    Gap,
}

impl Row {
    fn new(kind: RowKind, text: String) -> Self {
        Self {
            kind,
            text,
            is_culprit: false,
        }
    }

    fn gap(lines: usize) -> Self {
        let text = format!("… {}", text::counted(lines, "more line"));
        Self::new(RowKind::Gap, text)
    }
}

/// The rows of the diff. With no legal order to compare with, the output alone.
pub(crate) fn rows(violation: &Violation, ending: &Ending) -> Vec<Row> {
    let culprit = violation.first_impossible_line.saturating_sub(1);
    let observed = violation.masked_lines();
    let legal = violation.nearest.as_ref().map_or(&observed, |o| &o.lines);
    let deadline = Some(Instant::now() + PATIENCE);
    let mut rows = Vec::new();
    for op in similar::capture_diff_slices_deadline(Algorithm::Myers, legal, &observed, deadline) {
        for change in op.iter_changes(legal, &observed) {
            let (kind, line) = match (change.tag(), change.new_index()) {
                (ChangeTag::Equal, Some(i)) => (RowKind::Same, &violation.observed[i]),
                (ChangeTag::Insert, Some(i)) => (RowKind::Observed, &violation.observed[i]),
                _ => (RowKind::Legal, &change.value()),
            };
            rows.push(Row {
                is_culprit: change.new_index() == Some(culprit),
                ..Row::new(kind, text::shown_line(line))
            });
        }
    }
    if let Some(nearest) = &violation.nearest {
        let legal_ending = Ending::Exited(nearest.exit_code);
        if *ending != legal_ending && *ending != Ending::Unknown {
            let row = |kind, ending| Row::new(kind, format!("({})", text::ending(ending)));
            rows.push(row(RowKind::Legal, &legal_ending));
            rows.push(row(RowKind::Observed, ending));
        }
    }
    elide(rows)
}

/// Keeps the changes and the culprit, with a few lines around each.
fn elide(rows: Vec<Row>) -> Vec<Row> {
    let matters = |row: &Row| row.kind != RowKind::Same || row.is_culprit;
    let is_near = |i: usize| {
        let end = (i + CONTEXT_LINES + 1).min(rows.len());
        rows[i.saturating_sub(CONTEXT_LINES)..end]
            .iter()
            .any(matters)
    };
    let is_short = rows.len() <= 3 * CONTEXT_LINES;
    let mut kept = Vec::new();
    let mut left_out = 0;
    for (i, row) in rows.iter().enumerate() {
        if is_short || row.is_culprit || (kept.len() < MOST_ROWS && is_near(i)) {
            if left_out > 0 {
                kept.push(Row::gap(std::mem::take(&mut left_out)));
            }
            kept.push(row.clone());
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        kept.push(Row::gap(left_out));
    }
    kept
}
