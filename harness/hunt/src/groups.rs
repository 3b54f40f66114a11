//! What a run with nothing varied teaches: the points of each test, and what each may race with.

use std::collections::{BTreeMap, HashMap, HashSet};

use loop_litmus_data::Address;
use loop_litmus_steer::codes::{
    POINT_JOB_REPORT, POINT_JOB_START, POINT_READINESS, POINT_SLOW_START, POINT_TIMER_CALL,
    POINT_TIMERS_PHASE,
};
use loop_litmus_steer::{Event, Point, Trace};

use crate::events::News;
use crate::heard::Test;
use crate::trials::Trial;

/// Package managers, which only start the next process.
const LAUNCHERS: [&str; 8] = [
    "npm",
    "npm-cli.js",
    "npx",
    "npx-cli.js",
    "yarn",
    "yarn.js",
    "pnpm",
    "pnpm.cjs",
];

/// How far ahead the rival of a job is looked for.
const NEAR_POINTS: usize = 200;

/// A test or a hook, with the processes and workers that it starts. It has one budget for delays.
#[derive(Clone, Debug, Default)]
pub struct Group {
    /// The test that it is, or serves. None for a runner's process that loads files.
    pub owner: Option<Test>,
    pub is_hook: bool,
    /// Tests that were still running when it began, and whose points are counted in it.
    pub sharers: Vec<Test>,
    pub duration_ms: u32,
    /// In the order in which they were reached.
    pub spots: Vec<Spot>,
}

impl Group {
    pub fn is_test(&self) -> bool {
        self.owner.is_some() && !self.is_hook
    }

    /// Whether a delay in it falls on a test of this kind. The loading of files falls on none.
    pub fn serves(&self, is_wanted: impl FnMut(&Test) -> bool) -> bool {
        self.owner.iter().chain(&self.sharers).any(is_wanted)
    }
}

/// A point, and what was going on there.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub address: Address,
    /// Since the group's first point.
    pub at_ms: u32,
    /// The ms to the next timer; of a read, its bytes; of a draw, what stands for its line.
    pub detail: Option<u32>,
    /// Whether a pool job was under way, or for a job, something began before it was over.
    pub has_rival: bool,
    /// Of a timer call: whether a pause before it seems to leave the timers in their order.
    pub keeps_order: bool,
}

/// By the scope of the test or hook, or of the process.
#[derive(Debug, Default)]
pub struct Groups {
    pub by_key: BTreeMap<u32, Group>,
    key_of_scope: HashMap<u32, u32>,
}

impl Groups {
    pub fn of(trial: &Trial, is_wanted: impl Fn(u8) -> bool) -> Self {
        let family = Family::of(trial);
        let mut points: BTreeMap<u32, Vec<&Point>> = BTreeMap::new();
        let mut key_of_scope = HashMap::new();
        for point in trial.run.traces.iter().flat_map(Trace::points) {
            let scope = point.address.scope;
            if let Some(key) = family.key_of(scope) {
                key_of_scope.insert(scope, key);
                points.entry(key).or_default().push(point);
            }
        }
        let tests = trial.heard.tests.iter();
        let durations: HashMap<_, _> = tests.map(|ran| (&ran.test, ran.duration)).collect();
        let group = |(key, points): (u32, Vec<&Point>)| {
            let (owner, duration) = match trial.heard.scopes.get(&key) {
                Some(scope) if scope.is_hook => (Some(scope.owner.clone()), None),
                Some(scope) => (
                    Some(scope.owner.clone()),
                    durations.get(&scope.owner).copied(),
                ),
                None if key == 0 => (Some(Test::default()), Some(trial.duration())),
                None => (None, None),
            };
            let mut spots = spots_of(points);
            let last_ms = spots.last().map_or(0, |spot| spot.at_ms);
            spots.retain(|spot| is_wanted(spot.address.kind));
            let group = Group {
                owner,
                is_hook: trial
                    .heard
                    .scopes
                    .get(&key)
                    .is_some_and(|scope| scope.is_hook),
                sharers: (trial.heard.scopes.get(&key))
                    .map_or(Vec::new(), |scope| scope.sharers.clone()),
                duration_ms: last_ms.max(ms(duration.unwrap_or_default().as_micros())),
                spots,
            };
            (key, group)
        };
        Self {
            by_key: points.into_iter().map(group).collect(),
            key_of_scope,
        }
    }

