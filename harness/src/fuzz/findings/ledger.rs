//! Sorts a run's violations by cause, and decides which are worth an investigation.

use std::cmp::Reverse;
use std::sync::{Condvar, Mutex, PoisonError};

use loop_litmus_data::{NoVerdict, Observation, Verdict};
use loop_litmus_process::interrupted;
use loop_litmus_reports::{Cause, NewFile};

use super::buckets::{Bucket, Look, State, broken};
use super::investigation::{Investigation, Suspect};
use super::likeness::Likenesses;
use super::save::Folder;
use super::{Finding, Overruled};
use crate::check::sighting::{Rate, Sighting, Symptom};
use crate::check::{ModelError, Terms};
use crate::error::Result;
use crate::fuzz::feed::Feed;
use crate::fuzz::lanes::Judged;
use crate::fuzz::{Rig, Settings};
use crate::runtime::threads::lock;

const MOST_KEPT_UNSORTED: u64 = 20;

pub(in crate::fuzz) struct Ledger<'a> {
    rig: &'a Rig<'a>,
    settings: &'a Settings,
    feed: &'a Feed<'a>,
    folder: Option<Folder<'a>>,
    likenesses: Likenesses,
    state: Mutex<State>,
    investigation_ended: Condvar,
}

impl<'a> Ledger<'a> {
    pub fn new(rig: &'a Rig, settings: &'a Settings, feed: &'a Feed) -> Result<Self> {
        let known = |cause: &Cause| Bucket::new(cause.clone(), &rig.terms);
        let mut state = State::default();
        state.buckets.extend(settings.known.iter().map(known));
        let folder = (settings.out.as_deref()).map(|out| Folder::open(out, rig));
        Ok(Self {
            rig,
            settings,
            feed,
            folder: folder.transpose()?,
            likenesses: Likenesses::default(),
            state: Mutex::new(state),
            investigation_ended: Condvar::new(),
        })
    }

