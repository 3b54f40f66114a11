//! What one runtime did with one case.

use std::fmt;

use loop_litmus_data::{
    Ending, EngineName, Excuse, Exploration, ModuleType, NoVerdict, Observation, Verdict,
};
use serde::{Deserialize, Serialize};

use super::{Evidence, Order, Outcome, Printers, Ruling, Violation};

/// One runtime on one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub runtime: String,
    pub profile: String,
    pub module_type: ModuleType,
    /// Calmest first. Empty if they were not listed.
    pub orders: Vec<Order>,
    /// Whether `orders` is every legal order within the case's bound on stalls.
    pub orders_complete: bool,
    /// The distinct outputs.
    pub outputs: Vec<Output>,
    /// Why the case was not run.
    pub skipped: Option<String>,
    /// Why the case could not be run.
    pub error: Option<String>,
    pub mismatch: Option<ListMismatch>,
    /// Why the outputs, though legal, are unlike Node's.
    pub unlike_node: Option<String>,
    /// What the gate made of it, if a gate has seen it.
    pub gate: Option<Outcome>,
    pub notes: Vec<String>,
    pub duration_ms: u64,
}

/// One distinct output, and how many runs printed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub lines: Vec<String>,
    pub ending: Ending,
    pub count: u32,
    /// What gave the ruling.
    #[serde(default)]
    pub engine: EngineName,
    /// Why the output is no violation, although the loop does not print it as it came.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excuse: Option<Excuse>,
    #[serde(flatten)]
    pub ruling: Ruling,
}

/// How the loop's set of orders differs from a case's list, or from what steered Node prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListMismatch {
    /// Listed, but the loop cannot print them.
    pub only_listed: Vec<Vec<String>>,
    /// Legal, but not listed.
    pub only_legal: Vec<Vec<String>>,
    /// Legal, but Node printed something else when it was steered to them.
    #[serde(default)]
    pub not_witnessed: Vec<Vec<String>>,
}

impl ListMismatch {
    pub fn gist(&self) -> &'static str {
        if self.not_witnessed.is_empty() {
            "the loop's orders are not those that the case lists"
        } else {
            "Node did not print an order that it was steered to"
        }
    }
}

/// A cell in one word. The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Skipped,
    Legal,
    NoVerdict,
    /// An impossible output, or a mismatch with the case's list.
    Violation,
    Error,
}

impl Status {
    pub const ALL: [Self; 5] = [
        Self::Legal,
        Self::Violation,
        Self::NoVerdict,
        Self::Error,
        Self::Skipped,
    ];

    /// The command line's exit code for results whose worst status is this one.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Skipped | Self::Legal => 0,
            Self::Violation => 1,
            Self::Error => 2,
            Self::NoVerdict => 3,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Skipped => "skipped",
            Self::Legal => "legal",
            Self::NoVerdict => "no verdict",
            Self::Violation => "violation",
            Self::Error => "could not run",
        })
    }
}

impl Output {
    pub fn new(observation: &Observation, count: u32, verdict: &Verdict) -> Self {
        let mut ruling = Ruling::from(verdict);
        if let Some(violation) = ruling.violation_mut() {
            violation.locate(&observation.ending, &Printers::default());
        }
        Self {
            lines: observation.lines.clone(),
            ending: observation.ending.clone(),
            count,
            engine: EngineName::default(),
            excuse: None,
            ruling,
        }
    }

    /// Stands for the outputs of a program that could not be observed at all.
    pub fn unobserved(why: &NoVerdict) -> Self {
        Self {
            lines: Vec::new(),
            ending: Ending::Unknown,
            count: 0,
            engine: EngineName::default(),
            excuse: None,
            ruling: why.into(),
        }
    }

    pub fn status(&self) -> Status {
        match self.ruling {
            Ruling::Legal { .. } => Status::Legal,
            Ruling::Violation(_) => Status::Violation,
            Ruling::Inconclusive { .. } | Ruling::Unsupported { .. } => Status::NoVerdict,
        }
    }

