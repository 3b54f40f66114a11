//! Why a run shows that no search of its program can be complete.

use loop_litmus_steer::Event;
use loop_litmus_steer::audit::Job;

use super::NodeRun;
use super::stalls::Timers;

/// The words of the library and of the preloaded script, and what each means to a user.
const REASONS: &[(&str, &str)] = &[
    (
        "worker",
        "a worker runs by itself, as one does that a worker or Node starts, or that has its own `execArgv`",
    ),
    (
        "child",
        "a child process can act at more moments than the search tries (it steers only this Node, and brief commands like `echo`)",
    ),
    (
        "shared",
        "threads share more than a worker's own port: memory, another port, a channel, a lock or the environment",
    ),
    (
        "destroy-hook",
        "a `destroy` hook runs whenever V8 happens to wake the loop",
    ),
    ("handle", "a socket or a server is sent to another process"),
    (
        "two-ports",
        "a worker's message may overtake its `online` event or its standard streams, at a moment that is not tried",
    ),
    ("actor-socket", "a child or a worker opens a socket"),
    (
        "two-inputs",
        "a child hears from its parent on two pipes at once, in an order that the kernel picks",
    ),
    (
        "report",
        "Node itself writes to the standard error of a child or a worker, as it does for a crash",
    ),
    ("orphan", "a child can print after its parent has ended"),
    (
        "crowded-pool",
        "a worker and the main thread have more jobs than the pool has threads",
    ),
    ("outside", "the program hears from outside its own process"),
    (
        "datagrams",
        "so many datagrams wait at once that a system may drop some",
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
    (
        "uses time-out",
        "a time-out of `vm` depends on how fast the machine is",
    ),
    (
        "uses client-port",
        "the program reads a port that the system picked for a connection",
    ),
    (
        "large-write",
        "a large write arrives in as many pieces as the kernel likes",
    ),
    ("uses unseen-timers", "this Node's timers cannot be watched"),
];

const UNAUDITED: &str = "the program's system calls cannot be watched here, where seccomp \
    notifications or reading its memory are forbidden";
const COLLISION: &str = "a pool job and other code use the same file, descriptor or folder at \
    once, and can interleave in more ways than the search tries";

const SHARED_FILE: &str = "a child or a worker and other code use files or a stream at once, and \
    one of them writes";
const CONTEST: &str = "two threads or processes have timers at once, and only the stalls among \
    those of one are tried";

/// Only what could change stdout's first `before` bytes counts.
pub(super) fn doubt(run: &NodeRun, before: usize, bound_ms: Option<u64>) -> Option<String> {
    let is_early = |printed: u64| printed < before as u64;
    let told = run.trace.events.iter().find_map(|event| match event {
        Event::Uncontrolled(text, printed)
        | Event::Note {
            text,
            time: printed,
            ..
        } if is_early((*printed).max(0) as u64) => match text.as_str() {
            "brief-child"
                if run
                    .audit
                    .as_ref()
                    .is_some_and(|audit| !audit.has_unknown_child) =>
            {
                None
            }
            "brief-child" => reason_for("child"),
            text => reason_for(text),
        },
        _ => None,
    });
    let astray = "the program did not do the same twice under one schedule";
    let audited = || {
        let Some(audit) = &run.audit else {
            return Some(UNAUDITED.to_owned());
        };
        let collides = |job: &Job| job.collides && is_early(job.submitted_at);
        match &audit.unknown {
            Some((what, printed)) if is_early(*printed) => Some(not_varied(what)),
            _ if audit.shared_since.is_some_and(is_early) => Some(SHARED_FILE.into()),
            _ => audit.jobs.values().any(collides).then(|| COLLISION.into()),
        }
    };
    told.or_else(|| run.went_astray().then(|| astray.into()))
        .or_else(audited)
        .or_else(|| {
            let point = run
                .trace
                .points()
                .nth(Timers::first_contest(&run.trace, bound_ms)?)?;
            is_early(point.context.max(0) as u64).then(|| CONTEST.into())
        })
}

fn reason_for(note: &str) -> Option<String> {
    if note.starts_with("calls ") || note.starts_with("loads ") {
        return Some(not_varied(note));
    }
    let known = REASONS.iter().find(|(known, _)| *known == note);
    known.map(|(_, reason)| (*reason).to_owned())
}

fn not_varied(deed: &str) -> String {
    format!("the program {deed}, whose result may differ between runs in ways that are not tried")
}
