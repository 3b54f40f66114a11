//! What the preloaded scripts (`preload/`) wrote down in one thread.

use std::fs;
use std::path::Path;

use loop_litmus_process::{Error, Result};
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Journal {
    pub process: u32,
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
    /// A test or a hook.
    Begin {
        file: Option<String>,
        name: String,
        scope: u32,
        is_hook: bool,
    },
    /// With a message, it failed.
    End {
        file: Option<String>,
        name: String,
        message: Option<String>,
        stack: Option<String>,
    },
    /// A call of the user's that started something asynchronous.
    Call {
        id: u32,
        name: String,
        places: Vec<Place>,
    },
    /// A resource that goes back to a call, or with 0 to none, was made.
    Request {
        id: u32,
        kind: String,
    },
    /// Its callback began.
    Callback {
        id: u32,
        kind: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: u32,
}

pub fn read_journals(folder: &Path) -> Result<Vec<Journal>> {
    let reading = || Error::io("read what the test runner reported");
    let mut journals = Vec::new();
    for entry in fs::read_dir(folder).map_err(reading())? {
        let entry = entry.map_err(reading())?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let process = name
            .strip_prefix("events.")
            .and_then(|rest| rest.split('.').next());
        let Some(process) = process.and_then(|number| number.parse().ok()) else {
            continue;
        };
        let bytes = fs::read(entry.path()).map_err(reading())?;
        // A process that is killed may leave half a line.
        let parse = |line: &str| serde_json::from_str(line).ok();
        let entries = String::from_utf8_lossy(&bytes)
            .lines()
            .filter_map(parse)
            .collect();
        journals.push(Journal { process, entries });
    }
    journals.sort_by_key(|journal| journal.entries.first().map(|entry| entry.time));
    Ok(journals)
}