    /// Counts a violation under its cause. This holds the lane up while investigations use the cores.
    /// Gives another verdict if real Node overrules the model.
    pub fn file(&self, judged: Judged) -> Result<Option<Verdict>> {
        let Some(sighting) = Sighting::of(judged.observation, judged.verdict) else {
            return Ok(None);
        };
        let suspect = Suspect {
            program: judged.program,
            lane: judged.lane,
            sighting,
        };
        let look = Look::of(&suspect.sighting);
        let mut tried = 0;
        loop {
            if self.set_aside(&suspect)? {
                return Ok(None);
            }
            if let Some(bucket) = self.explain(&suspect, &mut tried)? {
                lock(&self.state).buckets[bucket].count += 1;
                return Ok(None);
            }
            let mut state = lock(&self.state);
            if state.buckets.len() > tried {
                continue;
            }
            if state.follow_precedent(&look) {
                return Ok(None);
            }
            if state.under_way.len() <= self.settings.jobs.get()
                && !state.under_way.contains(&look.symptom)
            {
                state.under_way.push(look.symptom.clone());
                break;
            }
            drop(
                self.investigation_ended
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner),
            );
        }
        let _turn = Turn(self, &look.symptom);
        self.investigate(&suspect, look.clone())
    }

    /// Once a run that has failed must end, other violations are only counted and kept whole.
    fn set_aside(&self, suspect: &Suspect) -> Result<bool> {
        let mut state = lock(&self.state);
        let must_end = self.settings.fail_fast || self.feed.is_out_of_time();
        if !(must_end && state.has_failed) {
            return Ok(false);
        }
        state.unsorted += 1;
        let keeps = self.feed.is_out_of_time() && state.unsorted <= MOST_KEPT_UNSORTED;
        if let Some(folder) = self.folder.as_ref().filter(|_| keeps) {
            folder.save_draft(&suspect.program)?;
        }
        Ok(true)
    }

    /// How many violations were set aside.
    pub fn unsorted(&self) -> u64 {
        lock(&self.state).unsorted
    }

    pub fn under_investigation(&self) -> usize {
        lock(&self.state).under_way.len()
    }

    /// The first bucket, from `tried` on, whose bug gets past the first impossible line. A large
    /// program often meets several bugs, and is counted under the first.
    fn explain(&self, suspect: &Suspect, tried: &mut usize) -> Result<Option<usize>> {
        let Sighting {
            observation,
            violation,
        } = &suspect.sighting;
        loop {
            let next = lock(&self.state)
                .buckets
                .get(*tried)
                .map(|bucket| bucket.broken.clone());
            let Some(broken) = next else {
                return Ok(None);
            };
            *tried += 1;
            let Some(broken) = broken else { continue };
            let mut judge = self.rig.judge_under(&broken, &suspect.program.script)?;
            match judge.verdict(observation) {
                Verdict::Legal(_) => return Ok(Some(*tried - 1)),
                Verdict::Violation(later) if later.line > violation.line => {
                    return Ok(Some(*tried - 1));
                }
                _ => {}
            }
        }
    }

    fn investigate(&self, suspect: &Suspect, look: Look) -> Result<Option<Verdict>> {
        let folder = self.folder.as_ref();
        let draft = folder
            .map(|folder| folder.save_draft(&suspect.program))
            .transpose()?;
        let investigation = Investigation::new(self.rig, self.feed, &self.likenesses, suspect);
        let (mut finding, seen) = investigation.finding(|small| {
            let cold = Rate { hits: 1, runs: 1 };
            lock(&self.state).would_keep(&Finding {
                cold,
                ..small.clone()
            })
        })?;
        finding.may_be_known = !self.settings.known.is_empty();
        let mut is_news = lock(&self.state).would_keep(&finding);
        let pair = self.explain_by_two(&finding, &seen)?;
        is_news &= pair.is_none();
        let overruled = match is_news && !interrupted() {
            true => self.cross_examine(&finding, &seen, suspect)?,
            false => None,
        };
        if overruled.is_none() {
            let bucket = match pair {
                Some(bucket) => bucket,
                None => self.enter(finding)?,
            };
            lock(&self.state).set_precedent(look, bucket);
        }
        draft.map_or(Ok(()), NewFile::remove)?;
        Ok(overruled)
    }

    /// The suspect's new verdict, if real Node prints the finding that it shrank to.
    fn cross_examine(
        &self,
        finding: &Finding,
        seen: &Observation,
        whole: &Suspect,
    ) -> Result<Option<Verdict>> {
        let mut judge = self.rig.cross_examining_judge(&finding.script)?;
        judge.verdict(seen);
        let Some(order) = judge.model_errors().first() else {
            return Ok(None);
        };
        let (seed, error) = (finding.seed.to_string(), ModelError::save(&judge, order));
        let mut state = lock(&self.state);
        if (state.overruled.iter()).all(|old| old.error.source != error.source) {
            state.overruled.push(Overruled { seed, error });
        }
        drop(state);
        let mut judge = self.rig.cross_examining_judge(&whole.program.script)?;
        Ok(Some(match judge.verdict(&whole.sighting.observation) {
            legal @ Verdict::Legal(_) => legal,
            _ => Verdict::None(NoVerdict::inconclusive(
                "the model is wrong about a part of the program",
            )),
        }))
    }

    /// Where two old bugs meet, no single rule explains the output, and its name would be new.
    /// Gives the bucket of the first.
    fn explain_by_two(&self, finding: &Finding, seen: &Observation) -> Result<Option<usize>> {
        let judge = self.rig.judge(&finding.script)?;
        let state = lock(&self.state);
        let has_a_name = finding.cause.rules().is_some() || state.bucket_of(finding).is_some();
        if has_a_name || !finding.is_shrunk || !judge.is_by_model() {
            return Ok(None);
        }
        let bugs: Vec<(usize, Terms, Cause)> = (state.buckets.iter().enumerate())
            .filter_map(|(index, it)| Some((index, it.broken.clone()?, it.cause.clone())))
            .collect();
        drop(state);
        for (at, (index, first, _)) in bugs.iter().enumerate() {
            for both in bugs[at + 1..].iter().filter_map(|it| broken(&it.2, first)) {
                if judge
                    .under(&self.rig.terms.under_broken(both.profile))?
                    .allows(seen)
                {
                    return Ok(Some(*index));
                }
            }
        }
        Ok(None)
    }

    /// Opens a bucket for the finding if need be, saves it if it is the best, and gives the bucket.
    fn enter(&self, mut finding: Finding) -> Result<usize> {
        let mut state = lock(&self.state);
        let is_kept = state.would_keep(&finding);
        let existing = state.bucket_of(&finding);
        let index = existing.unwrap_or(state.buckets.len());
        if existing.is_none() {
            state
                .buckets
                .push(Bucket::new(finding.cause.clone(), &self.rig.terms));
        }
        let bucket = &mut state.buckets[index];
        if is_kept {
            if let Some(folder) = &self.folder {
                folder.save(&mut finding, bucket.finding.as_ref())?;
            }
            // Until a new process shows it, the bug may be the warm process's, and must hide no other.
            let confirmed = Some(&finding).filter(|finding| finding.cold.hits > 0);
            bucket.broken = confirmed.and_then(|finding| broken(&finding.cause, &self.rig.terms));
            let fails = finding.fails(&self.settings.gate);
            // What is counted under it from now on is what its printed name would cover.
            bucket.cause = finding.cause.clone();
            bucket.finding = Some(finding);
            state.has_failed |= fails;
            if fails && self.settings.fail_fast {
                self.feed.close();
            }
        }
        Ok(index)
    }

    pub fn overruled(&self) -> Vec<Overruled> {
        lock(&self.state).overruled.clone()
    }

    /// The findings, worst first, and the known causes that were met.
    pub fn contents(&self) -> (Vec<Finding>, Vec<(String, u64)>) {
        let (mut findings, mut known) = (Vec::new(), Vec::new());
        for Bucket {
            cause,
            count,
            finding,
            ..
        } in &lock(&self.state).buckets
        {
            match finding.clone() {
                Some(finding) => findings.push(Finding {
                    count: *count,
                    ..finding
                }),
                None if *count > 0 => known.push((cause.to_string(), *count)),
                None => {}
            }
        }
        findings.sort_by_cached_key(|f| (f.cold.hits == 0, f.harm, f.oddities(), Reverse(f.count)));
        (findings, known)
    }
}

/// Ends an investigation even if it fails or panics, so that no lane waits for it for ever.
struct Turn<'a>(&'a Ledger<'a>, &'a Symptom);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.0.state)
            .under_way
            .retain(|symptom| symptom != self.1);
        self.0.investigation_ended.notify_all();
    }
}
