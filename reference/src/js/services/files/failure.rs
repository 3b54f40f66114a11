//! How a file operation fails, in libuv's terms.

use std::io::{self, ErrorKind};

use crate::js::services::Data;

/// An error number, with libuv's name and words for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Errno(&'static str, i32, &'static str);

pub(super) const EACCES: Errno = Errno("EACCES", libc::EACCES, "permission denied");
pub(super) const EBADF: Errno = Errno("EBADF", libc::EBADF, "bad file descriptor");
pub(super) const EEXIST: Errno = Errno("EEXIST", libc::EEXIST, "file already exists");
pub(super) const EINVAL: Errno = Errno("EINVAL", libc::EINVAL, "invalid argument");
pub(super) const EISDIR: Errno = Errno("EISDIR", libc::EISDIR, "illegal operation on a directory");
pub(super) const ELOOP: Errno = Errno("ELOOP", libc::ELOOP, "too many symbolic links encountered");
pub(super) const ENOENT: Errno = Errno("ENOENT", libc::ENOENT, "no such file or directory");
pub(super) const ENOTDIR: Errno = Errno("ENOTDIR", libc::ENOTDIR, "not a directory");
pub(super) const ENOTEMPTY: Errno = Errno("ENOTEMPTY", libc::ENOTEMPTY, "directory not empty");
const ENAMETOOLONG: Errno = Errno("ENAMETOOLONG", libc::ENAMETOOLONG, "name too long");
const EPERM: Errno = Errno("EPERM", libc::EPERM, "operation not permitted");
const EROFS: Errno = Errno("EROFS", libc::EROFS, "read-only file system");

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Failure {
    /// The system's answer, with the call that got it where that is not the one the program made.
    System(Errno, Option<&'static str>),
    Unsupported(String),
}

pub(super) type FileResult<T> = Result<T, Failure>;

impl Failure {
    pub fn is(&self, errno: Errno) -> bool {
        matches!(self, Self::System(own, _) if *own == errno)
    }

    /// Names the system call that failed.
    pub fn during(self, syscall: &'static str) -> Self {
        match self {
            Self::System(errno, _) => Self::System(errno, Some(syscall)),
            other => other,
        }
    }

    /// What the JavaScript side builds its error from.
    pub fn into_data(self) -> Result<Data, String> {
        match self {
            Self::System(Errno(code, number, words), syscall) => Ok(Data::Record(vec![
                ("code", Data::text(code)),
                ("errno", Data::Number((-number).into())),
                ("message", Data::text(words)),
                ("syscall", syscall.map_or(Data::Undefined, Data::text)),
            ])),
            Self::Unsupported(what) => Err(what),
        }
    }
}

impl From<Errno> for Failure {
    fn from(errno: Errno) -> Self {
        Self::System(errno, None)
    }
}

impl From<String> for Failure {
    fn from(what: String) -> Self {
        Self::Unsupported(what)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        // These have no stable `ErrorKind` of their own.
        let by_number = [EBADF, ELOOP, EPERM]
            .into_iter()
            .find(|errno| cfg!(unix) && error.raw_os_error() == Some(errno.1));
        if let Some(errno) = by_number {
            return errno.into();
        }
        match error.kind() {
            ErrorKind::AlreadyExists => EEXIST,
            ErrorKind::DirectoryNotEmpty => ENOTEMPTY,
            ErrorKind::InvalidFilename => ENAMETOOLONG,
            ErrorKind::InvalidInput => EINVAL,
            ErrorKind::IsADirectory => EISDIR,
            ErrorKind::NotADirectory => ENOTDIR,
            ErrorKind::NotFound => ENOENT,
            ErrorKind::PermissionDenied => EACCES,
            ErrorKind::ReadOnlyFilesystem => EROFS,
            _ => return Self::Unsupported(format!("a file operation that fails with \"{error}\"")),
        }
        .into()
    }
}
