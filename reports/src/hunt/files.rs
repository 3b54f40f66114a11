//! The files of `hunt --report DIR`.

use std::path::Path;

use super::found::Hunt;
use super::words::{Entry, Kind, conclusion, entries};
use crate::formats::junit::{self, Suite, Test};
use crate::formats::markdown::{escape, fenced};
use crate::text::harmless;
use crate::{Error, Section, TimelinePage, html, write_atomically};

pub fn write_all(hunt: &Hunt, folder: &Path) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(hunt).expect("a hunt has only string keys") + "\n";
    for (name, text) in [
        ("report.json", json),
        ("junit.xml", as_junit(hunt)),
        ("summary.md", as_markdown(hunt)),
        ("index.html", html::timeline_page(&as_page(hunt))),
    ] {
        write_atomically(&folder.join(name), &text)?;
    }
    Ok(())
}

fn as_junit(hunt: &Hunt) -> String {
    let test = |entry: Entry| Test {
        details: entry.details(),
        class: entry.file.unwrap_or("hunt".to_owned()),
        name: entry.test,
        element: Some(match entry.kind {
            Kind::Flaky => "failure",
            Kind::Broken => "error",
            Kind::TimeOut => "system-out",
        }),
        kind: entry.kind.word().to_lowercase(),
        message: entry.message.lines().next().unwrap_or_default().to_owned(),
        ..Test::default()
    };
    let is_unfinished = hunt.interrupted || hunt.processes == 0;
    let rest = Test {
        name: "everything else".to_owned(),
        class: "hunt".to_owned(),
        element: Some(if is_unfinished { "error" } else { "system-out" }),
        kind: "no verdict".to_owned(),
        message: conclusion(hunt),
        details: conclusion(hunt),
        ..Test::default()
    };
    junit::render_suites(&[Suite {
        name: harmless(&hunt.command),
        properties: vec![("seed", hunt.seed.clone())],
        tests: entries(hunt).into_iter().map(test).chain([rest]).collect(),
    }])
}

fn as_markdown(hunt: &Hunt) -> String {
    let section = |entry: Entry| {
        let details = fenced("text", &entry.details());
        format!(
            "### {}: {}\n\n{details}\n",
            entry.kind.word(),
            escape(&entry.heading)
        )
    };
    let sections: String = entries(hunt).into_iter().map(section).collect();
    let command = fenced("sh", &(harmless(&hunt.command) + "\n"));
    format!(
        "## loop-litmus hunt\n\n{command}\n{sections}{}\n",
        escape(&conclusion(hunt))
    )
}

fn as_page(hunt: &Hunt) -> TimelinePage {
    let section = |entry: Entry| Section {
        badge: (
            entry.kind.word().to_lowercase(),
            if entry.kind == Kind::Flaky {
                "bad"
            } else {
                "warn"
            },
        ),
        heading: entry.heading,
        facts: [("message", entry.message)]
            .into_iter()
            .chain(entry.facts)
            .collect(),
        timelines: entry.timelines.to_vec(),
    };
    TimelinePage {
        title: format!("Hunt of {}", harmless(&hunt.command)),
        intro: vec![conclusion(hunt)],
        sections: entries(hunt).into_iter().map(section).collect(),
    }
}
