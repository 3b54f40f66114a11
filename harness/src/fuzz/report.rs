//! A fuzzing run as a report: a row for each finding, and one for the run as a whole.

use loop_litmus_data::{ModuleType, NoVerdict};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{self as reports, CaseResult, Cell, Gate, Output, Report};

use super::Campaign;
use super::findings::Finding;
use super::summary::{details, status};
use crate::runtime::Runtime;

impl Campaign {
    /// The run, as the gate decides it.
    pub fn report(&self, runtime: &Runtime, gate: &Gate) -> Report {
        let findings = self.findings.iter().map(|f| finding_row(f, gate));
        let rows = findings.chain([self.run_row(runtime)]).collect();
        Report::new(vec![runtime.info()], rows)
    }

    /// It fails for what no finding stands for: too few verdicts, a miss of the steering, or an
    /// error of the model where those are denied.
    fn run_row(&self, runtime: &Runtime) -> CaseResult {
        let mut cell = Cell::new(&runtime.name, &runtime.profile.name, ModuleType::CommonJs);
        cell.orders_complete = true;
        cell.duration_ms = self.elapsed.as_millis() as u64;
        for reason in self.tally.shortcomings() {
            cell.record(Output::unobserved(&NoVerdict::inconclusive(reason)));
        }
        if self.draws.missed > 0 {
            let missed = counted(self.draws.missed as usize, "legal order");
            cell.notes.push(format!("steering missed {missed}"));
            cell.gate = Some(reports::Outcome::Violation);
        }
        for overruled in &self.model_errors {
            overruled.error.show_in(&mut cell);
        }
        cell.notes.push(status(self));
        cell.notes.extend(details(self));
        CaseResult {
            name: "run".to_owned(),
            topic: "run".to_owned(),
            title: "The run as a whole".to_owned(),
            cells: vec![cell],
            ..CaseResult::default()
        }
    }
}

impl Finding {
    pub(super) fn fails(&self, gate: &Gate) -> bool {
        !finding_row(self, gate).cells[0].outcome().level().passes()
    }
}

fn finding_row(finding: &Finding, gate: &Gate) -> CaseResult {
    let mut cell = finding.cell.clone();
    let programs = counted(finding.count as usize, "program");
    cell.notes
        .push(format!("{programs}; {}", finding.repeats()));
    let mut row = CaseResult {
        // With the seed, since shards find the same cause in different programs.
        name: format!("{} (seed {})", finding.cause, finding.seed),
        topic: "findings".to_owned(),
        title: format!("{} ({})", finding.title(), finding.cause),
        path: finding.file.as_ref().map(|file| file.display().to_string()),
        line: 1,
        source: finding.script.to_string(),
        cells: vec![cell],
        ..CaseResult::default()
    };
    gate.decide_as_is(&mut row);
    let never_came_back = finding.cold.runs > 0 && !finding.is_confirmed();
    // A program that was stopped before it had shrunk goes by the name of whatever it met first.
    let is_unsure = finding.may_be_known && !finding.is_confirmed();
    if is_unsure || gate.baseline.is_some() && never_came_back {
        let cell = &mut row.cells[0];
        cell.gate = Some(cell.outcome().min(reports::Outcome::Unconfirmed));
    }
    row
}
