//! Lists the legal orders.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use loop_litmus_data::{Exploration, Limits, NoVerdict};

use super::budget::Budget;
use super::calm::calm_run;
use super::find::confirm;
use super::lines::{fatal_error, order_lines};
use super::path::{Halt, Path, SPIN, Trails};
use super::retrace::order_of;
use super::seen::{Bounds, Seen};
use super::simulator::Simulator;
use super::witness::Ended;
use crate::js::{CallEnd, Event};
use crate::world::{Answer, SymbolicWorld};

/// Lines, the exit code and the error.
type Output = (Vec<String>, i32, Option<String>);

#[derive(Default)]
struct Findings {
    /// The calmest path to each output, and how many outputs were found before it.
    outputs: BTreeMap<Output, (Ended, usize)>,
    incomplete: Option<NoVerdict>,
    /// Roughly what it takes to turn one of the outputs into an order.
    time_to_write_one: Duration,
}

/// Runs each path to its end by the calmest answers, and then takes up the calmest fork left.
struct Walk<'a> {
    sim: &'a mut Simulator,
    findings: &'a mut Findings,
    budget: &'a mut Budget,
    bounds: Bounds,
    patience: u32,
    seen: Seen,
    trails: Trails,
    /// By stall, and then newest first, since the engine is nearest to those.
    forks: BTreeMap<(u64, Reverse<u64>), (Rc<Path>, Answer)>,
    fork_count: u64,
}

pub(super) fn list_orders(sim: &mut Simulator, limits: &Limits) -> Exploration {
    let (budget, started) = (&mut sim.budget(limits), Instant::now());
    let limits = &limits.shared();
    let calm = calm_run(sim, budget);
    if let Err(why) = &calm.ended {
        return Exploration {
            orders: Vec::new(),
            incomplete: Some(why.clone()),
            notes: Vec::new(),
        };
    }
    let bounds = Bounds {
        stall: limits
            .max_stall_ms
            .map(|most| most.saturating_add(calm.stall())),
        elapsed: None,
    };
    let mut findings = Findings {
        time_to_write_one: started.elapsed(),
        ..Findings::default()
    };
    let stopped = walk_all(
        sim,
        &mut findings,
        bounds,
        calm.patience,
        limits.max_orders,
        budget,
    )
    .err();
    let mut incomplete = findings.incomplete.take().or(stopped);
    if limits.refine_stall && !bounds.is_timed() && findings.outputs.len() > 1 {
        // Merging by the clock's bounds alone keeps some path to each order, not the calmest.
        let most = findings
            .outputs
            .values()
            .map(|(ended, _)| ended.stall)
            .max();
        let budget = &mut Budget::new(limits).part(100_000 + 2 * budget.used().min(500_000));
        budget.reserve(findings.time_to_write_one * findings.outputs.len() as u32);
        let _ = walk_all(
            sim,
            &mut findings,
            Bounds {
                stall: most,
                elapsed: None,
            },
            calm.patience,
            limits.max_orders,
            budget,
        );
    }
    let mut found: Vec<_> = findings.outputs.into_values().collect();
    found.sort_by_key(|(ended, place)| (ended.stall, *place));
    let mut orders = Vec::new();
    let budget = &mut Budget::new(limits);
    let mut time_to_finish = Budget::to_finish(limits.deadline);
    for (ended, _) in found {
        if time_to_finish.is_out_of_time() && !orders.is_empty() {
            incomplete = incomplete.or(time_to_finish.check().err());
            break;
        }
        let confirmed = confirm(sim, ended, bounds, &calm, budget).map_err(|miss| miss.cut);
        match confirmed.and_then(|ended| order_of(sim, ended, 0).map_err(Some)) {
            Ok(order) => orders.push(order),
            Err(why) => incomplete = incomplete.or(why),
        }
    }
    orders.sort_by_key(|order| order.stall_ms);
    let calmest = orders.first().map_or(0, |order| order.stall_ms);
    orders
        .iter_mut()
        .for_each(|order| order.stall_ms -= calmest);
    Exploration {
        orders,
        incomplete,
        notes: Vec::new(),
    }
}

