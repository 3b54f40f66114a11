//! A time that a loop can add to, but not compare or subtract.

use std::hash::{Hash, Hasher};

/// A reading of the clock, numbered in order. Anchor 0 is the start, so a concrete time is an
/// offset from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Anchor(pub(super) u32);

/// Nothing else in a loop's state is an `i128`, which is how a fingerprint finds the anchors.
impl Hash for Anchor {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_i128(i128::from(self.0));
    }
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Time {
    anchor: Anchor,
    offset: u64,
}

impl Time {
    pub fn at(anchor: Anchor, offset: u64) -> Self {
        Self { anchor, offset }
    }

    pub fn plus(self, ms: u32) -> Self {
        Self {
            offset: self.offset + u64::from(ms),
            ..self
        }
    }

    /// Times with the same anchor are ordered by their offsets, in every world.
    pub fn parts(self) -> (Anchor, u64) {
        (self.anchor, self.offset)
    }

    pub(super) fn from_millis(ms: u64) -> Self {
        Self::at(Anchor(0), ms)
    }

    pub(super) fn millis(self) -> u64 {
        self.offset
    }
}
