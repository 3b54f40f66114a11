//! Clusters of statements that chance alone brings together too seldom. A program may start from
//! one, and then grows around it as usual.
//!
//! `cargo bench --bench speed -- breaks` shows which rules are the slowest to be caught, and so
//! need one.

use super::{Grower, MAIN};
use crate::mix::Feature::{self, *};
use crate::op::promise::{Promise, Sleep};
use crate::op::{Action, Closer, Delay, FsCall, Id, Job, Op, ProcessEvent};

const PERCENT_OF_PROGRAMS: usize = 25;

/// Other callbacks often hide what a motif shows, so half of its programs get fewer than this many.
const FEW_CALLBACKS: usize = 4;

struct Motif {
    features: &'static [Feature],
    /// Each statement, after the one whose callback holds it. Parents and targets count the
    /// motif's own statements from 1.
    statements: &'static [(Id, Op)],
}

const fn timeout(delay: &'static str, unref: bool) -> Op {
    Op::Timeout {
        delay: Delay(delay),
        unref,
    }
}

const TIMEOUT: Op = timeout("1", false);
const OVERDUE: Op = Op::BusyWait { ms: 4 };
const IMMEDIATE: Op = Op::Immediate { unref: false };
const CATCH_ALL: Op = Op::On(ProcessEvent::UncaughtException);
const STAT: Op = Op::Job(Job::Fs(FsCall::Stat));
const LOOKUP: Op = Op::Job(Job::LookupName);
const CHANNEL: Op = Op::Channel {
    closer: Closer::SenderInImmediate,
    logs_close: false,
};

#[rustfmt::skip]
const MOTIFS: &[Motif] = &[
    // The drain between two timers that are both due touches the second.
    Motif {
        features: &[Timeouts, Ticks, Refresh, Immediates, BusyWait],
        statements: &[
            (MAIN, TIMEOUT), (1, Op::Tick), (2, Op::Use(Action::Refresh, 5)), (1, IMMEDIATE),
            (MAIN, TIMEOUT), (MAIN, OVERDUE),
        ],
    },
    // The last drain of a timers pass makes another timer due.
    Motif {
        features: &[Timeouts, Ticks, Immediates, BusyWait],
        statements: &[(MAIN, TIMEOUT), (1, IMMEDIATE), (1, Op::Tick), (3, TIMEOUT), (3, OVERDUE), (3, TIMEOUT)],
    },
    // Unref'd work at the very end of the loop's life, on either side of the timers phase.
    Motif {
        features: &[Timeouts, Immediates, Unref, BusyWait],
        statements: &[(MAIN, IMMEDIATE), (1, timeout("1", true)), (1, OVERDUE)],
    },
    Motif {
        features: &[Timeouts, Immediates, Unref],
        statements: &[(MAIN, timeout("5", false)), (1, timeout("5", false)), (2, Op::Immediate { unref: true })],
    },
    // Only microtasks that a throw left behind can count the hops of a timer's promise.
    Motif {
        features: &[Throws, Timeouts, Microtasks, TimersPromises],
        statements: &[
            (MAIN, CATCH_ALL), (MAIN, TIMEOUT), (2, Op::Microtask), (3, Op::Microtask), (2, Op::Throw),
            (MAIN, Op::Then(Promise::Sleep(Sleep::Plain, Delay("1")))),
        ],
    },
    // An immediate throws with more queued behind it.
    Motif {
        features: &[Throws, Immediates, Ticks],
        statements: &[(MAIN, CATCH_ALL), (MAIN, IMMEDIATE), (2, IMMEDIATE), (2, Op::Tick), (2, Op::Throw)],
    },
    // A tick throws, and leaves another for the check phase to open with.
    Motif {
        features: &[Throws, Immediates, Ticks],
        statements: &[(MAIN, CATCH_ALL), (MAIN, Op::Tick), (2, IMMEDIATE), (2, Op::Tick), (2, Op::Throw)],
    },
    // A callback clears the next of its batch.
    Motif {
        features: &[Immediates, Clears],
        statements: &[(MAIN, IMMEDIATE), (1, Op::Use(Action::Clear, 3)), (MAIN, IMMEDIATE)],
    },
    Motif {
        features: &[Timeouts, Clears, BusyWait],
        statements: &[(MAIN, TIMEOUT), (1, Op::Use(Action::Clear, 3)), (MAIN, TIMEOUT), (MAIN, OVERDUE)],
    },
    // Nothing keeps the loop alive after the main script.
    Motif {
        features: &[Immediates, Unref, Ticks],
        statements: &[(MAIN, Op::Immediate { unref: true }), (MAIN, Op::Tick)],
    },
    // An older port gets a message after a newer one.
    Motif {
        features: &[MessageChannel],
        statements: &[(MAIN, CHANNEL), (MAIN, CHANNEL), (2, CHANNEL), (2, Op::Use(Action::Post, 1))],
    },
    // A listener removes the next of its emit.
    Motif {
        features: &[Emitters],
        statements: &[
            (MAIN, Op::Emitter), (1, Op::Use(Action::RemoveListeners, 1)), (MAIN, Op::Use(Action::Once, 1)),
            (MAIN, Op::Use(Action::Emit, 1)),
        ],
    },
    // The listener for one rejection handles the next of its round.
    Motif {
        features: &[Rejections],
        statements: &[
            (MAIN, Op::On(ProcessEvent::UnhandledRejection)), (1, Op::Use(Action::Catch, 4)),
            (MAIN, Op::Reject), (MAIN, Op::Reject),
        ],
    },
    // More jobs than the pool, or its slow lane, has threads.
    Motif {
        features: &[Fs],
        statements: &[(MAIN, STAT), (MAIN, STAT), (MAIN, STAT), (MAIN, STAT), (MAIN, STAT), (MAIN, STAT)],
    },
    Motif {
        features: &[Dns],
        statements: &[(MAIN, LOOKUP), (MAIN, LOOKUP), (MAIN, LOOKUP), (MAIN, LOOKUP)],
    },
];

impl Grower<'_, '_> {
    /// Sometimes adds a motif that the mix has all the parts of, and that fits within `size`.
    /// Gives the size that the program is to have.
    pub(super) fn add_motif(&mut self, size: usize) -> usize {
        let room = size.saturating_sub(self.count(Op::has_callback));
        let fits = |motif: &&Motif| {
            let ops = || motif.statements.iter().map(|(_, op)| op);
            motif
                .features
                .iter()
                .all(|feature| self.mix.features.contains(feature))
                && ops().filter(|op| op.has_callback()).count() <= room
                && ops().flat_map(Op::needs).all(|need| self.mix.has(need))
        };
        let motifs: Vec<&Motif> = MOTIFS.iter().filter(fits).collect();
        if !self.mix.is_guided || motifs.is_empty() || !self.dice.percent(PERCENT_OF_PROGRAMS) {
            return size;
        }
        let before = self.slots.len() - 1;
        for (parent, op) in self.dice.pick(&motifs).statements {
            self.place = if *parent == MAIN {
                MAIN
            } else {
                before + parent
            };
            self.add(match op {
                Op::Use(action, target) => Op::Use(*action, before + target),
                other => other.clone(),
            });
        }
        if self.dice.percent(50) {
            return size;
        }
        let small = self.count(Op::has_callback) + self.dice.below(FEW_CALLBACKS);
        small.max(*self.mix.callbacks.start()).min(size)
    }
}
