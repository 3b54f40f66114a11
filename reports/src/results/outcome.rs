//! What a result means for CI, once the baseline and the policy have had their say.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The gate's word on one cell. The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Skipped,
    Legal,
    /// The baseline lists it.
    Known,
    UnlikeNode,
    /// A violation that breaks no documented rule, where only those count.
    Quirk,
    /// It differed from the baseline, and the reruns did not bear that out.
    Unconfirmed,
    NoVerdict,
    /// Legal but unlike Node, where that counts.
    UnlikeNodeDenied,
    /// The baseline lists it, and it no longer fails.
    Fixed,
    /// The baseline lists it, and it fails in another way.
    Changed,
    Violation,
    Error,
}

/// How much an outcome weighs. The worst comes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Pass,
    Warning,
    NoVerdict,
    Failure,
    Error,
}

impl Outcome {
    pub fn level(self) -> Level {
        match self {
            Self::Skipped | Self::Legal | Self::Known => Level::Pass,
            Self::UnlikeNode | Self::Quirk | Self::Unconfirmed => Level::Warning,
            Self::NoVerdict => Level::NoVerdict,
            Self::UnlikeNodeDenied | Self::Fixed | Self::Changed | Self::Violation => {
                Level::Failure
            }
            Self::Error => Level::Error,
        }
    }

    /// "107 violations", "3 known".
    pub fn counted(self, count: usize) -> String {
        match self {
            _ if count == 1 => format!("1 {self}"),
            Self::Violation | Self::Quirk => format!("{count} {self}s"),
            Self::Fixed => format!("{count} now pass"),
            Self::Changed => format!("{count} fail differently"),
            _ => format!("{count} {self}"),
        }
    }

    /// What the gate's word means, where the result alone does not show it.
    pub fn meaning(self) -> Option<&'static str> {
        Some(match self {
            Self::Known => "The baseline lists this result.",
            Self::Quirk => "No documented rule need be broken, so this is only a warning.",
            Self::Unconfirmed => {
                "This differs from the baseline, but too rarely in the reruns to fail the gate."
            }
            Self::Fixed => {
                "The failure in the baseline no longer happens. Remove it with --update-baseline."
            }
            Self::Changed => {
                "The baseline lists another failure. If this one is expected, run --update-baseline."
            }
            _ => return None,
        })
    }
}

impl Level {
    pub fn passes(self) -> bool {
        self <= Self::Warning
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Skipped => "skipped",
            Self::Legal => "legal",
            Self::Known => "known",
            Self::UnlikeNode | Self::UnlikeNodeDenied => "unlike Node",
            Self::Quirk => "quirk",
            Self::Unconfirmed => "unconfirmed",
            Self::NoVerdict => "no verdict",
            Self::Fixed => "now passes",
            Self::Changed => "fails differently",
            Self::Violation => "violation",
            Self::Error => "could not run",
        })
    }
}
