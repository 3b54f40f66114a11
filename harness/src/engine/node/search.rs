//! Runs schedules, calmest first, until the goal is reached or none is left.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use loop_litmus_data::{Limits, Points};
use loop_litmus_reports::text::counted;

use super::branches::{Branch, SHORT_STALL_MS, branches, schedule};
use super::doubts::doubt;
use super::target::Target;
use super::{Extent, NodeEngine, NodeRun, Place, SteeredNode};
use crate::engine::progress;
use crate::error::Result;
use crate::runtime::threads;

/// The search forgets further branches once it has this many waiting.
const MOST_WAITING: usize = 2_000_000;
const QUIET_TIME: Duration = Duration::from_secs(1);

pub(super) enum Goal<'a> {
    /// List orders, up to so many.
    Orders(usize),
    Print(&'a Target),
}

/// A schedule that waits. The least is tried first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    is_long: bool,
    /// Its entries since one last brought the output nearer to the goal.
    fruitless: usize,
    lines_right: Reverse<usize>,
    /// To list orders, the least stall first. To reach a line, the change that is nearest to it.
    stall_ms: u64,
    place: Reverse<usize>,
    value: u32,
    parent: usize,
}

pub(super) struct Search {
    pub runs: Vec<Arc<NodeRun>>,
    /// The run that printed the target.
    pub found: Option<Arc<NodeRun>>,
    /// On all the stalls of a run. Without one, only `housekeeping` is left out.
    pub bound_ms: Option<u64>,
    /// Whether the bound left out a stall that would else have been tried.
    pub is_bound_tight: bool,
    /// Long stalls for Node's own time-outs, each with the run that it branches from.
    housekeeping: Vec<(usize, Branch)>,
    cut: Option<String>,
    has_unended_run: bool,
    doubt: Option<String>,
    waiting: BinaryHeap<Reverse<Waiting>>,
    tried: HashSet<Points>,
    outputs: HashSet<(Vec<String>, i32, Option<String>)>,
}

/// A schedule about to run, with the `fruitless` and `lines_right` that it waited under.
type Attempt = (Points, usize, usize);

impl Search {
    pub fn run(
        engine: &mut NodeEngine,
        goal: Goal,
        bound_ms: Option<u64>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut search = Self {
            runs: Vec::new(),
            found: None,
            bound_ms,
            is_bound_tight: false,
            housekeeping: Vec::new(),
            cut: None,
            has_unended_run: false,
            doubt: None,
            waiting: BinaryHeap::new(),
            tried: [Points::default()].into(),
            outputs: HashSet::new(),
        };
        let (started, mut progress) = (Instant::now(), None);
        let left = limits
            .deadline
            .map(|end| end.saturating_duration_since(started));
        let time = left.map_or(limits.timeout, |left| left.min(limits.timeout));
        let mut batch: Vec<Attempt> = vec![(Points::default(), 0, 0)];
        while !batch.is_empty() && search.found.is_none() && search.cut.is_none() {
            let left = time.saturating_sub(started.elapsed());
            let runs = run_all(engine, &batch, left)?;
            for (run, (_, fruitless, lines_right)) in runs.into_iter().zip(batch) {
                search.learn(engine, &goal, run, fruitless, lines_right);
            }
            batch = search.next_batch(engine.place.jobs());
            if search.has_unended_run || started.elapsed() >= time && !batch.is_empty() {
                search.cut = Some(format!(
                    "the time-out of {:.0?} ended the search",
                    limits.timeout
                ));
            } else if matches!(goal, Goal::Orders(most) if search.outputs.len() >= most && !batch.is_empty())
            {
                search.cut = Some(format!(
                    "stopped at {}",
                    counted(search.outputs.len(), "order")
                ));
            }
            // A case is one of many, which have a progress bar of their own.
            if started.elapsed() > QUIET_TIME && matches!(engine.place, Place::AsGiven { .. }) {
                search.show(progress.get_or_insert_with(progress::spinner));
            }
        }
        progress.iter().for_each(ProgressBar::finish_and_clear);
        engine.last_search = Extent {
            schedules: search.runs.len(),
            is_exhausted: search.found.is_none() && search.cut.is_none(),
        };
        Ok(search)
    }

