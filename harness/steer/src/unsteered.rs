//! What a hunted run had that the library had no hold on.

use super::{Event, Trace};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unsteered {
    pub command: String,
    /// Completes "it was not steered, because".
    pub reason: String,
}

const FORBIDDEN: &str = "Bun and Deno are shaken, which takes seccomp notifications (Linux 5.5), and \
                         this kernel, container or emulator forbids them";

impl Unsteered {
    pub fn is_forbidden_by_system(&self) -> bool {
        self.reason == FORBIDDEN
    }
}

/// What a Bun or a Deno writes as it starts to run tests, in case no script begins.
pub(super) fn is_silent(text: &str) -> bool {
    text.starts_with("silent ")
}

fn explain(word: &str, command: &str) -> Unsteered {
    let reason = match word {
        "runtime" => "it is not Node, Bun or Deno",
        "silent" => "it did not load the script that hears its tests, and may be too old",
        "forbidden" => FORBIDDEN,
        "static" => "it is linked statically",
        "foreign" => "it is built for another C library or processor, or with a sanitizer",
        "old" => "it is older than Node 16",
        "other-user" => "it starts a Node as another user",
        "cancelled-job" => "a pool job was cancelled, after which no job could be delayed",
        "full-table" => "it has more descriptors, children or ports than can be kept track of",
        other => other,
    };
    Unsteered {
        command: command.to_owned(),
        reason: reason.to_owned(),
    }
}

/// From what the library wrote: a word, and the command.
pub(super) fn runtime(text: &str) -> Unsteered {
    let (word, command) = text.split_once(' ').unwrap_or((text, ""));
    explain(word, command)
}

pub(super) fn gaps(traces: &[Trace], command: &str) -> impl Iterator<Item = Unsteered> {
    let events = traces.iter().flat_map(|trace| &trace.events);
    events.filter_map(|event| match event {
        Event::Uncontrolled(word, _) => Some(explain(word, command)),
        _ => None,
    })
}
