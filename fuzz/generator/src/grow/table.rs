//! Which statements each feature gives, and how often.

use super::{Grower, MAIN};
use crate::dice::Dice;
use crate::mix::Feature;
use crate::op::promise::{Combinator, Promise, Sleep, Wrapper};
use crate::op::{Action, Closer, Delay, FsCall, Job, Op, ProcessEvent};

pub(super) struct Row {
    pub feature: Feature,
    pub weight: usize,
    /// Gives `None` where the statement does not fit.
    pub make: fn(&mut Grower<'_, '_>) -> Option<Op>,
}

pub(super) const fn row(
    feature: Feature,
    weight: usize,
    make: fn(&mut Grower<'_, '_>) -> Option<Op>,
) -> Row {
    Row {
        feature,
        weight,
        make,
    }
}

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    row(Feature::Timeouts, 14, |g| Some(Op::Timeout { delay: g.delay(), unref: g.unref() })),
    row(Feature::Intervals, 5, |g| g.interval()),
    row(Feature::Immediates, 12, |g| Some(Op::Immediate { unref: g.unref() })),
    row(Feature::Ticks, 10, |_| Some(Op::Tick)),
    row(Feature::Microtasks, 8, |_| Some(Op::Microtask)),
    row(Feature::Promises, 4, |_| Some(Op::Then(Promise::Resolved))),
    row(Feature::Promises, 7, |g| Some(Op::Then(g.promise(2)))),
    row(Feature::Promises, 1, |g| Some(Op::Finally(g.promise(1)))),
    row(Feature::Await, 3, |_| Some(Op::Async)),
    row(Feature::Await, 8, |g| Some(Op::Await(g.promise(1)))),
    row(Feature::Await, 1, |g| (g.place == MAIN).then_some(Op::Await(Promise::Pending))),
    row(Feature::TimersPromises, 8, |g| Some(Op::Then(g.timer_promise()))),
    row(Feature::Clears, 7, |g| g.act(Action::Clear)),
    row(Feature::Unref, 3, |g| g.act(Action::Unref)),
    row(Feature::Unref, 2, |g| g.act(Action::Ref)),
    row(Feature::Refresh, 9, |g| g.act(Action::Refresh)),
    row(Feature::BusyWait, 8, |g| g.busy_wait()),
    row(Feature::AbortSignal, 4, |_| Some(Op::AbortController)),
    row(Feature::AbortSignal, 6, |g| g.act(Action::Abort)),
    row(Feature::AbortSignal, 6, |g| g.abortable_sleep()),
    row(Feature::AbortSignal, 1, |g| Some(Op::SignalTimeout(g.whole_delay()))),
    row(Feature::Emitters, 4, |g| Some(g.dice.pick(&[Op::Emitter, Op::EventTarget].each_ref()).clone())),
    row(Feature::Emitters, 8, |g| g.act(Action::Emit)),
    row(Feature::Emitters, 3, |g| g.act(Action::Once)),
    row(Feature::Emitters, 1, |g| g.act(Action::RemoveListeners)),
    row(Feature::Emitters, 1, |_| Some(Op::Log)),
    row(Feature::StdoutWrite, 7, |_| Some(Op::Write)),
    row(Feature::Fs, 9, |g| g.fs_call().map(|call| Op::Job(Job::Fs(call)))),
    row(Feature::Fs, 3, |g| g.fs_call().map(|call| Op::Then(Promise::Fs(call)))),
    row(Feature::Crypto, 8, |g| g.job(&[Job::Pbkdf2, Job::RandomBytes, Job::NoRandomBytes])),
    row(Feature::Zlib, 5, |g| g.job(&[Job::Deflate])),
    row(Feature::Dns, 9, |g| g.job(&[Job::LookupName, Job::LookupName, Job::LookupAddress])),
    row(Feature::Net, 9, |g| g.connect()),
    row(Feature::Net, 3, |g| g.act(Action::Destroy)),
    row(Feature::MessageChannel, 7, |g| g.channel()),
    row(Feature::MessageChannel, 9, |g| g.act(Action::Post)),
    row(Feature::Throws, 7, |g| (g.place != MAIN || g.dice.percent(15)).then_some(Op::Throw)),
    row(Feature::Rejections, 8, |_| Some(Op::Reject)),
    row(Feature::Rejections, 9, |g| g.act(Action::Catch)),
    row(Feature::Exit, 1, |g| Some(Op::Exit { code: g.dice.pick(&[0, 3]) })),
    row(Feature::Exit, 1, |g| g.dice.percent(30).then_some(Op::SetExitCode { code: 4 })),
];

/// The listeners that open a program: the feature, and the percentage of its programs.
pub(super) const LISTENERS: [(Feature, ProcessEvent, usize); 6] = [
    (Feature::Throws, ProcessEvent::UncaughtException, 85),
    (Feature::Rejections, ProcessEvent::UnhandledRejection, 80),
    (Feature::Rejections, ProcessEvent::RejectionHandled, 60),
    (Feature::Rejections, ProcessEvent::UncaughtException, 15),
    (Feature::Exit, ProcessEvent::BeforeExit, 65),
    (Feature::Exit, ProcessEvent::Exit, 75),
];

