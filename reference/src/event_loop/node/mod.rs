//! Node's loop: `SpinEventLoop` around libuv's `uv_run`.

mod describe;
mod immediates;
mod list_handles;
mod phases;
mod ports;
mod timer_lists;
mod timers;

use std::collections::VecDeque;
use std::rc::Rc;

use self::immediates::Immediates;
use self::phases::{Phase, iteration_order};
use self::ports::Ports;
use self::timers::Timers;
use super::{Call, Effect, EventLoop, Id, Namer, Returned, Step, Unhashed};
use crate::semantics::{HandleRules, PhaseRules, RejectionTiming};
use crate::world::{Answer, Undecided, World};
use crate::{ModuleType, Profile};

/// What a phase does next.
enum Progress {
    Call(Call),
    /// A drain between two callbacks of the phase.
    Drain,
    /// The drain that ends the phase.
    LastDrain,
    Continue,
    Done,
    Stop(Step),
}

/// Where the process is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Main,
    AfterMain,
    /// About to enter `uv_run`.
    Enter,
    OpeningTimers,
    /// An index into the order of phases.
    Iterating(usize),
    BeforeExit,
    AfterBeforeExit,
    Revive,
    Exit,
}

struct Rules {
    phases: PhaseRules,
    handles: HandleRules,
    drain_between_jobs: bool,
    rejections_wait_for_phase: bool,
    main_runs_in_poll: bool,
    order: Vec<Phase>,
}

#[derive(Clone, Hash)]
pub(crate) struct NodeLoop {
    rules: Unhashed<Rc<Rules>>,
    iteration: Unhashed<u32>,
    stage: Stage,
    /// How far the current phase has come; its meaning is the phase's own.
    substep: u8,
    /// Whether the last callback or drain threw.
    threw: bool,
    queued: bool,
    /// A call to make before the phase goes on.
    owed: Option<Call>,
    in_call: Option<Call>,
    timers: Timers,
    immediates: Immediates,
    ports: Ports,
    jobs: u32,
    pending: VecDeque<Id>,
    /// Handles to close. Those with no id have no callback.
    closing: Vec<Option<Id>>,
    /// The pending or closing callbacks that the running phase has taken.
    batch: VecDeque<Id>,
    owes_drain: bool,
    reducer_has_run: bool,
}

impl NodeLoop {
    pub fn new(profile: &Profile, module_type: ModuleType) -> Self {
        let rules = Rules {
            phases: profile.phases,
            handles: profile.handles,
            drain_between_jobs: profile.pool.drain_between,
            rejections_wait_for_phase: profile.drain.rejections == RejectionTiming::AtEndOfPhase,
            main_runs_in_poll: module_type == ModuleType::EsModule
                && profile.phases.module_runs_in_poll,
            order: iteration_order(&profile.phases, &profile.handles),
        };
        Self {
            rules: Unhashed(Rc::new(rules)),
            iteration: Unhashed(0),
            stage: Stage::Main,
            substep: 0,
            threw: false,
            queued: false,
            owed: None,
            in_call: None,
            timers: Timers::new(profile.timers, profile.phases.one_timers_pass),
            immediates: Immediates::new(profile.immediates),
            ports: Ports::new(profile.handles),
            jobs: 0,
            pending: VecDeque::new(),
            closing: Vec::new(),
            batch: VecDeque::new(),
            owes_drain: false,
            reducer_has_run: false,
        }
    }

    /// `uv__loop_alive`.
    fn is_alive(&self) -> bool {
        self.timers.keep_alive()
            || self.immediates.keep_alive()
            || self.ports.keep_alive()
            || self.jobs > 0
            || !self.pending.is_empty()
            || !self.closing.is_empty()
    }

    fn go_to(&mut self, stage: Stage) -> Progress {
        (self.stage, self.substep, self.threw) = (stage, 0, false);
        Progress::Continue
    }

    fn then(&mut self, stage: Stage, progress: Progress) -> Progress {
        self.go_to(stage);
        progress
    }

    fn start_iteration(&mut self) -> Progress {
        self.iteration.0 += 1;
        self.go_to(Stage::Iterating(0))
    }

