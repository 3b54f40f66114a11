//! Counts a run's violations by cause, and takes those that may have a new one to a finding.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use loop_litmus_data::{NoVerdict, Observation, Verdict};
use loop_litmus_process::interrupted;
use loop_litmus_reports::NewFile;

use super::backlog::{Backlog, Suspect};
use super::buckets::Buckets;
use super::diagnosis::Namer;
use super::investigation::Investigation;
use super::save::Folder;
use super::sorter::Sorter;
use super::{Finding, Overruled};
use crate::check::ModelError;
use crate::check::sighting::Symptom;
use crate::error::{Error, Result};
use crate::fuzz::feed::Feed;
use crate::fuzz::lanes::Judged;
use crate::fuzz::{Rig, Settings, Warm};
use crate::runtime::threads::lock;

/// They mostly wait for a run, so these take about half of a core.
const INVESTIGATIONS_A_JOB: usize = 3;

const MOST_KEPT_UNSORTED: u64 = 20;

pub(in crate::fuzz) struct Ledger<'a> {
    rig: &'a Rig<'a>,
    settings: &'a Settings,
    feed: &'a Feed<'a>,
    folder: Option<Folder<'a>>,
    /// Locked while a finding is entered, so that two of one cause do not both get files.
    entering: Mutex<()>,
    sorter: Sorter<'a>,
    namer: Namer,
    /// The processes of finished investigations.
    spare: Mutex<Vec<Warm<'a>>>,
    overruled: Mutex<Vec<Overruled>>,
    unsorted: AtomicU64,
    /// Whether some finding has failed the gate.
    has_failed: AtomicBool,
}

/// What becomes of a violation.
enum Outcome {
    Bucket(usize),
    /// Real Node prints what the violation shrank to, so this is the whole program's verdict.
    Overruled(Box<Verdict>),
    /// The run has failed, and must end.
    Unsorted,
}

impl<'a> Ledger<'a> {
    pub fn new(rig: &'a Rig, settings: &'a Settings, feed: &'a Feed) -> Result<Self> {
        let folder = (settings.out.as_deref()).map(|out| Folder::open(out, rig));
        Ok(Self {
            rig,
            settings,
            feed,
            folder: folder.transpose()?,
            entering: Mutex::default(),
            sorter: Sorter::new(rig, Buckets::new(&settings.known, &rig.terms)),
            namer: Namer::new(settings.jobs.get()),
            spare: Mutex::default(),
            overruled: Mutex::default(),
            unsorted: 0.into(),
            has_failed: false.into(),
        })
    }

    /// Counts a violation under its cause, or leaves it for [`work_off`](Self::work_off).
    pub fn file(&self, judged: Judged) -> Result<()> {
        if let Some(suspect) = Suspect::of(judged) {
            let bucket = self.sort_cheaply(&suspect)?;
            if let Some(bucket) = bucket.or_else(|| lock(&self.sorter.backlog).add(suspect)) {
                self.count(bucket);
            }
        }
        Ok(())
    }

    /// Sorts the violations that wait, but for those that must wait for another lane's
    /// investigation: that lane will take them. `overrule` hears of each program that real Node clears, by its seed.
    pub fn work_off(&self, overrule: impl Fn(Verdict, u64)) -> Result<()> {
        let most = INVESTIGATIONS_A_JOB * self.settings.jobs.get();
        let next = || lock(&self.sorter.backlog).begin_next(most);
        while let Some(suspect) = next() {
            let _turn = Turn(&self.sorter.backlog, &suspect.look.symptom);
            match self.sort(&suspect)? {
                Outcome::Bucket(bucket) => self.count(bucket),
                Outcome::Overruled(verdict) => overrule(*verdict, suspect.program.seed),
                Outcome::Unsorted => self.set_aside(&suspect)?,
            }
        }
        Ok(())
    }

    fn sort_cheaply(&self, suspect: &Suspect) -> Result<Option<usize>> {
        let likeliest = lock(&self.sorter.backlog).likeliest(&suspect.look);
        match likeliest.filter(|_| self.feed.is_out_of_time()) {
            None => self.sorter.at_a_glance(suspect),
            found => Ok(found),
        }
    }