fn walk_all(
    sim: &mut Simulator,
    findings: &mut Findings,
    bounds: Bounds,
    patience: u32,
    max_orders: usize,
    budget: &mut Budget,
) -> Result<(), NoVerdict> {
    let mut path = sim.start_path(SymbolicWorld::new(sim.pool(true)));
    let mut walk = Walk {
        sim,
        findings,
        budget,
        bounds,
        patience,
        seen: Seen::new(bounds.is_timed()),
        trails: Trails::default(),
        forks: BTreeMap::new(),
        fork_count: 0,
    };
    loop {
        if let Err(why) = walk.dive(path) {
            walk.findings.incomplete.get_or_insert(why);
        }
        walk.budget.check()?;
        let Some((_, (fork, answer))) = walk.forks.pop_first() else {
            return Ok(());
        };
        if walk.findings.outputs.len() >= max_orders {
            return Err(NoVerdict::inconclusive(format!(
                "the search stopped at {max_orders} orders"
            )));
        }
        path = Rc::unwrap_or_clone(fork);
        path.decide(answer, &mut walk.trails);
    }
}

impl Walk<'_> {
    fn dive(&mut self, mut path: Path) -> Result<(), NoVerdict> {
        loop {
            self.budget.check()?;
            let halt = path.advance(self.budget);
            if let Some(cut) = path.world.take_cut() {
                self.findings
                    .incomplete
                    .get_or_insert(NoVerdict::inconclusive(cut));
            }
            if !self.bounds.allow(&path) {
                return Ok(());
            }
            match halt {
                Halt::Fork { state, .. } if !self.seen.is_new(state, &path, self.budget) => {
                    return Ok(());
                }
                Halt::Fork { options, .. } => self.fork(&mut path, options),
                Halt::Call(call) => {
                    let outcome = path.call(call, &mut self.sim.memo, self.budget).clone();
                    self.note_doubts(&path);
                    match outcome {
                        CallEnd::Returned(_) => {}
                        CallEnd::Exited(code) => {
                            self.note_order(&path, code);
                            return Ok(());
                        }
                        CallEnd::Stopped(why) => return Err(why),
                    }
                }
                Halt::Stopped(why) => return Err(why),
            }
        }
    }

    fn fork(&mut self, path: &mut Path, mut options: Vec<(u64, Answer)>) {
        if path.be_fair(&mut options, self.patience) {
            self.findings
                .incomplete
                .get_or_insert(NoVerdict::inconclusive(SPIN));
        }
        let (stall, shared) = (path.world.stall(), Rc::new(path.clone()));
        for (cost, answer) in options.iter().skip(1).rev() {
            self.fork_count += 1;
            self.forks.insert(
                (stall + cost, Reverse(self.fork_count)),
                (Rc::clone(&shared), *answer),
            );
        }
        if let Some((_, answer)) = options.first() {
            path.decide(*answer, &mut self.trails);
        }
    }

    fn note_doubts(&mut self, path: &Path) {
        for event in &self.sim.memo.node(path.node).events {
            if let Event::Doubt(doubt) = event
                && doubt.hides_orders
            {
                self.findings
                    .incomplete
                    .get_or_insert_with(|| doubt.why.clone());
            }
        }
    }

    fn note_order(&mut self, path: &Path, code: i32) {
        let lines = order_lines(&self.sim.memo, path.node, &self.sim.comparison);
        self.budget
            .spend(u64::from(self.sim.memo.node(path.node).depth) / 2);
        let ended = self.sim.ended(path, &self.trails, true, code);
        let place = self.findings.outputs.len();
        let (best, _) = self
            .findings
            .outputs
            .entry((lines, code, fatal_error(&self.sim.memo, path.node)))
            .or_insert_with(|| (ended.clone(), place));
        if (ended.stall, ended.is_approximate) < (best.stall, best.is_approximate) {
            *best = ended;
        }
        if self.findings.outputs.len() > place {
            self.budget.reserve(self.findings.time_to_write_one);
        }
    }
}
