//! One hunt: a plain run, a traced one, then seeded ones, with each new failure shrunk at once.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::time::{Duration, Instant};

use loop_litmus_data::{Ending, Points};
use loop_litmus_process::{Error, Result};
use loop_litmus_reports::hunt::{Broken, Explanation, Flake, Hunt};

use rayon::prelude::*;

use super::explain::{explain, thrown_at};
use super::failures::Failure;
use super::heard::{Heard, Test};
use super::scopes::Groups;
use super::shrinking::{CONFIRMATIONS, Shrunk, shrink};
use super::strategies::{Planner, Strategy};
use super::subject::{Run, Subject};

/// A failure of the plain run is called broken if it comes so many times in a row.
const PLAIN_RUNS: u32 = 3;
/// A run hangs if it takes so many plain runs, and its delays, and this long besides.
const PLAIN_RUNS_OF_A_HANG: u32 = 3;
/// A failure that does not replay is shrunk again when it next comes, up to so many times.
const INVESTIGATIONS: u32 = 3;
const GRACE: Duration = Duration::from_secs(5);

pub struct Settings {
    pub runs: u32,
    pub time: Option<Duration>,
    pub seed: u64,
    pub max_stall_ms: u32,
    pub jobs: usize,
    pub plain_timeout: Duration,
    pub strategy: Option<Strategy>,
}

struct Hunter<'a> {
    subject: &'a Subject,
    settings: &'a Settings,
    progress: &'a dyn Fn(&Hunt, &str),
    result: Hunt,
    plain_time: Duration,
    groups: Groups,
    /// The key of each of `result.failures`.
    reported: Vec<(Test, String)>,
    investigations: HashMap<(Test, String), u32>,
    /// Tests that are broken, or have a failure that replays.
    settled: BTreeSet<Test>,
    /// Groups whose budget was cut, since a runner's time-out is near.
    budgets: BTreeMap<u32, u32>,
}

/// After Ctrl-C, gives what was found so far.
pub fn hunt(
    subject: &Subject,
    settings: &Settings,
    progress: &dyn Fn(&Hunt, &str),
) -> Result<Hunt> {
    let mut hunter = Hunter {
        subject,
        settings,
        progress,
        result: Hunt::new(subject.text(), settings.seed, settings.max_stall_ms),
        plain_time: Duration::ZERO,
        groups: Groups::default(),
        reported: Vec::new(),
        investigations: HashMap::new(),
        settled: BTreeSet::new(),
        budgets: BTreeMap::new(),
    };
    let started = Instant::now();
    match hunter.run_plainly().and_then(|()| hunter.search(started)) {
        Err(Error::Interrupted) => hunter.result.interrupted = true,
        other => other?,
    }
    hunter.result.failures.sort_by_key(|flake| flake.stall_ms);
    Ok(hunter.result)
}

