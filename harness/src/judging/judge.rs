//! Rules on one observation, and explains a violation.

use std::time::Duration;

use loop_litmus_reference::{
    Comparison, Exploration, Limits, Model, Observation, Order, Platform, Profile, Program, Survey,
    Verdict,
};
use loop_litmus_reports::{Output, Printers};

use super::inconclusive;
use crate::error::Result;

/// A program's model, with the limits and patterns that its outputs are judged under.
pub struct Judge {
    model: Model,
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
            model: Model::new(program.clone(), profile.clone(), comparison.clone())?,
            limits: limits.clone(),
            comparison: comparison.clone(),
        })
    }

    pub fn model(&mut self) -> &mut Model {
        &mut self.model
    }

    pub fn survey(&mut self) -> Survey {
        self.model.survey(&self.limits)
    }

    /// As many of the legal orders as a short search finds.
    pub fn some_orders(&mut self) -> Exploration {
        self.model.explore(&Limits {
            max_orders: 20,
            budget: self.limits.budget / 10,
            timeout: self.limits.timeout.min(Duration::from_secs(3)),
            ..self.limits.clone()
        })
    }

    pub fn verdict(&mut self, observation: &Observation) -> Verdict {
        let verdict = self.model.judge(observation, &self.limits);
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
        self.model.judge(&observation, &limits)
    }

    /// A verdict as a result. A violation gains the rules that it breaks, and the other
    /// versions of Node that would allow it.
    pub fn output(&self, observation: &Observation, count: u32, verdict: &Verdict) -> Output {
        let mut output = Output::new(observation, count, verdict);
        if let Some(violation) = output.ruling.violation_mut() {
            violation.set_diagnosis(&self.model.diagnose(observation, &self.limits));
            if let Some(printers) = violation.nearest.as_ref().and_then(|o| self.printers(o)) {
                violation.locate(&observation.ending, &printers);
            }
            violation.allowed_by = self.other_nodes_that_allow(observation);
        }
        output
    }

    /// Which callback prints each line of a legal order.
    fn printers(&self, order: &Order) -> Option<Printers> {
        let (program, profile) = (self.model.program(), self.model.profile());
        let model = Model::new(program.clone(), profile.clone(), self.comparison.clone());
        let trace = model.ok()?.trace(order).ok()?;
        Some(Printers::of(&trace, &program.source, profile.platform))
    }

    fn other_nodes_that_allow(&self, observation: &Observation) -> Vec<String> {
        let own = self.model.profile();
        if own.platform != Platform::Node {
            return Vec::new();
        }
        let limits = Limits {
            refine_stall: false,
            budget: self.limits.budget / 4,
            ..self.limits.clone()
        };
        let allows = |profile: &Profile| {
            let program = self.model.program().clone();
            Model::new(program, profile.clone(), self.comparison.clone()).is_ok_and(|mut model| {
                matches!(model.judge(observation, &limits), Verdict::Legal(_))
            })
        };
        let others = Profile::nodes().into_iter().filter(|other| other != own);
        others.filter(allows).map(|other| other.name).collect()
    }
}
