//! Picks legal orders, and has real Node print each.

use std::time::Duration;

use loop_litmus_data::{Ending, NoVerdict, Observation, Order, Schedule, Streams, Verdict};
use loop_litmus_process::Captured;
use loop_litmus_reference::Program;
use serde::Serialize;

use super::{Replay, ReplayOptions, Replayer};
use crate::check::explore::{numbered, order_of};
use crate::check::{Judge, Terms};
use crate::engine::{Engines, NodeEngine, points_of};
use crate::error::Result;

/// An order to print, and its number in `explore` unless a schedule named it.
pub type Wanted = (Option<usize>, Order);

/// How one order fared.
#[derive(Serialize)]
pub struct Replayed {
    pub order: Option<usize>,
    pub schedule: Schedule,
    pub lines: Vec<String>,
    pub exit_code: i32,
    pub error: Option<String>,
    pub witnessed: bool,
    pub attempts: u32,
    pub printed: Vec<String>,
    pub ending: Ending,
    #[serde(skip)]
    pub captured: Captured,
}

/// The order of a schedule, or of a number, or else all of them and why there may be more.
pub fn choose(
    judge: &mut Judge,
    schedule: Option<&Schedule>,
    number: Option<u32>,
) -> Result<(Vec<Wanted>, Option<NoVerdict>)> {
    if let Some(schedule) = schedule {
        return Ok((vec![(None, order_of(judge, schedule)?)], None));
    }
    let listed = judge.orders();
    if let Some(number) = number {
        let order = numbered(&listed, number, judge.profile())?.clone();
        return Ok((vec![(Some(number as usize), order)], None));
    }
    match listed.incomplete {
        Some(why) if listed.orders.is_empty() => Err(why.into()),
        incomplete => Ok(((1..).map(Some).zip(listed.orders).collect(), incomplete)),
    }
}

/// Follows one of the Node engine's schedules. Also says whether the run left it.
pub fn follow(
    engine: &NodeEngine,
    (number, order): Wanted,
    timeout: Duration,
) -> Result<(Replayed, bool)> {
    let run = engine.run(points_of(&order.schedule)?, timeout)?;
    let printed = engine.order_of(&run);
    let order = number.map_or_else(|| printed.clone(), |_| order);
    let replay = Replay {
        witnessed: run.ended() && !run.went_astray() && printed.prints_as(&order),
        observation: Observation {
            ending: run.captured.ending.clone(),
            ..as_seen(&printed, Streams::Merged)
        },
        captured: run.captured.clone(),
        attempts: 1,
    };
    Ok((Replayed::new((number, order), replay), run.went_astray()))
}

/// A schedule of the model's holds the clock and the pool, but no choice among sockets. The Node
/// engine steers those too, so it is asked for a run that prints the order.
pub fn search_for(
    order: &Order,
    program: &Program,
    by_node: &Terms,
    streams: Streams,
) -> Result<Option<Order>> {
    let verdict = Judge::new(program.clone(), by_node)?.verdict(&as_seen(order, streams));
    Ok(match verdict {
        Verdict::Legal(found) => Some(found),
        _ => None,
    })
}

/// An order as a runtime would print it.
pub fn as_seen(order: &Order, streams: Streams) -> Observation {
    let ending = Ending::Exited(order.exit_code);
    Observation::from_text(&order.lines.join("\n"), ending, streams)
}

impl Replayer<'_> {
    /// Forces one of the model's orders. After a miss, `engines` search for it if they are given,
    /// and the schedule that they find comes with the replay.
    pub fn force(
        &self,
        judge: &mut Judge,
        order: &Order,
        options: &ReplayOptions,
        engines: Option<&Engines>,
    ) -> Result<(Replay, Option<Schedule>)> {
        let mut replay = self.replay(judge.model()?, order, options)?;
        let Some(engines) = engines.filter(|_| !replay.witnessed && self.library().is_ok()) else {
            return Ok((replay, None));
        };
        let mut by_node = judge.terms().clone();
        by_node.engines = engines.clone();
        let found = search_for(order, judge.program(), &by_node, options.streams)?;
        if let Some(found) = &found {
            (replay.witnessed, replay.observation) = (true, as_seen(found, options.streams));
            replay.captured.output = found.lines.join("\n") + "\n";
            replay.captured.stderr.clear();
        }
        Ok((replay, found.map(|found| found.schedule)))
    }
}

impl Replayed {
    pub fn new((number, order): Wanted, replay: Replay) -> Self {
        Self {
            order: number,
            schedule: order.schedule,
            lines: order.lines,
            exit_code: order.exit_code,
            error: order.error,
            witnessed: replay.witnessed,
            attempts: replay.attempts,
            printed: replay.observation.lines,
            ending: replay.observation.ending,
            captured: replay.captured,
        }
    }
}
