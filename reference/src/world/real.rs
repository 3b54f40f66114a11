//! The real world: a monotonic clock, a poller and a pool of threads.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use polling::{Events, Poller};

use super::thread_pool::{Chain, ThreadPool};
use super::turn::{Ready, turns};
use super::watched::Watched;
use super::{
    Change, Finished, Id, Job, Polled, PoolModel, Reading, Time, Undecided, Wait, World,
    earliest_due,
};

pub(crate) struct RealWorld {
    started: Instant,
    /// No poll blocks past this.
    give_up_at: Option<Instant>,
    poller: Arc<Poller>,
    events: Events,
    pool: ThreadPool,
    batch: VecDeque<Chain>,
    sockets: Watched,
}

impl RealWorld {
    pub fn new(pool: PoolModel, give_up_at: Option<Instant>) -> io::Result<Self> {
        let poller = Arc::new(Poller::new()?);
        Ok(Self {
            started: Instant::now(),
            give_up_at,
            pool: ThreadPool::new(pool, Arc::clone(&poller)),
            sockets: Watched::new(Arc::clone(&poller)),
            poller,
            events: Events::new(),
            batch: VecDeque::new(),
        })
    }
}

impl World for RealWorld {
    fn now(&mut self, _: Reading) -> Time {
        Time::from_millis(self.started.elapsed().as_millis() as u64)
    }

    fn first_due(&mut self, deadlines: &[Time], now: Time) -> Result<Option<usize>, Undecided> {
        Ok(earliest_due(deadlines, now))
    }

    fn submit(&mut self, job: &Job) {
        self.pool.submit(Chain::new(job));
    }

    fn descriptor(&mut self, id: Id, change: &Change) {
        self.sockets.change(id, change);
    }

    fn awaits_sockets(&self) -> bool {
        !self.sockets.is_empty()
    }

    fn poll(&mut self, wait: Wait<'_>) {
        self.events.clear();
        if let Wait::UntilFirstOf(deadlines) = wait {
            let first = deadlines
                .iter()
                .map(|time| self.started + Duration::from_millis(time.millis()));
            let timeout = first
                .chain(self.give_up_at)
                .min()
                .map(|at| at.saturating_duration_since(Instant::now()));
            // A failed wait is an early wake-up, which the loop allows for.
            let _ = self.poller.wait(&mut self.events, timeout);
        } else if self.awaits_sockets() {
            let _ = self.poller.wait(&mut self.events, Some(Duration::ZERO));
        }
        self.sockets.take_in(&self.events);
    }

    fn next_ready(&mut self, wake_up_waits: bool) -> Result<Polled, Undecided> {
        Ok(match wake_up_waits {
            true => Polled::WakeUp,
            false => self.sockets.next_ready(),
        })
    }

    fn take_finished(&mut self, led_by: Option<&[Id]>) {
        self.batch = self.pool.take_finished(led_by);
    }

    fn next_finished(&mut self, _: bool) -> Result<Option<Finished>, Undecided> {
        Ok(self.batch.pop_front().map(|chain| {
            let id = chain.id;
            if chain.is_finished() {
                return Finished::Last(id);
            }
            self.pool.submit(chain);
            Finished::Inner(id)
        }))
    }

    fn next_turn(&mut self, tasks: &[Ready]) -> Result<Option<usize>, Undecided> {
        let now = self.lately().millis();
        let Some(turn) = turns(tasks, now, Time::millis).first().copied() else {
            return Ok(None);
        };
        if turn.start > now {
            self.poll(Wait::UntilFirstOf(&[Time::from_millis(turn.start)]));
            return Ok(None);
        }
        Ok(Some(turn.index))
    }

    fn choose(&mut self, _: usize) -> Result<usize, Undecided> {
        Ok(0)
    }
}
