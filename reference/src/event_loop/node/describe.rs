//! Node's loop in words, for traces.

use super::phases::Phase;
use super::question::Question;
use super::timers_phase::TimersPart;
use super::{NodeLoop, Stage};
use crate::event_loop::{Id, Namer};
use crate::world::{Answer, Finished, Polled};

impl NodeLoop {
    pub(super) fn phase_name(&self) -> &'static str {
        match self.stage {
            Stage::Main | Stage::AfterMain if self.plan.main_runs_in_poll => "poll",
            Stage::Main | Stage::AfterMain | Stage::Enter => "main",
            Stage::OpeningTimers | Stage::TimersOfDeadLoop => "timers",
            Stage::Iterating(at) => match self.plan.phases[at] {
                Phase::PendingAgain if self.plan.has_completion_port => "poll",
                Phase::Timers | Phase::TestLife => "timers",
                Phase::Pending | Phase::PendingAgain | Phase::IdleAndPrepare => "pending",
                Phase::Poll | Phase::Ports => "poll",
                Phase::Check => "check",
                Phase::Close => "close",
            },
            Stage::BeforeExit | Stage::AfterBeforeExit | Stage::Revive => "beforeExit",
            Stage::Exit => "exit",
        }
    }

    pub(super) fn queue_contents(&self) -> Vec<(&'static str, Vec<Id>)> {
        vec![
            ("timers", self.timers.waiting()),
            ("pending", self.pending.waiting()),
            ("messages", self.ports.waiting()),
            ("immediates", self.immediates.waiting()),
            ("closing", self.closing.waiting()),
        ]
    }

    pub(super) fn describe_race(&self, answer: Answer, name: Namer) -> String {
        let iteration = *self.iteration;
        if let (Answer::Choice(choice), Some(visit)) = (answer, self.visit) {
            return visit.describe_read(choice, name);
        }
        if let Answer::Choice(choice) = answer
            && let Some(words) =
                (self.describe_request(choice, name)).or_else(|| self.describe_completion(choice))
        {
            return words;
        }
        match answer {
            Answer::Polled(Polled::Socket { id, .. }) => {
                format!(
                    "the poll of iteration {iteration} reported {} next",
                    name(id)
                )
            }
            Answer::Polled(Polled::WakeUp) => {
                format!("the poll of iteration {iteration} turned to the pool and the ports next")
            }
            Answer::Polled(Polled::Nothing) => {
                format!("nothing more had reached a socket by the poll of iteration {iteration}")
            }
            Answer::Due(due) => self.describe_timers(due, name),
            Answer::Finished(Some(Finished::Last(id))) => {
                format!(
                    "{} had finished by the poll of iteration {iteration}",
                    name(id)
                )
            }
            Answer::Finished(Some(Finished::Inner(id))) => {
                format!(
                    "a step of {} had finished by the poll of iteration {iteration}",
                    name(id)
                )
            }
            Answer::Finished(None) => {
                format!("the pool had finished nothing more by the poll of iteration {iteration}")
            }
            // Only a broken loop has a choice among Node's own timers.
            Answer::Choice(choice) if self.timers_part != TimersPart::Node => {
                let (how_many, phase) = (if choice == 0 { "no" } else { "a" }, self.phase_name());
                format!(
                    "V8 ran {how_many} task of its own in the {phase} phase of iteration {iteration}"
                )
            }
            Answer::Choice(choice) | Answer::Turn { index: choice, .. } => {
                format!("the loop took choice {}", choice + 1)
            }
        }
    }

    fn describe_timers(&self, due: Option<usize>, name: Namer) -> String {
        let when = match (self.stage, *self.iteration) {
            (Stage::OpeningTimers | Stage::TimersOfDeadLoop, 0) => {
                "when the loop started".to_owned()
            }
            (Stage::OpeningTimers | Stage::TimersOfDeadLoop, _) => {
                "when the loop started again".to_owned()
            }
            (_, iteration) => format!("in the timers phase of iteration {iteration}"),
        };
        let was = if due.is_some() {
            "was already due"
        } else {
            "was not yet due"
        };
        match (self.timers.question(), due) {
            (Question::FirstOf(ids), Some(index)) if ids.len() > 1 => {
                format!("{} was the first due {when}", name(ids[index]))
            }
            (Question::FirstOf(ids), None) if ids.len() > 1 => {
                format!("no timer was yet due {when}")
            }
            (Question::FirstOf(ids), _) => {
                format!("{} {was} {when}", name(ids.first().copied().unwrap_or(0)))
            }
            (Question::AlsoDue(id), _) => format!("{} {was} {when}", name(id)),
            (Question::Held(id), None) => {
                format!(
                    "{} was held back {when}: under 1 ms had passed since the last pass",
                    name(id.unwrap_or(0))
                )
            }
            (Question::Held(_), Some(_)) => format!("1 ms had passed since the last pass {when}"),
            (Question::Cleared, _) => format!("{} {was} {when}", name(0)),
            (Question::WokeForTimer, Some(_)) => "poll blocked until a timer was due".to_owned(),
            (Question::WokeForTimer, None) => {
                "something woke poll before any timer was due".to_owned()
            }
        }
    }
}
