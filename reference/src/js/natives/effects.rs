//! What JavaScript can ask of a loop: `host.loop` in Node, and `host.page` in a browser.

use super::{Body, Native, Reply};
use crate::event_loop::{Effect, FRAME_MS, Id, Pause, Source, TimerKind, WebEffect};
use crate::js::Event;

pub(super) const NODE: &[(&str, Body)] = &[
    ("startTimer", start_timer),
    ("clearTimer", |n| ask(n, Effect::ClearTimer(n.arg(0)?))),
    ("refTimer", |n| {
        ask(n, Effect::RefTimer(n.arg(0)?, n.flag(1)))
    }),
    ("setImmediate", |n| ask(n, Effect::SetImmediate(n.arg(0)?))),
    ("clearImmediate", |n| {
        ask(n, Effect::ClearImmediate(n.arg(0)?))
    }),
    ("refImmediate", |n| {
        ask(n, Effect::RefImmediate(n.arg(0)?, n.flag(1)))
    }),
    ("defer", |n| ask(n, Effect::Defer(n.arg(0)?))),
    ("cancelDeferred", |n| {
        ask(n, Effect::CancelDeferred(n.arg(0)?))
    }),
    ("close", |n| ask(n, Effect::Close(n.arg(0)?))),
    ("openChannel", |n| {
        ask(n, Effect::OpenChannel(n.arg(0)?, n.arg(1)?))
    }),
    ("post", |n| ask(n, Effect::Post(n.arg(0)?))),
    ("startPort", |n| {
        ask(n, Effect::StartPort(n.arg(0)?, n.flag(1)))
    }),
    ("refPort", |n| ask(n, Effect::RefPort(n.arg(0)?, n.flag(1)))),
    ("closePort", |n| ask(n, Effect::ClosePort(n.arg(0)?))),
];

pub(super) const BROWSER: &[(&str, Body)] = &[
    ("startTimeout", |n| start_web_timer(n, TimerKind::Timeout)),
    ("startInterval", |n| start_web_timer(n, TimerKind::Interval)),
    ("startSignalTimer", |n| {
        start_web_timer(n, TimerKind::Signal)
    }),
    ("clearTimer", |n| ask(n, Effect::ClearTimer(n.arg(0)?))),
    ("postToWindow", |n| queue(n, Source::PostedMessage)),
    ("postToPort", |n| queue(n, Source::Port(n.arg(1)?))),
    ("startPort", |n| ask(n, Effect::StartPort(n.arg(0)?, true))),
    ("closePort", |n| ask(n, Effect::ClosePort(n.arg(0)?))),
    ("listenToWindow", |n| {
        web(n, WebEffect::Listen(Source::PostedMessage, n.flag(0)))
    }),
    ("listenToPort", |n| {
        web(n, WebEffect::Listen(Source::Port(n.arg(0)?), n.flag(1)))
    }),
    ("queueDomTask", |n| queue(n, Source::DomManipulation)),
    ("withdrawDomTask", |n| {
        web(n, WebEffect::Withdraw(n.arg(0)?))
    }),
    ("requestFrame", |n| {
        note_due_in(n, n.arg(0)?, FRAME_MS);
        web(n, WebEffect::RequestFrame(n.arg(0)?))
    }),
    ("cancelFrame", |n| web(n, WebEffect::CancelFrame(n.arg(0)?))),
    ("rejected", |n| web(n, WebEffect::Rejected)),
    ("pauseAfterListener", |n| {
        web(n, WebEffect::Pause(Pause::Listener))
    }),
    ("pauseForError", |n| web(n, WebEffect::Pause(Pause::Error))),
    ("pauseForObservers", |n| {
        n.host.is_checkpoint_cut.set(true);
        web(n, WebEffect::Pause(Pause::ObserverOrder))
    }),
];

fn ask<'js>(n: &Native<'_, 'js>, effect: Effect) -> Reply<'js> {
    n.emit(Event::Loop(effect))
}

fn web<'js>(n: &Native<'_, 'js>, effect: WebEffect) -> Reply<'js> {
    ask(n, Effect::Web(effect))
}

fn queue<'js>(n: &Native<'_, 'js>, source: Source) -> Reply<'js> {
    web(n, WebEffect::Queue(source, n.arg(0)?))
}

/// Tells the clock that a simulated program reads.
fn note_due_in(n: &Native<'_, '_>, id: Id, ms: u32) {
    if let Some(clock) = n.host.state.borrow_mut().clock() {
        clock.timer_started(id, ms);
    }
}

fn start_timer<'js>(n: &Native<'_, 'js>) -> Reply<'js> {
    let (id, ms, repeats, refed) = (n.arg(0)?, n.arg(1)?, n.flag(2), n.flag(3));
    note_due_in(n, id, ms);
    ask(
        n,
        Effect::StartTimer {
            id,
            ms,
            repeats,
            refed,
        },
    )
}

fn start_web_timer<'js>(n: &Native<'_, 'js>, kind: TimerKind) -> Reply<'js> {
    let (id, ms) = (n.arg(0)?, n.arg(1)?);
    note_due_in(n, id, ms);
    web(n, WebEffect::StartTimer { id, ms, kind })
}
