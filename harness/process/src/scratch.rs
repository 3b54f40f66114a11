//! Temporary folders and files that are removed however the process ends.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use tempfile::{Builder, TempDir, TempPath};

use super::{janitor, lock, private};
use crate::{Error, Result};

static PATHS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// The system's temporary folder. As for Node and `mktemp`, an empty `TMPDIR` counts as none.
pub(super) fn temporary_folder() -> PathBuf {
    let folder = std::env::temp_dir();
    if folder.as_os_str().is_empty() {
        PathBuf::from("/tmp")
    } else {
        folder
    }
}

/// An empty folder, removed when this is dropped.
#[derive(Debug)]
pub struct Scratch {
    folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let mut parent = temporary_folder();
        let making = format!("make a temporary folder in {}", parent.display());
        // Node resolves links in `__filename`, and on macOS the temporary folder is behind one.
        if cfg!(unix) {
            parent = parent.canonicalize().map_err(Error::io(&making))?;
        }
        Self::within(&parent)
    }

    /// For code that a child is to load. Nobody else can make a folder of this name once it is gone.
    pub fn private() -> Result<Self> {
        Self::within(&private::folder_for_code(&temporary_folder())?)
    }

    fn within(parent: &Path) -> Result<Self> {
        let mut paths = lock(&PATHS);
        janitor::watch(parent);
        let mut builder = Builder::new();
        // Whatever the umask.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = (builder.prefix(janitor::prefix()).tempdir_in(parent)).map_err(Error::io(
            format!("make a temporary folder in {}", parent.display()),
        ))?;
        paths.insert(folder.path().to_owned());
        Ok(Self { folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file into the folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path().join(name);
        if let Some(folder) = path.parent().filter(|folder| *folder != self.path()) {
            (private::private_builder().recursive(true).create(folder))
                .map_err(Error::io(format!("make {}", folder.display())))?;
        }
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o644);
        (options.write(true).create(true).truncate(true).open(&path))
            .and_then(|mut file| file.write_all(contents.as_ref()))
            .map_err(Error::io(format!("write {}", path.display())))?;
        Ok(path)
    }

    /// Removes all that is in the folder.
    pub fn empty(&self) -> Result<()> {
        let emptying = || Error::io(format!("empty {}", self.path().display()));
        for entry in fs::read_dir(self.path()).map_err(emptying())? {
            remove(&entry.map_err(emptying())?.path()).map_err(emptying())?;
        }
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        forget(self.path());
    }
}

/// A hidden file in a folder that is not ours, removed when this is dropped.
#[derive(Debug)]
pub struct ScratchFile {
    path: TempPath,
}

impl ScratchFile {
    pub fn new(folder: &Path, extension: &str, contents: &str) -> Result<Self> {
        let making = || Error::io(format!("make a .{extension} copy in {}", folder.display()));
        let mut paths = lock(&PATHS);
        janitor::watch(folder);
        let file = Builder::new()
            .prefix(&format!(".{}", janitor::prefix()))
            .suffix(&format!(".{extension}"))
            .tempfile_in(folder);
        let path = file.map_err(making())?.into_temp_path();
        fs::write(&path, contents).map_err(making())?;
        paths.insert(path.to_path_buf());
        Ok(Self { path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for ScratchFile {
    fn drop(&mut self) {
        forget(self.path());
    }
}

/// Removes the path first, in case a signal comes in between.
fn forget(path: &Path) {
    let _ = remove(path);
    lock(&PATHS).remove(path);
}

fn remove(path: &Path) -> std::io::Result<()> {
    if path.symlink_metadata()?.is_dir() {
        fs::remove_dir_all(path)
    } else {
        fs::remove_file(path)
    }
}

/// Nothing new is made for as long as the result is held.
pub(super) fn remove_all() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    let paths = lock(&PATHS);
    for path in paths.iter() {
        let _ = remove(path);
    }
    paths
}
