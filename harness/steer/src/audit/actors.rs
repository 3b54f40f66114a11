//! What children and workers touch besides their pipes and ports. Their turns do not end at such a
//! call, so each is like a job that lasts for as long as it lives.

use std::collections::{BTreeMap, HashMap};

use super::accesses::{Access, Accesses, Use};
use crate::codes::{MARK_ACTOR_BEGINS, MARK_ACTOR_GONE, MARK_ACTOR_MADE, MARK_ACTOR_STARTS};
use crate::intercept::Call;

#[derive(Debug, Default)]
pub(super) struct Actors {
    /// The bytes printed when each was made.
    born_at: BTreeMap<u32, u64>,
    /// By a worker's thread, or a child's process. `None` until its script begins.
    numbers: HashMap<u32, Option<u32>>,
    accesses: Accesses,
}

/// Whose call it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Caller {
    Main,
    Actor(u32),
    /// Another program, or a Node that is still starting.
    Stranger,
}

impl Actors {
    pub fn hear(&mut self, call: &Call, mark: u8, number: u32, printed: u64) {
        match mark {
            MARK_ACTOR_MADE => {
                self.born_at.insert(number, printed);
                self.accesses.begin(number);
            }
            MARK_ACTOR_STARTS => drop(self.numbers.insert(call.thread, None)),
            MARK_ACTOR_BEGINS => drop(self.numbers.insert(call.thread, Some(number))),
            MARK_ACTOR_GONE => self.accesses.end(number),
            _ => {}
        }
    }

    pub fn contains(&self, process: u32) -> bool {
        self.numbers.contains_key(&process)
    }

    pub fn caller(&self, thread: u32, process: u32, main_process: u32) -> Caller {
        match self.numbers.get(&thread).or(self.numbers.get(&process)) {
            Some(Some(number)) => Caller::Actor(*number),
            None if process == main_process => Caller::Main,
            _ => Caller::Stranger,
        }
    }

    pub fn add(&mut self, caller: Caller, access: Access, is_by_job: bool) {
        let descriptor = match access.descriptor {
            // A line that a loop prints waits for its turn, and so races only with a job's.
            Some((1, _)) if !is_by_job => Some((1, Use::Reads)),
            // Standard input may be one file for all, with one position.
            Some((0, _)) if access.files.is_some() => access.descriptor,
            Some((1, _)) => access.descriptor,
            _ => None,
        };
        let number = match caller {
            Caller::Actor(number) => Some(number),
            _ => None,
        };
        self.accesses.add(
            number,
            Access {
                descriptor,
                ..access
            },
        );
    }

    pub fn watch_files(&mut self) {
        self.accesses.watch_files();
    }

    /// The bytes printed before the first was made that collides with someone.
    pub fn first_collision(&self) -> Option<u64> {
        let collides = |(number, _): &(&u32, &u64)| self.accesses.collides(**number);
        self.born_at.iter().find(collides).map(|(_, at)| *at)
    }
}
