//! A hunt's results in words, which every format shares.

use std::collections::BTreeSet;

use super::found::{Flake, Hunt};
use crate::Timeline;
use crate::terminal::{BAD, DOUBTFUL, FAINT, STRONG, indent, inert, paint};
use crate::text::{counted, harmless};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Flaky,
    Broken,
    TimeOut,
}

/// One finding. All its text is harmless.
pub(super) struct Entry<'a> {
    pub kind: Kind,
    pub test: String,
    pub file: Option<String>,
    pub heading: String,
    pub message: String,
    /// Each a label and a text.
    pub facts: Vec<(&'static str, String)>,
    pub timelines: &'a [Timeline],
}

impl Kind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Flaky => "FLAKY",
            Self::Broken => "BROKEN",
            Self::TimeOut => "TIME-OUT",
        }
    }
}

impl Entry<'_> {
    pub fn details(&self) -> String {
        let fact =
            |(label, text): &(&str, String)| format!("{label}: {}\n", text.replace('\n', "\n  "));
        format!(
            "{}\n{}",
            self.message,
            self.facts.iter().map(fact).collect::<String>()
        )
    }
}

fn harmless_lines(text: &str) -> String {
    text.lines().map(harmless).collect::<Vec<_>>().join("\n")
}

fn entry<'a>(kind: Kind, test: &str, file: Option<&str>, message: &str) -> Entry<'a> {
    let heading = file.map_or(test.to_owned(), |file| format!("{file}  \"{test}\""));
    Entry {
        kind,
        test: harmless(test),
        file: file.map(harmless),
        heading: harmless(&heading),
        message: harmless_lines(message),
        facts: Vec::new(),
        timelines: &[],
    }
}

fn flake_entry<'a>(hunt: &Hunt, kind: Kind, flake: &'a Flake) -> Entry<'a> {
    let mut entry = entry(kind, &flake.test, flake.file.as_deref(), &flake.message);
    entry.heading += &match flake.first_run {
        0 => "  (plain run)".to_owned(),
        run => format!("  (run {run})"),
    };
    let mut add = |label, text: String| entry.facts.push((label, harmless_lines(&text)));
    if let Some(site) = &flake.thrown_at {
        add("thrown at", format!("{}:{}", site.file, site.line));
    }
    for (place, clause) in flake.explanation.when.iter().enumerate() {
        add(
            if place == 0 { "fails when" } else { "and when" },
            clause.clone(),
        );
    }
    if kind == Kind::TimeOut {
        add(
            "not a flake",
            "the delay itself used up the runner's limit".to_owned(),
        );
    }
    add(
        "smallest delay",
        match flake.delays {
            0 if flake.replays.0 > 0 && flake.replays.0 == flake.replays.1 => {
                "none; it fails when pool jobs run one at a time, once the loop polls".to_owned()
            }
            0 => "none; it fails now and then by itself".to_owned(),
            _ if flake.replays.1 == 0 => {
                "not known; the hunt ended before it was shrunk".to_owned()
            }
            _ if flake.replays.0 == 0 => "not known; no replay failed again".to_owned(),
            1 => format!("{} ms, in that one call", flake.stall_ms),
            count => format!("{} ms, over {count} calls", flake.stall_ms),
        },
    );
    match flake.replays {
        (_, 0) => {}
        (failed, tried) if failed == tried => {}
        _ => add(
            "replays",
            "not every time; something besides these delays has a part".to_owned(),
        ),
    }
    if flake.first_run > 0 || flake.delays > 0 {
        add(
            "again",
            format!(
                "loop-litmus hunt --replay {} -- {}",
                flake.schedule, hunt.command
            ),
        );
    }
    entry
}

pub(super) fn entries(hunt: &Hunt) -> Vec<Entry<'_>> {
    let flaky = hunt
        .failures
        .iter()
        .map(|flake| flake_entry(hunt, Kind::Flaky, flake));
    let broken = hunt.broken.iter().map(|broken| Entry {
        facts: vec![("not a flake", "it fails in every plain run".to_owned())],
        ..entry(
            Kind::Broken,
            &broken.test,
            broken.file.as_deref(),
            &broken.message,
        )
    });
    let time_outs = hunt
        .time_outs
        .iter()
        .map(|flake| flake_entry(hunt, Kind::TimeOut, flake));
    flaky.chain(broken).chain(time_outs).collect()
}

/// What can be said of everything that has no entry.
pub(super) fn conclusion(hunt: &Hunt) -> String {
    let flaky = hunt.failures.iter().map(|flake| (&flake.file, &flake.test));
    let failing: BTreeSet<_> = flaky
        .chain(hunt.broken.iter().map(|b| (&b.file, &b.test)))
        .collect();
    let runs = counted(hunt.runs as usize, "run");
    let rest = match hunt.tests.saturating_sub(failing.len()) {
        _ if hunt.runs == 0 => "nothing was hunted".to_owned(),
        _ if hunt.processes == 0 => {
            "no Node process was steered. The command must start Node itself, not Bun or Deno, with \
             LD_PRELOAD and NODE_OPTIONS passed on, and the build must not be static"
                .to_owned()
        }
        0 if hunt.points == 0 => "no failure, and nothing to delay: it uses no timer, file, socket or child".to_owned(),
        0 if failing.is_empty() => format!("no failure in {runs} (not a proof)"),
        0 => format!("{} in {runs}", counted(hunt.failures.len(), "flaky failure")),
        rest => {
            let noun = if failing.is_empty() { "test" } else { "other test" };
            format!("{}: no failure in {runs} (not a proof)", counted(rest, noun))
        }
    };
    let stopped = if hunt.interrupted {
        "interrupted; "
    } else {
        ""
    };
    format!("{stopped}{rest}; seed {}", hunt.seed)
}

fn entry_for_terminal(entry: Entry) -> String {
    let style = if entry.kind == Kind::Flaky {
        BAD
    } else {
        DOUBTFUL
    };
    let (word, heading) = (
        paint(style.bold(), entry.kind.word()),
        paint(STRONG, &entry.heading),
    );
    inert(&format!(
        "{word}  {heading}\n{}\n",
        indent(&entry.details(), 2)
    ))
}

pub fn flake_for_terminal(hunt: &Hunt, flake: &Flake) -> String {
    entry_for_terminal(flake_entry(hunt, Kind::Flaky, flake))
}

/// All but the flakes.
pub fn rest_for_terminal(hunt: &Hunt) -> String {
    let rest = entries(hunt)
        .into_iter()
        .filter(|entry| entry.kind != Kind::Flaky);
    rest.map(entry_for_terminal).collect::<String>() + &paint(FAINT, conclusion(hunt)) + "\n"
}

pub fn for_terminal(hunt: &Hunt) -> String {
    let flakes = hunt
        .failures
        .iter()
        .map(|flake| flake_for_terminal(hunt, flake));
    flakes.collect::<String>() + &rest_for_terminal(hunt)
}
