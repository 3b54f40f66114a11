//! State merging: a state is not searched if an earlier one allowed all that it does.

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::path::Path;
use crate::world::Snapshot;

pub(super) struct Seen {
    /// Whether the time and the stall at which a state is reached count too.
    timed: bool,
    states: FxHashMap<u64, Vec<Snapshot>>,
    bytes: usize,
}

impl Seen {
    pub fn new(timed: bool) -> Self {
        Self {
            timed,
            states: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// Remembers the state of a path at a fork, unless it is needless.
    pub fn is_new(&mut self, state: u64, path: &Path, budget: &mut Budget) -> bool {
        let snapshot = path.world.snapshot();
        let known = self.states.entry(state).or_default();
        budget.spend(known.len() as u64 / 8);
        if known
            .iter()
            .rev()
            .any(|earlier| earlier.covers(&snapshot, self.timed))
        {
            return false;
        }
        known.retain(|earlier| !snapshot.covers(earlier, self.timed));
        known.push(snapshot);
        self.bytes += path.bytes;
        budget.note_memory(self.bytes);
        true
    }
}

/// Bounds on time, which a path must keep.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bounds {
    /// In all, so the calmest order's own stall is included.
    pub stall: Option<u64>,
    pub elapsed: Option<u64>,
}

impl Bounds {
    pub fn is_timed(self) -> bool {
        self.stall.is_some() || self.elapsed.is_some()
    }

    pub fn allow(self, path: &Path) -> bool {
        self.stall.is_none_or(|most| path.world.stall() <= most)
            && self.elapsed.is_none_or(|most| path.world.elapsed() <= most)
    }
}
