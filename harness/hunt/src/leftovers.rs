//! Names the files that a run left behind. They are the user's, so they are only looked at.

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::PathBuf;

const MOST_FILES: usize = 20_000;
const MOST_NAMED: usize = 5;
const UNREAD_FOLDERS: [&str; 2] = ["node_modules", ".git"];

/// The size of each file under a folder, the shallowest first if there are very many.
pub struct Snapshot {
    root: PathBuf,
    sizes: BTreeMap<PathBuf, u64>,
}

impl Snapshot {
    pub fn of(root: PathBuf) -> Self {
        let (mut sizes, mut folders) = (BTreeMap::new(), VecDeque::from([PathBuf::new()]));
        while let Some(folder) = folders.pop_front().filter(|_| sizes.len() < MOST_FILES) {
            for entry in fs::read_dir(root.join(&folder))
                .into_iter()
                .flatten()
                .flatten()
            {
                let (name, Ok(metadata)) = (entry.file_name(), entry.metadata()) else {
                    continue;
                };
                let path = folder.join(&name);
                if metadata.is_dir() && !UNREAD_FOLDERS.iter().any(|unread| name == *unread) {
                    folders.push_back(path.clone());
                }
                sizes.insert(path, if metadata.is_dir() { 0 } else { metadata.len() });
            }
        }
        Self { root, sizes }
    }

    /// What completes "it left behind".
    pub fn changes(&self) -> String {
        let now = Self::of(self.root.clone());
        let mut named: Vec<&PathBuf> = Vec::new();
        for (path, size) in &now.sizes {
            let is_within_named = named.last().is_some_and(|folder| path.starts_with(folder));
            if self.sizes.get(path) != Some(size) && !is_within_named {
                named.push(path);
            }
        }
        let names = named
            .iter()
            .take(MOST_NAMED)
            .map(|path| path.display().to_string());
        let names = names.collect::<Vec<_>>().join(", ");
        match named.len() {
            0 => "something that is no new file here, such as a row in a database".to_owned(),
            1..=MOST_NAMED => names,
            count => format!("{names} and {} more", count - MOST_NAMED),
        }
    }
}

#[cfg(test)]
mod tests {
    use loop_litmus_process::Scratch;

    use super::*;

    #[test]
    fn a_new_folder_stands_for_its_files() {
        let folder = Scratch::new().unwrap();
        let write = |name: &str, text: &str| {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("kept.js", "a");
        write("db.json", "[]");
        write("node_modules/a.js", "");
        let before = Snapshot::of(folder.path().to_owned());
        write("db.json", "[1]");
        write("uploads/a/b", "");
        write("node_modules/.cache/c", "");
        assert_eq!(before.changes(), "db.json, uploads");
    }
}
