//! What a run of hours meets: a hang-up, a kill, a folder that cannot be written, a CI's log.

use std::fs;
use std::process::{Child, Command, Stdio};

use crate::children::{eventually, signal};
use crate::support::{Project, QUEUES, Ran, quoted};

/// A project whose runtime makes the file `started`, and prints a legal order once there is a `go`.
fn project_that_waits() -> (Project, String) {
    let project = Project::new();
    project.write("cases/one.cjs", QUEUES);
    let [started, go] = ["started", "go"].map(|name| quoted(&project.path(name)));
    let script = format!(
        r"touch {started}; until [ -e {go} ]; do sleep 0.02; done; printf 'sync\ntick\npromise\n'"
    );
    let runtime = project.fake_runtime("waits", &script);
    let options = format!("--profile node@20 --runs 1 --timeout 100 --runtime {runtime}");
    (project, options)
}

fn start(project: &Project, command: &mut Command) -> Child {
    let harness = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the runtime started", || project.path("started").exists());
    harness
}

#[test]
fn nohup_protects_a_run() {
    let (project, options) = project_that_waits();
    let plain = project.command(&format!("test --cases cases {options}"));
    let mut nohup = Command::new("nohup");
    nohup.arg(plain.get_program()).args(plain.get_args());
    let mut harness = start(&project, nohup.current_dir(project.path("")));
    signal("HUP", &harness.id().to_string());
    project.write("go", "");
    assert_eq!(harness.wait().unwrap().code(), Some(0));
}

#[test]
fn a_run_that_is_cut_short_leaves_no_earlier_report() {
    let (project, options) = project_that_waits();
    let test = format!("test --cases cases --report out {options}");
    project.write("go", "");
    project.write("out/own.txt", "kept");
    project.run(&test).exits(0);
    assert!(project.read("out/summary.md").contains("Passed"));
    for name in ["go", "started"] {
        fs::remove_file(project.path(name)).unwrap();
    }
    let mut harness = start(&project, &mut project.command(&test));
    signal("INT", &harness.id().to_string());
    assert_eq!(harness.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(project.path("out")).unwrap().count(), 1);
    assert_eq!(project.read("out/own.txt"), "kept");
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_anything_runs() {
    let (project, options) = project_that_waits();
    project.write("go", "");
    project.write("taken/index.html/file", "");
    // Not even root can write under /proc.
    for place in [
        "--report /proc/self",
        "--report go/out",
        "--report taken",
        "--update-baseline --baseline /proc/self/new/known.toml",
    ] {
        let ran = project.run(&format!("test --cases cases {place} {options}"));
        ran.exits(2).says("cannot write");
        assert!(!project.path("started").exists(), "{place}");
    }
    let ran = project.run("fuzz --runtime reference --programs 1 --out /proc/self/findings");
    ran.exits(2).says("cannot write");
}

#[test]
fn a_killed_check_leaves_no_copy_beside_the_script() {
    let (project, options) = project_that_waits();
    // No runtime reads UTF-16, and a script that may load its neighbours is copied beside them.
    let source = format!("\u{feff}require('fs');\n{QUEUES}");
    let bytes = source.encode_utf16().flat_map(u16::to_le_bytes);
    project.write("own/main.js", bytes.collect::<Vec<_>>());
    let files = || fs::read_dir(project.path("own")).unwrap().count();
    let mut check = project.command(&format!("check own/main.js {options}"));
    let mut harness = start(&project, &mut check);
    assert_eq!(files(), 2);
    harness.kill().unwrap();
    harness.wait().unwrap();
    eventually("the copy went", || files() == 1);
}

#[test]
fn an_empty_tmpdir_counts_as_none() {
    let (project, options) = project_that_waits();
    project.write("go", "");
    let mut test = project.command(&format!("test --cases cases {options}"));
    Ran::of(test.env("TMPDIR", "")).exits(0);
}

#[test]
fn no_file_name_or_printed_line_is_a_command_to_a_runner() {
    let project = Project::new();
    let name = "::error::x.cjs";
    let source = "console.log('a ##vso[task.complete]');\nconsole.log(' ::stop-commands::y');";
    project.write(name, source);
    project.write(&format!("cases/{name}"), source);
    for command in [
        format!("explore {name}"),
        format!("explore {name} --json"),
        format!("explain {name}"),
        format!("check {name} --runtime reference --runs 1"),
        "test --cases cases --runtime reference --verbose".to_owned(),
    ] {
        let ran = project.run(&command).exits(0).says("task.complete");
        let ran = ran.never_says("##vso[");
        let mut lines = ran.stdout.lines().chain(ran.stderr.lines());
        assert!(
            !lines.any(|line| line.trim_start().starts_with("::")),
            "{ran}"
        );
    }
    let json = project.run(&format!("explore {name} --json")).json();
    assert_eq!(json["orders"][0]["lines"][0], "a ##vso[task.complete]");
}
