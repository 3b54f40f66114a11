//! Puts a finding to real Node before it stands. If Node can print it, the model was wrong.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use loop_litmus_data::{NoVerdict, Observation, Order, Verdict};
use loop_litmus_generator::Script;
use loop_litmus_process as process;
use loop_litmus_reports::Cell;
use serde::Serialize;

use super::Finding;
use super::investigation::Suspect;
use crate::check::report_model_error;
use crate::engine::Engines;
use crate::fuzz::{Examiner, Oracle, lock};
use crate::runtime::Runtime;

/// As long as `check` gives it.
const SEARCH_TIME: Duration = Duration::from_secs(3);

/// An output that the model refused, and Node then printed.
#[derive(Clone, Debug, Serialize)]
pub struct ModelError {
    /// Of the program that `source` was shrunk from.
    pub seed: String,
    pub source: String,
    /// Says under which schedule, and where the input was saved.
    pub note: String,
    /// Whether the environment makes it an error of the run.
    pub denied: bool,
}

pub(super) struct Appeal<'a> {
    runtime: &'a Runtime,
    oracle: &'a Oracle,
    engines: &'a Engines,
    /// Looked for at the first finding, since most runs have none.
    examiner: OnceLock<Option<Examiner>>,
    errors: Mutex<Vec<ModelError>>,
}

impl<'a> Appeal<'a> {
    pub fn new(runtime: &'a Runtime, oracle: &'a Oracle, engines: &'a Engines) -> Self {
        Self {
            runtime,
            oracle,
            engines,
            examiner: OnceLock::new(),
            errors: Mutex::default(),
        }
    }

    /// The suspect's new verdict, if Node prints the finding that it shrank to.
    pub fn hear(&self, finding: &Finding, seen: &Observation, whole: &Suspect) -> Option<Verdict> {
        // A bound on time is the stopwatch's word, not the model's.
        if finding.violation().1.bound.is_some() {
            return None;
        }
        let order = self.witness(&finding.script, seen)?;
        self.record(finding, &order);
        let order = self.witness(&whole.program.script, &whole.sighting.observation);
        let undecided = || {
            Verdict::None(NoVerdict::inconclusive(
                "the model is wrong about a part of the program",
            ))
        };
        Some(order.map_or_else(undecided, Verdict::Legal))
    }

    pub fn errors(&self) -> Vec<ModelError> {
        lock(&self.errors).clone()
    }

    fn witness(&self, script: &Script, seen: &Observation) -> Option<Order> {
        let program = self.oracle.program(script);
        let is_nodes_own_verdict = self.oracle.examiner_of(&program).is_some();
        if !self.engines.cross_examines || is_nodes_own_verdict || process::interrupted() {
            return None;
        }
        let examiner = self.examiner.get_or_init(|| self.open()).as_ref()?;
        match examiner.judge(&program, seen) {
            Verdict::Legal(order) => Some(order),
            _ => None,
        }
    }

    /// The Node that the user named, or the runtime, or `node`; or else `node24` for `node@24`.
    fn open(&self) -> Option<Examiner> {
        let profile = &self.oracle.profile;
        let mut numbered = self.engines.clone();
        numbered.node_path = Some(format!("node{}", profile.node_major()?));
        let node = [self.engines.for_runtime(self.runtime), numbered]
            .iter()
            .find_map(|engines| engines.node().ok().filter(|node| node.profile == *profile))?;
        Some(Examiner::within(node, SEARCH_TIME))
    }

    fn record(&self, finding: &Finding, order: &Order) {
        let program = self.oracle.program(&finding.script);
        let mut errors = lock(&self.errors);
        if errors.iter().any(|old| old.source == program.source) {
            return;
        }
        let mut cell = Cell::new(
            &self.runtime.name,
            &finding.cell.profile,
            program.module_type,
        );
        report_model_error(&mut cell, &program, order);
        errors.push(ModelError {
            seed: finding.seed.to_string(),
            source: program.source,
            denied: cell.error.is_some(),
            note: cell.error.or(cell.notes.pop()).unwrap_or_default(),
        });
    }
}
