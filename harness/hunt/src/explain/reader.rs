//! Reads the journals of a run, in the order of time, into its history.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::cutoff::Cutoff;
use super::family::Family;
use super::history::{Act, Call, CallId, History, Missed, Request, Step, StepId};
use super::source::Files;
use crate::events::{Activity, Frame, Journal, News};
use crate::heard::Test;

/// Where one thread is, as its journal is read.
#[derive(Default)]
struct Thread {
    calls: HashMap<u32, CallId>,
    callback: Option<StepId>,
    scope: u32,
    /// Whether the test has begun and not ended.
    is_in_test: bool,
    is_in_other_test: bool,
    /// The other tests that are running, but for its parents and subtests.
    others: HashMap<Test, u32>,
}

struct Reader<'a> {
    history: History,
    test: &'a Test,
    cutoff: Cutoff,
    /// How many calls had each key so far.
    repeats: HashMap<u64, u32>,
    files: Files,
    waits: Vec<((usize, u64), Frame)>,
    own_scopes: HashSet<u32>,
    /// The scopes of tests that ran at the same time in its thread.
    neighbours: HashSet<u32>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn are_nested(one: &Test, other: &Test) -> bool {
    let is_within = |inner: &Test, outer: &Test| {
        let names = inner.name.as_ref().zip(outer.name.as_ref());
        names.is_some_and(|(inner, outer)| inner.starts_with(&format!("{outer} > ")))
    };
    is_within(one, other) || is_within(other, one)
}

/// As it bears on the failure of one test.
pub fn history_of(journals: &[Journal], test: &Test, cutoff: Cutoff) -> History {
    let mut reader = Reader {
        history: History::default(),
        test,
        cutoff,
        repeats: HashMap::new(),
        files: Files::default(),
        waits: Vec::new(),
        own_scopes: HashSet::new(),
        neighbours: HashSet::new(),
    };
    reader.read(journals);
    reader.disown_neighbours();
    reader.history.stuck = reader.waits.into_iter().map(|(_, frame)| frame).collect();
    reader.history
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
            if self.cutoff == Cutoff::At(time) {
                self.history.end.get_or_insert((time - 1, place));
            }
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
                if is_it {
                    self.own_scopes.insert(*scope);
                } else if hook.is_none() && !are_nested(&test.into(), self.test) {
                    thread.others.insert(test.into(), *scope);
                }
                if is_it || was_in_test {
                    self.neighbours.extend(thread.others.values());
                }
                thread.is_in_test |= is_it;
                thread.is_in_other_test = !thread.is_in_test && self.test.name.is_some();
                (thread.scope, thread.callback) = (*scope, None);
                is_it && is_clean_up && was_in_test && self.cutoff != Cutoff::AfterTest
            }
            News::Fail { test, .. } | News::End { test, .. } => {
                thread.others.remove(&test.into());
                Test::from(test) == *self.test
                    && (self.cutoff != Cutoff::AfterTest || matches!(news, News::Fail { .. }))
            }
            _ => false,
        };
        if has_ended {
            self.history.end.get_or_insert((time, place));
            thread.is_in_test = false;
        }
    }

    /// Where a runner begins several tests before it calls any, their calls cannot be told apart.
    fn disown_neighbours(&mut self) {
        let history = &mut self.history;
        if history
            .calls
            .iter()
            .any(|call| self.own_scopes.contains(&call.scope))
        {
            let is_theirs = history.descendants(|step| {
                history.steps[step].cause.is_none()
                    && self.neighbours.contains(&history.call_of(step).scope)
            });
            for (step, is_theirs) in history.steps.iter_mut().zip(is_theirs) {
                step.is_own &= !is_theirs;
            }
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
