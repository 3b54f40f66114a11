//! Makes a rare violation come: by a busy-wait in its program, or else by pauses from outside.

use loop_litmus_generator::Script;
use loop_litmus_steer::shake::{Pauses, Plans, Spot};

use super::trials::{Evidence, Trials, Way};
use crate::check::sighting::Rate;
use crate::error::Result;
use crate::fuzz::Cold;

/// Past every timer of a generated program. Then past a pool job too, on a busy machine.
const BUSY_WAITS_MS: [u8; 2] = [8, 40];
const MOST_PLACES: usize = 16;

/// To see a large program's violation again, and to find the best pauses for a small one.
const SHAKES_TO_REPEAT: u32 = 10;
const SHAKES_TO_FORCE: u32 = 40;

/// A violation is reliable if it comes this many times in a row, or misses once in the longer row.
const RUNS_WITHOUT_MISS: u32 = 12;
const RUNS_WITH_ONE_MISS: u32 = 24;

/// How far a cut is taken to have moved a paused call forward.
const MOST_SHIFT: u32 = 2;

impl Trials<'_> {
    /// Sees again a violation that plain runs do not repeat.
    pub fn provoke(&mut self, seen: &Evidence) -> Result<Option<Evidence>> {
        for script in self.with_busy_waits(seen, BUSY_WAITS_MS[0]) {
            if let found @ Some(_) = self.evidence(&script, &Way::Quick, 1)? {
                return Ok(found);
            }
        }
        self.search_pauses(seen, SHAKES_TO_REPEAT, |_, found| Ok(Some(found)))
    }

    /// The program with a busy-wait that makes its violation reliable, and that `is_same` bug.
    pub fn force_from_within(
        &mut self,
        seen: &Evidence,
        mut is_same: impl FnMut(&mut Self, &Evidence) -> Result<bool>,
    ) -> Result<Option<(Evidence, Rate)>> {
        for ms in BUSY_WAITS_MS {
            for script in self.with_busy_waits(seen, ms) {
                if let Some(found) = self.evidence(&script, &Way::Cold, 1)?
                    && let Some(rate) = self.reliable_rate(&found, Rate::default())?
                    && is_same(self, &found)?
                {
                    return Ok(Some((found, rate)));
                }
            }
        }
        Ok(None)
    }

    /// Pauses that make its violation reliable.
    pub fn force_from_outside(&mut self, seen: &Evidence) -> Result<Option<(Evidence, Rate)>> {
        self.search_pauses(seen, SHAKES_TO_FORCE, |trials, found| {
            let rate = trials.reliable_rate(&found, Rate::default())?;
            Ok(rate.map(|rate| (found, rate)))
        })
    }

    /// Goes on from `rate` until it is clear whether the violation comes 9 times in 10.
    pub fn reliable_rate(&mut self, seen: &Evidence, mut rate: Rate) -> Result<Option<Rate>> {
        loop {
            match rate.runs - rate.hits {
                0 if rate.runs >= RUNS_WITHOUT_MISS => return Ok(Some(rate)),
                1 if rate.runs >= RUNS_WITH_ONE_MISS => return Ok(Some(rate)),
                0 | 1 => rate.count(self.attempt(&seen.script, &seen.way)?.is_some()),
                _ => return Ok(None),
            }
        }
    }

    /// A cut program makes fewer calls, so its pauses may belong on earlier ones.
    pub fn shaken_cut(&mut self, cut: &Script, pauses: &Pauses) -> Result<Option<Evidence>> {
        let mut tried = Vec::new();
        for shift in 0..=MOST_SHIFT {
            let earlier = |(spot, ms): (&Spot, &u32)| {
                let (mut spot, number) = (spot.clone(), spot.number.saturating_sub(shift));
                spot.number = number.max(1);
                (spot, *ms)
            };
            let way = Way::Shaken(Pauses(pauses.0.iter().map(earlier).collect()));
            if !tried.contains(&way)
                && let found @ Some(_) = self.evidence(cut, &way, 1)?
            {
                return Ok(found);
            }
            tried.push(way);
        }
        Ok(None)
    }

    fn with_busy_waits(&self, seen: &Evidence, ms: u8) -> Vec<Script> {
        let runtime = self.rig.runtime;
        if runtime.virtual_time || !runtime.profile.has("busy-wait") {
            return Vec::new();
        }
        let violation = &seen.sighting.violation;
        let before = violation.observed.get(..violation.line).unwrap_or_default();
        let scripts = seen.script.with_busy_waits(ms, before);
        scripts.take(MOST_PLACES).collect()
    }

    /// Tries the pauses that it was seen under, and then new ones, until `accept` takes a sighting.
    fn search_pauses<T>(
        &mut self,
        seen: &Evidence,
        runs: u32,
        mut accept: impl FnMut(&mut Self, Evidence) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if !self.rig.shakes {
            return Ok(None);
        }
        if let Way::Shaken(_) = seen.way
            && let Some(found) = self.evidence(&seen.script, &seen.way, 2)?
            && let found = self.with_one_pause(found)?
            && let accepted @ Some(_) = accept(self, found)?
        {
            return Ok(accepted);
        }
        let mut plans = Plans::new(runs.into(), Cold::MOST_PAUSE_MS);
        for _ in 0..runs {
            let (sighting, shaken) = self.shake(&seen.script, plans.next_plan())?;
            plans.learn(&shaken);
            let Some(sighting) = sighting else { continue };
            let (script, way) = (seen.script.clone(), Way::Shaken(shaken.pauses));
            let found = self.with_one_pause(Evidence {
                script,
                sighting,
                way,
            })?;
            if let accepted @ Some(_) = accept(self, found)? {
                return Ok(accepted);
            }
        }
        Ok(None)
    }

    /// Of scattered pauses one mostly does the work, and does it more surely if it is long.
    fn with_one_pause(&mut self, found: Evidence) -> Result<Evidence> {
        let several = match &found.way {
            Way::Shaken(pauses) if pauses.0.len() > 1 => pauses,
            _ => return Ok(found),
        };
        for spot in several.0.keys().take(MOST_PLACES) {
            let way = Way::Shaken(Pauses([(spot.clone(), Cold::MOST_PAUSE_MS)].into()));
            if let Some(plainer) = self.evidence(&found.script, &way, 1)? {
                return Ok(plainer);
            }
        }
        Ok(found)
    }
}
