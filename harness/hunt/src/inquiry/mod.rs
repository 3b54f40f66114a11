//! From a failure in one varied run to a flake, or to whatever else was to blame.
//!
//! A test is flaky only if it fails again under its schedule with no other run beside it, on the
//! real clock; passes when it is steered with nothing varied; and passes plainly afterwards.

mod stages;
mod telling;

use std::cmp::Reverse;

use loop_litmus_data::{Address, Delays};
use loop_litmus_reports::hunt::Cause;
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::POINT_DRAW;

use crate::controls::{Standing, standing, standing_afterwards};
use crate::failures::Failure;
use crate::groups::Groups;
use crate::heard::{Heard, Test};
use crate::kinds::{cause_of, is_setting, is_wait, waited_ms};
use crate::plan::dates;
use crate::plan::dice::{Draw, RAREST};
use crate::selection::Selection;
use crate::shrinking::{Entry, as_one, fewest, mildest, with_room};
use crate::trials::{Patience, Result, Trial, Trials, steering};

/// On the narrowest stage. One more is made with the user's own command.
const CONFIRMATIONS: u32 = 2;
const MOST_SHRINKING_RUNS: u32 = 64;
/// A draw that is no longer forced may still fall as it must, so it takes this many in a row.
const FAILURES_PAST_LUCK: u32 = 6;
/// Shrinking stops where the deadline would leave no time for so many more runs.
const RUNS_AFTER_SHRINKING: u32 = 8;

pub struct Inquiry<'a> {
    pub trials: &'a Trials<'a>,
    /// Of a plain run of everything.
    pub full: &'a Heard,
    pub groups: &'a Groups,
    pub budget_ms: u32,
    /// The run in which it failed.
    pub seen: &'a Trial,
    pub schedule: &'a Delays,
    pub clock: Clock,
    pub failure: &'a Failure,
    /// A schedule counts as failing if it does so many times in a row.
    pub repeats: u32,
}

pub enum Verdict {
    Flaky(Box<Case>),
    /// With nothing varied, it does not pass.
    Unwell(Standing),
    /// These delays used up the runner's own limit.
    TimedOut(Delays),
    /// It was taken for a hang, but this run of it ended.
    Slow(Box<Trial>),
    /// It fails on a harmless date too.
    DateBound,
    /// It takes these random values, which together are too rare to mention.
    TooRare(Delays),
    /// A runner's time-out that the delays of other tests added up to, such as by filling the pool.
    Crowded,
    NotAgain,
    NotOnRealClock,
}

/// A failure that has passed the controls.
pub struct Case {
    stage: Selection,
    failure: Failure,
    is_hang: bool,
    mildest: Delays,
    schedule: Delays,
    /// The same entries, before they were made milder.
    found: Delays,
    replays: (u32, u32),
    /// Of an order: the other test, and whether it is needed, or else does harm.
    other: Option<(Test, bool)>,
}

