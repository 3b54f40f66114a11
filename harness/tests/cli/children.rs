//! No child process or temporary folder outlives the harness.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Project, QUEUES, quoted};

/// A project whose runtime starts a child, writes both ids to `pids`, and then does `rest`.
fn project_with_runtime(rest: &str) -> (Project, String) {
    let project = Project::with_script(QUEUES);
    project.write("cases/one.cjs", QUEUES);
    let pids = quoted(&project.path("pids"));
    let script = format!("sleep 120 & echo $$ $! > {pids}.new; mv {pids}.new {pids}; {rest}");
    let runtime = project.fake_runtime("forks", &script);
    (project, format!("--profile node@20 --runtime {runtime}"))
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "never: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A zombie counts as dead: a container may have nobody to reap it.
fn is_dead(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
}

#[track_caller]
fn assert_nothing_is_left(project: &Project) {
    let pids = project.read("pids");
    eventually("both died", || pids.split_whitespace().all(is_dead));
    assert_eq!(project.leftovers(), [] as [std::path::PathBuf; 0]);
}

fn start_hanging_test(project: &Project, runtime: &str) -> Child {
    let mut command = project.command(&format!("test --cases cases --timeout 100 {runtime}"));
    let harness = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the runtime started", || project.path("pids").exists());
    harness
}

pub fn signal(name: &str, pid: &str) {
    let kill = format!("kill -{name} {pid}");
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_hang_is_killed_at_the_time_out_and_is_a_violation() {
    let (project, runtime) = project_with_runtime("echo sync; wait");
    let ran = project.run(&format!("check main.js --timeout 3 {runtime}"));
    ran.exits(1).says("a hang");
    assert_nothing_is_left(&project);
}

#[test]
fn what_a_runtime_leaves_running_is_killed() {
    let (project, runtime) = project_with_runtime(r"printf 'sync\ntick\npromise\n'");
    project
        .run(&format!("check main.js --runs 1 {runtime}"))
        .exits(0);
    assert_nothing_is_left(&project);
}

#[test]
fn ctrl_c_and_sigterm_leave_nothing() {
    for name in ["INT", "TERM"] {
        let (project, runtime) = project_with_runtime("wait");
        let mut harness = start_hanging_test(&project, &runtime);
        assert_ne!(project.leftovers().len(), 0);
        signal(name, &harness.id().to_string());
        assert_eq!(harness.wait().unwrap().code(), Some(130));
        assert_nothing_is_left(&project);
    }
}

#[test]
fn a_runtime_dies_with_a_harness_that_is_killed() {
    let (project, runtime) = project_with_runtime("kill $!; exec sleep 120");
    let mut harness = start_hanging_test(&project, &runtime);
    harness.kill().unwrap();
    harness.wait().unwrap();
    let pids = project.read("pids");
    let runtime = pids.split_whitespace().next().unwrap();
    eventually("the runtime died", || is_dead(runtime));
    eventually("its folder went", || project.leftovers().is_empty());
}

#[test]
fn a_runtime_and_its_children_die_with_a_fuzzer_that_is_killed() {
    // The fuzzer answers for a child only once its start has returned.
    let (project, runtime) = project_with_runtime("sleep 1; touch \"$0.ready\"; wait");
    let fuzz = format!("fuzz --cold --jobs 1 --timeout 100 {runtime}");
    let mut command = project.command(&fuzz);
    let mut harness = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the runtime started", || {
        project.path("forks.sh.ready").exists()
    });
    harness.kill().unwrap();
    harness.wait().unwrap();
    let pids = project.read("pids");
    eventually("both died", || pids.split_whitespace().all(is_dead));
}
