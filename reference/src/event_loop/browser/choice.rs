//! Step 1 of the processing model: which tasks could be next.

use loop_litmus_data::semantics::Break;

use super::tasks::Task;
use super::timers::Timer;
use super::{BrowserLoop, Serial};
use crate::world::Ready;

#[derive(Clone, Copy, Debug)]
pub(super) enum Candidate {
    Timer(Timer),
    Task(Task),
    /// The rendering step.
    Frame,
    /// Only where a rule is broken: what should have run already.
    Microtasks,
    RestOfFrame,
}

impl BrowserLoop {
    /// Oldest first.
    pub(super) fn candidates(&self) -> Vec<(Candidate, Ready)> {
        let timers = if self.breaks.has(Break::AnyDueTimerFirst) {
            self.timers
                .all()
                .map(|timer| (*timer, timer.deadline))
                .collect()
        } else {
            self.timers.unblocked()
        };
        let mut all: Vec<(Serial, Candidate, Ready)> = Vec::new();
        all.extend(
            timers
                .into_iter()
                .map(|(timer, time)| (timer.serial, Candidate::Timer(timer), Ready::At(time))),
        );
        all.extend(
            self.ready_tasks()
                .into_iter()
                .map(|task| (task.serial, Candidate::Task(task), Ready::Now)),
        );
        if !self.running_frame.is_empty() {
            all.push((0, Candidate::RestOfFrame, Ready::Now));
        } else if let Some((serial, time)) = self.next_frame {
            // When the frame comes matters only to how long a timer has still to wait.
            let moments: &[bool] = if self.timers.is_empty() {
                &[false]
            } else {
                &[false, true]
            };
            all.extend(
                moments
                    .iter()
                    .map(|&hurries| (serial, Candidate::Frame, Ready::By { time, hurries })),
            );
        }
        if self.needs_checkpoint() {
            all.push((0, Candidate::Microtasks, Ready::Now));
        }
        all.sort_by_key(|(serial, ..)| *serial);
        all.into_iter()
            .map(|(_, candidate, ready)| (candidate, ready))
            .collect()
    }

    fn ready_tasks(&self) -> Vec<Task> {
        let clauses = self.clauses_so_far();
        let is_kept =
            |task: &Task| clauses.closed_port_keeps_messages || !self.tasks.is_closed(task);
        let mut tasks: Vec<Task> = self.tasks.heads().filter(is_kept).collect();
        if clauses.ports_share_queue {
            let oldest = tasks
                .iter()
                .filter(|task| task.is_for_a_port())
                .map(|task| task.serial)
                .min();
            tasks.retain(|task| !task.is_for_a_port() || Some(task.serial) == oldest);
        }
        tasks
    }

    /// Whether the standard and Chromium would offer different messages.
    pub(super) fn ports_are_in_dispute(&self) -> bool {
        let waiting: Vec<Task> = self.tasks.heads().filter(Task::is_for_a_port).collect();
        waiting.len() > 1 || waiting.iter().any(|task| self.tasks.is_closed(task))
    }
}