    fn sort(&self, suspect: &Suspect) -> Result<Outcome> {
        let mut bucket = self.sort_cheaply(suspect)?;
        if bucket.is_none() && !interrupted() {
            bucket = self.sorter.by_any_loop(suspect)?;
        }
        match bucket {
            Some(bucket) => Ok(Outcome::Bucket(bucket)),
            None if self.must_end() => Ok(Outcome::Unsorted),
            None => self.investigate(suspect),
        }
    }

    /// Until the run has failed, even a violation that there is no time to shrink is reported.
    fn must_end(&self) -> bool {
        self.has_failed.load(Relaxed) && (self.settings.fail_fast || self.rig.deadline.is_past())
    }

    fn count(&self, bucket: usize) {
        lock(&self.sorter.buckets).0[bucket].count += 1;
    }

    /// Counts it, and keeps it whole if time was what it lacked.
    fn set_aside(&self, suspect: &Suspect) -> Result<()> {
        let earlier = self.unsorted.fetch_add(1, Relaxed);
        let keeps = self.rig.deadline.is_past() && earlier < MOST_KEPT_UNSORTED;
        if let Some(folder) = self.folder.as_ref().filter(|_| keeps) {
            folder.save_draft(&suspect.program)?;
        }
        Ok(())
    }

    fn investigate(&self, suspect: &Suspect) -> Result<Outcome> {
        let draft = (self.folder.as_ref()).map(|folder| folder.save_draft(&suspect.program));
        let draft = draft.transpose()?;
        let warm = lock(&self.spare).pop().unwrap_or_else(|| self.rig.warm());
        let mut investigation = Investigation::new(self.rig, warm, &self.namer, suspect);
        let outcome = match self.pursue(&mut investigation, suspect) {
            Ok(Some(bucket)) => Outcome::Bucket(bucket),
            Ok(None) | Err(Error::Interrupted) => self.conclude(&mut investigation, suspect)?,
            Err(error) => return Err(error),
        };
        if let Outcome::Bucket(bucket) = outcome {
            lock(&self.sorter.backlog).set_precedent(&suspect.look, bucket);
        }
        let warm = investigation.into_warm();
        lock(&self.spare).push(warm);
        draft.map_or(Ok(()), NewFile::remove)?;
        Ok(outcome)
    }

    /// Takes the investigation as far as it is worth it. Gives the bucket, if it shows nothing new.
    fn pursue(&self, case: &mut Investigation, suspect: &Suspect) -> Result<Option<usize>> {
        let sorter = &self.sorter;
        if !case.repeat()? {
            let likeliest = lock(&sorter.backlog).likeliest(&suspect.look);
            if likeliest.is_some() || !case.repeat_cold()? {
                return Ok(likeliest);
            }
        }
        case.shrink_by_symptom()?;
        if let known @ Some(_) = sorter.recognise(case.evidence()) {
            return Ok(known);
        }
        let small = case.evidence().clone();
        case.shrink_to_the_core()?;
        let mut bucket = sorter.recognise(case.evidence());
        if bucket.is_none() {
            bucket = self.old_cause_of(&case.finding()?, &case.evidence().sighting.observation)?;
        }
        match bucket {
            Some(bucket) => {
                for evidence in [&small, case.evidence()] {
                    sorter.remember(evidence, bucket);
                }
            }
            None => case.confirm()?,
        }
        Ok(bucket)
    }

    /// `None` if the cause is new, or if this may make a better example of it.
    fn old_cause_of(&self, small: &Finding, seen: &Observation) -> Result<Option<usize>> {
        let buckets = lock(&self.sorter.buckets);
        let Some(index) = buckets.index_of(small) else {
            drop(buckets);
            return self.sorter.by_two_loops(small, seen);
        };
        let example = buckets.0[index].finding.as_ref();
        Ok((!example.is_some_and(|it| it.may_yield_to(small))).then_some(index))
    }