    pub fn key_of(&self, address: &Address) -> Option<u32> {
        self.key_of_scope.get(&address.scope).copied()
    }

    pub fn group_of(&self, address: &Address) -> Option<&Group> {
        self.by_key.get(&self.key_of(address)?)
    }

    pub fn is_owned_by(&self, address: &Address, test: &Test) -> bool {
        self.group_of(address)
            .is_some_and(|group| group.serves(|other| other == test))
    }

    pub fn spot(&self, address: &Address) -> Option<&Spot> {
        let mut spots = self.group_of(address)?.spots.iter();
        spots.find(|spot| spot.address == *address)
    }
}

fn spots_of(mut points: Vec<&Point>) -> Vec<Spot> {
    points.sort_by_key(|point| point.time);
    let first = points.first().map_or(0, |point| point.time);
    let spot = |(place, point): (usize, &&Point)| Spot {
        address: point.address,
        at_ms: ms(point.time - first),
        detail: sleep_after(point, &points[place + 1..])
            .or_else(|| timer_set_before(point, &points[place + 1..]))
            .or(u32::try_from(point.detail).ok())
            .filter(|ms| *ms > 0),
        has_rival: point.context > 0 || begun_meanwhile(point, &points[place + 1..]).is_some(),
        keeps_order: point.address.kind == POINT_TIMER_CALL
            && !fires_first(point, &points[place + 1..]),
    };
    points.iter().enumerate().map(spot).collect()
}

/// Of a job: the first thing that began before it was over. A point's context is the number of
/// jobs in flight, a new one not counted.
fn begun_meanwhile<'a>(point: &Point, later: &[&'a Point]) -> Option<&'a Point> {
    let begins = |kind| {
        [
            POINT_JOB_START,
            POINT_TIMER_CALL,
            POINT_READINESS,
            POINT_SLOW_START,
        ]
        .contains(&kind)
    };
    let next = later
        .iter()
        .take(if is_job(point) { NEAR_POINTS } else { 0 })
        .find(|other| begins(other.address.kind));
    next.filter(|next| next.context > 0).copied()
}

/// Of a timer call: whether the loop next waits for its timer, and not for the one set before.
fn fires_first(point: &Point, later: &[&Point]) -> bool {
    next_of_timers(point, later).is_some_and(|next| {
        next.address.kind == POINT_TIMERS_PHASE
            && next.time - point.time < (point.detail - 1) * 1000
    })
}

/// Of the last job before a sleep, which may stand in for waiting for it: the ms until that ends.
fn sleep_after(point: &Point, later: &[&Point]) -> Option<u32> {
    let mut near = later
        .iter()
        .take(if is_job(point) { NEAR_POINTS } else { 0 });
    let mut next = |kinds: &[u8]| near.find(|other| kinds.contains(&other.address.kind));
    next(&[POINT_JOB_START, POINT_TIMER_CALL])
        .filter(|next| next.address.kind == POINT_TIMER_CALL)?;
    Some(ms(next(&[POINT_TIMERS_PHASE])?.time - point.time))
}

/// Of a job: the ms until a timer fires that it does not know of. Until the next poll, libuv may
/// not tell of one that was just set.
fn timer_set_before(point: &Point, later: &[&Point]) -> Option<u32> {
    let next = next_of_timers(point, later).filter(|_| is_job(point))?;
    let until = ms(next.time - point.time);
    let is_unknown = point.detail < 0 || i64::from(until) < point.detail;
    (next.address.kind == POINT_TIMERS_PHASE && is_unknown).then_some(until)
}

/// The thread's next timer call, or the next time that it wakes for a timer.
fn next_of_timers<'a>(point: &Point, later: &[&'a Point]) -> Option<&'a Point> {
    let is_of_timers = |other: &&Point| {
        other.thread == point.thread
            && [POINT_TIMER_CALL, POINT_TIMERS_PHASE].contains(&other.address.kind)
    };
    later.iter().take(NEAR_POINTS).copied().find(is_of_timers)
}

