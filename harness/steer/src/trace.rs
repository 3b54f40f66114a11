//! What the explorer library wrote down in one process.

use std::ffi::OsString;
use std::str::{FromStr, SplitN};

use loop_litmus_data::Address;

use super::codes::POINT_READINESS;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub process: u32,
    pub events: Vec<Event>,
}

/// A place at which a schedule could have had its say.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// 0 for the main thread, and from 1 for workers. In a search, children count too.
    pub thread: u32,
    /// Virtual ms in a search; real µs in a hunt.
    pub time: i64,
    pub address: Address,
    pub value: u32,
    /// The number of options of a choice. For a timers phase in a search, 1 if it opens a run of
    /// the loop. Else the ms to the next timer, or -1 for none.
    pub detail: i64,
    /// Bytes printed so far in a search; jobs in flight in a hunt.
    pub context: i64,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// The process was given this key, and is steered from here on.
    Begin(u32),
    /// The scope of a child or a worker, and the one in which it was started.
    Descends {
        scope: u32,
        from: u32,
    },
    Point(Point),
    /// A readiness that was a point was let through.
    Shown {
        address: Address,
        time: i64,
    },
    /// The process is not Node, and is paused at its system calls.
    Shaken,
    /// A point of a shaken runtime that was delayed is a call on a file of this last name.
    OnFile {
        address: Address,
        file: OsString,
    },
    /// From a preloaded script. Its `time` is real µs in a hunt, and bytes printed in a search.
    Note {
        thread: u32,
        time: i64,
        text: String,
    },
    /// Something that a search cannot vary, and the bytes printed before it could matter.
    Uncontrolled(String, i64),
    /// The schedule asked for an option that was not there.
    Astray,
    /// A child or a worker did something that could have mattered at this earlier point.
    Clashes(Address),
    /// A child or a worker went first to no effect, so the rest of the run repeats another.
    Futile,
    /// A poll found nothing to do until a timer.
    Idle,
    Submitted(u32),
    Reported {
        job: u32,
        time: i64,
    },
    /// A poll showed a descriptor, or with `None` a signal.
    Seen {
        descriptor: Option<u32>,
        time: i64,
    },
    /// The program wrote `length` bytes, which end at `end`, when stdout held `printed`.
    Stderr {
        printed: usize,
        end: usize,
        length: usize,
    },
}

impl Trace {
    /// A process that is killed may leave half a line, which is dropped.
    pub(super) fn parse(process: u32, text: &str) -> Self {
        let whole = text.rfind('\n').map_or("", |end| &text[..end]);
        Self {
            process,
            events: whole.lines().filter_map(event).collect(),
        }
    }

    pub fn is_shaken(&self) -> bool {
        let mut events = self.events.iter();
        events.any(|event| matches!(event, Event::Shaken))
    }

    pub fn points(&self) -> impl Iterator<Item = &Point> {
        self.events.iter().filter_map(|event| match event {
            Event::Point(point) => Some(point),
            _ => None,
        })
    }
}

struct Words<'a>(SplitN<'a, char>);

impl Words<'_> {
    fn next<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn key(&mut self) -> Option<u32> {
        u32::from_str_radix(self.0.next()?, 16).ok()
    }
}

fn event(line: &str) -> Option<Event> {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let fields = if name == "note" { 3 } else { usize::MAX };
    let mut words = Words(rest.splitn(fields, ' '));
    Some(match name {
        "begin" => Event::Begin(words.key()?),
        "point" => Event::Point(Point {
            thread: words.next()?,
            time: words.next()?,
            address: Address {
                scope: words.key()?,
                kind: u8::try_from(words.next::<char>()?).ok()?,
                number: words.next()?,
                turn: words.next()?,
            },
            value: words.next()?,
            detail: words.next()?,
            context: words.next()?,
        }),
        "note" => Event::Note {
            thread: words.next()?,
            time: words.next()?,
            text: words.next()?,
        },
        "uncontrolled" => Event::Uncontrolled(words.next()?, words.next()?),
        "descends" => Event::Descends {
            scope: words.key()?,
            from: words.key()?,
        },
        "shown" => Event::Shown {
            time: words.next()?,
            address: Address {
                scope: words.key()?,
                kind: POINT_READINESS,
                number: words.next()?,
                turn: words.next()?,
            },
        },
        "astray" => Event::Astray,
        "clashes" => Event::Clashes(Address {
            scope: 0,
            kind: u8::try_from(words.next::<char>()?).ok()?,
            number: words.next()?,
            turn: 0,
        }),
        "futile" => Event::Futile,
        "idle" => Event::Idle,
        "submitted" => Event::Submitted(words.next()?),
        "reported" => Event::Reported {
            job: words.next()?,
            time: words.next()?,
        },
        "seen" => Event::Seen {
            descriptor: words.next(),
            time: words.next()?,
        },
        "stderr" => Event::Stderr {
            printed: words.next()?,
            end: words.next()?,
            length: words.next()?,
        },
        _ => return None,
    })
}
