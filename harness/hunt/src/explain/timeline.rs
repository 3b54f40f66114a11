//! The calls around a race, in each run, in the order in which they took effect.

use loop_litmus_reports::hunt::{Explanation, Moment, Part, Site};

use super::family::Family;
use super::history::{Act, CallId, History, StepId};
use super::naming::Named;
use super::pair::Pair;

/// Besides those that race, so many calls that began nearest to them are shown.
const MOST_NEIGHBOURS: usize = 6;

/// What must have a row.
#[derive(Default)]
pub struct Marks<'a> {
    /// A call of the passing run, and its label.
    pub late: Option<(CallId, String)>,
    /// A call of the failing run.
    pub early: Option<(CallId, String)>,
    /// The line that threw, if that is what came early.
    pub failed: Option<&'a Site>,
    /// The late step in the passing run, and the early step in the failing run.
    pub swapped: Option<(StepId, StepId)>,
    /// When an event came before the late listener, and its label.
    pub emitted: Option<(i64, String)>,
    /// The call of the failing run that the delay fell on.
    pub delayed: Option<CallId>,
    /// Calls of the failing run.
    pub others: Vec<CallId>,
}

struct Row {
    label: String,
    role: Option<Part>,
    /// In µs. None for a call that was never made.
    start: Option<i64>,
    end: Option<i64>,
    /// When it took effect: its last callback, or the very step that changed places.
    effect: Option<i64>,
}

/// An explanation with nothing but its two timelines.
pub fn timelines(pair: &Pair, marks: &Marks) -> Explanation {
    let (failing, passing) = (&pair.failing, &pair.passing);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut add = |usual: Option<CallId>, now: Option<CallId>, label: &str, role| {
        before.extend(usual.map(|call| Row::of(passing, Some(call), label, role)));
        after.push(Row::of(failing, now, label, role));
    };
    let late = marks
        .late
        .as_ref()
        .and_then(|(call, _)| pair.failing_call(*call));
    let early = marks.early.as_ref().map(|(call, _)| *call);
    if let Some((call, label)) = &marks.late {
        add(Some(*call), late, label, Some(Part::Delayed));
    }
    if let Some((call, label)) = &marks.early {
        add(
            pair.passing_call(*call),
            early,
            label,
            Some(Part::Overtaking),
        );
    }
    for call in neighbours(failing, &[late, early], &marks.others) {
        add(
            pair.passing_call(call),
            Some(call),
            &Named::of(failing, call).label(),
            (marks.delayed == Some(call)).then_some(Part::Cause),
        );
    }
    let mut add_instants = |usual: Option<i64>, now: Option<i64>, label: &str| {
        before.extend(usual.map(|time| Row::instant(time, label)));
        after.extend(now.map(|time| Row::instant(time, label)));
    };
    if let Some(site) = marks.failed {
        let last = failing.last_callback();
        let usual = last.and_then(|step| pair.passing_step(step));
        // It runs within that callback, so just after its start.
        add_instants(
            usual
                .map(|step| passing.steps[step].time + 1)
                .or(passing.end.map(|(time, _)| time)),
            last.map(|step| failing.steps[step].time + 1),
            &format!("the check ({}:{})", site.file, site.line),
        );
    }
    if let (Some((time, label)), Some((call, _))) = (&marks.emitted, &marks.late) {
        let mut steps = passing.steps.iter();
        let heard = steps.find(|step| step.call == *call && step.act == Act::Heard);
        add_instants(heard.map(|step| step.time), Some(*time), label);
        // What matters of the listener is when it was added.
        for row in before
            .iter_mut()
            .chain(&mut after)
            .filter(|row| row.role == Some(Part::Delayed))
        {
            (row.end, row.effect) = (row.start, row.start);
        }
    }
    if let Some((late, early)) = marks.swapped {
        pin(&mut before, Part::Delayed, passing, Some(late));
        pin(&mut after, Part::Delayed, failing, pair.failing_step(late));
        if marks.early.is_some() {
            pin(
                &mut before,
                Part::Overtaking,
                passing,
                pair.passing_step(early),
            );
            pin(&mut after, Part::Overtaking, failing, Some(early));
        }
    }
    Explanation {
        passing: moments(before),
        failing: moments(after),
        ..Explanation::default()
    }
}

/// Puts a row where this step is. If the test ended before it, the call had not ended.
fn pin(rows: &mut [Row], role: Part, history: &History, step: Option<StepId>) {
    let step = step.filter(|step| *step < history.length());
    if let Some(row) = rows.iter_mut().find(|row| row.role == Some(role)) {
        row.effect = step.map(|step| history.steps[step].time);
        row.end = row.effect.and(row.end);
    }
}

fn neighbours(history: &History, racing: &[Option<CallId>], wanted: &[CallId]) -> Vec<CallId> {
    let anchors: Vec<CallId> = racing.iter().flatten().chain(wanted).copied().collect();
    let is_shown = |id: &CallId| {
        let call = &history.calls[*id];
        let is_plain = !call.family.is_instant() && call.family != Family::Listener;
        let is_near = history.steps[call.start].is_own && call.start < history.length();
        !racing.contains(&Some(*id)) && (wanted.contains(id) || (is_plain && is_near))
    };
    let mut calls: Vec<CallId> = (0..history.calls.len()).filter(is_shown).collect();
    calls.sort_by_key(|id| anchors.iter().map(|anchor| anchor.abs_diff(*id)).min());
    calls.truncate(MOST_NEIGHBOURS);
    calls
}

impl Row {
    fn of(history: &History, call: Option<CallId>, label: &str, role: Option<Part>) -> Self {
        let length = history.length();
        let call = call.filter(|call| history.calls[*call].start < length);
        let mut steps = history.steps[..length].iter();
        let last = steps.rfind(|step| Some(step.call) == call);
        Self {
            label: label.to_owned(),
            role,
            start: call.map(|call| history.steps[history.calls[call].start].time),
            end: last.map(|step| step.time),
            effect: last.map(|step| step.time),
        }
    }

    fn instant(time: i64, label: &str) -> Self {
        Self {
            label: label.to_owned(),
            role: Some(Part::Overtaking),
            start: Some(time),
            end: Some(time),
            effect: Some(time),
        }
    }
}

fn moments(mut rows: Vec<Row>) -> Vec<Moment> {
    rows.sort_by_key(|row| row.effect.unwrap_or(i64::MAX));
    let origin = rows.iter().filter_map(|row| row.start).min().unwrap_or(0);
    let ms = |time: i64| (time - origin) as f64 / 1000.0;
    let moment = |row: Row| Moment {
        label: row.label,
        start_ms: row.start.map(ms),
        end_ms: row.end.map(ms),
        role: row.role,
    };
    rows.into_iter().map(moment).collect()
}
