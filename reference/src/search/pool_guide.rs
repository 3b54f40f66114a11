//! What a path with the pool folded says about where the inner jobs of its chains belong.
//!
//! That path fixes the order in which calls come back. It steers the search that places each job,
//! and proves nothing: a path that the guide turns down may still print the output.

use rustc_hash::FxHashMap;

use super::memo::{Memo, NodeId};
use crate::event_loop::{Call, Effect, Id};
use crate::js::Event;
use crate::world::{Answer, Finished, Queued, Work};

/// A call of the guide that takes a thread.
struct GuidedJob {
    /// The depth of the node that submits it.
    submitted: u32,
    /// The depth of its callback.
    due: u32,
    /// Calls of one job that are submitted before it and come back after it.
    overtakes: usize,
}

pub(super) struct PoolGuide {
    threads: usize,
    due: FxHashMap<Id, u32>,
    /// In the order of their submission.
    jobs: Vec<GuidedJob>,
}

impl PoolGuide {
    pub fn new(memo: &Memo, lineage: &[NodeId], threads: usize) -> Self {
        let nodes = || lineage.iter().map(|id| memo.node(*id));
        let callbacks = nodes().filter_map(|node| match node.call {
            Call::Job(id) => Some((id, node.depth)),
            _ => None,
        });
        let mut guide = Self {
            threads,
            due: callbacks.collect(),
            jobs: Vec::new(),
        };
        let mut single_jobs_due: Vec<u32> = Vec::new();
        for node in nodes() {
            single_jobs_due.retain(|due| *due > node.depth);
            for event in &node.events {
                let Event::Loop(Effect::Submit(job)) = event else {
                    continue;
                };
                if job.slow {
                    continue;
                }
                let due = guide.due(job.id);
                guide.jobs.push(GuidedJob {
                    submitted: node.depth,
                    due,
                    overtakes: single_jobs_due.iter().filter(|it| **it > due).count(),
                });
                if !matches!(job.work, Work::Done { jobs: 2.. }) {
                    single_jobs_due.push(due);
                }
            }
        }
        guide
    }

    fn due(&self, id: Id) -> u32 {
        self.due.get(&id).copied().unwrap_or(u32::MAX)
    }

    /// Whether each call can still come back in its place. A last job holds its thread until it
    /// is due, so no call can overtake as many of them as there are threads.
    pub fn is_within_reach(&self, queue: &[Queued], depth: u32) -> bool {
        let fast = || queue.iter().filter(|job| !job.is_slow);
        let (mut last_jobs, mut of_chains) = (Vec::new(), Vec::new());
        let later = |dues: &[u32], due: u32| dues.iter().filter(|it| **it > due).count();
        for job in fast().filter(|job| job.is_last) {
            let due = self.due(job.id);
            if later(&last_jobs, due) >= self.threads {
                return false;
            }
            last_jobs.push(due);
            of_chains.extend(job.is_chain.then_some(due));
        }
        let mut chains = fast().filter(|job| !job.is_last);
        let to_come = &self.jobs[self.jobs.partition_point(|job| job.submitted <= depth)..];
        let latest = of_chains.iter().copied().max().unwrap_or(0);
        chains.all(|job| later(&last_jobs, self.due(job.id)) < self.threads)
            && (to_come.iter().take_while(|job| job.submitted < latest))
                .all(|job| job.overtakes + later(&of_chains, job.due) < self.threads)
    }

    /// Inner jobs first, and of those the chain that must end soonest.
    pub fn hurry(&self, options: &mut [(u64, Answer)]) {
        self.sort(options, |_| true);
    }

    /// As a real pool mostly works: an inner job ends if it is ahead of the call that is due next.
    pub fn keep_queue_order(&self, options: &mut [(u64, Answer)], queue: &[Queued]) {
        let next = (0..queue.len()).min_by_key(|at| self.due(queue[*at].id));
        let ahead = &queue[..next.map_or(0, |next| next + 1)];
        self.sort(options, |id| ahead.iter().any(|job| job.id == id));
    }

    /// An inner job that does not go first goes last.
    fn sort(&self, options: &mut [(u64, Answer)], goes_first: impl Fn(Id) -> bool) {
        options.sort_by_key(|(_, answer)| match answer {
            Answer::Finished(Some(Finished::Inner(id))) => {
                (if goes_first(*id) { 0 } else { 3 }, self.due(*id))
            }
            Answer::Finished(Some(Finished::Last(id))) => (1, self.due(*id)),
            _ => (2, 0),
        });
    }
}
