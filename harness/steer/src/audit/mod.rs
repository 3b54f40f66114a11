//! Accounts for every system call of a searched run. Each is known to be harmless or varied, or
//! touches something that a pool job may touch too, or is reported as unknown.

mod accesses;
mod calls;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use loop_litmus_process::Result;

use crate::codes::{MARK_BEGIN, MARK_REPORTED, MARK_SUBMITTED, MARK_TAKEN};
use crate::intercept::{Call, Calls, Interception, Observer};
use accesses::Accesses;
use calls::{Meaning, UNSTOPPED};

/// What a run's system calls showed. Each place in the run is a count of bytes printed.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The first call that nothing accounts for, as in "calls statfs".
    pub unknown: Option<(String, u64)>,
    pub jobs: BTreeMap<u32, Job>,
    /// The first path that the program changed.
    pub written: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Job {
    pub submitted_at: u64,
    /// Whether someone else touched what it touched while it was under way, and one changed it.
    pub collides: bool,
    pub reach: Reach,
}

/// What a job's system calls were made on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It only computed.
    #[default]
    Nothing,
    Paths,
    Descriptors,
}

/// One audited run. It must outlive its command.
#[derive(Debug)]
pub struct Auditing(Interception<Auditor>);

impl Auditing {
    pub fn of(command: &mut Command) -> Result<Self> {
        Interception::of(command, Calls::AllBut(UNSTOPPED), Auditor::default()).map(Self)
    }

    /// `None` if the library never said that the program began.
    pub fn finish(self) -> Option<Audit> {
        let mut auditor = self.0.finish();
        for (number, job) in &mut auditor.audit.jobs {
            job.collides = auditor.accesses.collides(*number);
        }
        auditor.process.map(|_| auditor.audit)
    }
}

#[derive(Debug, Default)]
struct Auditor {
    /// From the program's first statement on.
    process: Option<u32>,
    /// Of every thread so far.
    processes: HashMap<u32, u32>,
    /// What each of the pool's threads has in hand.
    jobs: HashMap<u32, u32>,
    accesses: Accesses,
    audit: Audit,
}

impl Auditor {
    fn hear(&mut self, call: &Call, mark: u8, job: u32) {
        match mark {
            MARK_BEGIN => drop(self.process.get_or_insert(call.thread)),
            MARK_SUBMITTED => {
                self.audit.jobs.entry(job).or_default().submitted_at = printed(call);
                self.accesses.begin(job);
            }
            MARK_TAKEN => drop(self.jobs.insert(call.thread, job)),
            MARK_REPORTED => self.accesses.end(job),
            _ => {}
        }
    }

    fn account_for(&mut self, call: &Call, own: u32) {
        let job = self.jobs.get(&call.thread).copied();
        match calls::meaning(call, job.is_some()) {
            Meaning::Harmless => {}
            // A child is reported by the library, and a signal to oneself comes at once.
            Meaning::Signals(to) if to == own || self.processes.values().any(|id| *id == to) => {}
            Meaning::Signals(_) => self.doubt(call, "signals another process".to_owned()),
            Meaning::WatchesFiles => self.accesses.watch_files(),
            Meaning::Unknown(what) => self.doubt(call, what),
            Meaning::Touches(access, written) => {
                self.audit.written = self.audit.written.take().or(written);
                if let Some(job) = job.and_then(|job| self.audit.jobs.get_mut(&job)) {
                    let is_on_path = access.descriptor.is_none() && !call.name.starts_with("open");
                    job.reach = job.reach.max(if is_on_path {
                        Reach::Paths
                    } else {
                        Reach::Descriptors
                    });
                }
                self.accesses.add(job, access);
            }
        }
    }

    fn doubt(&mut self, call: &Call, what: String) {
        // A job could have made its call as soon as it was submitted.
        let job = self.jobs.get(&call.thread);
        let job = job.and_then(|job| self.audit.jobs.get(job));
        let at = job.map_or_else(|| printed(call), |job| job.submitted_at);
        if self.audit.unknown.as_ref().is_none_or(|old| at < old.1) {
            self.audit.unknown = Some((what, at));
        }
    }
}

/// Standard output is a file of the run's own.
fn printed(call: &Call) -> u64 {
    call.link_of(1).metadata().map_or(0, |file| file.len())
}

impl Observer for Auditor {
    fn see(&mut self, call: &Call) -> Duration {
        let process = || call.process().unwrap_or(call.thread);
        let process = *self.processes.entry(call.thread).or_insert_with(process);
        match (calls::mark(call), self.process) {
            (_, Some(own)) if own != process => {}
            (Some((mark, job)), _) => self.hear(call, mark, job),
            (None, Some(own)) => self.account_for(call, own),
            (None, None) => {}
        }
        Duration::ZERO
    }
}
