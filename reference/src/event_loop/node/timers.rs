//! Node's timers, by either of the two designs that Node has had.

use loop_litmus_data::Profile;

use super::Progress;
use super::list_handles::ListHandles;
use super::question::Question;
use super::timer_lists::TimerLists;
use crate::event_loop::Id;
use crate::world::{Reading, Time, Undecided, World};

#[derive(Clone, Hash)]
enum Design {
    OneHandle(TimerLists),
    HandleForEachList(ListHandles),
}

#[derive(Clone, Hash)]
pub(super) struct Timers {
    design: Design,
    woke_at: Option<Time>,
}

macro_rules! either {
    ($design:expr, $timers:ident => $body:expr) => {
        match $design {
            Design::OneHandle($timers) => $body,
            Design::HandleForEachList($timers) => $body,
        }
    };
}

impl Timers {
    pub fn new(profile: &Profile) -> Self {
        let design = if profile.node.lists_share_one_handle {
            Design::OneHandle(TimerLists::new(profile))
        } else {
            Design::HandleForEachList(ListHandles::default())
        };
        Self {
            design,
            woke_at: None,
        }
    }

    pub fn start(&mut self, id: Id, ms: u32, repeats: bool, refed: bool, world: &mut dyn World) {
        match &mut self.design {
            Design::OneHandle(timers) => timers.start(id, ms, repeats, refed, world),
            Design::HandleForEachList(timers) => timers.start(id, ms, repeats, world),
        }
    }

    pub fn clear(&mut self, id: Id) {
        either!(&mut self.design, timers => timers.clear(id));
    }

    pub fn set_ref(&mut self, id: Id, refed: bool, world: &mut dyn World) {
        match &mut self.design {
            Design::OneHandle(timers) => timers.set_ref(id, refed),
            Design::HandleForEachList(timers) => timers.set_ref(id, refed, world),
        }
    }

    pub fn keep_alive(&self) -> bool {
        either!(&self.design, timers => timers.keep_alive())
    }

    /// The first of these ends a blocking poll.
    pub fn deadlines(&self) -> Vec<Time> {
        either!(&self.design, timers => timers.deadlines())
    }

    pub fn advance(&mut self, threw: bool, world: &mut dyn World) -> Result<Progress, Undecided> {
        match &mut self.design {
            Design::OneHandle(timers) => timers.advance(threw, world),
            Design::HandleForEachList(timers) => timers.advance(world),
        }
    }

    pub fn callback_returned(&mut self, world: &mut dyn World) {
        either!(&mut self.design, timers => timers.callback_returned(world));
    }

    pub fn poll_returned(&mut self, world: &mut dyn World) {
        if let Design::HandleForEachList(timers) = &mut self.design {
            timers.update_time(world);
        }
    }

    /// Whether a libuv timer was closed since the last time of asking.
    pub fn take_closed_handle(&mut self) -> bool {
        match &mut self.design {
            Design::OneHandle(_) => false,
            Design::HandleForEachList(timers) => std::mem::take(&mut timers.closed_handle),
        }
    }

    pub fn note_wake_up(&mut self, world: &mut dyn World) {
        self.woke_at = Some(match &mut self.design {
            Design::OneHandle(_) => world.now(Reading::Other),
            Design::HandleForEachList(timers) => timers.update_time(world),
        });
    }

    pub fn test_wake_up(&mut self, world: &mut dyn World) -> Result<(), Undecided> {
        if let Some(now) = self.woke_at {
            world.first_due(&self.deadlines(), now)?;
        }
        self.woke_at = None;
        Ok(())
    }

    pub fn waiting(&self) -> Vec<Id> {
        either!(&self.design, timers => timers.waiting())
    }

    pub fn question(&self) -> Question {
        if self.woke_at.is_some() {
            return Question::WokeForTimer;
        }
        either!(&self.design, timers => timers.question())
    }
}
