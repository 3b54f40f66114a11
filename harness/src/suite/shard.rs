//! One part of a run that several machines share.

use std::str::FromStr;

/// The `I/N` of `--shard`: the I-th of N parts, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// Whether the item at this position, counted from 0, belongs to the shard.
    pub fn holds(self, position: u64) -> bool {
        position % self.count == self.index - 1
    }
}

impl From<Shard> for loop_litmus_reports::Shard {
    fn from(Shard { index, count }: Shard) -> Self {
        Self {
            index,
            total: count,
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (index, count) = text.split_once('/')?;
            let (index, count) = (index.parse().ok()?, count.parse().ok()?);
            (1..=count)
                .contains(&index)
                .then_some(Self { index, count })
        };
        parse().ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}
