//! From the answers along a path to an [`Order`].

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::budget::Budget;
use super::lines::order_lines;
use super::memo::NodeId;
use super::path::{Halt, Path, Trails};
use super::{Limits, Model};
use crate::js::CallEnd;
use crate::world::{Answer, SymbolicWorld};
use crate::{NoVerdict, Order};

/// The private choices behind an order. Every fix to the loop renumbers them, so none is stored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Witness {
    pub answers: Vec<Answer>,
    pub folded: bool,
    pub run_took_ms: u64,
    /// The seed of the program's clock and dice.
    pub seed: u64,
}

/// The witness of each order that a search has handed out, so that it can be traced as it was found.
#[derive(Default)]
pub(super) struct Witnesses(FxHashMap<u64, Witness>);

impl Witnesses {
    fn key(order: &Order) -> u64 {
        FxBuildHasher.hash_one((&order.schedule, order.printed()))
    }

    pub fn of(&self, order: &Order) -> Option<&Witness> {
        self.0.get(&Self::key(order))
    }

    pub fn absorb(&mut self, others: Self) {
        self.0.extend(others.0);
    }
}

/// A path that reached the end of the program.
#[derive(Clone)]
pub(super) struct Ended {
    pub witness: Witness,
    pub node: NodeId,
    pub exit_code: i32,
    pub stall: u64,
    pub elapsed: u64,
    /// Whether the folded pool may have allowed too much on the way.
    pub is_approximate: bool,
}

impl Model {
    pub(super) fn ended(
        &self,
        path: &Path,
        trails: &Trails,
        folded: bool,
        exit_code: i32,
    ) -> Ended {
        Ended {
            witness: Witness {
                answers: trails.answers(path),
                folded,
                run_took_ms: path.world.run_took_ms,
                seed: self.memo.seed,
            },
            node: path.node,
            exit_code,
            stall: path.world.stall(),
            elapsed: path.world.elapsed(),
            is_approximate: path.world.pool_is_approximate(),
        }
    }

    /// Walks a witness again. `visit` sees the path before each answer and after each call.
    pub(super) fn retrace(
        &mut self,
        witness: &Witness,
        mut visit: impl FnMut(&Self, &Path, Visit<'_>),
    ) -> Result<Path, NoVerdict> {
        let mut budget = Budget::new(&Limits {
            budget: u64::MAX,
            timeout: std::time::Duration::MAX,
            ..Limits::default()
        });
        let mut path = self.start_path(SymbolicWorld::new(self.pool(witness.folded)).recording());
        path.world.run_took_ms = witness.run_took_ms;
        let (mut answers, mut trails) = (witness.answers.iter(), Trails::default());
        loop {
            match path.advance(&mut budget) {
                Halt::Fork { options, .. } => {
                    let answer = answers
                        .next()
                        .filter(|answer| options.iter().any(|(_, option)| option == *answer));
                    let answer = *answer.ok_or_else(|| {
                        NoVerdict::inconclusive("the order is not one of this program's")
                    })?;
                    visit(
                        self,
                        &path,
                        Visit::Fork {
                            answer,
                            options: &options,
                        },
                    );
                    path.decide(answer, &mut trails);
                }
                Halt::Call(call) => {
                    let position = path.event_loop.position();
                    let outcome = path.call(call, &mut self.memo, &mut budget).clone();
                    visit(self, &path, Visit::Called { position });
                    match outcome {
                        CallEnd::Returned(_) => {}
                        CallEnd::Exited(_) => return Ok(path),
                        CallEnd::Stopped(why) => return Err(why),
                    }
                }
                Halt::Stopped(why) => return Err(why),
            }
        }
    }

    /// `calm_stall` is what the program's calmest order needs.
    pub(super) fn order_of(&mut self, ended: Ended, calm_stall: u64) -> Result<Order, NoVerdict> {
        let (schedule, stall) = self.retrace(&ended.witness, |_, _, _| {})?.world.schedule();
        let lines = order_lines(&self.memo, ended.node, &self.comparison);
        let order = Order {
            stall_ms: stall.saturating_sub(calm_stall),
            ..Order::new(lines, ended.exit_code, schedule)
        };
        let key = Witnesses::key(&order);
        self.witnesses.0.insert(key, ended.witness);
        Ok(order)
    }
}

pub(super) enum Visit<'a> {
    Fork {
        answer: Answer,
        options: &'a [(u64, Answer)],
    },
    /// The iteration and phase in which the call was made.
    Called { position: (u32, &'static str) },
}
