//! Asks the Node engine for a case's orders, to store them or to check those that are stored.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use loop_litmus_cases::{Case, List, WITNESSED_STALL_MS};
use loop_litmus_data::{Comparison, Limits, NoVerdict, Profile, Streams};
use loop_litmus_reports::amend;
use loop_litmus_reports::text::counted;

use super::staged;
use crate::engine::{Engine, NodeEngine, Place, SteeredNode, points_of};
use crate::error::{Error, Result};

/// A case with more says too little to be worth storing.
const MOST_ORDERS: usize = 50;

/// A search that is cut short must still have time for its first run.
const FIRST_RUN: Duration = Duration::from_secs(30);

/// What one search on one Node found.
pub struct Found {
    release: String,
    profile: Profile,
    list: List,
    /// Why the list may lack an order.
    incomplete: Option<NoVerdict>,
    schedules: usize,
}

/// Lists what the case prints to standard output, which is all that a stored order holds.
pub fn search(case: &Case, nodes: &[Arc<SteeredNode>], timeout: Duration) -> Result<Vec<Found>> {
    nodes
        .iter()
        .map(|it| search_on(case, it, timeout))
        .collect()
}

/// Puts the lists in the case's file, in place of any that it had for those releases.
pub fn store(case: &Case, searches: &[Found]) -> Result<()> {
    let mut changed = case.clone();
    let lists = changed.witnessed.get_or_insert_default();
    for Found { release, list, .. } in searches {
        lists.set(release, list.complete, list.orders.clone());
    }
    Ok(amend(
        &case.path,
        &case.source,
        &changed.with_stored_orders(),
    )?)
}

fn search_on(case: &Case, node: &Arc<SteeredNode>, timeout: Duration) -> Result<Found> {
    let (_folder, program) = staged(case, &node.profile)?;
    let comparison = Comparison::default();
    let place = Place::Fresh { jobs: 1 };
    let mut engine = NodeEngine::new(node.clone(), &program, &comparison, place);
    let calmest = engine.survey(FIRST_RUN)?.calmest?;
    let exploration = engine.orders(&Limits {
        max_stall_ms: Some(WITNESSED_STALL_MS),
        max_orders: MOST_ORDERS,
        timeout,
        ..Limits::default()
    });
    let mut list = List {
        releases: Vec::new(),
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
        release: node.identity.version.clone(),
        profile: node.profile.clone(),
        list,
        incomplete: exploration.incomplete,
        schedules: engine.last_search().schedules,
    })
}

impl Found {
    /// How the search refutes the stored list. One that is cut short can only find an order too many.
    pub fn faults_of(&self, case: &Case) -> Vec<String> {
        let lists = case.witnessed.clone().unwrap_or_default();
        let own = lists.of_release(&self.release).cloned();
        let Some(stored) = &own.or_else(|| lists.under(&self.profile)) else {
            return vec![format!("no orders are stored for {}", self.profile.name)];
        };
        let lacked = |ours: &List, theirs: &List, what: &str| -> Vec<String> {
            let orders = ours.orders.iter().filter(|o| !theirs.orders.contains(o));
            let fault = |(lines, code): &(_, _)| format!("{what}: {lines:?}, exit code {code}");
            orders.map(fault).collect()
        };
        let mut faults = Vec::new();
        if lists.is_closed(stored) {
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

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let orders = counted(self.list.orders.len(), "order");
        let schedules = counted(self.schedules, "schedule");
        let extent = (self.incomplete.as_ref()).map_or("complete".to_owned(), NoVerdict::to_string);
        write!(
            f,
            "Node {}: {orders} in {schedules}; {extent}",
            self.release
        )
    }
}
