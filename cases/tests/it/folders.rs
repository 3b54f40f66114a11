//! Loading a user's folder of cases.

use std::fs;
use std::path::Path;

use loop_litmus_cases::{embedded, left_out, load_dir};
use tempfile::TempDir;

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn error(files: &[(&str, &[u8])]) -> String {
    load_dir(folder_of(files).path()).unwrap_err().to_string()
}

#[test]
fn scripts_are_named_by_their_folders_and_sorted() {
    let folder = folder_of(&[
        ("z.cjs", b""),
        ("my cases/deep/é.mjs", b""),
        ("a/b.js", b""),
        ("a/notes.md", b""),
        ("a/.hidden.js", b""),
        ("node_modules/package/index.js", b""),
    ]);
    let cases = load_dir(folder.path()).unwrap();
    let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
    assert_eq!(names, ["a::b", "my cases::deep::é", "z"]);
    assert_eq!(cases[2].path, folder.path().join("z.cjs"));
}

#[test]
fn two_files_cannot_share_a_name() {
    let error = error(&[("a.cjs", b""), ("a.mjs", b"")]);
    assert!(error.ends_with("a.cjs is named `a` too"), "{error}");
}

#[test]
fn a_bad_file_is_named() {
    let broken = error(&[("a.cjs", b"\n/* litmus\n")]);
    assert!(broken.contains("a.cjs:2: the front matter"), "{broken}");
}

#[test]
fn a_missing_folder_is_named() {
    let error = load_dir(Path::new("absent")).unwrap_err().to_string();
    assert!(error.starts_with("absent: cannot read"), "{error}");
}

#[test]
fn the_binary_holds_every_case_of_the_corpus_folder() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let [on_disk, built_in] = [load_dir(&folder).unwrap(), embedded()].map(|cases| {
        let names = cases.into_iter().map(|case| case.name);
        names.collect::<Vec<_>>()
    });
    assert_eq!(on_disk, built_in);
}

#[test]
fn what_is_left_out_is_listed_but_for_a_findings_markdown() {
    let names = [
        "a.cjs",
        "a.md",
        "b.md",
        "deep/c.ts",
        ".d.js",
        "node_modules/e/f.js",
    ];
    let folder = folder_of(&names.map(|name| (name, &b""[..])));
    let left_out = left_out(folder.path()).unwrap();
    let paths: Vec<_> = left_out.iter().map(|one| one.path.as_path()).collect();
    assert_eq!(
        paths,
        [".d.js", "b.md", "deep/c.ts", "node_modules"].map(Path::new)
    );
}