    /// Whether the two differ in nothing that the judge compares, such as a masked number.
    fn is_same_as(&self, other: &Self) -> bool {
        self.ending == other.ending
            && match (&self.ruling, &other.ruling) {
                (Ruling::Legal { order: a }, Ruling::Legal { order: b }) => a.prints_as(b),
                (Ruling::Violation(a), Ruling::Violation(b)) => a.observed == b.observed,
                (a, b) => a == b && self.lines == other.lines,
            }
    }
}

impl Cell {
    /// A cell with no results yet.
    pub fn new(runtime: &str, profile: &str, module_type: ModuleType) -> Self {
        Self {
            runtime: runtime.to_owned(),
            profile: profile.to_owned(),
            module_type,
            orders: Vec::new(),
            orders_complete: false,
            outputs: Vec::new(),
            skipped: None,
            error: None,
            mismatch: None,
            unlike_node: None,
            gate: None,
            notes: Vec::new(),
            duration_ms: 0,
        }
    }

    /// Lists the legal orders, and marks those among the outputs so far as seen.
    pub fn set_orders(&mut self, exploration: &Exploration) {
        self.orders.clone_from(&exploration.orders);
        self.orders_complete = exploration.incomplete.is_none();
        self.mark_seen();
    }

    /// Adds an output, or only its count if it is already there. Its order is marked as seen.
    pub fn record(&mut self, output: Output) {
        match self.outputs.iter_mut().find(|o| o.is_same_as(&output)) {
            Some(same) => {
                same.count += output.count;
                same.excuse = same.excuse.or(output.excuse);
            }
            None => self.outputs.push(output),
        }
        self.mark_seen();
    }

    /// Adds a note, unless it is there already.
    pub fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Adds the results of more runs of the same case on the same runtime.
    pub fn absorb(&mut self, more: Self) {
        for output in more.outputs {
            self.record(output);
        }
        let is_new = |note: &String| !self.notes.contains(note);
        let notes: Vec<String> = more.notes.into_iter().filter(is_new).collect();
        self.notes.extend(notes);
        self.error = self.error.take().or(more.error);
        self.duration_ms += more.duration_ms;
    }

    fn mark_seen(&mut self) {
        for output in &mut self.outputs {
            let Ruling::Legal { order: seen } = &mut output.ruling else {
                continue;
            };
            seen.evidence = Evidence::Seen;
            for order in self.orders.iter_mut().filter(|o| o.prints_as(seen)) {
                order.evidence = Evidence::Seen;
            }
        }
    }

    /// The Node engine if it had any part in this cell's results.
    pub fn engine(&self) -> EngineName {
        let is_nodes = self
            .outputs
            .iter()
            .any(|output| output.engine == EngineName::Node)
            || self
                .orders
                .iter()
                .any(|order| order.schedule.points.is_some());
        if is_nodes {
            EngineName::Node
        } else {
            EngineName::Model
        }
    }

    pub fn runs(&self) -> u32 {
        self.outputs.iter().map(|output| output.count).sum()
    }

    /// The outputs that are violations.
    pub fn violations(&self) -> impl Iterator<Item = (&Output, &Violation)> {
        self.outputs
            .iter()
            .filter_map(|output| Some((output, output.ruling.violation()?)))
    }

    /// The gate's outcome, or else what its status amounts to.
    pub fn outcome(&self) -> Outcome {
        self.gate.unwrap_or(match self.status() {
            Status::Skipped => Outcome::Skipped,
            Status::Legal if self.unlike_node.is_some() => Outcome::UnlikeNode,
            Status::Legal => Outcome::Legal,
            Status::NoVerdict => Outcome::NoVerdict,
            Status::Violation => Outcome::Violation,
            Status::Error => Outcome::Error,
        })
    }

    /// The worst of its outputs. A cell with none is legal only if its orders were all listed,
    /// which is how the loop itself is checked against a case's list.
    pub fn status(&self) -> Status {
        if self.error.is_some() {
            Status::Error
        } else if self.mismatch.is_some() {
            Status::Violation
        } else if let Some(worst) = self.outputs.iter().map(Output::status).max() {
            worst
        } else if self.skipped.is_some() {
            Status::Skipped
        } else if self.orders_complete {
            Status::Legal
        } else {
            Status::NoVerdict
        }
    }
}
