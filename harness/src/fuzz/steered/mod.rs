//! The steered worker: the loop draws a schedule, and Node must print exactly that order.

mod misses;

use std::time::{Duration, Instant};

use loop_litmus_generator::{Script, shrink};
use loop_litmus_process::{self as process, Scratch};
use loop_litmus_reference::{Excuse, Limits, NoVerdict, Observation, Order, Streams, Verdict};
use loop_litmus_steer::needs_luck;

pub use misses::{Miss, Misses, Steered};

use super::oracle::module_type;
use super::{Generated, Judged, Oracle, Share, Warm, Worker};
use crate::engine::Place;
use crate::engine::witness::{Witness, as_seen, ask_for};
use crate::error::{Error, Result};
use crate::replay::Replayer;
use crate::runtime::Runtime;
use crate::runtime::Staging;

/// Nothing sleeps, so a large batch still ends soon.
const BATCH: usize = 64;

/// How many schedules a smaller program is given to miss under, and how long shrinking may take.
const DRAWS_TO_SHRINK: u64 = 12;
const TIME_TO_SHRINK: Duration = Duration::from_secs(10);

/// How long the Node engine may look for an order with sockets, in time-outs of one run.
const TIMEOUTS_A_SEARCH: u32 = 6;

/// What the steered workers of one run share.
pub(super) struct Steerer<'a> {
    pub runtime: &'a Runtime,
    pub replayer: Replayer<'a>,
    /// For the programs with sockets, if the mix has any.
    pub witness: Option<Witness>,
    pub oracle: &'a Oracle,
    pub misses: Misses,
    /// For one cold run.
    pub timeout: Duration,
}

pub(super) struct SteeredWorker<'a> {
    steerer: &'a Steerer<'a>,
    /// None if every program gets a new process.
    warm: Option<Warm<'a>>,
    share: Share,
}

impl<'a> SteeredWorker<'a> {
    pub fn new(steerer: &'a Steerer<'a>, share: Share, may_run_warm: bool) -> Self {
        let library = steerer.replayer.library().ok().filter(|_| may_run_warm);
        Self {
            warm: library.map(|library| Warm::steered(steerer.runtime, library)),
            steerer,
            share,
        }
    }

    /// What Node prints for each program under its order's schedule.
    fn observe(&mut self, runs: &[(&Script, &Order)]) -> Result<Vec<Observation>> {
        let runtime = self.steerer.runtime;
        let is_safe: Vec<_> = runs
            .iter()
            .map(|run| Warm::is_safe(runtime, run.0) && !run.0.footprint().has_sockets)
            .collect();
        let safe = runs.iter().zip(&is_safe).filter(|(_, is_safe)| **is_safe);
        let safe: Vec<_> = safe.map(|(run, _)| (run.0, &run.1.schedule)).collect();
        let mut seen_warm = match &mut self.warm {
            Some(warm) if !safe.is_empty() => warm.follow(&safe)?.into_iter(),
            _ => Vec::new().into_iter(),
        };
        let observe = |((script, order), is_safe): (&(&Script, &Order), bool)| {
            let seen = is_safe.then(|| seen_warm.next()).flatten().flatten();
            // In an old process, a delayed task of V8's can give unref'd work one more iteration.
            let excuse = match seen {
                Some(seen) if prints(&seen, order) || !script.footprint().unrefs => {
                    return Ok(seen);
                }
                Some(_) => Some(Excuse::WarmUnrefMiss),
                None => (is_safe && self.warm.is_some()).then_some(Excuse::ColdRerun),
            };
            excuse
                .into_iter()
                .for_each(|excuse| self.steerer.oracle.excuses.count(excuse));
            self.observe_cold(script, order)
        };
        runs.iter().zip(is_safe).map(observe).collect()
    }

    fn observe_cold(&self, script: &Script, order: &Order) -> Result<Observation> {
        let Steerer {
            replayer, timeout, ..
        } = self.steerer;
        let folder = Scratch::new()?;
        let program = folder.program("program", &script.to_string(), module_type(script))?;
        if let Some(witness) = self
            .steerer
            .witness
            .as_ref()
            .filter(|_| script.footprint().has_sockets)
        {
            let engine = &mut witness.engine(&program, Place::Fresh { jobs: 1 });
            let limits = Limits {
                timeout: *timeout * TIMEOUTS_A_SEARCH,
                ..Limits::default()
            };
            if let Verdict::Legal(found) = ask_for(engine, order, Streams::Stdout, &limits) {
                return Ok(as_seen(&found, Streams::Stdout));
            }
        }
        let run = replayer.run(&program, &order.schedule, Streams::Stdout, *timeout)?;
        Ok(Observation::from_text(
            &run.output,
            run.ending,
            Streams::Stdout,
        ))
    }

