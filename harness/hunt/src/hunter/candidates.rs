//! What a hunt does about each failure of a varied run.

use std::collections::BTreeSet;

use loop_litmus_data::Delays;
use loop_litmus_reports::hunt::{Cause, Culprit};
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::POINT_DATE;

use super::Hunter;
use crate::controls::{Standing, bound_to_real_date, wavering};
use crate::failures::Failure;
use crate::heard::Test;
use crate::inquiry::{Inquiry, Verdict, runs_down_limit};
use crate::kinds::{setting, waited_ms};
use crate::trials::{Result, Trial};

/// After so many inquiries that came to nothing, a test is searched on the real clock; after as
/// many again, it is given up.
const IDLE_INQUIRIES: u32 = 3;

impl Hunter<'_, '_> {
    pub(super) fn look_into(
        &mut self,
        failure: &Failure,
        schedule: &Delays,
        seen: &Trial,
        clock: Clock,
        had_company: bool,
    ) -> Result<()> {
        if self.is_expected(failure, clock)
            || (setting(schedule, POINT_DATE).is_some() && self.is_date_bound(failure, clock)?)
        {
            return Ok(());
        }
        let is_own = |(at, _): &(&_, _)| self.ground.groups.is_owned_by(at, &failure.test);
        let own: Delays = schedule
            .0
            .iter()
            .filter(is_own)
            .map(|(at, value)| (*at, *value))
            .collect();
        if runs_down_limit(failure, &own, &self.ground.groups) {
            self.note_time_out(failure, &own);
            return Ok(());
        }
        let seen_seconds = self.trials.elapsed().as_secs_f64();
        let draft = self.findings.draft(failure, &own);
        self.trials
            .announce(format!("checking a failure of \"{}\"", draft.test));
        let inquiry = Inquiry {
            trials: self.trials,
            full: &self.ground.full,
            groups: &self.ground.groups,
            budget_ms: self.settings.max_stall_ms,
            seen,
            schedule,
            clock,
            failure,
            repeats: 1,
        };
        match inquiry.verdict()? {
            Verdict::Flaky(case) => {
                let mut flake = self.findings.draft(case.failure(), &own);
                let told = inquiry.tell(&case, &mut flake);
                if matches!(told, Ok(false)) {
                    return self.note_idle_inquiry(failure);
                }
                flake.seen_seconds = seen_seconds;
                flake.seconds = self.trials.elapsed().as_secs_f64();
                self.findings.closed.insert(failure.test.clone());
                self.findings.add_flake(flake);
                told?;
            }
            Verdict::Unwell(Standing::Spoilt(failures)) => {
                let left_behind = self.ground.files.changes();
                // If it fails plainly as it did here, it was itself the victim of an earlier run.
                if failures.iter().all(|plain| plain.key() != failure.key()) {
                    self.findings.closed.insert(failure.test.clone());
                    let mut flake = draft;
                    flake.left_behind = Some(format!(
                        "{left_behind}, so that plain runs fail from now on"
                    ));
                    self.findings.add_flake(flake);
                }
                self.findings.give_up_spoilt(&failures, &left_behind);
            }
            Verdict::Unwell(Standing::FailsSteered) => self.findings.give_up_steered(failure),
            Verdict::Unwell(Standing::FailsByItself(plain)) => self.findings.note_wavering(&plain),
            Verdict::TimedOut(delays) => self.note_time_out(failure, &delays),
            Verdict::Slow(trial) => {
                self.trials.allow_for(&trial);
                if let Some(late) = trial.failure_of(&failure.test) {
                    self.look_into(late, schedule, &trial, clock, false)?;
                }
            }
            Verdict::Crowded => {}
            Verdict::DateBound => self.note_date_bound(failure),
            Verdict::NotAgain if had_company => {
                self.jobs = 1;
                let why = "it failed beside another run of --jobs, and not alone. The runs may share \
                           a port or a file, so the hunt went on with one at a time";
                self.findings.set_aside(failure, Culprit::Jobs, why);
            }
            Verdict::TooRare(draws) => {
                let keys = draws
                    .0
                    .keys()
                    .filter_map(|at| self.ground.groups.key_of(at));
                self.planner.one_draw_only.extend(keys);
            }
            Verdict::NotAgain => {
                let why = "it failed in one run, and not when that was repeated. It may depend on \
                           something that is not varied, or on one random value among many";
                if clock == Clock::Real || !failure.is_stuck() {
                    self.findings.set_aside(failure, Culprit::Unconfirmed, why);
                }
                self.note_idle_inquiry(failure)?;
            }
            Verdict::NotOnRealClock | Verdict::Unwell(Standing::Passes) => {
                self.note_idle_inquiry(failure)?;
            }
        }
        Ok(())
    }

    fn is_expected(&self, failure: &Failure, clock: Clock) -> bool {
        let (test, mut plain) = (&failure.test, self.ground.full.failures.iter());
        self.findings.closed.contains(test)
            || (clock == Clock::Skipping && self.ground.real_only.contains(test))
            || (failure.was_retried
                && plain.any(|usual| usual.was_retried && usual.key() == failure.key()))
    }

    /// One run on a harmless date tells this of all tests.
    fn is_date_bound(&mut self, failure: &Failure, clock: Clock) -> Result<bool> {
        if self.date_bound.is_none() {
            self.date_bound = Some(BTreeSet::new());
            self.trials.announce("running it on a harmless date");
            for failure in bound_to_real_date(self.trials, &self.ground.selection, clock)? {
                self.note_date_bound(&failure);
            }
        }
        // With those tests left out, the command may fail as a whole, such as for its coverage.
        let is_bound = |test: &Test| [test, &Test::default()].contains(&&failure.test);
        Ok(self.date_bound.iter().flatten().any(is_bound))
    }

    fn note_date_bound(&mut self, failure: &Failure) {
        self.date_bound
            .get_or_insert_default()
            .insert(failure.test.clone());
        if self.date_bound.iter().flatten().count() >= self.findings.hunt.tests {
            self.planner.stop_varying(Cause::Clock);
        }
        let why = "it fails on an ordinary other date too, as one does that compares the clock with a \
                   file or a certificate. It was hunted on the real date only";
        self.findings.set_aside(failure, Culprit::Date, why);
    }

    /// Those groups get shorter delays from now on.
    fn note_time_out(&mut self, failure: &Failure, delays: &Delays) {
        let half = u32::try_from(waited_ms(&delays.0) / 2).unwrap_or(u32::MAX);
        for key in delays
            .0
            .keys()
            .filter_map(|at| self.ground.groups.key_of(at))
        {
            let budget = self
                .budgets
                .entry(key)
                .or_insert(self.settings.max_stall_ms);
            *budget = half.min(*budget);
        }
        self.findings.add_time_out(failure, delays);
    }

    fn note_idle_inquiry(&mut self, failure: &Failure) -> Result<()> {
        let count = self.idle_inquiries.entry(failure.test.clone()).or_default();
        *count += 1;
        if *count == IDLE_INQUIRIES {
            self.ground.real_only.insert(failure.test.clone());
            for plain in wavering(self.trials, std::slice::from_ref(&failure.test))? {
                self.findings.note_wavering(&plain);
            }
        } else if *count == 2 * IDLE_INQUIRIES {
            let why = "it failed in several runs, and no schedule made it fail again";
            self.findings.give_up(failure, Culprit::Unconfirmed, why);
        }
        Ok(())
    }
}
