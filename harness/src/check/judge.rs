//! The judge: picks the engine that knows a program's orders, and rules on each of its outputs.

use std::time::Duration;

use loop_litmus_data::{
    EngineName, Exploration, Limits, NoVerdict, Observation, Order, Platform, Profile, Survey,
    System, Verdict,
};
use loop_litmus_reference::{Model, Program};
use loop_litmus_reports::{Output, what_it_does};

use super::Terms;
use crate::engine::{Engine, EngineChoice, NodeEngine, Place, StoredOrders};
use crate::error::{Error, Result};

/// How long Node is given to print what the model calls impossible.
const CROSS_EXAMINATION: Duration = Duration::from_secs(3);

pub struct Judge {
    program: Program,
    terms: Terms,
    basis: Basis,
    /// For cross-examinations, so that a second one costs no run twice.
    node_beside: Option<NodeEngine>,
    model_errors: Vec<Order>,
}

/// What knows the legal orders.
enum Basis {
    Model(Box<Model>),
    Node(Box<NodeEngine>),
    Stored(StoredOrders),
}

impl Judge {
    pub fn new(program: Program, terms: &Terms) -> Result<Self> {
        let basis = match (terms.engines.choice, terms.profile.platform) {
            (EngineChoice::Node, Platform::Browser) => {
                return Err(Error::message("the Node engine cannot judge a browser"));
            }
            (EngineChoice::Node, _) if terms.profile.system() != System::Linux => {
                return Err(Error::message(format!(
                    "the Node engine knows only Linux, so it cannot judge under {}",
                    terms.profile.name
                )));
            }
            (EngineChoice::Node, _) => Basis::Node(node_engine(&program, terms)?.into()),
            _ => {
                let (profile, comparison) = (terms.profile.clone(), terms.comparison.clone());
                Basis::Model(Model::new(program.clone(), profile, comparison)?.into())
            }
        };
        let mut judge = Self::on(basis, program, terms);
        if judge.may_fall_back() {
            let why = judge.survey()?.calmest.err();
            judge.falls_back(why.as_ref());
        }
        Ok(judge)
    }

    pub fn by_stored(orders: StoredOrders, program: Program, terms: &Terms) -> Self {
        Self::on(Basis::Stored(orders), program, terms)
    }

    fn on(basis: Basis, program: Program, terms: &Terms) -> Self {
        Self {
            terms: terms.for_source(&program.source),
            program,
            basis,
            node_beside: None,
            model_errors: Vec::new(),
        }
    }

