//! Children that are not Node. Nothing holds one back, and a poll only hides what it has done. That
//! stands for every timing if it is one process that hears nothing, and writes once to each pipe.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use super::accesses::{Access, Use};
use super::calls::{Meaning, meaning};
use crate::intercept::{Call, Target};

/// They read no clock, which would take no system call.
const STEADY_PROGRAMS: &[&str] = &["cat", "dash", "echo", "false", "printf", "pwd", "true"];
/// How a program starts, and a shell redirects.
const HARMLESS: &[&str] = &["execve", "arch_prctl", "dup2", "dup3", "fadvise64"];
/// A longer write may be read in pieces.
const MOST_BYTES: u64 = 16_000;

#[derive(Debug, Default)]
pub(super) struct Strangers {
    by_process: HashMap<u32, Stranger>,
    /// Processes that the library has not named, such as a child's own children.
    unnamed: BTreeSet<u32>,
    has_overstepped: bool,
}

#[derive(Debug)]
struct Stranger {
    number: u32,
    has_executed: bool,
    /// As `/proc` names them.
    pipes: BTreeSet<PathBuf>,
    written: BTreeSet<PathBuf>,
}

impl Strangers {
    /// Call as soon as it is forked.
    pub fn add(&mut self, process: u32, number: u32) {
        let stranger = Stranger {
            number,
            has_executed: false,
            pipes: BTreeSet::new(),
            written: BTreeSet::new(),
        };
        self.by_process.insert(process, stranger);
        // libuv makes calls within `fork`.
        self.unnamed.remove(&process);
    }

    pub fn are_all_brief(&self) -> bool {
        self.unnamed.is_empty() && !self.has_overstepped
    }

    /// Gives the child's number and what it touches, if that is a file.
    pub fn account_for(&mut self, call: &Call, process: u32) -> Option<(u32, Access)> {
        let Some(stranger) = self.by_process.get_mut(&process) else {
            self.unnamed.insert(process);
            return None;
        };
        match stranger.meaning(call, process) {
            Meaning::Harmless => return None,
            Meaning::Touches(access, _) if access.files != Some(Use::Changes) => {
                return Some((stranger.number, access));
            }
            _ => self.has_overstepped = true,
        }
        None
    }
}

impl Stranger {
    fn meaning(&mut self, call: &Call, process: u32) -> Meaning {
        self.has_executed |= call.name == "execve";
        let is_known = match (call.name, call.target()) {
            _ if !self.has_executed => true,
            (name, _) if HARMLESS.contains(&name) => true,
            // libuv says so that the program could not be started.
            ("write", Target::Pipe) => !runs_steady_program(process),
            _ if call.thread != process || !runs_steady_program(process) => false,
            ("write", Target::Socket) => self.may_write(call, process),
            ("close", Target::Socket) => true,
            ("read" | "readv" | "writev", Target::Socket | Target::Pipe) => false,
            _ => {
                if self.pipes.is_empty() {
                    self.pipes = pipes_of(process);
                }
                return meaning(call, false);
            }
        };
        match is_known {
            true => Meaning::Harmless,
            false => Meaning::Unknown(call.name.to_owned()),
        }
    }

    /// A poll takes it that no pipe ends before all is written.
    fn may_write(&mut self, call: &Call, process: u32) -> bool {
        let pipe = fs::read_link(call.link_of(call.descriptor()));
        call.arguments[2] <= MOST_BYTES
            && pipe.is_ok_and(|pipe| self.written.insert(pipe))
            && self.pipes == pipes_of(process)
    }
}

fn runs_steady_program(process: u32) -> bool {
    let program = fs::read_link(format!("/proc/{process}/exe")).unwrap_or_default();
    let is_named = STEADY_PROGRAMS.iter().any(|name| program.ends_with(name));
    is_named && (program.starts_with("/usr/bin") || program.starts_with("/bin"))
}

fn pipes_of(process: u32) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(format!("/proc/{process}/fd")).into_iter();
    let links = (entries.flatten().flatten()).filter_map(|entry| fs::read_link(entry.path()).ok());
    links
        .filter(|link| link.to_string_lossy().starts_with("socket:"))
        .collect()
}
