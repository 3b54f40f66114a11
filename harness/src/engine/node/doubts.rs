//! Why a run shows that no search of its program can be complete.

use loop_litmus_data::Ending;
use loop_litmus_steer::Event;

use super::NodeRun;
use super::branches::files_overlap;

pub const UNREPEATABLE: &str = "one schedule printed two different outputs, so something besides \
    order shows in them, such as a port, a time or a process id; --mask can hide it";

/// The words of the library and of the preloaded script, and what each means to a user.
const REASONS: &[(&str, &str)] = &[
    (
        "worker",
        "a worker thread can act at more moments than the search tries",
    ),
    (
        "child",
        "a child process can act at more moments than the search tries",
    ),
    ("outside", "the program hears from outside its own process"),
    (
        "datagrams",
        "datagrams can arrive in more ways than the search tries",
    ),
    (
        "full-buffer",
        "a write filled a buffer, which drains as the kernel likes",
    ),
    ("blocked-job", "a pool job blocked, and ended when it liked"),
    ("cancelled-job", "a pool job was cancelled"),
    (
        "crowded-lookups",
        "in a crowded pool, the place of a second lookup depends on how soon a thread takes the first",
    ),
    (
        "long-callback",
        "other threads went on while a callback blocked the loop",
    ),
    (
        "late-wake-up",
        "a job or a message that a socket's callback starts is seen in the same poll if V8 happens to wake the loop",
    ),
    (
        "full-table",
        "the program has more descriptors, children or writes than the search keeps track of",
    ),
    ("restless", "a thread or a child never came to rest"),
    (
        "uses clock",
        "the program reads a clock, and only the stalls that move a timer are tried",
    ),
    ("uses chance", "the program draws random numbers"),
    (
        "uses engine-task",
        "V8 finishes some of the program's work when it likes",
    ),
    (
        "uses collector",
        "the program depends on the garbage collector",
    ),
    (
        "uses unref-immediate",
        "an unref'd immediate runs whenever V8 happens to wake the loop",
    ),
    (
        "uses leftovers",
        "an exception can leave ticks and microtasks behind, which V8's own tasks run at any time",
    ),
    ("uses unseen-timers", "this Node's timers cannot be watched"),
];

/// Only what could change stdout's first `before` bytes counts.
pub(super) fn doubt(run: &NodeRun, before: usize) -> Option<&'static str> {
    if run.captured.ending == Ending::Hung && run.captured.output.len() < before {
        return Some("under some schedule the program was still running at the time-out");
    }
    let reason = |event: &Event| match event {
        Event::Uncontrolled(word, printed)
        | Event::Note {
            text: word,
            time: printed,
            ..
        } => {
            let known = REASONS.iter().find(|(known, _)| known == word);
            known
                .filter(|_| ((*printed).max(0) as usize) < before)
                .map(|(_, reason)| *reason)
        }
        _ => None,
    };
    let astray = "the program did not do the same twice under one schedule";
    let overlap =
        "operations on files overlap, and can interleave in more ways than the search tries";
    (run.trace.events.iter().find_map(reason))
        .or_else(|| run.went_astray().then_some(astray))
        .or_else(|| files_overlap(&run.trace).then_some(overlap))
}
