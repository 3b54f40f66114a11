//! Gathers what `explain` shows, from either engine.

mod by_model;
mod by_node;

pub use by_model::explain_by_model;
pub use by_node::{NodeAccount, explain_by_node};

use loop_litmus_data::{Exploration, Observation, Order, Profile, Schedule};
use loop_litmus_reports::text::counted;

use crate::error::{Error, Result};

/// What the user wants explained. With nothing, it is order 1.
pub struct Request {
    pub orders: Vec<u32>,
    pub schedules: Vec<Schedule>,
    /// Each with the name of its file.
    pub outputs: Vec<(String, Observation)>,
}

impl Request {
    fn order_numbers(&self) -> Vec<u32> {
        let is_default =
            self.orders.is_empty() && self.outputs.is_empty() && self.schedules.is_empty();
        is_default
            .then_some(1)
            .into_iter()
            .chain(self.orders.iter().copied())
            .collect()
    }
}

/// The order that `explore` lists under a number.
pub fn numbered<'a>(listed: &'a Exploration, number: u32, profile: &Profile) -> Result<&'a Order> {
    let missing = || match &listed.incomplete {
        Some(why) => Error::NoVerdict(why.clone()),
        None => Error::message(format!(
            "there is no order {number}: the program has {} under {}",
            counted(listed.orders.len(), "legal order"),
            profile.name
        )),
    };
    listed.orders.get(number as usize - 1).ok_or_else(missing)
}
