//! A test and its failure: how that it is read from an error or from output, and when two are the same.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use loop_litmus_data::Ending;
use loop_litmus_data::lines::{error_in, is_stack_frame, plain_line};
use loop_litmus_reports::text;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::events::{Name, Place, Thrown};

const MOST_MESSAGE_LINES: usize = 12;
const HANG: &str = "a hang: something that it waits for never comes";

/// A test, or a suite's hook. With no name it is a file, and with neither the whole command.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Test {
    pub file: Option<String>,
    pub name: Option<String>,
    /// How many of that name its file declares before it.
    pub ordinal: u32,
}

impl From<&Name> for Test {
    fn from(named: &Name) -> Self {
        Self {
            file: named.file.as_deref().map(relative),
            name: named.name.clone().filter(|name| !name.is_empty()),
            ordinal: named.ordinal,
        }
    }
}

impl Test {
    /// What a report calls it, unless it is the whole command.
    pub fn title(&self) -> Option<String> {
        match (&self.name, self.ordinal) {
            (None, _) => self.file.clone(),
            (Some(name), 0) => Some(name.clone()),
            (Some(name), earlier) => Some(format!("{name} ({})", earlier + 1)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub test: Test,
    pub message: String,
    /// The user's line that threw.
    pub place: Option<Place>,
    /// Whether `test` names a hook of a suite.
    pub is_hook: bool,
    /// The runner tried the test again, and it passed.
    pub was_retried: bool,
}

/// A path as the user would type it here.
pub fn relative(path: &str) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let path = Path::new(path);
    path.strip_prefix(&*HERE)
        .unwrap_or(path)
        .display()
        .to_string()
}

impl Failure {
    pub(super) fn thrown(test: Test, thrown: &Thrown) -> Self {
        Self::new(test, shortened(&thrown.message), users_frame(&thrown.stack))
    }

    /// Of a process that died of an error, by what it printed.
    pub(super) fn crash(test: Test, output: &str) -> Option<Self> {
        Some(Self::new(test, report_in(output)?, users_frame(output)))
    }

    /// As Bun or Deno prints it: after a quotation of the source, and before one or the stack.
    pub(super) fn printed(test: Test, text: &str) -> Self {
        static START: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?m)^(error|\w*Error): ").expect("the pattern is valid"));
        let error = &text[START.find(text).map_or(0, |found| found.start())..];
        let lines = error.strip_prefix("error: ").unwrap_or(error).lines();
        let mut lines: Vec<&str> = lines.take_while(|line| !is_stack_frame(line)).collect();
        if let Some(caret) = lines.iter().position(|line| line.trim() == "^") {
            lines.truncate(caret.saturating_sub(1));
        }
        Self::new(test, shortened(&lines.join("\n")), users_frame(error))
    }

    /// Of a command that failed with no word from a runner.
    pub(super) fn of_command(test: Test, ending: &Ending, output: &str) -> Self {
        if *ending == Ending::Hung {
            return Self::new(test, HANG.to_owned(), None);
        }
        Self::crash(test.clone(), output).unwrap_or_else(|| {
            // In TAP, the innermost test that failed comes first.
            let mut lines = output.lines().map(plain_line);
            if let Some(line) = lines
                .find(|line| line.trim_start().starts_with("not ok ") && !line.contains("# TODO"))
            {
                return Self::new(test, line.trim().to_owned(), users_frame(output));
            }
            let how = text::ending(ending);
            let last = output
                .lines()
                .map(plain_line)
                .rfind(|line| !line.is_empty());
            let message = last.map(|line| format!("{how}, after: {line}"));
            Self::new(test, message.unwrap_or(how), users_frame(output))
        })
    }

    fn new(test: Test, message: String, place: Option<Place>) -> Self {
        Self {
            test,
            message,
            place,
            is_hook: false,
            was_retried: false,
        }
    }

    /// Whether something that it waited for never came, whoever ended the wait.
    pub fn is_stuck(&self) -> bool {
        self.message == HANG
            || self.runner_limit_ms().is_some()
            || self.message.contains("Promise resolution is still pending")
    }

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
            let (file, line) = (as_path(&found[1]), found[2].parse().ok()?);
            // Mocha makes paths relative, and old releases of Node name their own files so.
            let is_users = file.starts_with('/') || Path::new(&file).is_file();
            is_users.then_some(Place { file, line })
        })
}

/// The frames of a module have its URL.
fn as_path(name: &str) -> String {
    let Some(url) = name.strip_prefix("file://") else {
        return name.to_owned();
    };
    let path = url.split(['?', '#']).next().unwrap_or(url);
    percent_decode_str(path).decode_utf8_lossy().into_owned()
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

    #[test]
    fn a_tap_runner_fails_by_its_first_failed_test() {
        let output = "not ok 1 - later # TODO\n    not ok 2 - adds\nnot ok 2 - sums\n# time=3ms\n";
        let failure = Failure::of_command(Test::default(), &Ending::Exited(1), output);
        assert_eq!(failure.message, "not ok 2 - adds");
    }

    #[test]
    fn a_modules_frame_is_a_path() {
        let stack = "Error: no\n    at async file:///my%20tests/%C3%A9.mjs?v=1:3:9";
        assert_eq!(users_frame(stack).unwrap().file, "/my tests/é.mjs");
    }
}
