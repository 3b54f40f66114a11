//! From searches to a verdict.

use std::rc::Rc;

use super::budget::Budget;
use super::calm::Calm;
use super::guided::{Miss, Plan};
use super::matching::{Target, with_timings_as_node_prints};
use super::seen::Bounds;
use super::witness::Ended;
use super::{Limits, Model};
use crate::js::CallEnd;
use crate::lines::shown;
use crate::{Ending, NoVerdict, Observation, Order, Streams, Verdict, Violation};

/// Both clocks round, so an order may need this much more than the stopwatch showed.
const STOPWATCH_MARGIN_MS: u64 = 3;
/// If fairness cut the search, it is tried once more with this much patience.
const LONG_PATIENCE: u32 = 600;
/// Other throws of the dice that a program which uses chance is given to match.
const OTHER_SEEDS: u64 = 24;

impl Model {
    pub(super) fn rule_on(&mut self, observation: &Observation, limits: &Limits) -> Verdict {
        if let Some(refusal) = self.script.refusal() {
            return Verdict::None(refusal);
        }
        let has_timings = self.program().source.contains("console.time");
        let with_timings = has_timings.then(|| with_timings_as_node_prints(observation));
        let observation = with_timings.as_ref().unwrap_or(observation);
        let budget = &mut Budget::new(limits);
        let verdict = self.rule_on_streams(observation, limits, budget);
        let is_inconclusive = matches!(verdict, Verdict::None(NoVerdict::Inconclusive { .. }));
        if is_inconclusive && self.doubts_its_orders() {
            for seed in 1..=OTHER_SEEDS {
                let mut other =
                    Self::with_seed(Rc::clone(&self.script), self.comparison.clone(), seed);
                if budget.check().is_ok()
                    && let legal @ Verdict::Legal(_) =
                        other.rule_on_streams(observation, limits, budget)
                {
                    self.witnesses.absorb(other.witnesses);
                    return legal;
                }
            }
        }
        match verdict {
            Verdict::Violation(ref violation) => (self.engine_caveat().map(|caveat| caveat.why))
                .or_else(|| self.runtime_test_behind(violation))
                .map_or(verdict, Verdict::None),
            _ => verdict,
        }
    }

    fn rule_on_streams(
        &mut self,
        observation: &Observation,
        limits: &Limits,
        budget: &mut Budget,
    ) -> Verdict {
        let target = Target::new(
            observation,
            observation.streams != Streams::Stdout,
            &self.comparison,
        );
        let merged = self.rule_on_target(&target, limits, budget);
        if matches!(merged, Verdict::Legal(_))
            || observation.streams != Streams::Either
            || !self.memo.uses_stderr
        {
            return merged;
        }
        let target = Target::new(observation, false, &self.comparison);
        match (merged, self.rule_on_target(&target, limits, budget)) {
            (Verdict::Violation(merged), Verdict::Violation(alone)) => {
                Verdict::Violation(if alone.line > merged.line {
                    alone
                } else {
                    merged
                })
            }
            (_, alone @ Verdict::Legal(_)) | (Verdict::Violation(_), alone) => alone,
            (merged, _) => merged,
        }
    }

    fn rule_on_target(&mut self, target: &Target, limits: &Limits, budget: &mut Budget) -> Verdict {
        let calm = self.calm(budget);
        let mut ended = match self.find(target, Bounds::default(), calm.patience, budget) {
            Ok(ended) => ended,
            Err(miss) => return self.convict(target, *miss, None, &calm, budget),
        };
        let bounds = Bounds {
            stall: limits
                .max_stall_ms
                .map(|most| most.saturating_add(calm.stall())),
            elapsed: target.elapsed_ms.map(|had| had + STOPWATCH_MARGIN_MS),
        };
        let is_too_slow = bounds.elapsed.is_some_and(|most| ended.elapsed > most);
        if is_too_slow || bounds.stall.is_some_and(|most| ended.stall > most) {
            let bound = match limits.max_stall_ms {
                Some(most) if !is_too_slow => format!("it needs a stall of more than {most} ms"),
                _ => format!(
                    "it needs more loop time than the {} ms that the run took",
                    target.elapsed_ms.unwrap_or(0)
                ),
            };
            ended = match self.find(target, bounds, calm.patience, budget) {
                Ok(ended) => ended,
                Err(miss) => return self.convict(target, *miss, Some(bound), &calm, budget),
            };
        }
        if limits.refine_stall {
            ended = self.calmer(target, ended, bounds, &calm, budget);
        }
        self.order_of(ended, calm.stall())
            .map_or_else(Verdict::None, Verdict::Legal)
    }

