//! Explains a failure in the lines of the user's code, by comparing its run with one that passes.

mod causes;
mod cutoff;
mod family;
mod history;
mod missed;
mod naming;
mod order;
mod pair;
mod race;
mod reader;
mod source;
mod stall;
mod telling;
mod timeline;

use loop_litmus_data::Delays;
use loop_litmus_reports::hunt::{Explanation, Part, Site};
use loop_litmus_steer::codes::{POINT_DATE, POINT_ZONE};

use self::cutoff::Cutoff;
use self::naming::Named;
pub(super) use self::order::explain_order;
use self::pair::Pair;
use self::stall::Stall;
use super::failures::Failure;
use super::heard::Heard;
use super::subject::Run;

/// Both runs recorded sites, on the real clock. Only the failing one had the delays.
pub(super) fn explain(
    failure: &Failure,
    delays: &Delays,
    failing: &Run,
    passing: &Run,
) -> Explanation {
    // In this run stacks go through source maps.
    let mut own = Heard::of(failing).failures.into_iter();
    let own = own.find(|one| one.test == failure.test);
    let thrown = own.as_ref().and_then(|own| own.place.as_ref());
    let cutoff = Cutoff::of_failure(&failing.journals, &failure.test, thrown);
    let pair = Pair::new(
        reader::history_of(&failing.journals, &failure.test, cutoff),
        reader::history_of(&passing.journals, &failure.test, cutoff.if_passing()),
    );
    let stalls = stall::stalls(delays, &pair, failing, passing);
    let varies = |kind| delays.0.keys().any(|address| address.kind == kind);
    if varies(POINT_DATE) || varies(POINT_ZONE) {
        let crossing = stalls
            .iter()
            .find_map(|stall| causes::of_stall(stall, &pair.failing));
        return crossing.unwrap_or_else(|| causes::of_date(&pair.failing, !varies(POINT_DATE)));
    }
    if let Some(explanation) = causes::of_draws(&pair) {
        return explanation;
    }
    let stuck = failure.is_stuck().then(|| stuck_await(&pair)).flatten();
    let failed = own.as_ref().filter(|_| stuck.is_none()).and_then(thrown_at);
    let (mut explanation, told) = of_delays(&stalls, &pair, failed.as_ref());
    for (_, stall) in stalls
        .iter()
        .enumerate()
        .filter(|(place, _)| Some(*place) != told)
    {
        let subject = stall.call.map(|call| Named::of(&pair.failing, call));
        let clause = telling::clause(stall, subject.as_ref());
        if !explanation.when.iter().any(|old| old.starts_with(&clause)) {
            explanation.when.push(clause);
        }
    }
    // Where only one line was found, the one that threw is the other.
    let thrown = failed
        .filter(|_| explanation.sites.len() == 1)
        .map(|site| Site {
            note: "this fails".to_owned(),
            ..site
        });
    if let Some(last) = stuck.or(thrown) {
        let mut sites = explanation.sites.iter();
        if !sites.any(|site| (&site.file, site.line) == (&last.file, last.line)) {
            explanation.sites.push(last);
        }
    }
    explanation
}

/// Taking stacks makes a run slower, which may close a narrow window. A run that had the delays
/// and passed still shows where they fall.
pub(super) fn explain_delays(failure: &Failure, delays: &Delays, run: &Run) -> Explanation {
    let history = || reader::history_of(&run.journals, &failure.test, Cutoff::AfterTest);
    let pair = Pair::new(history(), history());
    let mut explanation = Explanation::default();
    for stall in stall::stalls(delays, &pair, run, run) {
        if let Some(named) = stall.call.map(|call| Named::of(&pair.failing, call)) {
            explanation.when.push(telling::clause(&stall, Some(&named)));
            let note = "the delay falls here; the other side of the race was not seen";
            explanation.sites.push(named.site(Part::Delayed, note));
        }
    }
    explanation
}

/// Also gives which of the stalls its words are about.
fn of_delays(stalls: &[Stall], pair: &Pair, failed: Option<&Site>) -> (Explanation, Option<usize>) {
    if let Some(missed) = missed::missed_event(pair) {
        return (missed::of_missed(missed, stalls.first(), pair), Some(0));
    }
    let numbered = || stalls.iter().enumerate();
    let of_clock = numbered()
        .find_map(|(place, stall)| Some((causes::of_stall(stall, &pair.failing)?, Some(place))));
    let races =
        numbered().filter_map(|(place, stall)| Some((place, race::race_after(stall, pair)?)));
    let of_race = || {
        let (place, race) = races.min_by_key(|(_, race)| race.shape)?;
        Some((
            telling::of_race(&race, &stalls[place], pair, failed),
            Some(place),
        ))
    };
    of_clock
        .or_else(of_race)
        .unwrap_or_else(|| (of_slowness(stalls, pair, failed), None))
}

/// No two of the user's calls changed places: the race lies within a package, or time itself counts.
fn of_slowness(stalls: &[Stall], pair: &Pair, failed: Option<&Site>) -> Explanation {
    let history = &pair.failing;
    let slow = stalls.iter().find_map(|stall| Some((stall, stall.call?)));
    let within = slow.map(|(_, call)| {
        Named::of(history, call).site(Part::Delayed, "the delay is within this call")
    });
    let reading = slow.and_then(|(stall, _)| causes::reading_after(stall, history));
    let parting = stalls
        .first()
        .and_then(|stall| race::parting(pair, stall.time));
    let parting = parting.map(|call| {
        Named::of(history, call).site(Part::Overtaking, "the failing run goes its own way here")
    });
    let failed = failed.cloned().map(|site| Site {
        note: "this fails".to_owned(),
        ..site
    });
    let advice =
        "How long it takes depends on the machine: use a fake clock, or check the order of events.";
    let advice = reading.as_ref().map(|_| advice.to_owned());
    let mut sites: Vec<Site> = [within, reading.or(parting), failed]
        .into_iter()
        .flatten()
        .collect();
    sites.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
    Explanation {
        advice,
        sites,
        ..Explanation::default()
    }
}

/// The last `await` that never went on, of those that do in the passing run.
fn stuck_await(pair: &Pair) -> Option<Site> {
    let mut stuck = pair.failing.stuck.iter();
    let frame = stuck.rfind(|frame| !pair.passing.stuck.contains(frame))?;
    Some(Named::at(frame.clone(), &[]).site(Part::Thrown, "this is still waiting"))
}

pub(super) fn thrown_at(failure: &Failure) -> Option<Site> {
    let place = failure.place.as_ref()?;
    Some(source::site_at(&place.file, place.line, Part::Thrown))
}
