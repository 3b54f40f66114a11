//! The simulated file system. It reads the disk, and writes only to memory.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::failure::{EBADF, EEXIST, EINVAL, EISDIR, ENOENT, ENOTDIR, ENOTEMPTY, FileResult};
use super::overlap::Touch;
use super::system::{self, Descriptor, FileSystem, Kind, OpenFlags, READABLE, Stat, WRITABLE};
use super::tree::{Inode, Place, Shared, Tree};
use crate::Program;
use crate::js::services::check_size;

/// How much later a twin's files were modified: a year, a month and a day, and a bit of each
/// smaller unit, so that every part of a date differs.
const TWIN_SHIFT_MS: f64 = 397.0 * 86_400_000.0 + 3_661_001.0;

struct OpenFile {
    path: PathBuf,
    inode: Shared,
    flags: OpenFlags,
    position: u64,
}

pub(super) struct Overlay {
    tree: Tree,
    twin: bool,
    open_files: FxHashMap<Descriptor, OpenFile>,
    /// Descriptors are not reused, so that a number stands for one file.
    next_descriptor: Descriptor,
    names_drawn: u64,
    bytes_added: u64,
    touches: Vec<Touch>,
    first_write: Option<PathBuf>,
}

impl Overlay {
    pub fn new(program: Rc<Program>, twin: bool) -> Self {
        Self {
            tree: Tree::new(program),
            twin,
            open_files: FxHashMap::default(),
            next_descriptor: system::FIRST_DESCRIPTOR + Descriptor::from(twin),
            names_drawn: 0,
            bytes_added: 0,
            touches: Vec::new(),
            first_write: None,
        }
    }

    /// What the calls since the last time depended on, and changed.
    pub fn take_touches(&mut self) -> Vec<Touch> {
        std::mem::take(&mut self.touches)
    }

    pub fn first_write(&self) -> Option<&Path> {
        self.first_write.as_deref()
    }

    /// Finds a regular file without counting as an operation.
    pub fn peek(&self, path: &Path) -> Option<Shared> {
        let inode = self.tree.resolve(path, true).1.ok()??;
        let is_file = inode.borrow().stat.kind == Kind::File;
        is_file.then_some(inode)
    }

    fn find(&mut self, path: &Path, follow_link: bool) -> FileResult<Place> {
        let (path, inode) = self.tree.resolve(path, follow_link);
        self.touches.push(Touch::Read(path.clone()));
        inode.map(|inode| Place { path, inode })
    }

    fn note_change(&mut self, path: &Path) {
        self.first_write.get_or_insert_with(|| path.to_owned());
        self.touches.push(Touch::Changed(path.to_owned()));
    }

    /// Adds, replaces or removes an entry of a folder.
    fn put(&mut self, path: &Path, inode: Option<Shared>) -> FileResult<()> {
        if let Some(folder) = self.tree.entry(path.parent().unwrap_or(path))? {
            folder.borrow().check_access(WRITABLE)?;
        }
        self.note_change(path);
        self.tree.set(path.to_owned(), inode);
        Ok(())
    }

    fn names(&mut self, place: &Place) -> FileResult<Vec<String>> {
        let folder = place.existing()?;
        if place.kind() != Some(Kind::Folder) {
            return Err(ENOTDIR.into());
        }
        self.touches.push(Touch::Listed(place.path.clone()));
        self.tree.names(&place.path, &folder.borrow())
    }

    fn relocate(&mut self, from: &Place, to: &Path) -> FileResult<()> {
        let inode = from.existing()?;
        if from.kind() == Some(Kind::Folder) {
            self.put(to, Some(Inode::folder(inode.borrow().stat.mode & 0o777)))?;
            for name in self.names(from)? {
                let child = self.find(&from.path.join(&name), false)?;
                self.relocate(&child, &to.join(name))?;
            }
        } else {
            self.put(to, Some(inode))?;
        }
        for file in self.open_files.values_mut() {
            if file.path == from.path {
                file.path = to.to_owned();
            }
        }
        self.put(&from.path, None)
    }

