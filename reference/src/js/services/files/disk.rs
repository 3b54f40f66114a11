//! The real file system.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::failure::FileResult;
use super::system::{self, Descriptor, FIRST_DESCRIPTOR, FileSystem, OpenFlags, Stat};

/// The disk, and the files that one program has open. Clones share those.
#[derive(Clone, Default)]
pub(super) struct Disk(Arc<Mutex<HashMap<Descriptor, File>>>);

impl Disk {
    fn open_files(&self) -> MutexGuard<'_, HashMap<Descriptor, File>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Acts on an open file; if a position is given, there, and without moving the file's own.
    fn with<T>(
        &self,
        descriptor: Descriptor,
        at: Option<u64>,
        act: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> FileResult<T> {
        let mut files = self.open_files();
        let file = files.get_mut(&descriptor);
        let file = file.ok_or_else(|| system::not_open(descriptor))?;
        let Some(at) = at else {
            return Ok(act(file)?);
        };
        let own = file.stream_position()?;
        file.seek(SeekFrom::Start(at))?;
        let result = act(file);
        file.seek(SeekFrom::Start(own))?;
        Ok(result?)
    }
}

impl FileSystem for Disk {
    fn stat(&mut self, path: &Path, follow_link: bool) -> FileResult<Stat> {
        let metadata = match follow_link {
            true => fs::metadata(path)?,
            false => fs::symlink_metadata(path)?,
        };
        Ok(metadata.into())
    }

    fn access(&mut self, path: &Path, wanted: u32) -> FileResult<()> {
        access(path, wanted)
    }

    fn real_path(&mut self, path: &Path) -> FileResult<PathBuf> {
        fs::metadata(path)?;
        Ok(crate::program::real_path(path)?)
    }

    fn list(&mut self, path: &Path) -> FileResult<Vec<String>> {
        list(path)
    }

    fn make_folder(&mut self, path: &Path, _mode: u32) -> FileResult<()> {
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, _mode);
        Ok(builder.create(path)?)
    }

    fn remove_folder(&mut self, path: &Path) -> FileResult<()> {
        Ok(fs::remove_dir(path)?)
    }

    fn unlink(&mut self, path: &Path) -> FileResult<()> {
        Ok(fs::remove_file(path)?)
    }

    fn rename(&mut self, from: &Path, to: &Path) -> FileResult<()> {
        Ok(fs::rename(from, to)?)
    }

    fn open(&mut self, path: &Path, flags: OpenFlags, _mode: u32) -> FileResult<Descriptor> {
        if let Ok(stat) = self.stat(path, true) {
            system::refuse_special(path, stat.kind)?;
        }
        let options = &mut OpenOptions::new();
        options.read(flags.read).write(flags.write);
        options.append(flags.append).truncate(flags.truncate);
        options.create(flags.create).create_new(flags.exclusive);
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(options, _mode);
        let file = options.open(path)?;
        let mut files = self.open_files();
        let mut descriptor = FIRST_DESCRIPTOR;
        while files.contains_key(&descriptor) {
            descriptor += 1;
        }
        files.insert(descriptor, file);
        Ok(descriptor)
    }

    fn close(&mut self, file: Descriptor) -> FileResult<()> {
        let closed = self.open_files().remove(&file);
        closed.map(drop).ok_or_else(|| system::not_open(file))
    }

    fn stat_open(&mut self, file: Descriptor) -> FileResult<Stat> {
        self.with(file, None, |file| file.metadata().map(Stat::from))
    }

    fn read(&mut self, file: Descriptor, length: usize, at: Option<u64>) -> FileResult<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with(file, at, |f| f.take(length as u64).read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    fn write(&mut self, file: Descriptor, bytes: &[u8], at: Option<u64>) -> FileResult<()> {
        self.with(file, at, |file| file.write_all(bytes))
    }

    fn truncate(&mut self, file: Descriptor, length: u64) -> FileResult<()> {
        self.with(file, None, |file| file.set_len(length))
    }

    fn entropy(&mut self) -> u64 {
        RandomState::new().hash_one(())
    }
}

pub(super) fn list(path: &Path) -> FileResult<Vec<String>> {
    let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
    fs::read_dir(path)?.map(|entry| Ok(name(entry?))).collect()
}

#[cfg(unix)]
pub(super) fn access(path: &Path, wanted: u32) -> FileResult<()> {
    let wanted = rustix::fs::Access::from_bits_truncate(wanted as _);
    Ok(rustix::fs::access(path, wanted).map_err(io::Error::from)?)
}

#[cfg(not(unix))]
pub(super) fn access(path: &Path, wanted: u32) -> FileResult<()> {
    let metadata = fs::metadata(path)?;
    if wanted & system::WRITABLE != 0 && metadata.is_file() && metadata.permissions().readonly() {
        return Err(super::failure::EACCES.into());
    }
    Ok(())
}
