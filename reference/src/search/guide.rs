//! A path that printed the output with the pool folded, as a guide to the search that places each job.

use rand_core::Rng;
use rand_pcg::Pcg32;
use rustc_hash::FxHashMap;

use super::memo::{Memo, NodeId};
use super::path::Path;
use super::pool_guide::PoolGuide;
use super::witness::Ended;
use crate::event_loop::Call;
use crate::world::{Answer, Finished};

/// A probe that comes no deeper in this many forks gives up its latest choices.
const FORKS_BEFORE_A_JUMP: usize = 100;

pub(super) struct Guide {
    calls: FxHashMap<NodeId, Call>,
    /// What it answered at each node, but for the pool's questions.
    answers: FxHashMap<NodeId, Vec<Answer>>,
    pool: PoolGuide,
}

impl Guide {
    pub fn new(memo: &Memo, ended: &Ended, threads: usize) -> Self {
        let lineage = memo.lineage(ended.node);
        let nodes = lineage.iter().map(|id| memo.node(*id));
        let mut answers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (node, answer) in ended.asked_at.iter().zip(&ended.witness.answers) {
            if !matches!(answer, Answer::Finished(_)) {
                answers.entry(*node).or_default().push(*answer);
            }
        }
        Self {
            calls: nodes.map(|node| (node.parent, node.call)).collect(),
            answers,
            pool: PoolGuide::new(memo, &lineage, threads),
        }
    }

    pub fn call_after(&self, node: NodeId) -> Option<Call> {
        self.calls.get(&node).copied()
    }

    /// Its next answer at `node`, for a path that has repeated `repeated` of them there.
    pub fn answer(&self, node: NodeId, repeated: usize) -> Option<Answer> {
        self.answers.get(&node)?.get(repeated).copied()
    }

    /// Orders the answers for a search that leaves none out.
    pub fn advise(&self, options: &mut [(u64, Answer)]) {
        self.pool.hurry(options);
    }
}

/// One quick try to place the jobs close to the guide. It leaves paths out, so its failure shows nothing.
pub(super) struct Probe {
    hurries: bool,
    dice: Pcg32,
    deepest: u32,
    forks_since: usize,
}

impl Probe {
    pub fn new(number: u64) -> Self {
        Self {
            hurries: number % 2 == 1,
            dice: Pcg32::new(number, 0),
            deepest: 0,
            forks_since: 0,
        }
    }

    /// Keeps the answers that can follow the guide, likeliest first.
    pub fn choose(&self, guide: &Guide, path: &Path, depth: u32, options: &mut Vec<(u64, Answer)>) {
        let (queue, next) = (path.world.queued_jobs(), guide.call_after(path.node));
        if !guide.pool.is_within_reach(&queue, depth) {
            return options.clear();
        }
        options.retain(|(_, answer)| match (answer, next) {
            (Answer::Finished(Some(Finished::Last(id))), Some(next)) => {
                next == Call::Job(*id) || next.is_aftermath()
            }
            _ => true,
        });
        if self.hurries {
            guide.pool.hurry(options);
        } else {
            guide.pool.keep_queue_order(options, &queue);
        }
    }

    /// How many of the open forks to give up. A job that was placed wrongly shows only much later,
    /// with too many harmless choices in between to try them all.
    pub fn jump(&mut self, depth: u32, forks: usize) -> usize {
        if depth > self.deepest {
            (self.deepest, self.forks_since) = (depth, 0);
        }
        self.forks_since += 1;
        if !self.forks_since.is_multiple_of(FORKS_BEFORE_A_JUMP) {
            return 0;
        }
        let most = (self.forks_since / 20).min(forks * 3 / 4);
        self.dice.next_u32() as usize % (most + 1)
    }
}
