//! Accounts for every system call of a searched run. Each is known to be harmless or varied, or
//! touches something that a pool job may touch too, or is reported as unknown.

mod accesses;
mod actors;
mod calls;
mod strangers;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use loop_litmus_process::Result;

use crate::codes::{MARK_BEGIN, MARK_FORKED, MARK_REPORTED, MARK_SUBMITTED, MARK_TAKEN};
use crate::intercept::{Call, Calls, Interception, Observer};
use accesses::Accesses;
use actors::{Actors, Caller};
use calls::{Meaning, UNSTOPPED};
use strangers::Strangers;

/// What a run's system calls showed. Each place in the run is a count of bytes printed.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The first call that nothing accounts for, as in "calls statfs".
    pub unknown: Option<(String, u64)>,
    pub jobs: BTreeMap<u32, Job>,
    /// From when a child or a worker used files or a stream beside someone else, and one wrote.
    pub shared_since: Option<u64>,
    /// Whether some process was neither Node nor a brief child, whose every timing is tried.
    pub has_unknown_child: bool,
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
        auditor.audit.shared_since = auditor.actors.first_collision();
        auditor.audit.has_unknown_child = !auditor.strangers.are_all_brief();
        auditor.process.map(|_| auditor.audit)
    }
}

#[derive(Debug, Default)]
struct Auditor {
    /// From the program's first statement on.
    process: Option<u32>,
    /// All so far.
    processes: HashSet<u32>,
    /// What each of the pool's threads has in hand.
    jobs: HashMap<u32, u32>,
    /// Who submitted each job.
    owners: HashMap<u32, Caller>,
    accesses: Accesses,
    actors: Actors,
    strangers: Strangers,
    audit: Audit,
}

impl Auditor {
    fn hear(&mut self, call: &Call, caller: Caller, mark: u8, job: u32) {
        match mark {
            MARK_SUBMITTED => {
                self.audit.jobs.entry(job).or_default().submitted_at = self.printed();
                self.owners.insert(job, caller);
                self.accesses.begin(job);
            }
            MARK_FORKED => self.strangers.add(call.thread, job),
            MARK_TAKEN => drop(self.jobs.insert(call.thread, job)),
            MARK_REPORTED => self.accesses.end(job),
            _ => self.actors.hear(call, mark, job, self.printed()),
        }
    }

    fn account_for(&mut self, call: &Call, caller: Caller) {
        let job = self.jobs.get(&call.thread).copied();
        match calls::meaning(call, job.is_some()) {
            Meaning::Harmless => {}
            // A child is reported by the library, and a signal to oneself comes at once.
            Meaning::Signals(to) if self.processes.contains(&to) => {}
            Meaning::Signals(_) => self.doubt(call, "signals another process".to_owned()),
            Meaning::WatchesFiles => {
                self.accesses.watch_files();
                self.actors.watch_files();
            }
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
                let owner = job.and_then(|job| self.owners.get(&job).copied());
                self.actors
                    .add(owner.unwrap_or(caller), access, job.is_some());
            }
        }
    }

    fn account_for_stranger(&mut self, call: &Call, process: u32) {
        // That is a Node that is still starting.
        if self.actors.contains(process) || self.process == Some(process) {
            return;
        }
        if let Some((number, access)) = self.strangers.account_for(call, process) {
            self.actors.add(Caller::Actor(number), access, false);
        }
    }

    fn doubt(&mut self, call: &Call, what: String) {
        // A job could have made its call as soon as it was submitted.
        let job = self.jobs.get(&call.thread);
        let job = job.and_then(|job| self.audit.jobs.get(job));
        let at = job.map_or_else(|| self.printed(), |job| job.submitted_at);
        if self.audit.unknown.as_ref().is_none_or(|old| at < old.1) {
            self.audit.unknown = Some((what, at));
        }
    }

    /// Standard output is a file of the run's own.
    fn printed(&self) -> u64 {
        let link = |process| PathBuf::from(format!("/proc/{process}/fd/1"));
        let file = self
            .process
            .and_then(|process| link(process).metadata().ok());
        file.map_or(0, |file| file.len())
    }
}

impl Observer for Auditor {
    fn see(&mut self, call: &Call) -> Duration {
        let process = call.process;
        self.processes.insert(process);
        let mark = call.mark();
        if matches!(mark, Some((MARK_BEGIN, _))) {
            self.process.get_or_insert(process);
        }
        let caller = |main| self.actors.caller(call.thread, process, main);
        match (mark, self.process.map(caller)) {
            (_, None) => {}
            (None, Some(Caller::Stranger)) => self.account_for_stranger(call, process),
            (Some((mark, number)), Some(caller)) => self.hear(call, caller, mark, number),
            (None, Some(caller)) => self.account_for(call, caller),
        }
        Duration::ZERO
    }
}
