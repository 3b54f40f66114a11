//! Everything in which one loop differs from another, as plain data.
//!
//! A field is true, or has its first variant, on today's Node. The other values are older
//! versions, or the breaks in the table of rules.

use super::BrowserRules;

/// Which loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Platform {
    Node,
    Browser,
}

/// One version of a loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Such as `node@20`, `node@18+libuv@1.48` or `browser`. It parses back to this profile.
    pub name: String,
    pub platform: Platform,
    /// The names in [`FEATURES`](super::FEATURES) that this version does not have.
    pub lacks: Vec<&'static str>,
    pub drain: DrainRules,
    pub phases: PhaseRules,
    pub timers: TimerRules,
    pub immediates: ImmediateRules,
    pub pool: PoolRules,
    pub handles: HandleRules,
    pub script: ScriptRules,
    pub browser: BrowserRules,
}

impl Profile {
    /// The phases that a trace can name, in the order in which the loop meets them.
    pub fn phases(&self) -> &'static [&'static str] {
        match self.platform {
            Platform::Node => &[
                "main",
                "timers",
                "pending",
                "poll",
                "check",
                "close",
                "beforeExit",
                "exit",
            ],
            Platform::Browser => &["main", "task", "rendering"],
        }
    }

    pub fn has(&self, feature: &str) -> bool {
        !self.lacks.contains(&feature)
    }

    /// Whether the body of an ES module entry runs in the poll phase, not before the loop.
    pub fn runs_modules_in_poll(&self) -> bool {
        self.phases.module_runs_in_poll
    }
}

/// Ticks, microtasks and rejections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrainRules {
    pub ticks_first: bool,
    pub ticks_run_out: bool,
    pub microtasks_run_out: bool,
    pub repeats: bool,
    pub rejections: RejectionTiming,
    /// Whether a rejection is still reported once an earlier listener of its round handled it.
    pub rejection_round_is_fixed: bool,
    /// In Node 10 a round that reports only late handlers ends the drain.
    pub late_handlers_repeat: bool,
    pub rejections_in_order: bool,
    pub module_body_is_microtask: bool,
}

/// When unhandled rejections are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionTiming {
    WhenQueuesAreEmpty,
    BeforeMicrotasks,
    AtEndOfPhase,
}

/// The order of libuv's phases, and the end of the loop's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PhaseRules {
    pub opens_with_timers: bool,
    pub dead_loop_is_skipped: bool,
    pub check_follows_poll: bool,
    /// libuv 1.45 moved the test for life from before the timers phase to after it.
    pub tests_life_after_timers: bool,
    /// libuv 1.48 collects the due handles before it runs any.
    pub one_timers_pass: bool,
    pub pending_rounds_after_poll: u8,
    pub throw_skips_drain: bool,
    pub before_exit_revives: bool,
    pub exit_runs_microtasks: bool,
    /// Whether an ES module entry is read by the pool, and so runs in the poll phase.
    pub module_runs_in_poll: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimerRules {
    /// Node 10 gives each list a libuv timer of its own.
    pub share_one_handle: bool,
    pub drain_between: bool,
    pub first_in_first_out: bool,
    pub earliest_list_first: bool,
    pub list_is_emptied: bool,
    pub now_is_frozen: bool,
    pub interval_rearms_after_callback: bool,
    pub refresh_moves_to_tail: bool,
    pub refresh_from_drain_is_lost: bool,
    pub unref_lets_loop_end: bool,
    pub unref_still_fires: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImmediateRules {
    pub drain_between: bool,
    pub first_in_first_out: bool,
    pub nested_wait_a_turn: bool,
    pub unref_lets_loop_end: bool,
    pub retry_takes_next_batch: bool,
    /// From Node 12 to 24. Only work that an earlier drain left behind can tell.
    pub check_opens_with_drain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolRules {
    pub drain_between: bool,
    pub batch_is_taken_once: bool,
    pub workers_are_limited: bool,
    pub chains_take_turns: bool,
    pub has_slow_lane: bool,
    pub file_jobs: FileJobs,
}

/// How `readFile` and `writeFile` are cut into jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileJobs {
    /// A small read or write is one job.
    Fused,
    /// Open, stat, 512 KiB reads, close.
    Stepwise,
    /// As `Stepwise`, but the promise form reads 16 KiB at a time, until a read finds nothing.
    SmallPromiseReads,
    /// As `SmallPromiseReads`, and the callback form reads 8 KiB at a time.
    SmallReads,
}

/// The pending and close phases, and message ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandleRules {
    pub pending_precedes_poll: bool,
    pub close_is_last_in_first_out: bool,
    pub close_follows_check: bool,
    pub ports_in_creation_order: bool,
    pub ports_follow_pool: bool,
    pub drain_between_messages: bool,
    pub port_takes_late_messages: bool,
}

/// What the JavaScript side of the APIs does. It reaches that side as `host.rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ScriptRules {
    /// For what scripts can read or print, such as `process.version`; never for an order.
    pub node_major: u32,
    pub delay_is_honoured: bool,
    pub least_delay_is_one: bool,
    pub delay_is_truncated: bool,
    pub clear_reaches_running_pass: bool,
    pub clear_reaches_running_batch: bool,
    pub refresh_revives: bool,
    /// In Node 10, `unref()` moves a timer to a libuv timer of its own.
    pub unref_keeps_timer_in_list: bool,
    pub one_microtask_queue: bool,
    pub finally_takes_three_hops: bool,
    pub timer_promises_add_no_hops: bool,
    pub emit_is_synchronous: bool,
    pub write_callback_is_tick: bool,
    /// Whether writes in a row with one callback share a tick.
    pub writes_share_ticks: bool,
    /// Whether a timer converts to a number that `clearTimeout` accepts.
    pub timers_have_numbers: bool,
    pub unhandled_rejection_is_fatal: bool,
    pub late_handler_is_reported: bool,
    pub uncaught_exception_is_fatal: bool,
    pub exit_drops_ticks: bool,
    pub explicit_exit_is_immediate: bool,
    /// The microtasks between a module's throw and the uncaught exception.
    pub module_failure_hops: u8,
    pub unsettled_await_fails: bool,
    /// Whether `exit` listeners are told the 13 of an await that never settled.
    pub exit_listener_sees_unsettled_await: bool,
    pub empty_random_bytes_is_synchronous: bool,
}
