//! One hunt: the opening, then seeded runs, with an inquiry into each new failure at once.

mod candidates;
mod wavering;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::thread;
use std::time::Duration;

use loop_litmus_data::Delays;
use loop_litmus_process::Error;
use loop_litmus_reports::hunt::{Culprit, Hunt};
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::POINT_DATE;

use crate::findings::Findings;
use crate::groups::Group;
use crate::heard::{Outcome, Test};
use crate::kinds::{setting, waited_ms};
use crate::opening::{Ground, Opening};
use crate::plan::{Plan, Planner};
use crate::selection::Selection;
use crate::settings::{Observer, Settings};
use crate::subject::Subject;
use crate::trials::{Result, Stop, Trial, Trials};

/// Tests that need the real clock get one run of so many.
const REAL_EVERY: u32 = 3;

/// After Ctrl-C, or at the deadline, gives what was found so far.
pub fn hunt(
    subject: &Subject,
    settings: &Settings,
    observer: &dyn Observer,
) -> loop_litmus_process::Result<Hunt> {
    let mut trials = Trials::new(subject, settings, observer);
    let mut findings = Findings::new(subject.text(), settings, observer);
    match open_and_search(&mut trials, &mut findings, settings) {
        Ok(()) => {}
        Err(Stop::OutOfTime) => findings.hunt.out_of_time = true,
        Err(Stop::Failed(Error::Interrupted)) => findings.hunt.interrupted = true,
        Err(Stop::Failed(error))
            if findings.hunt.failures.is_empty() && findings.wavering.is_empty() =>
        {
            return Err(error);
        }
        Err(Stop::Failed(error)) => observer.cut_short(&error),
    }
    let mut hunt = findings.into_hunt();
    hunt.seconds = trials.elapsed().as_secs_f64();
    hunt.failures.sort_by_key(|flake| flake.stall_ms);
    Ok(hunt)
}

fn open_and_search<'a>(
    trials: &mut Trials<'a>,
    findings: &mut Findings<'a>,
    settings: &'a Settings,
) -> Result<()> {
    let opening = Opening {
        trials,
        findings,
        settings,
    };
    let Some(ground) = opening.play()? else {
        return Ok(());
    };
    let mut hunter = Hunter {
        planner: Planner::new(settings, &ground.groups, findings.hunt.tests),
        jobs: settings.jobs,
        cost: ground.cost,
        ground,
        trials,
        findings,
        settings,
        budgets: BTreeMap::new(),
        idle_inquiries: HashMap::new(),
        date_bound: None,
    };
    hunter.note_coverage();
    hunter.explain_wavering()?;
    hunter.search()
}

struct Hunter<'h, 'a> {
    trials: &'h mut Trials<'a>,
    findings: &'h mut Findings<'a>,
    settings: &'a Settings,
    ground: Ground,
    planner: Planner,
    jobs: usize,
    /// The real time of the latest run.
    cost: Duration,
    /// Groups whose budget was cut, since a runner's time-out is near.
    budgets: BTreeMap<u32, u32>,
    idle_inquiries: HashMap<Test, u32>,
    /// Tests that fail on any date but the real one. None until there is a reason to ask.
    date_bound: Option<BTreeSet<Test>>,
}

impl Hunter<'_, '_> {
    fn search(&mut self) -> Result<()> {
        while let Some((clock, budgets)) = self.next_targets() {
            if !self.trials.has_time_for(self.cost) {
                return Err(Stop::OutOfTime);
            }
            let (done, began) = (self.findings.hunt.runs, self.trials.elapsed());
            let count = self.jobs.min((self.settings.runs - done) as usize);
            self.planner.is_time_free &= clock == Clock::Skipping;
            let plans: Vec<Plan> = (0..count)
                .map(|_| self.planner.plan(&self.ground.groups, &budgets))
                .collect();
            self.trials.announce(format!("run {}", done + 1));
            let trials = self.run_at_once(&plans, clock);
            if trials.iter().all(Result::is_ok) {
                self.findings.hunt.search_seconds += (self.trials.elapsed() - began).as_secs_f64();
            }
            for (plan, trial) in plans.iter().zip(trials) {
                self.learn(plan, &trial?, clock, count > 1)?;
            }
        }
        Ok(())
    }

