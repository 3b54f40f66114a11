//! Judges the outputs of a saved report again, with no runtime at hand.

use std::path::Path;

use loop_litmus_cases::Case;
use loop_litmus_data::{ModuleType, Observation, Profile, Streams};
use loop_litmus_reports::{CaseResult, Cell, Status};

use super::cases::judge_of;
use crate::check::Terms;

/// The cell as it would be under another profile. `None` if the report does not hold all that its
/// verdicts rest on, such as a script's other files or its masks.
pub fn rejudge(row: &CaseResult, cell: &Cell, profile: &str) -> Option<Cell> {
    let name = match cell.module_type {
        ModuleType::CommonJs => "case.cjs",
        ModuleType::EsModule => "case.mjs",
        ModuleType::Script => "case.js",
    };
    let case = Case::parse(Path::new(name), &row.source).ok()?;
    let again = under(&case, cell, &profile.parse().ok()?)?;
    let is_reproduced = |own: Cell| own.status() == cell.status();
    let is_sure = again.status() == cell.status()
        || under(&case, cell, &cell.profile.parse().ok()?).is_some_and(is_reproduced);
    is_sure.then_some(again)
}

fn under(case: &Case, cell: &Cell, profile: &Profile) -> Option<Cell> {
    let mut terms = Terms::new(profile);
    terms.limits = case.live_limits();
    let (_folder, mut judge) = judge_of(case, &terms).ok()?;
    let mut again = Cell::new(&cell.runtime, &profile.name, cell.module_type);
    for output in cell.outputs.iter().filter(|output| output.count > 0) {
        let observation = Observation {
            lines: output.lines.clone(),
            ending: output.ending.clone(),
            streams: Streams::Either,
            elapsed_ms: None,
        };
        let verdict = judge.verdict(&observation);
        again.record(judge.output(&observation, output.count, &verdict));
    }
    (again.status() != Status::NoVerdict).then_some(again)
}
