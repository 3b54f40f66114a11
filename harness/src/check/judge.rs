//! Rules on one observation, and explains a violation.

use std::time::Duration;

use loop_litmus_data::{Comparison, Exploration, Limits, Observation, Profile, Survey, Verdict};
use loop_litmus_reference::{Model, Program};
use loop_litmus_reports::Output;

use super::inconclusive;
use crate::engine::{Chosen, Engine, Engines};
use crate::error::Result;

/// A program's engine, with the limits and patterns that its outputs are judged under.
pub struct Judge<E = Model> {
    engine: E,
    limits: Limits,
    comparison: Comparison,
}

impl Judge {
    pub fn new(
        program: &Program,
        profile: &Profile,
        comparison: &Comparison,
        limits: &Limits,
    ) -> Result<Self> {
        Ok(Self {
            engine: Model::new(program.clone(), profile.clone(), comparison.clone())?,
            limits: limits.clone(),
            comparison: comparison.clone(),
        })
    }

    pub fn model(&mut self) -> &mut Model {
        &mut self.engine
    }

    pub fn survey(&mut self) -> Survey {
        self.engine.survey(&self.limits)
    }
}

impl Judge<Chosen> {
    pub fn choose(
        engines: &Engines,
        program: &Program,
        profile: &Profile,
        comparison: &Comparison,
        limits: &Limits,
    ) -> Result<Self> {
        Ok(Self {
            engine: Chosen::new(engines, program, profile, comparison, limits)?,
            limits: limits.clone(),
            comparison: comparison.clone(),
        })
    }
}

impl<E: Engine> Judge<E> {
    pub fn engine(&mut self) -> &mut E {
        &mut self.engine
    }

    /// As many of the legal orders as a short search finds.
    pub fn some_orders(&mut self) -> Exploration {
        self.engine.orders(&Limits {
            max_orders: 20,
            budget: self.limits.budget / 10,
            timeout: self.limits.timeout.min(Duration::from_secs(3)),
            ..self.limits.clone()
        })
    }

    pub fn verdict(&mut self, observation: &Observation) -> Verdict {
        let verdict = self.engine.verdict(observation, &self.limits);
        let lines = &observation.lines;
        let is_all_left_out =
            !lines.is_empty() && lines.iter().all(|l| self.comparison.apply(l).is_none());
        // A mistyped pattern must not pass for a result.
        if is_all_left_out && matches!(verdict, Verdict::Legal(_)) {
            return Verdict::None(inconclusive(
                "nothing to compare: no line matches --only-lines",
            ));
        }
        verdict
    }

    /// The verdict if time were no object: no bound on stalls, and no stopwatch.
    pub fn verdict_without_bounds(&mut self, observation: &Observation) -> Verdict {
        let observation = Observation {
            elapsed_ms: None,
            ..observation.clone()
        };
        let limits = Limits {
            max_stall_ms: None,
            ..self.limits.clone()
        };
        self.engine.verdict(&observation, &limits)
    }

    /// The latest verdict as a result. A violation gains what else the engine can say of it.
    pub fn output(&self, observation: &Observation, count: u32, verdict: &Verdict) -> Output {
        let mut output = Output::new(observation, count, verdict);
        output.engine = self.engine.name();
        output.excuse = verdict.excuse();
        if let Some(violation) = output.ruling.violation_mut() {
            self.engine.annotate(violation, observation, &self.limits);
        }
        output
    }
}
