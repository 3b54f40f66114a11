//! Where one run's schedule and traces are kept.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use loop_litmus_data::Address;
use loop_litmus_process::{Detached, Error, Result, Scratch};

use super::Trace;

#[derive(Debug)]
pub struct RunFolder {
    // First, so that it is dropped while the folder is still there.
    _detached: Detached,
    folder: Scratch,
}

impl RunFolder {
    pub(super) fn within(folder: Scratch) -> Self {
        Self {
            _detached: Detached::watch(folder.path()),
            folder,
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        self.folder.write(name, contents).map(drop)
    }

    pub(super) fn write_schedule(&self, values: &BTreeMap<Address, u32>) -> Result<()> {
        let line = |(at, value): (&Address, &u32)| {
            format!(
                "{} {} {} {} {value}\n",
                at.scope, at.kind, at.number, at.turn
            )
        };
        self.write("schedule", &values.iter().map(line).collect::<String>())
    }

    /// One for each process that was steered, in no particular order.
    pub fn traces(&self) -> Result<Vec<Trace>> {
        let files = self.read_all("trace.")?;
        Ok(files
            .iter()
            .map(|(process, text)| Trace::parse(*process, text))
            .collect())
    }

    /// The files that are named by `prefix` and a process.
    pub(super) fn read_all(&self, prefix: &str) -> Result<Vec<(u32, String)>> {
        let reading = || Error::io("read the trace of a steered run");
        let mut files = Vec::new();
        for entry in fs::read_dir(self.path()).map_err(reading())? {
            let entry = entry.map_err(reading())?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if let Some(process) = name.strip_prefix(prefix).and_then(|id| id.parse().ok()) {
                let bytes = fs::read(entry.path()).map_err(reading())?;
                files.push((process, String::from_utf8_lossy(&bytes).into_owned()));
            }
        }
        Ok(files)
    }
}
