//! The system calls that the `fs` module is built from.

use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::failure::{EBADF, Failure, FileResult};
use crate::js::services::Data;

pub(super) type Descriptor = i32;

/// Node keeps descriptors of its own below this.
pub(super) const FIRST_DESCRIPTOR: Descriptor = 20;

/// The one device that a program may open.
pub(super) const NULL_DEVICE: &str = "/dev/null";

pub(super) const READABLE: u32 = 4;
pub(super) const WRITABLE: u32 = 2;

/// A file system. Paths are absolute.
pub(super) trait FileSystem {
    fn stat(&mut self, path: &Path, follow_link: bool) -> FileResult<Stat>;
    fn access(&mut self, path: &Path, wanted: u32) -> FileResult<()>;
    fn real_path(&mut self, path: &Path) -> FileResult<PathBuf>;
    /// The names in a folder, in any order.
    fn list(&mut self, path: &Path) -> FileResult<Vec<String>>;
    fn make_folder(&mut self, path: &Path, mode: u32) -> FileResult<()>;
    fn remove_folder(&mut self, path: &Path) -> FileResult<()>;
    fn unlink(&mut self, path: &Path) -> FileResult<()>;
    fn rename(&mut self, from: &Path, to: &Path) -> FileResult<()>;
    fn open(&mut self, path: &Path, flags: OpenFlags, mode: u32) -> FileResult<Descriptor>;
    fn close(&mut self, file: Descriptor) -> FileResult<()>;
    fn stat_open(&mut self, file: Descriptor) -> FileResult<Stat>;
    /// With no position, reads at the descriptor's own and moves it.
    fn read(&mut self, file: Descriptor, length: usize, at: Option<u64>) -> FileResult<Vec<u8>>;
    fn write(&mut self, file: Descriptor, bytes: &[u8], at: Option<u64>) -> FileResult<()>;
    fn truncate(&mut self, file: Descriptor, length: u64) -> FileResult<()>;
    /// A source for the names of temporary folders.
    fn entropy(&mut self) -> u64;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct OpenFlags {
    pub read: bool,
    pub write: bool,
    pub append: bool,
    pub create: bool,
    pub truncate: bool,
    pub exclusive: bool,
}

impl OpenFlags {
    /// Reads one of Node's flag strings, such as `r+` or `ax`.
    pub fn parse(flags: &str) -> Self {
        let has = |letter| flags.contains(letter);
        Self {
            read: has('r') || has('+'),
            write: !has('r') || has('+'),
            append: has('a'),
            create: !has('r'),
            truncate: has('w'),
            exclusive: has('x'),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
    Link,
    /// A device, a pipe or a socket.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stat {
    pub kind: Kind,
    /// The type and permission bits.
    pub mode: u32,
    pub size: u64,
    pub modified_ms: f64,
    pub inode: u64,
}

impl Stat {
    pub fn into_data(self) -> Data {
        let numbers = [
            self.mode.into(),
            self.size as f64,
            self.modified_ms,
            self.inode as f64,
        ];
        Data::List(numbers.map(Data::Number).into())
    }
}

impl From<Metadata> for Stat {
    fn from(metadata: Metadata) -> Self {
        let kind = match metadata.file_type() {
            kind if kind.is_file() => Kind::File,
            kind if kind.is_dir() => Kind::Folder,
            kind if kind.is_symlink() => Kind::Link,
            _ => Kind::Special,
        };
        #[cfg(unix)]
        let (mode, inode) = {
            use std::os::unix::fs::MetadataExt;
            (metadata.mode(), metadata.ino())
        };
        #[cfg(not(unix))]
        let (mode, inode) = match kind {
            Kind::Folder => (0o040_666, 0),
            Kind::Link => (0o120_666, 0),
            Kind::File | Kind::Special => (0o100_666, 0),
        };
        let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).ok();
        let modified = metadata.modified().ok().and_then(since_epoch);
        Self {
            kind,
            mode,
            size: metadata.len(),
            modified_ms: modified.unwrap_or_default().as_secs_f64() * 1000.0,
            inode,
        }
    }
}

/// Why a descriptor that the program did not open cannot be used.
pub(super) fn not_open(file: Descriptor) -> Failure {
    match file {
        0 => Failure::Unsupported("standard input".to_owned()),
        1..FIRST_DESCRIPTOR => format!("this use of file descriptor {file}").into(),
        _ => EBADF.into(),
    }
}

/// Opening a pipe can block for ever, and a device may never end.
pub(super) fn refuse_special(path: &Path, kind: Kind) -> FileResult<()> {
    if kind == Kind::Special && path != Path::new(NULL_DEVICE) {
        return Err(format!("opening {}, which is not a regular file", path.display()).into());
    }
    Ok(())
}
