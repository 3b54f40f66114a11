//! The words of `hunt --vary`.

use serde::{Deserialize, Serialize};

/// What is varied, and so what a flaky test depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    #[default]
    Delays,
    Clock,
    Random,
    Order,
    Zone,
    Split,
}

impl Cause {
    pub const ALL: [Self; 6] = [
        Self::Delays,
        Self::Clock,
        Self::Random,
        Self::Order,
        Self::Zone,
        Self::Split,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Delays => "delays",
            Self::Clock => "clock",
            Self::Random => "random",
            Self::Order => "order",
            Self::Zone => "zone",
            Self::Split => "split",
        }
    }
}
