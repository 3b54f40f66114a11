//! Confirms, shrinks and diagnoses one violation.

use std::time::{Duration, Instant};

use loop_litmus_data::{Ending, Observation, Profile, Rule};
use loop_litmus_generator::{Script, shrink};
use loop_litmus_reports::{Cause, Cell};

use super::Finding;
use super::likeness::Likenesses;
use crate::check::Judge;
use crate::check::sighting::{Aim, Rate, Sighting, broken};
use crate::error::{Error, Result};
use crate::fuzz::feed::Feed;
use crate::fuzz::{Cold, Generated, Rig, Warm};

/// Shrinking a hang waits out a time-out at every step. The result is confirmed with the full one.
const HANG_WHILE_SHRINKING: Duration = Duration::from_secs(1);

/// A rare violation needs many runs at each step, and holds its lane up meanwhile.
const MOST_TIME: Duration = Duration::from_secs(90);

/// What a program's text may hold, and the feature that gives it. The least usual come first.
const MARKS: [(&str, &str); 10] = [
    ("net.", "net"),
    ("dns.", "dns"),
    ("zlib.", "zlib"),
    ("crypto.", "crypto"),
    ("MessageChannel", "message-channel"),
    ("Promise.reject(new", "rejections"),
    ("throw ", "throws"),
    ("stdout.write", "stdout-write"),
    (".unref()", "unref"),
    ("fs.", "fs"),
];

/// A violation, as a lane saw it.
pub(super) struct Suspect {
    pub program: Generated,
    pub lane: &'static str,
    pub sighting: Sighting,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Runs {
    /// Warm where that is safe, which is many times as fast.
    Quick,
    Cold,
}

/// A program, and what it did.
#[derive(Clone)]
struct Evidence {
    script: Script,
    sighting: Sighting,
    cold: Rate,
}

pub(super) struct Investigation<'a> {
    rig: &'a Rig<'a>,
    feed: &'a Feed<'a>,
    likenesses: &'a Likenesses,
    suspect: &'a Suspect,
    warm: Warm<'a>,
    cold: Cold<'a>,
    aim: Aim,
    /// Of the program that was tried last. To confirm one asks the same question many times.
    judge: Option<(Script, Judge)>,
    best: Evidence,
    /// The latest diagnosis, which is most of the cost and is seldom out of date.
    diagnosed: Option<Finding>,
    /// Whether it came every time in a shared process, and never in a new one.
    is_warm_only: bool,
    started: Instant,
}

impl<'a> Investigation<'a> {
    pub fn new(
        rig: &'a Rig,
        feed: &'a Feed,
        likenesses: &'a Likenesses,
        suspect: &'a Suspect,
    ) -> Self {
        Self {
            rig,
            feed,
            likenesses,
            suspect,
            warm: Warm::new(rig.runtime),
            cold: rig.cold(),
            judge: None,
            aim: Aim::Symptom(suspect.sighting.symptom()),
            best: Evidence {
                script: suspect.program.script.clone(),
                sighting: suspect.sighting.clone(),
                cold: Rate::default(),
            },
            diagnosed: None,
            is_warm_only: false,
            started: Instant::now(),
        }
    }

    /// The finding, and the run that it shows. One that is not `is_wanted` once it is small is taken
    /// no further. If time runs out on the way, it is what was known by then.
    pub fn finding(
        mut self,
        is_wanted: impl Fn(&Finding) -> bool,
    ) -> Result<(Finding, Observation)> {
        let is_shrunk = match self.shrink_and_confirm(is_wanted) {
            Err(Error::Interrupted) => false,
            other => other.map(|()| !self.is_overdue())?,
        };
        let mut finding = self.diagnose(is_shrunk)?;
        if self.is_warm_only {
            finding.cause = Cause::warm_only(least_usual_feature(&finding.script));
        }
        Ok((finding, self.best.sighting.observation))
    }

    fn diagnose(&mut self, is_shrunk: bool) -> Result<Finding> {
        let Evidence {
            script,
            sighting,
            cold,
        } = self.best.clone();
        let is_same = |old: &Finding| {
            let (output, seen) = (old.violation().0, &sighting.observation);
            old.script == script && output.lines == seen.lines && output.ending == seen.ending
        };
        let cell = match self.diagnosed.take().filter(is_same) {
            Some(old) => old.cell,
            None => self.cell(is_shrunk)?,
        };
        let name = cell.violations().next().map(|(_, found)| found.cause());
        let finding = Finding {
            cause: name.unwrap_or_default().parse().map_err(Error::Message)?,
            harm: sighting.symptom().harm,
            script,
            seed: self.suspect.program.seed,
            lane: self.suspect.lane,
            cell,
            cold,
            is_shrunk,
            may_be_known: false,
            count: 1,
            file: None,
        };
        Ok(self.diagnosed.insert(finding).clone())
    }

