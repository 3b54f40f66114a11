//! The first runs of a hunt, with nothing varied: what is broken, what bears being steered, and
//! where the points are.

use std::collections::BTreeSet;
use std::time::Duration;

use loop_litmus_data::{Delays, Ending};
use loop_litmus_process::Error;
use loop_litmus_steer::Clock;

use crate::controls::{Repeats, Standing, calm, standings};
use crate::failures::Failure;
use crate::findings::Findings;
use crate::groups::Groups;
use crate::heard::{Heard, Ran, Test};
use crate::leftovers::Snapshot;
use crate::plan::is_varied;
use crate::scene::matching;
use crate::selection::Selection;
use crate::settings::Settings;
use crate::subject::Steering;
use crate::trials::{Result, Trial, Trials, steering};

/// What the search starts from.
pub struct Ground {
    /// Of the plain run.
    pub full: Heard,
    /// Everything, or what `--only` asks for.
    pub selection: Selection,
    pub groups: Groups,
    /// Tests that fail when idle time is skipped, and pass when it is not.
    pub real_only: BTreeSet<Test>,
    /// The real time of a run.
    pub cost: Duration,
    pub files: Snapshot,
}

pub struct Opening<'h, 'a> {
    pub trials: &'h mut Trials<'a>,
    pub findings: &'h mut Findings<'a>,
    pub settings: &'a Settings,
}

impl Opening<'_, '_> {
    /// None if there is nothing to hunt.
    pub fn play(mut self) -> Result<Option<Ground>> {
        let here = std::env::current_dir().unwrap_or_default();
        let files = Snapshot::of(here.clone());
        let plain = self.run_plainly()?;
        let has_tests = self.findings.hunt.tests > 0;
        let is_closed = !has_tests
            && self.findings.closed.contains(&Test::default())
            && self.findings.wavering.is_empty();
        if plain.hung() || is_closed || self.findings.hunt.ran_no_test() {
            return Ok(None);
        }
        self.trials.announce("run 1, with nothing varied");
        let (selection, mut first) = self.run_calmly(&plain.heard)?;
        let mut real_only = BTreeSet::new();
        if !self.open_failures(&first).is_empty() {
            self.trials.announce("run 1, again on the real clock");
            let real = self.first_run(&selection, Clock::Real)?;
            real_only.extend(
                self.open_failures(&first)
                    .into_iter()
                    .map(|failure| failure.test),
            );
            real_only.retain(|test| real.failure_of(test).is_none());
            first = real;
            self.control(&selection, &mut first, &files)?;
        }
        refuse_if_forbidden(&first)?;
        self.findings.note_unsteered(&first);
        self.findings.hunt.runs = 1;
        self.findings.hunt.processes = first.run.traces.len();
        let mut groups = Groups::of(&first, |kind| is_varied(&self.settings.vary, kind));
        let closed = &self.findings.closed;
        (groups.by_key).retain(|_, group| {
            group.owner.is_none() || group.serves(|test| !closed.contains(test))
        });
        Ok(Some(Ground {
            full: plain.heard,
            selection,
            groups,
            real_only,
            cost: first.run.captured.elapsed,
            files: Snapshot::of(here),
        }))
    }

    /// Without those that a retry hid: one that comes with nothing varied is meant to.
    fn open_failures(&self, trial: &Trial) -> Vec<Failure> {
        let is_open = |failure: &&Failure| {
            !failure.was_retried && !self.findings.closed.contains(&failure.test)
        };
        trial
            .heard
            .failures
            .iter()
            .filter(is_open)
            .cloned()
            .collect()
    }

