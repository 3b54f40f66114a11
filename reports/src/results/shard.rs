//! One part of a run that several machines share.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The `I/N` of `--shard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shard {
    /// Counted from 1.
    pub index: u64,
    pub total: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, total: 1 };

    /// Whether the item at this position, counted from 0, belongs to the shard.
    pub fn holds(self, position: u64) -> bool {
        position % self.total == self.index - 1
    }

    pub fn keep_own<T>(self, items: &mut Vec<T>) {
        let mut positions = 0..;
        items.retain(|_| positions.next().is_some_and(|at| self.holds(at)));
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (index, total) = text.split_once('/')?;
            let (index, total) = (index.parse().ok()?, total.parse().ok()?);
            (1..=total)
                .contains(&index)
                .then_some(Self { index, total })
        };
        parse().ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}
