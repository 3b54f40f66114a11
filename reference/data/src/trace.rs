//! How an order arises, step by step.

use serde::Serialize;

use crate::Site;

/// One run of a program, a callback at a time.
#[derive(Clone, Debug, Serialize)]
pub struct Trace {
    pub steps: Vec<Step>,
    pub exit_code: i32,
}

/// One callback: the main script, a timer, a tick, a single microtask.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// Names the same callback in every trace of a program.
    pub id: u64,
    /// 0 before the loop starts.
    pub iteration: u32,
    /// `main`, `timers`, `pending`, `poll`, `check`, `close`, `beforeExit` or `exit`; in a
    /// browser `main`, `task` or `rendering`.
    pub phase: &'static str,
    /// The queue that held it, such as `timers`, `immediates`, `ticks`, `microtasks` or `pool`.
    pub queue: &'static str,
    /// What it is, such as "10 ms timer" or "fs.readFile".
    pub label: String,
    /// The line that scheduled it.
    pub site: Option<Site>,
    pub printed: Vec<String>,
    /// The races that were decided since the step before.
    pub races: Vec<Race>,
    /// Every queue, as the callback left it.
    pub queues: Vec<QueueContents>,
}

/// A point where the loop could have gone another way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Race {
    /// Such as "the 1 ms timer of line 1 was not yet due when the loop started".
    pub decided: String,
    /// What could have happened instead.
    pub otherwise: Vec<String>,
}

/// The callbacks that wait in one queue, next first.
#[derive(Clone, Debug, Serialize)]
pub struct QueueContents {
    pub queue: &'static str,
    /// Each as a label and the line that scheduled it.
    pub waiting: Vec<(String, Option<Site>)>,
}
