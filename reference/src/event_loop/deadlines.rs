//! A priority queue of times that cannot all be compared without asking the world.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Bound;

use crate::world::{Anchor, Time};

/// Where an entry stands: by time, and then by when it was added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    anchor: Anchor,
    offset: u64,
    serial: u64,
}

impl Place {
    pub fn time(self) -> Time {
        Time::at(self.anchor, self.offset)
    }
}

/// Times that share an anchor are sorted here, so the world chooses only among each anchor's
/// first. Real times all share one, which makes this an ordinary sorted queue.
#[derive(Clone, Debug)]
pub(super) struct Deadlines<K> {
    entries: BTreeMap<Place, K>,
    serial: u64,
}

impl<K> Default for Deadlines<K> {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            serial: 0,
        }
    }
}

impl<K: Copy> Deadlines<K> {
    pub fn insert(&mut self, time: Time, key: K) -> Place {
        self.serial += 1;
        let (anchor, offset) = time.parts();
        let place = Place {
            anchor,
            offset,
            serial: self.serial,
        };
        self.entries.insert(place, key);
        place
    }

    pub fn remove(&mut self, place: Place) {
        self.entries.remove(&place);
    }

    /// Moves an entry to another time, and keeps its rank in a tie.
    pub fn postpone(&mut self, place: Place, time: Time) -> Place {
        let (anchor, offset) = time.parts();
        let moved = Place {
            anchor,
            offset,
            ..place
        };
        if let Some(key) = self.entries.remove(&place) {
            self.entries.insert(moved, key);
        }
        moved
    }

    /// The entries that might be first, in the order that breaks a tie.
    pub fn contenders(&self) -> (Vec<Time>, Vec<K>) {
        let mut heads = Vec::new();
        let mut next = self.entries.first_key_value();
        while let Some((place, key)) = next {
            heads.push((*place, *key));
            let end_of_anchor = Place {
                offset: u64::MAX,
                serial: u64::MAX,
                ..*place
            };
            next = self
                .entries
                .range((Bound::Excluded(end_of_anchor), Bound::Unbounded))
                .next();
        }
        heads.sort_by_key(|(place, _)| place.serial);
        heads
            .into_iter()
            .map(|(place, key)| (place.time(), key))
            .unzip()
    }
}

/// Serial numbers differ between paths that agree on everything else; only their order counts.
impl<K: Hash> Hash for Deadlines<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|(place, _)| place.serial);
        entries.len().hash(state);
        for (place, key) in entries {
            (place.time(), key).hash(state);
        }
    }
}
