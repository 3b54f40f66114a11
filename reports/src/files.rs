//! Reading and replacing the files of this crate, and what can go wrong with them.

use std::fmt::Display;
use std::fs::Metadata;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A report or a baseline that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is not a valid {kind}: {cause}", path.display())]
    Invalid {
        path: PathBuf,
        kind: &'static str,
        cause: String,
    },
    #[error(
        "{} is a {kind} of format version {found}, and this loop-litmus reads version {known}; \
         use a newer release",
        path.display()
    )]
    Newer {
        path: PathBuf,
        kind: &'static str,
        found: u32,
        known: u32,
    },
    /// Results that cannot be merged or compared.
    #[error("{0}")]
    Conflict(String),
}

impl Error {
    fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        let path = path.to_owned();
        |cause| Self::Write { path, cause }
    }
}

/// A file format that starts with a version.
pub(crate) struct Format {
    pub kind: &'static str,
    pub version: u32,
}

/// What every version of a format has in common.
#[derive(serde::Deserialize)]
pub(crate) struct Versioned {
    version: u32,
}

impl Format {
    pub fn invalid(&self, path: &Path, cause: impl Display) -> Error {
        Error::Invalid {
            path: path.to_owned(),
            kind: self.kind,
            cause: cause.to_string().trim_end().to_owned(),
        }
    }

    /// Comes before the full parse, which would blame a newer file for its unknown fields.
    pub fn check(&self, path: &Path, head: Result<Versioned, impl Display>) -> Result<(), Error> {
        match head.map_err(|cause| self.invalid(path, cause))?.version {
            found if found == self.version => Ok(()),
            found if found > self.version => Err(Error::Newer {
                path: path.to_owned(),
                kind: self.kind,
                found,
                known: self.version,
            }),
            found => Err(self.invalid(path, format_args!("there is no version {found}"))),
        }
    }
}

/// A file's text, without a BOM.
pub(crate) fn read(path: &Path) -> Result<String, Error> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::Read {
        path: path.to_owned(),
        cause,
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Replaces a file in one step, and makes its folder if need be.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, text).map_err(Error::writing(path))
}

/// Fails now if [`write_atomically`] would fail later. It leaves nothing behind, not even a folder.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let attempt = || {
        let (path, _) = target(path)?;
        let mut folders = path.ancestors().skip(1);
        let nearest = folders.find(|folder| folder.symlink_metadata().is_ok());
        tempfile::tempfile_in(nearest.unwrap_or(&path)).map(drop)
    };
    attempt().map_err(Error::writing(path))
}

/// Removes a file, if it is there.
pub(crate) fn remove(path: &Path) -> Result<(), Error> {
    match std::fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(cause)),
        _ => Ok(()),
    }
}

/// The file that a path names, and what is there now. A link stays a link: it is its target that
/// is replaced.
fn target(path: &Path) -> io::Result<(PathBuf, Option<Metadata>)> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = std::fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    Ok((path, existing))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let (path, existing) = target(path)?;
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // `File::create_new`, because a temporary file's usual mode would hide it from other users.
    let mut file = tempfile::Builder::new().make_in(folder, |p| std::fs::File::create_new(p))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
