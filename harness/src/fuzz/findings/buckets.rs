//! The causes of a run so far, and which of them a violation or a finding belongs to.

use std::collections::HashMap;

use loop_litmus_reports::Cause;

use super::{Finding, Overruled};
use crate::check::Terms;
use crate::check::sighting::{self, Sighting, Symptom};

/// Violations that look alike are investigated the 1st time, the 8th, the 64th and so on.
const BACK_OFF: u64 = 8;

#[derive(Default)]
pub(super) struct State {
    /// Only ever added to, so an index names a bucket for good.
    pub buckets: Vec<Bucket>,
    looks: HashMap<Look, Precedent>,
    pub under_way: Vec<Symptom>,
    pub unsorted: u64,
    pub overruled: Vec<Overruled>,
    /// Whether some finding has failed the gate.
    pub has_failed: bool,
}

/// One cause.
pub(super) struct Bucket {
    pub cause: Cause,
    /// The loop that has this bug, if rules explain it.
    pub broken: Option<Terms>,
    pub count: u64,
    /// `None` for a cause that the user listed as known.
    pub finding: Option<Finding>,
}

/// A symptom, and the calls that printed the two lines at fault.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub symptom: Symptom,
    calls: [Option<String>; 2],
}

/// Where the last investigation of a look led.
struct Precedent {
    bucket: usize,
    seen: u64,
    next_investigation: u64,
}

impl State {
    /// Whether it has a new cause, or is a better example of one that was found.
    pub fn would_keep(&self, finding: &Finding) -> bool {
        self.bucket_of(finding).is_none_or(|index| {
            let old = self.buckets[index].finding.as_ref();
            old.is_some_and(|old| finding.rank() < old.rank())
        })
    }

    /// A cause that the user listed may name any of the finding's explanations.
    pub fn bucket_of(&self, finding: &Finding) -> Option<usize> {
        let buckets = || self.buckets.iter();
        let is_listed = |bucket: &Bucket| {
            bucket.finding.is_none() && bucket.cause.covers(finding.violation().1)
        };
        let same = buckets().position(|bucket| bucket.cause.overlaps(&finding.cause));
        same.or_else(|| buckets().position(is_listed))
    }

    /// Counts a violation that was investigated, as those that look like it will be.
    pub fn set_precedent(&mut self, look: Look, bucket: usize) {
        self.buckets[bucket].count += 1;
        let seen = self.looks.get(&look).map_or(1, |old| old.seen + 1);
        let precedent = Precedent {
            bucket,
            seen,
            next_investigation: seen * BACK_OFF,
        };
        self.looks.insert(look, precedent);
    }

    /// Counts the violation as the last of its look was, unless another investigation is due.
    pub fn follow_precedent(&mut self, look: &Look) -> bool {
        let precedent = self.looks.get_mut(look);
        let precedent =
            precedent.filter(|precedent| precedent.seen + 1 < precedent.next_investigation);
        precedent.is_some_and(|precedent| {
            precedent.seen += 1;
            self.buckets[precedent.bucket].count += 1;
            true
        })
    }
}

impl Bucket {
    pub fn new(cause: Cause, terms: &Terms) -> Self {
        Self {
            broken: broken(&cause, terms),
            cause,
            count: 0,
            finding: None,
        }
    }
}

pub(super) fn broken(cause: &Cause, terms: &Terms) -> Option<Terms> {
    Some(terms.under_broken(sighting::broken(&terms.profile, cause.rules()?)?))
}

impl Look {
    pub fn of(sighting: &Sighting) -> Self {
        let call = |line: String| {
            line.chars()
                .take_while(|c| !c.is_ascii_digit())
                .take(32)
                .collect()
        };
        Self {
            symptom: sighting.symptom(),
            calls: sighting.lines().map(|line| line.map(call)),
        }
    }
}
