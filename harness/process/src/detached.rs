//! Grandchildren that left their process group, and so would outlive it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::child::{kill_group, kill_process};
use super::lock;

static FOLDERS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A folder in which each such process leaves a file named `session.PID`. Their groups are killed
/// when this is dropped, and on Ctrl-C.
#[derive(Debug)]
pub struct Detached(PathBuf);

impl Detached {
    pub fn watch(folder: &Path) -> Self {
        lock(&FOLDERS).insert(folder.to_owned());
        Self(folder.to_owned())
    }
}

impl Drop for Detached {
    fn drop(&mut self) {
        kill_listed_in(&self.0);
        lock(&FOLDERS).remove(&self.0);
    }
}

/// Every process that was started with a folder's path in its environment, wherever it has gone. They
/// are killed when this is dropped; if we are killed first, the janitor does it.
#[derive(Debug)]
pub struct Heirs(PathBuf);

impl Heirs {
    pub fn of(folder: &Path) -> Self {
        Self(folder.to_owned())
    }

    fn list(&self) -> Vec<u32> {
        let mark = self.0.as_os_str().as_encoded_bytes();
        let is_heir = |process: &u32| {
            let variables = std::fs::read(format!("/proc/{process}/environ")).unwrap_or_default();
            variables
                .split(|byte| *byte == 0)
                .any(|variable| variable.ends_with(mark))
        };
        let entries = Path::new("/proc")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        processes.filter(is_heir).collect()
    }
}

impl Drop for Heirs {
    fn drop(&mut self) {
        // One may start another before it is killed.
        for heirs in (0..5)
            .map(|_| self.list())
            .take_while(|heirs| !heirs.is_empty())
        {
            heirs.into_iter().for_each(kill_process);
        }
    }
}

pub(super) fn kill_all() {
    lock(&FOLDERS)
        .iter()
        .for_each(|folder| kill_listed_in(folder));
}

fn kill_listed_in(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let leader = |name: &str| name.strip_prefix("session.")?.parse::<u32>().ok();
    let leaders = entries.filter_map(|entry| leader(entry.file_name().to_str()?));
    leaders.filter(|leader| *leader > 1).for_each(kill_group);
}
