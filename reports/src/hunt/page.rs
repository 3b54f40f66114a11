//! The data of a hunt's `index.html` (`pages/hunt.js`).

use serde::Serialize;

use super::entries::{Entry, Fact, Kind, entries};
use super::explanation::{Moment, Site};
use super::found::{Flake, Hunt, Outcome};
use super::words::{coverage, findings};
use crate::text::harmless;

#[derive(Serialize)]
pub(super) struct PageView<'a> {
    command: String,
    headline: String,
    tone: &'static str,
    coverage: String,
    findings: Vec<FindingView<'a>>,
}

#[derive(Serialize)]
struct FindingView<'a> {
    word: String,
    tone: &'static str,
    heading: String,
    message: String,
    lead: Vec<Fact>,
    rest: Vec<Fact>,
    sites: Vec<Site>,
    passing: &'a [Moment],
    failing: &'a [Moment],
    again: Option<String>,
    /// What to know before running `again`.
    replay_notes: Vec<&'static str>,
}

impl<'a> PageView<'a> {
    pub fn new(hunt: &'a Hunt) -> Self {
        let (usual, tone) = match hunt.outcome() {
            Outcome::NoFailure => ("no failure was found", "good"),
            Outcome::Flaky => ("flaky", "bad"),
            Outcome::Interrupted if !hunt.failures.is_empty() => ("interrupted", "bad"),
            Outcome::Interrupted => ("interrupted", "warn"),
            Outcome::Broken | Outcome::Unseen => ("no verdict", "warn"),
        };
        let found = findings(hunt);
        Self {
            command: harmless(&hunt.command),
            tone: if found.is_some() && tone == "good" {
                "known"
            } else {
                tone
            },
            headline: found.unwrap_or(usual.to_owned()),
            coverage: coverage(hunt),
            findings: entries(hunt).into_iter().map(FindingView::new).collect(),
        }
    }
}

impl<'a> FindingView<'a> {
    fn new(entry: Entry<'a>) -> Self {
        let explanation = entry.flake.map(|flake| &flake.explanation);
        Self {
            word: entry.kind.word().to_lowercase(),
            tone: match entry.kind {
                Kind::Flaky => "bad",
                Kind::Known => "known",
                Kind::Broken | Kind::Unseen => "warn",
                Kind::TimeOut | Kind::SetAside => "quiet",
            },
            heading: entry.heading,
            message: entry.message,
            lead: entry.lead,
            rest: entry.rest,
            sites: entry.flake.map(sites_of).unwrap_or_default(),
            passing: explanation.map_or(&[], |explanation| &explanation.passing),
            failing: explanation.map_or(&[], |explanation| &explanation.failing),
            replay_notes: entry.flake.map(replay_notes).unwrap_or_default(),
            again: entry.again,
        }
    }
}

/// With the line that threw, which the terminal only names.
fn sites_of(flake: &Flake) -> Vec<Site> {
    let mut sites = flake.explanation.sites.clone();
    let is_new = |thrown: &Site| {
        !sites
            .iter()
            .any(|site| (&site.file, site.line) == (&thrown.file, thrown.line))
    };
    if let Some(thrown) = flake.thrown_at.clone().filter(is_new) {
        sites.push(Site {
            note: "the test fails here".to_owned(),
            ..thrown
        });
    }
    for line in sites
        .iter_mut()
        .flat_map(|site| &mut site.source)
        .flat_map(|source| &mut source.lines)
    {
        *line = harmless(line);
    }
    sites
}

fn replay_notes(flake: &Flake) -> Vec<&'static str> {
    let is_masked = flake
        .again
        .as_ref()
        .is_some_and(|command| command.contains("***"));
    let notes = [
        (
            flake.delays > 0,
            "Its delay is longer than the smallest that failed, so that it also fails on a slower or \
             busier machine than this one.",
        ),
        (
            flake.is_hang,
            "It hangs as it did here, and is then stopped.",
        ),
        (
            is_masked,
            "A credential is masked as ***: put yours in its place.",
        ),
    ];
    notes
        .into_iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, note)| note)
        .collect()
}
