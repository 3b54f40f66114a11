//! The thread pool as a queue: which jobs can be the next to finish (libuv, `src/threadpool.c`).

use std::collections::BTreeMap;

use loop_litmus_data::semantics::{Break, Breaks};

use super::{Finished, Job, Work};
use super::{Id, Unhashed};

/// The size of the pool, and how closely it is followed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PoolModel {
    pub breaks: Breaks,
    pub threads: usize,
    /// Counts a chain's inner jobs as turns to wait, without placing each. That allows all that
    /// the pool can do, and nothing more for as long as each call has a thread to itself.
    pub folded: bool,
}

impl PoolModel {
    pub fn new(breaks: Breaks, env: &BTreeMap<String, String>) -> Self {
        // libuv reads the variable with `atoi`, as an unsigned number.
        let parse = |text: &String| {
            let text = text.trim_start();
            let digits = text
                .trim_start_matches('+')
                .split(|c: char| !c.is_ascii_digit())
                .next();
            if text.starts_with('-') {
                usize::MAX
            } else {
                digits.and_then(|n| n.parse().ok()).unwrap_or(0)
            }
        };
        let threads = env
            .get("UV_THREADPOOL_SIZE")
            .map_or(4, parse)
            .clamp(1, 1024);
        Self {
            breaks,
            threads,
            folded: false,
        }
    }

    pub fn slow_threads(&self) -> usize {
        self.threads.div_ceil(2)
    }
}

#[derive(Clone, Debug, Hash)]
struct Entry {
    id: Id,
    jobs_left: u32,
    is_chain: bool,
    is_slow: bool,
    /// The slow job that headed its lane when this one was submitted. The lane holds one place in
    /// the queue, which goes to the back whenever a slow job starts, so the rest may fall behind.
    slow_head: Option<Id>,
    /// It was submitted in time for the running poll.
    in_batch: bool,
    /// It was submitted after the running poll's wake-up was posted, so it is not the first.
    follows_another: bool,
    /// Busy-waits since it was submitted: missing a poll after them is a stall.
    age_ms: Unhashed<u32>,
}

/// A call's place in the queue, as a search sees it.
pub(crate) struct Queued {
    pub id: Id,
    pub is_last: bool,
    pub is_chain: bool,
    pub is_slow: bool,
}

#[derive(Clone, Debug, Hash)]
pub(super) struct JobQueue {
    model: Unhashed<PoolModel>,
    entries: Vec<Entry>,
    in_poll: bool,
    /// Whether folding may have allowed more than the pool can do.
    pub is_approximate: Unhashed<bool>,
}

