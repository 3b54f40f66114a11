//! The clock and the dice that a simulated program sees.
//!
//! They depend on the calls made so far and never on the world, so that JavaScript stays a
//! function of those calls. A twin run sees other values, and its clock runs at another pace: a
//! busy-wait then ends at the same time in both, and a counted loop after the same count.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use super::{Burst, Label};
use crate::event_loop::Id;

pub(super) struct VirtualClock {
    is_twin: bool,
    now: u64,
    /// How far the twin is ahead. Waiting for a timer never takes it back, so every span differs.
    lead: u64,
    burst: Option<Burst>,
    /// When each timer is next due, and its delay.
    due: FxHashMap<Id, (u64, u32)>,
    dice: Pcg32,
}

impl VirtualClock {
    pub fn new(seed: u64, is_twin: bool) -> Self {
        // Another seed also shifts the clock a little, for programs that branch on it.
        Self {
            is_twin,
            now: 20 + seed,
            lead: 0,
            burst: None,
            due: FxHashMap::default(),
            dice: Pcg32::seed_from_u64(seed),
        }
    }

    /// The wall clock at the start. The twin's differs in every field of a date.
    pub fn epoch(&self) -> f64 {
        if self.is_twin {
            1_766_067_025_321.0
        } else {
            1_699_517_046_100.0
        }
    }

    pub fn in_burst(&self) -> bool {
        self.burst.is_some()
    }

    pub fn start_burst(&mut self, call: Label) {
        self.lead += 2 * u64::from(self.is_twin);
        self.burst = Some(Burst {
            call,
            starts: [self.now + self.lead; 2],
            end: self.now + self.lead,
            reads: 0,
            ends_on_tick: false,
        });
    }

    pub fn read(&mut self) -> f64 {
        if let Some(burst) = &mut self.burst {
            // The twin ticks at its second read, so that even the shortest span differs.
            let ticks = if self.is_twin {
                burst.reads % 6 == 1
            } else {
                burst.reads > 0 && burst.reads % 3 == 0
            };
            self.now += u64::from(ticks);
            if burst.reads == 1 {
                burst.starts[1] = self.now + self.lead;
            }
            (burst.end, burst.ends_on_tick) = (self.now + self.lead, ticks);
            burst.reads += 1;
        }
        // Fractions that floating point holds exactly, so that a span is a whole number.
        (self.now + self.lead) as f64 + if self.is_twin { 0.625 } else { 0.125 }
    }

    pub fn end_burst(&mut self) -> Option<Burst> {
        self.burst.take()
    }

    pub fn sleep(&mut self, ms: u32) {
        self.now += u64::from(ms);
    }

    pub fn timer_started(&mut self, id: Id, ms: u32) {
        self.due.insert(id, (self.now + u64::from(ms), ms));
    }

    pub fn timer_fired(&mut self, id: Id) {
        if let Some((due, ms)) = self.due.get_mut(&id) {
            self.now = self.now.max(*due);
            *due = self.now + u64::from(*ms);
        }
    }

    /// The twin's throws are half a turn away, so that a coin falls the other way.
    pub fn random(&mut self) -> f64 {
        let bits = self.dice.next_u64() ^ (u64::from(self.is_twin) << 63);
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }
}
