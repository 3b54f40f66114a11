//! Grandchildren that left their process group, and so would outlive it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::child::kill_group;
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