impl Inquiry<'_> {
    pub fn verdict(&self) -> Result<Verdict> {
        let (stages, other) = self.stages()?;
        for stage in stages {
            let again = self.trials.steered(&stage, self.schedule, self.clock)?;
            let Some(failure) = again.failure_of(&self.failure.test) else {
                if self.failure.runner_limit_ms().is_some() && other.is_none() {
                    return Ok(Verdict::Crowded);
                }
                continue;
            };
            if again.hung() {
                let steering = steering(self.schedule, self.clock);
                let patience = self.trials.full_patience(self.schedule);
                let waited = self.trials.run(&stage, steering, patience)?;
                if !waited.hung() {
                    return Ok(Verdict::Slow(Box::new(waited)));
                }
            }
            match standing(self.trials, &stage, &failure.test)? {
                Standing::Passes => {
                    let verdict = self.judge(stage, &again, failure, other)?;
                    return self.check_afterwards(verdict);
                }
                // It may only need its neighbours.
                Standing::FailsSteered if stage != Selection::default() => {}
                unwell => return Ok(Verdict::Unwell(unwell)),
            }
        }
        Ok(Verdict::NotAgain)
    }

    /// For a test that has failed plainly, and so needs no control.
    pub fn verdict_on_known(&self, stage: &Selection) -> Result<Verdict> {
        if !self.fails_steadily(stage, self.schedule, self.failure)? {
            return Ok(Verdict::NotAgain);
        }
        self.judge(stage.clone(), self.seen, self.failure, None)
    }

    fn on_real_clock(&self, stage: &Selection, schedule: &Delays) -> Result<Trial> {
        let steering = steering(schedule, Clock::Real);
        self.trials.run(stage, steering, self.patience(schedule))
    }

    /// The failure may come from a timer that keeps nothing alive, such as `AbortSignal.timeout`'s.
    /// The clock that jumps fired it at once, and on the real one that wait looks like a hang.
    fn patience(&self, schedule: &Delays) -> Patience {
        let mut patience = self.trials.patience(schedule);
        if !self.seen.hung() {
            let mut tests = self.seen.heard.tests.iter();
            let own = tests.find(|ran| ran.test == self.failure.test);
            let took = own.map_or(self.seen.duration(), |ran| ran.duration);
            patience.stillness += took.min(patience.limit);
        }
        patience
    }

    fn fails_steadily(
        &self,
        stage: &Selection,
        schedule: &Delays,
        failure: &Failure,
    ) -> Result<bool> {
        for _ in 0..self.repeats {
            if !self
                .trials
                .steered(stage, schedule, self.clock)?
                .shows(failure)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn judge(
        &self,
        stage: Selection,
        again: &Trial,
        failure: &Failure,
        other: Option<(Test, bool)>,
    ) -> Result<Verdict> {
        let (found, least) = self.shrink(&stage, again, failure)?;
        let mildest: Delays = least.iter().copied().collect();
        if runs_down_limit(failure, &mildest, self.groups) {
            return Ok(Verdict::TimedOut(mildest));
        }
        if one_in(&mildest).is_some_and(|one_in| one_in > RAREST) {
            return Ok(Verdict::TooRare(mildest));
        }
        // A race may need its delay to fall within a window, so the longest is not always right.
        let roomy = with_room(&least, &found, self.budget_ms);
        let roomier = with_room(&roomy, &found, self.budget_ms);
        let mut choices = vec![roomy, roomier, found.clone(), least];
        choices.dedup();
        let Some((schedule, replays)) = self.confirm(&stage, failure, choices)? else {
            return Ok(match self.clock {
                Clock::Real => Verdict::NotAgain,
                _ => Verdict::NotOnRealClock,
            });
        };
        if let Some(harmless) = dates::made_harmless(&schedule)
            && (self
                .trials
                .steered(&stage, &harmless, Clock::Real)?
                .failure_of(&failure.test))
            .is_some()
        {
            return Ok(Verdict::DateBound);
        }
        Ok(Verdict::Flaky(Box::new(Case {
            stage,
            failure: failure.clone(),
            is_hang: again.hung(),
            mildest,
            schedule,
            found: found.into_iter().collect(),
            replays,
            other,
        })))
    }

    fn check_afterwards(&self, verdict: Verdict) -> Result<Verdict> {
        if let Verdict::Flaky(case) = &verdict
            && let spoilt @ Standing::Spoilt(_) =
                standing_afterwards(self.trials, &case.stage, &case.failure.test)?
        {
            return Ok(Verdict::Unwell(spoilt));
        }
        Ok(verdict)
    }

    /// The entries that matter: as they were found, and as mild as they can be.
    fn shrink(
        &self,
        stage: &Selection,
        again: &Trial,
        failure: &Failure,
    ) -> Result<(Vec<Entry>, Vec<Entry>)> {
        let reached = again.varied();
        let mut entries: Vec<Entry> = (self.schedule.0.iter())
            .filter(|(at, _)| (at.scope == 0 && is_setting(at.kind)) || reached.contains(at))
            .map(|(at, value)| (*at, *value))
            .collect();
        self.sort_likeliest_first(&mut entries);
        let needed_after = again.run.captured.elapsed * RUNS_AFTER_SHRINKING;
        let mut runs = 0..MOST_SHRINKING_RUNS;
        let mut fails = |entries: &[Entry]| -> Result<bool> {
            let schedule = entries.iter().copied().collect();
            Ok(runs.next().is_some()
                && self.trials.has_time_for(needed_after)
                && self.fails_steadily(stage, &schedule, failure)?)
        };
        let draws = |entries: &[Entry]| entries.iter().filter(|it| it.0.kind == POINT_DRAW).count();
        let all_draws = draws(&entries);
        let fails_without_luck = |fewer: &[Entry]| -> Result<bool> {
            let times = match (1..all_draws).contains(&draws(fewer)) {
                true => FAILURES_PAST_LUCK,
                false => 1,
            };
            for _ in 0..times {
                if !fails(fewer)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let found = as_one(
            fewest(entries, fails_without_luck)?,
            self.budget_ms,
            &mut fails,
        )?;
        let next_timer = |at: &Address| {
            self.groups
                .spot(at)?
                .detail
                .filter(|ms| *ms < self.budget_ms)
        };
        let least = mildest(found.clone(), next_timer, fails)?;
        Ok((found, least))
    }

    /// The longest delay, if possible the test's own; then the test's other entries; then the rest.
    fn sort_likeliest_first(&self, entries: &mut [Entry]) {
        let is_own =
            |at: &Address| at.scope == 0 || self.groups.is_owned_by(at, &self.failure.test);
        let waits = entries.iter().filter(|(at, _)| is_wait(at.kind));
        let lead = waits
            .max_by_key(|(at, ms)| (is_own(at), *ms))
            .map(|(at, _)| *at);
        entries.sort_by_key(|(at, value)| {
            let wait = is_wait(at.kind).then_some(Reverse(*value));
            (Some(*at) != lead, !is_own(at), wait)
        });
    }

    /// The first choice that fails every time on the real clock; else one that mostly does.
    fn confirm(
        &self,
        stage: &Selection,
        failure: &Failure,
        choices: Vec<Vec<Entry>>,
    ) -> Result<Option<(Delays, (u32, u32))>> {
        let (mut mostly, wanted) = (None, CONFIRMATIONS * self.repeats);
        for schedule in choices
            .into_iter()
            .filter(|entries| !entries.is_empty())
            .map(Delays::from_iter)
        {
            let (mut failed, mut tried) = (0, 0);
            while failed < wanted && tried - failed <= failed.min(CONFIRMATIONS - 1) {
                let trial = self.on_real_clock(stage, &schedule)?;
                failed += u32::from(trial.shows(failure) && !self.is_knock_on(&trial, &schedule));
                tried += 1;
            }
            if failed == tried {
                return Ok(Some((schedule, (failed, tried))));
            } else if failed == wanted {
                mostly.get_or_insert((schedule, (failed, tried)));
            }
        }
        Ok(mostly)
    }

    /// Whether it only follows the failure of the test that was delayed.
    fn is_knock_on(&self, trial: &Trial, schedule: &Delays) -> bool {
        let failures = trial.heard.failures.iter();
        let mut earlier = failures.take_while(|other| other.test != self.failure.test);
        let was_delayed = |test: &Test| {
            schedule
                .0
                .keys()
                .all(|at| self.groups.is_owned_by(at, test))
        };
        cause_of(schedule) == Cause::Delays && earlier.any(|other| was_delayed(&other.test))
    }
}

/// Whether this is a runner's own time-out, and the delays alone came near its limit.
pub fn runs_down_limit(failure: &Failure, delays: &Delays, groups: &Groups) -> bool {
    let own = groups
        .by_key
        .values()
        .filter(|group| group.owner.as_ref() == Some(&failure.test));
    let usual_ms = own
        .map(|group| u64::from(group.duration_ms))
        .max()
        .unwrap_or(0);
    let waited = waited_ms(&delays.0);
    waited > 0
        && (failure.runner_limit_ms())
            .is_some_and(|limit| (waited + usual_ms) * 4 >= limit.saturating_mul(3))
}

/// The chance of all its random values together.
fn one_in(schedule: &Delays) -> Option<u32> {
    let draws = schedule.0.iter().filter(|(at, _)| at.kind == POINT_DRAW);
    let rarities = draws.filter_map(|(_, value)| Some(Draw::from_value(*value)?.one_in()));
    rarities.reduce(u32::saturating_mul)
}
