//! Shows how a run goes, and each finding when it comes.

use std::collections::BTreeSet;

use loop_litmus_reports::text::counted;

use super::Campaign;
use crate::status_line::StatusLine;

pub struct Progress {
    line: StatusLine,
    announced: BTreeSet<String>,
}

impl Progress {
    pub fn start() -> Self {
        Self {
            line: StatusLine::start(),
            announced: BTreeSet::new(),
        }
    }

    pub fn show(&mut self, run: &Campaign) {
        for finding in &run.findings {
            if self.announced.insert(finding.cause.to_string()) {
                self.line
                    .say(&format!("found: {} ({})", finding.cause, finding.harm));
            }
        }
        self.line.show(|| status(run));
    }
}

/// A run in one line.
pub fn status(run: &Campaign) -> String {
    let seconds = run.elapsed.as_secs_f64();
    let shrinking = match run.under_investigation {
        0 => String::new(),
        count => format!(", shrinking {count}"),
    };
    format!(
        "{seconds:.0} s: {} ({:.0}/s), {}% judged, at least {} of {} rules exercised, {}{shrinking}",
        counted(run.tally.programs as usize, "program"),
        run.tally.programs as f64 / seconds.max(0.001),
        run.tally.percent_judged(),
        run.rules_exercised.len(),
        run.rules_with_a_break,
        counted(run.findings.len() + run.steered.misses.len(), "finding"),
    )
}
