//! Has the Node engine judge the generated programs that the Rust loop cannot run.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use loop_litmus_data::{Comparison, Ending, EngineName, Limits, NoVerdict, Observation, Verdict};
use loop_litmus_process::environment;
use loop_litmus_reference::Program;
use loop_litmus_reports::{Cell, Output};

use crate::engine::{Engine, EngineChoice, Engines, NodeEngine, Place, SteeredNode};
use crate::error::{Error, Result};
use crate::runtime::{Kind, Runtime};

const PLACE: Place = Place::Fresh { jobs: 1 };
const SEARCH_TIME: Duration = Duration::from_secs(10);

/// Past this many the remembered verdicts are dropped, so that memory stays flat.
const MOST_REMEMBERED: usize = 1000;

/// The Node that `path` names; or else the runtime, if it is Node; or else the one on PATH.
pub fn examiner_for(runtime: &Runtime, path: Option<String>) -> Result<Arc<SteeredNode>> {
    if !matches!(runtime.kind, Kind::External(_)) {
        let name = &runtime.name;
        return Err(Error::message(format!(
            "`{name}` does not have Node's APIs"
        )));
    }
    let engines = Engines::new(EngineChoice::Node, path, PLACE);
    engines.for_runtime(runtime).node()
}

/// A program's source, and what it printed.
type Question = (String, Vec<String>, Ending);

pub struct Examiner {
    node: Arc<SteeredNode>,
    search_time: Duration,
    /// Confirming a violation asks the same question many times, and each is a whole search.
    verdicts: Mutex<HashMap<Question, Verdict>>,
}

impl Examiner {
    pub fn new(node: Arc<SteeredNode>) -> Self {
        Self::within(node, SEARCH_TIME)
    }

    pub(super) fn within(node: Arc<SteeredNode>, search_time: Duration) -> Self {
        Self {
            node,
            search_time,
            verdicts: Mutex::default(),
        }
    }

    /// Whether the program is one over the APIs that the generator has for this engine.
    pub fn takes(program: &Program) -> bool {
        const MARKS: [&str; 5] = [
            "http.",
            "child_process.",
            "worker_threads.",
            "stream.",
            "import(",
        ];
        MARKS.iter().any(|mark| program.source.contains(mark))
    }

    fn engine(&self, program: &Program) -> NodeEngine {
        let program = Program {
            env: environment(),
            ..program.clone()
        };
        NodeEngine::new(self.node.clone(), &program, &Comparison::default(), PLACE)
    }

    pub fn judge(&self, program: &Program, seen: &Observation) -> Verdict {
        let verdicts = || self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        let question = (
            program.source.clone(),
            seen.lines.clone(),
            seen.ending.clone(),
        );
        if let Some(verdict) = verdicts().get(&question) {
            return verdict.clone();
        }
        let verdict = match self.engine(program).verdict(seen, &self.limits()) {
            // The rest of the reason is about this one program, and a run counts reasons.
            Verdict::None(NoVerdict::Inconclusive { reason, .. }) => Verdict::None(
                NoVerdict::inconclusive(reason.split(". ").next().unwrap_or_default()),
            ),
            other => other,
        };
        let mut verdicts = verdicts();
        if verdicts.len() == MOST_REMEMBERED {
            verdicts.clear();
        }
        verdicts.insert(question, verdict.clone());
        verdict
    }

    /// Adds the legal orders and a judged output to a cell.
    pub fn fill(&self, cell: &mut Cell, program: &Program, seen: &Observation, verdict: &Verdict) {
        cell.set_orders(&self.engine(program).orders(&self.limits()));
        cell.record(Output {
            engine: EngineName::Node,
            ..Output::new(seen, 1, verdict)
        });
    }

    fn limits(&self) -> Limits {
        Limits {
            timeout: self.search_time,
            max_orders: 20,
            ..Limits::default()
        }
    }
}