    fn advance(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        let rules = self.rules.phases;
        Ok(match self.stage {
            Stage::Main => self.then(Stage::AfterMain, Progress::Call(Call::Main)),
            // This drain happens even after a throw.
            Stage::AfterMain if self.rules.main_runs_in_poll => {
                self.iteration.0 = 1;
                let jobs = self
                    .rules
                    .order
                    .iter()
                    .position(|phase| *phase == Phase::Jobs);
                self.then(
                    Stage::Iterating(jobs.map_or(0, |at| at + 1)),
                    Progress::LastDrain,
                )
            }
            Stage::AfterMain => self.then(Stage::Enter, Progress::LastDrain),
            Stage::Enter if rules.dead_loop_is_skipped && !self.is_alive() => {
                self.go_to(Stage::BeforeExit)
            }
            Stage::Enter if rules.opens_with_timers => self.go_to(Stage::OpeningTimers),
            Stage::Enter => self.start_iteration(),
            Stage::OpeningTimers => match self.run_timers(world)? {
                Progress::Done => self.start_iteration(),
                progress => progress,
            },
            Stage::Iterating(at) => match self.run_phase(self.rules.order[at], world)? {
                Progress::Done if at + 1 == self.rules.order.len() => self.start_iteration(),
                Progress::Done => self.go_to(Stage::Iterating(at + 1)),
                progress => progress,
            },
            Stage::BeforeExit => {
                self.then(Stage::AfterBeforeExit, Progress::Call(Call::BeforeExit))
            }
            Stage::AfterBeforeExit if self.threw => self.go_to(Stage::Revive),
            Stage::AfterBeforeExit => self.then(Stage::Revive, Progress::LastDrain),
            Stage::Revive if rules.before_exit_revives && self.is_alive() => {
                self.go_to(Stage::Enter)
            }
            Stage::Revive => self.go_to(Stage::Exit),
            Stage::Exit => Progress::Call(Call::Exit),
        })
    }

    fn drain(&mut self, call: Call) -> Step {
        self.threw = false;
        if self.queued {
            Step::Call(call)
        } else {
            Step::Internal
        }
    }
}

impl EventLoop for NodeLoop {
    fn step(&mut self, world: &mut dyn World) -> Result<Step, Undecided> {
        let step = match self.owed.take() {
            Some(call) => Step::Call(call),
            None => match self.advance(world)? {
                Progress::Call(call) => Step::Call(call),
                Progress::Drain if self.rules.rejections_wait_for_phase => {
                    self.drain(Call::DrainWithoutRejections)
                }
                Progress::Drain | Progress::LastDrain => self.drain(Call::Drain),
                Progress::Continue | Progress::Done => Step::Internal,
                Progress::Stop(step) => step,
            },
        };
        if let Step::Call(call) = step {
            self.in_call = Some(call);
        }
        Ok(step)
    }

    fn apply(&mut self, effect: &Effect, world: &mut dyn World) {
        match *effect {
            Effect::StartTimer {
                id,
                ms,
                repeats,
                refed,
            } => self.timers.start(id, ms, repeats, refed, world),
            Effect::ClearTimer(id) => self.timers.clear(id),
            Effect::RefTimer(id, refed) => self.timers.set_ref(id, refed, world),
            Effect::SetImmediate(id) => self.immediates.set(id),
            Effect::ClearImmediate(id) => self.immediates.clear(id),
            Effect::RefImmediate(id, refed) => self.immediates.set_ref(id, refed),
            Effect::Submit(ref job) => {
                self.jobs += 1;
                world.submit(job);
            }
            Effect::Defer(id) => self.pending.push_back(id),
            Effect::CancelDeferred(id) => {
                self.pending.retain(|other| *other != id);
                self.batch.retain(|other| *other != id);
            }
            Effect::Close(id) => self.closing.push(Some(id)),
            Effect::OpenChannel(first, second) => self.ports.open(first, second),
            Effect::Web(_) => {}
            Effect::Post(id) => self.ports.post(id),
            Effect::StartPort(id, started) => self.ports.set_started(id, started),
            Effect::RefPort(id, refed) => self.ports.set_ref(id, refed),
            Effect::ClosePort(id) => self.closing.extend(self.ports.close(id).map(Some)),
        }
        self.collect_closed_timer_handles();
    }

    fn returned(&mut self, returned: Returned, world: &mut dyn World) {
        self.queued = returned.queued;
        match self.in_call.take() {
            Some(Call::Uncaught) => {
                if !self.rules.phases.throw_skips_drain && self.queued {
                    self.owed = Some(Call::Drain);
                }
                return;
            }
            Some(Call::Timer(_)) => self.timers.callback_returned(world),
            _ => {}
        }
        self.threw = returned.threw;
        if returned.threw {
            // `finally` blocks run before the listener hears of the exception.
            self.immediates.unwind();
            self.owed = Some(Call::Uncaught);
        }
    }

    fn position(&self) -> (u32, &'static str) {
        (*self.iteration, self.phase_name())
    }

    fn queues(&self) -> Vec<(&'static str, Vec<Id>)> {
        self.queue_contents()
    }

    fn race(&self, answer: Answer, name: Namer) -> String {
        self.describe_race(answer, name)
    }
}
