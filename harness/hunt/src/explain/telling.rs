//! A race in words: what was slow, the lines to look at, and what usually fixes it.

use loop_litmus_reports::hunt::{Explanation, Part, Site};
use loop_litmus_steer::codes::{
    POINT_AFTER_POLL, POINT_EARLY_TIMER, POINT_HEAD_START, POINT_JOB_REPORT, POINT_JOB_START,
    POINT_READINESS, POINT_SCRIPT_CALL, POINT_SLOW_START, POINT_TIMERS_PHASE, POINT_WORKER_PAUSE,
};

use super::family::Family;
use super::history::CallId;
use super::naming::{Named, ordinal_of, queued_behind};
use super::pair::Pair;
use super::race::{Race, Shape};
use super::stall::Stall;
use super::timeline::{Marks, timelines};

/// What was done to the run, such as "readFile (a.js:3) is slow to report".
pub fn clause(stall: &Stall, subject: Option<&Named>) -> String {
    let Some(subject) = subject.map(Named::label) else {
        return match stall.is_of_one_call() {
            true => "an operation within a package or the test runner is slow".to_owned(),
            false => "the process pauses".to_owned(),
        };
    };
    match stall.kind {
        POINT_JOB_START | POINT_SCRIPT_CALL => format!("{subject} is slow to do its work"),
        POINT_JOB_REPORT => format!("{subject} is slow to report"),
        POINT_READINESS => format!("input for {subject} arrives late"),
        POINT_SLOW_START => format!("{subject} is slow to start"),
        POINT_TIMERS_PHASE => format!("{subject} fires late"),
        POINT_EARLY_TIMER => format!("{subject} fires up to 1 ms early by the clock"),
        POINT_AFTER_POLL => format!("the process pauses before a callback of {subject}"),
        POINT_HEAD_START => format!("the process pauses just after {subject}"),
        POINT_WORKER_PAUSE => format!("a worker pauses before {subject} goes on"),
        _ => format!("the process pauses just before {subject}"),
    }
}

/// `failed` is the line that threw.
pub fn of_race(race: &Race, stall: &Stall, pair: &Pair, failed: Option<&Site>) -> Explanation {
    let (failing, passing) = (&pair.failing, &pair.passing);
    let race = &Race {
        late: queued_behind(passing, race.late).unwrap_or(race.late),
        ..*race
    };
    let late_in_failing = pair.failing_call(race.late);
    let mut late = Named::of(passing, race.late);
    let mut early = race.early.map(|call| Named::of(failing, call));
    if let (Some(early), Some(call)) = (&mut early, race.early) {
        let own = match pair.passing_call(call) {
            Some(twin) => ordinal_of(passing, twin),
            None => ordinal_of(failing, call),
        };
        late.tell_apart(early, (ordinal_of(passing, race.late), own));
    }
    let mut delayed = Named::of(failing, race.delayed);
    let is_delayed_itself = late_in_failing == Some(race.delayed);
    if let (Some(early), Some(call), false) = (&mut early, race.early, is_delayed_itself) {
        delayed.number_apart(
            early,
            (ordinal_of(failing, race.delayed), ordinal_of(failing, call)),
        );
    }
    let sleep = race.sleep.map(|call| Named::of(failing, call));

    // What a pause fell on plays no part of its own.
    let slow = stall.call.filter(|call| *call == race.delayed);
    let mut when = clause(
        stall,
        slow.map(|_| if is_delayed_itself { &late } else { &delayed }),
    );
    let awaited = if slow.is_some() && is_delayed_itself {
        "it".to_owned()
    } else {
        late.label()
    };
    let mut sites = vec![late.site(Part::Delayed, format!("{} comes late", late.name()))];
    match (&early, failed) {
        (Some(early), _) => {
            when += &format!(",\nso {} comes before {awaited}", early.label());
            sites.push(early.site(
                Part::Overtaking,
                format!(
                    "{} does not wait for {}",
                    early.name(),
                    late.seen_from(&early.frame.file, early.frame.line)
                ),
            ));
        }
        (None, Some(failed)) => {
            when += &format!(
                ",\nso {}:{} is reached before {awaited} is done",
                failed.file, failed.line
            );
            sites.push(Site {
                role: Part::Overtaking,
                note: format!(
                    "this does not wait for {}",
                    late.seen_from(&failed.file, failed.line)
                ),
                ..failed.clone()
            });
        }
        (None, None) => when += &format!(",\nso the test fails before {awaited} is done"),
    }
    let mut more = Vec::new();
    if failing.calls[race.delayed].family == Family::Start {
        more.push(delayed.site(Part::Delayed, "this starts it"));
    }
    let slept = sleep.as_ref();
    let waits = match race.sleep {
        Some(call) if is_time_limit(call, pair) => "this time limit runs out",
        Some(call) if failing.calls[call].is_interval() => "this polls instead",
        _ => "this waits a fixed time instead",
    };
    more.extend(slept.map(|sleep| sleep.site(Part::Overtaking, waits)));
    if early
        .as_ref()
        .is_some_and(|early| early.frame.is_on_line_of(&late.frame))
    {
        let note = "this goes on with whichever ends first";
        more.extend(
            late.caller()
                .map(|caller| caller.site(Part::Overtaking, note)),
        );
        more.extend(failed.map(|site| Site {
            note: "this counts on their order".to_owned(),
            ..site.clone()
        }));
    }
    let is_new = |site: &&Site| {
        !sites
            .iter()
            .any(|old| (&old.file, old.line) == (&site.file, site.line))
    };
    sites.extend(more.iter().find(is_new).cloned());

    let marks = Marks {
        late: Some((race.late, late.label())),
        early: race.early.zip(early.as_ref().map(Named::label)),
        failed: failed.filter(|_| early.is_none()),
        delayed: stall.call,
        others: [Some(race.delayed), race.sleep]
            .into_iter()
            .flatten()
            .collect(),
        swapped: Some(race.swapped),
        emitted: None,
    };
    Explanation {
        when: vec![when],
        sites,
        advice: advice(race, pair, &late, early.as_ref(), slept),
        ..timelines(pair, &marks)
    }
}

