//! The calm run: always the answer that needs the least stall.
//!
//! It sets the stall that all others are measured from, shows how long a finite wait can be, and
//! teaches the guided search which callback prints what.

use std::rc::Rc;

use loop_litmus_data::{Limits, NoVerdict, Survey};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::caveats::may_use_stderr;
use super::path::{Halt, Path, Trails};
use super::retrace::order_of;
use super::simulator::Simulator;
use super::witness::{Calm, Ended};
use crate::js::CallEnd;
use crate::world::SymbolicWorld;

/// The turns that an event may always be put off for.
const LEAST_PATIENCE: u32 = 64;
/// A calm run that puts off a timer for this many turns is taken to be waiting for it.
const SPIN_TURNS: u32 = 10_000;
/// A state that comes back has run no JavaScript since, so more such rounds would change nothing.
const IDLE_ROUNDS: u32 = 2;

pub(super) fn calm_run(sim: &mut Simulator, budget: &mut Budget) -> Rc<Calm> {
    if let Some(calm) = &sim.calm {
        return Rc::clone(calm);
    }
    let mut run = |sim: &mut Simulator, patience, gives_up| {
        let path = sim.start_path(SymbolicWorld::new(sim.pool(false)));
        finish_calmly(
            sim,
            path,
            &mut Trails::default(),
            false,
            patience,
            gives_up,
            budget,
        )
    };
    let calm = match sim.script.refusal() {
        Some(refusal) => Calm {
            ended: Err(refusal),
            patience: LEAST_PATIENCE,
        },
        None => match run(sim, SPIN_TURNS, true) {
            Some(ended) => {
                let calls = ended
                    .as_ref()
                    .map_or(0, |ended| sim.memo.node(ended.node).depth);
                Calm {
                    ended,
                    patience: LEAST_PATIENCE + 4 * calls,
                }
            }
            None => {
                let ended = run(sim, LEAST_PATIENCE, false).unwrap_or(Err(NoVerdict::blocked()));
                Calm {
                    ended,
                    patience: LEAST_PATIENCE,
                }
            }
        },
    };
    let calm = Rc::new(calm);
    if budget.check().is_ok() {
        sim.calm = Some(Rc::clone(&calm));
    }
    calm
}

/// With `gives_up`, gives `None` where fairness would have to force an event.
pub(super) fn finish_calmly(
    sim: &mut Simulator,
    mut path: Path,
    trails: &mut Trails,
    folded: bool,
    patience: u32,
    gives_up: bool,
    budget: &mut Budget,
) -> Option<Result<Ended, NoVerdict>> {
    let mut visits = FxHashMap::<u64, u32>::default();
    loop {
        match path.advance(budget) {
            Halt::Fork { mut options, state } => {
                let visits = visits.entry(state).or_default();
                *visits += 1;
                if *visits > IDLE_ROUNDS {
                    path.be_fair(&mut options, 0);
                } else if path.be_fair(&mut options, patience) && gives_up {
                    return None;
                }
                path.decide(options.first()?.1, trails);
            }
            Halt::Call(call) => match path.call(call, &mut sim.memo, budget).clone() {
                CallEnd::Returned(_) => {}
                CallEnd::Exited(code) => {
                    return Some(Ok(sim.ended(&path, trails, folded, code)));
                }
                CallEnd::Stopped(why) => return Some(Err(why)),
            },
            Halt::Stopped(why) => return Some(Err(why)),
        }
        if let Err(why) = budget.check() {
            return Some(Err(why));
        }
    }
}

pub(super) fn take_survey(sim: &mut Simulator, limits: &Limits) -> Survey {
    let budget = &mut sim.budget(limits);
    let calm = calm_run(sim, budget);
    let calmest = calm
        .ended
        .clone()
        .and_then(|ended| order_of(sim, ended, u64::MAX));
    Survey {
        calmest,
        uses_stderr: sim.memo.uses_stderr || may_use_stderr(sim),
        writes: sim.memo.first_write.clone(),
        duration_ms: calm.ended.as_ref().map_or(0, |ended| ended.elapsed),
    }
}
