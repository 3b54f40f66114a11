//! The browser's loop: HTML's event loop processing model, for one window.
//!
//! Where Chromium departs from the standards and the profile allows both, the loop chooses one
//! side at the first point where they could differ, and keeps to it.

mod choice;
mod describe;
mod tasks;
mod timers;

use std::collections::VecDeque;

use loop_litmus_data::Profile;
use loop_litmus_data::semantics::{Break, Breaks, Clauses};

use self::choice::Candidate;
use self::tasks::{Task, Tasks};
use self::timers::{Nesting, Timer, Timers};
use super::web_protocol::{Pause, Source, TimerKind, WebCall, WebEffect};
use super::{Call, Effect, EventLoop, Id, Namer, Returned, Step, Unhashed};
use crate::world::{Answer, Time, Undecided, World};

/// The standard sets no frame rate. A longer wait than a 60 Hz display's counts as a stall.
pub(crate) const FRAME_MS: u32 = 17;

/// Numbers timers, tasks and frames in the order in which they were queued.
type Serial = u64;

#[derive(Clone, Copy, Debug, Hash)]
enum Stage {
    Main,
    Choosing,
    /// This timer was chosen, and its callback is next.
    Starting(Timer),
    /// A callback has returned, and the stack is empty.
    CleaningUp,
    /// The checkpoint is over, or was not due.
    Continuing,
}

#[derive(Clone, Hash)]
pub(crate) struct BrowserLoop {
    standard: Unhashed<Clauses>,
    breaks: Unhashed<Breaks>,
    position: Unhashed<(u32, &'static str)>,
    /// `None` until the run has had to take a side.
    clauses: Option<Clauses>,
    stage: Stage,
    /// Why the running task has more to do.
    pause: Option<Pause>,
    observers_wait: bool,
    in_checkpoint: bool,
    has_microtasks: bool,
    has_rejections: bool,
    next_serial: Serial,
    timers: Timers,
    /// The running task's timer nesting level, if it is a timer's.
    nesting: Option<Nesting>,
    /// The running interval, if it is to start again once its task is done.
    repeat: Option<Timer>,
    tasks: Tasks,
    frame_callbacks: VecDeque<Id>,
    /// Set while there are frame callbacks: when the first was requested, and when it is due.
    next_frame: Option<(Serial, Time)>,
    running_frame: VecDeque<Id>,
}

impl BrowserLoop {
    pub fn new(profile: &Profile) -> Self {
        let browser = profile.browser;
        Self {
            standard: Unhashed(browser.standard),
            breaks: Unhashed(profile.breaks),
            position: Unhashed((0, "main")),
            clauses: (!browser.allows_chromium).then_some(browser.standard),
            stage: Stage::Main,
            pause: None,
            observers_wait: false,
            in_checkpoint: false,
            has_microtasks: false,
            has_rejections: false,
            next_serial: 1,
            timers: Timers::default(),
            nesting: None,
            repeat: None,
            tasks: Tasks::default(),
            frame_callbacks: VecDeque::new(),
            next_frame: None,
            running_frame: VecDeque::new(),
        }
    }

    /// Either side's, until the next step could tell them apart.
    fn clauses_so_far(&self) -> Clauses {
        self.clauses.unwrap_or(Clauses::CHROMIUM)
    }

    fn next_step_is_in_dispute(&self) -> bool {
        match self.stage {
            Stage::Choosing => self.ports_are_in_dispute(),
            Stage::Starting(timer) => {
                timer.kind == TimerKind::Interval || timer.nesting.may_clamp()
            }
            Stage::CleaningUp => self.pause == Some(Pause::Error) && self.needs_checkpoint(),
            Stage::Continuing => self.observers_wait,
            Stage::Main => false,
        }
    }

    fn needs_checkpoint(&self) -> bool {
        self.has_microtasks || self.has_rejections
    }

    fn serial(&mut self) -> Serial {
        self.next_serial += 1;
        self.next_serial - 1
    }

    fn run(&mut self, call: Call) -> Step {
        self.stage = Stage::CleaningUp;
        Step::Call(call)
    }

