//! What real Node printed for a case that the model cannot run, by release.

use loop_litmus_data::{Evidence, Order, Profile, Schedule, System};

/// A list holds every order that needs at most this much stall. It is far more than a short script
/// takes, and less than the timers of five seconds that servers and agents set for themselves.
pub const WITNESSED_STALL_MS: u64 = 3000;

/// A case's stored orders.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witnessed {
    /// Why Node can print nothing else, for the lists that no search could finish.
    pub no_other_order: Option<String>,
    pub lists: Vec<List>,
}

/// The orders that some releases of Node printed under steering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    /// Such as "24.16.0".
    pub releases: Vec<String>,
    /// Whether the search ran out of schedules, with everything under its control.
    pub complete: bool,
    /// Each as lines and an exit code, calmest first.
    pub orders: Vec<(Vec<String>, i32)>,
}

/// The numbers of a release such as "24.16.0".
pub(crate) fn numbers(release: &str) -> Option<[u32; 3]> {
    let parts: Option<Vec<u32>> = release.split('.').map(|part| part.parse().ok()).collect();
    parts?.try_into().ok()
}

impl Witnessed {
    pub fn of_release(&self, release: &str) -> Option<&List> {
        let mut lists = self.lists.iter();
        lists.find(|list| list.releases.iter().any(|own| own == release))
    }

    /// What the lists say of a system. They were made on Linux, so elsewhere they rule out nothing.
    pub fn on(&self, system: System) -> Self {
        let mut lists = self.clone();
        if system != System::Linux {
            lists.no_other_order = None;
            lists
                .lists
                .iter_mut()
                .for_each(|list| list.complete = false);
        }
        lists
    }

    /// The lists of every release of a profile's major version, as one.
    pub fn under(&self, profile: &Profile) -> Option<List> {
        let major = profile.node_major()?;
        let is_of_it = |release: &&String| numbers(release).is_some_and(|n| n[0] == major);
        let mut joined = List {
            releases: Vec::new(),
            complete: true,
            orders: Vec::new(),
        };
        for list in &self.lists {
            let releases: Vec<_> = list.releases.iter().filter(is_of_it).cloned().collect();
            if !releases.is_empty() {
                joined.releases.extend(releases);
                joined.complete &= list.complete;
                joined.add(&list.orders);
            }
        }
        (!joined.releases.is_empty()).then_some(joined)
    }

    /// Whether an output that a list lacks is impossible.
    pub fn is_closed(&self, list: &List) -> bool {
        list.complete || self.no_other_order.is_some()
    }

    /// Replaces what is stored for a release. Releases that agree share a list.
    pub fn set(&mut self, release: &str, complete: bool, orders: Vec<(Vec<String>, i32)>) {
        for list in &mut self.lists {
            list.releases.retain(|own| own != release);
        }
        self.lists.retain(|list| !list.releases.is_empty());
        let agrees = |list: &&mut List| {
            let has_all = orders.iter().all(|order| list.orders.contains(order));
            list.complete == complete && list.orders.len() == orders.len() && has_all
        };
        match self.lists.iter_mut().find(agrees) {
            Some(list) => {
                list.releases.push(release.to_owned());
                list.releases.sort_by_key(|own| numbers(own));
            }
            None => self.lists.push(List {
                releases: vec![release.to_owned()],
                complete,
                orders,
            }),
        }
        (self.lists).sort_by_key(|list| list.releases.first().and_then(|own| numbers(own)));
    }
}

impl List {
    /// Adds those of the orders that it lacks.
    pub fn add(&mut self, orders: &[(Vec<String>, i32)]) {
        for order in orders {
            if !self.orders.contains(order) {
                self.orders.push(order.clone());
            }
        }
    }

    /// A schedule holds for one build of Node only, so none is stored.
    pub fn as_orders(&self) -> Vec<Order> {
        let order = |(lines, exit_code): &(Vec<String>, i32)| Order {
            evidence: Evidence::Witnessed,
            is_stored: true,
            ..Order::new(lines.clone(), *exit_code, Schedule::default())
        };
        self.orders.iter().map(order).collect()
    }
}
