//! The seeded choices of a hunt, and of shaking.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Debug)]
pub struct Chance(Pcg64);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    /// From 0 to just below 1.
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn is(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        (self.fraction() * f64::from(limit)) as u32
    }

    pub fn up_to(&mut self, most: u32) -> u32 {
        (self.below(most) + 1).min(most)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.next_u32() as usize % options.len()]
    }

    /// From 1 to `most`, with each order of size as likely as the next.
    pub fn any_size(&mut self, most: u32) -> u32 {
        f64::from(most).powf(self.fraction()) as u32
    }
}