    /// A new judge of the same program, which knows nothing of this one's searches.
    pub fn under(&self, terms: &Terms) -> Result<Self> {
        Self::new(self.program.clone(), terms)
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The profile that verdicts are given under. The Node engine's is its Node's.
    pub fn profile(&self) -> &Profile {
        match &self.basis {
            Basis::Node(engine) => &engine.node().profile,
            _ => &self.terms.profile,
        }
    }

    pub fn engine_name(&self) -> EngineName {
        self.engine().name()
    }

    pub fn is_by_model(&self) -> bool {
        matches!(self.basis, Basis::Model(_))
    }

    /// For what only the model can do, such as to trace an order or to draw one.
    pub fn model(&mut self) -> Result<&mut Model> {
        match &mut self.basis {
            Basis::Model(model) => Ok(model),
            _ => Err(Error::message("only the model can do this")),
        }
    }

    pub fn node_engine(&mut self) -> Result<&mut NodeEngine> {
        match &mut self.basis {
            Basis::Node(engine) => Ok(engine),
            _ => Err(Error::message("only the Node engine can do this")),
        }
    }

    pub fn stored(&self) -> Option<&StoredOrders> {
        match &self.basis {
            Basis::Stored(orders) => Some(orders),
            _ => None,
        }
    }

    /// What one run with no delay shows.
    pub fn survey(&mut self) -> Result<Survey> {
        match &mut self.basis {
            Basis::Model(model) => Ok(model.survey(&self.terms.limits)),
            Basis::Node(engine) => engine.survey(self.terms.limits.timeout),
            Basis::Stored(orders) => Ok(orders.survey()),
        }
    }

    /// The legal orders, the one with the least stall first.
    pub fn orders(&mut self) -> Exploration {
        self.orders_within(&self.terms.limits.clone())
    }

    /// As many of them as a short search finds.
    pub fn some_orders(&mut self) -> Exploration {
        let limits = &self.terms.limits;
        self.orders_within(&Limits {
            max_orders: 20,
            budget: limits.budget / 10,
            timeout: limits.timeout.min(Duration::from_secs(3)),
            ..limits.clone()
        })
    }

    pub fn orders_within(&mut self, limits: &Limits) -> Exploration {
        let listed = self.engine_mut().orders(limits);
        if self.falls_back(listed.incomplete.as_ref()) {
            return self.engine_mut().orders(limits);
        }
        listed
    }

    pub fn verdict(&mut self, seen: &Observation) -> Verdict {
        let verdict = self.verdict_within(seen, &self.terms.limits.clone());
        let is_left_out = |line: &String| self.terms.comparison.apply(line).is_none();
        let is_all_left_out = !seen.lines.is_empty() && seen.lines.iter().all(is_left_out);
        match verdict {
            // A mistyped pattern must not pass for a result.
            Verdict::Legal(_) if is_all_left_out => Verdict::None(NoVerdict::inconclusive(
                "nothing to compare: no line matches --only-lines",
            )),
            other => other,
        }
    }

    pub fn allows(&mut self, seen: &Observation) -> bool {
        matches!(self.verdict(seen), Verdict::Legal(_))
    }

    /// The verdict if time were no object: no bound on stalls, and no stopwatch.
    pub fn verdict_without_bounds(&mut self, seen: &Observation) -> Verdict {
        let (mut seen, mut limits) = (seen.clone(), self.terms.limits.clone());
        (seen.elapsed_ms, limits.max_stall_ms) = (None, None);
        self.verdict_within(&seen, &limits)
    }

    /// A verdict as a result. A violation gains what else the engine can say of it.
    pub fn output(&self, seen: &Observation, count: u32, verdict: &Verdict) -> Output {
        let mut output = Output::new(seen, count, verdict);
        output.excuse = verdict.excuse();
        output.engine = match verdict {
            Verdict::Legal(order) if order.schedule.points.is_some() => EngineName::Node,
            _ => self.engine_name(),
        };
        if let Some(violation) = output.ruling.violation_mut() {
            self.engine().annotate(violation, seen, &self.terms.limits);
            let subject = match self.terms.profile.platform {
                Platform::Node => "Node",
                Platform::Browser => "a browser",
            };
            violation.instead = what_it_does(subject, violation);
        }
        output
    }

    /// The outputs so far that the model refused, and Node then printed.
    pub fn model_errors(&self) -> &[Order] {
        &self.model_errors
    }

    fn verdict_within(&mut self, seen: &Observation, limits: &Limits) -> Verdict {
        match self.engine_mut().verdict(seen, limits) {
            Verdict::None(why) if self.falls_back(Some(&why)) => {
                self.engine_mut().verdict(seen, limits)
            }
            // A bound on time is the user's or the stopwatch's word, not the model's.
            Verdict::Violation(violation) if violation.bound.is_none() => self
                .cross_examine(seen, limits)
                .map_or(Verdict::Violation(violation), Verdict::Legal),
            other => other,
        }
    }

    /// Steers a Node of the profile's version, if there is one, to print what the model refused.
    fn cross_examine(&mut self, seen: &Observation, limits: &Limits) -> Option<Order> {
        if !(self.terms.cross_examines && self.is_by_model()) {
            return None;
        }
        let place = self.terms.engines.place;
        if matches!(place, Place::AsGiven { .. }) && self.survey().ok()?.writes.is_some() {
            return None;
        }
        if self.node_beside.is_none() {
            let node = self.terms.engines.node_of(&self.terms.profile)?;
            let engine = NodeEngine::new(node, &self.program, &self.terms.comparison, place);
            self.node_beside = Some(engine);
        }
        let limits = Limits {
            timeout: limits.timeout.min(CROSS_EXAMINATION),
            ..limits.clone()
        };
        let Verdict::Legal(order) = self.node_beside.as_mut()?.verdict(seen, &limits) else {
            return None;
        };
        self.model_errors.push(order.clone());
        Some(order)
    }

    fn may_fall_back(&self) -> bool {
        self.terms.engines.choice == EngineChoice::Auto
            && self.terms.profile.platform == Platform::Node
            && self.terms.profile.system() == System::Linux
            && self.is_by_model()
    }

    /// Hands the program to Node if the model does not support it. With no Node to steer, the
    /// model's "unsupported" stands.
    fn falls_back(&mut self, why: Option<&NoVerdict>) -> bool {
        if !(matches!(why, Some(NoVerdict::Unsupported { .. })) && self.may_fall_back()) {
            return false;
        }
        let engine = node_engine(&self.program, &self.terms);
        engine.map(|it| self.basis = Basis::Node(it.into())).is_ok()
    }

    fn engine(&self) -> &dyn Engine {
        match &self.basis {
            Basis::Model(model) => &**model,
            Basis::Node(engine) => &**engine,
            Basis::Stored(orders) => orders,
        }
    }

    fn engine_mut(&mut self) -> &mut dyn Engine {
        match &mut self.basis {
            Basis::Model(model) => &mut **model,
            Basis::Node(engine) => &mut **engine,
            Basis::Stored(orders) => orders,
        }
    }
}

fn node_engine(program: &Program, terms: &Terms) -> Result<NodeEngine> {
    let (node, place) = (terms.engines.node()?, terms.engines.place);
    Ok(NodeEngine::new(node, program, &terms.comparison, place))
}
