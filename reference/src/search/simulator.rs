//! What every search of one program shares.

use std::rc::Rc;
use std::time::Instant;

use loop_litmus_data::{Comparison, Limits, Profile};

use super::budget::Budget;
use super::memo::Memo;
use super::path::{Path, Trails};
use super::witness::{Calm, Ended, Witness, Witnesses};
use crate::Program;
use crate::event_loop::AnyLoop;
use crate::js::Script;
use crate::world::{PoolModel, SymbolicWorld};

pub(super) struct Simulator {
    pub script: Rc<Script>,
    pub comparison: Comparison,
    pub memo: Memo,
    pub calm: Option<Rc<Calm>>,
    pub witnesses: Witnesses,
    /// That of the command, as the latest search was told it.
    pub deadline: Option<Instant>,
    /// The most work that it took to find a violation, which bounds the work of explaining one.
    pub dearest_violation: u64,
}

impl Simulator {
    /// `seed` decides what the program's clock and dice give.
    pub fn with_seed(script: Rc<Script>, comparison: Comparison, seed: u64) -> Self {
        Self {
            memo: Memo::new(Rc::clone(&script), seed),
            script,
            comparison,
            calm: None,
            witnesses: Witnesses::default(),
            deadline: None,
            dearest_violation: 0,
        }
    }

    pub fn budget(&mut self, limits: &Limits) -> Budget {
        self.deadline = limits.deadline;
        Budget::new(limits)
    }

    pub fn program(&self) -> &Program {
        &self.script.program
    }

    pub fn profile(&self) -> &Profile {
        &self.script.profile
    }

    pub fn pool(&self, folded: bool) -> PoolModel {
        PoolModel {
            folded,
            ..PoolModel::new(self.profile().breaks, &self.program().env)
        }
    }

    pub fn start_path(&self, mut world: SymbolicWorld) -> Path {
        world.wait_overrun_ms = self.profile().node.system.wait_overrun_ms;
        Path::new(
            AnyLoop::new(self.profile(), self.program().module_type),
            world,
        )
    }

    pub fn ended(&self, path: &Path, trails: &Trails, folded: bool, exit_code: i32) -> Ended {
        let (asked_at, answers) = trails.answers(path);
        Ended {
            asked_at,
            witness: Witness {
                answers,
                folded,
                run_took_ms: path.world.run_took_ms,
                seed: self.memo.seed,
            },
            node: path.node,
            exit_code,
            left_out: Vec::new(),
            stall: path.world.stall(),
            elapsed: path.world.elapsed(),
            is_approximate: path.world.pool_is_approximate(),
        }
    }
}
