//! Lists a program's legal orders, and judges an output against them.

mod budget;
mod calm;
mod caveats;
mod diagnose;
mod explore;
mod find;
mod guide;
mod guided;
mod judge;
mod lines;
mod matching;
mod memo;
mod path;
mod pool_guide;
mod retrace;
mod scripted;
mod seen;
mod simulator;
mod trace;
mod twins;
mod witness;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use loop_litmus_data::{
    Comparison, Exploration, Limits, NoVerdict, Observation, Order, Profile, Rule, Schedule,
    Survey, Trace, Verdict,
};

use self::simulator::Simulator;
use crate::js::{Care, Script, with_stack};
use crate::world::ScriptedWorld;
use crate::{Program, ProgramError};

/// A program under one profile. It remembers what JavaScript did, so keep it for many verdicts.
/// Not `Send`: make one on each thread.
pub struct Model(Simulator);

impl Model {
    /// Compiles the program.
    pub fn new(
        program: Program,
        profile: Profile,
        comparison: Comparison,
    ) -> Result<Self, ProgramError> {
        let script = Script::new(program, profile)?;
        Ok(Self(Simulator::with_seed(script, comparison, 0)))
    }

    pub fn program(&self) -> &Program {
        self.0.program()
    }

    pub fn comparison(&self) -> &Comparison {
        &self.0.comparison
    }

    pub fn profile(&self) -> &Profile {
        self.0.profile()
    }

    /// Whether a run so far met chance, or something else of which the loop cannot tell the order.
    pub fn doubts_its_orders(&self) -> bool {
        caveats::doubts_its_orders(&self.0)
    }

    /// Runs the program once, calmly.
    pub fn survey(&mut self, limits: &Limits) -> Survey {
        with_stack(|| calm::take_survey(&mut self.0, limits))
    }

    /// Lists the legal orders.
    pub fn explore(&mut self, limits: &Limits) -> Exploration {
        with_stack(|| explore::list_orders(&mut self.0, limits))
    }

    /// Decides whether some schedule prints the observation.
    pub fn judge(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        let budget = &mut self.0.budget(limits);
        with_stack(|| judge::rule_on(&mut self.0, observation, limits, budget))
    }

    /// The smallest sets of rules (single ones, else pairs) whose break makes a violation legal.
    /// Empty means unexplained.
    pub fn diagnose(&self, observation: &Observation, limits: &Limits) -> Vec<Vec<&'static Rule>> {
        with_stack(|| diagnose::find_breaks(&self.0, observation, limits))
    }

    /// The other versions of Node under which a violation is legal, as far as a short search shows.
    pub fn nodes_that_allow(&self, observation: &Observation, limits: &Limits) -> Vec<Profile> {
        with_stack(|| diagnose::find_other_nodes(&self.0, observation, limits))
    }

    /// Runs the program under a schedule drawn from `seed`, rare ones included. `stall_ms` is rough.
    pub fn draw(&mut self, seed: u64) -> Result<Order, NoVerdict> {
        let world = ScriptedWorld::drawing(seed, self.0.pool(false));
        with_stack(|| scripted::run_scripted(&mut self.0, world))
    }

    /// Runs the program under a given schedule.
    pub fn follow(&mut self, schedule: &Schedule) -> Result<Order, NoVerdict> {
        let world = ScriptedWorld::following(schedule.clone(), self.0.pool(false));
        with_stack(|| scripted::run_scripted(&mut self.0, world))
    }

    /// Retraces an order of this program, a callback at a time.
    pub fn trace(&mut self, order: &Order) -> Result<Trace, NoVerdict> {
        with_stack(|| trace::trace_order(&mut self.0, order))
    }
}

/// Every feature that the calmest run of a program touches, whether or not it is examined.
pub fn features_touched(
    program: Program,
    profile: Profile,
) -> Result<BTreeSet<String>, ProgramError> {
    // The short cuts of a generated program go round the noting of features.
    let program = Program {
        is_generated: false,
        ..program
    };
    let touched = Rc::new(RefCell::default());
    let care = Care {
        touched: Some(Rc::clone(&touched)),
        ..Care::of(&program)
    };
    let script = Script::with_care(program, profile, care)?;
    Model(Simulator::with_seed(script, Comparison::default(), 0)).survey(&Limits::default());
    Ok(touched.take())
}