    fn checkpoint(&mut self, call: WebCall) -> Step {
        (self.stage, self.in_checkpoint) = (Stage::Continuing, true);
        Step::Call(Call::Web(call))
    }

    fn choose_task(&mut self, world: &mut dyn World) -> Result<Step, Undecided> {
        let (candidates, readiness): (Vec<_>, Vec<_>) = self.candidates().into_iter().unzip();
        if candidates.is_empty() {
            self.position.0.1 = "exit";
            return Ok(Step::Call(Call::Exit));
        }
        let Some(index) = world.next_turn(&readiness)? else {
            return Ok(Step::Internal);
        };
        self.position.0 = (self.position.0.0 + 1, "task");
        Ok(match candidates[index] {
            Candidate::Timer(timer) => {
                self.timers.remove(timer.id);
                self.stage = Stage::Starting(timer);
                Step::Internal
            }
            Candidate::Task(Task { id, source, .. }) => {
                self.tasks.remove(source, id);
                match source {
                    Source::DomManipulation => self.run(Call::Web(WebCall::Dom(id))),
                    _ if self.tasks.is_heard(source) => self.run(Call::Message(id)),
                    // With no call, the paths that differ only in when it was lost can merge.
                    _ => Step::Internal,
                }
            }
            Candidate::Frame => {
                self.running_frame = std::mem::take(&mut self.frame_callbacks);
                self.next_frame = None;
                self.next_frame_callback()
            }
            Candidate::RestOfFrame => self.next_frame_callback(),
            Candidate::Microtasks => self.checkpoint(WebCall::Checkpoint),
        })
    }

    fn next_frame_callback(&mut self) -> Step {
        self.position.0.1 = "rendering";
        let frame = &mut self.running_frame;
        let next = if self.breaks.has(Break::NewestFrameCallbackFirst) {
            frame.pop_back()
        } else {
            frame.pop_front()
        };
        next.map_or(Step::Internal, |id| self.run(Call::Web(WebCall::Frame(id))))
    }

    fn start_timer_task(&mut self, timer: Timer) -> Step {
        self.nesting = (timer.kind != TimerKind::Signal).then_some(timer.nesting);
        if timer.kind == TimerKind::Interval {
            if self.clauses_so_far().interval_restarts_after_callback {
                self.repeat = Some(timer);
            } else {
                let beat = self.timer(timer.id, timer.requested_ms, timer.kind, timer.deadline);
                self.timers.add_beat(beat);
            }
        }
        self.run(Call::Timer(timer.id))
    }

    /// The timer initialization steps.
    fn timer(&mut self, id: Id, requested_ms: u32, kind: TimerKind, start: Time) -> Timer {
        let mut nesting = self
            .nesting
            .filter(|_| kind != TimerKind::Signal)
            .unwrap_or_default();
        if self.in_checkpoint {
            nesting.reset = 0;
        }
        let ms = if self.breaks.has(Break::NoNestingClamp) {
            requested_ms
        } else {
            nesting.clamp(requested_ms, self.clauses_so_far().microtask_resets_nesting)
        };
        Timer {
            id,
            serial: self.serial(),
            kind,
            requested_ms,
            ms,
            deadline: start.plus(ms),
            nesting: nesting.deeper(),
        }
    }

    /// Clean up after running script.
    fn clean_up(&mut self) -> Step {
        let is_due = match self.pause {
            Some(Pause::Error) => self.clauses_so_far().error_follows_checkpoint,
            Some(_) => !self.breaks.has(Break::NoCheckpointBetweenListeners),
            None if self.running_frame.is_empty() => !self.breaks.has(Break::NoCheckpointAfterTask),
            None => !self.breaks.has(Break::NoCheckpointWithinFrame),
        };
        if is_due && self.needs_checkpoint() {
            return self.checkpoint(WebCall::Checkpoint);
        }
        self.stage = Stage::Continuing;
        Step::Internal
    }

