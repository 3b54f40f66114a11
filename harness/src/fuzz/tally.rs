//! The counts of a run.

use std::collections::BTreeMap;

use loop_litmus_reference::{NoVerdict, Verdict};
use serde::Serialize;

use super::Judged;

/// Further reasons for no verdict are only counted, so that memory stays flat.
const MOST_REASONS: usize = 20;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Tally {
    pub programs: u64,
    /// Those that were legal or a violation.
    pub judged: u64,
    /// Programs, not causes; those of known causes too.
    pub violations: u64,
    /// How many programs ran warm, cold and steered.
    pub ways: BTreeMap<&'static str, u64>,
    pub no_verdict: Vec<Reason>,
}

/// Why some programs got no verdict.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    pub reason: String,
    pub count: u64,
    /// Of the first such program. Text, since JavaScript cannot hold every seed as a number.
    pub seed: String,
}

impl Tally {
    pub(super) fn count(&mut self, judged: &Judged) {
        self.programs += 1;
        *self.ways.entry(judged.way).or_default() += 1;
        match &judged.verdict {
            Verdict::Legal(_) => self.judged += 1,
            Verdict::Violation(_) => {
                self.judged += 1;
                self.violations += 1;
            }
            Verdict::None(why) => self.count_reason(why.clone(), judged.program.seed),
        }
    }

    fn count_reason(&mut self, mut why: NoVerdict, seed: u64) {
        if let NoVerdict::Unsupported { site, .. } = &mut why {
            *site = None;
        }
        let reason = why.to_string();
        if let Some(same) = self.no_verdict.iter_mut().find(|old| old.reason == reason) {
            same.count += 1;
        } else if self.no_verdict.len() < MOST_REASONS {
            self.no_verdict.push(Reason {
                reason,
                count: 1,
                seed: seed.to_string(),
            });
        }
    }

    /// Rounded down, so that it is 100 only if every program was judged.
    pub fn percent_judged(&self) -> f64 {
        (self.judged * 10_000 / self.programs.max(1)) as f64 / 100.0
    }

    /// A run that judged no more than half of its programs has shown too little to pass.
    pub fn judged_too_little(&self) -> bool {
        self.judged * 2 <= self.programs
    }
}
