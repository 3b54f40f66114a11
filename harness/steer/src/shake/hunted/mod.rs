//! Bun and Deno within a hunted run: a schedule's delays are pauses at their system calls, and the
//! trace is like the one that the library writes of Node.

mod deeds;
mod points;
mod stillness;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use loop_litmus_data::{Address, Delays};

use self::deeds::{CALLS, Deed, deed_of};
use self::points::Points;
use self::stillness::Stillness;
use crate::codes::{MARK_BEGIN, MARK_SCOPE, POINT_TIMER_CALL};
use crate::intercept::{Call, Calls, Observer, Reception};
use crate::{Event, Point, Trace};

#[derive(Debug)]
pub struct HuntedShaking {
    reception: Reception<Pauser>,
    stillness: Stillness,
}

impl HuntedShaking {
    /// None where the system forbids it.
    pub fn in_folder(folder: &Path, delays: &Delays) -> Option<Self> {
        let (delays, stillness) = (Arc::new(delays.clone()), Stillness::default());
        let shared = stillness.clone();
        let pauser = move || Pauser {
            delays: Arc::clone(&delays),
            stillness: shared.clone(),
            processes: HashMap::new(),
        };
        let reception = Reception::open(folder, Calls::Only(CALLS), pauser)?;
        Some(Self {
            reception,
            stillness,
        })
    }

    pub fn stuck_for(&self) -> Duration {
        self.stillness.stuck_for()
    }

    /// One for each process whose script began.
    pub fn finish(self) -> Vec<Trace> {
        let pausers = self.reception.finish().into_iter();
        let processes = pausers.flat_map(|pauser| pauser.processes);
        let traces = processes.map(|(process, own)| Trace {
            process,
            events: own.events,
        });
        traces.filter(|trace| !trace.events.is_empty()).collect()
    }
}

#[derive(Debug)]
struct Pauser {
    delays: Arc<Delays>,
    stillness: Stillness,
    processes: HashMap<u32, Process>,
}

#[derive(Debug, Default)]
struct Process {
    points: Points,
    /// When the timers of this scope are due, in µs. It may have cleared some.
    timers: BTreeSet<i64>,
    events: Vec<Event>,
}

impl Observer for Pauser {
    fn see(&mut self, call: &Call) -> Duration {
        let process = self.processes.entry(call.process).or_default();
        let (ms, timer_ms) = match (call.mark(), deed_of(call)) {
            (Some((mark, number)), _) => {
                if mark == MARK_SCOPE {
                    self.stillness.note_test_in(call.process);
                }
                let ms = process.hear(call, mark, number, &self.delays);
                (ms, if mark == POINT_TIMER_CALL { number } else { 0 })
            }
            // A runtime's own threads wake each other while it is idle.
            (None, Some(deed @ Deed::Wakes(_))) => match process.see(call, deed, &self.delays) {
                None | Some(0) => return Duration::ZERO,
                ms => (ms, 0),
            },
            (None, Some(deed)) => (process.see(call, deed, &self.delays), 0),
            (None, None) => return Duration::ZERO,
        };
        let pause = Duration::from_millis(ms.unwrap_or(0).into());
        (self.stillness).note_busy_for(pause + Duration::from_millis(timer_ms.into()));
        pause
    }
}

/// Each gives the ms of its pause.
impl Process {
    fn hear(&mut self, call: &Call, mark: u8, number: u32, delays: &Delays) -> Option<u32> {
        match mark {
            MARK_BEGIN => {
                self.points.begin(call.thread, number);
                self.events.extend([Event::Begin(number), Event::Shaken]);
            }
            MARK_SCOPE => self.points.scope = number,
            kind if kind.is_ascii_lowercase() => {
                let address = self.points.next(kind)?;
                let ms = self.reach(call, address, delays);
                let due = call.time + (i64::from(ms) + i64::from(number)) * 1000;
                self.timers
                    .extend((kind == POINT_TIMER_CALL).then_some(due));
                return Some(ms);
            }
            _ => return None,
        }
        self.timers.clear();
        None
    }

    fn see(&mut self, call: &Call, deed: Deed, delays: &Delays) -> Option<u32> {
        let (address, file) = self.points.at(call.thread, deed)?;
        let ms = self.reach(call, address, delays);
        if let Some(file) = file.filter(|_| ms > 0) {
            self.events.push(Event::OnFile { address, file });
        }
        Some(ms)
    }

    fn reach(&mut self, call: &Call, address: Address, delays: &Delays) -> u32 {
        let next_timer = self.timers.range(call.time..).next();
        let value = delays.0.get(&address).copied().unwrap_or(0);
        self.events.push(Event::Point(Point {
            thread: 0,
            time: call.time,
            address,
            value,
            detail: next_timer.map_or(-1, |due| (due - call.time) / 1000),
            context: self.points.jobs_besides(call.thread) as i64,
        }));
        value
    }
}
