//! Accounts of real runs. Node shows no queues, so each is a timeline.

use loop_litmus_data::{Exploration, Order, Points};
use loop_litmus_reports::{Output, Timeline};
use serde::Serialize;

use super::Request;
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
    let listed = match request.orders.iter().any(|number| *number > 1) {
        true => judge.orders(),
        // The first order is always that of the empty schedule, and needs no search.
        false => Exploration {
            orders: vec![Order::new(Vec::new(), 0, Points::default().into())],
            incomplete: None,
            notes: Vec::new(),
        },
    };
    let (timeout, mut accounts) = (judge.terms().limits.timeout, Vec::new());
    for topic in request.topics(judge, &listed)? {
        let engine = judge.node_engine()?;
        let run = (topic.order).map(|order| engine.follow(points_of(&order.schedule)?, timeout));
        let run = run.transpose()?;
        let title = (topic.refused.as_ref()).map_or(&*topic.name, |_| "the nearest legal order");
        accounts.push(NodeAccount {
            order: run.as_ref().map(|run| engine.order_of(run)),
            timeline: run.as_ref().map(|run| run.timeline(title)),
            name: topic.name,
            refused: topic.refused,
        });
    }
    Ok(accounts)
}
