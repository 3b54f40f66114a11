//! The Node engine: a search over the schedules of an unmodified Node.
//!
//! An order is legal when Node has printed it. A violation needs a search that ran out of schedules
//! with everything under control.

mod account;
mod branches;
mod controls;
mod doubts;
mod memo;
mod run;
mod search;
mod stalls;
mod steered;
mod steps;
mod target;
mod verdicts;

use std::collections::HashMap;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use loop_litmus_data::{
    Comparison, EngineName, Exploration, Limits, NoVerdict, Observation, Order, Points, Schedule,
    Streams, Survey, Verdict,
};
use loop_litmus_reference::Program;
use loop_litmus_reports::Violation;
use loop_litmus_steer::RunFolder;

use self::controls::Scope;
pub use self::run::NodeRun;
use self::search::{Goal, Search};
use self::steered::Watch;
pub use self::steered::{Place, SteeredNode};
pub use self::steps::PHASES as NODE_PHASES;
use super::Engine;
use crate::error::{Error, Result};

pub struct NodeEngine {
    node: Arc<SteeredNode>,
    program: Program,
    comparison: Comparison,
    place: Place,
    /// Every run so far, so that a second question costs no run twice.
    runs: HashMap<Points, Arc<NodeRun>>,
    /// What the search behind each violation covered.
    searched: HashMap<Vec<String>, String>,
    last_search: Extent,
}

/// How far the latest search went.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub schedules: usize,
    /// Whether no schedule within the bound was left. Something may still have been out of control.
    pub is_exhausted: bool,
}

impl NodeEngine {
    pub fn new(
        node: Arc<SteeredNode>,
        program: &Program,
        comparison: &Comparison,
        place: Place,
    ) -> Self {
        Self {
            node,
            program: program.clone(),
            comparison: comparison.clone(),
            place,
            runs: HashMap::new(),
            searched: HashMap::new(),
            last_search: Extent::default(),
        }
    }

    pub fn node(&self) -> &SteeredNode {
        &self.node
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// A run that waits for a debugger. The clock is virtual, so a breakpoint changes no race.
    pub fn debug_command(&self, points: &Points, port: u16) -> Result<(Command, RunFolder)> {
        let mut program = self.program.clone();
        program.runtime_args.push(format!("--inspect-brk={port}"));
        self.node.command(&program, points, Watch::Nothing)
    }

    pub fn last_search(&self) -> Extent {
        self.last_search
    }

    /// The run of a schedule, which is made only if there is none yet.
    pub fn follow(&mut self, points: &Points, timeout: Duration) -> Result<Arc<NodeRun>> {
        if let Some(run) = self.runs.get(points) {
            return Ok(run.clone());
        }
        let run = Arc::new(self.run(points, timeout)?);
        self.runs.insert(points.clone(), run.clone());
        Ok(run)
    }

    /// A new run of a schedule, unless the program is generated and has just had one.
    pub fn run(&self, points: &Points, timeout: Duration) -> Result<NodeRun> {
        let run = self.run_watching(points, Watch::All, timeout)?;
        // Time that was skipped would show against a file's time stamp.
        if run.has_note("skipped") && run.has_note("uses clock") {
            return self.run_watching(points, Watch::AllInRealTime, timeout);
        }
        Ok(run)
    }

    fn run_watching(&self, points: &Points, watch: Watch, timeout: Duration) -> Result<NodeRun> {
        (self.node).run(&self.program, self.place, points, watch, timeout)
    }

    /// What the calmest run shows.
    pub fn survey(&mut self, timeout: Duration) -> Result<Survey> {
        let run = self.follow(&Points::default(), timeout)?;
        let never_ends = || {
            NoVerdict::inconclusive(format!(
                "the program was still running on Node at the time-out of {timeout:.0?}"
            ))
        };
        let written = run.audit.as_ref().and_then(|audit| audit.written.as_ref());
        Ok(Survey {
            calmest: run
                .ended()
                .then(|| self.order_of(&run))
                .ok_or_else(never_ends),
            // No two runtimes word a crash report alike.
            uses_stderr: run.uses_stderr() && run.crash_report().is_empty(),
            writes: written.map(|path| path.display().to_string()),
            duration_ms: run
                .trace
                .points()
                .last()
                .map_or(0, |point| point.time.max(0) as u64),
        })
    }

    /// A run as an order, with both of the program's streams.
    pub fn order_of(&self, run: &NodeRun) -> Order {
        run.order(Streams::Merged, &self.comparison)
    }

    fn list(&mut self, limits: &Limits) -> Result<Exploration> {
        let goal = Goal::Orders(limits.max_orders);
        let search = Search::run(self, goal, limits.max_stall_ms, limits)?;
        let mut runs: Vec<&Arc<NodeRun>> = search.runs.iter().filter(|run| run.ended()).collect();
        runs.sort_by_key(|run| run.calmness());
        let mut orders: Vec<Order> = Vec::new();
        for order in runs.into_iter().map(|run| self.order_of(run)) {
            let is_it = |old: &Order| old.prints_as(&order) && old.error == order.error;
            if !orders.iter().any(is_it) {
                orders.push(order);
            }
        }
        orders.truncate(limits.max_orders);
        let why = controls::why_incomplete(self, &search, Scope::WHOLE, limits.timeout)?;
        Ok(Exploration {
            orders,
            incomplete: why.map(NoVerdict::inconclusive),
            notes: vec![search.summary(&self.node)],
        })
    }
}

/// The points of a schedule, which must be one of this engine's.
pub fn points_of(schedule: &Schedule) -> Result<&Points> {
    match &schedule.points {
        Some(points) if points.0.keys().all(|address| address.scope == 0) => Ok(points),
        Some(_) => Err(Error::message(
            "this schedule is a hunt's; give it to `hunt --replay`",
        )),
        None => Err(Error::message(
            "an s1 schedule is the model's; leave out --engine node",
        )),
    }
}

fn as_no_verdict(error: Error) -> NoVerdict {
    match error {
        Error::NoVerdict(why) => why,
        other => NoVerdict::inconclusive(other.to_string()),
    }
}

impl Engine for NodeEngine {
    fn name(&self) -> EngineName {
        EngineName::Node
    }

    fn orders(&mut self, limits: &Limits) -> Exploration {
        self.list(limits).unwrap_or_else(|error| Exploration {
            orders: Vec::new(),
            incomplete: Some(as_no_verdict(error)),
            notes: Vec::new(),
        })
    }

    fn verdict(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        verdicts::judge(self, observation, limits)
            .unwrap_or_else(|error| Verdict::None(as_no_verdict(error)))
    }

    fn annotate(&self, violation: &mut Violation, _: &Observation, _: &Limits) {
        violation.searched = self.searched.get(&violation.observed).cloned();
    }
}
