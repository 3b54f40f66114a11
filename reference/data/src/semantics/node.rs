//! Everything in which one real Node orders callbacks otherwise than another.

use serde::Serialize;

use super::sockets::SocketBehaviour;
use super::{Libuv, Release, System, SystemBehaviour};

/// The APIs' JavaScript reads it as `host.node`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeBehaviour {
    /// For what scripts can read or print, such as `process.version`; never for an order.
    pub major: u32,

    /// Whether other programs ran in the process first, so that a delayed task of V8's can fall
    /// due at any time. True of no release's profile.
    pub is_old_process: bool,

    // libuv
    pub pending_rounds_after_poll: u8,
    /// The test for life moved from before the timers phase to after it.
    pub tests_life_after_timers: bool,
    /// libuv 1.45.0 alone runs the opening timers phase of a loop that nothing keeps alive.
    pub dead_loop_runs_timers: bool,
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

    // Rejections and exceptions
    /// Whether a rejection is still reported once an earlier listener of its round handled it.
    pub rejection_round_is_fixed: bool,
    /// In Node 10 a round that reports only late handlers ends the drain.
    pub late_handlers_repeat: bool,
    pub unhandled_rejection_is_fatal: bool,
    /// Whether what an `EventTarget`'s listener throws is thrown again in a tick, or is emitted
    /// at once as the `error` of `process`.
    pub listener_error_waits_for_tick: bool,

    // ES modules
    /// Whether an entry is read by the pool, and so runs in the poll phase.
    pub module_runs_in_poll: bool,
    /// Whether an entry with no top-level await in its graph runs at once, and not as a microtask.
    pub module_without_await_is_script: bool,
    /// Whether a throw of imported CommonJS also leaves a rejection that nothing handles.
    pub common_js_failure_rejects_twice: bool,
    /// The microtasks between a module's throw and the uncaught exception.
    pub module_failure_hops: u8,
    /// Whether `exit` listeners are told the 13 of an await that never settled.
    pub exit_listener_sees_unsettled_await: bool,

    // I/O
    pub file_jobs: FileJobs,
    /// Whether a zlib call ends its stream in the job that takes the input.
    pub zlib_finishes_at_once: bool,
    /// Whether writes in a row with one callback share a tick.
    pub writes_share_ticks: bool,
    /// Whether a write with no callback still queues a tick.
    pub bare_write_queues_tick: bool,
    /// Whether `events.once` is an async function, which costs one more microtask.
    pub once_is_async: bool,
    pub empty_random_bytes_is_synchronous: bool,
    /// Whether a socket that is destroyed before it has a handle emits `close`.
    pub unconnected_socket_closes: bool,
    pub emits_connection_attempt_failed: bool,
    /// Whether a port is an `EventTarget`, which handles what its listeners throw, or an emitter.
    pub port_is_event_target: bool,
    /// Whether a port can still send between `close()` and the close phase.
    pub closing_port_sends: bool,
    /// Whether `abort()` marks the dependent signals before it calls any listener.
    pub abort_marks_dependents_first: bool,
    /// Whether `AbortSignal.timeout` takes a delay of 0.
    pub signal_timeout_takes_zero: bool,
    /// Whether `events.listenerCount` is known to count the listeners of an `EventTarget`.
    pub counts_listeners_of_targets: bool,
    /// Whether exiting joins the pool's threads before OpenSSL is freed (nodejs/node#35021).
    pub exit_waits_for_pool: bool,
    pub sockets: SocketBehaviour,
    pub system: SystemBehaviour,
}

/// How `readFile` and `writeFile` are cut into jobs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum FileJobs {
    /// As `Fused`, but a read that fails takes a job of its own, and so does the close after it.
    FusedUnlessReadFails,
    /// A small read or write is one job.
    Fused,
    /// A small read is one job.
    FusedReads,
    /// Open, stat, 512 KiB reads, close.
    Stepwise,
    /// As `Stepwise`, but the promise form reads 16 KiB at a time, until a read finds nothing.
    SmallPromiseReads,
    /// As `SmallPromiseReads`, and the callback form reads 8 KiB at a time.
    SmallReads,
}

