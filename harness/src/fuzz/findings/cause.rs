//! The name that violations of one cause share, here and in a baseline.

use std::fmt;
use std::str::FromStr;

use loop_litmus_data::Rule;
use loop_litmus_generator::Script;
use loop_litmus_reports::MISPLACED_PREFIX;

const WARM_ONLY_PREFIX: &str = "warm only: ";

/// What a program's text may hold, and the feature that gives it. The least usual come first.
const MARKS: [(&str, &str); 10] = [
    ("net.", "net"),
    ("dns.", "dns"),
    ("zlib.", "zlib"),
    ("crypto.", "crypto"),
    ("MessageChannel", "message-channel"),
    ("Promise.reject(new", "rejections"),
    ("throw ", "throws"),
    ("stdout.write", "stdout-write"),
    (".unref()", "unref"),
    ("fs.", "fs"),
];

/// Such as `timer-clear`, `a or b`, `misplaced: port close, early in the loop` or `warm only: net`;
/// or, from release 0.1, `a + b` or `unexplained: immediates before timers`.
#[derive(Clone, Debug)]
pub struct Cause {
    name: String,
    /// Breaking all the rules of any one of these explains it. None if no rule does.
    alternatives: Vec<Vec<&'static Rule>>,
}

impl Cause {
    /// For what no new process shows. Under a rule's name it would, once known, hide a true break of
    /// that rule. So it goes by the least usual feature that its shrunk program needs.
    pub(super) fn warm_only(script: &Script) -> Self {
        let source = script.to_string();
        let mark = MARKS.iter().find(|(text, _)| source.contains(text));
        let feature = mark.map_or("everyday callbacks", |(_, feature)| feature);
        Self {
            name: format!("{WARM_ONLY_PREFIX}{feature}"),
            alternatives: Vec::new(),
        }
    }

    /// The rules of its first explanation.
    pub fn rules(&self) -> Option<&[&'static Rule]> {
        self.alternatives.first().map(Vec::as_slice)
    }

    /// Whether one explanation covers both. A smaller program often has more explanations.
    pub fn overlaps(&self, other: &Self) -> bool {
        let is_same =
            |a: &[&Rule], b: &[&Rule]| a.iter().map(|r| r.name).eq(b.iter().map(|r| r.name));
        let shares = |a: &Vec<&Rule>| other.alternatives.iter().any(|b| is_same(a, b));
        self.name == other.name || self.alternatives.iter().any(shares)
    }
}

impl FromStr for Cause {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let rule = |name| {
            Rule::named(name).ok_or_else(|| {
                format!("no rule is named `{name}`; give a cause as `fuzz` prints it, or a name from `loop-litmus rules`")
            })
        };
        let together = |rules| str::split(rules, " + ").map(rule).collect();
        let prefixes = [MISPLACED_PREFIX, WARM_ONLY_PREFIX, "unexplained"];
        let alternatives = if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            Vec::new()
        } else {
            name.split(" or ").map(together).collect::<Result<_, _>>()?
        };
        Ok(Self {
            name: name.to_owned(),
            alternatives,
        })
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
    fn a_mistyped_rule_is_refused_by_name() {
        let error = "timer-clear + timer-claer".parse::<Cause>().unwrap_err();
        assert!(error.contains("`timer-claer`"), "{error}");
    }
}
