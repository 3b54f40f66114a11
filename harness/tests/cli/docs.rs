//! The manual's links lead somewhere. `tests/live/docs.rs` runs its commands.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = [root.join("docs"), root.join("examples/fake-timers"), root];
    let entries = folders.iter().flat_map(|it| fs::read_dir(it).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "md"))
        .collect()
}

/// The name by which GitHub links to a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || " -_".contains(*c);
    let kept: String = heading.chars().filter(is_kept).collect();
    kept.trim().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_has_its_file_and_its_heading() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]+))?\)").unwrap();
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        for found in link.captures_iter(&fs::read_to_string(&page).unwrap()) {
            let target = match &found[1] {
                "" => page.clone(),
                path => page.with_file_name(path),
            };
            let has_heading = |wanted: regex::Match| {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|heading| anchor(heading) == wanted.as_str())
            };
            count += 1;
            if !(target.exists() && found.get(2).is_none_or(has_heading)) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(count > 0 && broken.is_empty(), "\n{}", broken.join("\n"));
}
