//! A case's stored orders as an engine: what the Node engine once listed, with no Node at hand.

use loop_litmus_cases::{Case, List, WITNESSED_STALL_MS, Witnessed};
use loop_litmus_data::{
    Comparison, Ending, EngineName, Exploration, Limits, NoVerdict, Observation, Order, Profile,
    Survey, System, Verdict, Violation,
};

use super::Engine;
use super::departure::departing_from;

const OPEN_LIST: &str = "this is none of the stored orders, but their list is not complete";

/// A case's orders under one profile.
pub struct StoredOrders {
    pub all: Witnessed,
    list: List,
    orders: Vec<Order>,
    system: System,
}

impl StoredOrders {
    pub fn of(case: &Case, profile: &Profile) -> Option<Self> {
        let all = case.witnessed.as_ref()?.on(profile.system());
        let list = all.under(profile)?;
        let orders = list.as_orders();
        Some(Self {
            all,
            list,
            orders,
            system: profile.system(),
        })
    }

    /// Only standard output is stored, and no time.
    pub fn survey(&self) -> Survey {
        let none = || NoVerdict::inconclusive("the case stores no order");
        Survey {
            calmest: self.orders.first().cloned().ok_or_else(none),
            uses_stderr: false,
            writes: None,
            duration_ms: 0,
        }
    }

    /// Whether the run has no verdict for its length alone: it may have stalled for longer than
    /// the lists allow for.
    pub fn is_too_slow(&self, seen: &Observation) -> bool {
        seen.ending != Ending::Hung
            && seen.elapsed_ms.is_some_and(|ms| ms > WITNESSED_STALL_MS)
            && self.find(seen).is_none()
    }

    fn find(&self, seen: &Observation) -> Option<&Order> {
        let lines = compared(seen);
        let ends_as = |order: &Order| {
            seen.ending == Ending::Unknown || seen.ending == Ending::Exited(order.exit_code)
        };
        self.orders.iter().find(|o| o.lines == lines && ends_as(o))
    }

    /// Where the lines leave every stored order.
    fn departure(&self, observed: Vec<String>) -> Violation {
        let shared = |order: &Order| {
            let pairs = order.lines.iter().zip(&observed);
            pairs.take_while(|(legal, seen)| legal == seen).count()
        };
        let line = self.orders.iter().map(shared).max().unwrap_or(0);
        let nearest = self.orders.iter().filter(|order| shared(order) == line);
        departing_from(&nearest.cloned().collect::<Vec<_>>(), observed, line)
    }
}

fn compared(seen: &Observation) -> Vec<String> {
    seen.compared_lines(false, &Comparison::default())
}

impl Engine for StoredOrders {
    fn name(&self) -> EngineName {
        EngineName::Node
    }

    fn orders(&mut self, _: &Limits) -> Exploration {
        let is_open = !self.all.is_closed(&self.list);
        Exploration {
            orders: self.orders.clone(),
            incomplete: is_open.then(|| NoVerdict::inconclusive(OPEN_LIST)),
            notes: Vec::new(),
        }
    }

    fn verdict(&mut self, seen: &Observation, _: &Limits) -> Verdict {
        let reason = if let Some(order) = self.find(seen) {
            return Verdict::Legal(order.clone());
        } else if self.system != System::Linux {
            format!(
                "this is none of the stored orders, but those are Linux's, and not {}'s",
                self.system
            )
        } else if seen.ending.is_fault() {
            return Verdict::Violation(self.departure(compared(seen)));
        } else if !self.all.is_closed(&self.list) {
            OPEN_LIST.to_owned()
        } else if self.is_too_slow(seen) {
            format!("the run took more than the {WITNESSED_STALL_MS} ms for which the list holds")
        } else {
            return Verdict::Violation(self.departure(compared(seen)));
        };
        Verdict::None(NoVerdict::inconclusive(reason))
    }

    /// Says why there is no other order.
    fn annotate(&self, found: &mut loop_litmus_reports::Violation, _: &Observation, _: &Limits) {
        let releases = self.list.releases.join(", ");
        found.searched = Some(match &self.all.no_other_order {
            Some(why) if !self.list.complete => format!(
                "Node {releases} never printed this, and by the case's argument cannot: {why}"
            ),
            _ => format!("every schedule of Node {releases} was tried, and none printed this"),
        });
    }
}
