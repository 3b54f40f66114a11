//! The stalls that can matter: those that make a timer due, or move one past another.

use std::collections::{BTreeMap, BTreeSet};

use loop_litmus_steer::codes::{POINT_TIMER_CALL, POINT_TIMERS_PHASE};
use loop_litmus_steer::{Event, Point, Trace};

/// One setting of a timer. Places count the run's points.
#[derive(Clone, Copy, Debug)]
struct Timer {
    /// The timer call that gave it its start.
    set_at: usize,
    start: i64,
    due: i64,
    /// Whether the schedule stalled before that call.
    is_stalled: bool,
    /// The first place at which it had fired or was cleared.
    gone_at: usize,
    /// The timer whose due time the clock last went to before this one was set.
    follows: Option<usize>,
    /// One of the long time-outs that Node keeps for every connection.
    is_housekeeping: bool,
}

#[derive(Default)]
pub(super) struct Timers {
    all: Vec<Timer>,
    /// Timers phases after which the loop did nothing but wait.
    idle_phases: BTreeSet<usize>,
    phases: Vec<Phase>,
}

#[derive(Clone, Copy)]
struct Phase {
    place: usize,
    /// After its stall.
    time: i64,
    opens_loop: bool,
}

impl Timers {
    pub fn of_each_thread(trace: &Trace) -> BTreeMap<u32, Self> {
        let threads: BTreeSet<u32> = trace.points().map(|point| point.thread).collect();
        let of = |thread| (thread, Self::of(trace, thread));
        threads.into_iter().map(of).collect()
    }

    /// The first place at which the program has timers on two threads. Their stalls are worked out
    /// for one thread at a time. A timer that no stall within the bound makes due does not count.
    pub fn first_contest(trace: &Trace, bound_ms: Option<u64>) -> Option<usize> {
        let threads = Self::of_each_thread(trace);
        let end = trace.points().last()?.time;
        let reach = bound_ms.map_or(i64::MAX, |ms| end.saturating_add_unsigned(ms));
        let counts = |timer: &Timer| !timer.is_housekeeping && timer.due <= reach;
        let is_contested = |thread: &u32, timer: &Timer| {
            let others = threads.iter().filter(|(other, _)| *other != thread);
            let mut pending = others.flat_map(|(_, timers)| timers.pending(timer.set_at));
            counts(timer) && pending.any(counts)
        };
        let contests = threads.iter().flat_map(|(thread, timers)| {
            (timers.all.iter()).filter(move |timer| is_contested(thread, timer))
        });
        contests.map(|timer| timer.set_at).min()
    }

    fn of(trace: &Trace, thread: u32) -> Self {
        let mut reader = Reader {
            thread,
            ..Reader::default()
        };
        trace.events.iter().for_each(|event| reader.read(event));
        if reader.has_unref_immediate {
            reader.timers.idle_phases.clear();
        }
        reader.timers
    }

    fn pending(&self, place: usize) -> impl Iterator<Item = &Timer> {
        self.all
            .iter()
            .filter(move |timer| timer.set_at < place && place < timer.gone_at)
    }

    /// The longest stall that can still matter to a timer that the program asked for.
    pub fn horizon(&self, place: usize, point: &Point) -> u64 {
        let is_ahead = |timer: &&Timer| !timer.is_housekeeping && timer.gone_at > place;
        let last = self
            .all
            .iter()
            .filter(is_ahead)
            .map(|timer| timer.due)
            .max();
        last.map_or(0, |due| (due + 1 - point.time).max(0) as u64)
    }

    /// Each makes one more timer due in this phase.
    pub fn stalls_before_phase(&self, place: usize, point: &Point) -> BTreeSet<u32> {
        // The next phase offers the same, and nothing happens in between.
        if self.idle_phases.contains(&place) {
            return BTreeSet::new();
        }
        stalls(self.pending(place).map(|timer| timer.due - point.time))
    }

    /// libuv tests for life before its opening timers phase, so a loop whose last timers run there
    /// takes one more turn, in which what is unref'd can run. This is the stall that makes it so.
    pub fn stall_for_extra_turn(&self, place: usize, point: &Point) -> BTreeSet<u32> {
        let from = self.phases.partition_point(|phase| phase.place < place);
        let [opening, next, ref rest @ ..] = self.phases[from..] else {
            return BTreeSet::new();
        };
        let ends_loop = rest.first().is_none_or(|phase| phase.opens_loop);
        let was_skipped = opening.opens_loop && self.idle_phases.contains(&place);
        stalls((was_skipped && ends_loop).then_some(next.time - point.time))
    }

    /// Each makes the timer that is set here as late as another one, or just later.
    pub fn stalls_before_call(&self, place: usize, point: &Point) -> BTreeSet<u32> {
        let held_from = self.held_from(place);
        let mut gaps = Vec::new();
        for own in self.all.iter().filter(|timer| timer.set_at == place) {
            let is_rival = |other: &&Timer| {
                other.gone_at > place
                    && other.set_at < own.gone_at
                    && self.stays(other, place, held_from)
            };
            for other in self.all.iter().filter(is_rival) {
                gaps.extend([other.due - own.due, other.due - own.due + 1]);
                // Its stall has made the next phase late, and this timer may be too late for that.
                if other.is_stalled && other.set_at > place {
                    gaps.push(other.start - own.due + 1);
                }
            }
        }
        let later = gaps.into_iter().filter(|gap| *gap > 0);
        stalls(later.map(|gap| gap + i64::from(point.value)))
    }

