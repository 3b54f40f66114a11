//! What one call into JavaScript did.

use std::fmt;

use loop_litmus_data::lines::{Leeway, Thrown};
use loop_litmus_data::{Excuse, NoVerdict, Site, Stream};

use crate::event_loop::{Effect, Returned};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    Loop(Effect),
    Print(Print),
    /// From here on, a real runtime prints an error report in words of its own.
    Dying(Box<Thrown>),
    /// Reads of the clock, before a twin run has shown what they were for.
    Burst(Box<Burst>),
    /// A read that starts a busy-wait.
    Mark,
    /// A busy-wait, from this call's `mark`-th mark.
    Waited {
        mark: usize,
        ms: u32,
    },
    /// A read whose value is only ever printed.
    ClockPrinted,
    /// A sleep of a known length.
    Slept(u32),
    /// The job that is submitted next uses OpenSSL.
    CryptoJob,
    Doubt(Box<Doubt>),
    Trace(Box<TraceEvent>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Print {
    pub stream: Stream,
    pub text: String,
    pub leeway: Leeway,
}

/// Reads of the clock with no effect between them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Burst {
    pub call: Label,
    /// What the first and the second read gave.
    pub starts: [u64; 2],
    pub end: u64,
    pub reads: u64,
    /// Whether the last read was the first to give its value, as at the end of a wait.
    pub ends_on_tick: bool,
}

/// From here on the real program may go another way, so a mismatch convicts nobody.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Doubt {
    pub why: NoVerdict,
    /// Whether Node itself may, so that a list of orders is incomplete.
    pub hides_orders: bool,
}

impl Doubt {
    pub fn unsupported(excuse: Excuse, what: String, site: Option<Site>) -> Self {
        Self {
            why: NoVerdict::unsupported_at(what, site).excused_by(excuse),
            // Whether a module is found, a port is free or how an error reads is no matter of order.
            hides_orders: !matches!(
                excuse,
                Excuse::MissingModule | Excuse::FixedPort | Excuse::WindowsFileError
            ),
        }
    }

    pub fn steered_by(excuse: Excuse, call: &Label) -> Self {
        let place = call
            .site
            .as_ref()
            .map(|site| format!(" ({site})"))
            .unwrap_or_default();
        let reason = format!(
            "{}{place} gives other values in a real run, which may steer the program",
            call.text
        );
        Self {
            why: NoVerdict::inconclusive(reason).excused_by(excuse),
            hides_orders: true,
        }
    }
}

/// What a callback is, and the line that scheduled it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Label {
    pub text: String,
    pub site: Option<Site>,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.site {
            Some(site) => write!(f, "the {} of line {}", self.text, site.line),
            None => write!(f, "the {}", self.text),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TraceEvent {
    TickQueued(Option<Site>),
    /// A tick, a microtask or a report of a rejection begins.
    Began(&'static str),
    /// What began was no microtask, but the end of those that one step queued.
    Boundary,
    /// The running microtask says what it is.
    Named(Label),
    /// The running step is at this line.
    At(Site),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum CallEnd {
    Returned(Returned),
    Exited(i32),
    Stopped(NoVerdict),
}
