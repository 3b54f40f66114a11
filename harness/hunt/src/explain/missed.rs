//! An event that came before its listener was added.

use loop_litmus_reports::hunt::{Explanation, Part};

use super::history::{Act, History, Missed};
use super::naming::Named;
use super::pair::Pair;
use super::stall::Stall;
use super::telling::clause;
use super::timeline::{Marks, timelines};

/// An event that usually finds its listener, and here came before it and never again.
pub fn missed_event(pair: &Pair) -> Option<&Missed> {
    let is_heard = |history: &History, call| {
        let mut steps = history.steps[..history.length()].iter();
        steps.any(|step| step.call == call && step.act == Act::Heard)
    };
    // Such as the `data` of a socket that was read before it was handed over.
    let is_always_missed = |twin| pair.passing.missed.iter().any(|one| one.listener == twin);
    pair.failing.missed.iter().find(|missed| {
        let start = pair.failing.calls[missed.listener].start;
        let twin = pair.passing_call(missed.listener);
        start < pair.failing.length()
            && pair.failing.steps[start].is_own
            && !is_heard(&pair.failing, missed.listener)
            && twin.is_some_and(|twin| is_heard(&pair.passing, twin) && !is_always_missed(twin))
    })
}

pub fn of_missed(missed: &Missed, stall: Option<&Stall>, pair: &Pair) -> Explanation {
    let failing = &pair.failing;
    let listener = Named::of(failing, missed.listener);
    let event = failing.calls[missed.listener].details.concat();
    let source = missed
        .frames
        .first()
        .map(|frame| Named::at(frame.clone(), &[]));
    let delayed = stall.and_then(|stall| stall.call);
    let slow =
        stall.map(|stall| clause(stall, delayed.map(|call| Named::of(failing, call)).as_ref()));
    let origin = source
        .as_ref()
        .map_or(String::new(), |source| format!(" from {}", source.label()));
    let emitted = format!("'{event}'{origin}");
    let swap = format!("{emitted} comes before {}", listener.label());
    let mut sites = vec![listener.site(Part::Delayed, "this listens too late, and waits for ever")];
    sites.extend(
        source.map(|source| source.site(Part::Overtaking, format!("'{event}' has come already"))),
    );
    let marks = Marks {
        late: pair
            .passing_call(missed.listener)
            .map(|call| (call, listener.label())),
        emitted: Some((missed.time, emitted)),
        delayed,
        others: delayed.into_iter().collect(),
        ..Marks::default()
    };
    Explanation {
        when: vec![slow.map_or(swap.clone(), |slow| format!("{slow},\nso {swap}"))],
        sites,
        advice: Some(format!(
            "Add the listener before the first await, and await it afterwards; or check first \
             whether '{event}' has come."
        )),
        ..timelines(pair, &marks)
    }
}