    /// The place from which a stall at `place` need move nothing, because it can be taken out of
    /// a later stall whose purpose is to meet a timer that stays.
    fn held_from(&self, place: usize) -> usize {
        let mut held_from = usize::MAX;
        let later = |timer: &&Timer| timer.is_stalled && timer.set_at > place;
        for stalled in self.all.iter().rev().filter(later) {
            let is_met = |other: &Timer| {
                other.set_at != stalled.set_at
                    && (0..=1).contains(&(stalled.due - other.due))
                    && self.stays(other, place, held_from)
            };
            if self.all.iter().any(is_met) {
                held_from = held_from.min(stalled.set_at);
            }
        }
        held_from
    }

    /// Whether a stall at `place` can leave the timer's due time as it is.
    fn stays(&self, timer: &Timer, place: usize, held_from: usize) -> bool {
        let mut timer = timer;
        while timer.set_at > place {
            if timer.set_at >= held_from {
                return true;
            }
            match timer.follows {
                Some(earlier) => timer = &self.all[earlier],
                None => return false,
            }
        }
        timer.set_at < place
    }
}

fn stalls(lengths: impl IntoIterator<Item = i64>) -> BTreeSet<u32> {
    lengths
        .into_iter()
        .filter_map(|ms| u32::try_from(ms).ok())
        .filter(|ms| *ms > 0)
        .collect()
}

struct Call {
    place: usize,
    time: i64,
    is_stalled: bool,
}

#[derive(Default)]
struct Reader {
    thread: u32,
    timers: Timers,
    place: usize,
    /// The timer calls since the last phase that set no timer yet.
    calls: Vec<Call>,
    /// Node's own count of time, less the library's.
    offset: Option<i64>,
    /// By the preloaded script's number for a timer.
    live: BTreeMap<i64, usize>,
    follows: Option<usize>,
    time: i64,
    last_phase: Option<usize>,
    has_unref_immediate: bool,
}

impl Reader {
    fn read(&mut self, event: &Event) {
        match event {
            Event::Point(point) if point.thread == self.thread => self.pass(point),
            Event::Point(_) => self.place += 1,
            Event::Idle if self.thread == 0 => self.timers.idle_phases.extend(self.last_phase),
            Event::Note { thread, text, .. } if *thread == self.thread => {
                let numbers = text.split(' ').skip(1).filter_map(|word| word.parse().ok());
                match (text.split(' ').next(), &numbers.collect::<Vec<i64>>()[..]) {
                    (Some("timer"), &[id, start, delay, own]) => {
                        self.set(id, start, delay, own == 1)
                    }
                    (Some("gone"), &[id]) => self.end(id),
                    _ => self.has_unref_immediate |= text == "uses unref-immediate",
                }
            }
            _ => {}
        }
    }

    fn pass(&mut self, point: &Point) {
        let kind = point.address.kind;
        let is_stall = kind == POINT_TIMER_CALL || kind == POINT_TIMERS_PHASE;
        let time = point.time + if is_stall { i64::from(point.value) } else { 0 };
        let reached = if kind == POINT_TIMER_CALL {
            point.time
        } else {
            time
        };
        if reached > self.time {
            let mut live = self.live.values().copied();
            self.follows = live
                .find(|timer| self.timers.all[*timer].due == reached)
                .or(self.follows);
        }
        self.time = time;
        self.last_phase = (kind == POINT_TIMERS_PHASE).then_some(self.place);
        match kind {
            POINT_TIMER_CALL => self.calls.push(Call {
                place: self.place,
                time,
                is_stalled: point.value > 0,
            }),
            POINT_TIMERS_PHASE => {
                self.calls.clear();
                self.timers.phases.push(Phase {
                    place: self.place,
                    time,
                    opens_loop: point.detail == 1,
                });
            }
            _ => {}
        }
        self.place += 1;
    }

    fn set(&mut self, id: i64, start: i64, delay: i64, is_housekeeping: bool) {
        self.end(id);
        let start = start - *self.offset.get_or_insert(start - self.time);
        // An interval reads the clock before its callback, and is set again only after it.
        let call = self.calls.iter().rposition(|call| call.time == start);
        let call = call.map(|call| self.calls.remove(call));
        self.live.insert(id, self.timers.all.len());
        self.timers.all.push(Timer {
            set_at: (call.as_ref()).map_or(self.place.saturating_sub(1), |call| call.place),
            start,
            is_stalled: call.is_some_and(|call| call.is_stalled),
            due: start + delay,
            gone_at: usize::MAX,
            follows: self.follows,
            is_housekeeping,
        });
    }

    fn end(&mut self, id: i64) {
        if let Some(timer) = self.live.remove(&id) {
            self.timers.all[timer].gone_at = self.place;
        }
    }
}
