//! The rules of libuv's Windows loop, and those of the other tables that they replace.

use super::{Grade, Opposite, Rule};
use crate::semantics::{Break, Platform};

pub(super) const REPLACED: &[&str] = &[
    "close-is-last-in-first-out",
    "engine-tasks-wake-poll",
    "hang-up-follows-last-read",
    "one-accept-a-poll",
    "ports-are-polled",
    "ports-in-creation-order",
    "short-read-ends-the-turn",
];

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "completions-in-posting-order",
        sentence: "Poll takes the wake-ups of the ports and the pool once, and they run in the order of posting; one that their callbacks post waits behind immediates.",
        source: "libuv, src/win/async.c, uv_async_send; src/win/core.c, uv__poll",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::OtherNode(|node| node.system.has_completion_port = false),
    },
    Rule {
        name: "close-waits-for-requests",
        sentence: "A port with a wake-up on its way, or a socket with a request under way, closes only after a poll has given that back.",
        source: "libuv, src/win/async.c, uv__async_close; src/win/tcp.c, uv__tcp_close",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::CloseSkipsRequests),
    },
    Rule {
        name: "close-phase-runs-out",
        sentence: "The close phase runs the newest handle until none is left, so one that a close callback closes comes next.",
        source: "libuv, src/win/handle-inl.h, uv__process_endgames",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::CloseTakesListOnce),
    },
    Rule {
        name: "ready-requests-skip-poll",
        sentence: "A read or a connect that the system finishes at once runs in the next pending round, with no poll between.",
        source: "libuv, src/win/tcp.c, uv__tcp_queue_read and uv__tcp_try_connect",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::EveryRequestIsPolled),
    },
    Rule {
        name: "destroy-may-reset",
        sentence: "A socket that is destroyed before it has read to the end may reset its peer, which then loses what it had not read.",
        source: "libuv, src/win/tcp.c, uv__tcp_close",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::None,
    },
    Rule {
        name: "waits-end-on-a-tick",
        sentence: "A wait for a timer may last up to 16 ms too long, so timers that close together may fall due in one phase with no stall.",
        source: "libuv, src/win/core.c, uv__poll, which leaves the wait to the system's clock",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::OtherNode(|node| node.system.wait_overrun_ms = 0),
    },
];
