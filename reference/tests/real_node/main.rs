//! The APIs against a real Node: `cargo test --test real_node -- --ignored`. `LOOP_LITMUS_NODE`
//! names the binary, which is `node` otherwise.
#![cfg(unix)]

mod arguments;

use std::path::Path;
use std::process::{Command, Stdio};

use loop_litmus_data::Profile;

/// What Node prints, to either stream, for a file that it runs in `folder`.
fn run_on_node(file: &Path, folder: &Path) -> String {
    let mut output = tempfile::tempfile().unwrap();
    Command::new(std::env::var_os("LOOP_LITMUS_NODE").unwrap_or("node".into()))
        .args(["--no-warnings".as_ref(), file])
        .current_dir(folder)
        .env("UV_USE_IO_URING", "0")
        .stdin(Stdio::null())
        .stdout(output.try_clone().unwrap())
        .stderr(output.try_clone().unwrap())
        .status()
        .unwrap();
    std::io::Seek::rewind(&mut output).unwrap();
    std::io::read_to_string(output).unwrap()
}

fn run_text_on_node(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (file, work) = (folder.path().join("main.cjs"), folder.path().join("work"));
    std::fs::write(&file, source).unwrap();
    std::fs::create_dir(&work).unwrap();
    run_on_node(&file, &work)
}

fn profile_of_node() -> Profile {
    let name = run_text_on_node(
        "console.log(`node@${process.versions.node}+libuv@${process.versions.uv}`)",
    );
    name.trim().parse().unwrap()
}

#[test]
#[ignore = "needs Node 20 or later"]
fn the_recorded_outputs_are_what_node_prints() {
    let mut compared = 0;
    // The texts of `io` are from before a small read was one job, whose errors name the path.
    let is_fused = profile_of_node().node.file_jobs.fuses_reads();
    for folder in ["stdlib", "io"]
        .into_iter()
        .take(if is_fused { 1 } else { 2 })
    {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests")
            .join(folder);
        for path in folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            // `turns.txt` has a column for each version, and a busy machine takes more turns.
            if path.extension().is_some_and(|it| it == "cjs") && !path.ends_with("turns.cjs") {
                let expected = std::fs::read_to_string(path.with_extension("txt")).unwrap();
                let printed = run_text_on_node(&std::fs::read_to_string(&path).unwrap());
                assert_eq!(printed, expected, "{}", path.display());
                compared += 1;
            }
        }
    }
    assert!(compared > 10);
}
