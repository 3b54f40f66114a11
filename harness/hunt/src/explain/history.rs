//! One run as the user's calls, and the steps that each took, with what led to each step.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::family::Family;
use super::source::Files;

use crate::events::{Activity, Frame, Journal, News};
use crate::heard::Test;

pub type CallId = usize;
/// Steps are numbered by time, over all threads.
pub type StepId = usize;

#[derive(Debug, Default)]
pub struct Call {
    /// Innermost first, and never empty.
    pub frames: Vec<Frame>,
    pub family: Family,
    /// The paths that it names, a listener's event, or what a reading gave.
    pub details: Vec<String>,
    /// Stands for its lines and for the calls that led to it, so it is the same in another run.
    pub key: u64,
    /// The test or hook in which it was made.
    pub scope: u32,
    pub start: StepId,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    Start,
    /// With the type of the resource.
    Callback(String),
    Heard,
}

#[derive(Debug)]
pub struct Step {
    pub call: CallId,
    pub act: Act,
    pub time: i64,
    /// Its place among the journals.
    pub thread: usize,
    /// The callback in which it happened; for a callback, the start of its call.
    pub cause: Option<StepId>,
    /// Whether the failing test was running, or no test was.
    pub is_own: bool,
    /// The calls whose bytes a callback read.
    pub writes: Vec<CallId>,
}

/// Something that was done for a call, or for none, at which the library may have made a point.
pub struct Request {
    pub call: Option<CallId>,
    pub family: Family,
    pub time: i64,
    pub thread: usize,
}

/// An event that came before its listener was added.
pub struct Missed {
    pub listener: CallId,
    pub time: i64,
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct History {
    pub calls: Vec<Call>,
    pub steps: Vec<Step>,
    pub requests: Vec<Request>,
    pub missed: Vec<Missed>,
    /// The test's `await`s that had not gone on when it ended, by time.
    pub stuck: Vec<Frame>,
    /// The call that started each child or worker, by its place among the journals.
    pub starters: HashMap<usize, CallId>,
    /// When the test failed or else ended, and in which thread. Its clean-up comes after that.
    pub end: Option<(i64, usize)>,
}

/// Where one thread is, as its journal is read.
#[derive(Default)]
struct Thread {
    calls: HashMap<u32, CallId>,
    callback: Option<StepId>,
    scope: u32,
    /// Whether the test has begun and not ended.
    is_in_test: bool,
    is_in_other_test: bool,
}

struct Reader<'a> {
    history: History,
    test: &'a Test,
    /// How many calls had each key so far.
    repeats: HashMap<u64, u32>,
    files: Files,
    waits: Vec<((usize, u64), Frame)>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl History {
    pub fn of(journals: &[Journal], test: &Test) -> Self {
        let mut reader = Reader {
            history: Self::default(),
            test,
            repeats: HashMap::new(),
            files: Files::default(),
            waits: Vec::new(),
        };
        reader.read(journals);
        reader.history.stuck = reader.waits.into_iter().map(|(_, frame)| frame).collect();
        reader.history
    }

    pub fn call_of(&self, step: StepId) -> &Call {
        &self.calls[self.steps[step].call]
    }

    /// How many steps came before the test's end.
    pub fn length(&self) -> usize {
        let end = self.end.map_or(i64::MAX, |(time, _)| time);
        self.steps.partition_point(|step| step.time <= end)
    }

    /// The callback in which the test failed.
    pub fn last_callback(&self) -> Option<StepId> {
        let thread = self.end.map(|(_, thread)| thread);
        self.steps[..self.length()].iter().rposition(|step| {
            step.is_callback() && thread.is_none_or(|thread| step.thread == thread)
        })
    }

    /// For each step, whether it is one of `roots` or follows from one.
    pub fn descendants(&self, is_root: impl Fn(StepId) -> bool) -> Vec<bool> {
        let mut descends = Vec::with_capacity(self.steps.len());
        for (id, step) in self.steps.iter().enumerate() {
            descends.push(is_root(id) || step.cause.is_some_and(|cause| descends[cause]));
        }
        descends
    }
}

impl Step {
    pub fn is_callback(&self) -> bool {
        matches!(self.act, Act::Callback(_))
    }
}

impl Reader<'_> {
    fn read(&mut self, journals: &[Journal]) {
        let mut threads: Vec<Thread> = journals.iter().map(|_| Thread::default()).collect();
        let mut entries: Vec<_> = (journals.iter().enumerate())
            .flat_map(|(place, journal)| journal.entries.iter().map(move |entry| (place, entry)))
            .collect();
        entries.sort_by_key(|(_, entry)| entry.time);
        for (place, entry) in entries {
            let (thread, time) = (&mut threads[place], entry.time);
            match &entry.news {
                News::Activity(Activity::Starts {
                    id,
                    process,
                    thread: worker,
                }) => {
                    let wanted = (
                        process.unwrap_or(journals[place].process),
                        worker.unwrap_or(0),
                    );
                    let child = journals
                        .iter()
                        .position(|one| (one.process, one.thread) == wanted);
                    let child = child.filter(|child| *child != place);
                    (self.history.starters).extend(child.zip(thread.calls.get(id).copied()));
                }
                News::Activity(activity) => self.note(activity, thread, place, time),
                news => self.follow_tests(news, thread, place, time),
            }
        }
    }

