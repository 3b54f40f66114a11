//! Lists a program's legal orders, and judges an output against them.
#![allow(unused)]

use std::time::Duration;

use crate::*;

/// Bounds on one search.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Leave out orders that need a longer stall.
    pub max_stall_ms: Option<u64>,
    /// `explore` stops, incomplete, once it has this many orders.
    pub max_orders: usize,
    /// Units of work, about a microsecond each. Unlike `timeout`, the same on every machine.
    pub budget: u64,
    pub timeout: Duration,
    /// Whether a legal verdict is worth a second search for a smaller stall.
    pub refine_stall: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_stall_ms: None,
            max_orders: 1000,
            budget: 5_000_000,
            timeout: Duration::from_secs(30),
            refine_stall: true,
        }
    }
}

/// A program under one profile. It remembers what JavaScript did, so keep it for many verdicts.
/// Not `Send`: make one on each thread.
pub struct Model {}

impl Model {
    /// Compiles the program.
    pub fn new(
        program: Program,
        profile: Profile,
        comparison: Comparison,
    ) -> Result<Self, ProgramError> {
        todo!()
    }
    pub fn program(&self) -> &Program {
        todo!()
    }
    pub fn profile(&self) -> &Profile {
        todo!()
    }
    /// Runs the program once, calmly.
    pub fn survey(&mut self, limits: &Limits) -> Survey {
        todo!()
    }
    /// Lists the legal orders.
    pub fn explore(&mut self, limits: &Limits) -> Exploration {
        todo!()
    }
    /// Decides whether some schedule prints the observation.
    pub fn judge(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        todo!()
    }
    /// The smallest sets of rules (single ones, else pairs) whose break makes a violation legal.
    /// Empty means unexplained.
    pub fn diagnose(&self, observation: &Observation, limits: &Limits) -> Vec<Vec<&'static Rule>> {
        todo!()
    }
    /// Runs the program under a schedule drawn from `seed`, rare ones included. `stall_ms` is rough.
    pub fn draw(&mut self, seed: u64) -> Result<Order, NoVerdict> {
        todo!()
    }
    /// Runs the program under a given schedule.
    pub fn follow(&mut self, schedule: &Schedule) -> Result<Order, NoVerdict> {
        todo!()
    }
    /// Retraces an order from this model's `explore` or `judge`, a callback at a time.
    pub fn trace(&mut self, order: &Order) -> Result<Trace, NoVerdict> {
        todo!()
    }
}
