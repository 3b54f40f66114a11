//! Names the delayed call and the calls that overtook it, from a failing and a passing run.

use std::collections::{HashMap, HashSet};

use loop_litmus_data::Points;
use loop_litmus_reports::hunt::{Part, Site};
use loop_litmus_reports::{Role, Span, Timeline};
use loop_litmus_steer::codes::{
    POINT_AFTER_POLL, POINT_JOB_REPORT, POINT_JOB_START, POINT_READINESS, POINT_TIMER_CALL,
    POINT_TIMERS_PHASE,
};
use loop_litmus_steer::{Event, Point, Trace};

use crate::events::{Journal, News, Place};
use crate::failures::relative;
use crate::subject::Run;

const MOST_OVERTAKERS: usize = 3;
const TIMERS: [&str; 2] = ["Timeout", "Immediate"];

#[derive(Default)]
pub struct Race {
    /// Each completes "fails when".
    pub clauses: Vec<String>,
    pub sites: Vec<Site>,
    pub timelines: Vec<Timeline>,
}

/// A call of the user's, which is the same in two runs if it is the same n-th from its lines.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Call {
    name: String,
    places: Vec<Place>,
    ordinal: u32,
}

/// The n-th callback that goes back to a call.
#[derive(Clone, Debug)]
struct Step {
    call: Call,
    number: u32,
    kind: String,
    time: i64,
}

/// What one thread did within one scope.
#[derive(Default)]
struct History {
    began: HashMap<Call, i64>,
    requests: Vec<Step>,
    callbacks: Vec<Step>,
}

pub fn race(points: &Points, failing: &Run, passing: &Run) -> Race {
    let mut race = Race::default();
    for trace in &failing.traces {
        for point in trace
            .points()
            .filter(|point| points.0.contains_key(&point.address))
        {
            let failed = History::around(failing, trace, point);
            // The same point, or else another of its test.
            let twin = |is_it: &dyn Fn(&Point) -> bool| {
                passing
                    .traces
                    .iter()
                    .find_map(|trace| Some((trace, trace.points().find(|p| is_it(p))?)))
            };
            let same = twin(&|other| other.address == point.address);
            let near = same.or_else(|| twin(&|other| other.address.scope == point.address.scope));
            let passed = near.map(|(trace, point)| History::around(passing, trace, point));
            let passed = passed.unwrap_or_default();
            // A callback that was held back may never have run.
            let delayed = delayed_call(trace, point, &failed)
                .or_else(|| same.and_then(|(trace, point)| delayed_call(trace, point, &passed)));
            race.add(point, delayed, &failed, &passed);
        }
    }
    race
}

impl Race {
    fn add(&mut self, point: &Point, delayed: Option<&Call>, failed: &History, passed: &History) {
        let end = point.time + i64::from(point.value) * 1000;
        let mut overtakers = delayed.map_or(Vec::new(), |call| {
            overtakers(call, point.time, end, failed, passed)
        });
        let subject = delayed.map_or(
            "an operation that no line of yours started".to_owned(),
            |call| failed.label(call),
        );
        let mut clause = match point.address.kind {
            POINT_JOB_START => format!("{subject} is slow to do its work"),
            POINT_JOB_REPORT => format!("{subject} is slow to report"),
            POINT_READINESS => format!("input for {subject} arrives late"),
            POINT_TIMER_CALL => format!("the process pauses just before {subject}"),
            POINT_TIMERS_PHASE => format!("{subject} fires late"),
            POINT_AFTER_POLL => format!("the process pauses before a callback of {subject}"),
            _ => format!("a worker pauses after a message, in {subject}"),
        };
        let names = |calls: &[&Call], between: &str| {
            let labels: Vec<String> = calls.iter().map(|call| failed.label(call)).collect();
            labels.join(between)
        };
        let mut late: Vec<&Call> = delayed.into_iter().collect();
        if !overtakers.is_empty() {
            clause += &format!(
                ",\nand is overtaken by {}",
                names(&overtakers, ",\nand by ")
            );
        } else if let Some((early, overtaken)) = first_swap(point.time, failed, passed) {
            let (first, then) = (failed.label(early), names(&overtaken, ",\nand "));
            clause += &format!(",\nso that {first} overtakes {then}");
            overtakers.push(early);
            late.extend(overtaken.into_iter().filter(|call| delayed != Some(call)));
        }
        self.clauses.push(clause);
        let roles = late.iter().map(|call| (*call, Part::Delayed));
        for (call, role) in roles.chain(overtakers.iter().map(|call| (*call, Part::Overtaking))) {
            self.sites.extend(call.places.iter().map(|place| Site {
                file: relative(&place.file),
                line: place.line,
                role,
                call: call.name.clone(),
                ..Site::default()
            }));
        }
        if self.timelines.is_empty() {
            let role = |call: &Call| match () {
                () if late.contains(&call) => Role::Delayed,
                () if overtakers.contains(&call) => Role::Overtaking,
                () => Role::Plain,
            };
            self.timelines = vec![
                passed.timeline("A passing run, with the same calls marked", role),
                failed.timeline("The failing run", role),
            ];
        }
    }
}

