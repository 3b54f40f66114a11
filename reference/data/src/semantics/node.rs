//! Everything in which one real Node orders callbacks otherwise than another.

use serde::Serialize;

/// The APIs' JavaScript reads it as `host.node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeBehaviour {
    /// For what scripts can read or print, such as `process.version`; never for an order.
    pub major: u32,

    // libuv
    pub pending_rounds_after_poll: u8,
    /// The test for life moved from before the timers phase to after it.
    pub tests_life_after_timers: bool,
    /// Whether the due handles are collected before any runs.
    pub one_timers_pass: bool,

    // Timers and immediates
    /// Node 10 gives each list a libuv timer of its own.
    pub lists_share_one_handle: bool,
    /// In Node 10, `unref()` moves a timer to a libuv timer of its own.
    pub unref_keeps_timer_in_list: bool,
    /// Whether a timer converts to a number that `clearTimeout` accepts.
    pub timers_have_numbers: bool,
    /// Whether `timers/promises` rejects a delay that is no number.
    pub timer_promises_check_delay: bool,
    pub drains_between_timers: bool,
    pub drains_between_immediates: bool,
    /// Only work that an earlier drain left behind can tell.
    pub check_opens_with_drain: bool,

    // Rejections
    /// Whether a rejection is still reported once an earlier listener of its round handled it.
    pub rejection_round_is_fixed: bool,
    /// In Node 10 a round that reports only late handlers ends the drain.
    pub late_handlers_repeat: bool,
    pub unhandled_rejection_is_fatal: bool,

    // ES modules
    /// Whether an entry is read by the pool, and so runs in the poll phase.
    pub module_runs_in_poll: bool,
    /// The microtasks between a module's throw and the uncaught exception.
    pub module_failure_hops: u8,
    /// Whether `exit` listeners are told the 13 of an await that never settled.
    pub exit_listener_sees_unsettled_await: bool,

    // I/O
    pub file_jobs: FileJobs,
    /// Whether writes in a row with one callback share a tick.
    pub writes_share_ticks: bool,
    /// Whether a write with no callback still queues a tick.
    pub bare_write_queues_tick: bool,
    pub empty_random_bytes_is_synchronous: bool,
    /// Whether a socket that is destroyed before it has a handle emits `close`.
    pub unconnected_socket_closes: bool,
    pub emits_connection_attempt_failed: bool,
    /// Whether `abort()` marks the dependent signals before it calls any listener.
    pub abort_marks_dependents_first: bool,
}

/// How `readFile` and `writeFile` are cut into jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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

impl NodeBehaviour {
    /// `libuv` is the minor version of libuv 1.x.
    pub(super) fn of(major: u32, libuv: u32) -> Self {
        Self {
            major,
            pending_rounds_after_poll: if libuv >= 44 { 8 } else { 0 },
            tests_life_after_timers: libuv >= 45,
            one_timers_pass: libuv >= 48,
            lists_share_one_handle: major > 10,
            unref_keeps_timer_in_list: major > 10,
            timers_have_numbers: major > 10,
            timer_promises_check_delay: major >= 20,
            drains_between_timers: major > 10,
            drains_between_immediates: major > 10,
            check_opens_with_drain: (12..26).contains(&major),
            rejection_round_is_fixed: major >= 20,
            late_handlers_repeat: major > 10,
            unhandled_rejection_is_fatal: major >= 18,
            module_runs_in_poll: major < 22,
            module_failure_hops: match major {
                ..=17 => 2,
                18 | 19 => 6,
                20 | 21 => 3,
                _ => 4,
            },
            exit_listener_sees_unsettled_await: major >= 22,
            file_jobs: match major {
                ..=10 => FileJobs::SmallReads,
                11..=17 => FileJobs::SmallPromiseReads,
                18..=25 => FileJobs::Stepwise,
                _ => FileJobs::Fused,
            },
            writes_share_ticks: major > 10,
            bare_write_queues_tick: major < 20,
            empty_random_bytes_is_synchronous: major >= 18,
            unconnected_socket_closes: major >= 12,
            emits_connection_attempt_failed: major >= 20,
            abort_marks_dependents_first: major >= 22,
        }
    }
}
