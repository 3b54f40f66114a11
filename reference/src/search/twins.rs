//! Compares a call with the same call in a twin run, whose clock and dice give other values.
//!
//! That shows which reads of the clock were busy-waits, which printed numbers vary, and whether
//! the values steer the program.

use std::sync::LazyLock;

use loop_litmus_data::lines::{ANY_NAME, ANY_NUMBER};
use loop_litmus_data::{Excuse, NoVerdict};
use regex::Regex;

use crate::event_loop::Effect;
use crate::js::{Burst, CallEnd, Doubt, Event, Print, Script};

/// A wait is looked for among this many earlier bursts of its callback.
const WAIT_LOOKBACK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Twin {
    /// Nothing has been read that varies.
    Unneeded,
    InStep,
    /// The twin went another way, and can show nothing more.
    Parted,
}

/// The events of the main run, with bursts resolved and varying numbers masked.
pub(super) fn compare(
    own: (Vec<Event>, &CallEnd),
    other: (&[Event], &CallEnd),
    script: &Script,
) -> (Vec<Event>, Twin) {
    let same_shape = |(a, b): (&Event, &Event)| match (a, b) {
        (
            Event::Loop(Effect::StartTimer { id: a, .. }),
            Event::Loop(Effect::StartTimer { id: b, .. }),
        ) => a == b,
        (Event::Loop(a), Event::Loop(b)) => a == b,
        _ => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    let in_step = own
        .0
        .iter()
        .zip(other.0)
        .take_while(|pair| same_shape(*pair))
        .count();
    let waits = find_waits(&own.0[..in_step], other.0);
    let mut marks: Vec<usize> = waits.iter().map(|wait| wait.start).collect();
    marks.sort_unstable();
    marks.dedup();
    let has_parted = in_step < own.0.len().max(other.0.len()) || own.1 != other.1;
    let mut events = Vec::new();
    for (at, event) in own.0.into_iter().enumerate() {
        if at == in_step {
            events.push(diverged());
        }
        match (event, other.0.get(at).filter(|_| at < in_step)) {
            (Event::Burst(burst), _) => {
                let wait = waits.iter().find(|wait| wait.end == at);
                let starts_wait = marks.contains(&at);
                events.extend(starts_wait.then_some(Event::Mark));
                if let Some(wait) = wait {
                    events.push(Event::Waited {
                        mark: marks.partition_point(|mark| *mark < wait.start),
                        ms: wait.ms,
                    });
                }
                if script.only_prints_clock(burst.call.site.as_ref()) {
                    events.push(Event::ClockPrinted);
                } else if !wait.map_or(starts_wait && burst.reads == 1, |wait| wait.is_plain) {
                    events.push(Event::Doubt(Box::new(Doubt::steered_by(
                        Excuse::Clock,
                        &burst.call,
                    ))));
                }
            }
            (Event::Print(print), Some(Event::Print(twin))) if print.text != twin.text => {
                match masked(&print.text, &twin.text) {
                    Some(text) => events.push(Event::Print(Print { text, ..print })),
                    None => events.extend([diverged(), Event::Print(print)]),
                }
            }
            (event @ (Event::Loop(_) | Event::Slept(_)), Some(twin)) if event != *twin => {
                events.extend([diverged(), event]);
            }
            (event, _) => events.push(event),
        }
    }
    if has_parted {
        events.push(diverged());
    }
    (
        events,
        if has_parted {
            Twin::Parted
        } else {
            Twin::InStep
        },
    )
}

/// Resolves bursts with no twin. A generated program reads the clock only to wait; for any other,
/// the twin has parted and every mismatch is already in doubt.
pub(super) fn alone(events: Vec<Event>, only_waits: bool) -> Vec<Event> {
    let mut resolved = Vec::with_capacity(events.len() + 2);
    let mut marks = 0;
    for event in events {
        match event {
            Event::Burst(burst) if only_waits => {
                resolved.extend([
                    Event::Mark,
                    Event::Waited {
                        mark: marks,
                        ms: (burst.end - burst.starts[0]) as u32,
                    },
                ]);
                marks += 1;
            }
            Event::Burst(_) => {}
            event => resolved.push(event),
        }
    }
    resolved
}

fn diverged() -> Event {
    let reason = "the program uses a value that differs from run to run, such as a time, a count of busy-wait turns or a process id";
    Event::Doubt(Box::new(Doubt {
        why: NoVerdict::inconclusive(reason).excused_by(Excuse::VaryingValue),
        hides_orders: true,
    }))
}

/// A busy-wait, by the positions of the burst that starts it and the burst that it is.
struct Wait {
    start: usize,
    end: usize,
    ms: u32,
    /// Whether the burst holds no read but the wait's own.
    is_plain: bool,
}

fn find_waits(own: &[Event], other: &[Event]) -> Vec<Wait> {
    let pairs = own
        .iter()
        .zip(other)
        .enumerate()
        .filter_map(|(at, events)| match events {
            (Event::Burst(a), Event::Burst(b)) => Some((at, &**a, &**b)),
            _ => None,
        });
    let bursts: Vec<(usize, &Burst, &Burst)> = pairs.collect();
    let wait_at = |index: usize| {
        let (end, a, b) = bursts[index];
        if a.reads == b.reads {
            return None;
        }
        let candidates = bursts[..=index].iter().rev().take(WAIT_LOOKBACK);
        candidates
            .flat_map(|start| [(start, 0), (start, 1)])
            .find_map(|(&(start, from_a, from_b), read)| {
                let ms = a.end - from_a.starts[read];
                let is_plain = (read == 0 || start != end) && a.ends_on_tick && b.ends_on_tick;
                (ms > 0 && ms == b.end - from_b.starts[read]).then_some(Wait {
                    start,
                    end,
                    ms: ms as u32,
                    is_plain,
                })
            })
    };
    (0..bursts.len()).filter_map(wait_at).collect()
}

/// The text with a placeholder wherever the two differ, if they differ only in numbers and in the
/// names that a date has.
fn masked(own: &str, other: &str) -> Option<String> {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        let names =
            "Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM";
        Regex::new(&format!(r"(?-u)\d+(?:\.\d+)?(?:e[+-]\d+)?|\b(?:{names})\b"))
            .expect("the pattern is valid")
    });
    if !VARYING.split(own).eq(VARYING.split(other)) {
        return None;
    }
    let mut others = VARYING.find_iter(other);
    let mask = |found: &regex::Captures| match &found[0] {
        same if others.next().is_some_and(|other| other.as_str() == same) => same.to_owned(),
        number if number.starts_with(|c: char| c.is_ascii_digit()) => ANY_NUMBER.to_string(),
        _ => ANY_NAME.to_string(),
    };
    Some(VARYING.replace_all(own, mask).into_owned())
}
