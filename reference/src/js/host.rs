//! The Rust state behind one execution, shared by its driver and the native functions.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use loop_litmus_data::{NoVerdict, Site};
use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, Exception, FromJs, Function, Object, Persistent, Value, qjs};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::clock::VirtualClock;
use super::indirect_chains::IndirectChains;
use super::services::{Data, Services};
use super::sockets::Kernel;
use super::{CallEnd, Doubt, Event, Label, Script, Source, TraceEvent};
use crate::event_loop::drain::Queues;
use crate::event_loop::{Call, Id};
use crate::examined::Standing;

/// A few thousand calls, which is less than V8 has room for.
const DEEP_STACK_BYTES: usize = super::JS_STACK_BYTES / 4;

/// A JavaScript value that Rust keeps. All must be dropped before their runtime is.
pub(super) type Held = Persistent<Value<'static>>;

pub(super) enum Mode {
    Real {
        sink: Box<dyn FnMut(Event)>,
        started: Instant,
    },
    Simulated {
        events: Vec<Event>,
        clock: VirtualClock,
        is_twin: bool,
    },
}

/// Gives a callback the same id on every path, by who made it, which lets the search carry what
/// it learnt on one path over to the next.
#[derive(Default)]
pub(super) struct Ids {
    /// How often each has been called.
    calls: FxHashMap<Id, u32>,
    maker: Option<(Call, u32)>,
    made: u32,
}

impl Ids {
    pub fn enter(&mut self, call: Call) {
        let count = self.calls.entry(call.id().unwrap_or(0)).or_default();
        *count += 1;
        (self.maker, self.made) = (Some((call, *count)), 0);
    }

    pub fn make(&mut self) -> Id {
        loop {
            self.made += 1;
            // 30 bits are an integer to QuickJS, and 0 is no id.
            let id = (FxBuildHasher.hash_one((self.maker, self.made)) >> 20) as Id & 0x3fff_ffff;
            if id != 0 && !self.calls.contains_key(&id) {
                self.calls.insert(id, 0);
                return id;
            }
        }
    }
}

pub(super) struct State {
    pub script: Rc<Script>,
    pub mode: Mode,
    pub services: Services,
    pub kernel: Box<dyn Kernel>,
    pub ids: Ids,
    /// Ids in the real world, where nothing needs to remember them.
    pub last_id: Id,
    pub replies: FxHashMap<Id, Arc<OnceLock<Data>>>,
    pub indirect_chains: IndirectChains,
    pub labels: FxHashMap<Id, Label>,
    pub printed_bytes: usize,
    /// Whether the program was given a value that differs between real runs.
    pub needs_twin: bool,
    pub has_used_chance: bool,
    /// Whether it has touched a feature that no test compares with a real runtime.
    pub has_left_examined: bool,
    /// Whether static imports are being loaded; at any other time an import is `import()`.
    pub is_linking: bool,
}

impl State {
    pub fn emit(&mut self, event: Event) {
        self.end_burst();
        match &mut self.mode {
            Mode::Real { sink, .. } => sink(event),
            Mode::Simulated { events, .. } => events.push(event),
        }
    }

    pub fn end_burst(&mut self) {
        if let Mode::Simulated { events, clock, .. } = &mut self.mode {
            events.extend(clock.end_burst().map(|burst| Event::Burst(Box::new(burst))));
        }
    }

    pub fn clock(&mut self) -> Option<&mut VirtualClock> {
        match &mut self.mode {
            Mode::Real { .. } => None,
            Mode::Simulated { clock, .. } => Some(clock),
        }
    }
}

pub(super) struct Host {
    pub state: RefCell<State>,
    pub queues: RefCell<Queues<Held>>,
    /// What `boot.js` exports: the entries into the APIs' JavaScript.
    pub hooks: RefCell<Option<Persistent<Object<'static>>>>,
    /// Latched, since a promise executor can swallow even an uncatchable exception.
    pub halt: RefCell<Option<CallEnd>>,
    pub deadline: Cell<Option<Instant>>,
    /// How often the engine has asked whether to stop, which measures computation.
    pub interrupts: Cell<u64>,
    pub max_interrupts: Cell<u64>,
    pub was_interrupted: Cell<bool>,
    /// How much stack was left as the running call began.
    pub stack_left: Cell<usize>,
    pub is_tracing: Cell<bool>,
    /// Ends a browser's microtask checkpoint after the running microtask.
    pub is_checkpoint_cut: Cell<bool>,
    /// Whether each callback's line is looked up, which is slow.
    pub wants_sites: Cell<bool>,
    /// The line that queued the latest tick, if lines are looked up.
    pub last_tick: RefCell<Option<Site>>,
}

impl Host {
    pub fn new(state: State) -> Self {
        let queues = Queues::new(&state.script.profile);
        Self {
            state: RefCell::new(state),
            queues: RefCell::new(queues),
            hooks: RefCell::default(),
            halt: RefCell::default(),
            deadline: Cell::default(),
            interrupts: Cell::default(),
            max_interrupts: Cell::new(u64::MAX),
            was_interrupted: Cell::default(),
            stack_left: Cell::default(),
            is_tracing: Cell::default(),
            is_checkpoint_cut: Cell::default(),
            wants_sites: Cell::default(),
            last_tick: RefCell::default(),
        }
    }