    fn open_file(&mut self, descriptor: Descriptor, moves: bool) -> FileResult<&mut OpenFile> {
        self.touches.push(match moves {
            true => Touch::Moved(descriptor),
            false => Touch::Used(descriptor),
        });
        let file = self.open_files.get_mut(&descriptor);
        let file = file.ok_or_else(|| system::not_open(descriptor))?;
        self.touches.push(Touch::Read(file.path.clone()));
        Ok(file)
    }

    /// Changes a file's length, and then its bytes.
    fn edit(
        &mut self,
        descriptor: Descriptor,
        length: u64,
        change: impl FnOnce(&mut [u8]),
    ) -> FileResult<()> {
        let file = self.open_file(descriptor, false)?;
        let (path, inode) = (file.path.clone(), file.inode.clone());
        let inode = &mut *inode.borrow_mut();
        if inode.stat.kind == Kind::Special {
            return Ok(());
        }
        self.bytes_added += length.saturating_sub(inode.stat.size);
        check_size(self.bytes_added)?;
        self.note_change(&path);
        let contents = inode.contents()?;
        contents.resize(length as usize, 0);
        change(contents);
        inode.stat.size = length;
        Ok(())
    }

    /// What a program may see of a file. Only a regular file's size is the same everywhere.
    fn shown(&self, inode: &Shared) -> Stat {
        let mut stat = inode.borrow().stat;
        if self.twin {
            stat.modified_ms += TWIN_SHIFT_MS;
            stat.inode += 1;
            stat.size += u64::from(stat.kind == Kind::Folder);
        }
        stat
    }
}

/// What the owner may not do depends on whether the owner is root.
fn refuse_restricted(mode: u32, needed: u32) -> FileResult<()> {
    if mode & needed != needed {
        return Err(format!("creating a file or folder with mode {mode:#o}").into());
    }
    Ok(())
}

impl FileSystem for Overlay {
    fn stat(&mut self, path: &Path, follow_link: bool) -> FileResult<Stat> {
        let inode = self.find(path, follow_link)?.existing()?;
        Ok(self.shown(&inode))
    }

    fn access(&mut self, path: &Path, wanted: u32) -> FileResult<()> {
        let inode = self.find(path, true)?.existing()?;
        inode.borrow().check_access(wanted)
    }

    fn real_path(&mut self, path: &Path) -> FileResult<PathBuf> {
        let place = self.find(path, true)?;
        place.existing().map(|_| place.path)
    }

    fn list(&mut self, path: &Path) -> FileResult<Vec<String>> {
        let place = self.find(path, true)?;
        self.names(&place)
    }

    fn make_folder(&mut self, path: &Path, mode: u32) -> FileResult<()> {
        let place = self.find(path, false)?;
        if place.inode.is_some() {
            return Err(EEXIST.into());
        }
        refuse_restricted(mode, 0o700)?;
        self.put(&place.path, Some(Inode::folder(mode & 0o777)))
    }

    fn remove_folder(&mut self, path: &Path) -> FileResult<()> {
        let place = self.find(path, false)?;
        if !self.names(&place)?.is_empty() {
            return Err(ENOTEMPTY.into());
        }
        self.put(&place.path, None)
    }

    fn unlink(&mut self, path: &Path) -> FileResult<()> {
        let place = self.find(path, false)?;
        match place.kind() {
            None => Err(ENOENT.into()),
            Some(Kind::Folder) => Err(EISDIR.into()),
            Some(_) => self.put(&place.path, None),
        }
    }

    fn rename(&mut self, from: &Path, to: &Path) -> FileResult<()> {
        let (from, to) = (self.find(from, false)?, self.find(to, false)?);
        let is_folder = |kind| kind == Kind::Folder;
        match (from.kind().map(is_folder), to.kind().map(is_folder)) {
            (None, _) => Err(ENOENT.into()),
            _ if from.path == to.path => Ok(()),
            _ if to.path.starts_with(&from.path) => Err(EINVAL.into()),
            _ if from.path.starts_with(&to.path) => Err(ENOTEMPTY.into()),
            (Some(true), Some(false)) => Err(ENOTDIR.into()),
            (Some(false), Some(true)) => Err(EISDIR.into()),
            (_, Some(true)) if !self.names(&to)?.is_empty() => Err(ENOTEMPTY.into()),
            _ => self.relocate(&from, &to.path),
        }
    }

