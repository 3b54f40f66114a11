//! Timers in Node 10: a libuv timer for each list, and one for each timer that was ever unref'd.
//!
//! Mirrors `lib/timers.js` of that version. A drain follows a whole list.

use std::collections::{BTreeMap, VecDeque};

use super::Progress;
use super::question::Question;
use crate::event_loop::deadlines::{Deadlines, Place};
use crate::event_loop::{Call, Id, Unhashed};
use crate::world::{Reading, Time, Undecided, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Handle {
    List(u32),
    Own(Id),
}

#[derive(Clone, Copy, Hash)]
struct Timer {
    ms: u32,
    repeats: bool,
    deadline: Time,
    /// Its key in its list.
    slot: Option<u64>,
    /// Once it has a handle of its own, whether that is ref'd.
    own_handle: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
enum State {
    #[default]
    Idle,
    PickHandle,
    TestHead {
        now: Time,
    },
    /// The list waits for its head, and for at least 1 ms.
    RestartList,
    Running {
        id: Id,
        now: Time,
        started: Time,
    },
    /// An interval that overran is due 1 ms from now.
    Rearm {
        id: Id,
        now: Time,
        started: Time,
    },
    Drain,
}

/// An `unref()` whose handle is due at the later of two times, which is asked when it matters.
#[derive(Clone, Copy, Hash)]
struct Unsettled {
    id: Id,
    deadline: Time,
    called_at: Time,
}

#[derive(Clone, Default, Hash)]
pub(super) struct ListHandles {
    timers: BTreeMap<Id, Timer>,
    lists: BTreeMap<u32, BTreeMap<u64, Id>>,
    next_slot: u64,
    started: Deadlines<Handle>,
    places: BTreeMap<Handle, Unhashed<Place>>,
    unsettled: VecDeque<Unsettled>,
    cached: Time,
    current: Option<u32>,
    state: State,
    pub closed_handle: bool,
}

impl ListHandles {
    pub fn keep_alive(&self) -> bool {
        !self.lists.is_empty()
            || self
                .timers
                .values()
                .any(|timer| timer.own_handle == Some(true))
    }

    pub fn deadlines(&self) -> Vec<Time> {
        self.started.contenders().0
    }

    pub fn waiting(&self) -> Vec<Id> {
        let own = self
            .timers
            .iter()
            .filter(|(_, timer)| timer.own_handle.is_some())
            .map(|(id, _)| id);
        self.lists
            .values()
            .flat_map(BTreeMap::values)
            .chain(own)
            .copied()
            .collect()
    }

    pub fn update_time(&mut self, world: &mut dyn World) -> Time {
        self.read_clock(Reading::Other, world)
    }

    fn read_clock(&mut self, reading: Reading, world: &mut dyn World) -> Time {
        self.cached = world.now(reading);
        self.cached
    }

    fn start_handle(&mut self, handle: Handle, at: Time) {
        self.stop_handle(handle);
        self.places
            .insert(handle, Unhashed(self.started.insert(at, handle)));
    }

    fn stop_handle(&mut self, handle: Handle) {
        if let Some(place) = self.places.remove(&handle) {
            self.started.remove(*place);
        }
        self.unsettled
            .retain(|unsettled| Handle::Own(unsettled.id) != handle);
    }

    pub fn start(&mut self, id: Id, ms: u32, repeats: bool, world: &mut dyn World) {
        if self
            .timers
            .get(&id)
            .is_some_and(|timer| timer.own_handle.is_some())
        {
            return self.start_handle(Handle::Own(id), self.cached.plus(ms));
        }
        let deadline = self.read_clock(Reading::TimerCall, world).plus(ms);
        self.timers.entry(id).or_insert(Timer {
            ms,
            repeats,
            deadline,
            slot: None,
            own_handle: None,
        });
        self.link(id, deadline);
    }

    fn link(&mut self, id: Id, deadline: Time) {
        self.unlink(id);
        let Some(timer) = self.timers.get_mut(&id) else {
            return;
        };
        self.next_slot += 1;
        (timer.slot, timer.deadline) = (Some(self.next_slot), deadline);
        let ms = timer.ms;
        if !self.lists.contains_key(&ms) {
            self.start_handle(Handle::List(ms), self.cached.plus(ms));
        }
        self.lists.entry(ms).or_default().insert(self.next_slot, id);
    }

    fn unlink(&mut self, id: Id) {
        if let Some(timer) = self.timers.get_mut(&id)
            && let Some(slot) = timer.slot.take()
            && let Some(list) = self.lists.get_mut(&timer.ms)
        {
            list.remove(&slot);
        }
    }

    /// Returns whether there was such a list to delete.
    fn delete_if_empty(&mut self, ms: u32) -> bool {
        let is_empty = self.lists.get(&ms).is_some_and(BTreeMap::is_empty);
        if is_empty {
            self.lists.remove(&ms);
            self.stop_handle(Handle::List(ms));
            self.current = self.current.filter(|current| *current != ms);
        }
        is_empty
    }

    pub fn clear(&mut self, id: Id) {
        self.unlink(id);
        let Some(timer) = self.timers.remove(&id) else {
            return;
        };
        self.stop_handle(Handle::Own(id));
        self.closed_handle |= timer.own_handle.is_some() || self.delete_if_empty(timer.ms);
    }

    pub fn set_ref(&mut self, id: Id, refed: bool, world: &mut dyn World) {
        let Some(timer) = self.timers.get_mut(&id) else {
            return;
        };
        let Timer {
            ms,
            deadline,
            own_handle,
            ..
        } = *timer;
        if own_handle.is_some() || !refed {
            timer.own_handle = Some(refed);
        }
        if own_handle.is_none() && !refed {
            let called_at = self.read_clock(Reading::TimerCall, world);
            self.unlink(id);
            self.delete_if_empty(ms);
            self.start_handle(Handle::Own(id), deadline);
            self.unsettled.push_back(Unsettled {
                id,
                deadline,
                called_at,
            });
        }
    }

    pub fn callback_returned(&mut self, world: &mut dyn World) {
        let State::Running { id, now, started } = self.state else {
            return;
        };
        self.state = State::TestHead { now };
        let Some(timer) = self.timers.get(&id).copied() else {
            return;
        };
        match (timer.repeats, timer.own_handle) {
            (true, Some(_)) => self.start_handle(Handle::Own(id), self.cached.plus(timer.ms)),
            (true, None) => {
                self.read_clock(Reading::TimerCall, world);
                self.state = State::Rearm { id, now, started };
            }
            (false, Some(_)) => self.clear(id),
            (false, None) if timer.slot.is_none() => _ = self.timers.remove(&id),
            (false, None) => {}
        }
    }

    fn head(&self) -> Option<(Id, Timer)> {
        let id = *self.lists.get(&self.current?)?.values().next()?;
        Some((id, *self.timers.get(&id)?))
    }

    /// `deadline`, or 1 ms after the cached time if it has passed.
    fn at_least_next_millisecond(
        &self,
        deadline: Time,
        world: &mut dyn World,
    ) -> Result<Time, Undecided> {
        Ok(if world.is_due(deadline, self.cached)? {
            self.cached.plus(1)
        } else {
            deadline
        })
    }

    pub fn advance(&mut self, world: &mut dyn World) -> Result<Progress, Undecided> {
        let go_on = |state| (state, Progress::Continue);
        let (state, progress) = match self.state {
            State::Idle => {
                self.read_clock(Reading::TimersPhase, world);
                go_on(State::PickHandle)
            }
            State::PickHandle => self.pick_handle(world)?,
            State::TestHead { now } | State::Running { now, .. } => match self.head() {
                Some((id, timer)) if world.is_due(timer.deadline, now)? => {
                    self.unlink(id);
                    let started = if timer.repeats {
                        self.read_clock(Reading::TimerCall, world)
                    } else {
                        now
                    };
                    (
                        State::Running { id, now, started },
                        Progress::Call(Call::Timer(id)),
                    )
                }
                Some(_) => {
                    self.update_time(world);
                    go_on(State::RestartList)
                }
                None => {
                    self.closed_handle |= self.current.is_some_and(|ms| self.delete_if_empty(ms));
                    go_on(State::Drain)
                }
            },
            State::RestartList => {
                if let Some((_, timer)) = self.head() {
                    let at = self.at_least_next_millisecond(timer.deadline, world)?;
                    self.start_handle(Handle::List(timer.ms), at);
                }
                go_on(State::Drain)
            }
            State::Rearm { id, now, started } => {
                let ms = self.timers.get(&id).map_or(1, |timer| timer.ms);
                let deadline = self.at_least_next_millisecond(started.plus(ms), world)?;
                self.link(id, deadline);
                go_on(State::TestHead { now })
            }
            State::Drain => {
                self.current = None;
                (State::PickHandle, Progress::LastDrain)
            }
        };
        self.state = state;
        Ok(progress)
    }

    /// One turn of `uv__run_timers`.
    fn pick_handle(&mut self, world: &mut dyn World) -> Result<(State, Progress), Undecided> {
        if let Some(&Unsettled {
            id,
            deadline,
            called_at,
        }) = self.unsettled.front()
        {
            if world.is_due(deadline.plus(1), called_at)?
                && let Some(place) = self.places.get_mut(&Handle::Own(id))
            {
                place.0 = self.started.postpone(place.0, called_at);
            }
            self.unsettled.pop_front();
            return Ok((State::PickHandle, Progress::Continue));
        }
        let (times, handles) = self.started.contenders();
        let Some(index) = world.first_due(&times, self.cached)? else {
            return Ok((State::Idle, Progress::Done));
        };
        self.stop_handle(handles[index]);
        let now = self.read_clock(Reading::TimersPhase, world);
        Ok(match handles[index] {
            Handle::List(ms) => {
                self.current = Some(ms);
                (State::TestHead { now }, Progress::Continue)
            }
            Handle::Own(id) => (
                State::Running {
                    id,
                    now,
                    started: now,
                },
                Progress::Call(Call::Timer(id)),
            ),
        })
    }

    pub fn question(&self) -> Question {
        let timer_of = |handle| match handle {
            Handle::List(ms) => self
                .lists
                .get(&ms)
                .and_then(|list| list.values().next())
                .copied()
                .unwrap_or(0),
            Handle::Own(id) => id,
        };
        match (self.state, self.unsettled.front()) {
            (State::PickHandle, Some(&Unsettled { id, .. })) | (State::Rearm { id, .. }, _) => {
                Question::AlsoDue(id)
            }
            (State::PickHandle, None) => Question::FirstOf(
                self.started
                    .contenders()
                    .1
                    .into_iter()
                    .map(timer_of)
                    .collect(),
            ),
            _ => self
                .head()
                .map_or(Question::Cleared, |(id, _)| Question::AlsoDue(id)),
        }
    }
}
