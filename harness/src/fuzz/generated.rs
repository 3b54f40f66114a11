//! The programs of a run, and how they are shared out.

use loop_litmus_generator::{Mix, Script};

/// Far apart, so that runs from neighbouring seeds share no programs.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A program, and the seed for which `generate` prints it.
#[derive(Clone, Debug)]
pub struct Generated {
    pub seed: u64,
    pub script: Script,
}

impl Generated {
    /// The program at a position of the run that starts from `seed`, counted from 0.
    pub fn at(position: u64, seed: u64, mix: &Mix) -> Self {
        let seed = seed.wrapping_add(position.wrapping_mul(SEED_STRIDE));
        let script = Script::from_seed(seed, mix);
        Self { seed, script }
    }
}

/// Which of a run's programs a worker takes. The warm and the cold workers go through the same
/// sequence, each at its own pace, so they share time and not programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    All,
    /// Those that are safe to run warm, less a sample.
    Warm,
    /// The rest.
    Cold,
}
