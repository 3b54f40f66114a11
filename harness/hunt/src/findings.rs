//! What a hunt has found so far. Nothing is ever taken out, and each flake is told at once.

use std::collections::{BTreeSet, VecDeque};

use loop_litmus_data::Delays;
use loop_litmus_reports::hunt::{
    Broken, Cause, Culprit, Flake, Hunt, SetAside, TestTime, Unsteered,
};
use loop_litmus_steer::Trace;

use crate::explain::thrown_at;
use crate::failures::Failure;
use crate::heard::{Outcome, Ran, Test};
use crate::kinds::{cause_of, is_wait, waited_ms};
use crate::settings::{Observer, Settings};
use crate::trials::Trial;

const MOST_UNSTEERED: usize = 20;

pub struct Findings<'a> {
    pub hunt: Hunt,
    /// Tests that there is nothing more to learn of. They get no delays, and may fail.
    pub closed: BTreeSet<Test>,
    /// Flakes of plain runs that have not been told yet.
    pub wavering: VecDeque<Failure>,
    settings: &'a Settings,
    observer: &'a dyn Observer,
}

impl<'a> Findings<'a> {
    pub fn new(command: String, settings: &'a Settings, observer: &'a dyn Observer) -> Self {
        let hunt = Hunt {
            vary: settings.vary.clone(),
            only: settings.only.clone(),
            ..Hunt::new(command, settings.seed, settings.max_stall_ms)
        };
        Self {
            hunt,
            closed: BTreeSet::new(),
            wavering: VecDeque::new(),
            settings,
            observer,
        }
    }

    fn title(&self, test: &Test) -> String {
        test.title().unwrap_or_else(|| self.hunt.command.clone())
    }

    pub fn note_tests<'r>(&mut self, tests: impl Iterator<Item = &'r Ran>) {
        let time = |ran: &Ran| TestTime {
            file: ran.test.file.clone(),
            test: self.title(&ran.test),
            seconds: ran.duration.as_secs_f64(),
            is_skipped: ran.outcome == Outcome::Skipped,
        };
        self.hunt.ran = tests.map(time).collect();
        self.hunt.tests = self.hunt.ran.iter().filter(|ran| !ran.is_skipped).count();
    }

    pub fn note_unsteered(&mut self, trial: &Trial) {
        let unsteered = trial.run.unsteered.iter().map(|one| Unsteered {
            command: one.command.clone(),
            reason: one.reason.clone(),
        });
        let unheard = trial.heard.unheard.iter().map(|one| Unsteered {
            command: one.file.clone(),
            reason: format!("{} ran it where its tests could not be heard", one.runner),
        });
        let is_shaken = trial.run.traces.iter().any(Trace::is_shaken);
        let unvaried = (self.settings.vary.iter())
            .filter(|cause| is_shaken && matches!(cause, Cause::Order | Cause::Split));
        let command = self.hunt.command.clone();
        let unvaried = unvaried.map(|cause| Unsteered {
            command: command.clone(),
            reason: format!("`{}` cannot be varied on Bun or Deno", cause.word()),
        });
        for one in unsteered.chain(unheard).chain(unvaried) {
            if self.hunt.unsteered.len() < MOST_UNSTEERED && !self.hunt.unsteered.contains(&one) {
                self.hunt.unsteered.push(one);
            }
        }
    }

    /// As it came in the latest run, before any control.
    pub fn draft(&self, failure: &Failure, schedule: &Delays) -> Flake {
        Flake {
            test: self.title(&failure.test),
            file: failure.test.file.clone(),
            message: failure.message.clone(),
            thrown_at: thrown_at(failure),
            cause: cause_of(schedule),
            schedule: schedule.clone(),
            stall_ms: waited_ms(&schedule.0),
            delays: schedule.0.keys().filter(|at| is_wait(at.kind)).count(),
            hidden_by_retry: failure.was_retried,
            first_run: self.hunt.runs,
            ..Flake::default()
        }
    }

    pub fn add_flake(&mut self, mut flake: Flake) {
        (self.hunt.set_aside)
            .retain(|aside| (&aside.test, &aside.file) != (&flake.test, &flake.file));
        let baseline = self.settings.baseline.as_ref();
        let reason =
            baseline.and_then(|baseline| baseline.reason_for(flake.file.as_deref(), &flake.test));
        flake.reason = reason.map(str::to_owned);
        if reason.is_some() {
            self.hunt.known.push(flake);
        } else {
            self.hunt.failures.push(flake.clone());
            self.observer.found(&self.hunt, &flake);
        }
    }

    /// It failed in one plain run and passed in another. It is told once its lines have been sought.
    pub fn note_wavering(&mut self, failure: &Failure) {
        if self.closed.insert(failure.test.clone()) {
            self.wavering.push_back(failure.clone());
        }
    }

    /// With no schedule.
    pub fn plain_draft(&self, failure: &Failure) -> Flake {
        Flake {
            first_run: 0,
            ..self.draft(failure, &Delays::default())
        }
    }

    pub fn into_hunt(mut self) -> Hunt {
        while let Some(failure) = self.wavering.pop_front() {
            self.add_flake(self.plain_draft(&failure));
        }
        self.hunt
    }

    pub fn add_broken(&mut self, failure: &Failure) {
        self.hunt.broken.push(Broken {
            test: self.title(&failure.test),
            file: failure.test.file.clone(),
            message: failure.message.clone(),
        });
        self.closed.insert(failure.test.clone());
    }

    pub fn add_time_out(&mut self, failure: &Failure, delays: &Delays) {
        let new = self.draft(failure, delays);
        let mut earlier = self.hunt.time_outs.iter();
        if !earlier.any(|old| (&old.test, &old.file) == (&new.test, &new.file)) {
            self.hunt.time_outs.push(new);
        }
    }

    /// The hunt goes on with it.
    pub fn set_aside(&mut self, failure: &Failure, culprit: Culprit, why: impl Into<String>) {
        self.add_aside(failure, culprit, why.into(), true);
    }

    /// The hunt cannot go on with it.
    pub fn give_up(&mut self, failure: &Failure, culprit: Culprit, why: impl Into<String>) {
        if self.closed.insert(failure.test.clone()) {
            self.add_aside(failure, culprit, why.into(), false);
        }
    }

    fn add_aside(&mut self, failure: &Failure, culprit: Culprit, why: String, is_hunted: bool) {
        let (test, file) = (self.title(&failure.test), failure.test.file.clone());
        let mut flakes = self.hunt.failures.iter().chain(&self.hunt.known);
        if flakes.any(|flake| (&flake.test, &flake.file) == (&test, &file)) {
            return;
        }
        self.hunt
            .set_aside
            .retain(|old| (&old.test, &old.file) != (&test, &file));
        self.hunt.set_aside.push(SetAside {
            test,
            file,
            message: failure.message.clone(),
            culprit,
            why,
            is_hunted,
        });
    }

    /// These tests passed at first, and now fail in every plain run.
    pub fn give_up_spoilt(&mut self, failures: &[Failure], left_behind: &str) {
        let why =
            format!("it passed at first, and fails plainly since a run left behind {left_behind}");
        for failure in failures.iter().filter(|failure| !failure.was_retried) {
            self.give_up(failure, Culprit::LeftOver, &why);
        }
    }

    pub fn give_up_steered(&mut self, failure: &Failure) {
        let why =
            "it passes plainly, and fails under `hunt` with nothing varied, so it was not hunted";
        self.give_up(failure, Culprit::Overhead, why);
    }
}