impl JobQueue {
    pub fn new(model: PoolModel) -> Self {
        Self {
            model: Unhashed(model),
            entries: Vec::new(),
            in_poll: false,
            is_approximate: Unhashed(false),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn is_folded(&self) -> bool {
        self.model.folded
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn queued(&self) -> Vec<Queued> {
        let queued = |entry: &Entry| Queued {
            id: entry.id,
            is_last: entry.jobs_left == 1,
            is_chain: entry.is_chain,
            is_slow: entry.is_slow,
        };
        self.entries.iter().map(queued).collect()
    }

    pub fn submit(&mut self, job: &Job) {
        let breaks = self.model.breaks;
        let jobs_left = match job.work {
            Work::Done { jobs } if !breaks.has(Break::ChainIsOneJob) => jobs.max(1),
            _ => 1,
        };
        self.entries.push(Entry {
            id: job.id,
            jobs_left,
            is_chain: jobs_left > 1,
            is_slow: job.slow && !breaks.has(Break::NoSlowLane),
            slow_head: self.slow_head(),
            in_batch: self.in_poll && breaks.has(Break::PollTakesNewJobs) && jobs_left == 1,
            follows_another: false,
            age_ms: Unhashed(0),
        });
        let is_crowded =
            self.entries.len() > self.model.threads && !breaks.has(Break::UnlimitedThreads);
        self.is_approximate.0 |=
            self.model.folded && is_crowded && self.entries.iter().any(|e| e.is_chain);
    }

    fn slow_head(&self) -> Option<Id> {
        let head = self.entries.iter().find(|entry| entry.is_slow);
        head.map(|entry| entry.id)
    }

    pub fn age(&mut self, ms: u32) {
        for entry in &mut self.entries {
            entry.age_ms.0 = entry.age_ms.saturating_add(ms);
        }
    }

    /// Starts a poll. Returns the chains that folding moved on by one job.
    pub fn start_poll(&mut self, mut led_by: Option<&[Id]>) -> Vec<Id> {
        self.in_poll = true;
        // An inner job may lead too, and a folded one has no place.
        if self.model.folded && self.entries.iter().any(|entry| entry.is_chain) {
            self.is_approximate.0 |= led_by.take().is_some();
        }
        let mut moved = Vec::new();
        for entry in &mut self.entries {
            entry.follows_another = led_by.is_some_and(|leaders| !leaders.contains(&entry.id));
            entry.in_batch = !self.model.folded || entry.jobs_left == 1;
            if !entry.in_batch {
                (entry.jobs_left, entry.age_ms.0) = (entry.jobs_left - 1, 0);
                moved.push(entry.id);
            }
        }
        moved
    }

    /// The jobs that can finish next, oldest first.
    pub fn finishable(&self, inner_matters: bool) -> Vec<Finished> {
        let model = &self.model;
        let threads = if model.breaks.has(Break::UnlimitedThreads) {
            usize::MAX
        } else {
            model.threads
        };
        let (mut busy, mut slow_ahead) = (0, 0);
        let slow_head = self.slow_head();
        let mut found = Vec::new();
        for entry in &self.entries {
            if busy == threads {
                break;
            }
            let has_thread = if entry.is_slow {
                slow_ahead < model.slow_threads() && busy + slow_ahead < threads
            } else {
                let follows_slow = slow_head.is_some() && entry.slow_head == slow_head;
                busy + usize::from(follows_slow) < threads
            };
            if entry.in_batch && has_thread && !entry.follows_another {
                found.push(if entry.jobs_left == 1 {
                    Finished::Last(entry.id)
                } else {
                    Finished::Inner(entry.id)
                });
            }
            // A folded chain may have gone to the back of the queue.
            busy += usize::from(!(entry.is_slow || entry.is_chain && model.folded));
            slow_ahead += usize::from(entry.is_slow);
        }
        if model.folded && inner_matters {
            found.extend(
                self.entries
                    .iter()
                    .find(|entry| entry.is_chain)
                    .map(|entry| Finished::Inner(entry.id)),
            );
        }
        found
    }

    /// The stall of older jobs that this choice passes over; `None` ends the poll.
    pub fn lateness(&self, finished: Option<Finished>) -> u32 {
        let oldest = self
            .entries
            .iter()
            .filter(|entry| entry.in_batch)
            .map(|entry| *entry.age_ms)
            .max();
        let own = finished
            .and_then(|finished| self.position(finished))
            .map_or(0, |at| *self.entries[at].age_ms);
        oldest.unwrap_or(0).saturating_sub(own)
    }

    fn position(&self, finished: Finished) -> Option<usize> {
        let (Finished::Inner(id) | Finished::Last(id)) = finished;
        self.entries.iter().position(|entry| entry.id == id)
    }

    pub fn finish(&mut self, finished: Option<Finished>) {
        let lateness = self.lateness(finished);
        for entry in self.entries.iter_mut().filter(|entry| entry.in_batch) {
            entry.age_ms.0 = entry.age_ms.saturating_sub(lateness);
            entry.in_batch = finished.is_some();
        }
        for entry in &mut self.entries {
            entry.follows_another = false;
        }
        self.in_poll = finished.is_some();
        match (
            finished,
            finished.and_then(|finished| self.position(finished)),
        ) {
            (Some(Finished::Inner(_)), _) if self.model.folded => self.is_approximate.0 = true,
            (Some(Finished::Inner(_)), Some(at)) => {
                let entry = self.entries.remove(at);
                let jobs_left = entry.jobs_left - 1;
                self.entries.push(Entry {
                    jobs_left,
                    slow_head: self.slow_head(),
                    in_batch: false,
                    age_ms: Unhashed(0),
                    ..entry
                });
            }
            (_, Some(at)) => drop(self.entries.remove(at)),
            _ => {}
        }
    }
}
