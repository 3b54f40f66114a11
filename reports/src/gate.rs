//! The gate: which results fail CI, given a baseline and a policy.

use loop_litmus_data::Profile;

use crate::baseline::Entry;
use crate::results::is_model;
use crate::{
    Baseline, CaseResult, Cell, Error, Outcome, Output, Policy, RuntimeInfo, Status,
    mark_unlike_node,
};

/// A result that differs from the baseline is run again in these batches, until it is settled.
const RERUN_BATCHES: [u32; 3] = [2, 6, 12];

/// How often a new failure must come back in the reruns. Were once enough, failures too rare for
/// an update to find would make the gate flake.
const CONFIRMATIONS: u32 = 2;

/// An update runs every case this often, and three times as often if its outputs vary.
const UPDATE_RUNS: u32 = 20;

/// Runs the case in hand again on the named runtime, so many times.
pub trait Rerun: FnMut(&str, u32) -> Cell {}
impl<F: FnMut(&str, u32) -> Cell> Rerun for F {}

/// A baseline, if there is one, and a policy.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    pub baseline: Option<Baseline>,
    pub policy: Policy,
}

/// What one output means to the gate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Legal,
    /// The case's entry lists it.
    Listed,
    KnownCause,
    Quirk,
    NewViolation,
    NewNoVerdict,
}

impl Gate {
    /// The profile to judge a runtime under: the baseline's, or else the one that was asked for.
    pub fn profile_for(
        &self,
        runtime: &str,
        given: Option<&Profile>,
    ) -> Result<Option<Profile>, Error> {
        let pin = self
            .baseline
            .as_ref()
            .and_then(|b| Some((b.path(), b.profile(runtime)?)));
        match (pin, given) {
            (Some((path, pinned)), Some(given)) if pinned != given => {
                Err(Error::Conflict(format!(
                    "{} pins `{runtime}` to {}, not {}; add --update-baseline to move it",
                    path.display(),
                    pinned.name,
                    given.name
                )))
            }
            _ => Ok(pin.map(|(_, pinned)| pinned).or(given).cloned()),
        }
    }

    /// Gives each of the case's cells its outcome, after any reruns that it takes to be sure.
    pub fn decide(&self, case: &mut CaseResult, runtimes: &[RuntimeInfo], mut rerun: impl Rerun) {
        self.settle_unlike_node(case, runtimes, &mut rerun);
        let mut cells = std::mem::take(&mut case.cells);
        for cell in &mut cells {
            let outcome = self.settle(case, cell, &mut rerun);
            cell.gate = Some(outcome);
            let reason = self.reason(case, cell);
            cell.notes.extend(reason.map(|r| format!("baseline: {r}")));
        }
        case.cells = cells;
    }

    /// Runs a case often enough for [`Baseline::update`] to see whether it is intermittent.
    pub fn sample(case: &mut CaseResult, runtimes: &[RuntimeInfo], mut rerun: impl Rerun) {
        for cell in &mut case.cells {
            top_up(cell, UPDATE_RUNS, &mut rerun);
            if cell.status() != Status::Legal && cell.outputs.len() > 1 {
                top_up(cell, 3 * UPDATE_RUNS, &mut rerun);
            }
        }
        mark_unlike_node(case, runtimes);
    }

    /// Gives every cell its outcome from the runs that it has. For results that were sampled or
    /// confirmed already.
    pub fn decide_as_is(&self, case: &mut CaseResult) {
        let outcomes: Vec<Outcome> = case.cells.iter().map(|c| self.outcome(case, c)).collect();
        for (cell, outcome) in case.cells.iter_mut().zip(outcomes) {
            cell.gate = Some(outcome);
        }
    }

    /// "Always" and "never" need more than a few runs before they may fail anything.
    fn settle_unlike_node(
        &self,
        case: &mut CaseResult,
        runtimes: &[RuntimeInfo],
        rerun: &mut impl Rerun,
    ) {
        mark_unlike_node(case, runtimes);
        let is_denied = |cell: &Cell| self.outcome(case, cell) == Outcome::UnlikeNodeDenied;
        if case.cells.iter().any(is_denied) {
            for cell in &mut case.cells {
                top_up(cell, UPDATE_RUNS, rerun);
            }
            mark_unlike_node(case, runtimes);
        }
    }

