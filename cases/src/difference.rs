//! Compares the loop's set of orders with a case's list.

use std::fmt;

use loop_litmus_data::{Ending, Exploration, NoVerdict, Order, Printed, Profile};

use crate::{Case, Expected};

/// How the loop's set fails to equal a list.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Listed, and not among the loop's orders. Empty if the search did not finish.
    pub missing: Vec<Expected>,
    /// Among the loop's orders, and not listed.
    pub unlisted: Vec<Order>,
    /// Why the search did not finish. With nothing `unlisted`, there is no verdict.
    pub incomplete: Option<NoVerdict>,
}

impl Case {
    /// Compares the list for a profile with what the loop found under [`Case::list_limits`].
    /// `None` means that they are equal, or that there is no list.
    pub fn difference(&self, profile: &Profile, found: &Exploration) -> Option<Difference> {
        let listed = self.expected_for(profile);
        if listed.is_empty() {
            return None;
        }
        let is_listed = |order: &&Order| listed.iter().any(|expected| expected.is(order));
        let is_missing = |expected: &&Expected| {
            found.incomplete.is_none() && !found.orders.iter().any(|order| expected.is(order))
        };
        let unlisted = found.orders.iter().filter(|order| !is_listed(order));
        let difference = Difference {
            missing: listed.iter().copied().filter(is_missing).cloned().collect(),
            unlisted: unlisted.cloned().collect(),
            incomplete: found.incomplete.clone(),
        };
        (difference.is_certain() || difference.incomplete.is_some()).then_some(difference)
    }
}

impl Expected {
    /// Whether this is the same output as one of the loop's orders.
    pub fn is(&self, order: &Order) -> bool {
        let printed = Printed {
            lines: &self.lines,
            ending: Ending::Exited(self.exit_code),
        };
        printed == order.printed()
    }
}

impl Difference {
    /// Whether the sets are known to differ, and not merely unknown to be equal.
    pub fn is_certain(&self) -> bool {
        !self.missing.is_empty() || !self.unlisted.is_empty()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let missing = self.missing.iter().map(|order| {
            let output = describe(&order.lines, order.exit_code);
            format!("the case lists an order that the loop does not allow: {output}")
        });
        let unlisted = self.unlisted.iter().map(|order| {
            let output = describe(&order.lines, order.exit_code);
            let stall = order.stall_ms;
            format!("the loop allows an order that is not listed (stall {stall} ms): {output}")
        });
        let incomplete = self.incomplete.iter();
        let incomplete = incomplete.map(|why| format!("the loop's list is not complete: {why}"));
        let lines: Vec<String> = missing.chain(unlisted).chain(incomplete).collect();
        f.write_str(&lines.join("\n"))
    }
}

fn describe(lines: &[String], exit_code: i32) -> String {
    match exit_code {
        0 => format!("{lines:?}"),
        code => format!("{lines:?}, exit code {code}"),
    }
}
