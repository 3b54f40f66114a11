//! Names the cause of a violation.

use loop_litmus_reports::{Cell, Output};
use rayon::ThreadPool;

use super::Finding;
use super::backlog::Suspect;
use super::likeness::Likenesses;
use super::trials::{Evidence, Trials};
use crate::check::sighting::Rate;
use crate::error::{Error, Result};
use crate::fuzz::Rig;
use crate::runtime::threads;

/// What the diagnoses of a run share.
pub(super) struct Namer {
    /// A thread keeps the engines of the loops that it has tried, which cost most of a diagnosis.
    threads: ThreadPool,
    likenesses: Likenesses,
}

impl Namer {
    pub fn new(jobs: usize) -> Self {
        Self {
            threads: threads::pool(jobs),
            likenesses: Likenesses::default(),
        }
    }
}

/// A search for every rule is most of an investigation's cost, so the latest is kept.
pub(super) struct Diagnoser<'a> {
    suspect: &'a Suspect,
    namer: &'a Namer,
    latest: Option<Finding>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(suspect: &'a Suspect, namer: &'a Namer) -> Self {
        Self {
            suspect,
            namer,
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
        let (rig, namer) = (trials.rig, self.namer);
        let (mut cell, mut output) =
            (namer.threads).install(|| search(rig, evidence, is_shrunk))?;
        if let Some(violation) = output.ruling.violation_mut().filter(|_| is_shrunk) {
            let has_races = cell.orders.len() > 1;
            (namer.likenesses).drop_from(violation, has_races, &rig.terms, &mut trials.cold);
        }
        cell.record(output);
        Ok(cell)
    }
}

/// The program's legal orders, and its output with the rules that would explain it.
fn search(rig: &Rig, evidence: &Evidence, is_shrunk: bool) -> Result<(Cell, Output)> {
    let mut judge = rig.judge(&evidence.script)?;
    if !is_shrunk && judge.is_by_model() {
        // The program is large, and the user is waiting.
        let mut hurried = rig.terms.clone();
        hurried.limits.budget /= 50;
        judge = judge.under(&hurried)?;
    }
    let module_type = judge.program().module_type;
    let mut cell = Cell::new(&rig.runtime.name, &judge.profile().name, module_type);
    cell.set_orders(&judge.some_orders());
    Ok((cell, evidence.sighting.output(&judge)))
}