    pub fn script(&self) -> Rc<Script> {
        Rc::clone(&self.state.borrow().script)
    }

    pub fn emit(&self, event: Event) {
        self.state.borrow_mut().emit(event);
    }

    pub fn trace(&self, event: TraceEvent) {
        if self.is_tracing.get() {
            self.emit(Event::Trace(Box::new(event)));
        }
    }

    /// Notes a feature that the run touches. Only the first that is not examined raises a doubt:
    /// after it, every mismatch is in doubt anyway.
    pub fn uses(&self, feature: String, site: impl FnOnce() -> Option<Site>) {
        let script = self.script();
        if let Some(touched) = &script.care.touched {
            touched.borrow_mut().insert(feature);
        } else if script.care.distrusts_source
            && !self.state.borrow().has_left_examined
            && let Some((excuse, what)) = Standing::of(&feature, &script.profile).doubt(&feature)
            && !script.defines_member(&feature)
        {
            self.state.borrow_mut().has_left_examined = true;
            let doubt = Doubt::unsupported(excuse, what, site());
            self.emit(Event::Doubt(Box::new(doubt)));
        }
    }

    pub fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    /// The engine's periodic question.
    pub fn should_interrupt(&self) -> bool {
        self.interrupts.set(self.interrupts.get() + 1);
        let stack_left = stacker::remaining_stack().unwrap_or(usize::MAX);
        let is_deep = self.stack_left.get().saturating_sub(stack_left) > DEEP_STACK_BYTES;
        // A native that holds the state may be converting one of the program's values.
        if is_deep && self.state.try_borrow_mut().is_ok() {
            self.uses("recursion that may overflow V8's stack".to_owned(), || None);
        }
        let is_late = self
            .deadline
            .get()
            .is_some_and(|deadline| Instant::now() > deadline);
        if is_late || self.interrupts.get() > self.max_interrupts.get() {
            self.was_interrupted.set(true);
        }
        self.was_interrupted.get() || self.is_halted()
    }

    /// Does a service's work, whose time is no sign of an endless loop.
    pub fn off_the_clock<T>(&self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        if self.max_interrupts.get() < u64::MAX {
            self.deadline.set(
                self.deadline
                    .get()
                    .map(|deadline| deadline + started.elapsed()),
            );
        }
        result
    }

    /// Ends the execution, and gives the error that unwinds JavaScript's stack.
    pub fn stop(&self, ctx: &Ctx<'_>, outcome: CallEnd) -> rquickjs::Error {
        self.halt.borrow_mut().get_or_insert(outcome);
        Self::unwind(ctx)
    }

    pub fn unsupported(&self, ctx: &Ctx<'_>, what: String) -> rquickjs::Error {
        let site = self.site(ctx);
        self.stop(ctx, CallEnd::Stopped(NoVerdict::unsupported_at(what, site)))
    }

    /// A file that the program is about to load. One that the loop cannot run ends the execution.
    pub fn load(&self, ctx: &Ctx<'_>, path: &str, text: &str) -> rquickjs::Result<Rc<Source>> {
        let script = self.script();
        let source = script.source(Path::new(path), text);
        match source.refusal(&script.profile) {
            Some(refusal) => Err(self.stop(ctx, CallEnd::Stopped(refusal))),
            None => self.watch(ctx, &source).map(|()| source),
        }
    }

    /// Sets up what the file's marks call, and what notes the corners of async generators.
    pub fn watch(&self, ctx: &Ctx<'_>, source: &Source) -> rquickjs::Result<()> {
        if source.is_marked {
            self.hook::<()>(ctx, "defineMarks", ())?;
        }
        if self.script().care.distrusts_source && source.uses().has_async_generator {
            self.hook::<()>(ctx, "watchAsyncGenerators", ())?;
        }
        Ok(())
    }

    pub fn unwind(ctx: &Ctx<'_>) -> rquickjs::Error {
        match Exception::from_message(ctx.clone(), "the program has ended") {
            Ok(exception) => {
                // SAFETY: rquickjs does not wrap this setter. Both the context and the value are live.
                unsafe { qjs::JS_SetUncatchableError(ctx.as_raw().as_ptr(), exception.as_raw()) };
                exception.throw()
            }
            Err(error) => error,
        }
    }

    pub fn hook<'js, R: FromJs<'js>>(
        &self,
        ctx: &Ctx<'js>,
        name: &str,
        args: impl IntoArgs<'js>,
    ) -> rquickjs::Result<R> {
        let hooks = self
            .hooks
            .borrow()
            .clone()
            .ok_or(rquickjs::Error::Unknown)?;
        hooks.restore(ctx)?.get::<_, Function>(name)?.call(args)
    }

    /// The innermost line of the program's own code on the stack.
    pub fn site(&self, ctx: &Ctx<'_>) -> Option<Site> {
        let found: Option<Object> = self
            .hook(ctx, "site", ())
            .inspect_err(|_| drop(ctx.catch()))
            .ok()?;
        site_from(&found?)
    }
}

pub(super) fn site_from(object: &Object<'_>) -> Option<Site> {
    Some(Site {
        file: object.get("file").ok()?,
        line: object.get("line").ok()?,
    })
}