    fn run_plainly(&mut self) -> Result<Trial> {
        self.trials.announce("running it plainly");
        let everything = Selection::default();
        let first =
            (self.trials).run(&everything, Steering::Plain, self.trials.first_patience())?;
        let asked = self
            .settings
            .only
            .as_ref()
            .map(|text| matching(text, &first.heard));
        let is_wanted = |ran: &&Ran| asked.as_ref().is_none_or(|asked| asked.contains(&ran.test));
        let (wanted, others): (Vec<&Ran>, Vec<&Ran>) =
            first.heard.tests.iter().partition(is_wanted);
        self.findings.hunt.has_runner = first.heard.has_runner();
        self.findings.note_tests(wanted.into_iter());
        self.findings
            .closed
            .extend(others.into_iter().map(|ran| ran.test.clone()));
        self.trials.allow_for(&first);
        let mut always = self.open_failures(&first);
        let mut repeats = Repeats::at_least(2, self.trials);
        while !always.is_empty() && !first.hung() && repeats.has_another(self.trials) {
            self.trials
                .announce("running it plainly again, since it failed");
            let again = self.trials.plain(&everything)?;
            let has_passed = |failure: &mut Failure| again.failure_of(&failure.test).is_none();
            for failure in always.extract_if(.., has_passed) {
                self.findings.note_wavering(&failure);
            }
        }
        let is_ours = !always.is_empty()
            && first.run.captured.ending != Ending::Hung
            && self.trials.passes_untouched()?
            && self.trials.passes_untouched()?;
        for failure in &always {
            if is_ours {
                self.findings.give_up_steered(failure);
            } else {
                self.findings.add_broken(failure);
            }
        }
        Ok(first)
    }

    /// With `--only`, on the narrowest stage on which those tests pass.
    fn run_calmly(&mut self, full: &Heard) -> Result<(Selection, Trial)> {
        if let Some(text) = &self.settings.only {
            let wanted = matching(text, full);
            let files = full.tests.iter().map(|ran| ran.test.clone());
            let files: Vec<Test> = files
                .filter(|test| wanted.iter().any(|one| one.file == test.file))
                .collect();
            for tests in [wanted, files] {
                let selection = Selection::of(&tests, full);
                let trial = self.first_run(&selection, Clock::Skipping)?;
                let failures = self.open_failures(&trial);
                // What a part of the suite does to its coverage, say, is no test's failure.
                if failures
                    .iter()
                    .all(|failure| failure.test == Test::default())
                {
                    self.findings
                        .closed
                        .extend(failures.into_iter().map(|failure| failure.test));
                    return Ok((selection, trial));
                }
            }
        }
        let everything = Selection::default();
        let trial = self.first_run(&everything, Clock::Skipping)?;
        Ok((everything, trial))
    }

    /// Steering may cost a command much time, which is no hang.
    fn first_run(&mut self, selection: &Selection, clock: Clock) -> Result<Trial> {
        let nothing = Delays::default();
        let patience = self.trials.full_patience(&nothing);
        let trial = self
            .trials
            .run(selection, steering(&nothing, clock), patience)?;
        if !trial.hung() {
            self.trials.allow_for(&trial);
        }
        Ok(trial)
    }

    /// Finds what is to blame for each failure of a calm run on the real clock.
    fn control(
        &mut self,
        selection: &Selection,
        first: &mut Trial,
        files: &Snapshot,
    ) -> Result<()> {
        let failures = self.open_failures(first);
        if failures.is_empty() {
            return Ok(());
        }
        self.trials
            .announce("finding out why it fails with nothing varied");
        let tests: Vec<Test> = failures
            .iter()
            .map(|failure| failure.test.clone())
            .collect();
        let standings = standings(self.trials, selection, &tests)?;
        for failure in &failures {
            match &standings[&failure.test] {
                Standing::Passes => {}
                Standing::FailsSteered => self.findings.give_up_steered(failure),
                Standing::FailsByItself(failure) => self.findings.note_wavering(failure),
                Standing::Spoilt(failures) => {
                    self.findings.give_up_spoilt(failures, &files.changes())
                }
            }
        }
        // A test that failed did not reach all its points.
        if !self.open_failures(first).is_empty() {
            *first = calm(self.trials, selection)?;
        }
        Ok(())
    }
}

/// Unless Node runs the tests, in which case the others are only named.
fn refuse_if_forbidden(trial: &Trial) -> Result<()> {
    let mut traces = trial.run.traces.iter();
    let has_steered_tests = traces.any(|trace| trial.heard.testing.contains(&trace.process));
    let mut unsteered = trial.run.unsteered.iter();
    match unsteered.find(|one| one.is_forbidden_by_system()) {
        Some(one) if !has_steered_tests => {
            Err(Error::message(format!("cannot hunt `{}`: {}", one.command, one.reason)).into())
        }
        _ => Ok(()),
    }
}
