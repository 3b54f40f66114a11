//! Rare values for a test's random draws. `preload/random.cjs` makes them.
//!
//! An entry's value is a shape and a rarity: `15000` is shape 1, at 1 in 5,000. The draw gets the
//! least extreme value that is so rare, so the lowest rarity that still fails is the chance.

use std::collections::HashSet;

use super::Plan;
use super::coverage::Turn;
use crate::groups::Spot;

/// Nothing rarer is tried or reported, such as two equal UUIDs.
pub const RAREST: u32 = 5000;
const SHAPE_UNIT: u32 = 10_000;
/// The chances that a report tells apart.
pub const RARITIES: [u32; 21] = [
    2, 3, 4, 6, 8, 10, 16, 20, 32, 50, 64, 100, 128, 200, 256, 365, 500, 1000, 2000, 4096, RAREST,
];
/// So many draws in a row get the same shape, as three dice may all have to be sixes.
const DRAWS_AT_ONCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Low = 1,
    High = 2,
    /// The next draw of the same sort begins as this one does.
    Pair = 3,
    /// Of bytes: the last ones are low.
    LowEnd = 4,
    /// As `Pair`, with the next draw of the same line.
    Echo = 5,
}

const SHAPES: [Shape; 4] = [Shape::Low, Shape::Pair, Shape::High, Shape::LowEnd];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub shape: Shape,
    pub one_in: u32,
}

impl Draw {
    pub fn from_value(value: u32) -> Option<Self> {
        let shape = SHAPES
            .into_iter()
            .chain([Shape::Echo])
            .find(|shape| *shape as u32 == value / SHAPE_UNIT)?;
        let one_in = value % SHAPE_UNIT;
        Some(Self { shape, one_in })
    }

    pub fn value(self) -> u32 {
        self.shape as u32 * SHAPE_UNIT + self.one_in
    }

    /// What completes "fails when".
    pub fn words(self) -> &'static str {
        match self.shape {
            Shape::Low => "a random value is one of its lowest, or begins with zeros",
            Shape::High => "a random value is one of its highest",
            Shape::Pair => "two random values in a row are equal, or begin alike",
            Shape::Echo => "a line draws the same random value twice, or two that begin alike",
            Shape::LowEnd => "random bytes end in zeros",
        }
    }
}

/// Goes through the shapes for the first draw of every line, then for a few draws at a time, then for
/// each draw alone. A draw's `detail` stands for its line.
pub(super) fn force(run: u32, draws: &[&Spot], is_one_only: bool, plan: &mut Plan) {
    let (round, shape) = (
        run as usize / SHAPES.len(),
        SHAPES[run as usize % SHAPES.len()],
    );
    let mut lines = HashSet::new();
    let (firsts, repeats): (Vec<&Spot>, Vec<&Spot>) =
        draws.iter().partition(|spot| lines.insert(spot.detail));
    let several = [&firsts[..]].into_iter().chain(draws.chunks(DRAWS_AT_ONCE));
    let several = several.filter(|batch| batch.len() > 1 && !is_one_only);
    let batches: Vec<&[&Spot]> = several
        .chain(firsts.chunks(1))
        .chain(repeats.chunks(1))
        .collect();
    let Some(place) = round.checked_rem(batches.len()) else {
        return;
    };
    let turn = if SHAPES.ends_with(&[shape]) {
        Turn::Alone
    } else {
        Turn::InCompany
    };
    for spot in batches[place] {
        let comes_again =
            |other: &&Spot| other.detail == spot.detail && other.address > spot.address;
        let shape = match shape {
            Shape::Pair if draws.iter().any(comes_again) => Shape::Echo,
            shape => shape,
        };
        let draw = Draw {
            shape,
            one_in: RAREST,
        };
        plan.add(spot.address, draw.value(), Some(turn));
    }
}
