//! Hashes a state, and finds the clock readings that it still refers to.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Anchor;

/// Anchors are numbered differently on each path, so they are set aside and hashed by rank.
#[derive(Default)]
pub(super) struct Fingerprint {
    bytes: Vec<u8>,
    anchors: Vec<Anchor>,
}

impl Hasher for Fingerprint {
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn write_i128(&mut self, anchor: i128) {
        self.anchors.push(Anchor(anchor as u32));
    }

    fn finish(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.bytes);
        hasher.finish()
    }
}

impl Fingerprint {
    /// The hash of `state`, its size, and its live anchors, sorted.
    pub fn of(state: &impl Hash) -> (u64, usize, Vec<Anchor>) {
        let mut print = Self {
            bytes: Vec::with_capacity(1024),
            anchors: Vec::new(),
        };
        state.hash(&mut print);
        let mentions = std::mem::take(&mut print.anchors);
        let mut live = mentions.clone();
        live.sort_unstable();
        live.dedup();
        for anchor in mentions {
            print.write_u16(live.partition_point(|other| *other < anchor) as u16);
        }
        (print.finish(), print.bytes.len(), live)
    }
}
