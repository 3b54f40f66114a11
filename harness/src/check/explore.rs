//! Questions about a program's orders: which one a number or a schedule names, and whether there
//! is more than one.

use loop_litmus_data::{Exploration, Limits, Order, Profile, Schedule};
use loop_litmus_reports::{Parting, text};

use super::Judge;
use crate::error::{Error, Result};

/// The usual bound for that question: about what a first `console.log` or a busy machine can cost.
pub const FLAKY_STALL_MS: u64 = 20;
/// An order that needs up to so many times the bound is worth a word.
const JUST_PAST: u64 = 5;

/// The order that `explore` lists under a number.
pub fn numbered<'a>(listed: &'a Exploration, number: u32, profile: &Profile) -> Result<&'a Order> {
    let missing = || match &listed.incomplete {
        Some(why) => Error::NoVerdict(why.clone()),
        None => Error::message(format!(
            "there is no order {number}: the program has {} under {}",
            text::counted(listed.orders.len(), "legal order"),
            profile.name
        )),
    };
    listed.orders.get(number as usize - 1).ok_or_else(missing)
}

/// The order of a schedule. Under the Node engine, only its run will tell the lines.
pub fn order_of(judge: &mut Judge, schedule: &Schedule) -> Result<Order> {
    match judge.model() {
        Ok(model) => Ok(model.follow(schedule)?),
        Err(_) => Ok(Order::new(Vec::new(), 0, schedule.clone())),
    }
}

/// The first two orders at most, and the race that parts them if the engine can name it.
pub fn expect_one(judge: &mut Judge) -> (Exploration, Option<Parting>) {
    let mut listed = judge.orders_within(&Limits {
        max_orders: 2,
        ..judge.terms().limits.clone()
    });
    if listed.orders.len() > 1 {
        let race = race(judge, &listed.orders);
        return (listed, race);
    }
    if listed.incomplete.is_none() {
        listed.notes.extend(remarks_on_one(judge, &listed.orders));
    }
    (listed, None)
}

/// What "one order" can hide: that it is a failure, or that a second lies just past the bound.
fn remarks_on_one(judge: &mut Judge, found: &[Order]) -> Vec<String> {
    let Some(only) = found.first() else {
        return Vec::new();
    };
    let limits = judge.terms().limits.clone();
    let wider = judge.orders_within(&Limits {
        max_orders: 2,
        max_stall_ms: limits.max_stall_ms.map(|ms| ms.saturating_mul(JUST_PAST)),
        ..limits
    });
    let failure = |order: &Order| match &order.error {
        Some(error) => format!("exit code {}, {error}", order.exit_code),
        None => format!("exit code {}", order.exit_code),
    };
    let past = wider
        .orders
        .iter()
        .find(|order| !order.prints_as(only))
        .map(|order| {
            let (ms, schedule) = (order.stall_ms, text::schedule(order));
            match order.exit_code {
                0 => {
                    format!("it prints a second order after a {ms} ms stall (schedule {schedule})")
                }
                _ => format!(
                    "it fails after a {ms} ms stall, with {} (schedule {schedule})",
                    failure(order)
                ),
            }
        });
    let crash =
        (only.exit_code != 0).then(|| format!("its one order is a failure: {}", failure(only)));
    crash.into_iter().chain(past).collect()
}

fn race(judge: &mut Judge, orders: &[Order]) -> Option<Parting> {
    let model = judge.model().ok()?;
    let first = model.trace(orders.first()?).ok()?;
    let second = model.trace(orders.get(1)?).ok()?;
    let entry = model.program().path.display().to_string();
    Parting::between(("order 1", &first), ("order 2", &second), &entry)
}