    fn settle(&self, case: &CaseResult, cell: &mut Cell, rerun: &mut impl Rerun) -> Outcome {
        let first = self.outcome(case, cell);
        let is_change = matches!(
            first,
            Outcome::Violation | Outcome::Changed | Outcome::NoVerdict | Outcome::Fixed
        );
        if !is_change || self.baseline.is_none() || !is_gated(cell) {
            return first;
        }
        let (mut violations, mut no_verdicts) = (0, 0);
        for batch in RERUN_BATCHES {
            let more = rerun(&cell.runtime, batch);
            violations += self.runs_with(Standing::NewViolation, case, &more);
            no_verdicts += self.runs_with(Standing::NewNoVerdict, case, &more);
            cell.absorb(more);
            let now = self.outcome(case, cell);
            let is_settled = match now {
                Outcome::Error => true,
                Outcome::Fixed => false,
                Outcome::Violation => violations >= CONFIRMATIONS,
                Outcome::Changed | Outcome::NoVerdict => violations + no_verdicts >= CONFIRMATIONS,
                // It seemed fixed, and then failed as listed: the entry should be intermittent.
                _ => return Outcome::Unconfirmed,
            };
            if is_settled {
                return now;
            }
        }
        match self.outcome(case, cell) {
            Outcome::Fixed => Outcome::Fixed,
            _ if no_verdicts >= CONFIRMATIONS => Outcome::NoVerdict,
            _ => Outcome::Unconfirmed,
        }
    }

    /// The outcome if every run in the cell is taken at its word.
    fn outcome(&self, case: &CaseResult, cell: &Cell) -> Outcome {
        if !is_gated(cell) {
            return cell.outcome();
        }
        let entry = self.entry(case, cell);
        let has = |standing| self.runs_with(standing, case, cell) > 0;
        if entry.is_some() && (has(Standing::NewViolation) || has(Standing::NewNoVerdict)) {
            Outcome::Changed
        } else if has(Standing::NewViolation) {
            Outcome::Violation
        } else if has(Standing::NewNoVerdict) {
            Outcome::NoVerdict
        } else if entry.is_some_and(Entry::must_fail) && !has(Standing::Listed) {
            Outcome::Fixed
        } else if has(Standing::Quirk) {
            Outcome::Quirk
        } else if has(Standing::Listed) || has(Standing::KnownCause) {
            Outcome::Known
        } else if cell.unlike_node.is_none() {
            Outcome::Legal
        } else if entry.is_some_and(|entry| entry.unlike_node) {
            Outcome::Known
        } else if self.policy.deny_unlike_node {
            Outcome::UnlikeNodeDenied
        } else {
            Outcome::UnlikeNode
        }
    }

    fn runs_with(&self, standing: Standing, case: &CaseResult, cell: &Cell) -> u32 {
        let outputs = cell.outputs.iter();
        let such = outputs.filter(|output| self.standing(case, cell, output) == standing);
        // A program that was not started has one output, with a count of 0.
        such.map(|output| output.count.max(1)).sum()
    }

    fn standing(&self, case: &CaseResult, cell: &Cell, output: &Output) -> Standing {
        if self.entry(case, cell).is_some_and(|e| e.lists(output)) {
            return Standing::Listed;
        }
        match output.ruling.violation() {
            Some(_) if self.cause(cell, output).is_some() => Standing::KnownCause,
            Some(violation) if self.policy.excuses(case, violation) => Standing::Quirk,
            Some(_) => Standing::NewViolation,
            None if output.status() == Status::Legal => Standing::Legal,
            None => Standing::NewNoVerdict,
        }
    }

    fn entry(&self, case: &CaseResult, cell: &Cell) -> Option<&Entry> {
        self.baseline.as_ref()?.entry(&cell.runtime, &case.name)
    }

    fn cause(&self, cell: &Cell, output: &Output) -> Option<&str> {
        let violation = output.ruling.violation()?;
        self.baseline
            .as_ref()?
            .known_cause(&cell.runtime, violation)
    }

    fn reason(&self, case: &CaseResult, cell: &Cell) -> Option<&str> {
        let listed = self.entry(case, cell).map(|entry| entry.reason.as_str());
        listed.or_else(|| cell.outputs.iter().find_map(|o| self.cause(cell, o)))
    }
}

/// Brings a cell that ran up to so many runs.
fn top_up(cell: &mut Cell, runs: u32, rerun: &mut impl Rerun) {
    if (1..runs).contains(&cell.runs()) && is_gated(cell) {
        cell.absorb(rerun(&cell.runtime, runs - cell.runs()));
    }
}

/// Whether a baseline can excuse the cell: a runtime ran it, and neither the harness nor the loop
/// is at fault.
fn is_gated(cell: &Cell) -> bool {
    !cell.outputs.is_empty()
        && cell.error.is_none()
        && cell.mismatch.is_none()
        && !is_model(&cell.runtime)
}
