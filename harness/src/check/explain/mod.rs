//! Gathers what `explain` shows, from either engine.

mod accounts;

pub use accounts::{explain, explain_platforms};

use loop_litmus_data::{Exploration, Observation, Order, Schedule, Verdict};
use loop_litmus_reports::Output;

use super::Judge;
use super::explore::{numbered, order_of};
use crate::error::Result;

/// What the user wants explained. With nothing, it is order 1.
pub struct Request {
    pub orders: Vec<u32>,
    pub schedules: Vec<Schedule>,
    /// Each with the name of its file.
    pub outputs: Vec<(String, Observation)>,
}

/// One thing that was asked about.
struct Topic {
    name: String,
    /// For an output that is not legal, the nearest order.
    order: Option<Order>,
    refused: Option<Output>,
}

impl Request {
    /// The numbered orders come first.
    fn topics(&self, judge: &mut Judge, listed: &Exploration) -> Result<Vec<Topic>> {
        let mut topics = Vec::new();
        let mut add = |name, order, refused| {
            topics.push(Topic {
                name,
                order,
                refused,
            })
        };
        for number in self.order_numbers() {
            let order = numbered(listed, number, judge.profile())?.clone();
            add(format!("order {number}"), Some(order), None);
        }
        for schedule in &self.schedules {
            add(
                format!("schedule {schedule}"),
                Some(order_of(judge, schedule)?),
                None,
            );
        }
        for (name, seen) in &self.outputs {
            let verdict = judge.verdict(seen);
            let output = Some(judge.output(seen, 1, &verdict));
            match verdict {
                Verdict::Legal(order) => add(name.clone(), Some(order), None),
                Verdict::Violation(violation) => add(name.clone(), violation.nearest, output),
                Verdict::None(_) => add(name.clone(), None, output),
            }
        }
        Ok(topics)
    }

    fn order_numbers(&self) -> Vec<u32> {
        let is_empty =
            self.orders.is_empty() && self.outputs.is_empty() && self.schedules.is_empty();
        if is_empty {
            vec![1]
        } else {
            self.orders.clone()
        }
    }
}
