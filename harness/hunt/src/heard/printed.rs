//! The failures that `bun test` and `deno test` print. Their adapters hear what a test throws, but
//! not what the runner finds by itself: a time-out, a leak, or an error in a callback.

use std::sync::LazyLock;

use loop_litmus_data::lines::plain_line;
use regex::Regex;

use super::{Heard, Outcome, Test};
use crate::failures::{Failure, relative};

#[derive(Debug, Default, PartialEq, Eq)]
struct Printed {
    file: Option<String>,
    /// None for an error of the file itself.
    name: Option<String>,
    text: String,
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Bun prints a test's error, then its verdict, and then the reason if that is its own.
fn of_bun(output: &str) -> Vec<Printed> {
    static FILE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:::group::)?(.+\.[cm]?[jt]sx?):$"));
    static VERDICT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(\(\w+\)|[✓✗»✎]) (.*?)(?: \(attempt [0-9]+\))?(?: \[[0-9.]+m?s\])?$")
    });
    const BETWEEN_TESTS: &str = "# Unhandled error between tests";
    let (mut all, mut next) = (Vec::<Printed>::new(), Printed::default());
    let mut rules_to_come = 0;
    for line in output.lines().map(plain_line) {
        let mut add = |name: Option<String>| {
            let (file, text) = (next.file.clone(), std::mem::take(&mut next.text));
            all.push(Printed { file, name, text });
        };
        if let Some(found) = VERDICT.captures(&line) {
            if matches!(&found[1], "(fail)" | "✗") {
                add(Some(found[2].to_owned()));
            }
            next.text.clear();
        } else if line == BETWEEN_TESTS {
            rules_to_come = 2;
        } else if rules_to_come > 0 && line.starts_with("-----") {
            rules_to_come -= 1;
            if rules_to_come == 0 {
                add(None);
            }
        } else if let Some(found) = FILE.captures(&line) {
            next.file = Some(found[1].to_owned());
        } else if let Some((reason, last)) = line.strip_prefix("  ^ ").zip(all.last_mut()) {
            last.text = format!("error: {reason}");
        } else {
            next.text += &format!("{line}\n");
        }
    }
    all
}

/// Deno prints them all at the end.
fn of_deno(output: &str) -> Vec<Printed> {
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^(?:(.*) => (.*):[0-9]+:[0-9]+|(.*) \(uncaught error\))$"));
    let lines = output.lines().map(plain_line);
    let errors = lines.skip_while(|line| line.trim() != "ERRORS");
    let mut all: Vec<Printed> = Vec::new();
    for line in errors.take_while(|line| line.trim() != "FAILURES") {
        if let Some(found) = HEADING.captures(&line) {
            let file = found.get(2).or(found.get(3));
            all.push(Printed {
                file: file.and_then(|file| Some(file.as_str().strip_prefix("./")?.to_owned())),
                name: found
                    .get(1)
                    .map(|name| name.as_str().replace(" ... ", " > ")),
                text: String::new(),
            });
        } else if let Some(last) = all.last_mut() {
            last.text += &format!("{line}\n");
        }
    }
    all
}

impl Heard {
    pub(super) fn add_printed(&mut self, runner: &str, output: &str) {
        let printed = match runner {
            "bun test" => of_bun(output),
            "deno test" => of_deno(output),
            _ => return,
        };
        for one in printed {
            let Some(test) = self.test_for(&one) else {
                continue;
            };
            if self.failures.iter().all(|known| known.test != test) {
                let ran = self.tests.iter_mut().filter(|ran| ran.test == test);
                ran.for_each(|ran| ran.outcome = Outcome::Failed);
                self.failures.push(Failure::printed(test, &one.text));
            }
        }
    }

    fn test_for(&self, printed: &Printed) -> Option<Test> {
        // The runner may have been started in another folder than the command.
        let is_in_file = |test: &Test| match (&test.file, &printed.file) {
            (Some(own), Some(file)) => std::path::Path::new(own).ends_with(file),
            _ => true,
        };
        let mut tests = self.tests.iter().filter(|ran| is_in_file(&ran.test));
        if printed.name.is_some() {
            let named = tests.filter(|ran| ran.test.name == printed.name);
            return Some(named.rev().max_by_key(|ran| ran.outcome)?.test.clone());
        }
        let running = tests.rfind(|ran| ran.outcome == Outcome::Unfinished);
        Some(running.map_or_else(
            || Test {
                file: printed.file.as_deref().map(relative),
                ..Test::default()
            },
            |ran| ran.test.clone(),
        ))
    }
}
