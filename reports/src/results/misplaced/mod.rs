//! Which callback a violation puts in the wrong place, and where it ran. This names a bug when no
//! rule does, and gives every violation a title.

mod basics;
mod callback;

use std::fmt;

use loop_litmus_data::{Ending, Rule};
use serde::{Deserialize, Serialize};

pub use callback::Printers;
use callback::{
    AFTER_FATAL_ERROR, AFTER_FATAL_REJECTION, JOBS, RAISED_REJECTION, REJECTION_REPORT,
    SOCKET_CLOSE, SOCKET_ERROR, WRITE_CALLBACK, rarity, region,
};

/// The name of a cause that is no rule starts with this.
pub const MISPLACED_PREFIX: &str = "misplaced: ";

/// What goes wrong, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Crash,
    Hang,
    Lost,
    Extra,
    ExitCode,
    /// The callback runs, and prints something else.
    Differs,
    Early,
    Late,
}

/// The callback at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misplaced {
    /// Its kind, such as "port close"; "process" if only the ending is wrong.
    pub callback: String,
    pub fault: Fault,
    /// The kind of callback that it swapped with, or that ran in its place.
    pub rival: Option<String>,
    /// Whether the first rule of the diagnosis was named for this callback, and not found by search.
    pub names_the_rule: bool,
}

impl Misplaced {
    /// Takes an output and the nearest legal order, each from the first impossible line on.
    pub(super) fn between(
        observed: &[String],
        legal: &[String],
        ending: &Ending,
        printers: &Printers,
    ) -> Self {
        let alone = |callback: String, fault| Self {
            callback,
            fault,
            rival: None,
            names_the_rule: false,
        };
        let process = |fault| alone("process".to_owned(), fault);
        match (observed.first(), legal.first(), ending) {
            (None, _, Ending::Crashed(_)) => process(Fault::Crash),
            (None, None, Ending::Hung) => process(Fault::Hang),
            (None, Some(due), Ending::Hung) => alone(printers.kind(due), Fault::Hang),
            (None, None, _) => process(Fault::ExitCode),
            (None, Some(due), _) => alone(printers.kind(due), Fault::Lost),
            (Some(ran), None, _) => alone(printers.kind_of_extra(ran), Fault::Extra),
            (Some(ran), Some(due), _) => match (legal.contains(ran), observed.contains(due)) {
                (true, true) => Self::swap(observed, legal, printers),
                (true, false) => Self {
                    rival: Some(printers.kind(ran)),
                    ..alone(printers.kind(due), Fault::Lost)
                },
                (false, true) => alone(printers.kind_of_extra(ran), Fault::Extra),
                (false, false) => alone(printers.kind(due), Fault::Differs),
            },
        }
    }

    /// Either the line that came is early, or the one that was due is late.
    fn swap(observed: &[String], legal: &[String], printers: &Printers) -> Self {
        let agreement_without = |line: &String| {
            let (ours, theirs) = (observed.iter(), legal.iter());
            let pairs = (ours.filter(|l| *l != line)).zip(theirs.filter(|l| *l != line));
            pairs.take_while(|(a, b)| a == b).count()
        };
        let suspect = |line: &String| {
            let kind = printers.kind(line);
            ((rarity(&kind), agreement_without(line)), kind)
        };
        let ((early_guilt, early), (late_guilt, late)) =
            (suspect(&observed[0]), suspect(&legal[0]));
        let (callback, fault, rival) = if early_guilt >= late_guilt {
            (early, Fault::Early, late)
        } else {
            (late, Fault::Late, early)
        };
        Self {
            callback,
            fault,
            rival: Some(rival),
            names_the_rule: false,
        }
    }

    /// Whether two jobs of the pool swapped, of whose order Node promises nothing.
    pub(crate) fn is_among_jobs(&self) -> bool {
        let is_job = |kind: &str| JOBS.contains(&kind);
        matches!(self.fault, Fault::Early | Fault::Late)
            && is_job(&self.callback)
            && self.rival.as_deref().is_some_and(is_job)
    }

