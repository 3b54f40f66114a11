//! The loops, in plain Rust with no JavaScript in them.
//!
//! A loop is a state machine that its driver turns: [`EventLoop::step`] yields a [`Call`], the
//! driver runs it and hands back each [`Effect`] and then how it [`Returned`]. The state is plain
//! data, so the search can clone it at a fork and hash it to merge paths.

mod browser;
mod deadlines;
pub(crate) mod drain;
mod node;
mod protocol;
mod rejections;
mod socket_protocol;
#[cfg(test)]
mod tests;
mod web_protocol;

pub(crate) use browser::FRAME_MS;
pub(crate) use protocol::{Call, Effect, Returned, Step};
pub(crate) use socket_protocol::{SocketCall, SocketEffect};
pub(crate) use web_protocol::{Pause, Source, TimerKind, WebCall, WebEffect};

pub(crate) use crate::world::Id;
use loop_litmus_data::{ModuleType, Platform, Profile};

use crate::world::{Answer, Undecided, Unhashed, World};

/// Describes a callback for people, such as "the 1 ms timer of line 3".
pub(crate) type Namer<'a> = &'a dyn Fn(Id) -> String;

pub(crate) trait EventLoop {
    /// Takes one small step. It asks the world at most one question, before it changes anything,
    /// so after [`Undecided`] it can be cloned and stepped again with each answer.
    fn step(&mut self, world: &mut dyn World) -> Result<Step, Undecided>;

    /// Takes in something that the running callback did.
    fn apply(&mut self, effect: &Effect, world: &mut dyn World);

    /// Ends the call that `step` yielded.
    fn returned(&mut self, returned: Returned, world: &mut dyn World);

    /// The iteration and the phase, for a trace.
    fn position(&self) -> (u32, &'static str);

    /// Each queue's name and contents, next first, for a trace.
    fn queues(&self) -> Vec<(&'static str, Vec<Id>)>;

    /// Says what `answer` means for the question that left `step` undecided.
    fn race(&self, answer: Answer, name: Namer) -> String;
}

/// The loop of some platform.
#[derive(Clone, Hash)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would cost an allocation at every fork"
)]
pub(crate) enum AnyLoop {
    Node(node::NodeLoop),
    Browser(browser::BrowserLoop),
}

impl AnyLoop {
    pub fn new(profile: &Profile, module_type: ModuleType) -> Self {
        match profile.platform {
            Platform::Node => Self::Node(node::NodeLoop::new(profile, module_type)),
            Platform::Browser => Self::Browser(browser::BrowserLoop::new(profile)),
        }
    }
}

impl std::ops::Deref for AnyLoop {
    type Target = dyn EventLoop;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Node(inner) => inner,
            Self::Browser(inner) => inner,
        }
    }
}

impl std::ops::DerefMut for AnyLoop {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Node(inner) => inner,
            Self::Browser(inner) => inner,
        }
    }
}
