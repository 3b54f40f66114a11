//! Names the rules whose break makes a violation legal.

use super::judge::rule_on;
use super::simulator::Simulator;
use crate::{Limits, Observation, Profile, Rule, Verdict};

/// The budget of one broken loop. Some never end, and none may take long.
const TRIAL_BUDGET: u64 = 60_000;
const MOST_LINES_PAID_FOR: usize = 5000;

pub(super) fn find_breaks(
    sim: &Simulator,
    observation: &Observation,
    limits: &Limits,
) -> Vec<Vec<&'static Rule>> {
    let budget = (TRIAL_BUDGET + 400 * observation.lines.len().min(MOST_LINES_PAID_FOR) as u64)
        .min(limits.budget);
    let limits = Limits {
        budget,
        refine_stall: false,
        ..limits.shared()
    };
    let judge = |profile: Profile| {
        let script = sim.script.with_profile(profile);
        rule_on(
            &mut Simulator::with_seed(script, sim.comparison.clone(), 0),
            observation,
            &limits,
        )
    };
    let failure = |verdict: &Verdict| match verdict {
        Verdict::Violation(found) => Some((
            found.line,
            found.expected_lines.clone(),
            found.expected_exits.clone(),
        )),
        _ => None,
    };
    let unbroken = judge(sim.profile().clone());
    if matches!(unbroken, Verdict::Legal(_)) {
        return Vec::new();
    }
    let mut singles = Vec::new();
    let mut promising = Vec::new();
    for (rule, broken) in Rule::all().filter_map(|rule| Some((rule, rule.broken(sim.profile())?))) {
        let verdict = judge(broken.clone());
        match (failure(&verdict), failure(&unbroken)) {
            _ if matches!(verdict, Verdict::Legal(_)) => singles.push(vec![rule]),
            (Some(now), Some(before)) if now.0 >= before.0 && now != before => {
                promising.push((rule, broken))
            }
            _ => {}
        }
    }
    if !singles.is_empty() {
        return singles;
    }
    // One rule of a pair must at least move the point of failure, or change what is due there.
    let mut pairs: Vec<Vec<&Rule>> = Vec::new();
    for (first, broken) in promising.iter().take(6) {
        for second in Rule::all().filter(|second| second.name != first.name) {
            let is_known = pairs
                .iter()
                .any(|pair| pair[0].name == second.name && pair[1].name == first.name);
            if !is_known
                && second
                    .broken(broken)
                    .is_some_and(|both| matches!(judge(both), Verdict::Legal(_)))
            {
                pairs.push(vec![first, second]);
            }
        }
    }
    pairs
}
