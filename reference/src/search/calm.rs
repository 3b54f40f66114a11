//! The calm run: always the answer that needs the least stall.
//!
//! It sets the stall that all others are measured from, shows how long a finite wait can be, and
//! teaches the guided search which callback prints what.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::path::{Halt, Path, Trails};
use super::witness::Ended;
use super::{Limits, Model};
use crate::js::CallEnd;
use crate::world::SymbolicWorld;
use crate::{NoVerdict, Survey};

/// The turns that an event may always be put off for.
const LEAST_PATIENCE: u32 = 64;
/// A calm run that puts off a timer for this many turns is taken to be waiting for it.
const SPIN_TURNS: u32 = 10_000;
/// A state that comes back has run no JavaScript since, so more such rounds would change nothing.
const IDLE_ROUNDS: u32 = 2;

pub(super) struct Calm {
    pub ended: Result<Ended, NoVerdict>,
    /// How often a search lets an event be put off before it forces it.
    pub patience: u32,
}

impl Calm {
    pub fn stall(&self) -> u64 {
        self.ended.as_ref().map_or(0, |ended| ended.stall)
    }
}

impl Model {
    pub(super) fn calm(&mut self, budget: &mut Budget) -> Rc<Calm> {
        if let Some(calm) = &self.calm {
            return Rc::clone(calm);
        }
        let mut run = |model: &mut Self, patience, gives_up| {
            let path = model.start_path(SymbolicWorld::new(model.pool(false)));
            model.finish_calmly(
                path,
                &mut Trails::default(),
                false,
                patience,
                gives_up,
                budget,
            )
        };
        let calm = match self.script.refusal() {
            Some(refusal) => Calm {
                ended: Err(refusal),
                patience: LEAST_PATIENCE,
            },
            None => match run(self, SPIN_TURNS, true) {
                Some(ended) => {
                    let calls = ended
                        .as_ref()
                        .map_or(0, |ended| self.memo.node(ended.node).depth);
                    Calm {
                        ended,
                        patience: LEAST_PATIENCE + 4 * calls,
                    }
                }
                None => {
                    let ended =
                        run(self, LEAST_PATIENCE, false).unwrap_or(Err(NoVerdict::blocked()));
                    Calm {
                        ended,
                        patience: LEAST_PATIENCE,
                    }
                }
            },
        };
        let calm = Rc::new(calm);
        if budget.check().is_ok() {
            self.calm = Some(Rc::clone(&calm));
        }
        calm
    }

    /// With `gives_up`, gives `None` where fairness would have to force an event.
    pub(super) fn finish_calmly(
        &mut self,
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
                Halt::Call(call) => match path.call(call, &mut self.memo, budget).clone() {
                    CallEnd::Returned(_) => {}
                    CallEnd::Exited(code) => {
                        return Some(Ok(self.ended(&path, trails, folded, code)));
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

    pub(super) fn take_survey(&mut self, limits: &Limits) -> Survey {
        let calm = self.calm(&mut Budget::new(limits));
        let calmest = calm
            .ended
            .clone()
            .and_then(|ended| self.order_of(ended, u64::MAX));
        Survey {
            calmest,
            uses_stderr: self.memo.uses_stderr || self.may_use_stderr(),
            writes: self.memo.first_write.clone(),
            duration_ms: calm.ended.as_ref().map_or(0, |ended| ended.elapsed),
        }
    }
}
