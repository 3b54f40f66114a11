//! What is kept of a path that reached the end of the program.

use std::hash::BuildHasher;

use loop_litmus_data::{NoVerdict, Order};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::memo::NodeId;
use crate::world::Answer;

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

    pub fn add(&mut self, order: &Order, witness: Witness) {
        self.0.insert(Self::key(order), witness);
    }

    pub fn absorb(&mut self, others: Self) {
        self.0.extend(others.0);
    }
}

/// A path that reached the end of the program.
#[derive(Clone)]
pub(super) struct Ended {
    pub witness: Witness,
    /// The node at which each of its answers was given.
    pub asked_at: Vec<NodeId>,
    pub node: NodeId,
    pub exit_code: i32,
    /// The observed lines that were taken for the runtime's report of an error.
    pub left_out: Vec<String>,
    pub stall: u64,
    pub elapsed: u64,
    /// Whether the folded pool may have allowed too much on the way.
    pub is_approximate: bool,
}

/// How the calm run ended.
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
