//! Which parts of a suite a run delays.
//!
//! What a hook or a module starts, and does not wait for, races with the test that follows. A long
//! delay in that test would give it time to finish, so they take turns.

use loop_litmus_steer::codes::{POINT_JOB_START, POINT_READINESS, POINT_SLOW_START};

use crate::groups::{Group, Groups};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    /// Also a hook that starts nothing.
    Test,
    Hook,
    Loading,
}

impl Part {
    fn of(group: &Group) -> Self {
        match group.owner {
            None => Self::Loading,
            Some(_) if group.is_hook && starts_something(group) => Self::Hook,
            Some(_) => Self::Test,
        }
    }
}

fn starts_something(group: &Group) -> bool {
    let operations = [POINT_JOB_START, POINT_READINESS, POINT_SLOW_START];
    (group.spots.iter()).any(|spot| operations.contains(&spot.address.kind))
}

pub struct Rota {
    has_hooks: bool,
    has_loading: bool,
    /// For each part: how many runs have delayed it, and whether this one does.
    turns: [(u32, bool); 3],
}

impl Rota {
    pub fn of(groups: &Groups) -> Self {
        let has = |part| {
            let mut groups = groups.by_key.values();
            groups.any(|group| Part::of(group) == part && starts_something(group))
        };
        Self {
            has_hooks: has(Part::Hook),
            has_loading: has(Part::Loading),
            turns: Default::default(),
        }
    }

    pub fn begin(&mut self, run: u32) {
        let parts: &[Part] = match run {
            _ if self.has_loading && run % 8 == 6 => &[Part::Loading],
            _ if self.has_hooks && run % 3 == 1 => &[Part::Hook],
            // A test seldom has a delay before it uses what was loaded.
            _ if run % 4 == 2 => &[Part::Test, Part::Loading],
            _ => &[Part::Test],
        };
        for (count, is_on) in &mut self.turns {
            *count += u32::from(std::mem::take(is_on));
        }
        for part in parts {
            self.turns[*part as usize].1 = true;
        }
    }

    /// If this run delays the group, how many have before.
    pub fn turn_of(&self, group: &Group) -> Option<u32> {
        let (count, is_on) = self.turns[Part::of(group) as usize];
        is_on.then_some(count)
    }
}
