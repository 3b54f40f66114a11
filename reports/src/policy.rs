//! What a team chooses to be strict or lenient about.

use loop_litmus_data::Grade;

use crate::{CaseResult, Misplaced, Violation};

/// The gate's settings. By default every violation counts, and no legal order does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Policy {
    /// A violation that breaks only how Node is built is a warning.
    pub documented_only: bool,
    /// A result that is legal but unlike Node fails.
    pub deny_unlike_node: bool,
}

impl Policy {
    /// Whether a violation is only a warning.
    pub fn excuses(self, case: &CaseResult, violation: &Violation) -> bool {
        self.documented_only && is_quirk(case, violation)
    }
}

/// Whether a runtime could print this and still keep every documented rule.
fn is_quirk(case: &CaseResult, violation: &Violation) -> bool {
    if !violation.diagnosis.is_empty() {
        return violation.has_undocumented_explanation();
    }
    // With no diagnosis the case's own rules stand in, but not for a lost line or a crash.
    let is_among_jobs = violation.misplaced.iter().any(Misplaced::is_among_jobs);
    let names_no_promise = case.rules.iter().all(|rule| rule.grade == Grade::Built);
    (is_among_jobs || names_no_promise) && only_reorders(violation)
}

fn only_reorders(violation: &Violation) -> bool {
    let sorted = |mut lines: Vec<String>| {
        lines.sort();
        lines
    };
    let observed = sorted(violation.masked_lines());
    let legal = violation.nearest.as_ref().map(|o| sorted(o.lines.clone()));
    violation.impossible_line().is_some() && legal == Some(observed)
}