fn delayed_call<'a>(trace: &Trace, point: &Point, history: &'a History) -> Option<&'a Call> {
    let next_io = |from: i64| {
        let is_io = |step: &&Step| step.time >= from && !TIMERS.contains(&step.kind.as_str());
        history.callbacks.iter().find(is_io)
    };
    let step = match point.address.kind {
        POINT_READINESS => next_io(trace.events.iter().find_map(|event| match event {
            Event::Shown { address, time } if *address == point.address => Some(*time),
            _ => None,
        })?),
        POINT_AFTER_POLL => next_io(point.time),
        POINT_TIMERS_PHASE => history
            .callbacks
            .iter()
            .find(|step| step.time >= point.time),
        // The resource is made just before the point, unless a callback uses its own again.
        _ => {
            let steps = history.requests.iter().chain(&history.callbacks);
            steps
                .filter(|step| step.time <= point.time)
                .max_by_key(|step| step.time)
        }
    };
    step.map(|step| &step.call)
}

/// The calls with a callback before the delayed one's, which in the passing run came after it.
fn overtakers<'a>(
    delayed: &Call,
    from: i64,
    end: i64,
    failed: &'a History,
    passed: &History,
) -> Vec<&'a Call> {
    let own = failed
        .callbacks
        .iter()
        .find(|step| step.call == *delayed && step.time >= end);
    let first_in_passing = || {
        let done = failed
            .callbacks
            .iter()
            .filter(|step| step.call == *delayed)
            .count();
        passed
            .callbacks
            .iter()
            .position(|step| step.call == *delayed && step.number as usize > done)
    };
    let usual = own.map_or_else(first_in_passing, |own| passed.place_of(own));
    let is_early = |step: &&Step| {
        let is_meanwhile = step.time >= from && own.is_none_or(|own| step.time < own.time);
        let was_later = passed
            .place_of(step)
            .is_none_or(|place| usual.is_none_or(|usual| place > usual));
        is_meanwhile && was_later && step.call != *delayed
    };
    // A rival of the same kind, such as another file operation, is the likeliest to matter.
    let kind = failed
        .requests
        .iter()
        .find(|step| step.call == *delayed)
        .map(|step| &step.kind);
    let mut early: Vec<&Step> = failed.callbacks.iter().filter(is_early).collect();
    early.sort_by_key(|step| Some(&step.kind) != kind);
    first_calls(early)
}

/// Nothing overtakes a pause of the whole process, but the race comes after it: the first call
/// whose callback is then early, and the calls that it left behind.
fn first_swap<'a>(
    from: i64,
    failed: &'a History,
    passed: &History,
) -> Option<(&'a Call, Vec<&'a Call>)> {
    let after = failed.callbacks.iter().filter(|step| step.time >= from);
    let placed: Vec<(&Step, usize)> = after
        .filter_map(|step| Some((step, passed.place_of(step)?)))
        .collect();
    placed
        .iter()
        .enumerate()
        .find_map(|(index, (early, usual))| {
            let later = placed[index..].iter();
            let behind = later.filter(|(step, place)| place < usual && step.call != early.call);
            let mut behind: Vec<&Step> = behind.map(|(step, _)| *step).collect();
            // Work on files is likelier to matter than the sockets that lead to it.
            behind.sort_by_key(|step| !step.kind.starts_with("FS"));
            (!behind.is_empty()).then(|| (&early.call, first_calls(behind)))
        })
}

fn first_calls(steps: Vec<&Step>) -> Vec<&Call> {
    let mut seen = HashSet::new();
    let calls = steps.into_iter().map(|step| &step.call);
    calls
        .filter(|call| seen.insert((&call.name, &call.places)))
        .take(MOST_OVERTAKERS)
        .collect()
}

impl History {
    fn place_of(&self, step: &Step) -> Option<usize> {
        let is_same = |other: &Step| other.call == step.call && other.number == step.number;
        self.callbacks.iter().position(is_same)
    }

