//! What differs between the browser's profiles: the standards alone, or the standards or Chromium.

use serde::Serialize;

/// The APIs' JavaScript reads it as `host.browser`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserBehaviour {
    pub standard: Clauses,
    /// Whether a run may follow [`Clauses::CHROMIUM`] in place of `standard`.
    pub allows_chromium: bool,
}

impl BrowserBehaviour {
    pub(super) const STANDARD_OR_CHROMIUM: Self = Self {
        // Followed to the letter, this clause gives a second order to almost any script that
        // builds a node before it observes one.
        standard: Clauses {
            any_mutation_queues_observers: false,
            ..Clauses::STANDARD
        },
        allows_chromium: true,
    };

    pub(super) const STANDARD_ALONE: Self = Self {
        standard: Clauses::STANDARD,
        allows_chromium: false,
    };
}

/// The clauses of the standards that Chromium departs from. True is what the standard says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Clauses {
    pub error_follows_checkpoint: bool,
    pub interval_restarts_after_callback: bool,
    pub microtask_resets_nesting: bool,
    pub ports_share_queue: bool,
    pub closed_port_keeps_messages: bool,
    pub observers_in_mutation_order: bool,
    pub any_mutation_queues_observers: bool,
}

impl Clauses {
    pub const CHROMIUM: Self = Self::all(false);
    const STANDARD: Self = Self::all(true);

    const fn all(holds: bool) -> Self {
        Self {
            error_follows_checkpoint: holds,
            interval_restarts_after_callback: holds,
            microtask_resets_nesting: holds,
            ports_share_queue: holds,
            closed_port_keeps_messages: holds,
            observers_in_mutation_order: holds,
            any_mutation_queues_observers: holds,
        }
    }
}
