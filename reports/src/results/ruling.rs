//! The judge's verdicts, in a form that can be stored.

use loop_litmus_data::{self as data, Ending, Grade, NoVerdict, Order, Rule, Site, Verdict};
use serde::{Deserialize, Serialize};

use super::misplaced::{Misplaced, Printers};
use super::numbers::fits;

/// The ruling on one output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum Ruling {
    Legal { order: Order },
    Violation(Box<Violation>),
    Inconclusive { reason: String },
    Unsupported { what: String, site: Option<Site> },
}

/// An output that no schedule prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Violation {
    /// The output's lines as they were compared: masked, and without the runtime's own.
    pub observed: Vec<String>,
    /// Counted from 1. One past the last line when only the end is impossible.
    pub first_impossible_line: usize,
    /// The lines that could have come there.
    pub expected_lines: Vec<String>,
    /// The exit codes with which the program could have ended there.
    pub expected_exits: Vec<i32>,
    pub nearest: Option<Order>,
    /// Set when only a bound on time convicts.
    pub bound: Option<String>,
    pub found_queue: Option<String>,
    pub expected_queue: Option<String>,
    /// Absent from the reports of release 0.1.
    #[serde(default)]
    pub misplaced: Option<Misplaced>,
    /// Alternatives: breaking all the rules of any one makes the output legal. Empty if none does.
    pub diagnosis: Vec<Vec<RuleNote>>,
    /// What Node, or the browser's standard, does at the first impossible line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
    /// Other Node profiles under which the output is legal.
    pub allowed_by: Vec<String>,
    /// From the Node engine: how many schedules it tried, and within what bound on stalls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub searched: Option<String>,
}

/// A rule, copied into the report so that the report reads on its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuleNote {
    pub name: String,
    pub sentence: String,
    pub source: String,
    pub grade: Grade,
}

impl Ruling {
    pub fn violation(&self) -> Option<&Violation> {
        match self {
            Self::Violation(violation) => Some(violation),
            _ => None,
        }
    }

    /// For filling in `diagnosis` and `allowed_by`, which take searches of their own.
    pub fn violation_mut(&mut self) -> Option<&mut Violation> {
        match self {
            Self::Violation(violation) => Some(violation),
            _ => None,
        }
    }

    pub fn legal_order(&self) -> Option<&Order> {
        match self {
            Self::Legal { order } => Some(order),
            _ => None,
        }
    }

    /// Why there is no verdict, if there is none.
    pub fn no_verdict(&self) -> Option<NoVerdict> {
        match self.clone() {
            Self::Inconclusive { reason } => Some(NoVerdict::inconclusive(reason)),
            Self::Unsupported { what, site } => Some(NoVerdict::unsupported_at(what, site)),
            Self::Legal { .. } | Self::Violation(_) => None,
        }
    }
}

impl Violation {
    /// Takes the answer of `Model::diagnose`.
    pub fn set_diagnosis(&mut self, alternatives: &[Vec<&Rule>]) {
        self.diagnosis = alternatives
            .iter()
            .map(|rules| rules.iter().map(|rule| RuleNote::from(*rule)).collect())
            .collect();
    }

    /// The line that cannot come where it did, unless it is the end that is impossible.
    pub fn impossible_line(&self) -> Option<&str> {
        let index = self.first_impossible_line.checked_sub(1)?;
        self.observed.get(index).map(String::as_str)
    }

    /// The observed lines, with `<n>` wherever the nearest legal order has it for such a line.
    pub(crate) fn masked_lines(&self) -> Vec<String> {
        let legal_lines = self.nearest.iter().flat_map(|order| &order.lines);
        let patterns: Vec<&String> = legal_lines.filter(|line| line.contains("<n>")).collect();
        let masked = |line: &String| {
            let pattern = patterns.iter().find(|pattern| fits(pattern, line));
            pattern.map_or(line, |pattern| pattern).clone()
        };
        self.observed.iter().map(masked).collect()
    }

    /// Finds the callback at fault. This follows the diagnosis, whose head it may change: the rule
    /// that is about that callback is a better name than one that only happens to allow the output.
    pub fn locate(&mut self, ending: &Ending, printers: &Printers) {
        let Some(nearest) = &self.nearest else {
            return;
        };
        let (observed, at) = (
            self.masked_lines(),
            self.first_impossible_line.saturating_sub(1),
        );
        let [observed, legal] =
            [&observed, &nearest.lines].map(|l| l.get(at..).unwrap_or_default());
        let mut misplaced = Misplaced::between(observed, legal, ending, printers);
        // No such rule forbids an order that only time rules out.
        if let Some(rule) = misplaced
            .rule()
            .filter(|_| printers.are_nodes && self.bound.is_none())
        {
            let own = vec![RuleNote::from(rule)];
            misplaced.names_the_rule = !self.diagnosis.contains(&own);
            self.diagnosis.retain(|rules| *rules != own);
            self.diagnosis.insert(0, own);
        }
        if self.diagnosis.is_empty()
            && self.bound.is_none()
            && let Some(rule) = printers.basic_rule(legal.first(), observed.first())
        {
            misplaced.names_the_rule = true;
            self.diagnosis.push(vec![rule.into()]);
        }
        self.misplaced = Some(misplaced);
    }