impl FileJobs {
    pub fn fuses_writes(self) -> bool {
        matches!(self, Self::Fused | Self::FusedUnlessReadFails)
    }

    pub fn fuses_reads(self) -> bool {
        self.fuses_writes() || self == Self::FusedReads
    }
}

impl NodeBehaviour {
    /// Each change is keyed on the releases that brought it, as [`Release::has`] reads them.
    pub(super) fn of(release: Release, libuv: Libuv) -> Self {
        let major = release.0;
        Self {
            major,
            is_old_process: false,
            pending_rounds_after_poll: if libuv >= Libuv::V1_44_2 { 8 } else { 0 },
            tests_life_after_timers: libuv >= Libuv::V1_45_0,
            dead_loop_runs_timers: libuv == Libuv::V1_45_0,
            one_timers_pass: libuv >= Libuv::V1_48,
            lists_share_one_handle: major > 10,
            unref_keeps_timer_in_list: major > 10,
            timers_have_numbers: release.has(&[(12, 19), (14, 9)]),
            timer_promises_check_delay: release.has(&[(20, 18), (22, 8)]),
            drains_between_timers: major > 10,
            drains_between_immediates: major > 10,
            check_opens_with_drain: release.has(&[(12, 22), (14, 6)]) && !release.has(&[(26, 4)]),
            rejection_round_is_fixed: release.has(&[(20, 15), (22, 2)]),
            late_handlers_repeat: major > 10,
            unhandled_rejection_is_fatal: major >= 15,
            listener_error_waits_for_tick: major >= 16,
            module_runs_in_poll: !release.has(&[(22, 18), (24, 3)]),
            module_without_await_is_script: release.has(&[(26, 14)]),
            common_js_failure_rejects_twice: release.has(&[(14, 8)]) && major < 22,
            module_failure_hops: module_failure_hops(release),
            exit_listener_sees_unsettled_await: release.has(&[(22, 15), (23, 10)]),
            file_jobs: match major {
                ..=10 => FileJobs::SmallReads,
                _ if !release.has(&[(14, 18), (15, 12)]) => FileJobs::SmallPromiseReads,
                _ if release.has(&[(26, 14)]) => FileJobs::FusedUnlessReadFails,
                _ if release.has(&[(26, 9)]) => FileJobs::Fused,
                _ if release.has(&[(26, 8)]) => FileJobs::FusedReads,
                _ => FileJobs::Stepwise,
            },
            zlib_finishes_at_once: release.has(&[(26, 14)]),
            writes_share_ticks: major > 10,
            bare_write_queues_tick: !release.has(&[(20, 10)]),
            empty_random_bytes_is_synchronous: major >= 15,
            once_is_async: release.has(&[(14, 17)]),
            unconnected_socket_closes: major >= 12,
            emits_connection_attempt_failed: release.has(&[(20, 12), (21, 6)]),
            port_is_event_target: release.has(&[(14, 7)]),
            closing_port_sends: match major {
                14 => release < Release(14, 19, 2),
                _ => !release.has(&[(16, 15), (17, 8)]),
            },
            abort_marks_dependents_first: release.has(&[(22, 10)]),
            signal_timeout_takes_zero: release.has(&[(18, 13), (19, 1)]),
            counts_listeners_of_targets: release.has(&[(24, 16), (25, 9)]),
            exit_waits_for_pool: release.has(&[(12, 19), (14, 10)]),
            sockets: SocketBehaviour::of(release, libuv),
            system: SystemBehaviour::of(System::Linux),
        }
    }
}

/// Node's loader gains or loses an async function every few releases.
fn module_failure_hops(Release(major, minor, _): Release) -> u8 {
    match (major, minor) {
        (..=13, _) | (14, 6 | 7) => 2,
        (16, 18..) | (18, 9..=12) | (19, 0) => 8,
        (16, 12..) | (17 | 19, _) | (18, ..=18) => 6,
        (20, ..=2) => 5,
        (22, 4..) | (23..=25, _) | (26, ..=13) => 4,
        _ => 3,
    }
}
