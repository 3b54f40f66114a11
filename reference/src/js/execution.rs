//! One run of a program, a [`Call`] at a time.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use loop_litmus_data::NoVerdict;
use rquickjs::{Persistent, Value};
use rustc_hash::FxHashMap;

use super::clock::VirtualClock;
use super::host::{Held, Host, Ids, Mode, State};
use super::indirect_chains::IndirectChains;
use super::microtasks::has_job;
use super::realm::{MAX_MEMORY_BYTES, Realm, has_large_heap, is_out_of_memory};
use super::runner::CallRunner;
use super::services::{self, Services};
use super::{CallEnd, Event, Label, Script};
use crate::ProgramError;
use crate::event_loop::{Call, Effect, Id, Returned, WebCall};

/// The engine asks whether to stop every 10,000 loop turns or calls, so one simulated callback may
/// make 500 million. The time only catches turns that are each slow.
const MAX_CALL_INTERRUPTS: u64 = 50_000;
const MAX_CALL_TIME: Duration = Duration::from_secs(12);

/// Which values a simulated execution gives for the clock and for chance.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variant {
    pub seed: u64,
    pub is_twin: bool,
}

pub(crate) struct Execution {
    /// Declared before the realm, which it must not outlive.
    thrown: Option<Held>,
    realm: Option<Realm>,
    host: Rc<Host>,
    is_reusable: bool,
    has_large_heap: bool,
    /// The end of the search that a simulated execution serves.
    search_ends: Option<Instant>,
    last_callback: Option<Id>,
    met_boundary: Rc<Cell<bool>>,
    /// Roughly in microseconds, but the same on every machine.
    work: u64,
}

impl Execution {
    pub fn real(
        script: &Rc<Script>,
        sink: Box<dyn FnMut(Event)>,
        deadline: Option<Instant>,
    ) -> Result<Self, ProgramError> {
        let execution = Self::new(
            script,
            Mode::Real {
                sink,
                started: Instant::now(),
            },
            services::Mode::Real,
            false,
        )?;
        execution.host.deadline.set(deadline);
        Ok(execution)
    }

    pub fn simulated(script: &Rc<Script>, variant: Variant) -> Result<Self, ProgramError> {
        Self::simulate(script, variant, !script.care.needs_own_engine)
    }

    /// A simulated execution that also reports every tick and microtask, and every line.
    pub fn traced(script: &Rc<Script>, variant: Variant) -> Result<Self, ProgramError> {
        let execution = Self::simulate(script, variant, false)?;
        execution.host.is_tracing.set(true);
        execution.look_up_sites();
        Ok(execution)
    }

    fn simulate(
        script: &Rc<Script>,
        variant: Variant,
        is_reusable: bool,
    ) -> Result<Self, ProgramError> {
        let Variant { seed, is_twin } = variant;
        let mode = Mode::Simulated {
            events: Vec::new(),
            clock: VirtualClock::new(seed, is_twin),
            is_twin,
        };
        Self::new(
            script,
            mode,
            services::Mode::Simulated { twin: is_twin },
            is_reusable,
        )
    }

    fn new(
        script: &Rc<Script>,
        mode: Mode,
        world: services::Mode,
        is_reusable: bool,
    ) -> Result<Self, ProgramError> {
        let state = State {
            script: Rc::clone(script),
            mode,
            services: Services::new(
                Rc::clone(&script.program),
                Rc::clone(&script.profile),
                world,
            ),
            kernel: super::sockets::kernel(world, script.profile.system()),
            ids: Ids::default(),
            last_id: 0,
            replies: FxHashMap::default(),
            indirect_chains: IndirectChains::default(),
            labels: FxHashMap::default(),
            printed_bytes: 0,
            needs_twin: false,
            has_used_chance: false,
            has_left_examined: false,
            is_linking: false,
        };
        let realm = Realm::open(state, is_reusable)?;
        realm.host.wants_sites.set(false);
        Ok(Self {
            thrown: None,
            host: Rc::clone(&realm.host),
            realm: Some(realm),
            is_reusable,
            has_large_heap: false,
            search_ends: None,
            last_callback: None,
            met_boundary: Rc::default(),
            work: if is_reusable { 40 } else { 400 },
        })
    }

