//! How often each point has been tried. Its size is fixed by the first run.

use std::collections::{HashMap, HashSet};

use loop_litmus_data::Address;

use super::Plan;
use crate::groups::Groups;

/// A point that so many runs in a row were to try first, and did not reach, was the first run's
/// own: one more chunk, or one more turn of a loop that polls.
const MISSES_OF_A_FLUKE: u8 = 3;

/// How well a run tries a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Turn {
    /// Another delay may undo it.
    InCompany,
    Alone,
}

#[derive(Default)]
struct Tally {
    /// A turn in company counts half.
    turns: f64,
    best: Option<Turn>,
    misses: u8,
    /// A runner's loading of files is tried too, but is no part of any test.
    is_counted: bool,
}

#[derive(Default)]
pub struct Coverage(HashMap<Address, Tally>);

impl Coverage {
    pub fn of(groups: &Groups) -> Self {
        let mut tallies = HashMap::new();
        for group in groups.by_key.values() {
            let tally = || Tally {
                is_counted: group.owner.is_some(),
                ..Tally::default()
            };
            tallies.extend(group.spots.iter().map(|spot| (spot.address, tally())));
        }
        Self(tallies)
    }

    pub(super) fn turns(&self, address: &Address) -> f64 {
        self.0.get(address).map_or(0.0, |tally| tally.turns)
    }

    pub(super) fn has_led(&self, address: &Address) -> bool {
        (self.0.get(address))
            .is_some_and(|tally| tally.best == Some(Turn::Alone) || tally.is_fluke())
    }

    /// Counted before the run, so that the runs of one batch try different points.
    pub(super) fn note_planned(&mut self, plan: &Plan) {
        for (address, turn) in &plan.turns {
            if let Some(tally) = self.0.get_mut(address) {
                tally.turns += if *turn == Turn::Alone { 1.0 } else { 0.5 };
            }
        }
    }

    pub fn note_reached(&mut self, plan: &Plan, reached: &HashSet<Address>) {
        for (address, turn) in &plan.turns {
            match self.0.get_mut(address) {
                Some(tally) if reached.contains(address) => {
                    (tally.best, tally.misses) = (tally.best.max(Some(*turn)), 0);
                }
                Some(tally) if *turn == Turn::Alone => {
                    tally.misses = tally.misses.saturating_add(1)
                }
                _ => {}
            }
        }
    }

    pub fn points(&self) -> usize {
        self.counted().count()
    }

    pub fn tried(&self) -> usize {
        self.counted().filter(|tally| tally.best.is_some()).count()
    }

    pub fn is_exhausted(&self) -> bool {
        self.counted().all(|tally| tally.best == Some(Turn::Alone))
    }

    fn counted(&self) -> impl Iterator<Item = &Tally> {
        (self.0.values()).filter(|tally| tally.is_counted && !tally.is_fluke())
    }
}

impl Tally {
    fn is_fluke(&self) -> bool {
        self.best.is_none() && self.misses >= MISSES_OF_A_FLUKE
    }
}
