//! What is told of a flake: its figures, the command that makes it fail again, and its lines.

use loop_litmus_data::{Address, Delays};
use loop_litmus_reports::hunt::{Cause, Explanation, Flake};
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::{POINT_DATE, POINT_DRAW, POINT_HANG_LIMIT, POINT_ZONE};

use super::{Case, Inquiry, one_in};
use crate::explain::{explain, explain_delays, explain_order};
use crate::failures::Failure;
use crate::kinds::{cause_of, is_wait, of_whole_run, waited_ms};
use crate::plan::dates;
use crate::plan::dice::Draw;
use crate::scene::matching;
use crate::selection::Selection;
use crate::subject::Steering;
use crate::trials::{Result, Trial};
use crate::zones;

/// Taking stacks slows a run, which may hide a race or bring one about. The slowed clock makes up for
/// most of that, but a few races need the real one.
const CLOCKS_FOR_LINES: [Clock; 2] = [Clock::Slowed, Clock::Real];

/// A schedule that never failed in the runs for its lines must do so in half of so many more.
const RUNS_IN_DOUBT: u32 = 4;

impl Case {
    pub fn failure(&self) -> &Failure {
        &self.failure
    }
}

impl Inquiry<'_> {
    /// If the hunt ends meanwhile, the flake keeps what was filled in so far. False if the schedule
    /// turns out to play no part: a test that fails by itself now and then can pass for confirmed.
    pub fn tell(&self, case: &Case, flake: &mut Flake) -> Result<bool> {
        flake.cause = cause_of(&case.schedule);
        flake.stall_ms = waited_ms(&case.mildest.0);
        flake.delays = case.mildest.0.keys().filter(|at| is_wait(at.kind)).count();
        flake.one_in = one_in(&case.mildest);
        flake.other_test = case.other.as_ref().and_then(|(test, _)| test.title());
        flake.is_hang = case.is_hang;
        flake.replays = case.replays;
        flake.schedule = self.for_replay(case, &case.schedule);
        flake.explanation.when = circumstances(&case.mildest);
        if let Some((other, is_needed)) = &case.other {
            flake.explanation = explain_order(&case.failure, other, *is_needed);
        } else if flake.cause != Cause::Order {
            let (mut lines, has_failed) = self.compare_runs(case)?;
            lines.when.splice(..0, flake.explanation.when.drain(..));
            flake.explanation = lines;
            if !has_failed && !self.still_fails(case)? {
                return Ok(false);
            }
        }
        self.find_command(case, flake)?;
        let alike = self.bytes_that_fail(case)?;
        flake.one_in = flake.one_in.map(|one_in| one_in / alike);
        Ok(true)
    }

    /// How many first bytes fail as the schedule's does, if that is all that it has. Otherwise 1.
    fn bytes_that_fail(&self, case: &Case) -> Result<u32> {
        let mut entries = case.mildest.0.iter();
        let (Some((at, value)), None) = (entries.next(), entries.next()) else {
            return Ok(1);
        };
        let draw = Draw::from_value(*value).filter(|_| at.kind == POINT_DRAW);
        let mut count = 1;
        for row in draw.map(Draw::neighbours).unwrap_or_default() {
            for other in row {
                let schedule = Delays::from_iter([(*at, other.value())]);
                if !self.fails_steadily(&case.stage, &schedule, &case.failure)? {
                    break;
                }
                count += 1;
            }
        }
        Ok(count)
    }

    fn still_fails(&self, case: &Case) -> Result<bool> {
        let mut failures = 0;
        for _ in 0..RUNS_IN_DOUBT {
            let trial = self.on_real_clock(&case.stage, &case.schedule)?;
            failures += u32::from(trial.shows(&case.failure));
            if 2 * failures >= RUNS_IN_DOUBT {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The lines, and whether they come from a run that failed.
    fn compare_runs(&self, case: &Case) -> Result<(Explanation, bool)> {
        let run = |delays: &Delays, clock| {
            let steering = Steering::Steered {
                delays,
                clock,
                sites: true,
            };
            self.trials
                .run(&case.stage, steering, self.patience(delays))
        };
        // Source maps change the message of an `assert.ok`, so any failure of the test will do.
        let has_failed = |trial: &Trial| trial.failure_of(&case.failure.test).is_some();
        let mut half = Explanation::default();
        // It also moves the window within which a delay may have to fall.
        let schedules = [&case.schedule, &case.found, &case.mildest, &case.schedule];
        for (schedule, clock) in schedules
            .into_iter()
            .flat_map(|one| CLOCKS_FOR_LINES.map(|clock| (one, clock)))
        {
            let delayed = run(schedule, clock)?;
            if has_failed(&delayed) {
                let calm = run(&Delays::default(), clock)?;
                if !has_failed(&calm) {
                    let lines = explain(&case.failure, schedule, &delayed.run, &calm.run);
                    return Ok((lines, true));
                }
            }
            if half.sites.is_empty() {
                half = explain_delays(&case.failure, schedule, &delayed.run);
            }
        }
        Ok((half, false))
    }

    /// The command that is printed must be one that did fail again. What earlier tests leave running
    /// can move a test's points, and then that is the one with the test alone.
    fn find_command(&self, case: &Case, flake: &mut Flake) -> Result<()> {
        let (everything, command) = (Selection::default(), self.trials.command());
        let again = |flake: &Flake, only: &str| {
            format!(
                "loop-litmus hunt --replay {}{only} -- {command}",
                flake.schedule
            )
        };
        if case.stage == everything {
            flake.again = Some(again(flake, ""));
            return Ok(());
        }
        let is_stage =
            |title: &String| Selection::of(&matching(title, self.full), self.full) == case.stage;
        let title = case.failure.test.title().filter(is_stage);
        flake.again =
            title.map(|title| again(flake, &format!(" --only={}", shell_words::quote(&title))));
        // On a busy machine, shrinking may have left a delay too short.
        for schedule in [&case.schedule, &case.found] {
            if (self.on_real_clock(&everything, schedule)?).shows(&case.failure) {
                let (failed, tried) = if *schedule == case.schedule {
                    case.replays
                } else {
                    (0, 0)
                };
                flake.replays = (failed + 1, tried + 1);
                flake.schedule = self.for_replay(case, schedule);
                flake.again = Some(again(flake, ""));
                break;
            }
        }
        Ok(())
    }

    /// The replay of a hang is told when to give up.
    fn for_replay(&self, case: &Case, schedule: &Delays) -> Delays {
        let seconds = self.trials.patience(schedule).limit.as_secs();
        let limit = (
            of_whole_run(POINT_HANG_LIMIT),
            seconds.try_into().unwrap_or(u32::MAX),
        );
        let mut schedule = schedule.clone();
        schedule.0.extend(case.is_hang.then_some(limit));
        schedule
    }
}

/// What completes "fails when", for the entries that no line of the user's stands for.
fn circumstances(schedule: &Delays) -> Vec<String> {
    let dates = schedule.0.iter().filter(|(at, _)| at.kind == POINT_DATE);
    let latest = dates.map(|(_, second)| *second).max();
    let clause = |(at, value): (&Address, &u32)| match at.kind {
        POINT_DATE if Some(*value) == latest => Some(format!("it is {}", dates::words(*value))),
        POINT_ZONE => Some(format!("the time zone is {}", zones::name(*value)?)),
        POINT_DRAW => Some(Draw::from_value(*value)?.words()),
        _ => None,
    };
    let mut clauses: Vec<String> = schedule.0.iter().filter_map(clause).collect();
    clauses.dedup();
    clauses
}
