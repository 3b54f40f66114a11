//! `hunt`, on small projects with one race each.

use crate::support::Project;
use crate::{Live, needing};

/// The first test reads a file that may not be written yet.
const TESTS: &str = "\
const { test } = require('node:test');
const assert = require('assert');
const fs = require('fs');
const { setTimeout: sleep } = require('timers/promises');
test('saves in time', async () => {
  fs.writeFileSync('note', 'old');
  const saved = fs.promises.writeFile('note', 'new');
  await sleep(400);
  const text = fs.readFileSync('note', 'utf8');
  await saved;
  assert.ok(text === 'new', 'not saved <yet>');
});
test('waits for it', async () => {
  await fs.promises.writeFile('other', 'new');
  assert.equal(await fs.promises.readFile('other', 'utf8'), 'new');
});
";

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    vec![
        needing(
            "node",
            a_race_is_found_named_and_replayed_beside_a_broken_test,
        ),
        needing("node", lines_that_swap_are_no_failure),
        needing("node", a_script_that_always_fails_is_broken),
        needing("node", a_command_with_no_node_has_no_verdict),
        needing("node", a_lone_childs_exit_never_overtakes_its_data),
        needing("node", a_runners_own_time_out_is_no_flake),
        needing("node", a_detached_grandchild_is_not_left_behind),
    ]
}

fn a_race_is_found_named_and_replayed_beside_a_broken_test() {
    let project = Project::new();
    project.write(
        "my tests/a.test.js",
        format!("{TESTS}test('never works', () => assert.fail('no'));\n"),
    );
    let command = "-- node --test 'my tests/a.test.js'";
    let ran = project.run(&format!(
        "hunt --seed 1 --runs 8 --json --report out {command}"
    ));
    let found = ran.exits(1).json();
    assert_eq!(found["broken"][0]["test"], "never works");
    assert_eq!(found["failures"].as_array().unwrap().len(), 1, "{found}");
    let flake = &found["failures"][0];
    assert_eq!(flake["test"], "saves in time");
    assert_eq!(flake["sites"][0]["file"], "my tests/a.test.js", "{flake}");
    assert_eq!(flake["sites"][0]["line"], 7, "{flake}");
    assert!(
        project
            .read("out/junit.xml")
            .contains("not saved &lt;yet&gt;")
    );
    assert!(project.read("out/index.html").contains("The failing run"));
    let schedule = flake["schedule"].as_str().unwrap();
    let replay = project.run(&format!("hunt --replay {schedule} {command}"));
    replay
        .exits(1)
        .says("not saved <yet>")
        .never_says("left its schedule");
}

fn lines_that_swap_are_no_failure() {
    Project::with_script(
        "require('fs').stat('.', () => console.log('a')); setTimeout(console.log, 5, 'b');",
    )
    .run("hunt --seed 1 --runs 4 -- node main.js")
    .exits(0)
    .says("no failure in 4 runs (not a proof)");
}

fn a_script_that_always_fails_is_broken() {
    Project::with_script("setTimeout(() => { throw new RangeError('always'); });")
        .run("hunt -- node main.js")
        .exits(2)
        .says("BROKEN")
        .says("RangeError: always");
}

fn a_command_with_no_node_has_no_verdict() {
    Project::new()
        .run("hunt -- true")
        .exits(3)
        .says("no process of Node, Bun or Deno was steered");
}

fn a_lone_childs_exit_never_overtakes_its_data() {
    Project::with_script(
        "const child = require('child_process').spawn('echo', ['a']);\n\
         let text = '';\n\
         child.stdout.on('data', (data) => (text += data));\n\
         child.on('exit', () => require('assert').equal(text, 'a\\n'));\n",
    )
    .run("hunt --seed 1 --runs 10 -- node main.js")
    .exits(0);
}

fn a_runners_own_time_out_is_no_flake() {
    Project::with_script(
        "require('node:test').test('slow', { timeout: 1500 }, () =>\n\
         require('fs').promises.stat('.').then(() => require('timers/promises').setTimeout(800)));",
    )
    .run("hunt --seed 1 --runs 2 --max-stall 3000 -- node main.js")
    .exits(0)
    .says("TIME-OUT");
}

fn a_detached_grandchild_is_not_left_behind() {
    let project = Project::with_script(
        "const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore' });\n\
         require('fs').writeFileSync('pid', String(child.pid));\n\
         child.unref();\n",
    );
    project.run("hunt --replay s2 -- node main.js").exits(0);
    let status = || std::fs::read_to_string(format!("/proc/{}/stat", project.read("pid")));
    let is_gone = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        !status().is_ok_and(|status| !status.contains(") Z"))
    };
    assert!((0..500).any(is_gone));
}
