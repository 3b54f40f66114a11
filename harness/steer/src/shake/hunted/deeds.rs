//! What a system call of Bun's or Deno's does, as far as a race can turn on it.

use std::ffi::OsString;
use std::path::Path;

use crate::intercept::{Call, Target};

#[rustfmt::skip]
pub const CALLS: &[&str] = &[
    "getpriority", "epoll_ctl",
    "open", "openat", "stat", "lstat", "statx", "newfstatat", "access", "faccessat", "rename",
    "renameat", "renameat2", "unlink", "unlinkat", "mkdir", "mkdirat", "rmdir",
    "read", "readv", "pread64", "getdents64", "recvfrom", "recvmsg",
    "write", "writev", "pwrite64", "pwritev", "ftruncate", "connect", "sendto", "sendmsg", "close",
];

/// Files are known by their last names, since temporary folders differ from run to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Adds this descriptor to those that the thread polls.
    Watches(i32),
    Opens(OsString),
    /// Does something else by a path, in one call.
    Names(OsString),
    Reads(OsString),
    Writes(OsString),
    ClosesFile(OsString),
    Prints,
    Sends(i32),
    Receives(i32),
    ClosesSocket(i32),
    /// Tells the thread that polls this descriptor to look for results.
    Wakes(i32),
}

pub fn deed_of(call: &Call) -> Option<Deed> {
    const ADD: u64 = 1;
    let named = |argument| name_of(&call.path(argument)?);
    match call.name {
        "getpriority" => None,
        "epoll_ctl" => (call.arguments[1] == ADD).then(|| Deed::Watches(call.arguments[2] as i32)),
        "open" => named(0).map(Deed::Opens),
        "openat" => named(1).map(Deed::Opens),
        "stat" | "lstat" | "access" | "rename" | "unlink" | "mkdir" | "rmdir" => {
            named(0).map(Deed::Names)
        }
        "statx" | "newfstatat" | "faccessat" | "renameat" | "renameat2" | "unlinkat"
        | "mkdirat" => named(1).map(Deed::Names),
        _ => on_descriptor(call),
    }
}

fn on_descriptor(call: &Call) -> Option<Deed> {
    let is_input = ["read", "recv", "getdents"]
        .iter()
        .any(|word| call.name.contains(word));
    let (descriptor, is_close) = (call.descriptor(), call.name == "close");
    if matches!(descriptor, 1 | 2) {
        return (!is_close).then_some(Deed::Prints);
    }
    Some(match call.target() {
        Target::File(path) if is_close => Deed::ClosesFile(name_of(&path)?),
        Target::File(path) if is_input => Deed::Reads(name_of(&path)?),
        Target::File(path) => Deed::Writes(name_of(&path)?),
        Target::Socket if is_close => Deed::ClosesSocket(descriptor),
        Target::Socket if is_input => Deed::Receives(descriptor),
        Target::Socket => Deed::Sends(descriptor),
        Target::Anonymous if call.name == "write" => Deed::Wakes(descriptor),
        _ => return None,
    })
}

/// The runtime reads the system's files and its own caches as often as it happens to.
fn name_of(path: &Path) -> Option<OsString> {
    let is_systems = ["/proc", "/sys", "/dev", "/etc"]
        .iter()
        .any(|folder| path.starts_with(folder));
    let is_cached = path.iter().any(|part| part == ".cache");
    (path.file_name().filter(|_| !is_systems && !is_cached)).map(OsString::from)
}
