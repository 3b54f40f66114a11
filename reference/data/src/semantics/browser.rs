//! The browser's profiles: the standards alone, and the standards or Chromium.

use serde::Serialize;

use super::{Platform, Profile};

/// Every flag is true in a browser; false is the break of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BrowserRules {
    pub checkpoint_follows_callback: bool,
    pub checkpoint_runs_out: bool,
    pub one_microtask_queue: bool,
    pub checkpoint_between_listeners: bool,
    pub dispatch_holds_microtasks: bool,
    pub timers_are_ordered: bool,
    pub nested_timers_are_clamped: bool,
    pub clear_reaches_due_timers: bool,
    pub message_is_task: bool,
    pub messages_in_order: bool,
    pub port_waits_for_start: bool,
    pub observer_is_microtask: bool,
    pub observer_batches: bool,
    pub observer_queued_at_first: bool,
    pub frame_is_one_step: bool,
    pub frame_callbacks_in_order: bool,
    pub checkpoint_between_frame_callbacks: bool,
    pub cancel_reaches_running_frame: bool,
    pub handled_rejection_is_dropped: bool,
    pub rejections_in_order: bool,
    pub rejection_handled_is_task: bool,
    pub standard: Clauses,
    /// Whether a run may follow [`Clauses::CHROMIUM`] in place of `standard`.
    pub allows_chromium: bool,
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

impl Default for BrowserRules {
    fn default() -> Self {
        Self {
            checkpoint_follows_callback: true,
            checkpoint_runs_out: true,
            one_microtask_queue: true,
            checkpoint_between_listeners: true,
            dispatch_holds_microtasks: true,
            timers_are_ordered: true,
            nested_timers_are_clamped: true,
            clear_reaches_due_timers: true,
            message_is_task: true,
            messages_in_order: true,
            port_waits_for_start: true,
            observer_is_microtask: true,
            observer_batches: true,
            observer_queued_at_first: true,
            frame_is_one_step: true,
            frame_callbacks_in_order: true,
            checkpoint_between_frame_callbacks: true,
            cancel_reaches_running_frame: true,
            handled_rejection_is_dropped: true,
            rejections_in_order: true,
            rejection_handled_is_task: true,
            // Followed to the letter, this clause gives a second order to almost any script that
            // builds a node before it observes one.
            standard: Clauses {
                any_mutation_queues_observers: false,
                ..Clauses::STANDARD
            },
            allows_chromium: true,
        }
    }
}

impl BrowserRules {
    /// Breaks a clause as Chromium does. That is no break where Chromium's way is legal.
    pub fn depart(&mut self, departure: fn(&mut Clauses)) {
        if !self.allows_chromium {
            departure(&mut self.standard);
        }
    }
}

impl Profile {
    pub fn browsers() -> [Self; 2] {
        [Self::browser(), Self::browser_by_the_standard()]
    }

    /// The letter of the standards, under which Chromium's departures are violations.
    pub fn browser_by_the_standard() -> Self {
        let mut profile = Self::browser();
        profile.name = "browser+standard".to_owned();
        profile.browser.standard = Clauses::STANDARD;
        profile.browser.allows_chromium = false;
        profile
    }

    /// Whether this is a browser's profile that allows Chromium's departures from the standards.
    pub fn allows_chromium(&self) -> bool {
        self.platform == Platform::Browser && self.browser.allows_chromium
    }
}
