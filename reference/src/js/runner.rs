//! Carries out one [`Call`] inside a realm.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use loop_litmus_data::semantics::Break;
use loop_litmus_data::{NoVerdict, Platform};
use rquickjs::{Ctx, Function, Result, Value};

use super::host::{Held, Host};
use super::microtasks::{has_job, run_job};
use super::services::Data;
use super::{CallEnd, TraceEvent};
use crate::event_loop::drain::{Drain, Runner};
use crate::event_loop::{Call, SocketCall, WebCall};

/// The most ticks and microtasks in one simulated drain.
const MAX_DRAIN: u64 = 2_000_000;

pub(super) struct CallRunner<'a, 'js> {
    host: &'a Host,
    ctx: &'a Ctx<'js>,
    /// Ticks and microtasks run so far.
    pub jobs: u64,
    is_real: bool,
    /// Set by the job that a trace queues after each step, to learn which step queued which job.
    met_boundary: &'a Rc<Cell<bool>>,
}

impl<'a, 'js> CallRunner<'a, 'js> {
    pub fn new(host: &'a Host, ctx: &'a Ctx<'js>, met_boundary: &'a Rc<Cell<bool>>) -> Self {
        let is_real = host.state.borrow_mut().clock().is_none();
        Self {
            host,
            ctx,
            jobs: 0,
            is_real,
            met_boundary,
        }
    }

    /// `thrown` is what the call before this one threw.
    pub fn run(&mut self, call: Call, thrown: Option<Held>) -> Result<()> {
        let (host, ctx) = (self.host, self.ctx);
        let script = host.script();
        let (profile, breaks) = (&*script.profile, script.profile.breaks);
        let is_browser = script.profile.platform == Platform::Browser;
        match call {
            Call::Message(id) if is_browser => self.step(|| host.hook(ctx, "run", (id,))),
            Call::Exit if is_browser => Err(host.stop(ctx, CallEnd::Exited(0))),
            Call::Web(WebCall::Frame(id) | WebCall::Dom(id)) => {
                self.step(|| host.hook(ctx, "run", (id,)))
            }
            Call::Web(WebCall::Resume) => self.step(|| host.hook(ctx, "resume", ())),
            Call::Web(WebCall::Checkpoint) => {
                self.checkpoint(!breaks.has(Break::CheckpointLeavesNewMicrotasks))
            }
            Call::Web(WebCall::Observers { in_mutation_order }) => {
                host.hook::<()>(ctx, "callObservers", (in_mutation_order,))?;
                self.checkpoint(true)
            }
            Call::Main => {
                host.watch(ctx, &script.entry)?;
                self.step(|| host.hook(ctx, "main", ()))?;
                if script.body_is_microtask() && !breaks.has(Break::ModuleBodyIsScript) {
                    Drain {
                        profile,
                        queues: &host.queues,
                        runner: self,
                    }
                    .microtasks()?;
                }
                Ok(())
            }
            Call::Drain | Call::DrainWithoutRejections | Call::DrainAfterInnerJob => {
                if call == Call::DrainAfterInnerJob {
                    host.state.borrow_mut().indirect_chains.note_inner_job();
                }
                Drain {
                    profile,
                    queues: &host.queues,
                    runner: self,
                }
                .run(call != Call::DrainWithoutRejections)?;
                host.state.borrow_mut().indirect_chains.note_drained();
                Ok(())
            }
            Call::Job(id) => {
                let slot = host.state.borrow_mut().replies.remove(&id);
                host.state.borrow_mut().services.delivered(id);
                host.state.borrow_mut().indirect_chains.remove(id);
                let reply = slot
                    .and_then(|slot| Arc::unwrap_or_clone(slot).into_inner())
                    .unwrap_or(Data::Undefined);
                self.step(|| host.hook(ctx, "run", (id, reply)))
            }
            Call::Timer(id) | Call::Immediate(id) | Call::Pending(id) | Call::Closed(id) => {
                self.step(|| host.hook(ctx, "run", (id,)))
            }
            Call::Message(id) => self.step(|| host.hook(ctx, "message", (id,))),
            Call::Socket(id, call) => {
                let writes = match call {
                    SocketCall::Read(writes) => writes,
                    _ => None,
                };
                self.step(|| host.hook(ctx, "run", (id, call.method(), writes)))
            }
            Call::Uncaught => {
                let thrown = thrown.map(|thrown| thrown.restore(ctx)).transpose()?;
                self.step(|| host.hook(ctx, "uncaught", (thrown,)))
            }
            Call::BeforeExit => self.step(|| host.hook(ctx, "beforeExit", ())),
            Call::Exit => {
                let mut result = self.step(|| host.hook(ctx, "exit", ()));
                if result.is_ok() && !breaks.has(Break::ExitDropsMicrotasks) {
                    result = Drain {
                        profile,
                        queues: &host.queues,
                        runner: self,
                    }
                    .run(true);
                }
                if result.is_err() && !host.is_halted() {
                    let thrown = ctx.catch();
                    if thrown.is_uncatchable_error() {
                        return Err(ctx.throw(thrown));
                    }
                    host.hook::<()>(ctx, "uncaught", (thrown,))?;
                }
                host.hook(ctx, "end", ())
            }
        }
    }