    pub fn call(&mut self, call: Call) -> CallEnd {
        let (host, Some(realm)) = (&*self.host, &self.realm) else {
            return CallEnd::Stopped(NoVerdict::inconclusive("the execution has ended"));
        };
        self.last_callback = call.id().or(self.last_callback);
        let is_simulated = enter(host, call, self.search_ends);
        let (outcome, thrown, jobs) = realm.enter(|ctx| {
            let mut runner = CallRunner::new(host, ctx, &self.met_boundary);
            let thrown = runner
                .run(call, self.thrown.take())
                .err()
                .map(|_| ctx.catch());
            let stopped = host
                .halt
                .borrow()
                .clone()
                .or_else(|| failure(host, thrown.as_ref(), is_simulated, runner.jobs));
            let queued = has_job(ctx) || !host.queues.borrow().is_empty();
            if !queued && thrown.is_none() {
                host.queues.borrow_mut().run_console_ticks();
            }
            if is_simulated && !self.is_reusable && !self.has_large_heap && has_large_heap(ctx) {
                self.has_large_heap = true;
                host.emit(Event::Loop(Effect::HeapGrew));
            }
            let outcome = stopped.unwrap_or(CallEnd::Returned(Returned {
                threw: thrown.is_some(),
                queued,
            }));
            (
                outcome,
                thrown.map(|thrown| Persistent::save(ctx, thrown)),
                runner.jobs,
            )
        });
        self.thrown = thrown;
        self.work += 3 + jobs / 2 + 20 * host.interrupts.take();
        self.is_reusable &= !matches!(outcome, CallEnd::Stopped(_));
        host.state.borrow_mut().end_burst();
        outcome
    }

    pub fn give_up_at(&mut self, deadline: Option<Instant>) {
        self.search_ends = deadline;
    }

    /// What the simulated calls since the last time of asking did.
    pub fn take_events(&mut self) -> Vec<Event> {
        match &mut self.host.state.borrow_mut().mode {
            Mode::Real { .. } => Vec::new(),
            Mode::Simulated { events, .. } => std::mem::take(events),
        }
    }

    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    /// Whether the program has been given a value that differs between real runs.
    pub fn needs_twin(&self) -> bool {
        self.host.state.borrow().needs_twin
    }

    pub fn first_write(&self) -> Option<String> {
        self.host.state.borrow().services.first_write()
    }

    /// From now on, each new callback is labelled with its line.
    pub fn look_up_sites(&self) {
        self.host.wants_sites.set(true);
    }

    pub fn label(&self, id: Id) -> Option<Label> {
        self.host.state.borrow().labels.get(&id).cloned()
    }

    /// For a program that does not end: what keeps it going.
    pub fn describe_last_callback(&self) -> String {
        match self.last_callback.and_then(|id| self.label(id)) {
            Some(label) if label.text.ends_with("interval") => format!("{label} is never cleared"),
            Some(label) => format!("{label} was the last to run"),
            None => "it was still waiting for a timer or a job, or scheduling more".to_owned(),
        }
    }
}

/// Prepares the host for a call, and says whether the execution is simulated.
fn enter(host: &Host, call: Call, search_ends: Option<Instant>) -> bool {
    let mut state = host.state.borrow_mut();
    let Some(clock) = state.clock() else {
        return false;
    };
    if let Call::Timer(id) | Call::Web(WebCall::Frame(id)) = call {
        clock.timer_fired(id);
    }
    if !call.is_aftermath() {
        state.ids.enter(call);
    }
    let call_ends = Instant::now() + MAX_CALL_TIME;
    host.deadline.set(Some(
        search_ends.map_or(call_ends, |end| end.min(call_ends)),
    ));
    host.max_interrupts.set(MAX_CALL_INTERRUPTS);
    host.stack_left.set(stacker::remaining_stack().unwrap_or(0));
    true
}

/// The limit that a call ran into, if any.
fn failure(
    host: &Host,
    thrown: Option<&Value<'_>>,
    is_simulated: bool,
    jobs: u64,
) -> Option<CallEnd> {
    let was_interrupted = host.was_interrupted.take();
    let place = || {
        let stack = thrown
            .and_then(Value::as_exception)
            .and_then(|error| error.stack())
            .unwrap_or_default();
        let frame = stack.lines().find(|line| {
            line.starts_with("    at ") && !line.contains("node:") && line.contains(':')
        });
        frame
            .map(|frame| format!(", {}", frame.trim()))
            .unwrap_or_default()
    };
    let reason = if was_interrupted && jobs > 10_000 {
        format!(
            "endless ticks or microtasks: the loop had not gone on after {jobs} of them{}",
            place()
        )
    } else if was_interrupted {
        let limit = if is_simulated {
            let turns = MAX_CALL_INTERRUPTS / 100;
            format!(
                "at the time-out, or at the limit of {turns} million turns or {} s",
                MAX_CALL_TIME.as_secs()
            )
        } else {
            "at the time-out".to_owned()
        };
        format!(
            "an endless loop? One callback was still computing {limit}{}",
            place()
        )
    } else if thrown.is_some_and(is_out_of_memory) {
        format!(
            "runaway memory: the program passed the limit of {} MiB{}",
            MAX_MEMORY_BYTES >> 20,
            place()
        )
    } else {
        return None;
    };
    Some(CallEnd::Stopped(NoVerdict::inconclusive(reason)))
}

impl Drop for Execution {
    fn drop(&mut self) {
        self.thrown = None;
        if let Some(realm) = self.realm.take().filter(|_| self.is_reusable) {
            // Leftover microtasks must have no effect.
            self.host.halt.replace(Some(CallEnd::Exited(0)));
            super::with_stack(|| realm.recycle());
        }
    }
}
