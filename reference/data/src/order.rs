//! One output that a program may legally print.

use serde::{Deserialize, Serialize};

use crate::{Ending, Printed, Schedule};

/// A legal output, and a schedule that brings it about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// Both streams. `<n>` stands for a number that depends on a clock or on chance.
    pub lines: Vec<String>,
    pub exit_code: i32,
    /// The uncaught error that it ends with, in one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// At most this much unexplained time is needed, beyond what the program's first order needs.
    pub stall_ms: u64,
    pub schedule: Schedule,
    pub evidence: Evidence,
    /// The lines of a judged output that were taken for the runtime's report of a fatal error.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
    /// It comes from a list of what Node printed, so its stall and its schedule are not known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_stored: bool,
}

/// What shows that a legal order really happens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    #[default]
    Neither,
    /// Real Node printed it when steered.
    Witnessed,
    /// The runtime printed it of its own accord.
    Seen,
}

impl Order {
    /// An order that needs no stall, and has no evidence yet.
    pub fn new(lines: Vec<String>, exit_code: i32, schedule: Schedule) -> Self {
        Self {
            lines,
            exit_code,
            schedule,
            ..Self::default()
        }
    }

    pub fn printed(&self) -> Printed<'_> {
        Printed {
            lines: &self.lines,
            ending: Ending::Exited(self.exit_code),
        }
    }

    /// Whether both print the same, however they come about.
    pub fn prints_as(&self, other: &Self) -> bool {
        self.printed() == other.printed()
    }
}
