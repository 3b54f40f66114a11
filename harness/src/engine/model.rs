//! The model as an engine.

use loop_litmus_data::{EngineName, Exploration, Limits, Observation, Order, Verdict};
use loop_litmus_reference::{Model, features_touched, is_plain_feature};
use loop_litmus_reports::{Printers, Violation};

use super::Engine;

impl Engine for Model {
    fn name(&self) -> EngineName {
        EngineName::Model
    }

    fn orders(&mut self, limits: &Limits) -> Exploration {
        self.explore(limits)
    }

    fn verdict(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        self.judge(observation, limits)
    }

    fn annotate(&self, violation: &mut Violation, observation: &Observation, limits: &Limits) {
        violation.set_diagnosis(&self.diagnose(observation, limits));
        let (nearest, is_unexplained) =
            (violation.nearest.as_ref(), violation.diagnosis.is_empty());
        if let Some(printers) = nearest.and_then(|order| printers(self, order, is_unexplained)) {
            violation.locate(&observation.ending, &printers);
        }
        let others = self.nodes_that_allow(observation, limits);
        violation.allowed_by = others.into_iter().map(|other| other.name).collect();
    }
}

/// Which callback prints each line of a legal order.
fn printers(own: &Model, order: &Order, is_unexplained: bool) -> Option<Printers> {
    let (program, profile) = (own.program(), own.profile());
    let model = Model::new(program.clone(), profile.clone(), own.comparison().clone());
    let trace = model.ok()?.trace(order).ok()?;
    let touched = || features_touched(program.clone(), profile.clone());
    let is_plain =
        is_unexplained && touched().is_ok_and(|all| all.iter().all(|it| is_plain_feature(it)));
    Some(Printers::of(
        trace,
        &program.source,
        profile.platform,
        is_plain,
    ))
}