    /// Searches with the pool folded, which is quick and misses nothing. Only where that may have
    /// allowed too much is each of the pool's jobs placed.
    pub(super) fn find(
        &mut self,
        target: &Target,
        bounds: Bounds,
        patience: u32,
        budget: &mut Budget,
    ) -> Result<Ended, Box<Miss>> {
        let plan = Plan {
            folded: true,
            bounds,
            patience,
            guide: None,
        };
        match self.search_for(target, plan, budget) {
            Ok(ended) if ended.is_approximate => self.search_for(
                target,
                Plan {
                    folded: false,
                    guide: Some(ended.node),
                    ..plan
                },
                budget,
            ),
            Err(miss) if miss.was_unfair && patience < LONG_PATIENCE => {
                self.find(target, bounds, LONG_PATIENCE, budget)
            }
            result => result,
        }
    }

    /// Looks for the same output with less stall, for as long as that is cheap.
    fn calmer(
        &mut self,
        target: &Target,
        mut ended: Ended,
        bounds: Bounds,
        calm: &Calm,
        budget: &Budget,
    ) -> Ended {
        let budget = &mut budget.part(50_000 + 2 * budget.used());
        let mut least = calm.stall();
        while ended.stall > least && budget.check().is_ok() {
            let most = least.midpoint(ended.stall - 1);
            match self.find(
                target,
                Bounds {
                    stall: Some(most),
                    ..bounds
                },
                calm.patience,
                budget,
            ) {
                Ok(calmer) if calmer.stall < ended.stall => ended = calmer,
                _ => least = most + 1,
            }
        }
        ended
    }

    fn convict(
        &mut self,
        target: &Target,
        mut miss: Miss,
        bound: Option<String>,
        calm: &Calm,
        budget: &mut Budget,
    ) -> Verdict {
        if let Some(why) = miss.cut {
            return Verdict::None(why);
        }
        if let Some(line) = miss
            .loose_misses
            .iter()
            .find(|line| self.printer_of(target, **line).is_none())
        {
            let reason = format!(
                "line {} of the output may differ from the loop's in its formatting alone; mask it",
                line + 1
            );
            return Verdict::None(NoVerdict::inconclusive(reason));
        }
        let is_unfinished = matches!(target.ending, Ending::Hung | Ending::Crashed(_))
            && miss.line == target.lines.len();
        if let (true, Err(why)) = (is_unfinished, &calm.ended) {
            return Verdict::None(why.clone());
        }
        let queue_of = |model: &Self, node| Some(model.memo.node(node).call.queue().to_owned());
        let expected_queue = miss
            .nearest
            .as_ref()
            .and_then(|path| queue_of(self, path.node));
        let nearest = self.nearest(&mut miss, calm, budget);
        Verdict::Violation(Violation {
            observed: target.lines.clone(),
            line: miss.line,
            expected_lines: miss.expected_lines.iter().map(|line| shown(line)).collect(),
            expected_exits: miss.expected_exits.into_iter().collect(),
            nearest,
            bound,
            found_queue: self
                .printer_of(target, miss.line)
                .and_then(|node| queue_of(self, node)),
            expected_queue,
        })
    }

    /// Finishes the path that came furthest. The calmest order stands in if that cannot be done.
    fn nearest(&mut self, miss: &mut Miss, calm: &Calm, budget: &mut Budget) -> Option<Order> {
        let finished = miss.nearest.take().and_then(|path| {
            let folded = path.world.pool_is_folded();
            match self.memo.node(path.node).outcome {
                CallEnd::Exited(code) => Some(self.ended(&path, &miss.trails, folded, code)),
                _ => self
                    .finish_calmly(path, &mut miss.trails, folded, calm.patience, false, budget)?
                    .ok(),
            }
        });
        let confirmed =
            finished.and_then(|ended| self.confirm(ended, Bounds::default(), calm, budget).ok());
        self.order_of(confirmed.or_else(|| calm.ended.clone().ok())?, calm.stall())
            .ok()
    }

    /// The same output by a path on which the pool is followed exactly.
    pub(super) fn confirm(
        &mut self,
        ended: Ended,
        bounds: Bounds,
        calm: &Calm,
        budget: &mut Budget,
    ) -> Result<Ended, Box<Miss>> {
        if !ended.is_approximate {
            return Ok(ended);
        }
        let lines = super::lines::order_lines(&self.memo, ended.node, &self.comparison);
        let target = Target::exactly(lines, Ending::Exited(ended.exit_code), true);
        self.search_for(
            &target,
            Plan {
                folded: false,
                bounds,
                patience: calm.patience,
                guide: Some(ended.node),
            },
            budget,
        )
    }
}
