//! The counts of a run.

use std::collections::BTreeMap;

use loop_litmus_data::{Excuse, NoVerdict, Verdict};
use serde::Serialize;

use super::lanes::Judged;

/// Further reasons for no verdict are only counted, so that memory stays flat.
const MOST_REASONS: usize = 20;

const MOST_UNJUDGED_PER_THOUSAND: u64 = 20;

/// A short run may meet a rare excuse a few times by chance.
const ALWAYS_ALLOWED: u64 = 5;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The Node engine cannot decide every output, so half of them judged is then enough.
    pub has_apis: bool,
    pub programs: u64,
    /// Those that were legal or a violation.
    pub judged: u64,
    /// The runs that got a verdict. A steered or shaken program has several.
    pub runs: u64,
    /// Programs, not causes; those of known causes too.
    pub violations: u64,
    /// How many programs ran warm, cold, steered and shaken.
    pub lanes: BTreeMap<&'static str, u64>,
    pub no_verdict: Vec<Reason>,
    pub excuses: BTreeMap<Excuse, u64>,
    /// How many were judged a second time, as a user's script would be.
    pub judged_as_scripts: u64,
    /// The seeds of the first of those that then got another verdict.
    pub split_verdicts: Vec<String>,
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
        self.runs += judged.other_runs + u64::from(!matches!(judged.verdict, Verdict::None(_)));
        *self.lanes.entry(judged.lane).or_default() += 1;
        for excuse in &judged.excuses {
            *self.excuses.entry(*excuse).or_default() += 1;
        }
        match &judged.verdict {
            Verdict::Legal(_) => self.judged += 1,
            Verdict::Violation(_) => {
                self.judged += 1;
                self.violations += 1;
            }
            Verdict::None(why) => self.count_reason(why.clone(), judged.program.seed),
        }
    }

    /// Takes back a violation that was counted.
    pub(super) fn overrule(&mut self, verdict: Verdict, seed: u64) {
        self.violations -= 1;
        if let Verdict::None(why) = verdict {
            self.judged -= 1;
            self.runs -= 1;
            self.count_reason(why, seed);
        }
    }

    pub(super) fn count_as_script(&mut self, seed: u64, is_same: bool) {
        self.judged_as_scripts += 1;
        if !is_same && self.split_verdicts.len() < MOST_REASONS {
            self.split_verdicts.push(seed.to_string());
        }
    }

    fn count_reason(&mut self, mut why: NoVerdict, seed: u64) {
        if let NoVerdict::Unsupported { site, .. } = &mut why {
            *site = None;
        }
        let mut reason = why.to_string();
        // The rest of the Node engine's reason is about this one program.
        if let Some(end) = reason.find(". ").filter(|_| self.has_apis) {
            reason.truncate(end);
        }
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

    /// Why the run has shown too little to pass, whatever it found.
    pub fn shortcomings(&self) -> Vec<String> {
        let mut all = Vec::new();
        let unjudged = self.programs - self.judged;
        if unjudged >= self.judged
            || !self.has_apis && is_too_often(unjudged, MOST_UNJUDGED_PER_THOUSAND, self.programs)
        {
            all.push("too few programs were judged for this run to pass".to_owned());
        }
        for (excuse, count) in &self.excuses {
            let most = excuse.most_per_thousand();
            if is_too_often(*count, most, self.programs) {
                all.push(format!(
                    "more than {most} programs in a thousand were let pass as `{excuse}`"
                ));
            }
        }
        if !self.split_verdicts.is_empty() {
            let seeds = self.split_verdicts.join(", ");
            all.push(format!(
                "the judge rules otherwise on a user's script of the same text (seeds {seeds})"
            ));
        }
        all
    }
}

fn is_too_often(count: u64, most_per_thousand: u64, programs: u64) -> bool {
    count > ALWAYS_ALLOWED + programs * most_per_thousand / 1000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_fails_past_the_share_of_an_excuse_or_of_programs_with_no_verdict() {
        let shortcomings = |judged, hangs| {
            let excuses = [(Excuse::HungNode, hangs)].into();
            Tally {
                programs: 1000,
                judged,
                excuses,
                ..Tally::default()
            }
            .shortcomings()
        };
        assert_eq!(shortcomings(975, 15), [""; 0]);
        assert_eq!(
            shortcomings(974, 0),
            ["too few programs were judged for this run to pass"]
        );
        assert_eq!(
            shortcomings(984, 16),
            ["more than 10 programs in a thousand were let pass as `hung-node`"]
        );
    }
}
