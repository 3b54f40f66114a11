//! Node's loop: `SpinEventLoop` around libuv's `uv_run`. Read `phases.rs` first.

mod closing;
mod describe;
mod immediates;
mod list_handles;
mod pending;
mod phases;
mod plan;
mod poll;
mod ports;
mod question;
mod socket_visit;
mod sockets;
mod timer_lists;
mod timers;
mod timers_phase;
mod v8_tasks;
mod windows;

use std::rc::Rc;

use loop_litmus_data::semantics::Break;
use loop_litmus_data::{ModuleType, Profile};

use self::closing::Closing;
use self::immediates::Immediates;
use self::pending::{Deferred, Pending};
use self::plan::Plan;
use self::poll::PollPart;
use self::ports::Ports;
use self::socket_visit::Visit;
use self::sockets::Sockets;
use self::timers::Timers;
use self::timers_phase::TimersPart;
use self::windows::CompletionPort;
use super::{Call, Effect, EventLoop, Id, Namer, Returned, Step, Unhashed};
use crate::world::{Answer, Events, Undecided, World};

/// What a phase does next.
enum Progress {
    Call(Call),
    /// A callback from native code, which a drain follows unless it throws.
    CallAndDrain(Call),
    /// A drain between two callbacks of the phase.
    Drain,
    /// The drain that ends the phase.
    LastDrain,
    InnerJobDrain,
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
    /// The same phase, after which the loop ends whatever its callbacks start.
    TimersOfDeadLoop,
    /// An index into the order of phases.
    Iterating(usize),
    BeforeExit,
    AfterBeforeExit,
    Revive,
    Exit,
}

#[derive(Clone, Hash)]
pub(crate) struct NodeLoop {
    plan: Unhashed<Rc<Plan>>,
    iteration: Unhashed<u32>,
    stage: Stage,
    timers_part: TimersPart,
    poll_part: PollPart,
    /// Whether the running poll has reported no wake-up, so that one of V8's may still come.
    may_wake_late: bool,

    in_call: Option<Call>,
    /// Whether the last callback or drain threw.
    threw: bool,
    /// Whether a drain would find anything to do.
    queued: bool,
    /// A call to make before the phase goes on.
    owed: Option<Call>,
    owes_drain: bool,

    timers: Timers,
    pending: Pending,
    jobs: u32,
    ports: Ports,
    sockets: Sockets,
    /// The socket whose callbacks are being made.
    visit: Option<Visit>,
    immediates: Immediates,
    closing: Closing,
    windows: CompletionPort,
    reducer_has_run: bool,
    /// Whether the heap is large enough for a major collection, which has delayed tasks too.
    may_collect: bool,
}

impl NodeLoop {
    pub fn new(profile: &Profile, module_type: ModuleType) -> Self {
        let plan = Rc::new(Plan::new(profile, module_type));
        Self {
            plan: Unhashed(Rc::clone(&plan)),
            iteration: Unhashed(0),
            stage: Stage::Main,
            timers_part: TimersPart::V8Before,
            poll_part: PollPart::Wait,
            may_wake_late: false,
            in_call: None,
            threw: false,
            queued: false,
            owed: None,
            owes_drain: false,
            timers: Timers::new(profile),
            pending: Pending::default(),
            jobs: 0,
            ports: Ports::new(&plan),
            sockets: Sockets::new(plan.has_completion_port),
            visit: None,
            immediates: Immediates::new(profile),
            closing: Closing::default(),
            windows: CompletionPort::default(),
            reducer_has_run: false,
            may_collect: false,
        }
    }

    /// `uv__loop_alive`.
    fn is_alive(&self) -> bool {
        self.timers.keep_alive()
            || self.immediates.keep_alive()
            || self.ports.keep_alive()
            || self.sockets.keep_alive()
            || self.jobs > 0
            || !self.pending.is_empty()
            || !self.closing.is_empty()
    }

    fn test_life(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        Ok(if self.is_alive() || self.v8_timer_closes(world)? {
            Progress::Done
        } else {
            self.go_to(Stage::BeforeExit)
        })
    }

    fn run_closing_handles(&mut self) -> Progress {
        let Some(id) = self.closing.next(&self.plan) else {
            return Progress::Done;
        };
        if self.sockets.get(id).is_some() {
            return self.begin_visit(id, Events::default());
        }
        self.ports.closed(id);
        Progress::CallAndDrain(Call::Closed(id))
    }

    fn collect_closed_timer_handles(&mut self) {
        if self.timers.take_closed_handle() {
            self.closing.add_silent();
        }
    }

