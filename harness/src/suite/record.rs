//! Asks the Node engine for a case's orders, to store them or to check those that are stored.

use std::sync::Arc;
use std::time::Duration;

use loop_litmus_cases::{Case, List, WITNESSED_STALL_MS, Witnessed};
use loop_litmus_data::{Comparison, Limits, NoVerdict, Streams};
use loop_litmus_reference::Program;

use crate::engine::{Engine, NodeEngine, Place, SteeredNode, points_of};
use crate::error::{Error, Result};

/// A case with more says too little to be worth storing.
const MOST_ORDERS: usize = 50;

/// A search that is cut short must still have time for its first run.
const FIRST_RUN: Duration = Duration::from_secs(30);

/// What one search on one Node found.
pub struct Found {
    pub list: List,
    /// Why the list may lack an order.
    pub incomplete: Option<NoVerdict>,
    pub schedules: usize,
}

/// Lists what the program prints to standard output, which is all that a stored order holds.
pub fn search(program: &Program, node: &Arc<SteeredNode>, timeout: Duration) -> Result<Found> {
    let comparison = Comparison::default();
    let place = Place::Fresh { jobs: 1 };
    let mut engine = NodeEngine::new(node.clone(), program, &comparison, place);
    let calmest = engine.survey(FIRST_RUN)?.calmest?;
    let exploration = engine.orders(&Limits {
        max_stall_ms: Some(WITNESSED_STALL_MS),
        max_orders: MOST_ORDERS,
        timeout,
        ..Limits::default()
    });
    let mut list = List {
        releases: Vec::from_iter(node.identity.node.clone()),
        complete: exploration.incomplete.is_none(),
        orders: Vec::new(),
    };
    for order in [&calmest].into_iter().chain(&exploration.orders) {
        let run = engine.follow(points_of(&order.schedule)?, FIRST_RUN)?;
        let printed = run.order(Streams::Stdout, &comparison);
        list.add(&[(printed.lines, printed.exit_code)]);
    }
    if loop_litmus_process::interrupted() {
        return Err(Error::Interrupted);
    }
    Ok(Found {
        list,
        incomplete: exploration.incomplete,
        schedules: engine.last_search().schedules,
    })
}

impl Found {
    /// The case with this list in place of any that it had for the release.
    pub fn store_in(&self, case: &mut Case) {
        let witnessed = case.witnessed.get_or_insert_default();
        for release in &self.list.releases {
            witnessed.set(release, self.list.complete, self.list.orders.clone());
        }
    }

    /// How the search refutes a stored list. One that is cut short can only find an order too many.
    pub fn faults_of(&self, witnessed: &Witnessed, stored: &List) -> Vec<String> {
        let lacked = |ours: &List, theirs: &List, what: &str| -> Vec<String> {
            let orders = ours.orders.iter().filter(|o| !theirs.orders.contains(o));
            let fault = |(lines, code): &(_, _)| format!("{what}: {lines:?}, exit code {code}");
            orders.map(fault).collect()
        };
        let mut faults = Vec::new();
        if witnessed.is_closed(stored) {
            faults.extend(lacked(&self.list, stored, "printed, but not stored"));
        }
        if self.list.complete {
            faults.extend(lacked(
                stored,
                &self.list,
                "stored, but no schedule prints it",
            ));
        }
        faults
    }
}
