//! What traced runs teach: the points of each test, and how long a delay there is worth.

use std::collections::{BTreeMap, HashMap};

use loop_litmus_data::Address;
use loop_litmus_steer::Event;
use loop_litmus_steer::codes::{POINT_JOB_REPORT, POINT_JOB_START};

use super::events::News;
use super::heard::Test;
use super::subject::Run;

/// Package managers, which only start the next process.
const LAUNCHERS: [&str; 7] = [
    "npm",
    "npm-cli.js",
    "npx",
    "npx-cli.js",
    "yarn",
    "yarn.js",
    "pnpm",
];

/// A test or a hook, with the processes and workers that it starts. It has one budget for delays.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// None for a hook, and for what a process does outside its tests.
    pub test: Option<Test>,
    /// Whether it is a test, a hook, or all there is. The rest is a runner loading files.
    pub is_central: bool,
    pub duration_ms: u32,
    pub spots: BTreeMap<Address, Spot>,
}

/// What was going on at a point.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    /// Until the group's end. A longer delay overtakes nothing more, except a timer.
    pub left_ms: u32,
    pub next_timer_ms: Option<u32>,
    /// Whether another pool job was under way, or for a job, began before it was over.
    pub has_rival_job: bool,
}

/// By the scope of the test, or of the first process.
#[derive(Debug, Default)]
pub struct Groups(pub BTreeMap<u32, Group>);

impl Groups {
    /// Adds the points that are new. The times of a point are kept from its first, calmest run.
    pub fn learn(&mut self, run: &Run) {
        let layout = Layout::of(run);
        let mut times: HashMap<u32, (i64, i64)> = HashMap::new();
        let points = || run.traces.iter().flat_map(|trace| trace.points());
        let marks = points().map(|point| (layout.group_of(point.address.scope), point.time));
        for (group, time) in marks.chain(layout.marks.iter().copied()) {
            let (first, last) = times.entry(group).or_insert((time, time));
            (*first, *last) = (time.min(*first), time.max(*last));
        }
        let in_flight: HashMap<Address, i64> = points()
            .map(|point| (point.address, point.context))
            .collect();
        for point in points() {
            let key = layout.group_of(point.address.scope);
            let Some(is_central) = layout.is_central(key, point.address.scope) else {
                continue;
            };
            let (first, last) = times[&key];
            let group = self.0.entry(key).or_insert_with(|| Group {
                test: layout.tests.get(&key).cloned().flatten(),
                is_central,
                duration_ms: ms(last - first),
                spots: BTreeMap::new(),
            });
            group.spots.entry(point.address).or_insert(Spot {
                left_ms: ms(last - point.time).min(group.duration_ms),
                next_timer_ms: u32::try_from(point.detail).ok().filter(|ms| *ms > 0),
                has_rival_job: has_rival_job(point.address, &in_flight),
            });
        }
    }

    pub fn key_of(&self, address: &Address) -> Option<u32> {
        let mut groups = self.0.iter();
        groups
            .find(|(_, group)| group.spots.contains_key(address))
            .map(|(key, _)| *key)
    }
}

/// Of two jobs that overlap, it is the first that a delay moves behind the other.
fn has_rival_job(address: Address, in_flight: &HashMap<Address, i64>) -> bool {
    let jobs_at = |address: Address| in_flight.get(&address).copied().unwrap_or(0);
    if [POINT_JOB_START, POINT_JOB_REPORT].contains(&address.kind) {
        let next = Address {
            number: address.number + 1,
            ..address
        };
        jobs_at(address) > 0 || jobs_at(next) > 0
    } else {
        jobs_at(address) > 1
    }
}

fn ms(microseconds: i64) -> u32 {
    u32::try_from(microseconds / 1000).unwrap_or(0)
}

/// How the scopes of one run belong together.
#[derive(Default)]
struct Layout {
    /// The scopes of tests, and with `None` of hooks.
    tests: HashMap<u32, Option<Test>>,
    parents: HashMap<u32, u32>,
    /// For the first scope of each process: whether it runs tests, and whether it is a launcher.
    processes: HashMap<u32, (bool, bool)>,
    /// Times at which a scope was still running.
    marks: Vec<(u32, i64)>,
}

impl Layout {
    fn of(run: &Run) -> Self {
        let mut layout = Self::default();
        let mut facts: HashMap<u32, (bool, bool)> = HashMap::new();
        for journal in &run.journals {
            let (has_tests, is_launcher) = facts.entry(journal.process).or_default();
            let mut current = None;
            for entry in &journal.entries {
                match &entry.news {
                    News::Process { script } => {
                        *is_launcher |=
                            LAUNCHERS.contains(&script.rsplit('/').next().unwrap_or(""));
                    }
                    News::Begin {
                        test, scope, hook, ..
                    } => {
                        *has_tests = true;
                        let test = hook.is_none().then(|| Test::from(test));
                        layout.tests.insert(*scope, test);
                        layout
                            .marks
                            .extend(current.replace(*scope).map(|last| (last, entry.time)));
                    }
                    News::End { .. } => layout.marks.extend(current.map(|last| (last, entry.time))),
                    _ => {}
                }
            }
        }
        for trace in &run.traces {
            for event in &trace.events {
                match *event {
                    Event::Begin(scope) => {
                        let facts = facts.get(&trace.process).copied().unwrap_or_default();
                        layout.processes.insert(scope, facts);
                    }
                    Event::Descends { scope, from } => drop(layout.parents.insert(scope, from)),
                    _ => {}
                }
            }
        }
        layout
    }

    /// The test that a scope lies within. With none, a runner's processes stand alone, and those of
    /// a command without a runner are all one group.
    fn group_of(&self, scope: u32) -> u32 {
        let line = std::iter::successors(Some(scope), |scope| self.parents.get(scope).copied());
        let mut line = line.take(self.parents.len() + 1);
        let test = line.find(|scope| self.tests.contains_key(scope));
        test.unwrap_or(if self.tests.is_empty() { 0 } else { scope })
    }

    /// `None` where a delay would only slow a launcher or a runner down.
    fn is_central(&self, group: u32, scope: u32) -> Option<bool> {
        let (has_tests, is_launcher) = self.processes.get(&scope).copied().unwrap_or_default();
        let is_central = self.tests.is_empty() || self.tests.contains_key(&group);
        (!is_launcher && (is_central || has_tests)).then_some(is_central)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_of_two_overlapping_jobs_have_a_rival() {
        let job = |number| Address {
            scope: 1,
            kind: POINT_JOB_START,
            number,
            turn: 0,
        };
        let in_flight = HashMap::from([(job(1), 0), (job(2), 0), (job(3), 1), (job(4), 0)]);
        let rivals = [1, 2, 3, 4].map(|number| has_rival_job(job(number), &in_flight));
        assert_eq!(rivals, [false, true, true, false]);
    }
}
