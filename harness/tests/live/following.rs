//! `hunt` follows a command into every process and worker, and changes nothing that they can see.

use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Project, Ran, data, quoted};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    vec![
        needing("node", a_script_that_replaces_node_options_is_followed),
        needing("node", a_child_with_its_own_environment_is_followed),
        needing("node", every_way_to_start_a_program_is_followed),
        needing("node", workers_are_followed_whatever_their_options),
        needing("node", a_program_sees_its_own_environment),
        needing("node", options_in_an_env_file_still_count),
        needing("node", a_sanitized_child_still_starts),
        needing("node", the_permission_model_still_works),
        needing("node", coverage_does_not_count_our_scripts),
        needing("node", a_childs_two_pipes_keep_the_kernels_order),
        needing("node", a_flood_of_output_loses_no_finding),
        needing("node", a_static_node_is_named),
        needing("node", nobody_else_can_write_what_is_preloaded),
        needing("node", a_daemon_does_not_outlive_a_plain_run),
        needing("node", nothing_outlives_a_hunt_that_is_killed),
    ]
}

fn input(name: &str) -> String {
    quoted(&data("following").join(name))
}

fn hunt(project: &Project, command: &str) -> Ran {
    project.run(&format!(
        "hunt --seed 1 --runs 12 --vary delays --json -- {command}"
    ))
}

/// Runs it once, steered and with no delay.
fn steer(project: &Project, command: &str) -> Ran {
    project.run(&format!("hunt --replay s2 -- {command}"))
}

#[track_caller]
fn finds(test: &str, command: &str) {
    let found = hunt(&Project::new(), command).exits(1).json();
    assert_eq!(found["failures"][0]["test"], test, "{found}");
}

pub fn compile(project: &Project, source: &Path, flags: &[&str], name: &str) {
    let mut command = Command::new("cc");
    command
        .args(flags)
        .arg(source)
        .arg("-o")
        .arg(project.path(name));
    Ran::of(&mut command).exits(0);
}

/// Writes `late.cjs`, which fails if a job is late.
fn with_race() -> Project {
    let project = Project::new();
    project.write(
        "late.cjs",
        "let isDone; require('fs').stat('.', () => (isDone = true));
         setTimeout(() => require('assert').ok(isDone), 300);",
    );
    project
}

fn a_script_that_replaces_node_options_is_followed() {
    let script = r#"'NODE_OPTIONS=--no-warnings node "$0"'"#;
    finds(
        "counts twice",
        &format!("sh -c {script} {}", input("count.test.cjs")),
    );
}

fn a_child_with_its_own_environment_is_followed() {
    // The server loses its race now and then by itself, so only a delay within it proves anything.
    let command = format!("node {}", input("env-child.test.cjs"));
    let found = hunt(&Project::new(), &command).json();
    assert_eq!(found["processes"], 2, "{found}");
}

fn every_way_to_start_a_program_is_followed() {
    let (project, node) = (with_race(), which::which("node").unwrap());
    compile(&project, &data("following/launcher.c"), &[], "launcher");
    for way in [
        "./launcher posix_spawn",
        "./launcher system",
        "./launcher execle",
        "env -i",
    ] {
        hunt(&project, &format!("{way} {} late.cjs", quoted(&node))).exits(1);
    }
}

fn workers_are_followed_whatever_their_options() {
    let project = with_race();
    for options in ["{ env: {} }", "{ execArgv: [] }"] {
        let source = format!("new (require('worker_threads').Worker)('./late.cjs', {options});");
        project.write("main.cjs", source);
        hunt(&project, "node main.cjs").exits(1);
    }
}

fn a_program_sees_its_own_environment() {
    let project = Project::new();
    let command = format!("node {}", input("own-environment.cjs"));
    // A shell in front gives both the same variables, in the same order.
    let script = format!("exec env -i \"PATH=$PATH\" {command}");
    let plain = Ran::of(Command::new("sh").args(["-c", &script])).exits(0);
    let steered = steer(&project, &format!("sh -c {}", shell_words::quote(&script))).exits(0);
    assert_eq!(steered.stdout, plain.stdout);
}

fn options_in_an_env_file_still_count() {
    let project = Project::new();
    project.write(".env", "A=1\nNODE_OPTIONS=\"--title=mine\"\r\n");
    let command = "node --env-file=.env -p process.title";
    assert_eq!(steer(&project, command).exits(0).stdout, "mine\n");
}

fn a_sanitized_child_still_starts() {
    let project = Project::new();
    let empty = project.write("empty.c", "int main(void) { return 0; }");
    compile(&project, &empty, &["-fsanitize=address"], "asan");
    hunt(&project, &format!("node {}", input("asan.cjs"))).exits(0);
}

