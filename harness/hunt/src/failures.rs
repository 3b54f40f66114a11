//! What failed in a run, and when two failures are the same.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use loop_litmus_data::Ending;
use loop_litmus_data::lines::{error_in, is_stack_frame, plain_line};
use loop_litmus_reports::text;
use regex::Regex;

use super::events::{News, Place};
use super::subject::Run;

const MOST_MESSAGE_LINES: usize = 12;

/// A test of a runner's. With no name, it is the command as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Test {
    pub file: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub test: Test,
    pub message: String,
    /// The user's line that threw.
    pub place: Option<Place>,
}

impl Test {
    pub fn new(file: Option<&str>, name: &str) -> Self {
        Self {
            file: file.map(relative),
            name: Some(name.to_owned()),
        }
    }
}

/// A path as the user would type it here.
pub fn relative(path: &str) -> String {
    let path = Path::new(path.strip_prefix("file://").unwrap_or(path));
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here)
        .unwrap_or(path)
        .display()
        .to_string()
}

impl Failure {
    /// Numbers and temporary names differ from run to run, and a diff follows only the first line.
    pub fn key(&self) -> (Test, String) {
        static VARYING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"[^\s'"]*[/0-9][^\s'"]*"#).expect("the pattern is valid")
        });
        let first = self.message.lines().next().unwrap_or_default();
        (
            self.test.clone(),
            VARYING.replace_all(first, "#").into_owned(),
        )
    }

    /// The limit, if this is a runner's own time-out.
    pub fn runner_limit_ms(&self) -> Option<u64> {
        static TIME_OUT: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?:Timeout of|Exceeded timeout of|[Tt]est timed out (?:after|in)|Hook timed out in) ([0-9]+) ?ms";
            Regex::new(pattern).expect("the pattern is valid")
        });
        TIME_OUT.captures(&self.message)?[1].parse().ok()
    }
}

/// Every test that ended, passed or not.
pub fn tests_of(run: &Run) -> BTreeSet<Test> {
    let entries = run.journals.iter().flat_map(|journal| &journal.entries);
    let ended = entries.filter_map(|entry| match &entry.news {
        News::End { file, name, .. } => Some(Test::new(file.as_deref(), name)),
        _ => None,
    });
    ended.collect()
}

/// The runner's reports where it made any; else the exit code and the end of the output.
pub fn failures_of(run: &Run) -> Vec<Failure> {
    let mut failures = Vec::new();
    let mut unfinished = Vec::new();
    for journal in &run.journals {
        let mut running = None;
        for entry in &journal.entries {
            match &entry.news {
                News::Begin {
                    file,
                    name,
                    is_hook: false,
                    ..
                } => running = Some(Test::new(file.as_deref(), name)),
                News::End {
                    file,
                    name,
                    message,
                    stack,
                } => {
                    let test = Test::new(file.as_deref(), name);
                    running.take_if(|running| *running == test);
                    failures.extend(message.as_deref().map(|message| Failure {
                        test,
                        message: shortened(message),
                        place: stack.as_deref().and_then(users_frame),
                    }));
                }
                _ => {}
            }
        }
        unfinished.extend(running);
    }
    let (output, ending) = (&run.captured.output, &run.captured.ending);
    if *ending == Ending::Hung || (failures.is_empty() && *ending != Ending::Exited(0)) {
        let last_line = || {
            output
                .lines()
                .map(plain_line)
                .rfind(|line| !line.is_empty())
        };
        let how = text::ending(ending);
        let message = match ending {
            Ending::Hung => "a hang: something that it waits for never comes".to_owned(),
            _ => report_in(output)
                .or(last_line().map(|line| format!("{how}, after: {line}")))
                .unwrap_or(how),
        };
        failures.push(Failure {
            test: unfinished.into_iter().next().unwrap_or_default(),
            message,
            place: users_frame(output).filter(|_| *ending != Ending::Hung),
        });
    }
    failures
}

/// The error of a crash report, with the lines that follow it up to its stack.
fn report_in(output: &str) -> Option<String> {
    let first = error_in(output)?;
    let lines = output
        .lines()
        .map(plain_line)
        .skip_while(|line| *line != first);
    let lines = lines.take_while(|line| !is_stack_frame(line) && !line.starts_with("Node.js v"));
    Some(shortened(&lines.collect::<Vec<_>>().join("\n")))
}

fn shortened(message: &str) -> String {
    let lines = message
        .lines()
        .map(plain_line)
        .filter(|line| !line.is_empty());
    lines
        .take(MOST_MESSAGE_LINES)
        .collect::<Vec<_>>()
        .join("\n")
}

fn users_frame(stack: &str) -> Option<Place> {
    static FRAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\s+at (?:.*? \()?(?:async )?(.*):([0-9]+):[0-9]+\)?( \{)?$")
            .expect("the pattern is valid")
    });
    stack
        .lines()
        .filter(|line| !line.contains("node_modules/"))
        .find_map(|line| {
            let line = plain_line(line);
            let found = FRAME.captures(&line)?;
            let (file, line) = (found[1].to_owned(), found[2].parse().ok()?);
            // Mocha makes paths relative, and old releases of Node name their own files so.
            let is_users =
                file.starts_with('/') || file.starts_with("file://") || Path::new(&file).is_file();
            is_users.then_some(Place { file, line })
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_frame_is_the_users_if_the_file_is_there() {
        let stack = "Error: no\n    at next (internal/timers.js:5:1)\n    at Context.<anonymous> (Cargo.toml:7:106)";
        let place = users_frame(stack).unwrap();
        assert_eq!((place.file.as_str(), place.line), ("Cargo.toml", 7));
    }
}
