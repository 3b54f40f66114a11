//! From violations to findings: one small, confirmed and diagnosed program for each cause.

mod backlog;
mod buckets;
mod diagnosis;
mod forcing;
mod investigation;
mod issue;
mod ledger;
mod likeness;
mod sample;
mod save;
mod sorter;
mod trials;

use std::path::PathBuf;

use loop_litmus_generator::Script;
use loop_litmus_reports::{Cause, Cell, Output, Violation};
use loop_litmus_steer::shake::Pauses;
use serde::Serialize;

pub(super) use ledger::Ledger;

use self::trials::Way;
use crate::check::ModelError;
use crate::check::sighting::{Harm, Rate};

/// A finding that real Node printed too.
#[derive(Clone, Debug, Serialize)]
pub struct Overruled {
    /// Of the program that it was shrunk from.
    pub seed: String,
    #[serde(flatten)]
    pub error: ModelError,
}

/// A schedule under which new processes showed a finding at least 9 times in 10.
#[derive(Clone, Debug)]
pub struct Forced {
    /// Empty if the program needs none.
    pub pauses: Pauses,
    pub rate: Rate,
}

impl Forced {
    fn by(way: &Way, rate: Rate) -> Self {
        let pauses = match way {
            Way::Shaken(pauses) => pauses.clone(),
            Way::Quick | Way::Cold => Pauses::default(),
        };
        Self { pauses, rate }
    }
}

/// One cause, with the best program found for it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub cause: Cause,
    pub harm: Harm,
    pub script: Script,
    /// Of the program that `script` was shrunk from.
    pub seed: u64,
    /// How that program ran.
    pub lane: &'static str,
    /// Its legal orders and the one impossible output, diagnosed.
    pub cell: Cell,
    /// How many cold runs of `script` showed it. No runs at all if the fuzzer was stopped first.
    pub cold: Rate,
    pub forced: Option<Forced>,
    pub is_shrunk: bool,
    /// Whether the run was told of known causes, one of which this may be until it is confirmed.
    pub may_be_known: bool,
    /// How many of the run's violations were put down to this cause.
    pub count: u64,
    /// The saved case. Its Markdown has the same name, with `.md`.
    pub file: Option<PathBuf>,
}

impl Finding {
    pub fn violation(&self) -> (&Output, &Violation) {
        let first = self.cell.violations().next();
        first.expect("a finding is made from a violation")
    }

    pub fn lines(&self) -> usize {
        self.script.to_string().lines().count()
    }

    /// Whether a new process has shown it, plain or shaken.
    pub fn is_confirmed(&self) -> bool {
        self.cold.hits > 0 || self.forced.is_some()
    }

    /// Its schedule, if it takes one to repeat.
    pub fn needed_pauses(&self) -> Option<&Forced> {
        self.forced.as_ref().filter(|it| !it.pauses.0.is_empty())
    }

    /// What happens, and the rule that says what should.
    pub fn title(&self) -> String {
        let happens = self.violation().1.title();
        match self.cause.rules() {
            Some([rule]) => format!("{happens}, against the rule: {}", rule.sentence),
            _ => happens,
        }
    }

    /// How well it repeats, in words.
    pub fn repeats(&self) -> String {
        let plainly = self.repeats_plainly();
        match self.needed_pauses() {
            Some(Forced { pauses, rate }) => format!("{plainly}; {rate} with --pauses {pauses}"),
            None => plainly,
        }
    }

    fn repeats_plainly(&self) -> String {
        let Self { cold, lane, .. } = self;
        match cold {
            Rate { runs: 0, .. } => {
                format!("seen {lane}; the run was stopped before it was tried again")
            }
            Rate { hits: 0, .. } => {
                format!("intermittent: seen {lane}, then in {cold} cold runs")
            }
            _ if cold.is_intermittent() => format!("intermittent: {cold} cold runs"),
            _ => format!("{cold} cold runs"),
        }
    }

    /// How many things its program does that few programs do. A bug that needs none hurts more.
    fn oddities(&self) -> usize {
        const ODD: [&str; 8] = [
            "block(",
            ".unref()",
            ".refresh()",
            "MessageChannel",
            "randomBytes(0",
            "'uncaughtException'",
            "'rejectionHandled'",
            "'beforeExit'",
        ];
        let source = self.script.to_string();
        ODD.iter().filter(|odd| source.contains(*odd)).count()
    }

    /// Lower is a better example of its cause.
    fn rank(&self) -> impl Ord {
        (
            !self.is_confirmed(),
            !self.is_shrunk,
            self.forced.is_none(),
            self.cold.is_intermittent(),
            self.lines(),
        )
    }

    /// Whether another program of its cause is worth confirming, as it may then rank higher.
    fn may_yield_to(&self, other: &Self) -> bool {
        !self.is_confirmed() || !self.is_shrunk || 2 * other.lines() <= self.lines() + 1
    }
}