    fn continue_task(&mut self, world: &mut dyn World) -> Step {
        if std::mem::take(&mut self.observers_wait) {
            let in_mutation_order = self.clauses_so_far().observers_in_mutation_order;
            return self.checkpoint(WebCall::Observers { in_mutation_order });
        }
        if self.pause.take().is_some() {
            return self.run(Call::Web(WebCall::Resume));
        }
        if !self.breaks.has(Break::TasksWithinFrame) && !self.running_frame.is_empty() {
            return self.next_frame_callback();
        }
        if let Some(timer) = self.repeat.take() {
            let next = self.timer(timer.id, timer.requested_ms, timer.kind, world.lately());
            self.timers.add(next);
        }
        (self.stage, self.nesting) = (Stage::Choosing, None);
        Step::Internal
    }

    fn clear_timer(&mut self, id: Id) {
        let is_missed = self.breaks.has(Break::ClearMissesDueTimer)
            && self.nesting.is_some()
            && self
                .timers
                .all()
                .any(|timer| timer.id == id && timer.kind == TimerKind::Timeout);
        if !is_missed {
            self.repeat.take_if(|timer| timer.id == id);
            self.timers.remove(id);
        }
    }

    fn apply_web(&mut self, effect: WebEffect, world: &mut dyn World) {
        match effect {
            WebEffect::StartTimer { id, ms, kind } => {
                let timer = self.timer(id, ms, kind, world.lately());
                self.timers.add(timer);
            }
            WebEffect::Queue(source, id) => {
                let task = Task {
                    id,
                    serial: self.serial(),
                    source,
                };
                self.tasks.add(
                    task,
                    !self.breaks.has(Break::NewestMessageFirst)
                        || source == Source::DomManipulation,
                );
            }
            WebEffect::Withdraw(id) => self.tasks.remove(Source::DomManipulation, id),
            WebEffect::RequestFrame(id) => {
                self.frame_callbacks.push_back(id);
                if self.next_frame.is_none() {
                    self.next_frame = Some((self.serial(), world.lately().plus(FRAME_MS)));
                }
            }
            WebEffect::CancelFrame(id) => {
                self.frame_callbacks.retain(|other| *other != id);
                self.next_frame.take_if(|_| self.frame_callbacks.is_empty());
                if !self.breaks.has(Break::CancelMissesRunningFrame) {
                    self.running_frame.retain(|other| *other != id);
                }
            }
            WebEffect::Listen(source, is_heard) => self.tasks.set_heard(source, is_heard),
            WebEffect::Rejected => self.has_rejections = true,
            WebEffect::Pause(Pause::ObserverOrder) => self.observers_wait = true,
            WebEffect::Pause(pause) => self.pause = Some(pause),
        }
    }
}

impl EventLoop for BrowserLoop {
    fn step(&mut self, world: &mut dyn World) -> Result<Step, Undecided> {
        if self.clauses.is_none() && self.next_step_is_in_dispute() {
            self.clauses = Some([Clauses::CHROMIUM, *self.standard][world.choose(2)?]);
            return Ok(Step::Internal);
        }
        Ok(match self.stage {
            Stage::Main => self.run(Call::Main),
            Stage::Choosing => self.choose_task(world)?,
            Stage::Starting(timer) => self.start_timer_task(timer),
            Stage::CleaningUp => self.clean_up(),
            Stage::Continuing => self.continue_task(world),
        })
    }

    fn apply(&mut self, effect: &Effect, world: &mut dyn World) {
        match *effect {
            Effect::Web(effect) => self.apply_web(effect, world),
            Effect::ClearTimer(id) => self.clear_timer(id),
            Effect::StartPort(port, _) => self.tasks.start(port),
            Effect::ClosePort(port) => self.tasks.close(port),
            // Only Node's APIs have the others.
            _ => {}
        }
    }

    fn returned(&mut self, returned: Returned, _: &mut dyn World) {
        self.has_rejections &= !self.in_checkpoint;
        (self.has_microtasks, self.in_checkpoint) = (returned.queued, false);
    }

    fn position(&self) -> (u32, &'static str) {
        *self.position
    }

    fn queues(&self) -> Vec<(&'static str, Vec<Id>)> {
        self.queue_contents()
    }

    fn race(&self, answer: Answer, name: Namer) -> String {
        self.describe_race(answer, name)
    }
}
