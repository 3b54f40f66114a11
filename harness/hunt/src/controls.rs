//! The controls that ask whether a test passes when nothing is varied.

use std::collections::BTreeMap;
use std::time::Duration;

use loop_litmus_data::Delays;
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::POINT_DATE;

use crate::failures::Failure;
use crate::heard::Test;
use crate::kinds::of_whole_run;
use crate::plan::dates;
use crate::selection::Selection;
use crate::trials::{Result, Trial, Trials};

/// How a test does when it is left alone.
pub enum Standing {
    Passes,
    /// It fails when it is steered, on that stage, and passes in a plain run of everything.
    FailsSteered,
    /// It failed in one plain run, and passed in the next.
    FailsByItself(Failure),
    /// It now fails in every plain run. These are all the failures of such a run.
    Spoilt(Vec<Failure>),
}

/// How often a plain run is repeated, to tell "always" and "never" from "now and then". A quick
/// command gets more runs.
pub struct Repeats {
    made: u32,
    least: u32,
    until: Duration,
}

impl Repeats {
    const MOST: u32 = 7;
    const TIME: Duration = Duration::from_secs(5);

    pub fn at_least(least: u32, trials: &Trials) -> Self {
        Self {
            made: 0,
            least,
            until: trials.elapsed() + Self::TIME,
        }
    }

    pub fn has_another(&mut self, trials: &Trials) -> bool {
        self.made += 1;
        let is_cheap = trials.elapsed() < self.until && trials.has_time_for(Self::TIME);
        self.made <= self.least || (self.made <= Self::MOST && is_cheap)
    }
}

pub fn calm(trials: &Trials, stage: &Selection) -> Result<Trial> {
    trials.steered(stage, &Delays::default(), Clock::Real)
}

/// Of one test, on a stage.
pub fn standing(trials: &Trials, stage: &Selection, test: &Test) -> Result<Standing> {
    if calm(trials, stage)?.failure_of(test).is_none() {
        return Ok(Standing::Passes);
    }
    let mut standings = standings(trials, stage, std::slice::from_ref(test))?;
    Ok(standings.remove(test).unwrap_or(Standing::Passes))
}

/// Of tests that have just failed in a calm run on this stage. A failure may clean up what made it
/// fail, so nothing is concluded from one run.
pub fn standings(
    trials: &Trials,
    stage: &Selection,
    tests: &[Test],
) -> Result<BTreeMap<Test, Standing>> {
    let mut standings = plain_standings(trials, tests)?;
    let is_passing = |standing: &Standing| matches!(standing, Standing::Passes);
    if standings.values().any(is_passing) {
        let again = calm(trials, stage)?;
        for (test, standing) in &mut standings {
            if is_passing(standing) && again.failure_of(test).is_some() {
                *standing = Standing::FailsSteered;
            }
        }
        let is_ours = |(test, standing): (&Test, &Standing)| {
            matches!(standing, Standing::FailsSteered).then(|| test.clone())
        };
        let ours: Vec<Test> = standings.iter().filter_map(is_ours).collect();
        for failure in wavering(trials, &ours)? {
            standings.insert(failure.test.clone(), Standing::FailsByItself(failure));
        }
    }
    Ok(standings)
}

/// Those of these tests that fail in one of a few plain runs, and pass in a later one.
pub fn wavering(trials: &Trials, tests: &[Test]) -> Result<Vec<Failure>> {
    let (mut failed, mut recovered) = (BTreeMap::new(), Vec::new());
    let (mut open, mut repeats) = (tests.to_vec(), Repeats::at_least(0, trials));
    while !open.is_empty() && repeats.has_another(trials) {
        let trial = trials.plain(&Selection::default())?;
        open.retain(|test| match trial.failure_of(test) {
            Some(failure) => {
                failed.insert(test.clone(), failure.clone());
                true
            }
            None => failed
                .remove(test)
                .map(|failure| recovered.push(failure))
                .is_none(),
        });
    }
    Ok(recovered)
}

/// Whether it passes in a plain run, after all that was done to it.
pub fn standing_afterwards(trials: &Trials, stage: &Selection, test: &Test) -> Result<Standing> {
    if trials.plain(stage)?.failure_of(test).is_none() {
        return Ok(Standing::Passes);
    }
    let mut standings = plain_standings(trials, std::slice::from_ref(test))?;
    Ok(standings.remove(test).unwrap_or(Standing::Passes))
}

fn plain_standings(trials: &Trials, tests: &[Test]) -> Result<BTreeMap<Test, Standing>> {
    let everything = Selection::default();
    let first = trials.plain(&everything)?;
    let has_failed = tests.iter().any(|test| first.failure_of(test).is_some());
    let second = has_failed.then(|| trials.plain(&everything)).transpose()?;
    let standing = |test: &Test| match (first.failure_of(test), &second) {
        (Some(_), Some(second)) if second.failure_of(test).is_some() => {
            Standing::Spoilt(second.heard.failures.clone())
        }
        (Some(failure), _) => Standing::FailsByItself(failure.clone()),
        (None, _) => Standing::Passes,
    };
    Ok(tests
        .iter()
        .map(|test| (test.clone(), standing(test)))
        .collect())
}

/// The failures on a harmless other date, of tests that pass on the real one.
pub fn bound_to_real_date(
    trials: &Trials,
    stage: &Selection,
    clock: Clock,
) -> Result<Vec<Failure>> {
    let date =
        dates::harmless(&jiff::Zoned::now()).map(|second| (of_whole_run(POINT_DATE), second));
    let date: Delays = date.into_iter().collect();
    let dated = trials.steered(stage, &date, clock)?;
    let mut failures = dated.heard.failures.clone();
    // A test that was cut short by what an earlier failure did has shown nothing.
    if dated.hung() && failures.len() > 1 {
        failures.pop();
    }
    if !failures.is_empty() {
        let usual = trials.steered(stage, &Delays::default(), clock)?;
        failures.retain(|failure| usual.failure_of(&failure.test).is_none());
    }
    // One failure may be a race that came by itself.
    if !failures.is_empty() {
        let again = trials.steered(stage, &date, clock)?;
        failures.retain(|failure| again.failure_of(&failure.test).is_some());
    }
    Ok(failures)
}
