//! Each finding of a hunt in words, which every format shares.

use super::explanation::{Explanation, Site};
use super::found::{Culprit, Flake, Hunt};
use super::quote::quoted;
use crate::text::harmless;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Flaky,
    Known,
    Broken,
    /// A process that was not steered, or a test that could not be hunted.
    Unseen,
    TimeOut,
    SetAside,
}

/// A label and a harmless text.
pub(super) type Fact = (&'static str, String);

/// One finding. All its own text is harmless.
pub(super) struct Entry<'a> {
    pub kind: Kind,
    pub test: String,
    pub file: Option<String>,
    pub heading: String,
    pub message: String,
    /// What is said before its lines of source, and what after.
    pub lead: Vec<Fact>,
    pub rest: Vec<Fact>,
    pub again: Option<String>,
    pub flake: Option<&'a Flake>,
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Flaky => "FLAKY",
            Self::Known => "KNOWN",
            Self::Broken => "BROKEN",
            Self::Unseen => "NOT HUNTED",
            Self::TimeOut => "TIME-OUT",
            Self::SetAside => "SET ASIDE",
        }
    }
}

impl<'a> Entry<'a> {
    fn new(kind: Kind, test: &str, file: Option<&str>, message: &str) -> Self {
        let heading = match file {
            Some(file) if file != test => format!("{file}  \"{test}\""),
            _ => test.to_owned(),
        };
        Self {
            kind,
            test: harmless(test),
            file: file.map(harmless),
            heading: harmless(&heading),
            message: harmless_lines(message),
            lead: Vec::new(),
            rest: Vec::new(),
            again: None,
            flake: None,
        }
    }

    fn noting(mut self, label: &'static str, text: &str) -> Self {
        self.rest.push((label, harmless_lines(text)));
        self
    }

    pub fn of_flake(kind: Kind, flake: &'a Flake) -> Self {
        let mut entry = Self::new(kind, &flake.test, flake.file.as_deref(), &flake.message);
        entry.heading += &match flake.first_run {
            0 => "  (plain run)".to_owned(),
            run => format!("  (run {run})"),
        };
        let harmless_facts = |facts: Vec<Fact>| {
            let facts = facts.into_iter();
            facts
                .map(|(label, text)| (label, harmless_lines(&text)))
                .collect()
        };
        Self {
            lead: harmless_facts(circumstances(flake)),
            rest: harmless_facts(remarks(kind, flake)),
            again: flake.again.as_deref().map(harmless),
            flake: Some(flake),
            ..entry
        }
    }

    /// Only a flake that is news is worth its source.
    pub fn explanation(&self) -> Option<&'a Explanation> {
        self.flake
            .filter(|_| self.kind == Kind::Flaky)
            .map(|flake| &flake.explanation)
    }

    pub fn details(&self) -> String {
        self.painted_details(&|_, text| text)
    }

    pub fn painted_details(&self, mark: &dyn Fn(&Site, String) -> String) -> String {
        let fact = |(label, text): &Fact| format!("{label}: {}\n", text.replace('\n', "\n  "));
        let sites = self
            .explanation()
            .map_or(&[][..], |explanation| &explanation.sites);
        let mut text = format!("{}\n", self.message);
        text.extend(self.lead.iter().map(fact));
        text += &quoted(sites, mark);
        text.extend(self.rest.iter().map(fact));
        text.extend(
            self.again
                .iter()
                .map(|command| format!("again: {command}\n")),
        );
        text
    }
}

fn harmless_lines(text: &str) -> String {
    text.lines().map(harmless).collect::<Vec<_>>().join("\n")
}

fn circumstances(flake: &Flake) -> Vec<Fact> {
    let thrown = flake
        .thrown_at
        .iter()
        .map(|site| ("thrown at", format!("{}:{}", site.file, site.line)));
    let labels = std::iter::once("fails when").chain(std::iter::repeat("and when"));
    thrown
        .chain(labels.zip(flake.explanation.when.iter().cloned()))
        .collect()
}

fn remarks(kind: Kind, flake: &Flake) -> Vec<Fact> {
    let (failed, tried) = flake.replays;
    let said = |is_so: bool, text: &str| is_so.then(|| text.to_owned());
    let delay = match flake.delays {
        0 if flake.schedule.0.is_empty() => {
            Some("none; it fails now and then by itself".to_owned())
        }
        0 => None,
        _ if kind == Kind::TimeOut => Some(format!("not sought; {} ms was enough", flake.stall_ms)),
        _ if tried == 0 => Some("not known, since it could not be replayed".to_owned()),
        1 => Some(format!("{} ms, in one place", flake.stall_ms)),
        count => Some(format!("{} ms, over {count} places", flake.stall_ms)),
    };
    let replays = format!("{failed} of {tried}; something besides its schedule has a part");
    let facts = [
        (
            "known",
            flake.reason.clone().filter(|reason| !reason.is_empty()),
        ),
        (
            "usual fix",
            flake
                .explanation
                .advice
                .clone()
                .filter(|_| kind == Kind::Flaky),
        ),
        (
            "not a flake",
            said(
                kind == Kind::TimeOut,
                "the delay itself used up the runner's limit",
            ),
        ),
        (
            "hidden",
            said(
                flake.hidden_by_retry,
                "the runner tries it again, so the command still passes",
            ),
        ),
        (
            "chance",
            flake.one_in.map(|runs| format!("about 1 in {runs} runs")),
        ),
        ("smallest delay", delay),
        ("left behind", flake.left_behind.clone()),
        ("replays", said(failed < tried, &replays)),
    ];
    facts
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?)))
        .collect()
}

/// The gravest first.
pub(super) fn entries(hunt: &Hunt) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    entries.extend(
        hunt.failures
            .iter()
            .map(|flake| Entry::of_flake(Kind::Flaky, flake)),
    );
    entries.extend(hunt.broken.iter().map(|one| {
        Entry::new(Kind::Broken, &one.test, one.file.as_deref(), &one.message)
            .noting("not a flake", "it fails in every plain run")
    }));
    entries.extend(
        hunt.unsteered
            .iter()
            .map(|one| Entry::new(Kind::Unseen, &one.command, None, &one.reason)),
    );
    entries.extend(hunt.set_aside.iter().map(|one| {
        let kind = if one.is_hunted {
            Kind::SetAside
        } else {
            Kind::Unseen
        };
        let label = match one.culprit {
            Culprit::Unconfirmed => "not confirmed",
            _ => "not a flake",
        };
        Entry::new(kind, &one.test, one.file.as_deref(), &one.message).noting(label, &one.why)
    }));
    entries.extend(
        hunt.known
            .iter()
            .map(|flake| Entry::of_flake(Kind::Known, flake)),
    );
    entries.extend(
        hunt.time_outs
            .iter()
            .map(|flake| Entry::of_flake(Kind::TimeOut, flake)),
    );
    entries
}
