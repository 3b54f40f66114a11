//! Puts a violation down to a cause that the run already has, without running anything.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use loop_litmus_data::{Observation, Verdict};
use loop_litmus_generator::{Module, Script};

use super::Finding;
use super::backlog::{Backlog, Suspect};
use super::buckets::{Buckets, broken};
use super::trials::Evidence;
use crate::check::Terms;
use crate::check::sighting::Sighting;
use crate::error::Result;
use crate::fuzz::Rig;
use crate::runtime::threads::lock;

/// Each violation is tried on so many of the broken loops that last explained its symptom.
const USUAL_EXPLAINERS: usize = 2;

/// A program, and what it printed.
type Key = (Module, String, Vec<String>);

pub(super) struct Sorter<'a> {
    rig: &'a Rig<'a>,
    pub buckets: Mutex<Buckets>,
    pub backlog: Mutex<Backlog>,
    /// The buckets of shrunk programs. Many shrink to the same.
    shrunk: Mutex<HashMap<Key, usize>>,
}

impl<'a> Sorter<'a> {
    pub fn new(rig: &'a Rig, buckets: Buckets) -> Self {
        Self {
            rig,
            buckets: Mutex::new(buckets),
            backlog: Mutex::default(),
            shrunk: Mutex::default(),
        }
    }

    /// What is cheap enough for every violation: the usual causes of its symptom, then likeness.
    pub fn at_a_glance(&self, suspect: &Suspect) -> Result<Option<usize>> {
        let usual = lock(&self.backlog).explainers(&suspect.look);
        let explained = self.explain(suspect, usual.into_iter().take(USUAL_EXPLAINERS))?;
        Ok(explained.or_else(|| lock(&self.backlog).follow_precedent(&suspect.look)))
    }

    /// Tries the loop of every cause so far.
    pub fn by_any_loop(&self, suspect: &Suspect) -> Result<Option<usize>> {
        let usual = lock(&self.backlog).explainers(&suspect.look);
        let all = 0..lock(&self.buckets).0.len();
        let others = all.filter(|bucket| !usual.contains(bucket));
        let untried = usual.iter().copied().skip(USUAL_EXPLAINERS).chain(others);
        self.explain(suspect, untried)
    }

    /// The bucket of a small program that an earlier one shrank to as well.
    pub fn recognise(&self, small: &Evidence) -> Option<usize> {
        lock(&self.shrunk).get(&key_of(small)).copied()
    }

    pub fn remember(&self, small: &Evidence, bucket: usize) {
        lock(&self.shrunk).insert(key_of(small), bucket);
    }

    /// Where two old bugs meet, no single rule explains the output, and its name would be new.
    /// Gives the bucket of the first.
    pub fn by_two_loops(&self, finding: &Finding, seen: &Observation) -> Result<Option<usize>> {
        let judge = self.rig.judge(&finding.script)?;
        let buckets = lock(&self.buckets);
        let has_a_name = finding.cause.rules().is_some() || buckets.index_of(finding).is_some();
        if has_a_name || !finding.is_shrunk || !judge.is_by_model() {
            return Ok(None);
        }
        let bugs: Vec<_> = (buckets.0.iter().enumerate())
            .filter_map(|(index, it)| Some((index, it.broken.clone()?, it.cause.clone())))
            .collect();
        drop(buckets);
        for (at, (index, first, _)) in bugs.iter().enumerate() {
            for both in bugs[at + 1..].iter().filter_map(|it| broken(&it.2, first)) {
                let terms = self.rig.terms.under_broken(both.profile.clone());
                if judge.under(&terms)?.allows(seen) {
                    return Ok(Some(*index));
                }
            }
        }
        Ok(None)
    }

    /// The first of these buckets whose bug gets past the first impossible line. A large program
    /// often meets several bugs, and is counted under the first.
    fn explain(
        &self,
        suspect: &Suspect,
        buckets: impl Iterator<Item = usize>,
    ) -> Result<Option<usize>> {
        for bucket in buckets {
            let broken: Option<Arc<Terms>> = lock(&self.buckets).0[bucket].broken.clone();
            if let Some(broken) = broken
                && self.gets_past(&broken, &suspect.program.script, &suspect.sighting)?
            {
                lock(&self.backlog).set_explainer(&suspect.look, bucket);
                return Ok(Some(bucket));
            }
        }
        Ok(None)
    }

    fn gets_past(&self, broken: &Terms, script: &Script, seen: &Sighting) -> Result<bool> {
        let mut judge = self.rig.judge_under(broken, script)?;
        Ok(match judge.verdict(&seen.observation) {
            Verdict::Legal(_) => true,
            Verdict::Violation(later) => later.line > seen.violation.line,
            Verdict::None(_) => false,
        })
    }
}

fn key_of(small: &Evidence) -> Key {
    let lines = &small.sighting.observation.lines;
    (
        small.script.module(),
        small.script.to_string(),
        lines.clone(),
    )
}
