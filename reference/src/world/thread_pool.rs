//! Worker threads with one queue and a slow lane, as in libuv's `src/threadpool.c`.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use polling::Poller;

use super::Id;
use super::{Job, PoolModel, Work};

/// A call on its way through the pool. Its first job does all the work, and the rest only take
/// their turns.
pub(super) struct Chain {
    pub id: Id,
    slow: bool,
    rest: Work,
}

impl Chain {
    pub fn new(job: &Job) -> Self {
        Self {
            id: job.id,
            slow: job.slow,
            rest: job.work.clone(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.rest == Work::Done { jobs: 0 }
    }

    fn run_one_job(&mut self) {
        let jobs = match &self.rest {
            Work::Done { jobs } => *jobs,
            Work::Run(work) => work(),
        };
        self.rest = Work::Done {
            jobs: jobs.saturating_sub(1),
        };
    }
}

#[derive(Default)]
struct Queues {
    /// `None` is the slow lane's place.
    main: VecDeque<Option<Chain>>,
    slow: VecDeque<Chain>,
    slow_running: usize,
    finished: VecDeque<Chain>,
    is_closed: bool,
}

impl Queues {
    fn next(&mut self, slow_threads: usize) -> Option<Chain> {
        if matches!(self.main.front(), Some(None)) && self.slow_running >= slow_threads {
            self.main.rotate_left(1);
            self.main.front()?.as_ref()?;
        }
        self.main.pop_front()?.or_else(|| {
            self.slow_running += 1;
            if self.slow.len() > 1 {
                self.main.push_back(None);
            }
            self.slow.pop_front()
        })
    }
}

struct Shared {
    queues: Mutex<Queues>,
    work_waits: Condvar,
    poller: Arc<Poller>,
    model: PoolModel,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let mut queues = self.lock();
        while !queues.is_closed {
            let Some(mut chain) = queues.next(self.model.slow_threads()) else {
                queues = self
                    .work_waits
                    .wait(queues)
                    .unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            if !queues.main.is_empty() {
                self.work_waits.notify_one();
            }
            drop(queues);
            chain.run_one_job();
            queues = self.lock();
            queues.slow_running -= usize::from(chain.slow);
            queues.finished.push_back(chain);
            // This fails only if the poller's own descriptor does, and then nothing can wake it.
            let _ = self.poller.notify();
        }
    }
}

pub(super) struct ThreadPool {
    shared: Arc<Shared>,
    threads: usize,
}

impl ThreadPool {
    pub fn new(model: PoolModel, poller: Arc<Poller>) -> Self {
        let shared = Shared {
            queues: Mutex::default(),
            work_waits: Condvar::new(),
            poller,
            model,
        };
        Self {
            shared: Arc::new(shared),
            threads: 0,
        }
    }

    pub fn submit(&mut self, chain: Chain) {
        if self.threads < self.shared.model.threads {
            let shared = Arc::clone(&self.shared);
            self.threads += usize::from(
                std::thread::Builder::new()
                    .spawn(move || shared.work())
                    .is_ok(),
            );
        }
        let mut queues = self.shared.lock();
        if !chain.slow {
            queues.main.push_back(Some(chain));
        } else {
            if queues.slow.is_empty() {
                queues.main.push_back(None);
            }
            queues.slow.push_back(chain);
        }
        self.shared.work_waits.notify_one();
    }

    /// Leaves them for the next poll, unless the first is of a call that `led_by` names.
    pub fn take_finished(&mut self, led_by: Option<&[Id]>) -> VecDeque<Chain> {
        let finished = &mut self.shared.lock().finished;
        if (finished.front().zip(led_by)).is_some_and(|(first, calls)| !calls.contains(&first.id)) {
            // If this fails, the run ends at its time-out.
            let _ = self.shared.poller.notify();
            return VecDeque::new();
        }
        std::mem::take(finished)
    }
}

/// Threads end after their running job. They are not joined, so that an exit never waits for one.
impl Drop for ThreadPool {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.work_waits.notify_all();
    }
}