    /// A browser's microtask checkpoint. Unless it `runs_out`, it leaves new microtasks queued.
    fn checkpoint(&mut self, runs_out: bool) -> Result<()> {
        let round_is_over = Rc::new(Cell::new(false));
        if !runs_out {
            let is_over = Rc::clone(&round_is_over);
            Function::new(self.ctx.clone(), move || is_over.set(true))?.defer(())?;
        }
        self.host.is_checkpoint_cut.set(false);
        while !round_is_over.get() && self.run_microtask()? {
            if self.host.is_checkpoint_cut.get() {
                return Ok(());
            }
        }
        self.host.hook(self.ctx, "endCheckpoint", ())
    }

    /// Runs one step of a trace, and then marks the end of the microtasks that it queued.
    fn step(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let result = work();
        if self.host.is_tracing.get() {
            let thrown = result.is_err().then(|| self.ctx.catch());
            let met = Rc::clone(self.met_boundary);
            Function::new(self.ctx.clone(), move || met.set(true))?.defer(())?;
            if let Some(thrown) = thrown {
                return Err(self.ctx.throw(thrown));
            }
        }
        result
    }

    fn count_job(&mut self) -> Result<()> {
        self.jobs += 1;
        if self.host.is_halted() || self.host.was_interrupted.get() {
            return Err(Host::unwind(self.ctx));
        }
        if self.is_real || self.jobs < MAX_DRAIN {
            return Ok(());
        }
        // A last stretch, with lines looked up, names the culprit.
        self.host.wants_sites.set(true);
        if self.jobs > MAX_DRAIN + 100 {
            let place = self
                .host
                .last_tick
                .take()
                .map(|site| format!(", the last queued at {site}"));
            let reason = format!(
                "endless ticks or microtasks: the loop had not gone on after {} of them{}",
                self.jobs,
                place.unwrap_or_default()
            );
            return Err(self
                .host
                .stop(self.ctx, CallEnd::Stopped(NoVerdict::inconclusive(reason))));
        }
        Ok(())
    }

    fn report(&mut self, hook: &str, queue: &'static str, promise: Held) -> Result<()> {
        self.count_job()?;
        self.host.trace(TraceEvent::Began(queue));
        let promise: Value = promise.restore(self.ctx)?;
        self.step(|| self.host.hook(self.ctx, hook, (promise,)))
    }
}

impl Runner<Held> for CallRunner<'_, '_> {
    type Abort = rquickjs::Error;

    fn run_tick(&mut self, tick: Held) -> Result<()> {
        self.count_job()?;
        self.host.trace(TraceEvent::Began("ticks"));
        let tick: Function = tick.restore(self.ctx)?.get()?;
        self.step(|| tick.call(()))
    }

    fn run_microtask(&mut self) -> Result<bool> {
        while has_job(self.ctx) {
            self.count_job()?;
            self.host.trace(TraceEvent::Began("microtasks"));
            let result = run_job(self.ctx).map(drop);
            if !self.met_boundary.replace(false) {
                return self.step(|| result).map(|()| true);
            }
            self.host.trace(TraceEvent::Boundary);
        }
        Ok(false)
    }

    fn report_unhandled(&mut self, promise: Held) -> Result<()> {
        self.report("unhandled", "unhandledRejection", promise)
    }

    fn report_handled_late(&mut self, promise: Held) -> Result<()> {
        self.report("handledLate", "rejectionHandled", promise)
    }
}