    fn conclude(&self, case: &mut Investigation, suspect: &Suspect) -> Result<Outcome> {
        let is_cut_short = self.rig.deadline.is_past() && !case.is_confirmed();
        let likeliest = lock(&self.sorter.backlog).likeliest(&suspect.look);
        if let Some(bucket) = likeliest.filter(|_| is_cut_short) {
            return Ok(Outcome::Bucket(bucket));
        }
        // A program that has not shrunk is named for whatever it met first, which opens no cause.
        let is_nameless = is_cut_short && !case.is_shrunk() && self.must_end();
        if is_nameless && interrupted() {
            return Ok(Outcome::Unsorted);
        }
        let finding = case.finding()?;
        if is_nameless {
            let old = lock(&self.sorter.buckets).index_of(&finding);
            return Ok(old.map_or(Outcome::Unsorted, Outcome::Bucket));
        }
        if let Some(bucket) = lock(&self.sorter.buckets).listed_for(&finding) {
            self.sorter.remember(case.evidence(), bucket);
            return Ok(Outcome::Bucket(bucket));
        }
        let is_news = lock(&self.sorter.buckets).would_keep(&finding);
        let seen = &case.evidence().sighting.observation;
        if is_news
            && !self.rig.deadline.is_past()
            && let Some(verdict) = self.cross_examine(&finding, seen, suspect)?
        {
            return Ok(Outcome::Overruled(verdict.into()));
        }
        // Others are counted under it at once, since to force it can take many runs.
        if finding.is_confirmed() {
            self.enter(finding)?;
        }
        match case.force() {
            Ok(()) | Err(Error::Interrupted) => {}
            Err(error) => return Err(error),
        }
        let bucket = self.enter(case.finding()?)?;
        self.sorter.remember(case.evidence(), bucket);
        Ok(Outcome::Bucket(bucket))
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
        let mut overruled = lock(&self.overruled);
        if overruled.iter().all(|old| old.error.source != error.source) {
            overruled.push(Overruled { seed, error });
        }
        drop(overruled);
        let mut judge = self.rig.cross_examining_judge(&whole.program.script)?;
        Ok(Some(match judge.verdict(&whole.sighting.observation) {
            legal @ Verdict::Legal(_) => legal,
            _ => Verdict::None(NoVerdict::inconclusive(
                "the model is wrong about a part of the program",
            )),
        }))
    }

    /// Saves the finding if it is the best of its cause, and gives its bucket. Saving starts
    /// processes, so the lanes go on counting meanwhile.
    fn enter(&self, mut finding: Finding) -> Result<usize> {
        finding.may_be_known = !self.settings.known.is_empty();
        let _alone = lock(&self.entering);
        let buckets = lock(&self.sorter.buckets);
        let earlier = match buckets.index_of(&finding) {
            Some(index) if !buckets.would_keep(&finding) => return Ok(index),
            index => index.and_then(|index| buckets.0[index].finding.clone()),
        };
        drop(buckets);
        if let Some(folder) = &self.folder {
            folder.save(&mut finding, earlier.as_ref())?;
        }
        if finding.fails(&self.settings.gate) {
            self.has_failed.store(true, Relaxed);
            if self.settings.fail_fast {
                self.feed.close();
            }
        }
        Ok(lock(&self.sorter.buckets).keep(finding, &self.rig.terms))
    }

    /// How many violations were set aside.
    pub fn unsorted(&self) -> u64 {
        self.unsorted.load(Relaxed)
    }

    pub fn under_investigation(&self) -> usize {
        lock(&self.sorter.backlog).under_way()
    }

    pub fn overruled(&self) -> Vec<Overruled> {
        lock(&self.overruled).clone()
    }

    /// The findings, worst first, and the known causes that were met.
    pub fn contents(&self) -> (Vec<Finding>, Vec<(String, u64)>) {
        let buckets = lock(&self.sorter.buckets);
        (buckets.findings(), buckets.known())
    }
}

/// Ends an investigation even if it fails or panics, so that its like are not left waiting.
struct Turn<'a>(&'a Mutex<Backlog>, &'a Symptom);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(self.0).end(self.1);
    }
}
