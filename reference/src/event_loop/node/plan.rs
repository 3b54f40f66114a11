//! What a profile makes of the loop. Every break that moves a phase does so here.

use loop_litmus_data::semantics::{Break, Breaks};
use loop_litmus_data::{ModuleType, Profile};

use super::phases::{Phase, iteration};

pub(super) struct Plan {
    pub phases: Vec<Phase>,
    pub pending_rounds_after_poll: u8,
    pub main_runs_in_poll: bool,
    pub tests_life_after_timers: bool,
    pub dead_loop_runs_timers: bool,
    pub accepts_once_a_poll: bool,
    pub hang_up_ends_short_read: bool,
    pub has_completion_port: bool,
    pub is_old_process: bool,
    pub breaks: Breaks,
}

impl Plan {
    pub fn new(profile: &Profile, module_type: ModuleType) -> Self {
        let node = &profile.node;
        let mut plan = Self {
            phases: iteration(node),
            pending_rounds_after_poll: node.pending_rounds_after_poll,
            main_runs_in_poll: module_type == ModuleType::EsModule && node.module_runs_in_poll,
            tests_life_after_timers: node.tests_life_after_timers,
            dead_loop_runs_timers: node.dead_loop_runs_timers,
            accepts_once_a_poll: node.sockets.accepts_once_a_poll
                || node.system.has_completion_port,
            hang_up_ends_short_read: node.sockets.hang_up_ends_short_read
                && node.system.poll_reports_hang_ups,
            has_completion_port: node.system.has_completion_port,
            is_old_process: node.is_old_process,
            breaks: profile.breaks,
        };
        plan.apply_breaks();
        plan
    }

    pub fn place_of(&self, phase: Phase) -> usize {
        let place = self.phases.iter().position(|other| *other == phase);
        place.expect("no break removes a phase that is looked for")
    }

    /// The phase that makes the callbacks of what poll found.
    pub fn delivering_phase(&self) -> Phase {
        match (self.has_completion_port, self.pending_rounds_after_poll) {
            (false, _) => Phase::Poll,
            (true, 0) => Phase::Pending,
            (true, _) => Phase::PendingAgain,
        }
    }

    fn apply_breaks(&mut self) {
        if self.breaks.has(Break::PendingOnlyAfterPoll) {
            self.phases.remove(self.place_of(Phase::Pending));
            self.pending_rounds_after_poll = self.pending_rounds_after_poll.max(1);
        }
        if self.breaks.has(Break::TimersBeforeCheck) {
            self.phases
                .insert(self.place_of(Phase::Check), Phase::Timers);
        }
        if self.breaks.has(Break::CloseBeforeCheck) {
            self.phases.remove(self.place_of(Phase::Close));
            self.phases
                .insert(self.place_of(Phase::Check), Phase::Close);
        }
        if self.breaks.has(Break::PortsAfterCheck) {
            self.phases
                .insert(self.place_of(Phase::Check) + 1, Phase::Ports);
        }
    }
}
