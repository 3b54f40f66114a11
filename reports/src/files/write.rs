//! Every file that a command leaves behind is written here, in one step, and none of the user's is
//! lost. A report replaces only an earlier report, a finding takes a name that is free, and a case
//! or a baseline is changed only from the text that was read.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Error, marks};

const BOM: &str = "\u{feff}";
const MOST_LINKS: usize = 40;

/// Writes a report or a page, and makes its folder if need be. Its text must bear one of our marks.
pub fn write_atomically(path: &Path, text: &str) -> Result<(), Error> {
    debug_assert!(marks::is_ours(text.as_bytes()), "{path:?} needs a mark");
    check_writable(path)?;
    replace(path, text).map_err(Error::writing(path))
}

/// Fails now if [`write_atomically`] would fail later. It leaves nothing behind, not even a folder.
pub fn check_writable(path: &Path) -> Result<(), Error> {
    let start = contents(path, marks::REACH)?;
    // An empty file, as `mktemp` makes, has nothing to lose.
    if !start.is_empty() && !marks::is_ours(&start) {
        return Err(Error::NotOurs { path: path.into() });
    }
    try_folder_of(path)
}

/// Removes a file, if it is there and is ours.
pub(crate) fn remove(path: &Path) -> Result<(), Error> {
    if marks::is_ours(&contents(path, marks::REACH)?) {
        target(path)
            .and_then(fs::remove_file)
            .map_err(Error::writing(path))?;
    }
    Ok(())
}

/// Changes a file of the user's from `old` to `new`. A missing file counts as empty, and a BOM stays.
pub fn amend(path: &Path, old: &str, new: &str) -> Result<(), Error> {
    let bom = if has_bom_before(path, old)? { BOM } else { "" };
    let text = format!("{bom}{}", new.trim_start_matches(BOM));
    replace(path, &text).map_err(Error::writing(path))
}

/// Fails now if [`amend`] would fail later.
pub fn check_amendable(path: &Path, old: &str) -> Result<(), Error> {
    has_bom_before(path, old)?;
    try_folder_of(path)
}

/// Fails unless the file holds `text`.
fn has_bom_before(path: &Path, text: &str) -> Result<bool, Error> {
    match String::from_utf8(contents(path, u64::MAX)?) {
        Ok(held) if held.trim_start_matches(BOM) == text.trim_start_matches(BOM) => {
            Ok(held.starts_with(BOM))
        }
        _ => Err(Error::Changed { path: path.into() }),
    }
}

/// A file that replaced nothing.
#[derive(Debug)]
pub struct NewFile {
    path: PathBuf,
    /// The same text was there before, so it is not this run's to remove.
    was_there: bool,
}

impl NewFile {
    /// Takes the first of [`NewFile::names`] that is free, or that holds this very text.
    pub fn create(path: &Path, text: &str) -> Result<Self, Error> {
        let mut file = staged(path, text).map_err(Error::writing(path))?;
        for path in Self::names(path) {
            let was_there = match file.persist_noclobber(&path) {
                Ok(_) => false,
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    file = taken.file;
                    if has_bom_before(&path, text).is_err() {
                        continue;
                    }
                    true
                }
                Err(other) => return Err(Error::writing(&path)(other.error)),
            };
            return Ok(Self { path, was_there });
        }
        unreachable!("the names have no end")
    }

    /// `a.js`, `a_2.js`, `a_3.js` and so on.
    pub fn names(first: &Path) -> impl Iterator<Item = PathBuf> {
        let numbered = move |number| {
            let mut name = first.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{number}."));
            name.push(first.extension().unwrap_or_default());
            first.with_file_name(name)
        };
        std::iter::once(first.to_owned()).chain((2_u64..).map(numbered))
    }

    /// Fails now if no file could be made in the folder later.
    pub fn check_folder(folder: &Path) -> Result<(), Error> {
        try_folder(folder).map_err(Error::writing(folder))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn remove(self) -> Result<(), Error> {
        if !self.was_there {
            fs::remove_file(&self.path).map_err(Error::writing(&self.path))?;
        }
        Ok(())
    }
}

/// The file that a path names, which need not exist. A link stays a link: its target is written.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match path.read_link() {
            Ok(next) => path = path.with_file_name(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Nothing, if there is no such file.
fn contents(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = match fs::metadata(path) {
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(_) => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
        Err(why) if why.kind() == io::ErrorKind::NotFound => Ok(0),
        Err(why) => Err(why),
    };
    read.map(|_| bytes).map_err(Error::writing(path))
}

fn try_folder_of(path: &Path) -> Result<(), Error> {
    let tried = target(path).and_then(|file| try_folder(file.parent().unwrap_or(&file)));
    tried.map_err(Error::writing(path))
}

fn try_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|it| it.symlink_metadata().is_ok());
    match nearest.unwrap_or(&folder) {
        file if file.is_file() => Err(io::Error::other(format!(
            "{} is in the way",
            file.display()
        ))),
        folder => tempfile::tempfile_in(folder).map(drop),
    }
}

/// The text in a temporary file beside `path`.
fn staged(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // `File::create_new`, because a temporary file's usual mode would hide it from other users.
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = target(path)?;
    let file = staged(&path, text)?;
    if let Ok(existing) = fs::metadata(&path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.persist(&path)?;
    Ok(())
}