    fn region(&self) -> Option<&'static str> {
        self.rival.as_deref().and_then(region)
    }

    /// The rule that says where such a callback runs. A runtime can break it in more ways than the
    /// one that a diagnosis tries.
    pub(super) fn rule(&self) -> Option<&'static Rule> {
        let is_across_phases =
            self.region() != Some("the drain") && self.rival.as_ref() != Some(&self.callback);
        Rule::named(match (self.callback.as_str(), self.fault) {
            (WRITE_CALLBACK, Fault::Early) => "write-callback-is-a-tick",
            (SOCKET_ERROR, Fault::Late) if is_across_phases => "pending-precedes-poll",
            (SOCKET_CLOSE, Fault::Early | Fault::Late) if is_across_phases => "close-follows-check",
            (REJECTION_REPORT | RAISED_REJECTION, Fault::Late) if is_across_phases => {
                "rejection-precedes-next-callback"
            }
            // The callback that overtook the report handled the rejection.
            (REJECTION_REPORT, Fault::Lost) if self.region() == Some("the loop") => {
                "rejection-precedes-next-callback"
            }
            // The callback that overtook the error destroyed its socket.
            (SOCKET_ERROR, Fault::Lost) if self.region() == Some("the loop") => {
                "pending-precedes-poll"
            }
            (RAISED_REJECTION, Fault::Lost) | (AFTER_FATAL_REJECTION, Fault::Extra) => {
                "unhandled-rejection-is-fatal"
            }
            (AFTER_FATAL_ERROR, Fault::Extra) => "uncaught-exception-is-fatal",
            _ => return None,
        })
    }

    /// Such as "misplaced: port close, early in the loop". It holds nothing that is particular to
    /// one program, such as a number or a delay.
    pub fn name(&self) -> String {
        let place = match (self.fault, self.region(), &self.rival) {
            (Fault::Early, Some(region), _) => format!("early in {region}"),
            (Fault::Late, Some(region), _) => format!("late in {region}"),
            (Fault::Early, None, Some(rival)) => format!("before {rival}"),
            (Fault::Late, None, Some(rival)) => format!("after {rival}"),
            (Fault::Lost, ..) => "lost".to_owned(),
            (Fault::Extra, ..) => "extra".to_owned(),
            (fault, ..) => fault.to_string(),
        };
        without_incidentals(&format!("{MISPLACED_PREFIX}{}, {place}", self.callback))
    }

    /// What happens, in plain words.
    pub fn title(&self) -> String {
        let own = with_article(&self.callback);
        let rival = match &self.rival {
            Some(rival) if *rival == self.callback => "another".to_owned(),
            rival => with_article(rival.as_deref().unwrap_or_default()),
        };
        match (self.callback.as_str(), self.fault) {
            (RAISED_REJECTION, Fault::Lost) => {
                "an unhandled rejection skips the uncaughtException listener".to_owned()
            }
            (AFTER_FATAL_ERROR, _) => "callbacks still run after a fatal exception".to_owned(),
            (AFTER_FATAL_REJECTION, _) => "callbacks still run after a fatal rejection".to_owned(),
            (_, Fault::Crash) => "the process crashes".to_owned(),
            ("process", Fault::Hang) => "the process never exits".to_owned(),
            (_, Fault::Hang) => format!("the process hangs before {own}"),
            (_, Fault::ExitCode) => "the process exits with the wrong code".to_owned(),
            (_, Fault::Lost) => format!("{own} never runs"),
            (_, Fault::Extra) => format!("{own} runs, where Node would not run it"),
            (_, Fault::Differs) => format!("{own} sees something else than in Node"),
            ("main script", Fault::Early) if rival == "another" => {
                "a statement runs before an earlier one".to_owned()
            }
            (_, Fault::Early) => format!("{own} runs before {rival}, not after it"),
            (_, Fault::Late) => format!("{own} runs after {rival}, not before it"),
        }
    }
}

/// A bug in where jobs call back shows with whichever job a program has, and one that lets the poll
/// in before the drain shows with a message too. A stored name may still tell them apart.
pub(super) fn without_incidentals(name: &str) -> String {
    let parts = (name.strip_prefix(MISPLACED_PREFIX)).and_then(|rest| rest.split_once(", "));
    let Some((callback, place)) = parts else {
        return name.to_owned();
    };
    let is_job = JOBS.contains(&callback);
    let callback = match place {
        "early in the drain" if is_job || callback == "message" => "I/O callback",
        "early in the loop" | "late in the loop" if is_job => "job callback",
        _ => callback,
    };
    format!("{MISPLACED_PREFIX}{callback}, {place}")
}

fn with_article(kind: &str) -> String {
    const NOUNS: [&str; 8] = [
        "callback",
        "listener",
        "report",
        "microtask",
        "tick",
        "immediate",
        "timer",
        "message",
    ];
    if kind == "main script" {
        return "the calling code's next line".to_owned();
    }
    let noun = match kind {
        RAISED_REJECTION => REJECTION_REPORT.to_owned(),
        _ if NOUNS.iter().any(|noun| kind.ends_with(noun)) => kind.to_owned(),
        _ => return format!("the \"{kind}\" callback"),
    };
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']) || noun.starts_with("fs ");
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Lost => "lost callback",
            Self::Extra => "extra callback",
            Self::ExitCode => "wrong exit code",
            Self::Differs => "other output",
            Self::Early | Self::Late => "wrong order",
        })
    }
}
