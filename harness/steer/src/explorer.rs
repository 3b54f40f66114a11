//! The library and its scripts, and a search's run under them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use loop_litmus_data::Points;
use loop_litmus_process::{Result, Scratch};

use super::{Library, RunFolder};

/// The library, set out for any number of runs.
#[derive(Debug)]
pub struct Explorer {
    library: Library,
}

impl Explorer {
    pub fn install() -> Result<Self> {
        Library::install().map(|library| Self { library })
    }

    pub(super) fn library(&self) -> &Library {
        &self.library
    }

    pub fn library_path(&self) -> &Path {
        self.library.path()
    }

    /// Saves a script for Node to preload. Its path has no space in it.
    pub fn add_script(&self, name: &str, source: &str) -> Result<PathBuf> {
        self.library.folder().write(name, source)
    }

    /// Makes the Node that `command` starts follow `points`, once a script tells it to begin.
    pub fn steer(
        &self,
        command: &mut Command,
        other_preloads: Option<OsString>,
        points: &Points,
    ) -> Result<RunFolder> {
        let folder = RunFolder::within(Scratch::new()?);
        folder.write_schedule(&points.0)?;
        let mut preloads = OsString::from(self.library.path());
        if let Some(others) = other_preloads {
            preloads.push(" ");
            preloads.push(others);
        }
        command
            .env("LD_PRELOAD", preloads)
            .env("LOOP_LITMUS_RUN", folder.path());
        Ok(folder)
    }
}
