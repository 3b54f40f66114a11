//! What the timers ask of the clock, so that a trace can put it in words.

use crate::event_loop::Id;

/// What an undecided timers phase is asking about.
pub(super) enum Question {
    /// Which of these timers is due first.
    FirstOf(Vec<Id>),
    /// Whether the next timer of a list is due too.
    AlsoDue(Id),
    /// Whether a millisecond has passed since libuv's timer was set again.
    Held(Option<Id>),
    /// Whether the deadline of a cleared timer has come.
    Cleared,
    WokeForTimer,
}
