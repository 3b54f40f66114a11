//! What a hunt comes to in a sentence, and its results for a terminal.

use std::collections::BTreeSet;

use super::entries::{Entry, Kind, entries};
use super::explanation::{Part, Site};
use super::found::{Culprit, Flake, Hunt};
use crate::terminal::{BAD, DOUBTFUL, FAINT, STRONG, indent, inert, paint};
use crate::text::{counted, harmless};

/// What was found, such as "1 flaky test, 2 broken". None if that is nothing.
pub(super) fn findings(hunt: &Hunt) -> Option<String> {
    let unhunted = hunt
        .set_aside
        .iter()
        .filter(|aside| !aside.is_hunted)
        .count();
    let noun = if hunt.tests == 0 {
        "flaky failure"
    } else {
        "flaky test"
    };
    let counts = [
        (hunt.failures.len(), counted(hunt.failures.len(), noun)),
        (hunt.broken.len(), format!("{} broken", hunt.broken.len())),
        (
            hunt.unsteered.len() + unhunted,
            format!("{} not hunted", hunt.unsteered.len() + unhunted),
        ),
        (hunt.known.len(), counted(hunt.known.len(), "known flake")),
    ];
    let parts: Vec<String> = counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, text)| text)
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// What can be said of everything that has no entry, and how much was looked at.
pub(super) fn coverage(hunt: &Hunt) -> String {
    let runs = counted(hunt.runs as usize, "run");
    let points = counted(hunt.points, "point");
    let tried = match hunt.exhausted {
        true => format!(
            "every single point was tried ({} of {points})",
            hunt.points_tried
        ),
        false => format!("{} of {points} tried", hunt.points_tried),
    };
    let listed = entries(hunt);
    let listed = listed
        .iter()
        .filter(|entry| !matches!(entry.kind, Kind::TimeOut | Kind::SetAside));
    let listed: BTreeSet<_> = listed
        .map(|entry| (entry.file.clone(), entry.test.clone()))
        .collect();
    let ran = hunt.ran.iter().filter(|ran| !ran.is_skipped);
    let failing = ran
        .filter(|ran| listed.contains(&(ran.file.as_deref().map(harmless), harmless(&ran.test))));
    let failing = if hunt.ran.is_empty() {
        listed.len()
    } else {
        failing.count()
    };
    let mut asides = hunt.set_aside.iter();
    let none = match asides.any(|one| one.is_hunted && one.culprit == Culprit::Unconfirmed) {
        true => "no confirmed failure",
        false => "no failure",
    };
    let rest = match hunt.tests.saturating_sub(failing) {
        _ if hunt.ran_no_test() => match &hunt.only {
            Some(text) => format!("no test has \"{}\" in its name", harmless(text)),
            None => "no test ran".to_owned(),
        },
        _ if hunt.runs == 0 => "nothing was hunted".to_owned(),
        _ if hunt.processes == 0 => "no process of Node, Bun or Deno was steered".to_owned(),
        _ if hunt.is_unhunted() => "nothing was varied".to_owned(),
        0 if !listed.is_empty() && hunt.points == 0 => runs,
        0 if !listed.is_empty() => format!("{runs}; {tried}"),
        0 if hunt.points == 0 => {
            "no failure, and nothing to vary: it uses no timer, file, socket, child, clock or chance".to_owned()
        }
        0 => format!("{none} in {runs} (not a proof); {tried}"),
        rest => {
            let noun = if listed.is_empty() { "test" } else { "other test" };
            format!("{}: {none} in {runs} (not a proof); {tried}", counted(rest, noun))
        }
    };
    let stopped = match () {
        () if hunt.interrupted => "interrupted; ",
        () if hunt.out_of_time => "the time is up; ",
        () => "",
    };
    format!("{stopped}{rest}; seed {}", harmless(&hunt.seed))
}

pub(super) fn conclusion(hunt: &Hunt) -> String {
    findings(hunt).map_or_else(
        || coverage(hunt),
        |found| format!("{found}; {}", coverage(hunt)),
    )
}

fn entry_for_terminal(entry: &Entry) -> String {
    let style = if entry.kind == Kind::Flaky {
        BAD
    } else {
        DOUBTFUL
    };
    let mark = |site: &Site, text| {
        paint(
            if site.role == Part::Overtaking {
                DOUBTFUL
            } else {
                BAD
            },
            text,
        )
    };
    let (word, heading) = (
        paint(style.bold(), entry.kind.word()),
        paint(STRONG, &entry.heading),
    );
    inert(&format!(
        "{word}  {heading}\n{}\n",
        indent(&entry.painted_details(&mark), 2)
    ))
}

pub fn flake_for_terminal(flake: &Flake) -> String {
    entry_for_terminal(&Entry::of_flake(Kind::Flaky, flake))
}

/// All but the flakes, which were printed as they were found.
pub fn rest_for_terminal(hunt: &Hunt) -> String {
    let entries = entries(hunt);
    let rest = entries.iter().filter(|entry| entry.kind != Kind::Flaky);
    rest.map(entry_for_terminal).collect::<String>()
        + &inert(&paint(FAINT, conclusion(hunt)))
        + "\n"
}

pub fn for_terminal(hunt: &Hunt) -> String {
    hunt.failures
        .iter()
        .map(flake_for_terminal)
        .collect::<String>()
        + &rest_for_terminal(hunt)
}
