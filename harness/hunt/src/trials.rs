//! Runs of the command within a hunt: each keeps the deadline, shows progress, and is given up as a
//! hang only once it has had its time.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use loop_litmus_data::{Address, Delays, Ending};
use loop_litmus_process::{self as process, Error, Output};
use loop_litmus_steer::{Clock, Pulse, Trace};

use crate::events::tests_ended;
use crate::failures::Failure;
use crate::heard::{Heard, Test};
use crate::kinds::waited_ms;
use crate::scene::Scene;
use crate::selection::Selection;
use crate::settings::{Observer, Progress, Settings};
use crate::subject::{Run, Steering, Subject};

/// A run may be a hang once it has taken so many usual runs, its delays, and `GRACE`.
const USUAL_RUNS_OF_A_HANG: u32 = 3;
const GRACE: Duration = Duration::from_secs(10);
/// It may also be one if it has waited this much longer than any test takes, with no timer set.
const STILLNESS: Duration = Duration::from_secs(1);
/// How long Node's servers and agents hold an idle connection, by a timer that keeps nothing alive.
const KEEP_ALIVE: Duration = Duration::from_secs(5);
const LEAST_OVERTIME: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Why a hunt ends early.
pub enum Stop {
    OutOfTime,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Result<T> = std::result::Result<T, Stop>;

/// A finished run, and what its runner said.
pub struct Trial {
    pub run: Run,
    pub heard: Heard,
}

impl Trial {
    pub fn failure_of(&self, test: &Test) -> Option<&Failure> {
        let mut failures = self.heard.failures.iter();
        failures.find(|failure| failure.test == *test)
    }

    pub fn shows(&self, failure: &Failure) -> bool {
        let (key, mut failures) = (failure.key(), self.heard.failures.iter());
        failures.any(|other| other.key() == key)
    }

    pub fn hung(&self) -> bool {
        self.run.captured.ending == Ending::Hung
    }

    /// As the command's own clock had it.
    pub fn duration(&self) -> Duration {
        self.run.captured.elapsed + self.run.skipped
    }

    /// The points that a schedule had its say at.
    pub fn varied(&self) -> HashSet<Address> {
        let points = self.run.traces.iter().flat_map(Trace::points);
        let varied = points.filter(|point| point.value > 0);
        varied.map(|point| point.address).collect()
    }
}

/// When a run is given up.
#[derive(Clone, Copy)]
pub struct Patience {
    /// By the command's own clock.
    pub limit: Duration,
    /// In real time, with nothing to do and no timer that keeps it alive. Other timers may yet end
    /// the wait, and where they can be skipped they have long fired by then.
    pub stillness: Duration,
}

impl Patience {
    /// Is given each pulse of one run, and says whether that is enough.
    pub fn watch(self) -> impl FnMut(&Pulse) -> bool {
        let (mut last_stirred, mut stuck_for) = (Duration::ZERO, Duration::ZERO);
        move |pulse| {
            if pulse.stuck_for.is_zero() || pulse.stuck_for < stuck_for {
                last_stirred = pulse.elapsed;
            }
            stuck_for = pulse.stuck_for;
            pulse.elapsed + pulse.skipped >= self.limit
                || pulse.elapsed >= last_stirred + self.stillness
        }
    }
}

pub struct Trials<'a> {
    subject: &'a Subject,
    observer: &'a dyn Observer,
    timeout: Duration,
    started: Instant,
    time: Option<Duration>,
    doing: Mutex<String>,
    /// The longest that a run has taken which ended by itself, without its delays.
    usual: Duration,
    longest_test: Duration,
}

impl<'a> Trials<'a> {
    pub fn new(subject: &'a Subject, settings: &Settings, observer: &'a dyn Observer) -> Self {
        Self {
            subject,
            observer,
            timeout: settings.timeout,
            started: Instant::now(),
            time: settings.time,
            doing: Mutex::default(),
            usual: Duration::ZERO,
            longest_test: Duration::ZERO,
        }
    }

    pub fn command(&self) -> String {
        self.subject.text()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        Some(self.time?.saturating_sub(self.elapsed()))
    }

    pub fn has_time_for(&self, work: Duration) -> bool {
        self.time_left().is_none_or(|left| left > work)
    }

