//! Expressions that give a promise. None of them rejects.

use super::{Delay, FsCall, Job, Op};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Promise {
    Resolved,
    /// A rejection, caught at once.
    Recovered,
    Thenable,
    /// Never settles.
    Pending,
    GeneratorStep,
    ForAwait,
    /// `new Promise` around `setTimeout`.
    Timeout(Delay),
    /// `new Promise` around `process.nextTick`.
    Tick,
    Sleep(Sleep, Delay),
    /// `setImmediate` of `timers/promises`.
    Immediate,
    SchedulerYield,
    Fs(FsCall),
    Wrapped(Wrapper, Box<Promise>),
    Combined(Combinator, Vec<Promise>),
}

/// The ways to sleep that Node offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sleep {
    Plain,
    Unref,
    Scheduler,
    Promisified,
}

/// Ways to add microtask hops to a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wrapper {
    Then,
    ThenReturningPromise,
    Catch,
    Finally,
    ResolveWith,
    AsyncReturn,
    AsyncAwait,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combinator {
    All,
    Race,
    Any,
    AllSettled,
}

impl Promise {
    fn operands(&self) -> &[Self] {
        match self {
            Self::Wrapped(_, inner) => std::slice::from_ref(inner),
            Self::Combined(_, operands) => operands,
            _ => &[],
        }
    }

    /// Itself and every expression inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        parts.extend(self.operands().iter().flat_map(Self::parts));
        parts
    }

    /// What a runtime must have for the outermost expression.
    pub fn needs(&self) -> Option<&'static str> {
        match self {
            Self::Tick | Self::Sleep(Sleep::Promisified, _) => Some("node"),
            Self::Sleep(..) | Self::Immediate | Self::SchedulerYield => Some("timers-promises"),
            Self::Timeout(delay) => delay.needs(),
            Self::Fs(_) => Some("fs"),
            Self::GeneratorStep
            | Self::ForAwait
            | Self::Wrapped(Wrapper::AsyncReturn | Wrapper::AsyncAwait, _) => Some("await"),
            Self::Combined(Combinator::Any | Combinator::AllSettled, _) => Some("modern-syntax"),
            _ => None,
        }
    }

    /// The call that takes a callback and waits for the same thing.
    pub fn as_callback(&self) -> Option<Op> {
        match *self {
            Self::Timeout(delay) => Some(Op::Timeout {
                delay,
                unref: false,
            }),
            Self::Sleep(sleep, delay) => Some(Op::Timeout {
                delay,
                unref: sleep == Sleep::Unref,
            }),
            Self::Tick => Some(Op::Tick),
            Self::Immediate | Self::SchedulerYield => Some(Op::Immediate { unref: false }),
            Self::Fs(call) => Some(Op::Job(Job::Fs(call))),
            _ => None,
        }
    }

    /// Smaller expressions to try in its place.
    pub fn simpler(&self) -> Vec<Self> {
        if *self == Self::Resolved {
            return Vec::new();
        }
        let mut simpler = vec![Self::Resolved];
        simpler.extend_from_slice(self.operands());
        match self {
            Self::Wrapped(wrapper, inner) => {
                let wrap = |inner| Self::Wrapped(*wrapper, Box::new(inner));
                simpler.extend(inner.simpler().into_iter().map(wrap));
            }
            Self::Combined(combinator, operands) if operands[..] != [Self::Resolved] => {
                simpler.push(Self::Combined(*combinator, vec![Self::Resolved]));
            }
            _ => {}
        }
        simpler
    }
}
