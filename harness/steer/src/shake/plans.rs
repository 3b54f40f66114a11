//! Where to pause next. Blind pauses mostly land where nothing races, so most runs take one call
//! that an earlier run made. The others scatter short pauses, for races that need several.

use std::collections::{BTreeMap, HashMap};

use super::{Pauses, Shaken, Spot};
use crate::Chance;

/// Enough for the other side of a race to finish, though the machine is busy.
const MARGIN_MS: u32 = 10;
const SCATTER_EVERY: u32 = 3;

/// How one run is shaken.
#[derive(Clone, Debug)]
pub enum Plan {
    At(Pauses),
    Scatter(Scatter),
}

/// A chance of a pause at every call.
#[derive(Clone, Debug)]
pub struct Scatter {
    seed: u64,
    chance: f64,
    longest_ms: u32,
    most_ms: u32,
    /// Only main threads, or only the others. Pausing all alike keeps many orders as they are.
    on_main_thread: Option<bool>,
}

impl Scatter {
    pub(super) fn pause(&self, spot: &Spot, so_far: &Pauses, dice: &mut Chance) -> u32 {
        let is_meant = self.on_main_thread != Some(!spot.is_main_thread);
        if !is_meant || !dice.is(self.chance) {
            return 0;
        }
        let left = u64::from(self.most_ms).saturating_sub(so_far.total_ms());
        dice.up_to(self.longest_ms).min(left as u32)
    }
}

impl Plan {
    pub(super) fn dice(&self) -> Chance {
        Chance::new(match self {
            Self::At(_) => 0,
            Self::Scatter(scatter) => scatter.seed,
        })
    }
}

/// What is known of a spot.
#[derive(Debug)]
struct Known {
    /// How long its run went on after it.
    left_ms: u32,
    turns: i32,
}

/// The plans for one program's runs. The first has no pause.
#[derive(Debug)]
pub struct Plans {
    dice: Chance,
    most_ms: u32,
    spots: BTreeMap<Spot, Known>,
    made: u32,
}

impl Plans {
    /// No run is paused for more than `most_ms` in all.
    pub fn new(seed: u64, most_ms: u32) -> Self {
        Self {
            dice: Chance::new(seed),
            most_ms,
            spots: BTreeMap::new(),
            made: 0,
        }
    }

    pub fn learn(&mut self, run: &Shaken) {
        let Some(last) = run.sightings.last() else {
            return;
        };
        for seen in run.sightings.iter().filter(|seen| worth(&seen.spot) > 0.0) {
            let left = (last.time - seen.time).as_millis() as u64;
            let left_ms = left.saturating_sub(run.pauses.total_ms()) as u32;
            let known = Known { left_ms, turns: 0 };
            self.spots.entry(seen.spot.clone()).or_insert(known);
        }
    }

    /// How many spots have had a run to themselves, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let tried = self.spots.values().filter(|known| known.turns > 0);
        (tried.count(), self.spots.len())
    }

    pub fn next_plan(&mut self) -> Plan {
        self.made += 1;
        match self.made {
            1 => Plan::At(Pauses::default()),
            made if made.is_multiple_of(SCATTER_EVERY) => self.scatter(),
            _ => self.single().unwrap_or_else(|| self.scatter()),
        }
    }

    fn scatter(&mut self) -> Plan {
        let (chance, longest_ms) = self.dice.pick(&[(0.4, 2), (0.2, 6), (0.08, 25)]);
        Plan::Scatter(Scatter {
            seed: self.dice.seed(),
            chance,
            longest_ms,
            most_ms: self.most_ms,
            on_main_thread: self.dice.pick(&[None, Some(true), Some(false)]),
        })
    }

    /// A random spot, likelier if it is untried and of a rare kind.
    fn single(&mut self) -> Option<Plan> {
        let kind = |spot: &Spot| Spot {
            number: 0,
            ..spot.clone()
        };
        let mut of_kind: HashMap<Spot, f64> = HashMap::new();
        for spot in self.spots.keys() {
            *of_kind.entry(kind(spot)).or_default() += 1.0;
        }
        let ranked = self.spots.iter_mut().map(|(spot, known)| {
            let weight = worth(spot) / of_kind[&kind(spot)].sqrt() / 16_f64.powi(known.turns);
            (-self.dice.fraction().ln() / weight, spot, known)
        });
        let (_, spot, known) = ranked.min_by(|a, b| a.0.total_cmp(&b.0))?;
        // Past all that the run still did, or past only some of it.
        let outlasting = known.left_ms.saturating_add(MARGIN_MS).min(self.most_ms);
        let ms = match known.turns % 2 {
            0 => outlasting,
            _ => self.dice.up_to(outlasting),
        };
        known.turns += 1;
        Some(Plan::At(Pauses([(spot.clone(), ms)].into())))
    }
}

/// How likely a pause there is to change an order.
fn worth(spot: &Spot) -> f64 {
    match (spot.call.as_str(), spot.target.as_str()) {
        // Their numbers differ from run to run, or nothing follows them.
        ("futex", _) | (_, "system") => 0.0,
        ("exit_group", _) if spot.process == 0 => 0.0,
        ("close" | "epoll_ctl", _) => 0.3,
        // Another thread's work is what the main one races with.
        _ if !spot.is_main_thread || spot.process > 0 => 3.0,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::super::Sighting;
    use super::*;

    fn run_of(schedule: &str) -> Shaken {
        let spots = schedule.parse::<Pauses>().unwrap().0.into_keys();
        let time = Instant::now();
        Shaken {
            sightings: spots.map(|spot| Sighting { spot, time }).collect(),
            pauses: Pauses::default(),
        }
    }

    #[test]
    fn every_spot_soon_has_its_turn() {
        let mut plans = Plans::new(1, 100);
        assert!(matches!(plans.next_plan(), Plan::At(none) if none.0.is_empty()));
        plans.learn(&run_of(
            "s3-m0.write.out.1=0-m0.write.out.2=0-o0.read.file.1=0-o0.futex.any.1=0",
        ));
        (0..12).for_each(|_| drop(plans.next_plan()));
        assert_eq!(plans.progress(), (3, 3));
    }

    #[test]
    fn a_scatter_keeps_to_its_budget() {
        let mut plans = Plans::new(1, 30);
        let plan @ Plan::Scatter(scatter) = &plans.scatter() else {
            panic!("it is no scatter")
        };
        let (mut dice, mut made) = (plan.dice(), Pauses::default());
        for number in 1..2000 {
            let run = run_of(&format!(
                "s3-m0.read.file.{number}=0-o0.read.file.{number}=0"
            ));
            for Sighting { spot, .. } in run.sightings {
                let ms = scatter.pause(&spot, &made, &mut dice);
                made.0.extend((ms > 0).then_some((spot, ms)));
            }
        }
        assert_eq!(made.total_ms(), 30);
    }
}
