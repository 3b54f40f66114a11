//! What the preloaded scripts (`preload/`) wrote down in one thread.

mod activity;

use std::path::{Path, PathBuf};
use std::{fs, io};

use loop_litmus_process::{Error, Result};
use serde::Deserialize;

pub use self::activity::{Activity, Frame};

#[derive(Clone, Debug)]
pub struct Journal {
    pub process: u32,
    /// 0 for the main thread, else a worker's `threadId`.
    pub thread: u32,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    /// In µs, on the library's clock.
    pub time: i64,
    #[serde(flatten)]
    pub news: News,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum News {
    Process {
        script: String,
    },
    /// A runner is at work in this thread, on one file if it says so.
    Open {
        runner: String,
        file: Option<String>,
        /// The ids of this process's parent, of its parent, and so on.
        ancestors: Vec<u32>,
    },
    /// A test, a hook of that test, or with `suite` a hook that stands for itself.
    Begin {
        test: Name,
        scope: u32,
        hook: Option<String>,
        suite: Option<String>,
    },
    EndHook,
    Fail {
        test: Name,
        thrown: Thrown,
    },
    /// The runner forgives the test's failure, and tries it again.
    Retry {
        test: Name,
    },
    End {
        test: Name,
        outcome: Outcome,
    },
    /// The process that hands out files was told that one has been run.
    EndFile {
        runner: String,
        file: String,
        thrown: Option<Thrown>,
        output: Option<String>,
    },
    /// Only in a run that records sites.
    Activity(Activity),
}

/// A test as its adapter names it, with absolute paths.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Name {
    pub file: Option<String>,
    pub name: Option<String>,
    #[serde(default)]
    pub ordinal: u32,
    /// The file that the runner was given, if another declares the test.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Thrown {
    pub message: String,
    pub stack: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Skipped,
    Passed,
    /// It began, and its process ended or hung.
    Unfinished,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

pub fn read_journals(folder: &Path) -> Result<Vec<Journal>> {
    let reading = || Error::io("read what the test runner reported");
    let mut journals = Vec::new();
    for (path, process, thread) in journal_files(folder).map_err(reading())? {
        let bytes = fs::read(path).map_err(reading())?;
        // A process that is killed may leave half a line.
        let parse = |line: &str| serde_json::from_str(line).ok();
        let text = String::from_utf8_lossy(&bytes);
        journals.push(Journal {
            process,
            thread,
            entries: text.lines().filter_map(parse).collect(),
        });
    }
    journals.sort_by_key(|journal| journal.entries.first().map(|entry| entry.time));
    Ok(journals)
}

/// How many tests have passed or failed so far in a run that is under way. It parses nothing.
pub fn tests_ended(folder: &Path) -> usize {
    let count = |(path, ..): (PathBuf, u32, u32)| {
        let text = fs::read_to_string(path).unwrap_or_default();
        text.matches(r#""outcome":"passed""#).count()
            + text.matches(r#""outcome":"failed""#).count()
    };
    let files = journal_files(folder).unwrap_or_default();
    files.into_iter().map(count).sum()
}

/// Each `events.PROCESS.THREAD`.
fn journal_files(folder: &Path) -> io::Result<Vec<(PathBuf, u32, u32)>> {
    let ids = |name: &str| {
        let (process, thread) = name.strip_prefix("events.")?.split_once('.')?;
        Some((process.parse().ok()?, thread.parse().ok()?))
    };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some((process, thread)) = entry.file_name().to_str().and_then(ids) {
            files.push((entry.path(), process, thread));
        }
    }
    Ok(files)
}