    /// Of the thread that reached the point, from the start of its test to the start of the next.
    fn around(run: &Run, trace: &Trace, point: &Point) -> Self {
        let mut threads = run
            .journals
            .iter()
            .filter(|journal| journal.process == trace.process);
        threads
            .nth(point.thread as usize)
            .map_or_else(Self::default, |journal| Self::of(journal, point.time))
    }

    fn of(journal: &Journal, time: i64) -> Self {
        let mut history = Self::default();
        let mut calls: HashMap<u32, (Call, u32)> = HashMap::new();
        let mut ordinals: HashMap<(&String, Option<&Place>), u32> = HashMap::new();
        for entry in &journal.entries {
            let step = |(call, number): &(Call, u32), kind: &String| Step {
                call: call.clone(),
                number: *number,
                kind: kind.clone(),
                time: entry.time,
            };
            match &entry.news {
                News::Begin { hook: None, .. } if entry.time > time => break,
                News::Begin { .. } if entry.time <= time => {
                    history = Self::default();
                    ordinals.clear();
                    calls.values_mut().for_each(|(_, number)| *number = 0);
                }
                News::Call { id, name, places } => {
                    let ordinal = ordinals.entry((name, places.first())).or_default();
                    *ordinal += 1;
                    let call = Call {
                        name: name.clone(),
                        places: places.clone(),
                        ordinal: *ordinal,
                    };
                    history.began.insert(call.clone(), entry.time);
                    calls.insert(*id, (call, 0));
                }
                News::Request { id, kind } => history
                    .requests
                    .extend(calls.get(id).map(|known| step(known, kind))),
                News::Callback { id, kind } => {
                    if let Some(known) = calls.get_mut(id) {
                        known.1 += 1;
                        history.callbacks.push(step(known, kind));
                    }
                }
                _ => {}
            }
        }
        history
    }

    /// Such as `readFile (views.js:12 from views.test.js:20, second call)`.
    fn label(&self, call: &Call) -> String {
        let mut distinct = call.places.clone();
        distinct.dedup();
        let place = |(index, place): (usize, &Place)| match distinct[..index].last() {
            Some(inner) if inner.file == place.file => format!("line {}", place.line),
            _ => format!("{}:{}", relative(&place.file), place.line),
        };
        let places: Vec<String> = distinct.iter().enumerate().map(place).collect();
        let is_one_of_several = self.began.keys().any(|other| {
            (&other.name, other.places.first()) == (&call.name, call.places.first())
                && other != call
        });
        let which = match call.ordinal {
            _ if !is_one_of_several => String::new(),
            1 => ", first call".to_owned(),
            2 => ", second call".to_owned(),
            3 => ", third call".to_owned(),
            number => format!(", call {number}"),
        };
        let name = if call.name.is_empty() {
            "the call"
        } else {
            &call.name
        };
        format!("{name} ({}{which})", places.join(" from "))
    }

    /// Each call, from when it was made to its last callback.
    fn timeline(&self, name: &str, role: impl Fn(&Call) -> Role) -> Timeline {
        let ends: HashMap<&Call, i64> = self
            .callbacks
            .iter()
            .map(|step| (&step.call, step.time))
            .collect();
        let span = |(call, began): (&Call, &i64)| Span {
            start_ms: *began as f64 / 1000.0,
            end_ms: *ends.get(call).unwrap_or(began) as f64 / 1000.0,
            label: self.label(call),
            role: role(call),
        };
        let mut spans: Vec<Span> = self.began.iter().map(span).collect();
        spans.sort_by(|a, b| a.start_ms.total_cmp(&b.start_ms));
        Timeline::new(name, spans)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history(names: &[&str]) -> History {
        let step = |(time, name): (usize, &&str)| Step {
            call: Call {
                name: name.to_string(),
                places: Vec::new(),
                ordinal: 1,
            },
            number: 1,
            kind: String::new(),
            time: time as i64,
        };
        History {
            callbacks: names.iter().enumerate().map(step).collect(),
            ..History::default()
        }
    }

    #[test]
    fn after_a_pause_both_sides_of_the_first_swap_are_named() {
        let passed = history(&["listen", "readFile", "writeFile", "setTimeout", "close"]);
        let failed = history(&["listen", "setTimeout", "readFile", "writeFile", "close"]);
        let (early, behind) = first_swap(0, &failed, &passed).unwrap();
        assert_eq!(early.name, "setTimeout");
        assert_eq!(
            behind.iter().map(|call| &call.name).collect::<Vec<_>>(),
            ["readFile", "writeFile"]
        );
        assert!(first_swap(0, &passed, &passed).is_none());
    }
}
