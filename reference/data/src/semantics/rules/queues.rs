//! The rules of ticks, microtasks and promises.

use super::{Grade, Opposite, Rule};
use crate::semantics::{Break, Platform};

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "sync-first",
        sentence: "A callback runs to its end before anything that it queued.",
        source: "ECMA-262, Jobs",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::None,
    },
    Rule {
        name: "ticks-before-microtasks",
        sentence: "After a callback, queued ticks run before promise jobs and other microtasks.",
        source: "Node docs, process: when to use queueMicrotask() vs. process.nextTick()",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::MicrotasksBeforeTicks),
    },
    Rule {
        name: "ticks-run-out",
        sentence: "The tick queue runs in order until it is empty, new ticks included, before any microtask.",
        source: "Node docs, process.nextTick()",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::MicrotasksBetweenTicks),
    },
    Rule {
        name: "microtasks-run-out",
        sentence: "The microtask queue runs until it is empty before any tick that a microtask queued.",
        source: "Node, lib/internal/process/task_queues.js, processTicksAndRejections",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::TicksBetweenMicrotasks),
    },
    Rule {
        name: "drain-repeats",
        sentence: "Ticks queued by microtasks still run before the loop goes on.",
        source: "Node docs, process.nextTick()",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::DrainRunsOnce),
    },
    Rule {
        name: "one-microtask-queue",
        sentence: "queueMicrotask callbacks and promise jobs share one first-in, first-out queue.",
        source: "Node docs, globals: queueMicrotask()",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::QueueMicrotaskIsLate),
    },
    Rule {
        name: "promise-hops",
        sentence: "then and await take one microtask; resolving a promise with another takes two more.",
        source: "ECMA-262, NewPromiseResolveThenableJob and Await",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::None,
    },
    Rule {
        name: "finally-hops",
        sentence: "A promise from finally() settles in the third microtask after the one that it waits for.",
        source: "ECMA-262, Promise.prototype.finally",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::FinallyIsQuick),
    },
    Rule {
        name: "emit-is-synchronous",
        sentence: "An emitter calls its listeners at once, in the order in which they were added.",
        source: "Node docs, events: asynchronous vs. synchronous",
        grade: Grade::Documented,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::EmitIsDeferred),
    },
    Rule {
        name: "write-callback-is-a-tick",
        sentence: "The callback of a write that finished at once is a tick.",
        source: "Node, lib/internal/streams/writable.js, onwrite",
        grade: Grade::Built,
        platform: Platform::Node,
        opposite: Opposite::Break(Break::WriteCallbackAtOnce),
    },
];
