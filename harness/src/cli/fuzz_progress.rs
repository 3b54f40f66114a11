//! Shows how a run goes, and each finding when it comes.

use std::collections::BTreeSet;

use super::status_line::StatusLine;
use crate::fuzz::Campaign;
use crate::fuzz::summary::status;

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
