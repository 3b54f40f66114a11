//! The rules of the browser's loop.

use super::{Grade, Opposite, Rule};
use crate::semantics::{Break, Platform};

const fn rule(
    name: &'static str,
    sentence: &'static str,
    source: &'static str,
    opposite: Opposite,
) -> Rule {
    Rule {
        name,
        sentence,
        source,
        grade: Grade::Documented,
        platform: Platform::Browser,
        opposite,
    }
}

pub(super) const RULES: &[Rule] = &[
    rule(
        "task-then-microtasks",
        "Whenever a script or callback returns and leaves the stack empty, the microtasks run before any other task.",
        "HTML, clean up after running script",
        Opposite::Break(Break::NoCheckpointAfterTask),
    ),
    rule(
        "checkpoint-runs-out",
        "A microtask checkpoint runs until the queue is empty, new microtasks included.",
        "HTML, perform a microtask checkpoint",
        Opposite::Break(Break::CheckpointLeavesNewMicrotasks),
    ),
    rule(
        "window-microtask-queue",
        "Promise jobs, queueMicrotask callbacks and mutation observers share one first-in, first-out queue.",
        "HTML, event loops: microtask queue",
        Opposite::Break(Break::QueueMicrotaskIsLate),
    ),
    rule(
        "checkpoint-between-listeners",
        "When a task fires an event, microtasks run between its listeners.",
        "Web IDL, call a user object's operation; HTML, clean up after running script",
        Opposite::Break(Break::NoCheckpointBetweenListeners),
    ),
    rule(
        "no-checkpoint-in-dispatch",
        "When a script dispatches an event, its listeners run at once and no microtask runs between them.",
        "DOM, dispatchEvent(); HTML, clean up after running script",
        Opposite::Break(Break::CheckpointInDispatch),
    ),
    rule(
        "listener-order",
        "Listeners run in the order added: capturing ones from the window down, then the others from the target up.",
        "DOM, dispatching events",
        Opposite::None,
    ),
    rule(
        "task-queue-choice",
        "Each task queue is in order, and the browser chooses freely between the queues.",
        "HTML, event loops: processing model",
        Opposite::None,
    ),
    rule(
        "throw-is-reported",
        "An uncaught exception fires an error event at the window, and the page goes on.",
        "HTML, report an exception",
        Opposite::None,
    ),
    rule(
        "timeout-waits",
        "A timer runs no sooner than its timeout, which is a 32-bit integer and at least 0.",
        "HTML, timer initialization steps",
        Opposite::None,
    ),
    rule(
        "timeout-order",
        "A timer runs after every timer that was set before it with a timeout no longer than its own.",
        "HTML, run steps after a timeout",
        Opposite::Break(Break::AnyDueTimerFirst),
    ),
    rule(
        "nested-timeout-clamp",
        "A timer set by a timer that is nested more than five deep waits at least 4 ms.",
        "HTML, timer initialization steps",
        Opposite::Break(Break::NoNestingClamp),
    ),
    rule(
        "cleared-timeout",
        "A cleared timer never runs, even if it was due when another timer cleared it.",
        "HTML, timer initialization steps",
        Opposite::Break(Break::ClearMissesDueTimer),
    ),
    rule(
        "message-is-a-task",
        "A posted message arrives in a task of its own, never in a microtask.",
        "HTML, window post message steps and message port post message steps",
        Opposite::Break(Break::MessageIsMicrotask),
    ),
    rule(
        "messages-in-order",
        "The messages to one window or one port arrive in the order sent.",
        "HTML, posted message task source and port message queue",
        Opposite::Break(Break::NewestMessageFirst),
    ),
    rule(
        "port-waits-for-start",
        "A port delivers nothing until start() is called or onmessage is set.",
        "HTML, message ports",
        Opposite::Break(Break::PortStartsItself),
    ),
    rule(
        "observer-is-a-microtask",
        "Mutation observers are called from a microtask.",
        "DOM, queue a mutation observer microtask",
        Opposite::Break(Break::ObserverIsTask),
    ),
    rule(
        "observer-batches",
        "Mutations that come before the observers' microtask give each observer one call.",
        "DOM, notify mutation observers",
        Opposite::Break(Break::ObserverCallForEachRecord),
    ),
    rule(
        "observer-queued-at-first",
        "The observers' microtask is queued by the first mutation, and later ones do not move it.",
        "DOM, queue a mutation observer microtask",
        Opposite::Break(Break::ObserverQueuedAtLast),
    ),
    rule(
        "frame-is-one-step",
        "A frame runs the callbacks requested before it began, with no task between them.",
        "HTML, update the rendering; run the animation frame callbacks",
        Opposite::Break(Break::TasksWithinFrame),
    ),
    rule(
        "frame-callback-order",
        "Animation frame callbacks run in the order requested.",
        "HTML, run the animation frame callbacks",
        Opposite::Break(Break::NewestFrameCallbackFirst),
    ),
    rule(
        "checkpoint-between-frame-callbacks",
        "Microtasks run between the callbacks of one frame.",
        "Web IDL, invoke a callback function; HTML, clean up after running script",
        Opposite::Break(Break::NoCheckpointWithinFrame),
    ),
    rule(
        "frame-cancel",
        "A cancelled frame callback never runs, even if its frame has begun.",
        "HTML, run the animation frame callbacks",
        Opposite::Break(Break::CancelMissesRunningFrame),
    ),
    rule(
        "rejection-event-is-a-task",
        "unhandledrejection is fired from a task that a microtask checkpoint queues, and only if the promise still has no handler.",
        "HTML, notify about rejected promises",
        Opposite::Break(Break::HandledRejectionIsReported),
    ),
    rule(
        "rejection-event-order",
        "Unhandled rejections are reported in the order in which they happened.",
        "HTML, notify about rejected promises",
        Opposite::Break(Break::NewestRejectionFirst),
    ),
    rule(
        "rejection-handled-event",
        "A handler added after unhandledrejection has been fired queues a task that fires rejectionhandled.",
        "HTML, HostPromiseRejectionTracker",
        Opposite::Break(Break::RejectionHandledAtOnce),
    ),
    // Chromium departs from these, so they bind only under `browser+standard`.
    rule(
        "error-event-after-microtasks",
        "The microtasks of a callback that throws run before its exception is reported. Chromium reports it first.",
        "Web IDL, invoke a callback function",
        Opposite::Chromium(|c| c.error_follows_checkpoint = false),
    ),
    rule(
        "interval-restarts-after-callback",
        "An interval's next timeout starts when its callback has returned. Chromium starts it before the callback, on a fixed beat.",
        "HTML, timer initialization steps",
        Opposite::Chromium(|c| c.interval_restarts_after_callback = false),
    ),
    rule(
        "microtask-is-not-nested",
        "A timer set by a microtask is not nested. In Chromium it has the nesting level of the timer before that microtask.",
        "HTML, timer initialization steps; perform a microtask checkpoint",
        Opposite::Chromium(|c| c.microtask_resets_nesting = false),
    ),
    rule(
        "ports-share-a-queue",
        "Messages to started ports arrive in the order sent, whichever port they are for. Chromium has a queue for each port.",
        "HTML, unshipped port message queue",
        Opposite::Chromium(|c| c.ports_share_queue = false),
    ),
    rule(
        "closed-port-keeps-messages",
        "Closing a port leaves the messages that it has already been sent. Chromium drops them.",
        "HTML, MessagePort's close()",
        Opposite::Chromium(|c| c.closed_port_keeps_messages = false),
    ),
    rule(
        "observers-in-mutation-order",
        "Observers are called in the order in which they first had a mutation. Chromium calls them in the order of their creation.",
        "DOM, notify mutation observers",
        Opposite::Chromium(|c| c.observers_in_mutation_order = false),
    ),
    rule(
        "any-mutation-queues-observers",
        "Any mutation queues the observers' microtask. In Chromium only one that is observed does.",
        "DOM, queue a mutation record",
        Opposite::Chromium(|c| c.any_mutation_queues_observers = false),
    ),
];