fn the_permission_model_still_works() {
    let project = with_race();
    let has_flag = Ran::of(Command::new("node").args(["--permission", "-e", "0"])).code == Some(0);
    let flag = if has_flag {
        "--permission"
    } else {
        "--experimental-permission"
    };
    let command = format!("node {flag} '--allow-fs-read=*' late.cjs");
    let found = hunt(&project, &command).exits(1).json();
    assert_eq!(found["broken"], serde_json::json!([]), "{found}");
    if has_flag {
        hunt(&project, &format!("node {}", input("permission.cjs"))).exits(0);
    }
}

fn coverage_does_not_count_our_scripts() {
    let command = format!(
        "node --test --experimental-test-coverage {}",
        input("coverage/a.test.cjs")
    );
    let ran = steer(&Project::new(), &command).exits(0);
    ran.says("add.cjs").never_says("channel.cjs");
}

fn a_childs_two_pipes_keep_the_kernels_order() {
    hunt(
        &Project::new(),
        &format!("node {}", input("child-two-pipes.cjs")),
    )
    .exits(0);
}

fn a_flood_of_output_loses_no_finding() {
    finds("flaky", &format!("node {}", input("flood.cjs")));
}

fn a_static_node_is_named() {
    let project =
        Project::with_script("require('child_process').spawn('./node', ['a.js']).kill();");
    let empty = project.write("empty.c", "void _start(void) { for (;;); }");
    compile(&project, &empty, &["-static", "-nostdlib"], "node");
    let found = hunt(&project, "node main.js").exits(3).json();
    assert_eq!(found["unsteered"][0]["command"], "./node a.js", "{found}");
}

fn nobody_else_can_write_what_is_preloaded() {
    let project = Project::with_script(
        "const { dirname } = require('path'), { statSync } = require('fs');
         const library = require('fs').readFileSync('/proc/self/maps', 'utf8').match(/\\S+steer.so/)[0];
         for (const file of [library, ...Object.keys(require.cache).filter((it) => it !== __filename)])
           for (let at = file; at !== dirname(dirname(library)); at = dirname(at))
             require('assert').equal(statSync(at).mode & 0o022, 0, at);
         console.log(dirname(dirname(library)));",
    );
    let (shared, cache) = (project.path("shared"), project.path("cache"));
    let script = r#"umask 000; mkdir shared; exec "$0" hunt --replay s2 -- node main.js"#;
    let mut command = Command::new("sh");
    command
        .args(["-c", script, env!("CARGO_BIN_EXE_loop-litmus")])
        .current_dir(project.path(""))
        .env_remove("XDG_RUNTIME_DIR")
        .envs([("TMPDIR", &shared), ("XDG_CACHE_HOME", &cache)]);
    let parent = Ran::of(&mut command).exits(0).stdout;
    assert_eq!(
        Path::new(parent.trim()).metadata().unwrap().mode() & 0o022,
        0,
        "{parent}"
    );
}

fn eventually(what: &str, holds: impl Fn() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn a_daemon_does_not_outlive_a_plain_run() {
    let project = Project::new();
    let daemon = project.write(
        "daemon.cjs",
        std::fs::read(data("following/daemon.cjs")).unwrap(),
    );
    hunt(&project, "node daemon.cjs").exits(0);
    let is_daemon = |process: std::fs::DirEntry| {
        let arguments = std::fs::read_to_string(process.path().join("cmdline"));
        arguments.is_ok_and(|text| text.contains(daemon.to_str().unwrap()))
    };
    eventually("it ends", || {
        !Path::new("/proc")
            .read_dir()
            .unwrap()
            .flatten()
            .any(is_daemon)
    });
    assert!(!project.path("daemon.log").exists());
}

fn nothing_outlives_a_hunt_that_is_killed() {
    let project = Project::with_script(
        "const { spawn } = require('child_process'), wait = 'setTimeout(() => {}, 100000)';
         const start = (options) => spawn(process.execPath, ['-e', wait], options).pid;
         const all = [process.pid, start({ env: {} }), start({ detached: true })];
         require('fs').writeFileSync('begun', all.join(' '));
         require('fs').renameSync('begun', 'pids');",
    );
    let mut command = project.command("hunt -- sh -c 'node main.js; true'");
    let mut hunt = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the command starts", || project.path("pids").exists());
    hunt.kill().unwrap();
    hunt.wait().unwrap();
    for process in project.read("pids").split(' ') {
        let arguments = format!("/proc/{process}/cmdline");
        eventually("it ends", || {
            std::fs::read(&arguments).unwrap_or_default().is_empty()
        });
    }
}
