//! What the text of a program says about how far the engine can be trusted with it.

use super::simulator::Simulator;
use crate::js::{Doubt, Event, Source};
use crate::{Ending, Excuse, NoVerdict, Observation, Profile, Violation};

pub(super) fn doubts_its_orders(sim: &Simulator) -> bool {
    let mut events = sim.memo.all().flat_map(|id| &sim.memo.node(id).events);
    events.any(|event| matches!(event, Event::Doubt(doubt) if doubt.hides_orders))
}

/// A difference between our engine and the real one that may explain a mismatch.
pub(super) fn engine_caveat(sim: &Simulator) -> Option<Doubt> {
    let sources = sim.script.sources();
    sources
        .iter()
        .find_map(|source| caveat_in(source, sim.profile()))
}

fn caveat_in(source: &Source, profile: &Profile) -> Option<Doubt> {
    let uses = source.uses();
    let doubt = |excuse, what: String, line, hides_orders| {
        let site = Some(source.site(line));
        let why = NoVerdict::unsupported_at(what, site).excused_by(excuse);
        Some(Doubt { why, hides_orders })
    };
    if let Some(line) = uses.awaits.first().filter(|_| !profile.has("await")) {
        return doubt(
            Excuse::AwaitOnNode10,
            "await on Node 10, where it takes three microtasks".to_owned(),
            *line,
            true,
        );
    }
    let major = profile.node_major().unwrap_or(u32::MAX);
    let member = uses.newer_members.iter().find(|it| it.since > major)?;
    let what = format!("{}, which this version of Node may lack", member.what);
    doubt(Excuse::NewerMember, what, member.line, false)
}

/// A corner of async iteration changes the order of a whole drain, before its own event as well.
pub(super) fn corner_turned(sim: &Simulator) -> Option<Doubt> {
    let mut events = sim.memo.all().flat_map(|id| &sim.memo.node(id).events);
    events.find_map(|event| match event {
        Event::Doubt(doubt) if doubt.why.excuse() == Some(Excuse::AsyncIteration) => {
            Some((**doubt).clone())
        }
        _ => None,
    })
}

/// A line that the loop never prints is no fault of a runtime that the program asks for by name.
pub(super) fn runtime_test_behind(sim: &Simulator, violation: &Violation) -> Option<NoVerdict> {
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
pub(super) fn may_crash_under_crypto(
    sim: &Simulator,
    seen: &Observation,
    violation: &Violation,
) -> bool {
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