    fn open(&mut self, path: &Path, flags: OpenFlags, mode: u32) -> FileResult<Descriptor> {
        let Place { path, inode } = self.find(path, !flags.exclusive)?;
        let inode = match inode {
            Some(_) if flags.exclusive => return Err(EEXIST.into()),
            Some(inode) => {
                let kind = inode.borrow().stat.kind;
                system::refuse_special(&path, kind)?;
                if kind == Kind::Folder && flags.write {
                    return Err(EISDIR.into());
                }
                let wanted = u32::from(flags.read) * READABLE + u32::from(flags.write) * WRITABLE;
                inode.borrow().check_access(wanted)?;
                // Every descriptor of the file must see what any of them writes.
                self.tree.set(path.clone(), Some(inode.clone()));
                inode
            }
            None if flags.create => {
                refuse_restricted(mode, 0o600)?;
                let inode = Inode::file(mode & 0o777, Vec::new());
                self.put(&path, Some(inode.clone()))?;
                inode
            }
            None => return Err(ENOENT.into()),
        };
        let descriptor = self.next_descriptor;
        self.next_descriptor += 1;
        let file = OpenFile {
            path,
            inode,
            flags,
            position: 0,
        };
        self.open_files.insert(descriptor, file);
        if flags.truncate {
            self.truncate(descriptor, 0)?;
        }
        Ok(descriptor)
    }

    fn close(&mut self, file: Descriptor) -> FileResult<()> {
        self.touches.push(Touch::Moved(file));
        let closed = self.open_files.remove(&file);
        closed.map(drop).ok_or_else(|| system::not_open(file))
    }

    fn stat_open(&mut self, file: Descriptor) -> FileResult<Stat> {
        let inode = self.open_file(file, false)?.inode.clone();
        Ok(self.shown(&inode))
    }

    fn read(&mut self, file: Descriptor, length: usize, at: Option<u64>) -> FileResult<Vec<u8>> {
        let file = self.open_file(file, at.is_none())?;
        let mut inode = file.inode.borrow_mut();
        if !file.flags.read {
            return Err(EBADF.into());
        }
        if inode.stat.kind == Kind::Folder {
            return Err(EISDIR.into());
        }
        let start = usize::try_from(at.unwrap_or(file.position)).unwrap_or(usize::MAX);
        let rest = inode.contents()?.get(start..).unwrap_or_default();
        let bytes = rest[..length.min(rest.len())].to_vec();
        if at.is_none() {
            file.position += bytes.len() as u64;
        }
        Ok(bytes)
    }

    fn write(&mut self, descriptor: Descriptor, bytes: &[u8], at: Option<u64>) -> FileResult<()> {
        let file = self.open_file(descriptor, at.is_none())?;
        if !file.flags.write {
            return Err(EBADF.into());
        }
        if bytes.is_empty() {
            return Ok(());
        }
        let size = file.inode.borrow().stat.size;
        let start = match file.flags.append {
            true => size,
            false => at.unwrap_or(file.position),
        };
        let end = start + bytes.len() as u64;
        if at.is_none() {
            file.position = end;
        }
        self.edit(descriptor, end.max(size), |contents| {
            contents[start as usize..end as usize].copy_from_slice(bytes);
        })
    }

    fn truncate(&mut self, file: Descriptor, length: u64) -> FileResult<()> {
        if !self.open_file(file, false)?.flags.write {
            return Err(EINVAL.into());
        }
        self.edit(file, length, |_| {})
    }

    fn entropy(&mut self) -> u64 {
        self.names_drawn += 1;
        let golden_ratio = 0x9e37_79b9_7f4a_7c15_u64;
        (self.names_drawn * 2 + u64::from(self.twin)).wrapping_mul(golden_ratio)
    }
}
