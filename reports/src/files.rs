//! Reading and replacing the files of this crate, and what can go wrong with them.

use std::fmt::Display;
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
    replace(path, text).map_err(|cause| Error::Write {
        path: path.to_owned(),
        cause,
    })
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link stays a link: it is its target that is replaced.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = std::fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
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