    /// Whether some explanation breaks only how Node is built, so that no promise need be broken.
    pub fn has_undocumented_explanation(&self) -> bool {
        let is_built = |rule: &RuleNote| rule.grade == Grade::Built;
        self.diagnosis.iter().any(|all| all.iter().all(is_built))
    }

    /// For a diagnosis that also names a documented rule, which would mislead by itself.
    pub fn caveat(&self) -> Option<&'static str> {
        let mut rules = self.diagnosis.iter().flatten();
        (self.has_undocumented_explanation() && rules.any(|rule| rule.grade == Grade::Documented))
            .then_some("not documented, since how Node is built explains it too")
    }

    /// A short name that violations of one cause share: `a`, `a or b`, or
    /// `misplaced: port close, early in the loop`.
    pub fn cause(&self) -> String {
        match (&self.misplaced, self.head(), self.rule_of_callback()) {
            (.., Some(rule)) => rule.name.clone(),
            (_, [_], _) | (None, ..) => self.searched_cause(),
            // Two rules that must both break are two bugs, or a likeness.
            (Some(found), ..) => found.name(),
        }
    }

    /// Whether it goes by rules for no better reason than that their breaks would print it.
    pub fn is_named_by_search(&self) -> bool {
        self.head().len() == 1 && self.rule_of_callback().is_none()
    }

    fn head(&self) -> &[RuleNote] {
        self.diagnosis.first().map_or(&[], Vec::as_slice)
    }

    /// The head of the diagnosis, if that rule is about the callback at fault.
    fn rule_of_callback(&self) -> Option<&RuleNote> {
        let (Some(found), [rule]) = (&self.misplaced, self.head()) else {
            return None;
        };
        (found.names_the_rule || found.rule().is_some_and(|own| own.name == rule.name))
            .then_some(rule)
    }

    /// The name that the search for rules gives, without the callback at fault: also `a + b`, or
    /// `unexplained: immediates before timers`.
    pub(super) fn searched_cause(&self) -> String {
        let is_named = self.misplaced.as_ref().is_some_and(|m| m.names_the_rule);
        let searched = self.diagnosis.iter().skip(usize::from(is_named));
        let together = |rules: &Vec<RuleNote>| {
            let names: Vec<&str> = rules.iter().map(|rule| rule.name.as_str()).collect();
            names.join(" + ")
        };
        let alternatives: Vec<String> = searched.map(together).collect();
        if !alternatives.is_empty() {
            return alternatives.join(" or ");
        }
        if self.impossible_line().is_none() && !self.expected_exits.is_empty() {
            return "unexplained: wrong ending".to_owned();
        }
        match (&self.found_queue, &self.expected_queue) {
            (Some(found), Some(expected)) => format!("unexplained: {found} before {expected}"),
            (Some(found), None) => format!("unexplained: extra {found}"),
            (None, Some(expected)) if self.impossible_line().is_some() => {
                format!("unexplained: another line in place of {expected}")
            }
            (None, Some(expected)) => format!("unexplained: missing {expected}"),
            (None, None) => "unexplained".to_owned(),
        }
    }

    /// What happens, in plain words.
    pub fn title(&self) -> String {
        (self.misplaced.as_ref()).map_or_else(|| self.cause(), Misplaced::title)
    }
}

impl From<&Verdict> for Ruling {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Legal(order) => Self::Legal {
                order: order.clone(),
            },
            Verdict::Violation(violation) => Self::Violation(Box::new(violation.into())),
            Verdict::None(why) => why.into(),
        }
    }
}

impl From<&NoVerdict> for Ruling {
    fn from(why: &NoVerdict) -> Self {
        match why.clone() {
            NoVerdict::Inconclusive { reason, .. } => Self::Inconclusive { reason },
            NoVerdict::Unsupported { what, site, .. } => Self::Unsupported { what, site },
        }
    }
}

impl From<&data::Violation> for Violation {
    fn from(violation: &data::Violation) -> Self {
        Self {
            observed: violation.observed.clone(),
            first_impossible_line: violation.line + 1,
            expected_lines: violation.expected_lines.clone(),
            expected_exits: violation.expected_exits.clone(),
            nearest: violation.nearest.clone(),
            bound: violation.bound.clone(),
            found_queue: violation.found_queue.clone(),
            expected_queue: violation.expected_queue.clone(),
            misplaced: None,
            diagnosis: Vec::new(),
            instead: None,
            allowed_by: Vec::new(),
            searched: None,
        }
    }
}

impl From<&Rule> for RuleNote {
    fn from(rule: &Rule) -> Self {
        Self {
            name: rule.name.to_owned(),
            sentence: rule.sentence.to_owned(),
            source: rule.source.to_owned(),
            grade: rule.grade,
        }
    }
}
