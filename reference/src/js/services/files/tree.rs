//! The tree of files that a simulated program sees: its own changes, over the disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::disk;
use super::failure::{EACCES, ELOOP, ENOENT, ENOTDIR, FileResult};
use super::system::{Kind, NULL_DEVICE, Stat};
use crate::Program;
use crate::js::services::check_size;

/// How many symbolic links Linux follows in one path.
const MAX_LINKS: u32 = 40;

/// When everything in memory was made: some day in 2023.
const MADE_MS: f64 = 1.7e12;

/// A file, folder or link, whatever its name.
pub(super) struct Inode {
    pub stat: Stat,
    /// Where it is on disk, unless the program made it.
    pub origin: Option<PathBuf>,
    /// A file's contents, once it has been opened.
    pub bytes: Option<Vec<u8>>,
}

pub(super) type Shared = Rc<RefCell<Inode>>;

impl Inode {
    pub fn file(mode: u32, bytes: Vec<u8>) -> Shared {
        Self::in_memory(Kind::File, 0o100_000 | mode, bytes)
    }

    pub fn folder(mode: u32) -> Shared {
        Self::in_memory(Kind::Folder, 0o040_000 | mode, Vec::new())
    }

    fn in_memory(kind: Kind, mode: u32, bytes: Vec<u8>) -> Shared {
        let usual_umask = 0o022;
        let stat = Stat {
            kind,
            mode: mode & !usual_umask,
            size: bytes.len() as u64,
            modified_ms: MADE_MS,
            inode: 1,
        };
        Rc::new(RefCell::new(Self {
            stat,
            origin: None,
            bytes: Some(bytes),
        }))
    }

    pub fn contents(&mut self) -> FileResult<&mut Vec<u8>> {
        if let (None, Some(origin), Kind::File) = (&self.bytes, &self.origin, self.stat.kind) {
            check_size(self.stat.size)?;
            self.bytes = Some(fs::read(origin)?);
        }
        Ok(self.bytes.get_or_insert_default())
    }

    pub fn check_access(&self, wanted: u32) -> FileResult<()> {
        match &self.origin {
            Some(origin) => disk::access(origin, wanted),
            None if (self.stat.mode >> 6) & wanted == wanted => Ok(()),
            None => Err(EACCES.into()),
        }
    }
}

/// Where a path leads: a name with no link or `..` in it, and what has that name.
pub(super) struct Place {
    pub path: PathBuf,
    pub inode: Option<Shared>,
}

impl Place {
    pub fn existing(&self) -> FileResult<Shared> {
        self.inode.clone().ok_or(ENOENT.into())
    }

    pub fn kind(&self) -> Option<Kind> {
        self.inode.as_ref().map(|inode| inode.borrow().stat.kind)
    }
}

pub(super) struct Tree {
    program: Rc<Program>,
    /// What the program made, opened or (as `None`) removed.
    entries: BTreeMap<PathBuf, Option<Shared>>,
}

impl Tree {
    pub fn new(program: Rc<Program>) -> Self {
        Self {
            program,
            entries: BTreeMap::new(),
        }
    }

    pub fn set(&mut self, path: PathBuf, inode: Option<Shared>) {
        self.entries.insert(path, inode);
    }

    /// Follows a path. If it fails, the error comes with how far it got.
    pub fn resolve(&self, path: &Path, follow_link: bool) -> (PathBuf, FileResult<Option<Shared>>) {
        // Most programs read only themselves, and that needs no system call.
        if path.as_os_str() == self.program.path.as_os_str() && self.entries.len() <= 1 {
            let untouched = self.entries.keys().all(|changed| changed == path);
            if untouched {
                return (path.to_owned(), self.entry(path));
            }
        }
        let mut reached = PathBuf::new();
        let inode = self.walk(&mut reached, path, follow_link, &mut 0);
        (reached, inode)
    }

    fn walk(
        &self,
        reached: &mut PathBuf,
        path: &Path,
        follow_link: bool,
        links: &mut u32,
    ) -> FileResult<Option<Shared>> {
        let wants_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let mut components = path.components().peekable();
        let mut inode = None;
        while let Some(component) = components.next() {
            match component {
                Component::ParentDir => drop(reached.pop()),
                Component::CurDir => {}
                other => reached.push(other),
            }
            let is_last = components.peek().is_none();
            inode = self.entry(reached)?;
            let link = inode.as_ref().and_then(|inode| {
                let inode = inode.borrow();
                (inode.stat.kind == Kind::Link).then(|| inode.origin.clone())?
            });
            if let Some(link) = link.filter(|_| follow_link || wants_folder || !is_last) {
                *links += 1;
                if *links > MAX_LINKS {
                    return Err(ELOOP.into());
                }
                reached.pop();
                inode = self.walk(reached, &fs::read_link(link)?, true, links)?;
            }
            match inode.as_ref().map(|inode| inode.borrow().stat.kind) {
                None if !is_last => return Err(ENOENT.into()),
                None | Some(Kind::Folder) => {}
                Some(_) if !is_last || wants_folder => return Err(ENOTDIR.into()),
                Some(_) => {}
            }
        }
        Ok(inode)
    }

    /// What has a name whose folder exists.
    pub fn entry(&self, path: &Path) -> FileResult<Option<Shared>> {
        if let Some(entry) = self.entries.get(path) {
            return Ok(entry.clone());
        }
        if path == self.program.path {
            let source = self.program.source.clone().into_bytes();
            return Ok(Some(Inode::file(0o666, source)));
        }
        refuse_volatile(path)?;
        match fs::symlink_metadata(path).map_err(super::failure::Failure::from) {
            Ok(metadata) => Ok(Some(Rc::new(RefCell::new(Inode {
                stat: metadata.into(),
                origin: Some(path.to_owned()),
                bytes: None,
            })))),
            Err(failure) if failure.is(ENOENT) || failure.is(ENOTDIR) => {
                let Program { path: own, cwd, .. } = &*self.program;
                let is_implied = own.starts_with(path) || cwd.starts_with(path);
                Ok(is_implied.then(|| Inode::folder(0o777)))
            }
            Err(failure) => Err(failure),
        }
    }

    /// The names in a folder.
    pub fn names(&self, path: &Path, folder: &Inode) -> FileResult<Vec<String>> {
        let mut names = BTreeSet::new();
        if folder.origin.is_some() {
            names.extend(disk::list(path)?);
        }
        let implied = self.program.path.ancestors().map(|path| (path, true));
        let entries = self.entries.range(path.to_owned()..);
        let entries = entries.take_while(|(entry, _)| entry.starts_with(path));
        for (entry, exists) in implied.chain(entries.map(|(p, i)| (p.as_path(), i.is_some()))) {
            if let Some(name) = entry.file_name().filter(|_| entry.parent() == Some(path)) {
                let name = name.to_string_lossy().into_owned();
                match exists {
                    true => names.insert(name),
                    false => names.remove(&name),
                };
            }
        }
        Ok(names.into_iter().collect())
    }
}

/// These would describe the judge's process, not the program's, and change as it runs.
fn refuse_volatile(path: &Path) -> FileResult<()> {
    let is_volatile = ["/proc", "/sys", "/dev"].into_iter().any(|folder| {
        path.starts_with(folder) && path != Path::new(folder) && !path.starts_with("/dev/shm")
    });
    if is_volatile && path != Path::new(NULL_DEVICE) {
        return Err(format!("{}, which is not a regular file", path.display()).into());
    }
    Ok(())
}
