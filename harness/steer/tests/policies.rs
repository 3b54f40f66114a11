//! Runs the tests in `library/tests`, which drive the policies with no hooks and no Node.

#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;

use loop_litmus_process::Scratch;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| {
        if path.is_dir() {
            sources(&path)
        } else {
            vec![path]
        }
    });
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "c"))
        .collect()
}

#[test]
fn the_policies_pass_their_tests() {
    let folder = Scratch::new().unwrap();
    let program = folder.path().join("tests");
    let files =
        ["base", "track", "policy", "tests"].map(|it| sources(&Path::new("library").join(it)));
    let compiled = Command::new(env!("C_COMPILER"))
        .args(env!("C_FLAGS").split(' '))
        .args(files.concat())
        .args(["-fPIC", "-ldl", "-o"])
        .arg(&program)
        .status();
    assert!(compiled.unwrap().success());
    let ran = Command::new(program)
        .current_dir(folder.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success() && said.contains("passed"), "{said}");
}
