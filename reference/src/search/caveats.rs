//! What may explain a mismatch, though no path that was searched met a doubt.

use loop_litmus_data::{Ending, Excuse, NoVerdict, Observation, Streams, Violation};

use super::simulator::Simulator;
use crate::js::{Doubt, Event};

/// Below both of these, a pipe or a socket takes every write at once.
const SURE_BYTES: usize = 32 << 10;
const SURE_WRITES: usize = 128;

/// An unexamined feature does not count: the loop has an answer for it, if an unproven one.
pub(super) fn doubts_its_orders(sim: &Simulator) -> bool {
    let is_open =
        |doubt: &Doubt| doubt.hides_orders && doubt.why.excuse() != Some(Excuse::Unexamined);
    let mut events = sim.memo.all().flat_map(|id| &sim.memo.node(id).events);
    events.any(|event| matches!(event, Event::Doubt(doubt) if is_open(doubt)))
}

/// Why a violation is let pass after all, if it is.
pub(super) fn caveat_of(
    sim: &Simulator,
    seen: &Observation,
    violation: &Violation,
) -> Option<NoVerdict> {
    let (excuse, reason) = if may_crash_under_crypto(sim, seen, violation) {
        let reason = "the process crashed where it was due to exit, \
            as Node before 12.19 and 14.10 can while a crypto job runs";
        (Excuse::CrashUnderCrypto, reason)
    } else if may_have_filled_a_pipe(sim, seen, violation) {
        let reason = "the output is long enough to have filled a pipe, where Node's writes wait \
            and can be lost at an exit; check the script live";
        (Excuse::FullPipe, reason)
    } else {
        return runtime_test_behind(sim, violation);
    };
    Some(NoVerdict::inconclusive(reason).excused_by(excuse))
}

/// A saved output may come from a pipe. One stream keeps its order there, so a full pipe shows
/// only through the other stream, a write's callback, the loop's life or a sudden end.
fn may_have_filled_a_pipe(sim: &Simulator, seen: &Observation, violation: &Violation) -> bool {
    let names = |words: &[&str]| words.iter().any(|it| sim.program().source.contains(it));
    let dies = violation
        .nearest
        .as_ref()
        .is_some_and(|it| it.exit_code != 0);
    let is_cut = violation.line + 1 >= violation.observed.len() && (dies || names(&["exit"]));
    let written = &violation.observed[..violation.observed.len().min(violation.line + 1)];
    let bytes: usize = written.iter().map(String::len).sum();
    seen.streams == Streams::Either
        && (written.len() >= SURE_WRITES || bytes >= SURE_BYTES)
        && (is_cut || sim.memo.uses_stderr || names(&["stdout", "unref"]))
}

/// A line that the loop never prints is no fault of a runtime that the program asks for by name.
fn runtime_test_behind(sim: &Simulator, violation: &Violation) -> Option<NoVerdict> {
    if violation.found_queue.is_some() || violation.line >= violation.observed.len() {
        return None;
    }
    let entry = &sim.script.entry;
    let site = entry.site(*entry.uses().runtime_tests.first()?);
    Some(
        NoVerdict::inconclusive(format!(
            "line {} of the output may depend on the test for a runtime at {site}; mask it",
            violation.line + 1
        ))
        .excused_by(Excuse::RuntimeTest),
    )
}

/// An old Node frees OpenSSL under a running job as it exits (nodejs/node#25725).
fn may_crash_under_crypto(sim: &Simulator, seen: &Observation, violation: &Violation) -> bool {
    let mut events = sim.memo.all().flat_map(|id| &sim.memo.node(id).events);
    !sim.profile().node.exit_waits_for_pool
        && matches!(seen.ending, Ending::Crashed(_))
        && violation.line == violation.observed.len()
        && !violation.expected_exits.is_empty()
        && events.any(|event| *event == Event::CryptoJob)
}

/// Whether some path that the calm run did not take may print to stderr.
pub(super) fn may_use_stderr(sim: &Simulator) -> bool {
    let writers = [
        "console.error",
        "console.warn",
        "console.trace",
        "console.time",
        "console.assert",
        "stderr",
        "writeSync(2",
    ];
    writers
        .iter()
        .any(|writer| sim.program().source.contains(writer))
}
