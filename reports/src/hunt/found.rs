//! A hunt's results, as its JSON has them.

use loop_litmus_data::Schedule;
use serde::Serialize;

use crate::Timeline;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Hunt {
    pub version: u32,
    pub command: String,
    /// As text, since it may be too large for a number in JavaScript.
    pub seed: String,
    pub max_stall_ms: u32,
    /// Under a schedule; without the plain run and shrinking.
    pub runs: u32,
    /// That a runner reported; 0 with no runner.
    pub tests: usize,
    /// The most Node processes that one run steered.
    pub processes: usize,
    /// Where something could be delayed.
    pub points: usize,
    pub interrupted: bool,
    /// The smallest delay first.
    pub failures: Vec<Flake>,
    /// What fails plainly, every time.
    pub broken: Vec<Broken>,
    /// A runner's own time-outs, which the delays ran down. They are not flakes.
    pub time_outs: Vec<Flake>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Flake {
    /// Its name in the runner, or else the command.
    pub test: String,
    pub file: Option<String>,
    pub message: String,
    pub thrown_at: Option<Site>,
    /// Its delays are longer than the smallest, so that it replays on a busy machine.
    pub schedule: Schedule,
    /// The smallest delay that was seen to fail, over all its points.
    pub stall_ms: u64,
    pub delays: usize,
    /// 0 for a plain run.
    pub first_run: u32,
    /// In how many of how many replays it failed again.
    pub replays: (u32, u32),
    /// For each delay, what completes "fails when".
    pub when: Vec<String>,
    pub sites: Vec<Site>,
    #[serde(skip)]
    pub timelines: Vec<Timeline>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Site {
    pub file: String,
    pub line: u32,
    /// `delayed`, `overtaking` or `thrown`.
    pub role: String,
    pub call: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Broken {
    pub test: String,
    pub file: Option<String>,
    pub message: String,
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
}
