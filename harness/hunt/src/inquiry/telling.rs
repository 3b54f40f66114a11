//! What is told of a flake: its figures, the command that makes it fail again, and its lines.

use loop_litmus_data::{Address, Delays};
use loop_litmus_reports::hunt::{Cause, Flake};
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::{POINT_DATE, POINT_DRAW, POINT_HANG_LIMIT, POINT_ZONE};

use super::{Case, Inquiry, one_in};
use crate::explain::{explain, explain_order};
use crate::failures::Failure;
use crate::kinds::{cause_of, is_wait, of_whole_run, waited_ms};
use crate::plan::dice::Draw;
use crate::plan::{dates, zones};
use crate::selection::Selection;
use crate::subject::Steering;
use crate::trials::Result;

/// Taking stacks can change a run, and so can its neighbours.
const TRIES: u32 = 2;

impl Case {
    pub fn failure(&self) -> &Failure {
        &self.failure
    }
}

impl Inquiry<'_> {
    /// If the hunt ends meanwhile, the flake keeps what was filled in so far.
    pub fn tell(&self, case: &Case, flake: &mut Flake) -> Result<()> {
        let mut schedule = case.schedule.clone();
        if case.is_hang {
            let seconds = self.trials.patience(&schedule).limit.as_secs();
            let seconds = seconds.try_into().unwrap_or(u32::MAX);
            schedule.0.insert(of_whole_run(POINT_HANG_LIMIT), seconds);
        }
        flake.cause = cause_of(&case.schedule);
        flake.stall_ms = waited_ms(&case.mildest.0);
        flake.delays = case.mildest.0.keys().filter(|at| is_wait(at.kind)).count();
        flake.one_in = one_in(&case.mildest);
        flake.other_test = case.other.as_ref().and_then(|(test, _)| test.title());
        flake.is_hang = case.is_hang;
        flake.replays = case.replays;
        flake.schedule = schedule;
        flake.explanation.when = circumstances(&case.mildest);
        if let Some((other, is_needed)) = &case.other {
            flake.explanation = explain_order(&case.failure, other, *is_needed);
        } else if flake.cause != Cause::Order {
            self.find_lines(case, flake)?;
        }
        self.try_whole_command(case, flake)
    }

    fn find_lines(&self, case: &Case, flake: &mut Flake) -> Result<()> {
        let run = |delays: &Delays| {
            let steering = Steering::Steered {
                delays,
                clock: Clock::Real,
                sites: true,
            };
            self.trials
                .run(&case.stage, steering, self.trials.patience(delays))
        };
        for _ in 0..TRIES {
            let failing = run(&case.schedule)?;
            // Source maps change the message of an `assert.ok`.
            let mut failures = failing.heard.failures.iter();
            if failures.any(|failure| failure.test == case.failure.test) {
                let passing = run(&Delays::default())?;
                let mut lines = explain(&case.failure, &case.schedule, &failing.run, &passing.run);
                lines.when.splice(..0, flake.explanation.when.drain(..));
                flake.explanation = lines;
                break;
            }
        }
        Ok(())
    }

    /// The command that is printed must be one that did fail again.
    fn try_whole_command(&self, case: &Case, flake: &mut Flake) -> Result<()> {
        let everything = Selection::default();
        let mut has_failed = case.stage == everything;
        for _ in 0..TRIES {
            if !has_failed {
                has_failed = (self
                    .trials
                    .steered(&everything, &case.schedule, Clock::Real)?)
                .shows(&case.failure);
                flake.replays = (flake.replays.0 + u32::from(has_failed), flake.replays.1 + 1);
            }
        }
        let command = self.trials.command();
        flake.again = has_failed
            .then(|| format!("loop-litmus hunt --replay {} -- {command}", flake.schedule));
        Ok(())
    }
}

/// What completes "fails when", for the entries that no line of the user's stands for.
fn circumstances(schedule: &Delays) -> Vec<String> {
    let dates = schedule.0.iter().filter(|(at, _)| at.kind == POINT_DATE);
    let latest = dates.map(|(_, second)| *second).max();
    let clause = |(at, value): (&Address, &u32)| match at.kind {
        POINT_DATE if Some(*value) == latest => Some(format!("it is {}", dates::words(*value))),
        POINT_ZONE => Some(format!("the time zone is {}", zones::name(*value)?)),
        POINT_DRAW => Some(Draw::from_value(*value)?.words().to_owned()),
        _ => None,
    };
    let mut clauses: Vec<String> = schedule.0.iter().filter_map(clause).collect();
    clauses.dedup();
    clauses
}
