//! The name that violations of one cause share, in a report and in a baseline.

use std::fmt;
use std::str::FromStr;

use loop_litmus_data::Rule;

use super::misplaced::without_incidentals;
use super::{MISPLACED_PREFIX, RuleNote, Violation};

const WARM_ONLY_PREFIX: &str = "warm only: ";
const UNEXPLAINED_PREFIX: &str = "unexplained";

/// Such as `timer-clear`, `a or b`, `misplaced: port close, early in the loop` or `warm only: net`.
#[derive(Clone, Debug)]
pub struct Cause {
    name: String,
    meaning: Meaning,
}

/// What a name stands for. It is worked out once, as the name is read, whichever release wrote it.
#[derive(Clone, Debug)]
enum Meaning {
    /// Breaking all the rules of any one of these explains it.
    Rules(Vec<Vec<&'static Rule>>),
    /// No rule explains it, and the name tells the queues at the first impossible line.
    Queues,
    /// The name is all.
    Name,
}

impl Cause {
    /// For what no new process shows. Under a rule's name it would, once known, hide a true break of
    /// that rule. So it goes by a feature that its program needs.
    pub fn warm_only(feature: &str) -> Self {
        Self {
            name: format!("{WARM_ONLY_PREFIX}{feature}"),
            meaning: Meaning::Name,
        }
    }

    /// The rules of its first explanation.
    pub fn rules(&self) -> Option<&[&'static Rule]> {
        self.explanations().first().map(Vec::as_slice)
    }

    /// Whether one explanation covers both. A smaller program often has more explanations.
    pub fn overlaps(&self, other: &Self) -> bool {
        let mut theirs = other.explanations().iter();
        self.name == other.name || theirs.any(|rules| self.has(rules.iter().map(|it| it.name)))
    }

    /// Whether the violation is one of this cause.
    pub fn covers(&self, violation: &Violation) -> bool {
        let is_own = |notes: &Vec<RuleNote>| self.has(notes.iter().map(|note| &*note.name));
        match self.meaning {
            Meaning::Rules(_) => violation.diagnosis.iter().any(is_own),
            Meaning::Queues => violation.searched_cause() == self.name,
            // A baseline may be older than the rule that now names such a callback.
            Meaning::Name => {
                let named = violation.misplaced.as_ref().filter(|it| it.names_the_rule);
                violation.cause() == self.name || named.is_some_and(|it| it.name() == self.name)
            }
        }
    }

    fn has<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> bool {
        let is_it = |rules: &Vec<&Rule>| rules.iter().map(|rule| rule.name).eq(names.clone());
        self.explanations().iter().any(is_it)
    }

    fn explanations(&self) -> &[Vec<&'static Rule>] {
        match &self.meaning {
            Meaning::Rules(explanations) => explanations,
            Meaning::Queues | Meaning::Name => &[],
        }
    }
}

impl FromStr for Cause {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let rule = |name| {
            Rule::named(name).ok_or_else(|| {
                format!(
                    "no rule is named `{name}`; give a cause as `fuzz` prints it, or a name from \
                     `loop-litmus rules`"
                )
            })
        };
        let together = |rules| str::split(rules, " + ").map(rule).collect();
        let meaning = if name.starts_with(UNEXPLAINED_PREFIX) {
            Meaning::Queues
        } else if name.starts_with(MISPLACED_PREFIX) || name.starts_with(WARM_ONLY_PREFIX) {
            Meaning::Name
        } else {
            Meaning::Rules(name.split(" or ").map(together).collect::<Result<_, _>>()?)
        };
        let name = without_incidentals(name);
        Ok(Self { name, meaning })
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn overlap(a: &str, b: &str) -> bool {
        a.parse::<Cause>().unwrap().overlaps(&b.parse().unwrap())
    }

    #[test]
    fn causes_overlap_when_they_share_a_whole_explanation() {
        assert!(overlap("timer-clear or drain-repeats", "drain-repeats"));
        assert!(overlap(
            "unexplained: extra ticks",
            "unexplained: extra ticks"
        ));
        assert!(!overlap("timer-clear + drain-repeats", "drain-repeats"));
        assert!(!overlap("unexplained: extra ticks", "unexplained"));
    }

    #[test]
    fn which_job_shows_a_bug_is_no_part_of_its_name() {
        let early =
            |callback: &str, region: &str| format!("misplaced: {callback}, early in the {region}");
        assert!(overlap(
            &early("fs callback", "loop"),
            &early("zlib callback", "loop")
        ));
        assert!(overlap(
            &early("message", "drain"),
            &early("I/O callback", "drain")
        ));
        assert!(!overlap(
            &early("message", "loop"),
            &early("fs callback", "loop")
        ));
        assert!(!overlap(
            &early("fs callback", "drain"),
            &early("fs callback", "loop")
        ));
    }

    #[test]
    fn a_mistyped_rule_is_refused_by_name() {
        let error = "timer-clear + timer-claer".parse::<Cause>().unwrap_err();
        assert!(error.contains("`timer-claer`"), "{error}");
    }
}