    fn judge(&mut self, program: &Generated, order: Order, seen: &Observation) -> Result<Verdict> {
        let Steerer { oracle, misses, .. } = self.steerer;
        if prints(seen, &order) {
            misses.count_witnessed();
            return Ok(Verdict::Legal(order));
        }
        let excuse = self.why_beyond_steering(&program.script, &order)?;
        if let Some(excuse) = excuse {
            oracle.excuses.count(excuse);
            misses.count_unsteerable();
        } else if misses.count_missed() {
            let (script, order, seen) = self.shrink(program.script.clone(), order, seen.clone());
            let cold = self.observe_cold(&script, &order)?;
            misses.keep(Miss {
                seed: program.seed,
                repeats_cold: !prints(&cold, &order),
                script,
                wanted: order,
                printed: seen,
                file: None,
            })?;
        }
        let mut model = match excuse {
            // Steering has provoked delayed tasks of V8's, which a young process does not have.
            Some(Excuse::NeedsLuck) => oracle.model_in_old_process(&program.script)?,
            _ => oracle.model_of(&program.script)?,
        };
        let verdict = oracle.rule_on(&mut model, seen);
        Ok(off_schedule(verdict, &program.script, oracle))
    }

    /// The library cannot place a task of V8's own, nor start one lookup early and another late.
    /// And where the loop says that it does not model an order, it has promised none.
    fn why_beyond_steering(&self, script: &Script, order: &Order) -> Result<Option<Excuse>> {
        // Most choices of a program with sockets are theirs. V8's tasks show only after these two.
        let footprint = script.footprint();
        let may_see_v8 = !footprint.has_sockets || footprint.throws || footprint.unrefs;
        if needs_luck(&order.schedule) && may_see_v8 {
            return Ok(Some(Excuse::NeedsLuck));
        }
        if footprint.has_several_lookups {
            return Ok(Some(Excuse::SeveralLookups));
        }
        let mut model = self.steerer.oracle.model_of(script)?;
        let is_unpromised = model.follow(&order.schedule).is_ok() && model.doubts_its_orders();
        Ok(is_unpromised.then_some(Excuse::UnpromisedOrder))
    }

    fn shrink(
        &mut self,
        script: Script,
        order: Order,
        seen: Observation,
    ) -> (Script, Order, Observation) {
        let started = Instant::now();
        let mut best = (script.clone(), order, seen);
        shrink(script, |smaller| {
            if process::interrupted() || started.elapsed() > TIME_TO_SHRINK {
                return false;
            }
            let miss = self.find_miss(smaller).ok().flatten();
            miss.map(|(order, seen)| best = (smaller.clone(), order, seen))
                .is_some()
        });
        best
    }

    fn find_miss(&mut self, script: &Script) -> Result<Option<(Order, Observation)>> {
        let oracle = self.steerer.oracle;
        let mut model = oracle.model(oracle.program(script))?;
        for seed in 0..DRAWS_TO_SHRINK {
            let order = model.draw(seed)?;
            let seen = self.observe(&[(script, &order)])?.remove(0);
            if !prints(&seen, &order) && self.why_beyond_steering(script, &order)?.is_none() {
                return Ok(Some((order, seen)));
            }
        }
        Ok(None)
    }
}

/// A busy-wait moves the loop's clock only through the schedule. A run that has left its schedule
/// may therefore have skipped that time, as no unsteered Node can, and convicts nobody.
fn off_schedule(verdict: Verdict, script: &Script, oracle: &Oracle) -> Verdict {
    match verdict {
        Verdict::Violation(_) if script.footprint().busy_waits => {
            oracle.excuses.count(Excuse::OffSchedule);
            Verdict::None(NoVerdict::inconclusive(
                "a steered program left the schedule that held its busy-waits",
            ))
        }
        other => other,
    }
}

/// A generated program prints nothing that is masked.
fn prints(seen: &Observation, order: &Order) -> bool {
    seen.printed() == order.printed()
}

impl Worker for SteeredWorker<'_> {
    fn share(&self) -> Share {
        self.share
    }

    fn is_safe_warm(&self, script: &Script) -> bool {
        Warm::is_safe(self.steerer.runtime, script)
    }

    fn batch_size(&self) -> usize {
        if self.warm.is_some() && self.steerer.witness.is_none() {
            BATCH
        } else {
            1
        }
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        let oracle = self.steerer.oracle;
        let draw = |program: &Generated| {
            let mut model = oracle.model(oracle.program(&program.script))?;
            Ok(model.draw(program.seed))
        };
        let drawn: Vec<_> = programs.iter().map(draw).collect::<Result<_, Error>>()?;
        let runs: Vec<_> = (programs.iter().zip(&drawn))
            .filter_map(|(program, order)| Some((&program.script, order.as_ref().ok()?)))
            .collect();
        let mut observations = self.observe(&runs)?.into_iter();

        let mut judged = Vec::new();
        for (program, order) in programs.into_iter().zip(drawn) {
            judged.push(match order {
                Ok(order) => {
                    let observation = observations.next().expect("each order was run");
                    Judged {
                        verdict: self.judge(&program, order, &observation)?,
                        way: "steered",
                        program,
                        observation,
                    }
                }
                Err(why) => Judged::unobserved(program, "steered", why),
            });
        }
        Ok(judged)
    }
}
