//! One hunt: the opening, then seeded runs, with an inquiry into each new failure at once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::thread;
use std::time::Duration;

use loop_litmus_data::Delays;
use loop_litmus_process::Error;
use loop_litmus_reports::hunt::{Cause, Culprit, Hunt};
use loop_litmus_steer::Clock;
use loop_litmus_steer::codes::POINT_DATE;

use crate::controls::Standing;
use crate::failures::Failure;
use crate::findings::Findings;
use crate::groups::Group;
use crate::heard::{Outcome, Test};
use crate::inquiry::{Inquiry, Verdict, runs_down_limit};
use crate::kinds::{of_whole_run, setting, waited_ms};
use crate::opening::{Ground, Opening};
use crate::plan::{Plan, Planner, dates};
use crate::settings::{Observer, Settings};
use crate::subject::Subject;
use crate::trials::{Result, Stop, Trial, Trials};

/// After so many inquiries that came to nothing, a test is searched on the real clock; after as
/// many again, it is given up.
const IDLE_INQUIRIES: u32 = 3;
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
        Err(Stop::Failed(error)) if findings.hunt.failures.is_empty() => return Err(error),
        Err(Stop::Failed(error)) => observer.cut_short(&error),
    }
    let mut hunt = findings.hunt;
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
        let (trials, selection) = (&*self.trials, &self.ground.selection);
        thread::scope(|scope| {
            let start = |plan| scope.spawn(move || trials.steered(selection, plan, clock));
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
        Ok(())
    }

    fn look_into(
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
        };
        match inquiry.verdict()? {
            Verdict::Flaky(case) => {
                let mut flake = self.findings.draft(case.failure(), &own);
                let told = inquiry.tell(&case, &mut flake);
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
            Verdict::Unwell(Standing::FailsByItself(plain)) => {
                self.findings.add_plain_flake(&plain);
                self.note_idle_inquiry(failure);
            }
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
            Verdict::NotAgain | Verdict::NotOnRealClock | Verdict::Unwell(Standing::Passes) => {
                self.note_idle_inquiry(failure);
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
            let date = dates::harmless(&jiff::Zoned::now())
                .map(|second| (of_whole_run(POINT_DATE), second));
            let trial =
                self.trials
                    .steered(&self.ground.selection, &date.into_iter().collect(), clock)?;
            // If it fails on the real date too, an inquiry must find out why.
            let usual = (!trial.heard.failures.is_empty())
                .then(|| {
                    self.trials
                        .steered(&self.ground.selection, &Delays::default(), clock)
                })
                .transpose()?;
            for failure in &trial.heard.failures {
                if usual
                    .as_ref()
                    .is_some_and(|usual| usual.failure_of(&failure.test).is_none())
                {
                    self.note_date_bound(failure);
                }
            }
        }
        Ok(self
            .date_bound
            .as_ref()
            .is_some_and(|tests| tests.contains(&failure.test)))
    }

    fn note_date_bound(&mut self, failure: &Failure) {
        self.date_bound
            .get_or_insert_default()
            .insert(failure.test.clone());
        if self.findings.hunt.tests <= 1 {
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

    fn note_idle_inquiry(&mut self, failure: &Failure) {
        let count = self.idle_inquiries.entry(failure.test.clone()).or_default();
        *count += 1;
        if *count == IDLE_INQUIRIES {
            self.ground.real_only.insert(failure.test.clone());
        } else if *count == 2 * IDLE_INQUIRIES {
            let why = "it failed in several runs, and no schedule made it fail again";
            self.findings.give_up(failure, Culprit::Unconfirmed, why);
        }
    }
}
