//! Results as plain data: what `report.json` holds, and what every format is made from.

mod cause;
mod cell;
mod misplaced;
mod numbers;
mod outcome;
mod ruling;
mod shard;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use cause::Cause;
pub use cell::{Cell, ListMismatch, Output, Status};
pub use loop_litmus_data::{Evidence, Order};
pub use misplaced::{Fault, MISPLACED_PREFIX, Misplaced, Printers};
pub use numbers::fits;
pub use outcome::{Level, Outcome};
pub use ruling::{RuleNote, Ruling, Violation};
pub use shard::Shard;

/// The version of `report.json`. It rises only when a field changes its meaning or goes away.
pub const FORMAT_VERSION: u32 = 1;

/// This and a profile's name head the column in which the model is checked against each case's
/// list. It is no runtime, so baselines and comparisons leave it out.
pub const MODEL_PREFIX: &str = "model:";

/// Cases against runtimes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    /// The release of loop-litmus that judged.
    pub tool_version: String,
    /// The shards that it holds. Empty if the run was not split.
    pub shards: Vec<Shard>,
    pub runtimes: Vec<RuntimeInfo>,
    pub cases: Vec<CaseResult>,
}

/// One column of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RuntimeInfo {
    /// The stable name that cells and baselines use.
    pub name: String,
    /// What the runtime says that it is, such as "Bun 1.5.0".
    pub description: String,
    pub profile: String,
    /// Whether it is real Node, and so the measure of "unlike Node".
    pub is_node: bool,
}

/// One row of a report: a case, a user's script or a fuzzer's finding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CaseResult {
    /// Unique in a report, and the key in a baseline.
    pub name: String,
    pub topic: String,
    pub title: String,
    /// The file, as a CI annotation should name it. The embedded corpus has none.
    pub path: Option<String>,
    /// The line of that file to annotate.
    pub line: u32,
    pub source: String,
    /// The variables that the case runs with.
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// The rules that the case says it shows.
    pub rules: Vec<RuleNote>,
    /// At most one for each runtime.
    pub cells: Vec<Cell>,
}

impl Report {
    pub fn new(runtimes: Vec<RuntimeInfo>, cases: Vec<CaseResult>) -> Self {
        Self {
            version: FORMAT_VERSION,
            tool_version: env!("CARGO_PKG_VERSION").to_owned(),
            shards: Vec::new(),
            runtimes,
            cases,
        }
    }

    /// Every cell, with its case.
    pub fn cells(&self) -> impl Iterator<Item = (&CaseResult, &Cell)> {
        self.cases
            .iter()
            .flat_map(|case| case.cells.iter().map(move |cell| (case, cell)))
    }

    /// The status of its worst cell.
    pub fn worst_status(&self) -> Status {
        let statuses = self.cells().map(|(_, cell)| cell.status());
        statuses.max().unwrap_or(Status::Skipped)
    }

    /// How many of a runtime's cells have this status.
    pub fn count(&self, runtime: &str, status: Status) -> usize {
        self.cells()
            .filter(|(_, cell)| cell.runtime == runtime && cell.status() == status)
            .count()
    }

    /// Whether any runtime ran any case. A run of none proves nothing, so it never passes.
    pub fn ran(&self) -> bool {
        self.cells()
            .any(|(_, cell)| !is_model(&cell.runtime) && cell.status() != Status::Skipped)
    }

    /// The weight of its worst outcome, which decides the exit code.
    pub fn level(&self) -> Level {
        let worst = self.cells().map(|(_, cell)| cell.outcome().level()).max();
        worst.filter(|_| self.ran()).unwrap_or(Level::Error)
    }

    /// Its runtimes, without the columns of the model.
    pub(crate) fn real_runtimes(&self) -> Vec<&RuntimeInfo> {
        self.runtimes
            .iter()
            .filter(|r| !is_model(&r.name))
            .collect()
    }
}

pub(crate) fn is_model(column: &str) -> bool {
    column.starts_with(MODEL_PREFIX)
}

impl CaseResult {
    pub fn cell(&self, runtime: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.runtime == runtime)
    }
}
