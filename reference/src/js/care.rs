//! How closely a program's runs are watched.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use loop_litmus_data::Profile;

use crate::Program;
use crate::examined::Standing;

/// The generator keeps promises that a user's script does not, and so spares us most of the care.
#[derive(Clone)]
pub(crate) struct Care {
    /// Whether each execution needs an engine that no other has touched.
    pub needs_own_engine: bool,
    /// Whether a twin run must show what the clock and the dice were read for.
    pub needs_twin: bool,
    /// Whether its text may hold anything: errors, newer syntax, unexamined features.
    pub distrusts_source: bool,
    /// Gathers every feature that a run touches, in place of doubting any.
    pub touched: Option<Rc<RefCell<BTreeSet<String>>>>,
}

impl Care {
    pub fn of(program: &Program) -> Self {
        let is_users = !program.is_generated;
        Self {
            needs_own_engine: is_users,
            needs_twin: is_users,
            distrusts_source: is_users,
            touched: None,
        }
    }

    /// Whether a run must say when it touches this feature.
    pub fn watches(&self, feature: &str, profile: &Profile) -> bool {
        self.touched.is_some() || Standing::of(feature, profile) != Standing::Examined
    }
}
