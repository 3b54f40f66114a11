//! Accounts of real runs. Node shows no queues, so each is a timeline.

use loop_litmus_data::{EngineName, Limits, Order, Verdict};
use loop_litmus_reports::{Output, Timeline};
use serde::Serialize;

use super::{Request, numbered};
use crate::engine::{Engine, NodeEngine, points_of};
use crate::error::Result;

#[derive(Serialize)]
pub struct NodeAccount {
    pub name: String,
    /// For an output that is not legal, the nearest order.
    pub order: Option<Order>,
    pub timeline: Option<Timeline>,
    pub refused: Option<Output>,
}

pub fn explain_by_node(
    engine: &mut NodeEngine,
    request: &Request,
    limits: &Limits,
) -> Result<Vec<NodeAccount>> {
    let mut wanted = Vec::new();
    let numbers = request.order_numbers();
    if numbers.iter().any(|number| *number > 1) {
        let listed = engine.orders(limits);
        for number in numbers {
            let schedule = numbered(&listed, number)?.schedule.clone();
            wanted.push((format!("order {number}"), Some(schedule), None));
        }
    } else if !numbers.is_empty() {
        // The first order is always the calmest schedule's, and needs no search.
        let calmest = loop_litmus_data::Points::default().into();
        wanted.push(("order 1".to_owned(), Some(calmest), None));
    }
    for schedule in &request.schedules {
        wanted.push((format!("schedule {schedule}"), Some(schedule.clone()), None));
    }
    for (name, observation) in &request.outputs {
        let verdict = engine.verdict(observation, limits);
        let mut output = Output::new(observation, 1, &verdict);
        output.engine = EngineName::Node;
        if let Some(violation) = output.ruling.violation_mut() {
            engine.annotate(violation, observation, limits);
        }
        let (order, refused) = match verdict {
            Verdict::Legal(order) => (Some(order), None),
            Verdict::Violation(violation) => (violation.nearest, Some(output)),
            Verdict::None(_) => (None, Some(output)),
        };
        wanted.push((name.clone(), order.map(|order| order.schedule), refused));
    }
    let mut accounts = Vec::new();
    for (name, schedule, refused) in wanted {
        let run = schedule.map(|schedule| engine.follow(points_of(&schedule)?, limits.timeout));
        let run = run.transpose()?;
        let title = if refused.is_some() {
            "the nearest legal order"
        } else {
            &name
        };
        accounts.push(NodeAccount {
            order: run.as_ref().map(|run| engine.order_of(run)),
            timeline: run.as_ref().map(|run| run.timeline(title)),
            name,
            refused,
        });
    }
    Ok(accounts)
}