/// Whether a timer of the failing run is one that does not fire when all goes well.
fn is_time_limit(timer: CallId, pair: &Pair) -> bool {
    let mut steps = pair.passing.steps[..pair.passing.length()].iter();
    (pair.passing_call(timer))
        .is_some_and(|twin| !steps.any(|step| step.call == twin && step.is_callback()))
}

fn advice(
    race: &Race,
    pair: &Pair,
    late: &Named,
    early: Option<&Named>,
    sleep: Option<&Named>,
) -> Option<String> {
    let (failing, passing) = (&pair.failing, &pair.passing);
    let early_call = race.early.map(|call| &failing.calls[call]);
    let late_call = &passing.calls[race.late];
    // The early call is the one that led to the late call, made a second time.
    let is_same_code_again = || {
        let before_late = passing.steps[late_call.start]
            .cause
            .map(|step| passing.steps[step].call);
        before_late.zip(early).is_some_and(|(call, early)| {
            Named::of(passing, call).frame.is_on_line_of(&early.frame)
                && !late.frame.is_on_line_of(&early.frame)
        })
    };
    let name = late.name();
    let in_place_of = |sleep: &Named| {
        format!(
            "Wait for {name} itself, or for its effect, in place of the {} at line {}.",
            sleep.name(),
            sleep.frame.line
        )
    };
    Some(match (race.shape, sleep) {
        (Shape::Conflict, _) if is_same_code_again() => format!(
            "A second caller can run between lines {} and {}: make the two one atomic step, or let \
             one caller through at a time.",
            early?.frame.line, late.frame.line
        ),
        (Shape::Conflict, _) if pair.are_read_together(race.late, race.early?) => {
            FRAMING.to_owned()
        }
        (Shape::Listeners, _) if early_call?.details == ["exit"] => {
            "A child may exit before its output has been read: wait for 'close' instead.".to_owned()
        }
        (_, Some(sleep)) if is_time_limit(race.sleep?, pair) => format!(
            "A busy machine can use up the time limit of {}: make it longer, or use fake timers.",
            sleep.label()
        ),
        (_, Some(sleep)) if failing.calls[race.sleep?].is_interval() => format!(
            "The polling at {} ends too soon: poll for the very result that the test needs.",
            sleep.label()
        ),
        (_, Some(sleep)) if failing.calls[race.delayed].family == Family::Start => format!(
            "Wait for a word from the child or worker, in place of the {} at line {}.",
            sleep.name(),
            sleep.frame.line
        ),
        (_, Some(sleep)) => in_place_of(sleep),
        (Shape::Swap, _)
            if late_call.family == Family::Timer && early_call?.family == Family::Timer =>
        {
            "Two timers keep no order on a busy machine: use fake timers.".to_owned()
        }
        (Shape::Swap, _) if early_call?.family == Family::Timer => in_place_of(early?),
        (Shape::Swap, _) if late.frame.is_on_line_of(&early?.frame) => {
            "Calls that run at once end in any order: keep each result by its index, or sort them."
                .to_owned()
        }
        (Shape::Conflict, None) if early_call?.family == Family::Refused => {
            "Wait until the server listens, or try to connect until it does.".to_owned()
        }
        (Shape::Conflict | Shape::Unawaited, None) => {
            format!("Wait until {name} is done before going on.")
        }
        _ => return None,
    })
}

pub const FRAMING: &str = "A stream keeps no borders between writes: gather its bytes, and split them by a length or a delimiter.";
