//! Failures in which nothing is overtaken: a reading of the clock, a date, a random value, and a
//! write that arrives in two reads.

use loop_litmus_reports::hunt::{Explanation, Part, Site};
use loop_litmus_steer::codes::{
    POINT_DATE_READING, POINT_EARLY_TIMER, POINT_HRTIME_READING, POINT_SPLIT,
};

use super::family::Family;
use super::history::{Act, CallId, History, Request};
use super::naming::Named;
use super::pair::Pair;
use super::stall::Stall;
use super::telling::FRAMING;

const MOST_LINES_OF_A_KIND: usize = 2;
const CLOCKS: [Family; 2] = [Family::Date, Family::Clock];

fn told(when: String, sites: Vec<Site>, advice: &str) -> Explanation {
    Explanation {
        when: vec![when],
        sites,
        advice: Some(advice.to_owned()),
        ..Explanation::default()
    }
}

/// The test's calls of these families before it failed.
fn calls_of(history: &History, families: &[Family]) -> Vec<CallId> {
    let steps = history.steps[..history.length()].iter();
    let starts = steps
        .filter(|step| step.act == Act::Start && step.is_own)
        .map(|step| step.call);
    starts
        .filter(|call| families.contains(&history.calls[*call].family))
        .collect()
}

fn distinct_lines(history: &History, calls: impl IntoIterator<Item = CallId>) -> Vec<Named> {
    let mut lines: Vec<Named> = Vec::new();
    for named in calls.into_iter().map(|call| Named::of(history, call)) {
        if !lines
            .iter()
            .any(|old| old.frame.is_on_line_of(&named.frame))
        {
            lines.push(named);
        }
        if lines.len() == MOST_LINES_OF_A_KIND {
            break;
        }
    }
    lines
}

pub fn of_stall(stall: &Stall, history: &History) -> Option<Explanation> {
    match stall.kind {
        POINT_DATE_READING | POINT_HRTIME_READING => of_two_readings(stall.call?, history),
        POINT_EARLY_TIMER => of_early_timer(stall, history),
        POINT_SPLIT => of_split(stall, history),
        _ => None,
    }
}

fn of_two_readings(second: CallId, history: &History) -> Option<Explanation> {
    let first = calls_of(history, &CLOCKS)
        .into_iter()
        .rfind(|call| *call < second)?;
    let (first, second) = (Named::of(history, first), Named::of(history, second));
    Some(told(
        format!(
            "time passes between {} and {}",
            first.label(),
            second.label()
        ),
        vec![
            first.site(Part::Cause, "the clock is read"),
            second.site(Part::Cause, "it has moved on when it is read again"),
        ],
        "Read the clock once and use that value for both, or give the test a fake clock.",
    ))
}

/// The early one is the first to fire of the timers from the stall on, and its own may be cleared.
fn of_early_timer(stall: &Stall, history: &History) -> Option<Explanation> {
    let own = stall.call?;
    let thread = history.steps[history.calls[own].start].thread;
    let fired = history.steps.iter().position(|step| {
        let is_timer = history.calls[step.call].family == Family::Timer;
        is_timer && step.is_callback() && step.thread == thread && step.call >= own
    })?;
    let timer = history.steps[fired].call;
    let is_later = |call: &CallId| history.calls[*call].start > fired;
    let reading = calls_of(history, &CLOCKS).into_iter().find(is_later)?;
    let (timer, reading) = (Named::of(history, timer), Named::of(history, reading));
    Some(told(
        format!(
            "{} fires up to 1 ms early by {}",
            timer.label(),
            reading.label()
        ),
        vec![
            timer.site(Part::Cause, "this timer goes by the loop's own clock"),
            reading.site(Part::Cause, "by this clock, less time has passed"),
        ],
        "A timer may be 1 ms early by any other clock: allow for that, or use fake timers.",
    ))
}

/// A test that measures how long something took fails though no order changes.
pub fn reading_after(stall: &Stall, history: &History) -> Option<Site> {
    let readings = calls_of(history, &CLOCKS);
    let place = readings
        .partition_point(|call| history.steps[history.calls[*call].start].time < stall.time);
    let after = readings.get(place).filter(|_| place > 0)?;
    Some(Named::of(history, *after).site(Part::Cause, "the clock shows how long it took"))
}

