//! What the search answers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Excuse, Order, Site};

/// What gave a verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EngineName {
    /// The Rust loop.
    #[default]
    Model,
    /// An unmodified Node under steering.
    Node,
}

impl fmt::Display for EngineName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Model => "the model",
            Self::Node => "the Node engine",
        })
    }
}

/// The legal orders of a program, calmest first.
#[derive(Clone, Debug)]
pub struct Exploration {
    pub orders: Vec<Order>,
    /// Why the list may be incomplete. `None` means that it is complete.
    pub incomplete: Option<NoVerdict>,
    /// Things that a reader should know, such as a clock that the program reads.
    pub notes: Vec<String>,
}

/// The ruling on one observation.
#[derive(Clone, Debug)]
pub enum Verdict {
    Legal(Order),
    Violation(Violation),
    None(NoVerdict),
}

impl Verdict {
    /// What kept it from being a violation, if anything but a limit did.
    pub fn excuse(&self) -> Option<Excuse> {
        match self {
            Self::None(why) => why.excuse(),
            Self::Legal(_) | Self::Violation(_) => None,
        }
    }
}

/// An observation that no schedule prints.
#[derive(Clone, Debug)]
pub struct Violation {
    /// The observation's lines as they were compared: masked, and without the runtime's own.
    pub observed: Vec<String>,
    /// Index into `observed` of the first impossible line. Equal to its length when the lines
    /// are possible and the end is not: lost lines, a hang, a wrong exit code.
    pub line: usize,
    /// The lines that could have come there.
    pub expected_lines: Vec<String>,
    /// The exit codes with which the program could have ended there.
    pub expected_exits: Vec<i32>,
    /// A legal order that shares the longest prefix with the observation.
    pub nearest: Option<Order>,
    /// Set when only a bound on time convicts: `--max-stall`, or the stopwatch.
    pub bound: Option<String>,
    /// The queue whose callback printed the impossible line, where the loop knows that line.
    pub found_queue: Option<String>,
    /// The queue whose callback prints that line of `nearest`.
    pub expected_queue: Option<String>,
}

/// Why there is no verdict. Neither kind is a pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum NoVerdict {
    /// A budget ran out, the search was cut, or a clock or chance may steer the program.
    Inconclusive {
        reason: String,
        #[serde(skip)]
        excuse: Option<Excuse>,
    },
    /// The program uses something that the loop does not model.
    Unsupported {
        what: String,
        site: Option<Site>,
        #[serde(skip)]
        excuse: Option<Excuse>,
    },
}

impl NoVerdict {
    pub fn inconclusive(reason: impl Into<String>) -> Self {
        Self::Inconclusive {
            reason: reason.into(),
            excuse: None,
        }
    }

    pub fn blocked() -> Self {
        Self::inconclusive(
            "the program never ends: an open port or socket keeps the loop waiting for nothing",
        )
    }

    pub fn unsupported(what: impl Into<String>) -> Self {
        Self::unsupported_at(what, None)
    }

    pub fn unsupported_at(what: impl Into<String>, site: Option<Site>) -> Self {
        Self::Unsupported {
            what: what.into(),
            site,
            excuse: None,
        }
    }

    /// Marks it as the reason for which a mismatch is let pass.
    pub fn excused_by(mut self, kind: Excuse) -> Self {
        let (Self::Inconclusive { excuse, .. } | Self::Unsupported { excuse, .. }) = &mut self;
        *excuse = Some(kind);
        self
    }

    pub fn excuse(&self) -> Option<Excuse> {
        let (Self::Inconclusive { excuse, .. } | Self::Unsupported { excuse, .. }) = self;
        *excuse
    }
}

impl fmt::Display for NoVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Inconclusive { reason, .. } => write!(f, "inconclusive: {reason}"),
            Self::Unsupported {
                what, site: None, ..
            } => write!(f, "unsupported: {what}"),
            Self::Unsupported {
                what,
                site: Some(site),
                ..
            } => write!(f, "unsupported: {what} ({site})"),
        }
    }
}

/// What one calm simulated run shows about a program, before any real runtime is started.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The calmest order, or why the program has none (it never ends, or is unsupported).
    pub calmest: Result<Order, NoVerdict>,
    /// Whether it may print to stderr, so that both streams must be observed together.
    pub uses_stderr: bool,
    /// The first path that it writes to, if any.
    pub writes: Option<String>,
    /// The loop time at which that run ends.
    pub duration_ms: u64,
}
