//! The rows of the table that only a browser's programs draw on.

use super::Grower;
use super::table::{Row, row};
use crate::mix::Feature;
use crate::op::web::{Change, FirstMutation, Listening, Web, WebAction, WindowEvent};
use crate::op::{Action, Op};

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    row(Feature::Frames, 14, |_| Some(Op::Web(Web::Frame))),
    row(Feature::PostMessage, 9, |_| Some(Op::Web(Web::Post))),
    row(Feature::PostMessage, 2, |g| g.window_listener(WindowEvent::Message)),
    row(Feature::MessageChannel, 7, |g| g.port()),
    row(Feature::MessageChannel, 2, |g| g.web_act(WebAction::Listen)),
    row(Feature::MessageChannel, 6, |g| g.web_act(WebAction::Start)),
    row(Feature::MessageChannel, 1, |g| g.web_act(WebAction::CloseReceiver)),
    row(Feature::MessageChannel, 1, |g| g.web_act(WebAction::CloseSender)),
    row(Feature::Observers, 7, |g| Some(g.observer())),
    row(Feature::Observers, 12, |g| g.web_act(WebAction::Mutate)),
    row(Feature::Observers, 2, |g| g.web_act(WebAction::Listen)),
    row(Feature::Observers, 1, |g| g.web_act(WebAction::TakeRecords)),
    row(Feature::Emitters, 4, |_| Some(Op::EventTarget)),
    row(Feature::Emitters, 4, |g| g.web_act(WebAction::Listen)),
    row(Feature::Throws, 1, |g| g.window_listener(WindowEvent::Error)),
    row(Feature::Rejections, 1, |g| g.window_listener(WindowEvent::UnhandledRejection)),
    row(Feature::NestedTimers, 9, |g| g.nest()),
];

/// The listeners that open a program: the feature, and the percentage of its programs.
pub(super) const LISTENERS: [(Feature, WindowEvent, usize); 5] = [
    (Feature::PostMessage, WindowEvent::Message, 100),
    (Feature::PostMessage, WindowEvent::Message, 40),
    (Feature::Throws, WindowEvent::Error, 90),
    (Feature::Rejections, WindowEvent::UnhandledRejection, 95),
    (Feature::Rejections, WindowEvent::RejectionHandled, 80),
];

impl Grower<'_, '_> {
    fn web_act(&mut self, action: WebAction) -> Option<Op> {
        self.act(Action::Web(action))
    }

    fn window_listener(&self, event: WindowEvent) -> Option<Op> {
        let listener = Op::Web(Web::On(event));
        self.has_fewer_than(3, |op| *op == listener)
            .then_some(listener)
    }

    fn port(&mut self) -> Option<Op> {
        use Listening::*;
        self.has_fewer_than(4, |op| matches!(op, Op::Web(Web::Port(_))))
            .then(|| Op::Web(Web::Port(self.dice.pick(&[Handler, Handler, Listener]))))
    }

    fn observer(&mut self) -> Op {
        Op::Web(Web::Observer {
            change: self
                .dice
                .pick(&[Change::Text, Change::Attribute, Change::Children]),
            first: self.dice.pick(&[
                FirstMutation::Observed,
                FirstMutation::Observed,
                FirstMutation::Unobserved,
                FirstMutation::None,
            ]),
        })
    }

    /// To just short of the depth at which timers are clamped, or just past it.
    fn nest(&mut self) -> Option<Op> {
        self.has_fewer_than(1, |op| matches!(op, Op::Web(Web::Nest { .. })))
            .then(|| {
                Op::Web(Web::Nest {
                    depth: self.dice.pick(&[6, 6, 5, 7]),
                    ends_in_microtask: self.dice.percent(35),
                })
            })
    }
}
