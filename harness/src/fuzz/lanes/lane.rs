//! A lane takes programs, runs them in its own way, and gives judged results.

use std::collections::BTreeSet;

use loop_litmus_data::{Ending, Excuse, NoVerdict, Observation, Streams, Verdict};
use loop_litmus_steer::shake::Pauses;

use crate::error::Result;
use crate::fuzz::Generated;

/// Each lane has a thread of its own, with room for the judge.
pub trait Lane: Send {
    fn share(&self) -> Share;

    /// How many programs it likes to be given at once.
    fn batch_size(&self) -> usize;

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>>;
}

/// Which of a run's programs a lane takes. The warm and the cold lanes go through the same
/// sequence, each at its own pace, so they share time and not programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    All,
    /// Those that are safe to run warm, less a sample.
    Warm,
    /// The rest.
    Cold,
}

/// The worst run of a program, and the ruling on it.
#[derive(Clone, Debug)]
pub struct Judged {
    pub program: Generated,
    /// How it ran: `warm`, `cold`, `steered` or `shaken`.
    pub lane: &'static str,
    pub observation: Observation,
    pub verdict: Verdict,
    /// What that run was shaken with.
    pub pauses: Pauses,
    /// How many more runs it had, each under another schedule and legal.
    pub other_runs: u64,
    /// All that was let pass for this program, in any of its runs.
    pub excuses: BTreeSet<Excuse>,
}

impl Judged {
    pub fn new(
        program: Generated,
        lane: &'static str,
        seen: Observation,
        verdict: Verdict,
    ) -> Self {
        Self {
            excuses: verdict.excuse().into_iter().collect(),
            observation: seen,
            pauses: Pauses::default(),
            other_runs: 0,
            program,
            lane,
            verdict,
        }
    }

    pub(super) fn unobserved(program: Generated, lane: &'static str, why: NoVerdict) -> Self {
        let nothing = Observation::from_text("", Ending::Unknown, Streams::Stdout);
        Self::new(program, lane, nothing, Verdict::None(why))
    }

    pub(super) fn excused(mut self, excuses: impl IntoIterator<Item = Option<Excuse>>) -> Self {
        self.excuses.extend(excuses.into_iter().flatten());
        self
    }
}