const WHOLE_DELAYS: [&str; 12] = ["1", "0", "1", "0", "1", "2", "2", "2", "3", "3", "4", "5"];
const ODD_DELAYS: [&str; 9] = [
    "1.5",
    "1.9",
    "2.5",
    "0.5",
    "-1",
    "NaN",
    "undefined",
    "'2'",
    "2 ** 31",
];

pub(super) fn delays(dice: &mut Dice<'_, '_>, odd: bool) -> Vec<Delay> {
    let whole = 1 + dice.below(3);
    let mut delays: Vec<_> = (0..whole).map(|_| dice.pick(&WHOLE_DELAYS)).collect();
    if odd {
        delays.extend([dice.pick(&ODD_DELAYS), dice.pick(&ODD_DELAYS)]);
    }
    delays.into_iter().map(Delay).collect()
}

impl Grower<'_, '_> {
    /// For the APIs that refuse an odd delay.
    pub(super) fn whole_delay(&self) -> Delay {
        self.delays[0]
    }

    fn interval(&mut self) -> Option<Op> {
        self.has_fewer_than(3, |op| matches!(op, Op::Interval { .. }))
            .then(|| Op::Interval {
                delay: self.delay(),
                runs: self.dice.pick(&[2, 2, 3]),
                unref: self.unref(),
            })
    }

    /// A wait of N ms proves only N - 2 ms to the loop, so the least that can matter is 3.
    fn busy_wait(&mut self) -> Option<Op> {
        self.has_fewer_than(3, |op| matches!(op, Op::BusyWait { .. }))
            .then(|| Op::BusyWait {
                ms: self.dice.pick(&[3, 4, 4, 5, 7]),
            })
    }

    fn abortable_sleep(&mut self) -> Option<Op> {
        self.act(Action::Sleep(self.whole_delay()))
    }

    fn fs_call(&mut self) -> Option<FsCall> {
        use FsCall::*;
        self.has_room_for_a_job().then(|| {
            let rare = [
                Access,
                ReadDirectory,
                ReadMissingFile,
                ReadDirectoryAsFile,
                WriteFile,
            ];
            match self.dice.below(4) {
                0 | 1 => Stat,
                2 => ReadFile,
                _ => self.dice.pick(&rare),
            }
        })
    }

    fn job(&mut self, jobs: &[Job]) -> Option<Op> {
        self.has_room_for_a_job()
            .then(|| Op::Job(self.dice.pick(jobs)))
    }

    fn connect(&mut self) -> Option<Op> {
        self.has_fewer_than(4, |op| matches!(op, Op::Connect { .. }))
            .then(|| Op::Connect {
                on_close: self.dice.percent(40),
            })
    }

    fn channel(&mut self) -> Option<Op> {
        use Closer::*;
        self.has_fewer_than(3, |op| matches!(op, Op::Channel { .. }))
            .then(|| Op::Channel {
                closer: (self.dice).pick(&[
                    SenderAtOnce,
                    Receiver,
                    SenderInImmediate,
                    SenderInImmediate,
                    SenderInTimeout,
                ]),
                logs_close: self.dice.percent(35),
            })
    }

    fn timer_promise(&mut self) -> Promise {
        let delay = self.whole_delay();
        match self.dice.below(8) {
            0..=2 if self.unref() => Promise::Sleep(Sleep::Unref, delay),
            0..=2 => Promise::Sleep(Sleep::Plain, delay),
            3 => Promise::Sleep(Sleep::Scheduler, delay),
            4 => Promise::Sleep(Sleep::Promisified, delay),
            5 => Promise::SchedulerYield,
            _ => Promise::Immediate,
        }
    }

    /// An expression nested at most `depth` deep.
    fn promise(&mut self, depth: usize) -> Promise {
        use Combinator::*;
        use Wrapper::*;
        match self.dice.below(if depth == 0 { 1 } else { 6 }) {
            0 | 1 => self.plain_promise(),
            2..=4 => {
                let wrappers = [
                    Then,
                    Finally,
                    Finally,
                    ThenReturningPromise,
                    Catch,
                    ResolveWith,
                    AsyncReturn,
                    AsyncAwait,
                ];
                let usable = if self.uses(Feature::Await) { 8 } else { 6 };
                let wrapper = self.dice.pick(&wrappers[..usable]);
                Promise::Wrapped(wrapper, Box::new(self.promise(depth - 1)))
            }
            _ => {
                let combinator = self.dice.pick(&[All, Race, Any, AllSettled]);
                let operands = 1 + self.dice.below(2);
                Promise::Combined(combinator, (0..operands).map(|_| self.promise(0)).collect())
            }
        }
    }

    fn plain_promise(&mut self) -> Promise {
        match self.dice.below(16) {
            6 => Promise::Recovered,
            7 => Promise::Thenable,
            8 if self.uses(Feature::Await) => (self
                .dice
                .pick(&[&Promise::GeneratorStep, &Promise::ForAwait]))
            .clone(),
            9 if self.uses(Feature::Timeouts) => Promise::Timeout(self.delay()),
            10 if self.uses(Feature::Ticks) => Promise::Tick,
            11..=13 if self.uses(Feature::TimersPromises) => self.timer_promise(),
            14 | 15 if self.uses(Feature::Fs) => {
                self.fs_call().map_or(Promise::Resolved, Promise::Fs)
            }
            _ => Promise::Resolved,
        }
    }
}
