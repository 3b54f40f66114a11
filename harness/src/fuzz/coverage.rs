//! Which rules a run has put to the test.
//!
//! A rule is exercised once the runtime prints a legal output that the loop with that rule
//! broken cannot print. The rules take turns at the latest outputs, for a small share of the time.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use loop_litmus_cases::Case;
use loop_litmus_data::{Rule, Verdict};
use loop_litmus_generator::{Feature, Mix};

use super::Rig;
use super::lanes::Judged;
use crate::check::Terms;
use crate::error::Result;
use crate::runtime::threads::lock;

/// Refuting is what costs, and more so in a large program.
const MOST_CALLBACKS: usize = 16;

/// Of each kind, cold or not.
const OUTPUTS_KEPT: usize = 128;

/// Some breaks need an engine of their own, which costs ten tries to make.
const TRIES_A_TURN: usize = 24;

/// What a program may need of a runtime, the least usual first.
const RARE_NEEDS: [&str; 12] = [
    "sockets",
    "top-level-await",
    "dns",
    "crypto",
    "net",
    "message-channel",
    "timers-promises",
    "refresh",
    "esm",
    "process-events",
    "unref",
    "fs",
];

struct Break {
    rule: &'static Rule,
    terms: Terms,
    /// A program without this is not worth a try.
    need: Option<&'static str>,
    is_exercised: AtomicBool,
}

#[derive(Default)]
struct Outputs {
    /// Each with its number. Cold ones are apart: they are few, and alone reach a process's end.
    latest: [VecDeque<(u64, Arc<Judged>)>; 2],
    count: u64,
}

struct Turns {
    next: usize,
    /// For each break, how many outputs there had been at its last turn.
    seen: Vec<u64>,
    spent: Duration,
}

pub(super) struct Coverage<'a> {
    rig: &'a Rig<'a>,
    breaks: Vec<Break>,
    outputs: Mutex<Outputs>,
    turns: Mutex<Turns>,
    started: Instant,
}

/// The cases of the corpus that name the rule.
pub(super) fn cases_of(rule: &Rule) -> impl Iterator<Item = &'static Case> {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(loop_litmus_cases::embedded);
    (CASES.iter()).filter(|case| case.rules.iter().any(|it| it.name == rule.name))
}

/// The least usual thing that every case of the rule needs.
pub fn need_of(rule: &Rule) -> Option<&'static str> {
    (RARE_NEEDS.into_iter()).find(|need| cases_of(rule).all(|case| case.needs.contains(need)))
}

/// A fifth of a short run, which finds most, and a hundredth of a long one.
fn allowance(elapsed: Duration) -> Duration {
    (elapsed / 5).min(Duration::from_secs(2) + elapsed / 100)
}

