//! Replays the orders of a racy case, which shows that the loop allows no more than Node can do.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use loop_litmus_cases::Case;
use loop_litmus_reports::text::{counted, ending};
use loop_litmus_reports::{CaseResult, Cell, Evidence};
use loop_litmus_steer::needs_luck;

use super::{Settings, staged};
use crate::check::{Judge, Terms};
use crate::engine::{Engines, Place};
use crate::error::{Error, Result};
use crate::replay::{ReplayOptions, Replayer};
use crate::runtime::{Kind, Runtime, Staging};

const V8_WAKES_POLL: &str = "engine-tasks-wake-poll";

/// The runtimes that can be steered, and a tally of what they were asked for.
pub struct CorpusReplay<'a> {
    replayers: Vec<(&'a Runtime, Replayer<'a>)>,
    tried: AtomicUsize,
    witnessed: AtomicUsize,
    unsteerable: AtomicUsize,
}

impl<'a> CorpusReplay<'a> {
    /// Busy-waits are not used here: a miss with those would prove nothing.
    pub fn new(runtimes: &'a [Runtime], note: fn(String)) -> Result<Self> {
        let mut replayers = Vec::new();
        for runtime in runtimes {
            if matches!(runtime.kind, Kind::External(_)) {
                let replayer = Replayer::new(runtime)?;
                match replayer.library() {
                    Ok(_) => replayers.push((runtime, replayer)),
                    Err(why) => note(format!("cannot steer `{}`: {why}", runtime.name)),
                }
            }
        }
        if replayers.is_empty() {
            return Err(Error::message("--replay needs a Node that can be steered"));
        }
        Ok(Self {
            replayers,
            tried: AtomicUsize::new(0),
            witnessed: AtomicUsize::new(0),
            unsteerable: AtomicUsize::new(0),
        })
    }

    /// Marks the orders that were witnessed, and makes any other that can be steered a mismatch.
    pub fn replay(&self, case: &Case, result: &mut CaseResult, settings: &Settings) {
        if case.witnessed.is_some() {
            return;
        }
        for (runtime, replayer) in &self.replayers {
            let cell = result.cells.iter_mut().find(|c| c.runtime == runtime.name);
            let Some(cell) = cell.filter(|cell| cell.orders.len() > 1) else {
                continue;
            };
            if let Err(error) = self.replay_cell(case, cell, runtime, replayer, settings) {
                cell.error.get_or_insert(error.to_string());
            }
        }
    }

    fn replay_cell(
        &self,
        case: &Case,
        cell: &mut Cell,
        runtime: &Runtime,
        replayer: &Replayer,
        settings: &Settings,
    ) -> Result<()> {
        let (folder, program) = staged(case, &runtime.profile)?;
        let mut terms = Terms::new(&runtime.profile);
        terms.limits = settings.limits.clone();
        let mut judge = Judge::new(program.clone(), &terms)?;
        let options = ReplayOptions::new(&judge.survey()?, &terms, settings.timeout);
        let has_sockets = case.needs.contains(&"sockets");
        let engines = has_sockets.then(|| Engines::steering(runtime, Place::Fresh { jobs: 1 }));
        for listed in &mut cell.orders {
            let order = listed.clone();
            let (replay, _) = replayer.force(&mut judge, &order, &options, engines.as_ref())?;
            folder.reset_to(&program)?;
            self.tried.fetch_add(1, Relaxed);
            // Most choices of a case with sockets are theirs, and the Node engine steers those.
            let may_need_v8 = !has_sockets
                || order.stall_ms > 0 && case.rules.iter().any(|rule| rule.name == V8_WAKES_POLL);
            if replay.witnessed {
                self.witnessed.fetch_add(1, Relaxed);
                listed.evidence = listed.evidence.max(Evidence::Witnessed);
            } else if needs_luck(&order.schedule) && may_need_v8 {
                self.unsteerable.fetch_add(1, Relaxed);
                cell.notes.push(format!(
                    "the order of schedule {} is up to V8's own tasks, and did not come out",
                    order.schedule
                ));
            } else {
                let mismatch = cell.mismatch.get_or_insert_default();
                mismatch.not_witnessed.push(order.lines);
                cell.notes.push(format!(
                    "under schedule {}, Node printed {:?}, with {}",
                    order.schedule,
                    replay.observation.lines,
                    ending(&replay.observation.ending)
                ));
            }
        }
        Ok(())
    }

    pub fn summary(&self) -> String {
        let unsteerable = match self.unsteerable.load(Relaxed) {
            0 => String::new(),
            count => format!("; {count} left to V8's own tasks"),
        };
        format!(
            "{} of {} of racy cases witnessed on steered Node{unsteerable}",
            self.witnessed.load(Relaxed),
            counted(self.tried.load(Relaxed), "order")
        )
    }
}
