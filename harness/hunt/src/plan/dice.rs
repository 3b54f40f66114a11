//! Rare values for a test's random draws. `preload/random.cjs` makes them.
//!
//! An entry's value is a shape and a rarity: `15000` is shape 1, at 1 in 5,000. The draw gets the
//! least extreme value that is so rare, so the lowest rarity that still fails is the chance. Only
//! `FirstByte` has a byte in place of a rarity.

use std::collections::HashSet;

use super::Plan;
use super::coverage::Turn;
use crate::groups::Spot;

/// Nothing rarer is tried or reported, such as two equal UUIDs.
pub const RAREST: u32 = 5000;
const SHAPE_UNIT: u32 = 10_000;
/// The chances that a report tells apart.
pub const RARITIES: [u32; 22] = [
    2, 3, 4, 5, 6, 8, 10, 16, 20, 32, 50, 64, 100, 128, 200, 256, 365, 500, 1000, 2000, 4096,
    RAREST,
];
/// So many draws in a row get the same shape, as three dice may all have to be sixes.
const DRAWS_AT_ONCE: usize = 3;
/// And so many of one line: a shuffle that takes more leaves its order too seldom.
const DRAWS_OF_A_LINE: usize = 6;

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
    /// In hexadecimal it begins with decimal digits, so that an id passes for a number.
    Digits = 6,
    FirstByte = 7,
}

/// What most code is wrong about. Each draw gets these first.
const EDGES: [Shape; 4] = [Shape::Low, Shape::Pair, Shape::High, Shape::LowEnd];
/// Draws in a row also go to opposite edges, as the jitter of two waits may.
const OPPOSITES: [[Shape; 2]; 2] = [[Shape::High, Shape::Low], [Shape::Low, Shape::High]];
/// After them, one run in so many goes through the edges again.
const EDGES_EVERY: usize = 4;
const MOST_NEIGHBOURS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    pub shape: Shape,
    /// The rarity, or the byte.
    pub amount: u32,
}

impl Draw {
    pub fn from_value(value: u32) -> Option<Self> {
        let shape = EDGES
            .into_iter()
            .chain([Shape::Echo, Shape::Digits, Shape::FirstByte])
            .find(|shape| *shape as u32 == value / SHAPE_UNIT)?;
        let amount = value % SHAPE_UNIT;
        Some(Self { shape, amount })
    }

    fn rarest(shape: Shape) -> Self {
        let amount = RAREST;
        Self { shape, amount }
    }

    /// The first 64 have all first six bits, as base64 takes them, and all last six, as a mask
    /// does. The first gives `+` or `-`, and each lies far from those before it.
    fn of_sweep(step: usize) -> Self {
        let high = (62 + 39 * step) % 64;
        let low = (high / 16 + step / 64) % 4;
        Self {
            shape: Shape::FirstByte,
            amount: (4 * high + low) as u32,
        }
    }

    pub fn value(self) -> u32 {
        self.shape as u32 * SHAPE_UNIT + self.amount
    }

    pub fn has_rarity(&self) -> bool {
        self.shape != Shape::FirstByte
    }

    pub fn one_in(self) -> u32 {
        if self.has_rarity() { self.amount } else { 256 }
    }

    /// Rows of other first bytes, nearest first, that may give the same as this one: those above, those
    /// below, and those that a mask of six bits takes for it.
    pub fn neighbours(self) -> Vec<Vec<Self>> {
        let byte = self.amount;
        let near = 1..=MOST_NEIGHBOURS;
        let rows: [Vec<u32>; 3] = [
            (near.clone().map(|step| byte + step).filter(|it| *it < 256)).collect(),
            near.filter_map(|step| byte.checked_sub(step)).collect(),
            [64, 128, 192].map(|high| byte ^ high).into(),
        ];
        let draws = |row: Vec<u32>| row.into_iter().map(|amount| Self { amount, ..self });
        let rows = rows.into_iter().filter(|_| !self.has_rarity());
        rows.map(|row| draws(row).collect()).collect()
    }

    /// What completes "fails when".
    pub fn words(self) -> String {
        let words = match self.shape {
            Shape::Low => "a random value is one of its lowest, or begins with zeros",
            Shape::High => "a random value is one of its highest",
            Shape::Pair => "two random values in a row are equal, or begin alike",
            Shape::Echo => "a line draws the same random value twice, or two that begin alike",
            Shape::LowEnd => "random bytes end in zeros",
            Shape::Digits => "a random value in hexadecimal begins with digits and no letter",
            Shape::FirstByte => {
                let (byte, part) = (self.amount, (f64::from(self.amount) + 0.5) / 256.0);
                return format!(
                    "a random value begins with the byte {byte:#04x}, which is {part:.3} of its range"
                );
            }
        };
        words.to_owned()
    }
}

