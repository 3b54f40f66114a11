//! The browser's loop in words, for traces.

use super::choice::Candidate;
use super::{BrowserLoop, Stage};
use crate::event_loop::web_protocol::{Pause, Source, TimerKind};
use crate::event_loop::{Id, Namer};
use crate::world::{Answer, Ready};

impl BrowserLoop {
    pub(super) fn queue_contents(&self) -> Vec<(&'static str, Vec<Id>)> {
        let mut timers: Vec<_> = self.timers.all().collect();
        timers.sort_by_key(|timer| timer.serial);
        let tasks = |is_wanted: fn(Source) -> bool| {
            let mut tasks: Vec<_> = self
                .tasks
                .all()
                .filter(|task| is_wanted(task.source))
                .collect();
            tasks.sort_by_key(|task| task.serial);
            tasks.iter().map(|task| task.id).collect()
        };
        vec![
            ("timers", timers.iter().map(|timer| timer.id).collect()),
            (
                "messages",
                tasks(|source| source != Source::DomManipulation),
            ),
            (
                "rejections",
                tasks(|source| source == Source::DomManipulation),
            ),
            (
                "frames",
                self.running_frame
                    .iter()
                    .chain(&self.frame_callbacks)
                    .copied()
                    .collect(),
            ),
        ]
    }

    pub(super) fn describe_race(&self, answer: Answer, name: Namer) -> String {
        match answer {
            Answer::Turn { index, .. } => self.describe_turn(index, name),
            Answer::Choice(0) => format!("{} as in Chromium", self.disputed_matter(name)),
            _ => format!("{} as the standard says", self.disputed_matter(name)),
        }
    }

    fn describe_turn(&self, index: usize, name: Namer) -> String {
        match self.candidates().get(index) {
            Some((Candidate::Timer(timer), _)) => {
                format!("the browser took {} next", name(timer.id))
            }
            Some((Candidate::Task(task), _)) => format!("the browser took {} next", name(task.id)),
            Some((Candidate::Frame, Ready::By { hurries: true, .. })) => {
                "the browser rendered a frame at once".to_owned()
            }
            Some((Candidate::Frame | Candidate::RestOfFrame, _)) => {
                "the browser rendered a frame next".to_owned()
            }
            Some((Candidate::Microtasks, _)) | None => {
                "the browser ran its microtasks next".to_owned()
            }
        }
    }

    fn disputed_matter(&self, name: Namer) -> String {
        match (self.stage, self.pause) {
            (Stage::Starting(timer), _) if timer.kind == TimerKind::Interval => {
                format!("{} repeated", name(timer.id))
            }
            (Stage::Starting(timer), _) => format!("the nesting of {} was counted", name(timer.id)),
            _ if self.observers_wait => "the mutation observers were ordered".to_owned(),
            (_, Some(Pause::Error)) => "the exception was reported".to_owned(),
            _ => "the ports' messages were queued".to_owned(),
        }
    }
}