    /// What is under way at the deadline gets a little longer, so that it is seldom in vain.
    fn is_too_late(&self) -> bool {
        let overtime = |time: Duration| (time / 16).max(LEAST_OVERTIME);
        (self.time).is_some_and(|time| self.elapsed() >= time.saturating_add(overtime(time)))
    }

    pub fn announce(&self, doing: impl Into<String>) {
        *self.doing.lock().unwrap_or_else(PoisonError::into_inner) = doing.into();
    }

    /// Later runs get at least as much time as this one took.
    pub fn allow_for(&mut self, trial: &Trial) {
        let tests = trial.heard.tests.iter().map(|ran| ran.duration);
        self.usual = self.usual.max(trial.duration());
        self.longest_test = (self.longest_test).max(tests.max().unwrap_or(trial.duration()));
    }

    /// Enough to suspect a hang.
    pub fn patience(&self, schedule: &Delays) -> Patience {
        let delays = Duration::from_millis(waited_ms(&schedule.0));
        Patience {
            limit: (self.usual * USUAL_RUNS_OF_A_HANG + GRACE).min(self.timeout) + delays,
            stillness: self.longest_test + STILLNESS,
        }
    }

    /// Enough to be sure of one.
    pub fn full_patience(&self, schedule: &Delays) -> Patience {
        let short = self.patience(schedule);
        Patience {
            limit: short.limit + self.timeout,
            stillness: short.stillness + KEEP_ALIVE,
        }
    }

    /// For a run that there is nothing yet to compare with.
    pub fn first_patience(&self) -> Patience {
        Patience {
            limit: self.timeout,
            stillness: self.timeout,
        }
    }

    pub fn plain(&self, selection: &Selection) -> Result<Trial> {
        self.run(
            selection,
            Steering::Plain,
            self.patience(&Delays::default()),
        )
    }

    pub fn steered(&self, selection: &Selection, schedule: &Delays, clock: Clock) -> Result<Trial> {
        self.run(
            selection,
            steering(schedule, clock),
            self.patience(schedule),
        )
    }

    /// Whether the command passes with nothing of ours in it, not even a listener.
    pub fn passes_untouched(&self) -> Result<bool> {
        let Some((program, arguments)) = self.subject.words.split_first() else {
            return Ok(false);
        };
        let mut command = Command::new(program);
        command.args(arguments);
        let captured = process::attend(command, None, Output::Tail, &mut |elapsed| {
            self.show_progress(0);
            go_on_unless(elapsed >= self.timeout || self.is_too_late())
        })?;
        if self.is_too_late() {
            return Err(Stop::OutOfTime);
        }
        Ok(captured.ending == Ending::Exited(0))
    }

    pub fn run(
        &self,
        selection: &Selection,
        steering: Steering,
        patience: Patience,
    ) -> Result<Trial> {
        if self.is_too_late() {
            return Err(Stop::OutOfTime);
        }
        let (mut shown, mut is_out_of_time) = (Instant::now(), false);
        let mut is_over = patience.watch();
        self.show_progress(0);
        let mut watch = |pulse: &Pulse| {
            if shown.elapsed() >= PROGRESS_INTERVAL {
                shown = Instant::now();
                self.show_progress(tests_ended(pulse.folder));
            }
            is_out_of_time = self.is_too_late();
            go_on_unless(is_out_of_time || is_over(pulse))
        };
        let scene = Scene::of(selection, steering);
        let run = self.subject.run(&scene.request(), &mut watch)?;
        if is_out_of_time {
            return Err(Stop::OutOfTime);
        }
        let heard = Heard::of(&run);
        Ok(Trial { run, heard })
    }

    fn show_progress(&self, tests_ended: usize) {
        self.observer.progress(&Progress {
            doing: &self.doing.lock().unwrap_or_else(PoisonError::into_inner),
            tests_ended,
            time_left: self.time_left(),
        });
    }
}

pub fn steering(delays: &Delays, clock: Clock) -> Steering<'_> {
    Steering::Steered {
        delays,
        clock,
        sites: false,
    }
}

pub fn go_on_unless(is_over: bool) -> ControlFlow<()> {
    if is_over {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
