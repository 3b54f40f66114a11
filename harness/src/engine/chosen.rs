//! The engine that the user chose, with the other one behind it where that is wanted.

use std::time::Duration;

use loop_litmus_data::{
    Comparison, EngineName, Exploration, Limits, NoVerdict, Observation, Order, Platform, Profile,
    Survey, Verdict,
};
use loop_litmus_reference::{Model, Program};
use loop_litmus_reports::Violation;

use super::{Engine, EngineChoice, Engines, NodeEngine};
use crate::error::{Error, Result};

/// How long Node is given to print what the model calls impossible.
const CROSS_EXAMINATION: Duration = Duration::from_secs(3);

pub struct Chosen {
    engines: Engines,
    program: Program,
    profile: Profile,
    comparison: Comparison,
    /// `None` once the program has gone to Node.
    model: Option<Model>,
    node: Option<NodeEngine>,
    latest: EngineName,
    /// Outputs that the model refused, and Node then printed.
    pub model_errors: Vec<Order>,
}

impl Chosen {
    pub fn new(
        engines: &Engines,
        program: &Program,
        profile: &Profile,
        comparison: &Comparison,
        limits: &Limits,
    ) -> Result<Self> {
        let mut chosen = Self {
            engines: engines.clone(),
            program: program.clone(),
            profile: profile.clone(),
            comparison: comparison.clone(),
            model: None,
            node: None,
            latest: EngineName::Model,
            model_errors: Vec::new(),
        };
        if engines.choice != EngineChoice::Node {
            let mut model = Model::new(program.clone(), profile.clone(), comparison.clone())?;
            let why = chosen
                .may_fall_back()
                .then(|| model.survey(limits).calmest.err());
            chosen.model = Some(model);
            chosen.falls_back(why.flatten().as_ref());
        } else if profile.platform == Platform::Browser {
            return Err(Error::message("the Node engine cannot judge a browser"));
        } else {
            chosen.node_engine()?;
            chosen.latest = EngineName::Node;
        }
        Ok(chosen)
    }

    pub fn model(&mut self) -> Option<&mut Model> {
        self.model.as_mut()
    }

    pub fn node_engine(&mut self) -> Result<&mut NodeEngine> {
        let engine = match self.node.take() {
            Some(engine) => engine,
            None => {
                let (node, place) = (self.engines.node()?, self.engines.place);
                NodeEngine::new(node, &self.program, &self.comparison, place)
            }
        };
        Ok(self.node.insert(engine))
    }

    /// The profile that verdicts are given under. The Node engine's is its Node's.
    pub fn profile(&self) -> &Profile {
        match (&self.model, &self.node) {
            (None, Some(engine)) => &engine.node().profile,
            _ => &self.profile,
        }
    }

    /// What one calm run shows.
    pub fn survey(&mut self, limits: &Limits) -> Result<Survey> {
        match &mut self.model {
            Some(model) => Ok(model.survey(limits)),
            None => self.node_engine()?.survey(limits.timeout),
        }
    }

    fn may_fall_back(&self) -> bool {
        self.engines.choice == EngineChoice::Auto && self.profile.platform == Platform::Node
    }

    /// Hands the program to Node if the model does not support it. With no Node to steer, the
    /// model's "unsupported" stands.
    fn falls_back(&mut self, why: Option<&NoVerdict>) -> bool {
        let is_unsupported = matches!(why, Some(NoVerdict::Unsupported { .. }));
        let goes_to_node = is_unsupported && self.may_fall_back() && self.node_engine().is_ok();
        if goes_to_node {
            self.model = None;
            self.latest = EngineName::Node;
        }
        goes_to_node
    }

    /// Node's witness for an output that the model refused, if it has one.
    fn cross_examine(&mut self, observation: &Observation, limits: &Limits) -> Option<Order> {
        let is_harmless = self.model.as_mut()?.survey(limits).writes.is_none();
        if !self.engines.cross_examines || !is_harmless {
            return None;
        }
        let profile = self.profile.clone();
        let engine = self.node_engine().ok()?;
        let limits = Limits {
            timeout: limits.timeout.min(CROSS_EXAMINATION),
            ..limits.clone()
        };
        match (engine.node().profile == profile).then(|| engine.verdict(observation, &limits))? {
            Verdict::Legal(order) => Some(order),
            _ => None,
        }
    }

    fn active(&mut self) -> &mut dyn Engine {
        match (&mut self.model, &mut self.node) {
            (Some(model), _) => model,
            (None, Some(node)) => node,
            (None, None) => unreachable!("the model is dropped only once Node is there"),
        }
    }
}

impl Engine for Chosen {
    /// The engine of the latest answer.
    fn name(&self) -> EngineName {
        self.latest
    }

    fn orders(&mut self, limits: &Limits) -> Exploration {
        let exploration = self.active().orders(limits);
        if self.model.is_some() && self.falls_back(exploration.incomplete.as_ref()) {
            return self.active().orders(limits);
        }
        exploration
    }

    fn verdict(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        self.latest = self.active().name();
        match self.active().verdict(observation, limits) {
            Verdict::None(why) if self.model.is_some() && self.falls_back(Some(&why)) => {
                self.active().verdict(observation, limits)
            }
            // A bound on time is the user's or the stopwatch's word, not the model's.
            Verdict::Violation(violation) if violation.bound.is_none() => {
                let Some(order) = self.cross_examine(observation, limits) else {
                    return Verdict::Violation(violation);
                };
                self.latest = EngineName::Node;
                self.model_errors.push(order.clone());
                Verdict::Legal(order)
            }
            other => other,
        }
    }

    fn annotate(&self, violation: &mut Violation, observation: &Observation, limits: &Limits) {
        match (&self.model, &self.node) {
            (Some(model), _) => model.annotate(violation, observation, limits),
            (None, Some(node)) => node.annotate(violation, observation, limits),
            (None, None) => {}
        }
    }
}