    fn run_at_once(&self, plans: &[Plan], clock: Clock) -> Vec<Result<Trial>> {
        let (trials, dated) = (&*self.trials, self.selection_for_dates());
        let run = |plan: &Delays| {
            let selection = setting(plan, POINT_DATE).map_or(&self.ground.selection, |_| &dated);
            trials.steered(selection, plan, clock)
        };
        thread::scope(|scope| {
            let start = |plan| scope.spawn(move || run(plan));
            let threads: Vec<_> = plans.iter().map(|plan| &plan.schedule).map(start).collect();
            let ends = threads.into_iter().map(thread::ScopedJoinHandle::join);
            ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    }

    /// The clock of the next run, and the budget of each group that it varies.
    fn next_targets(&self) -> Option<(Clock, BTreeMap<u32, u32>)> {
        let (closed, runs) = (&self.findings.closed, self.findings.hunt.runs);
        let tests = self
            .ground
            .full
            .tests
            .iter()
            .filter(|ran| ran.outcome != Outcome::Skipped);
        let mut open: Vec<&Test> = tests.map(|ran| &ran.test).collect();
        let whole = Test::default();
        if open.is_empty() {
            open.push(&whole);
        }
        open.retain(|test| !closed.contains(test));
        let is_real = |test: &Test| self.ground.real_only.contains(test);
        let real = open.iter().filter(|test| is_real(test)).count();
        let is_all_real = real == open.len() || is_real(&whole);
        let is_real_run = is_all_real || (real > 0 && runs.is_multiple_of(REAL_EVERY));
        let is_target = |group: &Group| {
            let is_open = group.owner.is_none() || group.serves(|test| !closed.contains(test));
            is_open && (is_all_real || group.serves(is_real) == is_real_run)
        };
        let budget = |key: &u32| {
            (
                *key,
                *self.budgets.get(key).unwrap_or(&self.settings.max_stall_ms),
            )
        };
        let groups = || {
            self.ground
                .groups
                .by_key
                .iter()
                .filter(|(_, group)| !group.spots.is_empty())
        };
        let budgets = groups()
            .filter(|(_, group)| is_target(group))
            .map(|(key, _)| budget(key));
        let has_work = self.planner.has_settings_to_vary() || groups().next().is_some();
        let clock = if is_real_run {
            Clock::Real
        } else {
            Clock::Skipping
        };
        (has_work && !open.is_empty() && runs < self.settings.runs)
            .then(|| (clock, budgets.collect()))
    }

    fn note_coverage(&mut self) {
        let (hunt, coverage) = (&mut self.findings.hunt, &self.planner.coverage);
        (hunt.points, hunt.points_tried) = (coverage.points(), coverage.tried());
        hunt.exhausted = hunt.points > 0 && coverage.is_exhausted();
    }

    fn learn(&mut self, plan: &Plan, trial: &Trial, clock: Clock, had_company: bool) -> Result<()> {
        let hunt = &mut self.findings.hunt;
        hunt.runs += 1;
        hunt.processes = hunt.processes.max(trial.run.traces.len());
        self.planner.coverage.note_reached(plan, &trial.varied());
        self.note_coverage();
        if !trial.hung() {
            self.cost = trial.run.captured.elapsed;
            let waited = Duration::from_millis(waited_ms(&plan.schedule.0));
            self.planner.is_time_free = self.cost < self.ground.cost * 2 + waited / 8;
        }
        for failure in &trial.heard.failures {
            let ending = self.look_into(failure, &plan.schedule, trial, clock, had_company);
            if ending.is_err() {
                let why = "it failed once, and the hunt ended before that could be checked";
                self.findings.give_up(failure, Culprit::Unconfirmed, why);
            }
            ending?;
        }
        self.explain_wavering()
    }

    /// Without the tests that cannot bear another date, since their failures may upset the rest.
    fn selection_for_dates(&self) -> Selection {
        let Some(bound) = self
            .date_bound
            .as_ref()
            .filter(|tests| !tests.is_empty() && self.settings.only.is_none())
        else {
            return self.ground.selection.clone();
        };
        let tests = self.ground.full.tests.iter().map(|ran| ran.test.clone());
        let tests: Vec<Test> = tests.filter(|test| !bound.contains(test)).collect();
        Selection::of(&tests, &self.ground.full)
    }
}
