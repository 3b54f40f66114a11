//! The browser's timers. HTML orders them by their timeouts, not by their deadlines: a timer
//! waits for those that were set before it with a timeout no longer than its own, and no others.

use std::collections::{BTreeMap, VecDeque};

use super::Serial;
use crate::event_loop::Id;
use crate::event_loop::web_protocol::TimerKind;
use crate::world::Time;

const MAX_FREE_NESTING: u32 = 5;
const CLAMP_MS: u32 = 4;

/// A timer nesting level, counted both ways until the run has settled which way holds.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Nesting {
    /// A microtask starts again from zero, as the standard says.
    pub reset: u32,
    /// A microtask carries the level on, as in Chromium.
    pub inherited: u32,
}

impl Nesting {
    /// Levels past the first that is clamped are all alike.
    pub fn deeper(self) -> Self {
        let deeper = |level: u32| (level + 1).min(MAX_FREE_NESTING + 1);
        Self {
            reset: deeper(self.reset),
            inherited: deeper(self.inherited),
        }
    }

    pub fn may_clamp(self) -> bool {
        self.inherited > MAX_FREE_NESTING
    }

    pub fn clamp(self, ms: u32, microtask_resets: bool) -> u32 {
        let level = if microtask_resets {
            self.reset
        } else {
            self.inherited
        };
        if level > MAX_FREE_NESTING {
            ms.max(CLAMP_MS)
        } else {
            ms
        }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Timer {
    pub id: Id,
    pub serial: Serial,
    pub kind: TimerKind,
    /// What the program asked for.
    pub requested_ms: u32,
    /// That, after the clamp.
    pub ms: u32,
    pub deadline: Time,
    pub nesting: Nesting,
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Timers {
    /// By whether they are a signal's, and then by timeout. No list is empty.
    lists: BTreeMap<(bool, u32), VecDeque<Timer>>,
    /// Repeats on Chromium's fixed beat, whose next run may be any part of a period away. It is
    /// more than one period away if the beat before was late, and left too short a gap.
    beats: Vec<Timer>,
}

impl Timers {
    pub fn is_empty(&self) -> bool {
        self.lists.is_empty() && self.beats.is_empty()
    }

    pub fn add(&mut self, timer: Timer) {
        self.lists
            .entry((timer.kind == TimerKind::Signal, timer.ms))
            .or_default()
            .push_back(timer);
    }

    pub fn add_beat(&mut self, timer: Timer) {
        // With no period there is no beat, only a task that is queued at once.
        if timer.ms == 0 {
            self.add(timer)
        } else {
            self.beats.push(timer)
        }
    }

    pub fn remove(&mut self, id: Id) {
        self.beats.retain(|timer| timer.id != id);
        let found = self.lists.iter_mut().find_map(|(key, list)| {
            list.remove(list.iter().position(|timer| timer.id == id)?);
            Some((*key, list.is_empty()))
        });
        if let Some((key, true)) = found {
            self.lists.remove(&key);
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Timer> {
        self.lists.values().flatten().chain(&self.beats)
    }

    /// The timers that wait for no other, each with the time from which it can run.
    pub fn unblocked(&self) -> Vec<(Timer, Time)> {
        let follows_beat = |timer: &Timer, periods: u32| {
            let precedes =
                |beat: &Timer| beat.serial < timer.serial && beat.ms <= timer.ms / periods;
            timer.kind != TimerKind::Signal && self.beats.iter().any(precedes)
        };
        let mut unblocked = Vec::new();
        let mut oldest = [Serial::MAX; 2];
        for (&(is_signal, _), list) in &self.lists {
            let (first, oldest) = (list[0], &mut oldest[usize::from(is_signal)]);
            if first.serial < *oldest && !follows_beat(&first, 2) {
                unblocked.push((first, first.deadline));
            }
            *oldest = first.serial.min(*oldest);
        }
        let first_zero = self
            .lists
            .get(&(false, 0))
            .map_or(Serial::MAX, |list| list[0].serial);
        for beat in self.beats.iter().filter(|beat| beat.serial < first_zero) {
            // One beat passes an earlier and faster one only if the loop was late by a period.
            let lateness = if follows_beat(beat, 1) { beat.ms } else { 0 };
            unblocked.push((*beat, beat.deadline.plus(lateness)));
        }
        unblocked
    }
}