    fn learn(
        &mut self,
        engine: &NodeEngine,
        goal: &Goal,
        run: Arc<NodeRun>,
        fruitless: usize,
        best: usize,
    ) {
        let (lines_right, before) = match goal {
            Goal::Orders(_) => {
                let order = engine.order_of(&run);
                self.outputs.extend(run.ended().then_some((
                    order.lines,
                    order.exit_code,
                    order.error,
                )));
                (0, usize::MAX)
            }
            Goal::Print(target) => {
                let likeness = target.likeness(&run, &engine.comparison);
                if likeness.is_same {
                    self.found.get_or_insert_with(|| run.clone());
                }
                (likeness.lines_right, likeness.wrong_at)
            }
        };
        // A run ends only with the search's own time, which then says enough.
        if run.ended() || run.captured.output.len() >= before {
            self.doubt = self
                .doubt
                .take()
                .or_else(|| doubt(&run, before, self.bound_ms));
        } else {
            self.has_unended_run = true;
        }
        for branch in branches(&run, before) {
            if self.bound_ms.is_some_and(|bound| branch.stall_ms > bound) {
                self.is_bound_tight |= !branch.is_housekeeping;
            } else if self.bound_ms.is_none() && branch.is_housekeeping {
                self.housekeeping.push((self.runs.len(), branch));
            } else if self.waiting.len() == MOST_WAITING {
                self.doubt = Some("the program has more schedules than a search can keep".into());
            } else {
                self.waiting.push(Reverse(Waiting {
                    is_long: branch.stall_ms > SHORT_STALL_MS,
                    fruitless: if lines_right > best { 1 } else { fruitless + 1 },
                    lines_right: Reverse(lines_right),
                    stall_ms: branch.stall_ms,
                    place: Reverse(branch.place),
                    value: branch.value,
                    parent: self.runs.len(),
                }));
            }
        }
        self.runs.push(run);
    }

    fn next_batch(&mut self, size: usize) -> Vec<Attempt> {
        let mut batch = Vec::new();
        while batch.len() < size {
            let Some(Reverse(next)) = self.waiting.pop() else {
                break;
            };
            // Without a bound these never end, and the search can no longer be complete.
            if next.is_long && self.bound_ms.is_none() && self.doubt.is_some() {
                self.waiting.clear();
                break;
            }
            let points = schedule(&self.runs[next.parent], next.place.0, next.value);
            if self.tried.insert(points.clone()) {
                batch.push((points, next.fruitless, next.lines_right.0));
            }
        }
        batch
    }

    /// The schedules in which `run` stalls once, until one of Node's own time-outs is due.
    pub fn housekeeping_of(&self, run: &Arc<NodeRun>) -> Vec<Points> {
        let is_its = |(parent, _): &&(usize, Branch)| Arc::ptr_eq(&self.runs[*parent], run);
        let branches = self.housekeeping.iter().filter(is_its);
        branches
            .map(|(_, branch)| schedule(run, branch.place, branch.value))
            .collect()
    }

    fn show(&self, progress: &ProgressBar) {
        let tried = counted(self.runs.len(), "schedule");
        let waiting = self.waiting.len();
        progress.set_message(format!("steering Node: {tried} tried, {waiting} waiting"));
    }

    pub fn why_incomplete(&self) -> Option<String> {
        match (&self.doubt, &self.cut) {
            (Some(doubt), Some(cut)) => Some(format!("{doubt}; and {cut}")),
            (doubt, cut) => doubt.clone().or(cut.clone()),
        }
    }

    /// Such as "Node 20.20.2 ran under 12 schedules, with stalls of up to 400 ms in all".
    pub fn summary(&self, node: &SteeredNode) -> String {
        let bound = match self.bound_ms {
            Some(ms) if self.is_bound_tight => format!(", with stalls of up to {ms} ms in all"),
            _ if self.housekeeping.is_empty() => String::new(),
            _ => ", with no stall so long that a connection times out by Node's defaults".into(),
        };
        let schedules = counted(self.runs.len(), "schedule");
        format!(
            "Node {} ran under {schedules}{bound}",
            node.identity.version
        )
    }
}

fn run_all(
    engine: &mut NodeEngine,
    batch: &[Attempt],
    timeout: Duration,
) -> Result<Vec<Arc<NodeRun>>> {
    let known = &*engine;
    let runs = threads::map(batch, batch.len(), |(points, ..)| {
        match known.runs.get(points) {
            Some(run) => Ok(run.clone()),
            None => known.run(points, timeout).map(Arc::new),
        }
    });
    let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
    let ended = runs.iter().filter(|run| run.ended());
    engine
        .runs
        .extend(ended.map(|run| (run.points.clone(), run.clone())));
    Ok(runs)
}
