//! The causes of a run so far, and which of them a finding belongs to.

use std::cmp::Reverse;
use std::sync::Arc;

use loop_litmus_reports::Cause;

use super::Finding;
use crate::check::Terms;
use crate::check::sighting;

/// Only ever added to, so an index names a bucket for good.
pub(super) struct Buckets(pub Vec<Bucket>);

/// One cause.
pub(super) struct Bucket {
    pub cause: Cause,
    /// The loop that has this bug, if rules explain it.
    pub broken: Option<Arc<Terms>>,
    pub count: u64,
    /// `None` for a cause that the user listed as known.
    pub finding: Option<Finding>,
}

impl Buckets {
    pub fn new(known: &[Cause], terms: &Terms) -> Self {
        let bucket = |cause: &Cause| Bucket {
            cause: cause.clone(),
            broken: broken(cause, terms),
            count: 0,
            finding: None,
        };
        Self(known.iter().map(bucket).collect())
    }

    /// Whether it has a new cause, or is a better example of one that was found.
    pub fn would_keep(&self, finding: &Finding) -> bool {
        self.index_of(finding).is_none_or(|index| {
            let old = self.0[index].finding.as_ref();
            old.is_some_and(|old| finding.rank() < old.rank())
        })
    }

    /// A cause that the user listed may name any of the finding's explanations.
    pub fn index_of(&self, finding: &Finding) -> Option<usize> {
        let is_listed = |bucket: &Bucket| {
            bucket.finding.is_none() && bucket.cause.covers(finding.violation().1)
        };
        let same = (self.0.iter()).position(|bucket| bucket.cause.overlaps(&finding.cause));
        same.or_else(|| self.0.iter().position(is_listed))
    }

    /// The finding's bucket, if the user listed its cause.
    pub fn listed_for(&self, finding: &Finding) -> Option<usize> {
        (self.index_of(finding)).filter(|index| self.0[*index].finding.is_none())
    }

    /// Makes the finding its cause's example, and gives the bucket.
    pub fn keep(&mut self, finding: Finding, terms: &Terms) -> usize {
        let old = self.index_of(&finding);
        let bucket = Bucket {
            // What is counted under it from now on is what its printed name would cover.
            cause: finding.cause.clone(),
            // Until a new process shows it, the bug may be the warm process's, and must hide no other.
            broken: broken(&finding.cause, terms).filter(|_| finding.is_confirmed()),
            count: old.map_or(0, |index| self.0[index].count),
            finding: Some(finding),
        };
        match old {
            Some(index) => self.0[index] = bucket,
            None => self.0.push(bucket),
        }
        old.unwrap_or(self.0.len() - 1)
    }

    /// Worst first.
    pub fn findings(&self) -> Vec<Finding> {
        let counted = |bucket: &Bucket| {
            let (finding, count) = (bucket.finding.clone()?, bucket.count);
            Some(Finding { count, ..finding })
        };
        let mut all: Vec<_> = self.0.iter().filter_map(counted).collect();
        all.sort_by_cached_key(|f| (!f.is_confirmed(), f.harm, f.oddities(), Reverse(f.count)));
        all
    }

    /// The known causes that were met, and how often.
    pub fn known(&self) -> Vec<(String, u64)> {
        let met = (self.0.iter()).filter(|it| it.finding.is_none() && it.count > 0);
        met.map(|it| (it.cause.to_string(), it.count)).collect()
    }
}

pub(super) fn broken(cause: &Cause, terms: &Terms) -> Option<Arc<Terms>> {
    let profile = sighting::broken(&terms.profile, cause.rules()?)?;
    Some(terms.under_broken(profile).into())
}