impl<'a> Coverage<'a> {
    pub fn new(rig: &'a Rig, mix: &Mix) -> Self {
        let break_of = |rule: &'static Rule| {
            Some(Break {
                rule,
                terms: rig.terms.under_broken(rule.broken(&rig.terms.profile)?),
                need: need_of(rule),
                is_exercised: false.into(),
            })
        };
        let has_sockets = mix.features.contains(&Feature::Sockets);
        let breaks: Vec<Break> = (Rule::all().filter_map(break_of))
            .filter(|it| has_sockets || it.need != Some("sockets"))
            .collect();
        let turns = Turns {
            next: 0,
            seen: vec![0; breaks.len()],
            spent: Duration::ZERO,
        };
        Self {
            rig,
            breaks,
            outputs: Mutex::default(),
            turns: Mutex::new(turns),
            started: Instant::now(),
        }
    }

    pub fn sample(&self, legal: Judged) -> Result<()> {
        if legal.program.script.callbacks() > MOST_CALLBACKS || self.rig.has_apis {
            return Ok(());
        }
        lock(&self.outputs).add(legal);
        let Ok(mut turns) = self.turns.try_lock() else {
            return Ok(());
        };
        for _ in 0..self.breaks.len() {
            if turns.spent >= allowance(self.started.elapsed()) {
                break;
            }
            let (index, started) = (turns.next, Instant::now());
            turns.next = (index + 1) % self.breaks.len();
            self.take_turn(&self.breaks[index], &mut turns.seen[index])?;
            turns.spent += started.elapsed();
        }
        Ok(())
    }

    fn take_turn(&self, fault: &Break, seen: &mut u64) -> Result<()> {
        if fault.is_exercised.load(Relaxed) {
            return Ok(());
        }
        let unseen = lock(&self.outputs).since(seen);
        let fits = |legal: &&Arc<Judged>| {
            (fault.need).is_none_or(|need| legal.program.script.needs().contains(need))
        };
        for legal in unseen.iter().filter(fits).take(TRIES_A_TURN) {
            if self.refutes(legal, &fault.terms)? {
                fault.is_exercised.store(true, Relaxed);
                break;
            }
        }
        Ok(())
    }

    fn refutes(&self, legal: &Judged, broken: &Terms) -> Result<bool> {
        let judge = || self.rig.judge_under(broken, &legal.program.script);
        // Most breaks change nothing in most programs, and one run shows that.
        if let Verdict::Legal(order) = &legal.verdict {
            let run = judge()?.model()?.follow(&order.schedule);
            if run.is_ok_and(|run| run.printed() == order.printed()) {
                return Ok(false);
            }
        }
        let verdict = judge()?.verdict(&legal.observation);
        Ok(matches!(verdict, Verdict::Violation(_)))
    }

    pub fn exercised(&self) -> Vec<&'static str> {
        let exercised = self.breaks.iter().filter(|b| b.is_exercised.load(Relaxed));
        exercised.map(|b| b.rule.name).collect()
    }

    pub fn total(&self) -> usize {
        self.breaks.len()
    }
}

impl Outputs {
    fn add(&mut self, legal: Judged) {
        let latest = &mut self.latest[usize::from(legal.lane != "cold")];
        latest.truncate(OUTPUTS_KEPT - 1);
        latest.push_front((self.count, Arc::new(legal)));
        self.count += 1;
    }

    /// Those that came after the first `seen`, which then counts them all.
    fn since(&self, seen: &mut u64) -> Vec<Arc<Judged>> {
        let first = std::mem::replace(seen, self.count);
        let unseen = self.latest.iter().flatten().filter(|it| it.0 >= first);
        unseen.map(|it| Arc::clone(&it.1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use loop_litmus_data::{Profile, Streams};

    use super::*;
    use crate::engine::Engines;
    use crate::fuzz::{Generated, mix_for};
    use crate::replay::as_seen;
    use crate::runtime::{DEFAULT_TIMEOUT, Runtime};

    #[test]
    fn only_the_rules_that_an_output_tells_from_their_break_are_exercised() {
        let runtime = Runtime::named("reference", Some(Profile::newest())).unwrap();
        let mut mix = mix_for(&runtime.profile);
        mix.features = vec![Feature::Ticks, Feature::Microtasks];
        let rig = Rig::new(&runtime, &mix, &Engines::default(), DEFAULT_TIMEOUT).unwrap();
        let coverage = Coverage::new(&rig, &mix);
        for program in (0..8).map(|position| Generated::at(position, 1, &mix)) {
            let mut judge = rig.judge(&program.script).unwrap();
            let order = judge.model().unwrap().draw(0).unwrap();
            let seen = as_seen(&order, Streams::Stdout);
            lock(&coverage.outputs).add(Judged::new(program, "cold", seen, Verdict::Legal(order)));
        }
        let named = |name| coverage.breaks.iter().find(|it| it.rule.name == name);
        for name in ["ticks-before-microtasks", "immediates-in-order"] {
            coverage.take_turn(named(name).unwrap(), &mut 0).unwrap();
        }
        assert_eq!(coverage.exercised(), ["ticks-before-microtasks"]);
        assert!(named("one-accept-a-poll").is_none());
    }
}
