//! What outputs are judged under, whatever the program.

use loop_litmus_data::{Comparison, Limits, Profile};

use super::virtual_clock;
use crate::engine::{EngineChoice, Engines};
use crate::runtime::Runtime;

#[derive(Clone, Debug)]
pub struct Terms {
    pub profile: Profile,
    pub limits: Limits,
    pub comparison: Comparison,
    pub engines: Engines,
    /// Whether a violation of the model's is put to real Node before it stands.
    pub cross_examines: bool,
    /// Whether timers are fake, which bounds the stalls of a program that waits for nothing else.
    pub has_virtual_clock: bool,
}

impl Terms {
    /// The model alone, within the usual limits.
    pub fn new(profile: &Profile) -> Self {
        Self {
            profile: profile.clone(),
            limits: Limits::default(),
            comparison: Comparison::default(),
            engines: Engines::default(),
            cross_examines: false,
            has_virtual_clock: false,
        }
    }

    /// A runtime's own profile and clock, with the user's limits and engines.
    pub fn for_runtime(runtime: &Runtime, limits: &Limits, engines: &Engines) -> Self {
        Self {
            limits: limits.clone(),
            has_virtual_clock: runtime.has_virtual_clock(),
            engines: engines.for_runtime(runtime),
            ..Self::new(&runtime.profile)
        }
    }

    pub(super) fn for_source(&self, source: &str) -> Self {
        let mut terms = self.clone();
        if self.has_virtual_clock && self.limits.max_stall_ms.is_none() {
            terms.limits.max_stall_ms = virtual_clock::bound_for(source);
        }
        terms
    }

    pub fn by(&self, choice: EngineChoice) -> Self {
        let mut terms = self.clone();
        terms.engines.choice = choice;
        terms
    }

    /// For a loop with some rule broken. It only sorts outputs, so it gets less work.
    pub fn under_broken(&self, profile: Profile) -> Self {
        let mut terms = self.by(EngineChoice::Model);
        (terms.profile, terms.cross_examines) = (profile, false);
        terms.limits.budget /= 20;
        terms
    }
}