    fn collect_signalled_port(&mut self) {
        if let Some(id) = self
            .ports
            .take_sent()
            .filter(|_| self.plan.has_completion_port)
        {
            self.post_for_port(id);
        }
    }

    fn go_to(&mut self, stage: Stage) -> Progress {
        (self.stage, self.threw) = (stage, false);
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
        if std::mem::take(&mut self.owes_drain) && !self.threw {
            return Ok(Progress::LastDrain);
        }
        if let Some(visit) = self.visit {
            return self.go_on_with(visit, world);
        }
        self.settle_requests(world)?;
        let breaks = self.plan.breaks;
        Ok(match self.stage {
            Stage::Main => self.then(Stage::AfterMain, Progress::Call(Call::Main)),
            // This drain happens even after a throw.
            Stage::AfterMain if self.plan.main_runs_in_poll => {
                self.iteration.0 = 1;
                match self.plan.has_completion_port {
                    true => self.go_on_after_pooled_main(),
                    false => self.poll_part = PollPart::V8Task,
                }
                let place = self.plan.place_of(self.plan.delivering_phase());
                self.then(Stage::Iterating(place), Progress::LastDrain)
            }
            Stage::AfterMain => self.then(Stage::Enter, Progress::LastDrain),
            Stage::Enter if !self.is_alive() && !breaks.has(Break::DeadLoopRuns) => {
                match self.plan.dead_loop_runs_timers {
                    true => self.go_to(Stage::TimersOfDeadLoop),
                    false => self.go_to(Stage::BeforeExit),
                }
            }
            Stage::Enter if breaks.has(Break::NoOpeningTimers) => self.start_iteration(),
            Stage::Enter => self.go_to(Stage::OpeningTimers),
            Stage::OpeningTimers => match self.run_timers(world)? {
                Progress::Done => self.start_iteration(),
                progress => progress,
            },
            Stage::TimersOfDeadLoop => match self.run_timers(world)? {
                Progress::Done => self.go_to(Stage::BeforeExit),
                progress => progress,
            },
            Stage::Iterating(at) => match self.run_phase(self.plan.phases[at], world)? {
                Progress::Done if at + 1 == self.plan.phases.len() => self.start_iteration(),
                Progress::Done => self.go_to(Stage::Iterating(at + 1)),
                progress => progress,
            },
            Stage::BeforeExit => {
                self.then(Stage::AfterBeforeExit, Progress::Call(Call::BeforeExit))
            }
            Stage::AfterBeforeExit if self.threw => self.go_to(Stage::Revive),
            Stage::AfterBeforeExit => self.then(Stage::Revive, Progress::LastDrain),
            Stage::Revive if self.is_alive() && !breaks.has(Break::BeforeExitCannotRevive) => {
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
                Progress::CallAndDrain(call) => {
                    self.owes_drain = true;
                    Step::Call(call)
                }
                Progress::Drain if self.plan.breaks.has(Break::RejectionsAtEndOfPhase) => {
                    self.drain(Call::DrainWithoutRejections)
                }
                Progress::Drain | Progress::LastDrain => self.drain(Call::Drain),
                Progress::InnerJobDrain => self.drain(Call::DrainAfterInnerJob),
                Progress::Continue | Progress::Done => Step::Internal,
                Progress::Stop(step) => step,
            },
        };
        self.collect_signalled_port();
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
                if self.plan.has_completion_port {
                    self.post_for_job(job.id);
                }
            }
            Effect::Defer(id) => self.pending.add(Deferred::Handle(id)),
            Effect::CancelDeferred(id) => self.pending.cancel(Deferred::Handle(id)),
            Effect::Close(id) => self.closing.add(id),
            Effect::OpenChannel(first, second) => self.ports.open(first, second),
            Effect::Socket(id, ref effect) => self.apply_to_socket(id, effect, world),
            Effect::HeapGrew => self.may_collect = true,
            Effect::Web(_) => {}
            Effect::Post(id) => self.ports.post(id),
            Effect::StartPort(id, started) => self.ports.set_started(id, started),
            Effect::RefPort(id, refed) => self.ports.set_ref(id, refed),
            Effect::ClosePort(id) => self.ports.close(id, &mut self.closing),
        }
        self.collect_closed_timer_handles();
        self.collect_signalled_port();
    }

    fn returned(&mut self, returned: Returned, world: &mut dyn World) {
        self.queued = returned.queued;
        match self.in_call.take() {
            Some(Call::Uncaught) => {
                if self.plan.breaks.has(Break::DrainAfterThrow) && self.queued {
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
