//! Finds cases, in the binary or in a folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use loop_litmus_data::read_source;

use crate::{Case, CaseError};

static CORPUS: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Where the corpus is in its repository, for annotations.
const CORPUS_PATH: &str = "cases/corpus";

/// The corpus that ships in the binary, sorted by name.
pub fn embedded() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut folders = vec![&CORPUS];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files().filter(|file| is_script(file.path())) {
            let source = file.contents_utf8().expect("the corpus is UTF-8");
            let case = parse_in(Path::new(CORPUS_PATH), file.path(), source);
            cases.push(case.unwrap_or_else(|e| panic!("the corpus has a bad case: {e}")));
        }
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases
}

/// A file or folder that [`load_dir`] passes over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LeftOut {
    /// Relative to the folder of cases.
    pub path: PathBuf,
    pub reason: &'static str,
}

/// What is under a folder, relative to it and sorted.
#[derive(Default)]
struct Listing {
    scripts: Vec<PathBuf>,
    left_out: Vec<LeftOut>,
}

/// What is under a folder and is no case, apart from the Markdown that goes with a finding.
pub fn left_out(root: &Path) -> Result<Vec<LeftOut>, CaseError> {
    let listing = list(root)?;
    let notes: HashSet<PathBuf> = (listing.scripts.iter())
        .map(|script| script.with_extension("md"))
        .collect();
    let others = listing.left_out.into_iter();
    Ok(others.filter(|one| !notes.contains(&one.path)).collect())
}

/// Every `.cjs`, `.mjs` and `.js` file under a folder, sorted by name.
///
/// Hidden entries and `node_modules` are left out, and links to folders are not followed.
pub fn load_dir(root: &Path) -> Result<Vec<Case>, CaseError> {
    let load = |relative: &PathBuf| parse_in(root, relative, &read(&root.join(relative))?);
    let scripts = list(root)?.scripts;
    let mut cases: Vec<Case> = scripts.iter().map(load).collect::<Result<_, _>>()?;
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    match cases.windows(2).find(|pair| pair[0].name == pair[1].name) {
        Some([first, second]) => Err(file_error(
            &second.path,
            format!("{} is named `{}` too", first.path.display(), first.name),
        )),
        _ => Ok(cases),
    }
}

fn list(root: &Path) -> Result<Listing, CaseError> {
    let mut listing = Listing::default();
    let mut folders = vec![(root.to_owned(), PathBuf::new())];
    while let Some((folder, relative)) = folders.pop() {
        let unreadable = |e| file_error(&folder, format!("cannot read this folder: {e}"));
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let name = entry.file_name();
            let path = relative.join(&name);
            let reason = if name == "node_modules" {
                "it holds packages"
            } else if name.as_encoded_bytes().starts_with(b".") {
                "it is hidden"
            } else if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push((entry.path(), path));
                continue;
            } else if entry.path().is_dir() {
                "it is a link to a folder"
            } else if is_script(&path) {
                listing.scripts.push(path);
                continue;
            } else {
                "its name does not end in .cjs, .mjs or .js"
            };
            listing.left_out.push(LeftOut { path, reason });
        }
    }
    listing.scripts.sort();
    listing.left_out.sort();
    Ok(listing)
}

fn is_script(path: &Path) -> bool {
    let extension = path.extension().and_then(|extension| extension.to_str());
    matches!(extension, Some("cjs" | "mjs" | "js"))
}

fn read(path: &Path) -> Result<String, CaseError> {
    read_source(path).map_err(|why| file_error(path, format!("cannot read this case: {why}")))
}

fn parse_in(root: &Path, relative: &Path, source: &str) -> Result<Case, CaseError> {
    let path = root.join(relative);
    match Case::parse(relative, source) {
        Ok(case) => Ok(Case { path, ..case }),
        Err(error) => Err(CaseError { path, ..error }),
    }
}

fn file_error(path: &Path, message: String) -> CaseError {
    CaseError {
        path: path.to_owned(),
        line: None,
        message,
    }
}
