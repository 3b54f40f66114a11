//! The drain: ticks, microtasks and rejections, until none is left.
//!
//! Mirrors `processTicksAndRejections` in Node's `lib/internal/process/task_queues.js`.

use std::cell::RefCell;
use std::collections::VecDeque;

use loop_litmus_data::Profile;
use loop_litmus_data::semantics::Break;

use super::rejections::Rejections;

/// What waits for the next drain, besides the engine's own microtask queue.
pub(crate) struct Queues<V> {
    pub ticks: VecDeque<V>,
    pub rejections: Rejections<V>,
    /// Node's console queues a tick that calls nothing. Until a program can tell, only its place
    /// is kept: for each file descriptor, how many ticks are ahead of it.
    console_ticks: Vec<(u8, usize)>,
}

impl<V> Queues<V> {
    pub fn new(profile: &Profile) -> Self {
        Self {
            ticks: VecDeque::new(),
            rejections: Rejections::new(profile.node.rejection_round_is_fixed),
            console_ticks: Vec::new(),
        }
    }

    pub fn console_tick_waits(&self, fd: u8) -> bool {
        self.console_ticks.iter().any(|(own, _)| *own == fd)
    }

    /// Lines in a row share one.
    pub fn queue_console_tick(&mut self, fd: u8) {
        if !self.console_tick_waits(fd) {
            self.console_ticks.push((fd, self.ticks.len()));
        }
    }

    /// With nothing else queued, they run unseen.
    pub fn run_console_ticks(&mut self) {
        self.console_ticks.clear();
    }

    fn next_tick(&mut self) -> Option<V> {
        self.console_ticks.retain(|(_, ahead)| *ahead > 0);
        for (_, ahead) in &mut self.console_ticks {
            *ahead -= 1;
        }
        self.ticks.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty() && self.rejections.is_empty()
    }
}

/// Runs what a drain finds. `V` is a function or a promise.
pub(crate) trait Runner<V> {
    /// A throw, or the end of the program. Either abandons the drain.
    type Abort;

    fn run_tick(&mut self, tick: V) -> Result<(), Self::Abort>;
    /// Returns false if there was none.
    fn run_microtask(&mut self) -> Result<bool, Self::Abort>;
    fn report_unhandled(&mut self, promise: V) -> Result<(), Self::Abort>;
    fn report_handled_late(&mut self, promise: V) -> Result<(), Self::Abort>;
}

/// The queues are shared because whatever runs may add to them.
pub(crate) struct Drain<'a, V, R> {
    pub profile: &'a Profile,
    pub queues: &'a RefCell<Queues<V>>,
    pub runner: &'a mut R,
}

impl<V, R: Runner<V>> Drain<'_, V, R> {
    pub fn run(&mut self, with_rejections: bool) -> Result<(), R::Abort> {
        if self.profile.breaks.has(Break::MicrotasksBeforeTicks) {
            self.microtasks()?;
        }
        loop {
            self.ticks()?;
            if self.profile.breaks.has(Break::RejectionsBeforeMicrotasks) {
                self.rejections()?;
            }
            self.microtasks()?;
            let ticks_wait = !self.profile.breaks.has(Break::DrainRunsOnce)
                && !self.queues.borrow().ticks.is_empty();
            if !ticks_wait {
                self.queues.borrow_mut().run_console_ticks();
            }
            if !(ticks_wait || with_rejections && self.rejections()?) {
                return Ok(());
            }
        }
    }

    pub fn microtasks(&mut self) -> Result<(), R::Abort> {
        while self.runner.run_microtask()? {
            if self.profile.breaks.has(Break::TicksBetweenMicrotasks) {
                while self.tick()? {}
            }
        }
        Ok(())
    }

    fn ticks(&mut self) -> Result<(), R::Abort> {
        while self.tick()? {
            if self.profile.breaks.has(Break::MicrotasksBetweenTicks) {
                self.microtasks()?;
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<bool, R::Abort> {
        let tick = self.queues.borrow_mut().next_tick();
        tick.map_or(Ok(false), |tick| self.runner.run_tick(tick).map(|()| true))
    }

    /// One round of `processPromiseRejections`. Returns whether the drain must go round again.
    fn rejections(&mut self) -> Result<bool, R::Abort> {
        let queues = self.queues;
        let had_any = !queues.borrow().rejections.is_empty();
        let next_late = || queues.borrow_mut().rejections.next_handled_late();
        while let Some(promise) = next_late() {
            self.runner.report_handled_late(promise)?;
        }
        let repeats =
            self.profile.node.late_handlers_repeat || !queues.borrow().rejections.is_empty();
        queues.borrow_mut().rejections.start_round();
        let in_order = !self.profile.breaks.has(Break::NewestRejectionFirst);
        let next = || queues.borrow_mut().rejections.next_of_round(in_order);
        while let Some(promise) = next() {
            let reported = self.runner.report_unhandled(promise);
            reported.inspect_err(|_| queues.borrow_mut().rejections.abandon_round())?;
        }
        Ok(had_any && repeats)
    }
}
