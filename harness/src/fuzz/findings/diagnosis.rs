//! Names the cause of a violation.

use loop_litmus_reports::Cell;

use super::Finding;
use super::backlog::Suspect;
use super::likeness::Likenesses;
use super::trials::{Evidence, Trials};
use crate::check::sighting::Rate;
use crate::error::{Error, Result};

/// A search for every rule is most of an investigation's cost, so the latest is kept.
pub(super) struct Diagnoser<'a> {
    suspect: &'a Suspect,
    likenesses: &'a Likenesses,
    latest: Option<Finding>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(suspect: &'a Suspect, likenesses: &'a Likenesses) -> Self {
        Self {
            suspect,
            likenesses,
            latest: None,
        }
    }

    /// The evidence as a finding that has not been run again.
    pub fn finding(
        &mut self,
        trials: &mut Trials,
        evidence: &Evidence,
        is_shrunk: bool,
    ) -> Result<Finding> {
        let is_same = |old: &Finding| {
            let (output, seen) = (old.violation().0, &evidence.sighting.observation);
            old.script == evidence.script
                && output.lines == seen.lines
                && output.ending == seen.ending
        };
        let cell = match self.latest.take().filter(is_same) {
            Some(old) => old.cell,
            None => self.cell(trials, evidence, is_shrunk)?,
        };
        let name = cell.violations().next().map(|(_, found)| found.cause());
        let finding = Finding {
            cause: name.unwrap_or_default().parse().map_err(Error::Message)?,
            harm: evidence.sighting.symptom().harm,
            script: evidence.script.clone(),
            seed: self.suspect.program.seed,
            lane: self.suspect.lane,
            cell,
            cold: Rate::default(),
            forced: None,
            is_shrunk,
            may_be_known: false,
            count: 1,
            file: None,
        };
        Ok(self.latest.insert(finding).clone())
    }

    fn cell(&self, trials: &mut Trials, evidence: &Evidence, is_shrunk: bool) -> Result<Cell> {
        let (rig, mut judge) = (trials.rig, trials.rig.judge(&evidence.script)?);
        if !is_shrunk && judge.is_by_model() {
            // The program is large, and the user is waiting.
            let mut hurried = rig.terms.clone();
            hurried.limits.budget /= 50;
            judge = judge.under(&hurried)?;
        }
        let module_type = judge.program().module_type;
        let mut cell = Cell::new(&rig.runtime.name, &judge.profile().name, module_type);
        cell.set_orders(&judge.some_orders());
        let mut output = evidence.sighting.output(&judge);
        if let Some(violation) = output.ruling.violation_mut().filter(|_| is_shrunk) {
            (self.likenesses).drop_from(violation, &rig.terms, &mut trials.cold);
        }
        cell.record(output);
        Ok(cell)
    }
}
