//! Lists a program's legal orders, and judges an output against them.

mod budget;
mod calm;
mod caveats;
mod diagnose;
mod explore;
mod guided;
mod judge;
mod lines;
mod matching;
mod memo;
mod path;
mod scripted;
mod seen;
mod trace;
mod twins;
mod witness;

use std::rc::Rc;

use self::calm::Calm;
use self::memo::Memo;
use self::witness::Witnesses;
use crate::js::{Script, with_stack};
use crate::world::{PoolModel, ScriptedWorld};
use crate::{
    Comparison, Exploration, Limits, NoVerdict, Observation, Order, Profile, Program, ProgramError,
    Rule, Schedule, Survey, Trace, Verdict,
};

/// A program under one profile. It remembers what JavaScript did, so keep it for many verdicts.
/// Not `Send`: make one on each thread.
pub struct Model {
    script: Rc<Script>,
    comparison: Comparison,
    memo: Memo,
    calm: Option<Rc<Calm>>,
    witnesses: Witnesses,
}

impl Model {
    /// Compiles the program.
    pub fn new(
        program: Program,
        profile: Profile,
        comparison: Comparison,
    ) -> Result<Self, ProgramError> {
        Ok(Self::with_seed(
            Script::new(program, profile)?,
            comparison,
            0,
        ))
    }

    /// `seed` decides what the program's clock and dice give.
    fn with_seed(script: Rc<Script>, comparison: Comparison, seed: u64) -> Self {
        Self {
            memo: Memo::new(Rc::clone(&script), seed),
            script,
            comparison,
            calm: None,
            witnesses: Witnesses::default(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.script.program
    }

    pub fn profile(&self) -> &Profile {
        &self.script.profile
    }

    fn pool(&self, folded: bool) -> PoolModel {
        PoolModel {
            folded,
            ..PoolModel::new(self.profile().breaks, &self.program().env)
        }
    }

    /// Runs the program once, calmly.
    pub fn survey(&mut self, limits: &Limits) -> Survey {
        with_stack(|| self.take_survey(limits))
    }

    /// Lists the legal orders.
    pub fn explore(&mut self, limits: &Limits) -> Exploration {
        with_stack(|| self.list_orders(limits))
    }

    /// Decides whether some schedule prints the observation.
    pub fn judge(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        with_stack(|| self.rule_on(observation, limits))
    }

    /// The smallest sets of rules (single ones, else pairs) whose break makes a violation legal.
    /// Empty means unexplained.
    pub fn diagnose(&self, observation: &Observation, limits: &Limits) -> Vec<Vec<&'static Rule>> {
        with_stack(|| self.find_breaks(observation, limits))
    }

    /// Runs the program under a schedule drawn from `seed`, rare ones included. `stall_ms` is rough.
    pub fn draw(&mut self, seed: u64) -> Result<Order, NoVerdict> {
        with_stack(|| self.run_scripted(ScriptedWorld::drawing(seed, self.pool(false))))
    }

    /// Runs the program under a given schedule.
    pub fn follow(&mut self, schedule: &Schedule) -> Result<Order, NoVerdict> {
        with_stack(|| {
            self.run_scripted(ScriptedWorld::following(schedule.clone(), self.pool(false)))
        })
    }

    /// Retraces an order of this program, a callback at a time.
    pub fn trace(&mut self, order: &Order) -> Result<Trace, NoVerdict> {
        with_stack(|| self.trace_order(order))
    }
}
