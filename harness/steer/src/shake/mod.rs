//! Shaking: pausing the threads of any program at their system calls.
//!
//! The kernel may take a thread off its core anywhere, so whatever a shaken program does, it can
//! do by itself. Nothing here knows of Node or libuv.

mod hunted;
mod pauses;
mod plans;
mod shaker;

use std::path::Path;
use std::process::Command;

use loop_litmus_process::Result;

pub(crate) use hunted::HuntedShaking;
pub use pauses::{Pauses, Shaken, Sighting, Spot};
pub use plans::{Plan, Plans};

use crate::intercept::{Calls, Interception};
use shaker::{CALLS, Shaker};

/// One shaken run. It must outlive its command.
#[derive(Debug)]
pub struct Shaking(Interception<Shaker>);

impl Shaking {
    /// Starting up is not worth a pause, so with an `entry` nothing counts until a file of its name
    /// is opened.
    pub fn of(command: &mut Command, plan: Plan, entry: Option<&Path>) -> Result<Self> {
        let shaker = Shaker::new(plan, entry);
        Interception::of(command, Calls::Only(CALLS), shaker).map(Self)
    }

    /// Says why, if this system forbids shaking.
    pub fn check_system() -> Result<()> {
        let plan = Plan::At(Pauses::default());
        Self::of(&mut Command::new(""), plan, None).map(|trial| drop(trial.finish()))
    }

    pub fn finish(self) -> Shaken {
        self.0.finish().shaken
    }
}
