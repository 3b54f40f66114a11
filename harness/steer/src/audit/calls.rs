//! What each system call means to a search. One that is not named here is unknown.

use std::path::{Path, PathBuf};

use super::accesses::Access;
use super::accesses::Use::{self, Changes, Reads};
use crate::intercept::{Call, Target};

/// These are not even stopped.
#[rustfmt::skip]
pub(super) const UNSTOPPED: &[&str] = &[
    // Memory, threads and signal handlers, which no script sees.
    "mmap", "munmap", "mprotect", "mremap", "madvise", "brk", "membarrier", "mlock", "mlock2",
    "munlock", "pkey_alloc", "pkey_free", "pkey_mprotect", "futex", "sched_yield", "nanosleep",
    "clock_nanosleep", "restart_syscall", "set_robust_list", "set_tid_address", "rseq", "prctl",
    "getcpu", "exit", "exit_group", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack",
    "tgkill",
    // The same in every run.
    "getuid", "geteuid", "getgid", "getegid", "getgroups", "capget", "uname", "getrlimit",
    "prlimit64", "sched_getaffinity", "sched_getparam", "sched_getscheduler", "clock_getres",
    // They reach a script only through a function that is watched in JavaScript.
    "clock_gettime", "gettimeofday", "time", "getrandom", "getpid", "getppid", "gettid",
    "sysinfo",
    // The loop, its sockets and its children, which the library varies or reports. libuv uses
    // io_uring only to change what it polls, since the rest is switched off.
    "epoll_create1", "epoll_ctl", "epoll_wait", "epoll_pwait", "io_uring_setup", "io_uring_enter",
    "eventfd2", "pipe2", "socket", "socketpair", "listen", "accept", "accept4", "shutdown",
    "getsockname", "getpeername", "getsockopt", "setsockopt", "sendto", "sendmsg", "sendmmsg",
    "recvfrom", "recvmsg", "recvmmsg", "ioctl", "fcntl", "clone", "clone3", "fork", "vfork", "wait4",
    "waitid",
    // The library's own. libuv has `statx`, and never seeks.
    "lseek", "fstat",
    // `fs.watch` begins with a call that is stopped.
    "inotify_init1", "inotify_rm_watch",
];

/// Each with the argument that is its path.
#[rustfmt::skip]
const READS_OF_A_PATH: &[(&str, usize)] = &[
    ("stat", 0), ("lstat", 0), ("statx", 1), ("newfstatat", 1), ("fstatat", 1), ("access", 0),
    ("faccessat", 1), ("faccessat2", 1), ("readlink", 0), ("readlinkat", 1),
];

#[rustfmt::skip]
const CHANGES_OF_A_PATH: &[(&str, usize)] = &[
    ("mkdir", 0), ("mkdirat", 1), ("rmdir", 0), ("unlink", 0), ("unlinkat", 1), ("rename", 0),
    ("renameat", 1), ("renameat2", 1), ("link", 1), ("linkat", 3), ("symlink", 1), ("symlinkat", 2),
    ("chmod", 0), ("fchmodat", 1), ("fchmodat2", 1), ("chown", 0), ("lchown", 0), ("fchownat", 1),
    ("truncate", 0),
];

/// What libc, V8 and libuv look up for themselves, and no script is likely to.
const STEADY_SYSTEM_FILES: &[&str] = &[
    "/dev/null",
    "/dev/zero",
    "/proc/self/cgroup",
    "/proc/self/exe",
    "/proc/self/maps",
    "/proc/sys/vm/overcommit_memory",
    "/proc/version",
    "/proc/version_signature",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
];

pub(super) enum Meaning {
    Harmless,
    /// With the path that it changes, if it names one.
    Touches(Access, Option<PathBuf>),
    /// From now on, each change to a file shows when it is made.
    WatchesFiles,
    Signals(u32),
    /// Completes "the program".
    Unknown(String),
}

