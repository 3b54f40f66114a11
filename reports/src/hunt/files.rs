//! The files of `hunt --report DIR`.

use std::collections::HashMap;
use std::path::Path;

use super::entries::{Entry, Kind, entries};
use super::found::Hunt;
use super::page::PageView;
use super::secrets::masked;
use super::words::{conclusion, coverage};
use crate::formats::junit::{self, Suite, Test};
use crate::formats::markdown::{escape, fenced};
use crate::text::harmless;
use crate::{Error, html, write_atomically};

/// The class of what belongs to no file.
const WHOLE_HUNT: &str = "hunt";

pub fn write_all(hunt: &Hunt, folder: &Path) -> Result<(), Error> {
    let hunt = &masked(hunt);
    let json = serde_json::to_string_pretty(hunt).expect("a hunt has only string keys") + "\n";
    for (name, text) in [
        ("report.json", json),
        ("junit.xml", as_junit(hunt)),
        ("summary.md", as_markdown(hunt)),
        ("index.html", html::hunt_page(&PageView::new(hunt))),
    ] {
        write_atomically(&folder.join(name), &text)?;
    }
    Ok(())
}

/// A case for each test, with its time in a plain run, and for each finding that is no test's.
fn as_junit(hunt: &Hunt) -> String {
    // With these, no test may be said to have passed.
    let is_unfinished = hunt.interrupted || hunt.is_unhunted() || hunt.ran_no_test();
    let mut tests = Vec::new();
    let mut places = HashMap::new();
    for ran in &hunt.ran {
        let (class, name) = (
            harmless(ran.file.as_deref().unwrap_or(WHOLE_HUNT)),
            harmless(&ran.test),
        );
        let is_left_out = hunt
            .only
            .as_ref()
            .is_some_and(|text| !ran.test.contains(text));
        let is_skipped = ran.is_skipped || is_left_out || hunt.is_unhunted();
        places.insert((class.clone(), name.clone()), tests.len());
        tests.push(Test {
            name,
            class,
            duration_ms: (ran.seconds * 1000.0).round() as u64,
            element: is_skipped.then_some("skipped"),
            kind: "skipped".to_owned(),
            message: if ran.is_skipped {
                "the runner skipped it"
            } else {
                "it was not hunted"
            }
            .to_owned(),
            ..Test::default()
        });
    }
    for mut case in entries(hunt).into_iter().map(test_case) {
        // A test's gravest entry comes first, and takes its place.
        match places.remove(&(case.class.clone(), case.name.clone())) {
            Some(place) => {
                case.duration_ms = tests[place].duration_ms;
                tests[place] = case;
            }
            None => tests.push(case),
        }
    }
    if is_unfinished || tests.is_empty() {
        tests.push(Test {
            name: harmless(&hunt.command),
            class: WHOLE_HUNT.to_owned(),
            duration_ms: (hunt.seconds * 1000.0).round() as u64,
            element: Some(if is_unfinished { "error" } else { "system-out" }),
            kind: "no verdict".to_owned(),
            message: coverage(hunt),
            details: coverage(hunt),
        });
    }
    junit::render_suites(&[Suite {
        name: harmless(&hunt.command),
        properties: vec![
            ("seed", harmless(&hunt.seed)),
            ("conclusion", conclusion(hunt)),
        ],
        tests,
    }])
}

fn test_case(entry: Entry) -> Test {
    Test {
        details: entry.details(),
        class: entry.file.unwrap_or(WHOLE_HUNT.to_owned()),
        name: entry.test,
        element: Some(match entry.kind {
            Kind::Flaky => "failure",
            Kind::Broken | Kind::Unseen => "error",
            Kind::Known => "skipped",
            Kind::TimeOut | Kind::SetAside => "system-out",
        }),
        kind: entry.kind.word().to_lowercase(),
        message: entry.message.lines().next().unwrap_or_default().to_owned(),
        ..Test::default()
    }
}

fn as_markdown(hunt: &Hunt) -> String {
    let section = |entry: Entry| {
        let details = fenced("text", &entry.details());
        format!(
            "\n### {}: {}\n\n{details}",
            entry.kind.word(),
            escape(&entry.heading)
        )
    };
    let sections: String = entries(hunt).into_iter().map(section).collect();
    let command = fenced("sh", &(harmless(&hunt.command) + "\n"));
    format!(
        "## loop-litmus hunt\n\n{command}\n{}\n{sections}",
        escape(&conclusion(hunt))
    )
}
