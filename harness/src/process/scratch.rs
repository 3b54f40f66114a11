//! Temporary folders that are removed on Ctrl-C too.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use loop_litmus_reference::{ModuleType, Program};
use tempfile::TempDir;

use super::lock;
use crate::error::{Error, Result};
use crate::runtime::environment;

static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// An empty folder, removed when this is dropped.
#[derive(Debug)]
pub struct Scratch {
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut parent = std::env::temp_dir();
        let making = format!("make a temporary folder in {}", parent.display());
        // Node resolves links in `__filename`, and on macOS the temporary folder is behind one.
        if cfg!(unix) {
            parent = parent.canonicalize().map_err(Error::io(&making))?;
        }
        let mut folders = lock(&FOLDERS);
        let folder = TempDir::with_prefix_in("loop-litmus-", parent).map_err(Error::io(making))?;
        folders.insert(folder.path().to_owned());
        Ok(Self { folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file into the folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::write(&path, contents).map_err(Error::io(format!("write {}", path.display())))?;
        Ok(path)
    }

    /// Saves source as a program that runs in this folder, with the usual [`environment`]. The
    /// extension leaves no runtime in doubt about the module type.
    pub fn program(&self, stem: &str, source: &str, module_type: ModuleType) -> Result<Program> {
        let extension = match module_type {
            ModuleType::CommonJs => "cjs",
            ModuleType::EsModule => "mjs",
            ModuleType::Script => "js",
        };
        let path = self.write(&format!("{stem}.{extension}"), source)?;
        let mut program = Program::from_source(path, source.to_owned());
        program.module_type = module_type;
        program.env = environment();
        Ok(program)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Removed before it is forgotten, in case a signal comes in between.
        let _ = fs::remove_dir_all(self.path());
        lock(&FOLDERS).remove(self.path());
    }
}

/// No folder is made for as long as the result is held.
pub(super) fn remove_all() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    let folders = lock(&FOLDERS);
    for folder in folders.iter() {
        let _ = fs::remove_dir_all(folder);
    }
    folders
}