fn is_job(point: &Point) -> bool {
    [POINT_JOB_START, POINT_JOB_REPORT].contains(&point.address.kind)
}

fn ms(microseconds: impl TryInto<u64>) -> u32 {
    let ms = microseconds.try_into().unwrap_or(0) / 1000;
    u32::try_from(ms).unwrap_or(u32::MAX)
}

/// How the scopes of one run belong together.
struct Family<'a> {
    trial: &'a Trial,
    parents: HashMap<u32, u32>,
    /// The first scopes of launchers, and of the processes that run tests.
    launchers: HashSet<u32>,
    testers: HashSet<u32>,
}

impl<'a> Family<'a> {
    fn of(trial: &'a Trial) -> Self {
        let is_launcher = |news: &News| {
            matches!(news, News::Process { script, .. }
                if LAUNCHERS.contains(&script.rsplit('/').next().unwrap_or_default()))
        };
        let journals = trial.run.journals.iter();
        let launchers: HashSet<u32> = journals
            .filter(|journal| journal.entries.iter().any(|entry| is_launcher(&entry.news)))
            .map(|journal| journal.process)
            .collect();
        let mut family = Self {
            trial,
            parents: HashMap::new(),
            launchers: HashSet::new(),
            testers: HashSet::new(),
        };
        for trace in &trial.run.traces {
            for event in &trace.events {
                match *event {
                    Event::Begin(scope) if launchers.contains(&trace.process) => {
                        family.launchers.insert(scope);
                    }
                    Event::Begin(scope) if trial.heard.testing.contains(&trace.process) => {
                        family.testers.insert(scope);
                    }
                    Event::Descends { scope, from } => {
                        family.parents.insert(scope, from);
                    }
                    _ => {}
                }
            }
        }
        family
    }

    /// The test that a scope lies within; 0 with no runner; else the process that loads tests.
    /// None where a delay would only slow a launcher or a runner down.
    fn key_of(&self, scope: u32) -> Option<u32> {
        let tests = &self.trial.heard.scopes;
        if self.launchers.contains(&scope) {
            return None;
        }
        if tests.is_empty() {
            return Some(0);
        }
        let line = std::iter::successors(Some(scope), |scope| self.parents.get(scope).copied());
        let mut line = line.take(self.parents.len() + 1);
        line.find(|scope| tests.contains_key(scope) || self.testers.contains(scope))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn point(kind: u8, number: u32) -> Point {
        Point {
            thread: 0,
            time: number.into(),
            address: Address {
                scope: 1,
                kind,
                number,
                turn: 0,
            },
            value: 0,
            detail: -1,
            context: 0,
        }
    }

    fn rivals(points: &[(u8, i64)]) -> Vec<bool> {
        let point = |((kind, context), number): (&(u8, i64), u32)| Point {
            context: *context,
            ..point(*kind, number)
        };
        let points: Vec<Point> = points.iter().zip(1..).map(point).collect();
        let spots = spots_of(points.iter().collect());
        spots.iter().map(|spot| spot.has_rival).collect()
    }

    #[test]
    fn both_of_two_overlapping_jobs_have_a_rival() {
        let jobs = [0, 0, 1, 0].map(|in_flight| (POINT_JOB_START, in_flight));
        assert_eq!(rivals(&jobs), [false, true, true, false]);
    }

    #[test]
    fn a_job_knows_of_a_timer_that_libuv_has_not_yet_told_of() {
        let at = |kind, ms: i64| Point {
            time: ms * 1000,
            detail: 30_000,
            ..point(kind, 1)
        };
        let points = [
            at(POINT_TIMER_CALL, 0),
            at(POINT_JOB_START, 1),
            at(POINT_JOB_START, 2),
            at(POINT_TIMERS_PHASE, 150),
        ];
        assert_eq!(spots_of(points.iter().collect())[1].detail, Some(149));
    }

    #[test]
    fn a_timer_that_is_set_during_a_job_is_its_rival() {
        let points = [
            (POINT_JOB_START, 0),
            (POINT_JOB_REPORT, 0),
            (POINT_TIMER_CALL, 1),
        ];
        assert_eq!(rivals(&points), [true, true, true]);
    }
}
