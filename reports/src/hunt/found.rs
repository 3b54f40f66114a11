//! A hunt's results, as its JSON has them.

use loop_litmus_data::Delays;
use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::explanation::{Explanation, Site};

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hunt {
    pub version: u32,
    pub command: String,
    /// As text, since it may be too large for a number in JavaScript.
    pub seed: String,
    pub max_stall_ms: u32,
    pub vary: Vec<Cause>,
    /// The text of `--only`.
    pub only: Option<String>,
    /// Under a schedule; without plain runs, controls and shrinking.
    pub runs: u32,
    pub seconds: f64,
    /// Of those, the runs that varied something, without controls and shrinking.
    pub search_seconds: f64,
    /// That a runner ran; 0 with no runner.
    pub tests: usize,
    /// Whether a test runner was loaded, though it may have run nothing.
    pub has_runner: bool,
    /// The most processes that one run steered.
    pub processes: usize,
    /// Where something could be varied.
    pub points: usize,
    /// Those that some run varied, and reached.
    pub points_tried: usize,
    /// Whether each point has also been tried with nothing else in its test to undo it.
    pub exhausted: bool,
    pub interrupted: bool,
    /// Whether `--time` ended it.
    pub out_of_time: bool,
    /// What passed the controls, or failed in a plain run. The smallest delay is first.
    pub failures: Vec<Flake>,
    /// Failures that the baseline lists.
    pub known: Vec<Flake>,
    /// What fails plainly, every time.
    pub broken: Vec<Broken>,
    /// A runner's own time-outs, which the delays ran down. They are not flakes.
    pub time_outs: Vec<Flake>,
    /// Failures that a control put down to something else. They are not flakes either.
    pub set_aside: Vec<SetAside>,
    pub unsteered: Vec<Unsteered>,
    /// The tests of the plain run.
    pub ran: Vec<TestTime>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Flake {
    /// Its name in the runner, or else the command.
    pub test: String,
    pub file: Option<String>,
    pub message: String,
    pub thrown_at: Option<Site>,
    pub cause: Cause,
    /// Its delays are longer than the smallest, so that it replays on a busy machine.
    pub schedule: Delays,
    /// The command that the schedule made fail again, if any did.
    pub again: Option<String>,
    /// The smallest delay that was seen to fail, over all its points.
    pub stall_ms: u64,
    pub delays: usize,
    /// Of a random value: it comes about once in so many runs.
    pub one_in: Option<u32>,
    /// Of an order: the test that it needs before it, or that spoils it.
    pub other_test: Option<String>,
    pub is_hang: bool,
    /// The runner tried the test again, and it passed.
    pub hidden_by_retry: bool,
    /// If the failure makes plain runs fail from then on, what completes "left behind:".
    pub left_behind: Option<String>,
    /// Of a known one: what the baseline says of it.
    pub reason: Option<String>,
    /// 0 for a plain run.
    pub first_run: u32,
    /// How far into the hunt it first failed, and how far it was confirmed and explained.
    pub seen_seconds: f64,
    pub seconds: f64,
    /// In how many of how many replays it failed again.
    pub replays: (u32, u32),
    #[serde(flatten)]
    pub explanation: Explanation,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Broken {
    pub test: String,
    pub file: Option<String>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SetAside {
    pub test: String,
    pub file: Option<String>,
    pub message: String,
    pub culprit: Culprit,
    /// What completes "not a flake:", or "not confirmed:".
    pub why: String,
    /// Whether the hunt could go on with this test.
    pub is_hunted: bool,
}

/// What a failure was due to, if not to a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Culprit {
    /// Being steered, with nothing varied.
    Overhead,
    /// Another run at the same time.
    Jobs,
    /// What an earlier run left behind.
    LeftOver,
    /// Any date but the real one.
    Date,
    /// It did not come again, or not on the real clock, or the hunt ended before its controls.
    Unconfirmed,
}

/// A process or a worker that was not steered, or whose runner was not heard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unsteered {
    pub command: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestTime {
    pub file: Option<String>,
    pub test: String,
    pub seconds: f64,
    pub is_skipped: bool,
}

/// What a hunt comes to, and so its exit code. Of several shards', the greatest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    NoFailure,
    Broken,
    /// It did not look at all that it was given.
    Unseen,
    Flaky,
    Interrupted,
}

impl Hunt {
    pub fn new(command: String, seed: u64, max_stall_ms: u32) -> Self {
        Self {
            version: VERSION,
            command,
            seed: seed.to_string(),
            max_stall_ms,
            ..Self::default()
        }
    }

    pub fn outcome(&self) -> Outcome {
        let is_unfinished =
            self.is_unhunted() || self.set_aside.iter().any(|aside| !aside.is_hunted);
        match () {
            () if self.interrupted => Outcome::Interrupted,
            () if !self.failures.is_empty() => Outcome::Flaky,
            () if self.ran_no_test() || !self.unsteered.is_empty() => Outcome::Unseen,
            () if !self.broken.is_empty() => Outcome::Broken,
            () if is_unfinished => Outcome::Unseen,
            () => Outcome::NoFailure,
        }
    }

    /// Whether nothing was steered, or the time was up before anything was varied.
    pub fn is_unhunted(&self) -> bool {
        self.processes == 0 || (self.out_of_time && self.runs <= 1)
    }

    pub fn ran_no_test(&self) -> bool {
        self.tests == 0 && (self.has_runner || self.only.is_some())
    }
}