impl Hunter<'_> {
    fn run_plainly(&mut self) -> Result<()> {
        (self.progress)(&self.result, "running it plainly");
        let first = self
            .subject
            .run_for(None, false, self.settings.plain_timeout)?;
        self.plain_time = first.captured.elapsed;
        self.result.tests = Heard::of(&first).ran();
        let mut always = Heard::of(&first).failures;
        let mut sometimes = Vec::new();
        for _ in 1..PLAIN_RUNS {
            if always.is_empty() || first.captured.ending == Ending::Hung {
                break;
            }
            let again = self
                .subject
                .run_for(None, false, self.settings.plain_timeout)?;
            let failed: BTreeSet<Test> = Heard::of(&again)
                .failures
                .into_iter()
                .map(|f| f.test)
                .collect();
            sometimes.extend(always.extract_if(.., |failure| !failed.contains(&failure.test)));
        }
        for failure in sometimes {
            let flake = self.flake(&failure, 0, &Points::default());
            self.reported.push(failure.key());
            self.result.failures.push(flake);
        }
        for failure in always {
            self.result.broken.push(Broken {
                test: failure
                    .test
                    .name
                    .clone()
                    .unwrap_or_else(|| self.subject.text()),
                file: failure.test.file.clone(),
                message: failure.message,
            });
            self.settled.insert(failure.test);
        }
        Ok(())
    }

    fn search(&mut self, started: Instant) -> Result<()> {
        if self.settled.contains(&Test::default()) {
            return Ok(());
        }
        let mut planner = Planner::new(self.settings.seed, self.settings.strategy);
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.settings.jobs)
            .build()
            .map_err(Error::message)?;
        let mut plans = vec![Points::default()];
        while !plans.is_empty() {
            (self.progress)(&self.result, &format!("run {}", self.result.runs + 1));
            let (subject, timeout) = (
                self.subject,
                plans.iter().map(|plan| self.timeout(plan)).max(),
            );
            let run = |plan: &Points| subject.run_for(Some(plan), false, timeout.unwrap_or(GRACE));
            let runs: Vec<_> = threads.install(|| plans.par_iter().map(run).collect());
            for (plan, run) in plans.iter().zip(runs) {
                self.learn(plan, &run?)?;
            }
            let budgets = self.open_budgets();
            let is_out_of_time = self
                .settings
                .time
                .is_some_and(|time| started.elapsed() >= time);
            let left = if budgets.is_empty() || is_out_of_time {
                0
            } else {
                self.settings.runs - self.result.runs
            };
            let numbers = (self.result.runs..).take(self.settings.jobs.min(left as usize));
            plans = numbers
                .map(|number| planner.plan(number - 1, &self.groups, &budgets))
                .collect();
        }
        Ok(())
    }

    /// The groups that are still worth a delay.
    fn open_budgets(&self) -> BTreeMap<u32, u32> {
        let settled_tests = self
            .settled
            .iter()
            .filter(|test| test.name.is_some())
            .count();
        let is_all_settled = match self.result.tests {
            0 => !self.settled.is_empty(),
            tests => settled_tests >= tests,
        };
        let open = self.groups.0.iter().filter(|(_, group)| {
            !is_all_settled
                && group
                    .test
                    .as_ref()
                    .is_none_or(|test| !self.settled.contains(test))
        });
        let budget = |key| {
            self.budgets
                .get(key)
                .copied()
                .unwrap_or(self.settings.max_stall_ms)
        };
        open.map(|(key, _)| (*key, budget(key))).collect()
    }

    fn timeout(&self, points: &Points) -> Duration {
        self.plain_time * PLAIN_RUNS_OF_A_HANG + Duration::from_millis(total_ms(points)) + GRACE
    }

    fn learn(&mut self, plan: &Points, run: &Run) -> Result<()> {
        self.result.runs += 1;
        self.result.processes = self.result.processes.max(run.traces.len());
        self.groups.learn(run);
        self.result.points = self.groups.0.values().map(|group| group.spots.len()).sum();
        for failure in Heard::of(run).failures {
            let tries = self.investigations.entry(failure.key()).or_default();
            if !self.settled.contains(&failure.test) && *tries < INVESTIGATIONS {
                *tries += 1;
                self.investigate(&failure, plan)?;
            }
        }
        Ok(())
    }

    fn investigate(&mut self, failure: &Failure, plan: &Points) -> Result<()> {
        let first_run = self.result.runs;
        // It stands as it is, in case the user stops the hunt while it shrinks. A runner's time-out
        // does not, since it may be our own doing.
        if failure.runner_limit_ms().is_none() {
            self.place_of(failure, first_run, plan);
        }
        (self.progress)(&self.result, "shrinking a failure");
        let shrunk = self.shrink(failure, plan)?;
        let mut flake = self.flake(failure, first_run, &shrunk.reliable);
        flake.stall_ms = total_ms(&shrunk.smallest);
        flake.replays = (shrunk.confirmed, CONFIRMATIONS);
        if self.is_our_time_out(failure, &shrunk) {
            let is_same = |old: &Flake| (&old.file, &old.test) == (&flake.file, &flake.test);
            if !self.result.time_outs.iter().any(is_same) {
                self.result.time_outs.push(flake);
            }
            return Ok(());
        }
        let place = self.place_of(failure, first_run, plan);
        let earlier = &self.result.failures[place];
        if earlier.replays.0 > shrunk.confirmed {
            return Ok(());
        }
        flake.first_run = earlier.first_run;
        self.result.failures[place] = flake;
        if shrunk.confirmed == CONFIRMATIONS {
            self.settled.insert(failure.test.clone());
        }
        let race = self.race(failure, &shrunk.reliable)?;
        let flake = &mut self.result.failures[place];
        flake.explanation = race;
        Ok(())
    }

    /// Where it is among the results, to which it is added if it is new.
    fn place_of(&mut self, failure: &Failure, first_run: u32, plan: &Points) -> usize {
        let known = self.reported.iter().position(|key| *key == failure.key());
        known.unwrap_or_else(|| {
            self.reported.push(failure.key());
            self.result
                .failures
                .push(self.flake(failure, first_run, plan));
            self.reported.len() - 1
        })
    }

    fn shows(&self, failure: &Failure, run: &Run) -> bool {
        Heard::of(run)
            .failures
            .iter()
            .any(|other| other.key() == failure.key())
    }

    fn shrink(&self, failure: &Failure, plan: &Points) -> Result<Shrunk> {
        let own = self
            .groups
            .0
            .values()
            .filter(|group| group.test.as_ref() == Some(&failure.test));
        let own: HashSet<_> = own.flat_map(|group| group.spots.keys()).collect();
        let mut suspects = plan.clone();
        suspects
            .0
            .retain(|address, _| own.is_empty() || own.contains(address));
        shrink(plan, &suspects, self.settings.max_stall_ms, |points| {
            let run = self
                .subject
                .run_for(Some(points), false, self.timeout(points))?;
            Ok(self.shows(failure, &run))
        })
    }

    /// Whether the delays alone ran the runner's clock down. If so, their groups get less from now on.
    fn is_our_time_out(&mut self, failure: &Failure, shrunk: &Shrunk) -> bool {
        let smallest = &shrunk.smallest;
        let Some(limit) = failure.runner_limit_ms() else {
            return false;
        };
        let keys: BTreeSet<u32> = smallest
            .0
            .keys()
            .filter_map(|at| self.groups.key_of(at))
            .collect();
        let usual = keys
            .iter()
            .map(|key| self.groups.0[key].duration_ms)
            .max()
            .unwrap_or(0);
        let stall = total_ms(smallest);
        // One that does not come again was the machine's slowness, with our delays on top.
        let is_ours = shrunk.confirmed == 0 || (stall + u64::from(usual)) * 4 >= limit * 3;
        for key in keys.into_iter().filter(|_| is_ours) {
            let half = u32::try_from(stall / 2).unwrap_or(0);
            self.budgets
                .insert(key, half.min(self.settings.max_stall_ms));
        }
        is_ours
    }

    /// Taking stacks can change a run, so its lines count only if it still fails in the same way.
    fn race(&self, failure: &Failure, points: &Points) -> Result<Explanation> {
        let run = |points| {
            self.subject
                .run_for(Some(points), true, self.timeout(points) * 2)
        };
        let calm = Points::default();
        for _ in 0..if points.0.is_empty() {
            0
        } else {
            CONFIRMATIONS
        } {
            let failing = run(points)?;
            if self.shows(failure, &failing) {
                return Ok(explain(
                    failure,
                    &loop_litmus_data::Delays(points.0.clone()),
                    &failing,
                    &run(&calm)?,
                ));
            }
        }
        Ok(Explanation::default())
    }

    fn flake(&self, failure: &Failure, first_run: u32, points: &Points) -> Flake {
        Flake {
            test: failure
                .test
                .name
                .clone()
                .unwrap_or_else(|| self.subject.text()),
            file: failure.test.file.clone(),
            message: failure.message.clone(),
            thrown_at: thrown_at(failure),
            schedule: points.clone().into(),
            stall_ms: total_ms(points),
            delays: points.0.len(),
            first_run,
            ..Flake::default()
        }
    }
}

fn total_ms(points: &Points) -> u64 {
    points.0.values().map(|ms| u64::from(*ms)).sum()
}
