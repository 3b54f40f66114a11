//! Reading and writing files, and what can go wrong with them.

mod marks;
mod write;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

pub(crate) use write::remove;
pub use write::{NewFile, amend, check_amendable, check_writable, write_atomically};

impl From<Error> for loop_litmus_data::Error {
    fn from(error: Error) -> Self {
        Self::message(error)
    }
}

/// A file that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {why}", path.display())]
    Read { path: PathBuf, why: io::Error },
    #[error("cannot write {}: {why}", path.display())]
    Write { path: PathBuf, why: io::Error },
    #[error(
        "{} is in the way: loop-litmus did not write it, and will not replace it. Move it, or \
         name another place",
        path.display()
    )]
    NotOurs { path: PathBuf },
    #[error(
        "{} is left as it is: it is not UTF-8, or has changed since it was read",
        path.display()
    )]
    Changed { path: PathBuf },
    #[error("{} is not a valid {kind}: {why}", path.display())]
    Invalid {
        path: PathBuf,
        kind: &'static str,
        why: String,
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
        |why| Self::Write { path, why }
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
    pub fn invalid(&self, path: &Path, why: impl Display) -> Error {
        Error::Invalid {
            path: path.to_owned(),
            kind: self.kind,
            why: why.to_string().trim_end().to_owned(),
        }
    }

    /// Comes before the full parse, which would blame a newer file for its unknown fields.
    pub fn check(&self, path: &Path, head: Result<Versioned, impl Display>) -> Result<(), Error> {
        match head.map_err(|why| self.invalid(path, why))?.version {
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
    let text = std::fs::read_to_string(path).map_err(|why| Error::Read {
        path: path.to_owned(),
        why,
    })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