    fn cell(&mut self, is_shrunk: bool) -> Result<Cell> {
        let Evidence {
            script, sighting, ..
        } = &self.best;
        let (rig, mut judge) = (self.rig, self.rig.judge(script)?);
        if !is_shrunk && judge.is_by_model() {
            // The program is large, and the user is waiting.
            let mut hurried = rig.terms.clone();
            hurried.limits.budget /= 50;
            judge = judge.under(&hurried)?;
        }
        let module_type = judge.program().module_type;
        let mut cell = Cell::new(&rig.runtime.name, &judge.profile().name, module_type);
        cell.set_orders(&judge.some_orders());
        let mut output = sighting.output(&judge);
        if let Some(violation) = output.ruling.violation_mut().filter(|_| is_shrunk) {
            (self.likenesses).drop_from(violation, &rig.terms, &mut self.cold);
        }
        cell.record(output);
        Ok(cell)
    }

    /// A diagnosis takes a search for every rule, so the program first shrinks by its symptom.
    fn shrink_and_confirm(&mut self, is_wanted: impl Fn(&Finding) -> bool) -> Result<()> {
        let original = self.best.clone();
        let (quick, _) = Rate::measure(|| self.attempt(&original.script, Runs::Quick))?;
        if quick.hits > 0 {
            self.shrink(Runs::Quick, quick)?;
            if !self.is_overdue() && !is_wanted(&self.diagnose(true)?) {
                return Ok(());
            }
        }
        self.confirm()?;
        if self.best.cold.hits == 0 && self.best.script != original.script {
            let (cold, sighting) = Rate::measure(|| self.attempt(&original.script, Runs::Cold))?;
            if let Some(sighting) = sighting {
                self.best = Evidence {
                    sighting,
                    cold,
                    ..original
                };
                self.shrink(Runs::Cold, cold)?;
                self.confirm()?;
            }
        }
        if self.best.cold.hits == 0 {
            self.is_warm_only = !quick.is_intermittent() && self.runs_warm(&self.best.script);
            return Ok(());
        }
        let confirmed = self.best.clone();
        let Some(broken) = self.broken_loop()? else {
            return Ok(());
        };
        self.aim = Aim::Explained(self.rig.terms.under_broken(broken).into());
        self.shrink(Runs::Cold, confirmed.cold)?;
        if self.best.script != confirmed.script {
            self.confirm()?;
        }
        if self.best.cold.hits == 0 {
            self.best = confirmed;
        }
        Ok(())
    }

    /// The loop that the search found to print the best evidence, if there is one.
    fn broken_loop(&mut self) -> Result<Option<Profile>> {
        let finding = self.diagnose(!self.is_overdue())?;
        let violation = finding.violation().1;
        let is_named = violation
            .misplaced
            .as_ref()
            .is_some_and(|m| m.names_the_rule);
        let notes = violation.diagnosis.get(usize::from(is_named));
        Ok(notes.and_then(|notes| {
            let rules: Vec<_> = notes
                .iter()
                .filter_map(|note| Rule::named(&note.name))
                .collect();
            broken(&self.rig.terms.profile, &rules)
        }))
    }

    fn runs_warm(&self, script: &Script) -> bool {
        self.suspect.sighting.observation.ending == Ending::Exited(0)
            && Warm::is_safe(self.rig.runtime, script)
    }

    fn is_overdue(&self) -> bool {
        self.started.elapsed() > MOST_TIME
    }

    fn confirm(&mut self) -> Result<()> {
        let script = self.best.script.clone();
        let (cold, sighting) = Rate::measure(|| self.attempt(&script, Runs::Cold))?;
        self.best.cold = cold;
        if let Some(sighting) = sighting {
            self.best.sighting = sighting;
        }
        Ok(())
    }

    fn shrink(&mut self, runs: Runs, rate: Rate) -> Result<()> {
        let timeout = self.cold.timeout;
        if self.best.sighting.observation.ending == Ending::Hung {
            self.cold.timeout = timeout.min(HANG_WHILE_SHRINKING);
        }
        let mut outcome = Ok(());
        shrink(self.best.script.clone(), |script| {
            if outcome.is_err() || self.is_overdue() {
                return false;
            }
            let attempts = rate.retry(|| self.attempt(script, runs));
            let Ok(Some(sighting)) = attempts else {
                outcome = attempts.map(drop);
                return false;
            };
            self.best = Evidence {
                script: script.clone(),
                sighting,
                cold: Rate::default(),
            };
            true
        });
        self.cold.timeout = timeout;
        outcome
    }

    fn attempt(&mut self, script: &Script, runs: Runs) -> Result<Option<Sighting>> {
        if self.feed.is_out_of_time() {
            return Err(Error::Interrupted);
        }
        let run = if runs == Runs::Quick && self.runs_warm(script) {
            match self.warm.observe(&[script])?.pop().flatten() {
                Some(observation) => Ok(observation),
                None => return Ok(None),
            }
        } else {
            self.cold.observe(script)
        };
        let latest = match self.judge.take().filter(|latest| latest.0 == *script) {
            Some(latest) => latest,
            None => (script.clone(), self.rig.judge(script)?),
        };
        self.aim.sighting(&mut self.judge.insert(latest).1, run)
    }
}

fn least_usual_feature(script: &Script) -> &'static str {
    let source = script.to_string();
    let mark = MARKS.iter().find(|(text, _)| source.contains(text));
    mark.map_or("everyday callbacks", |(_, feature)| feature)
}
