//! The operations for which Node chains several pool jobs, and how many each one takes.

use std::path::{Component, Path, PathBuf};

use loop_litmus_data::semantics::FileJobs;

use super::failure::{EEXIST, ENOENT, ENOTDIR, Failure, FileResult};
use super::system::{Descriptor, FileSystem, Kind, OpenFlags};
use crate::js::services::{MAX_BYTES, check_size};

const KIB: usize = 1 << 10;

/// Which of Node's two implementations a call goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Callback,
    Promise,
}

/// One call of the `fs` module, which counts the jobs that Node would have used so far.
pub(super) struct Chain<'a> {
    pub system: &'a mut dyn FileSystem,
    pub rules: FileJobs,
    pub jobs: usize,
}

impl Chain<'_> {
    pub fn read_file(&mut self, path: &Path, flags: OpenFlags, form: Form) -> FileResult<Vec<u8>> {
        let file = self.open(path, flags, 0o666)?;
        let bytes = self.read_rest(file, form);
        self.close(file)?;
        if self.rules.fuses_reads() {
            // The first job opens and stats; it reads and closes too, unless the file is large.
            let is_large = bytes.as_ref().is_ok_and(|bytes| bytes.len() > 512 * KIB);
            let is_stepwise =
                is_large || bytes.is_err() && self.rules == FileJobs::FusedUnlessReadFails;
            self.jobs = if is_stepwise { self.jobs - 1 } else { 1 };
        }
        bytes
    }

    pub fn read_rest(&mut self, file: Descriptor, form: Form) -> FileResult<Vec<u8>> {
        self.jobs += 1;
        let stat = self.system.stat_open(file).map_err(|f| f.during("fstat"))?;
        check_size(stat.size)?;
        let bytes = self.system.read(file, MAX_BYTES + 1, None);
        let length = bytes.as_ref().map_or(0, Vec::len);
        check_size(length as u64)?;
        let (chunk, stops_at_size) = match (self.rules, form) {
            (FileJobs::SmallReads, Form::Callback) => (8 * KIB, true),
            (FileJobs::SmallReads | FileJobs::SmallPromiseReads, Form::Promise) => {
                (16 * KIB, false)
            }
            _ => (512 * KIB, true),
        };
        let reaches_size = stops_at_size && length > 0 && length as u64 == stat.size;
        // The promise form also takes a short read of a small file for its end.
        let ends_short = stops_at_size && form == Form::Promise && length % chunk > 0;
        let ends_short = ends_short && (1..=chunk as u64).contains(&stat.size);
        self.jobs += length.div_ceil(chunk) + usize::from(!reaches_size && !ends_short);
        bytes.map_err(|failure| failure.during("read"))
    }

    pub fn write_file(
        &mut self,
        path: &Path,
        (flags, mode): (OpenFlags, u32),
        bytes: &[u8],
        form: Form,
    ) -> FileResult<()> {
        let file = self.open(path, flags, mode)?;
        let written = self.write_all(file, bytes, form);
        self.close(file)?;
        if self.rules.fuses_writes() && (form == Form::Callback || bytes.len() <= 512 * KIB) {
            self.jobs = 1;
        }
        written
    }

    pub fn write_all(&mut self, file: Descriptor, bytes: &[u8], form: Form) -> FileResult<()> {
        let written = self.system.write(file, bytes, None);
        self.jobs += match (self.rules, form) {
            _ if form == Form::Callback || written.is_err() => 1,
            (FileJobs::SmallReads | FileJobs::SmallPromiseReads, _) => {
                bytes.len().div_ceil(16 * KIB)
            }
            _ => bytes.len().div_ceil(512 * KIB),
        };
        written.map_err(|failure| failure.during("write"))
    }

    pub fn truncate(&mut self, path: &Path, length: u64, form: Form) -> FileResult<()> {
        let file = self.open(path, OpenFlags::parse("r+"), 0)?;
        self.jobs += 1;
        let truncated = self.system.truncate(file, length);
        self.close(file)?;
        // Node 10's promise form never closes the file.
        self.jobs -= usize::from((self.rules, form) == (FileJobs::SmallReads, Form::Promise));
        truncated
    }

    /// Makes a folder and its missing parents. Returns the first that it made.
    pub fn make_folders(&mut self, path: &Path, mode: u32) -> FileResult<Option<PathBuf>> {
        self.jobs += 1;
        match (self.system.make_folder(path, mode), path.parent()) {
            (Ok(()), _) => Ok(Some(path.to_owned())),
            (Err(failure), Some(parent)) if failure.is(ENOENT) => {
                let first = self.make_folders(parent, mode)?;
                self.jobs += 1;
                self.system.make_folder(path, mode)?;
                Ok(first.or_else(|| Some(path.to_owned())))
            }
            (Err(failure), _) if failure.is(EEXIST) => {
                self.jobs += 1;
                let is_folder = self.system.stat(path, true)?.kind == Kind::Folder;
                if is_folder { Ok(None) } else { Err(failure) }
            }
            (Err(failure), _) => {
                // Node 10 stats the path whatever went wrong.
                self.jobs += usize::from(self.rules == FileJobs::SmallReads && failure.is(ENOTDIR));
                Err(failure)
            }
        }
    }

    /// Removes a file or a whole folder. A folder's entries go side by side, so the slowest counts.
    pub fn remove(&mut self, path: &Path) -> FileResult<()> {
        self.jobs += 1;
        let kind = match self.system.stat(path, false) {
            Err(failure) if failure.is(ENOENT) => return Ok(()),
            stat => stat?.kind,
        };
        self.jobs += 1;
        if kind != Kind::Folder {
            return self.system.unlink(path).map_err(|f| f.during("unlink"));
        }
        let names = self.system.list(path).map_err(|f| f.during("scandir"))?;
        if !names.is_empty() {
            let listed = self.jobs + 1;
            let mut slowest = listed;
            for name in names {
                self.jobs = listed;
                self.remove(&path.join(name))?;
                slowest = slowest.max(self.jobs);
            }
            self.jobs = slowest + 1;
        }
        let removed = self.system.remove_folder(path);
        removed.map_err(|failure| failure.during("rmdir"))
    }

    /// Resolves a path as `realpath`'s JavaScript does, one part at a time. A failure comes with
    /// the part that caused it.
    pub fn resolve_by_parts(&mut self, path: &Path) -> Result<PathBuf, (Failure, PathBuf)> {
        let mut resolved = PathBuf::new();
        for part in path.components() {
            resolved.push(part);
            if !matches!(part, Component::Normal(_)) {
                continue;
            }
            self.jobs += 1;
            let at_part = |failure| (failure, resolved.clone());
            if self.system.stat(&resolved, false).map_err(at_part)?.kind == Kind::Link {
                // Node stats and reads the link. How many parts it then revisits is not counted.
                self.jobs += 2;
                let target = self.system.real_path(&resolved);
                resolved = target.map_err(|failure| at_part(failure.during("stat")))?;
            }
        }
        Ok(resolved)
    }

    fn open(&mut self, path: &Path, flags: OpenFlags, mode: u32) -> FileResult<Descriptor> {
        self.jobs += 1;
        let file = self.system.open(path, flags, mode);
        file.map_err(|failure| failure.during("open"))
    }

    fn close(&mut self, file: Descriptor) -> FileResult<()> {
        self.jobs += 1;
        self.system.close(file)
    }
}
