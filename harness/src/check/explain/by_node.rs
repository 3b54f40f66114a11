//! Accounts of real runs. Node shows no queues, so each is a timeline.

use loop_litmus_data::{Order, Points, Verdict};
use loop_litmus_reports::{Output, Timeline};
use serde::Serialize;

use super::{Request, numbered};
use crate::check::Judge;
use crate::engine::points_of;
use crate::error::Result;

#[derive(Serialize)]
pub struct NodeAccount {
    pub name: String,
    /// For an output that is not legal, the nearest order.
    pub order: Option<Order>,
    pub timeline: Option<Timeline>,
    pub refused: Option<Output>,
}

pub fn explain_by_node(judge: &mut Judge, request: &Request) -> Result<Vec<NodeAccount>> {
    let mut wanted = Vec::new();
    let numbers = request.order_numbers();
    if numbers.iter().any(|number| *number > 1) {
        let listed = judge.orders();
        for number in numbers {
            let schedule = numbered(&listed, number, judge.profile())?.schedule.clone();
            wanted.push((format!("order {number}"), Some(schedule), None));
        }
    } else if !numbers.is_empty() {
        // The first order is always the calmest schedule's, and needs no search.
        let calmest = Points::default().into();
        wanted.push(("order 1".to_owned(), Some(calmest), None));
    }
    for schedule in &request.schedules {
        wanted.push((format!("schedule {schedule}"), Some(schedule.clone()), None));
    }
    for (name, observation) in &request.outputs {
        let verdict = judge.verdict(observation);
        let output = judge.output(observation, 1, &verdict);
        let (order, refused) = match verdict {
            Verdict::Legal(order) => (Some(order), None),
            Verdict::Violation(violation) => (violation.nearest, Some(output)),
            Verdict::None(_) => (None, Some(output)),
        };
        wanted.push((name.clone(), order.map(|order| order.schedule), refused));
    }
    let timeout = judge.terms().limits.timeout;
    let (engine, mut accounts) = (judge.node_engine()?, Vec::new());
    for (name, schedule, refused) in wanted {
        let run = schedule.map(|schedule| engine.follow(points_of(&schedule)?, timeout));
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
