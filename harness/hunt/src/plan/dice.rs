//! Rare values for a test's random draws. `preload/random.cjs` makes them.
//!
//! An entry's value is a shape and a rarity: `15000` is shape 1, at 1 in 5,000. The draw gets the
//! least extreme value that is so rare, so the lowest rarity that still fails is the chance.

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
            Shape::LowEnd => "random bytes end in zeros",
        }
    }
}

/// Goes through the shapes for a few draws at a time, then for each draw alone.
pub(super) fn force(run: u32, draws: &[&Spot], is_one_only: bool, plan: &mut Plan) {
    let (round, shape) = (
        run as usize / SHAPES.len(),
        SHAPES[run as usize % SHAPES.len()],
    );
    let several = draws.chunks(DRAWS_AT_ONCE).filter(|_| !is_one_only);
    let batches: Vec<&[&Spot]> = several.chain(draws.chunks(1)).collect();
    let Some(place) = round.checked_rem(batches.len()) else {
        return;
    };
    let turn = if SHAPES.ends_with(&[shape]) {
        Turn::Alone
    } else {
        Turn::InCompany
    };
    let draw = Draw {
        shape,
        one_in: RAREST,
    };
    for spot in batches[place] {
        plan.add(spot.address, draw.value(), Some(turn));
    }
}
