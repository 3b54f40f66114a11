//! The points of one shaken process. The thread of its script says which test is running; what the
//! other threads do is that test's work.

use std::collections::{HashMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::Path;

use loop_litmus_data::Address;

use super::deeds::Deed;
use crate::codes::{
    NO_FILE, POINT_JOB_REPORT, POINT_JOB_START, POINT_READINESS, POINT_SCRIPT_CALL,
};

/// Of one file, one socket or the script itself, within one test.
const MOST_TURNS: u32 = 100;

/// What is counted anew for each test. Threads get to their work in any order, so the calls on each
/// file and socket are counted apart.
#[derive(Debug, Default)]
struct Counts {
    files: HashMap<OsString, u32>,
    sockets: HashMap<i32, u32>,
    sockets_so_far: u32,
    turns: HashMap<(u8, u32), u32>,
}

#[derive(Debug, Default)]
pub struct Points {
    /// The thread of the script, once it has begun.
    script: Option<u32>,
    /// The scope of the process itself, and the present one.
    key: u32,
    pub scope: u32,
    counts: HashMap<u32, Counts>,
    /// Which thread polls each descriptor.
    watchers: HashMap<i32, u32>,
    /// Since the script began. What was opened before is the runtime's own.
    opened: HashSet<OsString>,
    /// The latest deed of each other thread that has not reported yet.
    at_work: HashMap<u32, Deed>,
}

impl Points {
    pub fn begin(&mut self, script: u32, key: u32) {
        (self.script, self.key, self.scope) = (Some(script), key, key);
    }

    pub fn jobs_besides(&self, thread: u32) -> usize {
        self.at_work.keys().filter(|one| **one != thread).count()
    }

    /// The next of a kind that is only counted.
    pub fn next(&mut self, kind: u8) -> Option<Address> {
        let address = self.next_turn(kind, 0)?;
        Some(Address {
            number: address.turn,
            turn: 0,
            ..address
        })
    }

    /// With the file that it is about.
    pub fn at(&mut self, thread: u32, deed: Deed) -> Option<(Address, Option<OsString>)> {
        match &deed {
            Deed::Watches(descriptor) => drop(self.watchers.insert(*descriptor, thread)),
            Deed::ClosesSocket(descriptor) => drop(self.counts().sockets.remove(descriptor)),
            Deed::Opens(name) if self.script.is_some() => drop(self.opened.insert(name.clone())),
            _ => {}
        }
        if thread == self.script? {
            self.of_script(deed)
        } else {
            self.of_helper(thread, deed)
        }
    }

    fn of_script(&mut self, deed: Deed) -> Option<(Address, Option<OsString>)> {
        let file = match deed {
            // Code is read by the runtime itself, and more often while lines are being recorded.
            Deed::Opens(name) if is_code(&name) => return None,
            Deed::Writes(name) if self.opened.contains(&name) => Some(name),
            Deed::Opens(name) => {
                self.number_of_file(&name);
                Some(name)
            }
            Deed::Sends(_) => None,
            // What a test prints, nothing waits for; a child's parent may.
            Deed::Prints if self.scope == self.key => None,
            _ => return None,
        };
        Some((self.next(POINT_SCRIPT_CALL)?, file))
    }

    fn of_helper(&mut self, thread: u32, deed: Deed) -> Option<(Address, Option<OsString>)> {
        let (kind, file) = match &deed {
            Deed::Wakes(descriptor) if self.watchers.get(descriptor) == self.script.as_ref() => {
                match self.at_work.remove(&thread) {
                    // A result is handed over before the wake-up, so the close was the better place.
                    Some(Deed::ClosesFile(_) | Deed::Receives(_)) => return None,
                    Some(Deed::Names(name)) => (POINT_JOB_REPORT, Some(name)),
                    _ => (POINT_JOB_REPORT, None),
                }
            }
            Deed::Opens(name) | Deed::Names(name) => (POINT_JOB_START, Some(name.clone())),
            Deed::Reads(name) | Deed::Writes(name) if self.opened.contains(name) => {
                (POINT_JOB_START, Some(name.clone()))
            }
            Deed::ClosesFile(name) if self.opened.contains(name) => {
                (POINT_JOB_REPORT, Some(name.clone()))
            }
            Deed::Sends(_) | Deed::Receives(_) => (POINT_READINESS, None),
            _ => return None,
        };
        if !matches!(deed, Deed::Wakes(_)) {
            let earlier = self.at_work.insert(thread, deed.clone());
            // How many reads it takes depends on the moment.
            if earlier.as_ref() == Some(&deed) && matches!(deed, Deed::Reads(_) | Deed::Receives(_))
            {
                return None;
            }
        }
        let number = match (&deed, &file) {
            (Deed::Sends(socket) | Deed::Receives(socket), _) => self.number_of_socket(*socket),
            (_, Some(name)) => self.number_of_file(name),
            (_, None) => NO_FILE.into(),
        };
        Some((self.next_turn(kind, number)?, file))
    }

    fn counts(&mut self) -> &mut Counts {
        self.counts.entry(self.scope).or_default()
    }

    fn number_of_file(&mut self, name: &OsString) -> u32 {
        let files = &mut self.counts().files;
        let next = u32::from(NO_FILE) + 1 + files.len() as u32;
        *files.entry(name.clone()).or_insert(next)
    }

    fn number_of_socket(&mut self, descriptor: i32) -> u32 {
        let counts = self.counts();
        *counts.sockets.entry(descriptor).or_insert_with(|| {
            counts.sockets_so_far += 1;
            counts.sockets_so_far
        })
    }

    fn next_turn(&mut self, kind: u8, number: u32) -> Option<Address> {
        let scope = self.scope;
        let turn = self.counts().turns.entry((kind, number)).or_default();
        *turn = turn.saturating_add(1);
        (*turn <= MOST_TURNS).then_some(Address {
            scope,
            kind,
            number,
            turn: *turn,
        })
    }
}

fn is_code(name: &OsStr) -> bool {
    let kinds = ["js", "cjs", "mjs", "jsx", "ts", "cts", "mts", "tsx", "map"];
    let kind = Path::new(name).extension().unwrap_or_default();
    name == "package.json" || kinds.iter().any(|code| kind == *code)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: u32 = 1;

    fn entries(deeds: &[(u32, Deed)]) -> Vec<String> {
        let mut points = Points::default();
        points.at(SCRIPT, Deed::Watches(4));
        points.begin(SCRIPT, 7);
        let entry = |(thread, deed): &(u32, Deed)| {
            let (at, _) = points.at(*thread, deed.clone())?;
            Some(format!("{}{}.{}", char::from(at.kind), at.number, at.turn))
        };
        deeds.iter().filter_map(entry).collect()
    }

    #[test]
    fn two_jobs_keep_their_points_however_their_calls_mix() {
        let job = |thread, name: &str| {
            [Deed::Opens, Deed::Reads, Deed::Reads, Deed::ClosesFile]
                .map(|deed| (thread, deed(name.into())))
        };
        let (a, b) = (job(2, "a"), job(3, "b"));
        let mut in_turn = entries(&[&a[..], &b[..]].concat());
        let mut mixed = entries(&[&a[..1], &b[..], &a[1..]].concat());
        assert_eq!(in_turn, ["s2.1", "s2.2", "r2.1", "s3.1", "s3.2", "r3.1"]);
        in_turn.sort();
        mixed.sort();
        assert_eq!(in_turn, mixed);
    }

    #[test]
    fn the_runtimes_own_files_and_threads_are_no_points() {
        let deeds = [
            (2, Deed::Writes("cache.db".into())),
            (2, Deed::Watches(9)),
            (3, Deed::Wakes(9)),
            (3, Deed::Wakes(4)),
        ];
        assert_eq!(entries(&deeds), ["r1.1"]);
    }
}