pub(super) fn meaning(call: &Call, is_by_job: bool) -> Meaning {
    let argument = |table: &[(&str, usize)]| Some(table.iter().find(|row| row.0 == call.name)?.1);
    if let Some(argument) = argument(READS_OF_A_PATH) {
        return match call.path(argument) {
            Some(path) if path.as_os_str().is_empty() => {
                on_descriptor(call, Reads, Reads, is_by_job)
            }
            _ => on_files(Reads, None),
        };
    }
    if let Some(argument) = argument(CHANGES_OF_A_PATH) {
        return on_files(
            Changes,
            call.path(argument).filter(|path| !is_socket(call, path)),
        );
    }
    match call.name {
        "open" => opening(call, 0),
        "openat" => opening(call, 1),
        "getcwd" => on_files(Reads, None),
        "chdir" | "fchdir" | "umask" | "utimensat" => on_files(Changes, None),
        "bind" if is_unix_address(call) => on_files(Changes, None),
        "connect" if is_unix_address(call) => on_files(Reads, None),
        "bind" | "connect" => Meaning::Harmless,
        "pread64" | "preadv" | "fsync" | "fdatasync" => {
            on_descriptor(call, Reads, Reads, is_by_job)
        }
        "read" | "readv" | "getdents64" | "close" => on_descriptor(call, Changes, Reads, is_by_job),
        "write" | "writev" | "pwrite64" | "pwritev" | "ftruncate" | "fchmod" | "fchown" => {
            on_descriptor(call, Changes, Changes, is_by_job)
        }
        "copy_file_range" | "sendfile" => on_files(Changes, None),
        "inotify_add_watch" => Meaning::WatchesFiles,
        // For a datagram. A job that waits does so for a name server.
        "poll" | "ppoll" if !is_by_job => Meaning::Harmless,
        "kill" => Meaning::Signals(call.arguments[0] as u32),
        name => Meaning::Unknown(format!("makes the system call {name}")),
    }
}

fn on_files(how: Use, written: Option<PathBuf>) -> Meaning {
    let access = Access {
        files: Some(how),
        descriptor: None,
    };
    Meaning::Touches(access, written)
}

fn on_descriptor(call: &Call, of_descriptor: Use, of_file: Use, is_by_job: bool) -> Meaning {
    let (number, files) = match (call.descriptor(), call.target()) {
        // The two streams are read as one.
        (1 | 2, Target::File(_)) => (1, None),
        (_, Target::Anonymous) => return Meaning::Harmless,
        (_, Target::File(path)) if is_of_no_script(&path) => return Meaning::Harmless,
        (number, Target::File(_)) => (number, Some(of_file)),
        // It may be the number that a job's `open` is about to get.
        (number, Target::Closed) => (number, Some(Changes)),
        (_, Target::Socket | Target::Pipe) if is_by_job && call.name != "close" => {
            return Meaning::Unknown("lets a pool job use a pipe or a socket".to_owned());
        }
        (number, Target::Socket | Target::Pipe) => (number, None),
    };
    let descriptor = Some((number, of_descriptor));
    Meaning::Touches(Access { files, descriptor }, None)
}

fn opening(call: &Call, argument: usize) -> Meaning {
    let Some(path) = call.path(argument) else {
        return Meaning::Unknown("opens a file whose name could not be read".to_owned());
    };
    let is_system = ["/dev", "/proc", "/sys"]
        .iter()
        .any(|top| path.starts_with(top));
    let flags = call.arguments[argument + 1] as i32;
    match () {
        () if is_of_no_script(&path) => Meaning::Harmless,
        // Some builds of c-ares seed themselves from it. A script's `open` always has this flag.
        () if path == Path::new("/dev/urandom") && flags & libc::O_CLOEXEC == 0 => {
            Meaning::Harmless
        }
        () if is_system && !path.starts_with("/dev/shm") => {
            Meaning::Unknown(format!("opens {}", path.display()))
        }
        () if flags & (libc::O_CREAT | libc::O_TRUNC) != 0 => on_files(Changes, Some(path)),
        () if flags & (libc::O_WRONLY | libc::O_RDWR) != 0 => on_files(Reads, Some(path)),
        () => on_files(Reads, None),
    }
}

/// The library's trace, what it reads to see whether other threads rest, and the steady files.
fn is_of_no_script(path: &Path) -> bool {
    let text = path.to_string_lossy();
    let number = text.rsplit_once("/trace.").map(|(_, number)| number);
    let is_trace = number.is_some_and(|number| number.parse::<u32>().is_ok());
    let in_proc = text.strip_prefix("/proc");
    let is_steady = STEADY_SYSTEM_FILES.iter().any(|own| path.starts_with(own));
    is_trace || is_steady || in_proc.is_some_and(|rest| rest.is_empty() || rest.contains("/task"))
}

fn is_unix_address(call: &Call) -> bool {
    const AF_UNIX: u16 = 1;
    call.bytes(1, 2) == Some(AF_UNIX.to_ne_bytes().into())
}

/// A server that closes removes its own socket.
fn is_socket(call: &Call, path: &Path) -> bool {
    let folder = PathBuf::from(format!("/proc/{}/cwd", call.thread));
    let file = folder.join(path).symlink_metadata();
    file.is_ok_and(|file| !(file.is_file() || file.is_dir() || file.is_symlink()))
}
