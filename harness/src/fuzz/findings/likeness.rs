//! Tells a rule that the runtime breaks from one whose break only prints the same.
//!
//! A cause that named both would, once known, hide a true break of the second. The rule's own
//! cases decide, so every run of one runtime gives the same name.

use std::collections::HashMap;
use std::sync::Mutex;

use loop_litmus_cases::Case;
use loop_litmus_data::{ModuleType, Platform, Rule, Verdict};
use loop_litmus_process::Scratch;
use loop_litmus_reports::{RuleNote, Violation};

use crate::check::{Judge, Terms};
use crate::error::Result;
use crate::fuzz::Cold;
use crate::fuzz::coverage::cases_of;
use crate::runtime::Staging;
use crate::runtime::threads::lock;

/// Each costs a process. The shortest are tried, which have the least else to go wrong.
const MOST_CASES: usize = 6;

/// What a rule's cases say of the runtime, the weakest evidence first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Untold,
    /// It prints a legal output that the broken loop cannot.
    Kept,
    /// It prints an impossible output that the broken loop can.
    Broken,
}

#[derive(Default)]
pub(super) struct Likenesses(Mutex<HashMap<&'static str, Standing>>);

impl Likenesses {
    /// Drops the rules that the runtime keeps in their cases, where another that it breaks there
    /// explains the violation too. A program that `has_races` needs no other: where in the loop it
    /// meets them depends on so much that some break or other often prints the same.
    pub fn drop_from(
        &self,
        violation: &mut Violation,
        has_races: bool,
        terms: &Terms,
        cold: &mut Cold,
    ) {
        if !violation.is_named_by_search() || !(has_races || violation.diagnosis.len() > 1) {
            return;
        }
        let mut is = |wanted, rules: &[RuleNote]| {
            let mut rules = rules.iter().filter_map(|note| Rule::named(&note.name));
            rules.all(|rule| self.standing(rule, terms, cold) == wanted)
        };
        let diagnosis = &mut violation.diagnosis;
        if has_races || diagnosis.iter().any(|rules| is(Standing::Broken, rules)) {
            diagnosis.retain(|rules| !is(Standing::Kept, rules));
        }
    }

    fn standing(&self, rule: &'static Rule, terms: &Terms, cold: &mut Cold) -> Standing {
        if let Some(known) = lock(&self.0).get(rule.name) {
            return *known;
        }
        let fits = |case: &&Case| {
            let is_plain = case.env.is_empty() && case.witnessed.is_none();
            is_plain && case.skip_reason(&terms.profile).is_none()
        };
        let mut cases: Vec<&Case> = cases_of(rule).filter(fits).collect();
        cases.sort_by_key(|case| case.source.len());
        let standing = rule.broken(&terms.profile).and_then(|broken| {
            let broken = terms.under_broken(broken);
            let tried = |case: &&Case| standing_in(case, &broken, terms, cold).ok();
            cases.iter().take(MOST_CASES).filter_map(tried).max()
        });
        let standing = standing.unwrap_or(Standing::Untold);
        lock(&self.0).insert(rule.name, standing);
        standing
    }
}

fn standing_in(case: &Case, broken: &Terms, terms: &Terms, cold: &mut Cold) -> Result<Standing> {
    let module_type = match terms.profile.platform {
        Platform::Browser => ModuleType::Script,
        Platform::Node => case.module_type().unwrap_or(ModuleType::CommonJs),
    };
    let folder = Scratch::new()?;
    let program = folder.program("case", &case.source, module_type)?;
    let seen = cold.observe_file(&program)?;
    let mut judge = Judge::new(program, terms)?;
    let if_broken = judge.under(broken)?.verdict(&seen);
    Ok(match (judge.verdict(&seen), if_broken) {
        (Verdict::Legal(_), Verdict::Violation(_)) => Standing::Kept,
        (Verdict::Violation(_), Verdict::Legal(_)) => Standing::Broken,
        _ => Standing::Untold,
    })
}