/// Some draws, and the shapes that they take in turn.
type Throw<'a> = (Vec<&'a Spot>, &'static [Shape]);

/// Goes through the edges, and then mostly through what lies between them. A draw's `detail` stands
/// for its line.
pub(super) fn force(run: u32, draws: &[&Spot], is_one_only: bool, plan: &mut Plan) {
    let mut lines = HashSet::new();
    let (firsts, repeats): (Vec<&Spot>, Vec<&Spot>) =
        draws.iter().partition(|spot| lines.insert(spot.detail));
    let mut throws = match is_one_only {
        true => Vec::new(),
        false => throws_of_several(&firsts, draws),
    };
    throws.extend((firsts.iter().chain(&repeats)).flat_map(|spot| at_each_edge(vec![*spot])));
    match (run as usize).checked_sub(throws.len()) {
        _ if draws.is_empty() => {}
        None => force_edges(&throws[run as usize], draws, plan),
        Some(later) if later % EDGES_EVERY == EDGES_EVERY - 1 => {
            force_edges(&throws[later / EDGES_EVERY % throws.len()], draws, plan);
        }
        Some(later) => {
            let lines = firsts.chunks(if is_one_only { 1 } else { firsts.len() });
            let lines: Vec<_> = lines.collect();
            let turn = later - later / EDGES_EVERY;
            let step = (turn / lines.len()).checked_sub(1);
            let draw = step.map_or(Draw::rarest(Shape::Digits), Draw::of_sweep);
            for spot in lines[turn % lines.len()] {
                plan.add(spot.address, draw.value(), None);
            }
        }
    }
}

fn at_each_edge(batch: Vec<&Spot>) -> impl Iterator<Item = Throw<'_>> {
    (EDGES.chunks(1)).map(move |edge| (batch.clone(), edge))
}

/// The first draw of every line, the draws of each busy line, and then a few in a row at a time.
fn throws_of_several<'a>(firsts: &[&'a Spot], draws: &[&'a Spot]) -> Vec<Throw<'a>> {
    let mut rows = draws.chunks(DRAWS_AT_ONCE).map(<[_]>::to_vec);
    let opening = rows.next().unwrap_or_default();
    let mut throws: Vec<Throw> = at_each_edge(firsts.to_vec()).collect();
    for first in firsts {
        let own = draws.iter().filter(|spot| spot.detail == first.detail);
        let own: Vec<&Spot> = own.take(DRAWS_OF_A_LINE).copied().collect();
        if own.len() > DRAWS_AT_ONCE {
            throws.extend([(own.clone(), &[Shape::High][..]), (own, &[Shape::Low])]);
        }
    }
    throws.extend(at_each_edge(opening.clone()));
    throws.extend((OPPOSITES.iter()).map(|shapes| (opening.clone(), &shapes[..])));
    throws.extend(rows.flat_map(at_each_edge));
    throws.retain(|(batch, _)| batch.len() > 1);
    throws
}

fn force_edges((batch, shapes): &Throw, draws: &[&Spot], plan: &mut Plan) {
    let turn = if *shapes == [Shape::LowEnd] {
        Turn::Alone
    } else {
        Turn::InCompany
    };
    for (spot, shape) in batch.iter().zip(shapes.iter().cycle()) {
        let comes_again =
            |other: &&Spot| other.detail == spot.detail && other.address > spot.address;
        let shape = match *shape {
            Shape::Pair if draws.iter().any(comes_again) => Shape::Echo,
            shape => shape,
        };
        plan.add(spot.address, Draw::rarest(shape).value(), Some(turn));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_has_each_character_of_base64_and_each_masked_one_and_then_each_byte() {
        let kinds = |steps, part: fn(u32) -> u32| {
            let bytes = (0..steps).map(|step| part(Draw::of_sweep(step).amount));
            bytes.collect::<HashSet<_>>().len()
        };
        assert_eq!(kinds(64, |byte| byte >> 2), 64);
        assert_eq!(kinds(64, |byte| byte & 63), 64);
        assert_eq!(kinds(256, |byte| byte), 256);
    }
}
