//! The Rust loop as an engine.

use loop_litmus_data::{
    EngineName, Exploration, Limits, Observation, Order, Platform, Profile, Verdict,
};
use loop_litmus_reference::Model;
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
        if let Some(printers) = violation.nearest.as_ref().and_then(|o| printers(self, o)) {
            violation.locate(&observation.ending, &printers);
        }
        violation.allowed_by = other_nodes_that_allow(self, observation, limits);
    }
}

/// Which callback prints each line of a legal order.
fn printers(own: &Model, order: &Order) -> Option<Printers> {
    let (program, profile) = (own.program(), own.profile());
    let model = Model::new(program.clone(), profile.clone(), own.comparison().clone());
    let trace = model.ok()?.trace(order).ok()?;
    Some(Printers::of(&trace, &program.source, profile.platform))
}

fn other_nodes_that_allow(own: &Model, observation: &Observation, limits: &Limits) -> Vec<String> {
    if own.profile().platform != Platform::Node {
        return Vec::new();
    }
    let limits = Limits {
        refine_stall: false,
        budget: limits.budget / 4,
        ..limits.clone()
    };
    let allows = |profile: &Profile| {
        Model::new(
            own.program().clone(),
            profile.clone(),
            own.comparison().clone(),
        )
        .is_ok_and(|mut model| matches!(model.judge(observation, &limits), Verdict::Legal(_)))
    };
    let others = Profile::nodes()
        .into_iter()
        .filter(|other| other != own.profile());
    others.filter(allows).map(|other| other.name).collect()
}