    fn follow_tests(&mut self, news: &News, thread: &mut Thread, place: usize, time: i64) {
        let has_ended = match news {
            News::Begin {
                test, scope, hook, ..
            } => {
                let is_it = Test::from(test) == *self.test;
                let is_clean_up = hook.as_ref().is_some_and(|hook| hook.contains("after"));
                let was_in_test = thread.is_in_test;
                thread.is_in_test |= is_it;
                thread.is_in_other_test = !thread.is_in_test && self.test.name.is_some();
                (thread.scope, thread.callback) = (*scope, None);
                is_it && is_clean_up && was_in_test
            }
            News::Fail { test, .. } | News::End { test, .. } => Test::from(test) == *self.test,
            _ => false,
        };
        if has_ended {
            self.history.end.get_or_insert((time, place));
            thread.is_in_test = false;
        }
    }

    fn note(&mut self, activity: &Activity, thread: &mut Thread, place: usize, time: i64) {
        let is_own = !thread.is_in_other_test;
        let step = |call, act, cause| Step {
            call,
            act,
            time,
            thread: place,
            cause,
            is_own,
            writes: Vec::new(),
        };
        let known = |id: &u32| thread.calls.get(id).copied();
        let history = &mut self.history;
        match activity {
            // Code that a test writes and deletes has no line to show. It works for what loaded it.
            Activity::Call { id, frames, within }
                if !frames
                    .first()
                    .is_some_and(|frame| self.files.has(&frame.file)) =>
            {
                let loader = within.as_ref().and_then(known);
                thread.calls.extend(loader.map(|call| (*id, call)));
            }
            Activity::Call { id, frames, .. } => {
                let starter = history.starters.get(&place).filter(|_| thread.scope == 0);
                let cause = thread
                    .callback
                    .or(starter.map(|call| history.calls[*call].start));
                let key = hash((
                    thread.scope,
                    cause.map(|step| history.call_of(step).key),
                    frames,
                ));
                let repeats = self
                    .repeats
                    .entry(key)
                    .and_modify(|count| *count += 1)
                    .or_default();
                thread.calls.insert(*id, history.calls.len());
                history
                    .steps
                    .push(step(history.calls.len(), Act::Start, cause));
                history.calls.push(Call {
                    frames: frames.clone(),
                    key: hash((key, *repeats)),
                    scope: thread.scope,
                    start: history.steps.len() - 1,
                    ..Call::default()
                });
            }
            Activity::Request { id, kind, detail } => {
                let (call, family) = (known(id), Family::of(kind));
                if let Some(call) = call.map(|call| &mut history.calls[call]) {
                    call.family = call.family.max(family);
                    call.details.extend(detail.clone());
                }
                history.requests.push(Request {
                    call,
                    family,
                    time,
                    thread: place,
                });
            }
            Activity::Callback { id, kind, writes } => {
                thread.callback = known(id).map(|call| {
                    let cause = Some(history.calls[call].start);
                    history.steps.push(Step {
                        writes: writes.iter().filter_map(known).collect(),
                        ..step(call, Act::Callback(kind.clone()), cause)
                    });
                    history.steps.len() - 1
                });
            }
            Activity::Heard { id } => {
                (history.steps)
                    .extend(known(id).map(|call| step(call, Act::Heard, thread.callback)));
            }
            Activity::Missed {
                id,
                emitted,
                frames,
            } => history.missed.extend(known(id).map(|listener| Missed {
                listener,
                time: *emitted,
                frames: frames.clone(),
            })),
            Activity::Wait { id, frame } if is_own && history.end.is_none() => {
                self.waits.push(((place, *id), frame.clone()));
            }
            Activity::Resume { id } if history.end.is_none() => {
                let resumed = self
                    .waits
                    .iter()
                    .rposition(|(wait, _)| *wait == (place, *id));
                resumed.map(|wait| self.waits.remove(wait));
            }
            Activity::Throws if self.test.name.is_none() || thread.is_in_test => {
                history.end.get_or_insert((time, place));
            }
            _ => {}
        }
    }
}
