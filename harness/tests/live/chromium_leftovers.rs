//! No browser process or profile folder outlives the harness.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Project, Ran};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    vec![
        needing("chromium", after_a_hang),
        needing("chromium", after_the_browser_crashes),
        needing("chromium", after_ctrl_c),
        needing("chromium", after_the_harness_is_killed),
    ]
}

/// Blocks a real browser for ever, and ends at once on the model, which therefore gives no verdict.
const BLOCKS: &str = "while (String(setTimeout).includes('[native code]'));\nconsole.log('done');";

/// The id and command line of each live process that names the project's temporary folder.
fn processes(project: &Project) -> Vec<(String, String)> {
    let folder = project.path("../tmp").canonicalize().unwrap();
    let describe = |entry: fs::DirEntry| {
        let line = fs::read_to_string(entry.path().join("cmdline")).ok()?;
        let id = entry.file_name().into_string().ok()?;
        line.contains(folder.to_str()?).then_some((id, line))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(describe)
        .collect()
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(180),
            "never: {what}"
        );
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn assert_nothing_is_left(project: &Project) {
    eventually("the browser died", || processes(project).is_empty());
    assert_eq!(project.leftovers(), [] as [std::path::PathBuf; 0]);
}

/// The id of a renderer that has used more processor time than starting takes, and so runs the program.
fn busy_renderer(project: &Project) -> Option<String> {
    let is_busy = |(id, line): &(String, String)| {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).unwrap_or_default();
        let ticks = stat
            .rsplit(") ")
            .next()
            .and_then(|rest| rest.split(' ').nth(11)?.parse::<u64>().ok());
        line.contains("--type=renderer") && !line.contains("webui") && ticks >= Some(60)
    };
    processes(project)
        .into_iter()
        .find(is_busy)
        .map(|(id, _)| id)
}

/// The harness, and the renderer that it waits for.
fn start_blocked(project: &Project) -> (Child, String) {
    let mut command = project.command("check main.js --runtime chromium --runs 1 --timeout 180");
    let harness = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut renderer = None;
    eventually("the program started", || {
        renderer = busy_renderer(project);
        renderer.is_some()
    });
    assert_ne!(project.leftovers().len(), 0);
    (harness, renderer.unwrap())
}

fn signal(name: &str, id: &str) {
    let kill = Command::new("sh")
        .args(["-c", &format!("kill -{name} {id}")])
        .status();
    assert!(kill.unwrap().success());
}

fn after_a_hang() {
    let project = Project::with_script(BLOCKS);
    let ran = project.run("check main.js --runtime chromium --runs 1 --timeout 1");
    ran.exits(3).says("a hang");
    assert_nothing_is_left(&project);
}

fn after_the_browser_crashes() {
    let project = Project::with_script(BLOCKS);
    let (harness, renderer) = start_blocked(&project);
    signal("KILL", &renderer);
    Ran::from(harness.wait_with_output().unwrap())
        .exits(3)
        .says("crashed");
    assert_nothing_is_left(&project);
}

fn after_ctrl_c() {
    let project = Project::with_script(BLOCKS);
    let (harness, _) = start_blocked(&project);
    signal("INT", &harness.id().to_string());
    Ran::from(harness.wait_with_output().unwrap()).exits(130);
    assert_nothing_is_left(&project);
}

fn after_the_harness_is_killed() {
    let project = Project::with_script(BLOCKS);
    let (mut harness, _) = start_blocked(&project);
    harness.kill().unwrap();
    harness.wait().unwrap();
    assert_nothing_is_left(&project);
}