fn of_split(stall: &Stall, history: &History) -> Option<Explanation> {
    let steps = &history.steps;
    let read = steps.iter().position(|step| {
        Some(step.call) == stall.call && step.is_callback() && step.time >= stall.time
    })?;
    let write = Named::of(
        history,
        *steps[read].writes.first().unwrap_or(&steps[read].call),
    );
    let heard = steps
        .iter()
        .find(|step| step.cause == Some(read) && step.act == Act::Heard);
    let listener = heard.map(|step| Named::of(history, step.call));
    let mut sites = vec![write.site(Part::Delayed, "these bytes arrive in two reads")];
    sites.extend(
        listener.map(|one| one.site(Part::Overtaking, "this takes the first for the whole")),
    );
    let when = format!("the bytes for {} arrive in two reads", write.label());
    Some(told(when, sites, FRAMING))
}

/// The lines that read the date, and those that count from it or show it in local time.
pub fn of_date(history: &History, is_zone: bool) -> Explanation {
    let mut readings = calls_of(history, &[Family::Date]);
    if readings.is_empty() && !is_zone {
        // It may have been read when its module was loaded.
        readings.extend(
            history
                .calls
                .iter()
                .rposition(|call| call.family == Family::Date),
        );
    }
    let sites = |calls: Vec<CallId>, note: &'static str| {
        let lines = distinct_lines(history, calls).into_iter();
        lines.map(move |named| named.site(Part::Cause, note))
    };
    let mut found: Vec<Site> = if is_zone {
        let local = calls_of(history, &[Family::Calendar, Family::LocalTime]);
        sites(local, "this goes by local time").collect()
    } else {
        let counting = sites(
            calls_of(history, &[Family::Calendar]),
            "this counts by the calendar",
        );
        sites(readings, "this reads the date")
            .chain(counting)
            .collect()
    };
    found.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
    let advice = if is_zone {
        "Use the UTC methods of Date, or name the zone that is meant."
    } else {
        "Give the test a fixed date, and try the code on the one above."
    };
    Explanation {
        sites: found,
        advice: Some(advice.to_owned()),
        ..Explanation::default()
    }
}

/// The draws that were given a value, and a line at which a number has fewer digits than usual.
pub fn of_draws(pair: &Pair) -> Option<Explanation> {
    let (failing, passing) = (&pair.failing, &pair.passing);
    let is_draw = |request: &&Request| request.family == Family::Draw;
    let drawn = failing
        .requests
        .iter()
        .filter(is_draw)
        .filter_map(|request| request.call);
    let first = drawn.clone().next()?;
    let draws = distinct_lines(failing, drawn);
    let mut sites: Vec<Site> = draws
        .iter()
        .map(|draw| draw.site(Part::Cause, "this draws the value"))
        .collect();
    let length = |history: &History, call: CallId| {
        history.calls[call].details.first()?.parse::<usize>().ok()
    };
    let is_shorter = |call: &CallId| {
        let usual = pair
            .passing_call(*call)
            .and_then(|twin| length(passing, twin));
        length(failing, *call)
            .zip(usual)
            .is_some_and(|(now, usual)| now < usual)
    };
    // Other draws give shorter numbers by themselves.
    let next = calls_of(failing, &[Family::Digits])
        .into_iter()
        .find(|call| *call > first);
    let shorter = next.filter(is_shorter).map(|call| Named::of(failing, call));
    let is_new = |named: &Named| {
        !draws
            .iter()
            .any(|draw| draw.frame.is_on_line_of(&named.frame))
    };
    sites.extend(
        shorter
            .filter(is_new)
            .map(|named| named.site(Part::Cause, "here it has fewer digits than usual")),
    );
    let advice =
        "Make the code right for every value that can be drawn, and test it with fixed ones.";
    Some(Explanation {
        sites,
        advice: Some(advice.to_owned()),
        ..Explanation::default()
    })
}
