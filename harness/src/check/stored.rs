//! Judges an output by a case's stored orders, with no engine and no Node.

use std::collections::BTreeSet;

use loop_litmus_cases::{Case, List, WITNESSED_STALL_MS, Witnessed};
use loop_litmus_data::{
    Comparison, Ending, EngineName, NoVerdict, Observation, Order, Profile, Schedule, Verdict,
    Violation,
};
use loop_litmus_reports::{Cell, ListMismatch, Output};

use crate::runtime::{Family, Run, Runtime};

const STDERR_LINES_SHOWN: usize = 8;

/// A case's orders under one profile.
pub struct Stored<'a> {
    witnessed: &'a Witnessed,
    list: List,
    orders: Vec<Order>,
}

impl<'a> Stored<'a> {
    pub fn of(case: &'a Case, profile: &Profile) -> Option<Self> {
        let witnessed = case.witnessed.as_ref()?;
        let list = witnessed.under(profile)?;
        Some(Self {
            witnessed,
            orders: list.as_orders(),
            list,
        })
    }

    /// Puts the orders in a cell that has no outputs yet.
    pub fn list_in(&self, cell: &mut Cell) {
        cell.orders.clone_from(&self.orders);
        cell.orders_complete = self.witnessed.is_closed(&self.list);
    }

    /// Adds one run of a runtime to its cell.
    pub fn record(&self, cell: &mut Cell, runtime: &Runtime, run: &Run) {
        let (identity, seen) = (&runtime.identity, &run.observation);
        let own_major = identity.profile().and_then(|(own, _)| own.node_major());
        let runs_on_its_node =
            identity.family == Family::Node && own_major == runtime.profile.node_major();
        let release = identity.node.as_deref().unwrap_or_default();
        let verdict = match (self.verdict(seen), &seen.ending) {
            (legal @ Verdict::Legal(_), _) => legal,
            (other, _) if !runs_on_its_node => other,
            // What Node prints is legal. It is the list that may be at fault.
            (_, Ending::Exited(code)) if identity.is_node_itself => {
                self.remark_on_the_list(cell, release, seen);
                Verdict::Legal(Order {
                    is_stored: true,
                    ..Order::new(seen.lines.clone(), *code, Schedule::default())
                })
            }
            _ if identity.is_node_itself => Verdict::None(NoVerdict::inconclusive(
                "Node itself did not come to an end; raise --timeout",
            )),
            _ if self.witnessed.of_release(release).is_none() => Verdict::None(
                NoVerdict::inconclusive(format!("no orders of Node {release} are stored")),
            ),
            (other, _) => other,
        };
        let is_new = !cell.outputs.iter().any(|output| output.lines == seen.lines);
        if is_new && seen.ending != Ending::Exited(0) && !matches!(verdict, Verdict::Legal(_)) {
            let stderr = anstream::adapter::strip_str(&run.stderr).to_string();
            let lines = stderr.lines().filter(|line| !line.trim().is_empty());
            let notes = lines.map(|line| format!("stderr: {line:.200}"));
            cell.notes.extend(notes.take(STDERR_LINES_SHOWN));
        }
        cell.record(self.output(seen, 1, &verdict));
    }

    fn remark_on_the_list(&self, cell: &mut Cell, release: &str, seen: &Observation) {
        let own = self.witnessed.of_release(release);
        if own.is_some_and(|list| self.witnessed.is_closed(list)) {
            let ListMismatch { only_legal, .. } = cell.mismatch.get_or_insert_default();
            if !only_legal.contains(&seen.lines) {
                only_legal.push(seen.lines.clone());
            }
            return;
        }
        let note = format!("Node {release} printed an order that is not among those stored");
        if !cell.notes.contains(&note) {
            cell.notes.push(note);
        }
    }

    pub fn output(&self, seen: &Observation, count: u32, verdict: &Verdict) -> Output {
        let mut output = Output::new(seen, count, verdict);
        output.engine = EngineName::Node;
        if let Some(violation) = output.ruling.violation_mut() {
            violation.searched = Some(self.basis());
        }
        output
    }

    /// Why there is no other order.
    fn basis(&self) -> String {
        let releases = self.list.releases.join(", ");
        match &self.witnessed.no_other_order {
            Some(why) if !self.list.complete => {
                format!(
                    "Node {releases} never printed this, and by the case's argument cannot: {why}"
                )
            }
            _ => format!("every schedule of Node {releases} was tried, and none printed this"),
        }
    }

    pub fn verdict(&self, seen: &Observation) -> Verdict {
        let lines = seen.compared_lines(false, &Comparison::default());
        let ends_as = |order: &Order| {
            seen.ending == Ending::Unknown || seen.ending == Ending::Exited(order.exit_code)
        };
        if let Some(order) = self.orders.iter().find(|o| o.lines == lines && ends_as(o)) {
            return Verdict::Legal(order.clone());
        }
        let doubt = if !self.witnessed.is_closed(&self.list) {
            "this is none of the stored orders, but their list is not complete".to_owned()
        } else if is_slow(seen) {
            format!("the run took more than the {WITNESSED_STALL_MS} ms for which the list holds")
        } else {
            return Verdict::Violation(self.departure(lines));
        };
        Verdict::None(NoVerdict::inconclusive(doubt))
    }

    /// Whether the run has no verdict for its length alone.
    pub fn is_too_slow(&self, seen: &Observation) -> bool {
        is_slow(seen) && !matches!(self.verdict(seen), Verdict::Legal(_))
    }

    /// Where the lines leave every stored order.
    fn departure(&self, observed: Vec<String>) -> Violation {
        let shared = |order: &Order| {
            let pairs = order.lines.iter().zip(&observed);
            pairs.take_while(|(legal, seen)| legal == seen).count()
        };
        let line = self.orders.iter().map(shared).max().unwrap_or(0);
        let nearest: Vec<&Order> = self.orders.iter().filter(|o| shared(o) == line).collect();
        let next: BTreeSet<_> = nearest.iter().filter_map(|o| o.lines.get(line)).collect();
        let ended = nearest.iter().filter(|order| order.lines.len() == line);
        let exits: BTreeSet<_> = ended.map(|order| order.exit_code).collect();
        Violation {
            line,
            expected_lines: next.into_iter().cloned().collect(),
            expected_exits: exits.into_iter().collect(),
            nearest: nearest.first().copied().cloned(),
            bound: None,
            found_queue: None,
            expected_queue: None,
            observed,
        }
    }
}

/// Whether the run may have stalled for longer than the lists allow for.
fn is_slow(seen: &Observation) -> bool {
    seen.ending != Ending::Hung && seen.elapsed_ms.is_some_and(|ms| ms > WITNESSED_STALL_MS)
}
