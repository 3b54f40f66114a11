//! Finds the lines of a test that fails in some plain runs.
//!
//! On the real clock it fails whatever the schedule, so nothing can be told from that. It gets a
//! small search of its own on the slowed clock, where its timers leave it time enough.

use loop_litmus_data::Delays;
use loop_litmus_reports::hunt::Flake;
use loop_litmus_steer::Clock;

use super::Hunter;
use crate::failures::Failure;
use crate::groups::Groups;
use crate::inquiry::{Inquiry, Verdict};
use crate::plan::{Planner, is_varied};
use crate::selection::Selection;
use crate::trials::{Result, Trial};

const RUNS: u32 = 24;
const INQUIRIES: u32 = 4;
/// If it passes so many calm runs in a row, one failure is evidence.
const CALM_RUNS: u32 = 3;
/// Otherwise, such as where it throws dice, it takes so many in a row.
const FAILURES_IN_A_ROW: u32 = 3;

impl Hunter<'_, '_> {
    /// Tells each once, with or without lines.
    pub(super) fn explain_wavering(&mut self) -> Result<()> {
        while let Some(failure) = self.findings.wavering.pop_front() {
            let mut flake = self.findings.plain_draft(&failure);
            flake.seen_seconds = self.trials.elapsed().as_secs_f64();
            (self.trials).announce(format!(
                "looking for why \"{}\" fails now and then",
                flake.test
            ));
            let ending = self.seek_schedule(&failure, &mut flake);
            flake.seconds = self.trials.elapsed().as_secs_f64();
            self.findings.add_flake(flake);
            ending?;
        }
        Ok(())
    }

    fn seek_schedule(&self, failure: &Failure, flake: &mut Flake) -> Result<()> {
        let Some((stage, calm, repeats)) = self.calm_stage(failure)? else {
            return Ok(());
        };
        let groups = Groups::of(&calm, |kind| is_varied(&self.settings.vary, kind));
        let budget_ms = self.settings.max_stall_ms;
        let budgets = groups.by_key.keys().map(|key| (*key, budget_ms)).collect();
        let mut planner = Planner::for_plain_flake(self.settings, &groups);
        let mut inquiries = 0..INQUIRIES;
        for _ in 0..RUNS {
            let plan = planner.plan(&groups, &budgets);
            if plan.schedule.0.is_empty() {
                continue;
            }
            let seen = self.trials.steered(&stage, &plan.schedule, Clock::Slowed)?;
            planner.coverage.note_reached(&plan, &seen.varied());
            if !seen.shows(failure) {
                continue;
            }
            if inquiries.next().is_none() {
                break;
            }
            let inquiry = Inquiry {
                trials: self.trials,
                full: &self.ground.full,
                groups: &groups,
                budget_ms,
                seen: &seen,
                schedule: &plan.schedule,
                clock: Clock::Slowed,
                failure,
                repeats,
            };
            match inquiry.verdict_on_known(&stage)? {
                Verdict::Flaky(case) => {
                    let untold = flake.clone();
                    if !inquiry.tell(&case, flake)? {
                        *flake = untold;
                    }
                }
                // It is merely slow, and any delay would do.
                Verdict::TimedOut(_) => break,
                _ => {}
            }
            if !flake.explanation.sites.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The narrowest on which it can pass; such a run; and how often a schedule must fail there.
    fn calm_stage(&self, failure: &Failure) -> Result<Option<(Selection, Trial, u32)>> {
        for stage in Selection::around(&failure.test, &self.ground.full) {
            let mut passed = Vec::new();
            for _ in 0..CALM_RUNS {
                let trial = self
                    .trials
                    .steered(&stage, &Delays::default(), Clock::Slowed)?;
                passed.extend(trial.failure_of(&failure.test).is_none().then_some(trial));
            }
            let is_steady = passed.len() == CALM_RUNS as usize;
            if let Some(calm) = passed.pop() {
                let repeats = if is_steady { 1 } else { FAILURES_IN_A_ROW };
                return Ok(Some((stage, calm, repeats)));
            }
        }
        Ok(None)
    }
}
