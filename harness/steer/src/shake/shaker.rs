//! Names each stopped call, and says how long it is held.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use super::plans::Plan;
use super::{Shaken, Sighting, Spot};
use crate::Chance;
use crate::intercept::{Call, Observer, Target};

/// Where one thread hands something to another, or to the world.
#[rustfmt::skip]
pub(super) const CALLS: &[&str] = &[
    "read", "readv", "pread64", "preadv", "write", "writev", "pwrite64", "pwritev", "close",
    "sendto", "sendmsg", "sendmmsg", "recvfrom", "recvmsg", "recvmmsg", "connect", "accept4",
    "shutdown", "getdents64", "ftruncate",
    "open", "openat", "statx", "newfstatat", "access", "faccessat", "rename", "renameat",
    "renameat2", "unlink", "unlinkat", "mkdir", "mkdirat", "rmdir", "chdir",
    "epoll_wait", "epoll_pwait", "epoll_pwait2", "epoll_ctl", "futex", "wait4", "kill",
    "exit_group",
];
/// So many of them, from the first on, take a descriptor.
const CALLS_ON_DESCRIPTORS: usize = 20;

/// A run that makes more is still paused where its plan says.
const MOST_SIGHTINGS: usize = 200_000;

#[derive(Debug)]
pub(super) struct Shaker {
    plan: Plan,
    dice: Chance,
    /// Until it is opened.
    entry: Option<OsString>,
    /// They are numbered as they come.
    processes: HashMap<u32, u32>,
    counts: HashMap<Spot, u32>,
    pub shaken: Shaken,
}

impl Shaker {
    pub fn new(plan: Plan, entry: Option<&Path>) -> Self {
        Self {
            dice: plan.dice(),
            plan,
            entry: entry.and_then(Path::file_name).map(OsString::from),
            processes: HashMap::new(),
            counts: HashMap::new(),
            shaken: Shaken::default(),
        }
    }

    fn has_begun(&mut self, call: &Call) -> bool {
        let argument = match call.name {
            _ if self.entry.is_none() => return true,
            "open" => 0,
            "openat" => 1,
            _ => return false,
        };
        // Where paths cannot be read, it is better to begin too early than never.
        let path = call.path(argument);
        if path.is_none_or(|path| path.file_name() == self.entry.as_deref()) {
            self.entry = None;
        }
        self.entry.is_none()
    }

    fn spot_of(&mut self, call: &Call) -> Spot {
        let next = self.processes.len() as u32;
        let kind = Spot {
            process: *self.processes.entry(call.process).or_insert(next),
            is_main_thread: call.process == call.thread,
            call: call.name.to_owned(),
            target: target_of(call).to_owned(),
            number: 0,
        };
        let count = self.counts.entry(kind.clone()).or_default();
        *count += 1;
        Spot {
            number: *count,
            ..kind
        }
    }
}

fn target_of(call: &Call) -> &'static str {
    if !CALLS[..CALLS_ON_DESCRIPTORS].contains(&call.name) {
        return "any";
    }
    match (call.descriptor(), call.target()) {
        (1 | 2, _) => "out",
        (_, Target::File(path)) if path.starts_with("/proc") || path.starts_with("/sys") => {
            "system"
        }
        (_, Target::File(_) | Target::Closed) => "file",
        (_, Target::Socket) => "socket",
        (_, Target::Pipe) => "pipe",
        (_, Target::Anonymous) => "wake",
    }
}

impl Observer for Shaker {
    fn see(&mut self, call: &Call) -> Duration {
        if !self.has_begun(call) {
            return Duration::ZERO;
        }
        let spot = self.spot_of(call);
        let ms = match &self.plan {
            Plan::At(pauses) => pauses.0.get(&spot).copied().unwrap_or(0),
            Plan::Scatter(scatter) => scatter.pause(&spot, &self.shaken.pauses, &mut self.dice),
        };
        if ms > 0 {
            self.shaken.pauses.0.insert(spot.clone(), ms);
        }
        if self.shaken.sightings.len() < MOST_SIGHTINGS {
            let time = Instant::now();
            self.shaken.sightings.push(Sighting { spot, time });
        }
        Duration::from_millis(ms.into())
    }
}
