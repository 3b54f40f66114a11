//! Bun and Deno within a hunted run: a schedule's delays are pauses at their system calls, and the
//! trace is like the one that the library writes of Node.

mod deeds;
mod points;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use loop_litmus_data::{Address, Delays};

use self::deeds::{CALLS, Deed, deed_of};
use self::points::Points;
use crate::codes::{MARK_BEGIN, MARK_SCOPE, POINT_TIMER_CALL};
use crate::intercept::{Call, Calls, Observer, Reception};
use crate::{Event, Point, Trace};

/// Since when a test has waited with no timer, and no shaken thread has done anything.
type Stillness = Arc<Mutex<Option<Instant>>>;

#[derive(Debug)]
pub struct HuntedShaking {
    reception: Reception<Pauser>,
    stillness: Stillness,
}

impl HuntedShaking {
    /// None where the system forbids it.
    pub fn in_folder(folder: &Path, delays: &Delays) -> Option<Self> {
        let (delays, stillness) = (Arc::new(delays.clone()), Stillness::default());
        let shared = Arc::clone(&stillness);
        let pauser = move || Pauser {
            delays: Arc::clone(&delays),
            stillness: Arc::clone(&shared),
            held_until: Instant::now(),
            threads: HashMap::new(),
            processes: HashMap::new(),
        };
        let reception = Reception::open(folder, Calls::Only(CALLS), pauser)?;
        Some(Self {
            reception,
            stillness,
        })
    }

    pub fn stuck_for(&self) -> Duration {
        let since = self
            .stillness
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        since.map_or(Duration::ZERO, |since| since.elapsed())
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
    held_until: Instant,
    /// The process of each.
    threads: HashMap<u32, u32>,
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
        let id = (self.threads.entry(call.thread))
            .or_insert_with(|| call.process().unwrap_or(call.thread));
        let process = self.processes.entry(*id).or_default();
        let deed = deed_of(call);
        let is_still =
            deed == Some(Deed::WaitsWithNoTimer) && process.points.is_in_test(call.thread);
        let ms = match (call.mark(), deed) {
            (Some((mark, number)), _) => process.hear(call, mark, number, &self.delays),
            (None, Some(deed)) => process.see(call, deed, &self.delays),
            (None, None) => None,
        };
        let pause = Duration::from_millis(ms.unwrap_or(0).into());
        self.held_until = self.held_until.max(Instant::now() + pause);
        let mut since = self
            .stillness
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        // Other threads go on for a moment after the script has come to rest.
        let stays = since.is_some() && !process.points.is_in_test(call.thread);
        *since = (is_still || stays).then_some(self.held_until);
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
