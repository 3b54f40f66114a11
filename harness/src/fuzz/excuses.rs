//! Counts the disagreements of a run that were let pass.

use std::collections::BTreeMap;
use std::sync::Mutex;

use loop_litmus_reference::Excuse;

use super::lock;

/// A short run may meet a rare excuse a few times by chance.
const ALWAYS_ALLOWED: u64 = 5;

#[derive(Debug, Default)]
pub struct Excuses(Mutex<BTreeMap<Excuse, u64>>);

impl Excuses {
    pub fn count(&self, excuse: Excuse) {
        *lock(&self.0).entry(excuse).or_default() += 1;
    }

    pub fn so_far(&self) -> BTreeMap<Excuse, u64> {
        lock(&self.0).clone()
    }
}

pub(super) fn is_too_often(count: u64, most_per_thousand: u64, programs: u64) -> bool {
    count > ALWAYS_ALLOWED + programs * most_per_thousand / 1000
}
