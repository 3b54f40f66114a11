//! What `hunt` must not call flaky, must not lose, and must not call fine; and its use as a gate.

use serde_json::Value;

use crate::hunt_causes::project_with;
use crate::support::Project;
use crate::{Live, needing};

/// The first fails if its job takes 400 ms.
const TWO_TESTS: &str = "\
const { test } = require('node:test'), fs = require('fs'), { setTimeout: sleep } = require('timers/promises');
test('racy', async () => { let done; fs.stat('.', () => (done = true)); await sleep(400); require('assert').ok(done); });
test('sound', () => fs.promises.stat('.'));
";

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    vec![
        needing("node", a_slow_run_is_no_hang),
        needing(
            "node",
            a_test_that_cannot_bear_the_hunt_is_neither_flaky_nor_fine,
        ),
        needing("node", runs_that_collide_are_put_down_to_jobs),
        needing(
            "node",
            what_a_failure_leaves_behind_is_named_and_its_victim_spared,
        ),
        needing("node", what_a_passing_run_leaves_behind_is_no_flake),
        needing("node", a_test_that_fails_every_other_plain_run_is_flaky),
        needing("node", a_failure_that_never_comes_again_is_still_told),
        needing("node", a_wait_for_a_weak_timer_is_confirmed_at_once),
        needing("node", a_flake_of_plain_runs_is_told_once_with_its_lines),
        needing("node", a_test_that_needs_the_real_date_hides_no_other),
        needing("node", a_flood_of_output_loses_no_finding),
        needing("node", the_deadline_stops_a_run_and_is_no_all_clear),
        needing("node", a_filter_that_matches_nothing_is_no_all_clear),
        needing("node", a_replay_that_misses_its_delay_does_not_pass),
        needing("node", only_hunts_one_test_and_says_when_it_is_through),
        needing("node", a_baseline_passes_known_flakes),
        needing("node", the_reports_of_shards_merge),
    ]
}

fn hunt_input(name: &str, options: &str, code: i32) -> Value {
    let path = format!("controls/{name}");
    let ran = (project_with(&path).0).run(&format!("hunt --json {options} -- node {name}"));
    ran.exits(code).json()
}

fn field_of_each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    let list = list.as_array().unwrap().iter();
    list.map(|item| item[field].as_str().unwrap()).collect()
}

fn a_slow_run_is_no_hang() {
    let found = hunt_input("backoff.cjs", "--seed 1 --runs 5", 0);
    assert!(found["points_tried"].as_u64() > Some(0), "{found}");
    let minutes = "const { setTimeout: sleep } = require('timers/promises');\n\
        Promise.race([require('fs/promises').stat('.'), sleep(800)]).then((ok) => ok || sleep(300_000));";
    let unreferenced = "const server = require('net').createServer().listen(0, '127.0.0.1');\n\
        const { setTimeout: sleep } = require('timers/promises');\n\
        Promise.race([require('fs/promises').stat('.'), sleep(800)])\n\
          .then((ok) => ok || sleep(20_000, 0, { ref: false })).then(() => server.close());";
    for script in [minutes, unreferenced] {
        Project::with_script(script)
            .run("hunt --seed 1 --runs 4 -- node main.js")
            .exits(0);
    }
}

fn a_test_that_cannot_bear_the_hunt_is_neither_flaky_nor_fine() {
    let script = "if (Object.keys(require.cache).length > 1) throw new Error('not alone');";
    let found = Project::with_script(script)
        .run("hunt --json -- node main.js")
        .exits(3)
        .json();
    assert_eq!(field_of_each(&found["set_aside"], "culprit"), ["overhead"]);
    assert_eq!(found["broken"], Value::Array(Vec::new()));
}

/// A lock that is held for a real second stands for a fixed port, which another test might want.
fn runs_that_collide_are_put_down_to_jobs() {
    let script = "const fs = require('fs');\n\
        fs.mkdirSync('lock');\n\
        require('child_process').execFileSync('sleep', ['1']);\n\
        fs.rmdirSync('lock');\n\
        fs.stat('.', () => {});";
    let ran =
        Project::with_script(script).run("hunt --json --seed 1 --runs 3 --jobs 2 -- node main.js");
    let found = ran.exits(0).says("--jobs").json();
    assert_eq!(field_of_each(&found["set_aside"], "culprit"), ["jobs"]);
}

fn what_a_failure_leaves_behind_is_named_and_its_victim_spared() {
    let found = hunt_input("dirty-state.cjs", "--seed 1", 1);
    assert_eq!(
        field_of_each(&found["failures"], "test"),
        ["stores an upload"]
    );
    let flake = &found["failures"][0];
    assert!(
        flake["left_behind"]
            .as_str()
            .unwrap()
            .starts_with("uploads"),
        "{flake}"
    );
    assert_eq!(flake["again"], Value::Null);
    assert_eq!(field_of_each(&found["set_aside"], "culprit"), ["left_over"]);
}

fn what_a_passing_run_leaves_behind_is_no_flake() {
    let ran = Project::with_script("require('fs').mkdirSync('once');").run("hunt -- node main.js");
    ran.exits(3)
        .says("left behind once")
        .never_says("FLAKY")
        .never_says("BROKEN");
}

fn a_test_that_fails_every_other_plain_run_is_flaky() {
    let script = "const fs = require('fs');\n\
        if (fs.existsSync('mark')) fs.rmSync('mark'); else { fs.writeFileSync('mark', ''); throw new Error('odd'); }";
    let found = Project::with_script(script)
        .run("hunt --json --runs 1 -- node main.js")
        .exits(1)
        .json();
    assert_eq!(found["failures"][0]["first_run"], 0);
}

fn a_failure_that_never_comes_again_is_still_told() {
    let script = "const fs = require('fs');\n\
        fs.appendFileSync('runs', '.');\n\
        if (fs.statSync('runs').size === 8) throw new Error('the eighth');\n\
        setTimeout(() => {}, 1);";
    let ran = Project::with_script(script).run("hunt --runs 10 -- node main.js");
    ran.exits(0).says("the eighth").says("no confirmed failure");
}

/// While it waits, only the server keeps it alive.
fn a_wait_for_a_weak_timer_is_confirmed_at_once() {
    let script = "const server = require('net').createServer().listen('\\0' + process.pid);\n\
        const fail = () => setTimeout(() => process.exit(1), 1800).unref();\n\
        const limit = setTimeout(fail, 400);\n\
        require('fs').stat('.', () => limit._destroyed || (clearTimeout(limit), server.close()));";
    let ran = Project::with_script(script).run("hunt --seed 1 --runs 4 -- node main.js");
    ran.exits(1).says("again: ");
}

/// In its first run only, it does not sleep before it looks.
fn a_flake_of_plain_runs_is_told_once_with_its_lines() {
    let script = "const fs = require('fs');\n\
        fs.appendFileSync('runs', '.');\n\
        let isDone; const later = fs.statSync('runs').size === 1 ? queueMicrotask : setTimeout;\n\
        fs.stat('.', () => (isDone = true));\n\
        later(() => require('assert').ok(isDone, 'not done'), 500);";
    let project = Project::with_script(script);
    let ran = project.run("hunt --seed 1 --runs 4 -- node main.js");
    let ran = ran.exits(1).says("(plain run)");
    let ran = ran.says("--> main.js:4").says("again: ");
    assert_eq!(ran.stdout.matches("FLAKY").count(), 1, "{}", ran.stdout);
}

fn a_test_that_needs_the_real_date_hides_no_other() {
    let script = "const { test } = require('node:test'), assert = require('assert'), fs = require('fs');\n\
        test('fresh', () => assert.ok(Date.now() - fs.statSync(__filename).mtimeMs < 3_600_000));\n\
        test('leap', () => assert.ok(!/Feb 29/.test(Date()) || /Feb 29/.test(fs.statSync(__filename).mtime)));";
    let found = Project::with_script(script)
        .run("hunt --json --seed 1 --runs 3 --vary clock -- node main.js")
        .exits(1)
        .json();
    assert_eq!(field_of_each(&found["failures"], "test"), ["leap"]);
    assert_eq!(field_of_each(&found["set_aside"], "culprit"), ["date"]);
}

fn a_flood_of_output_loses_no_finding() {
    let found = hunt_input("flood.cjs", "--seed 3 --runs 4", 1);
    assert_eq!(field_of_each(&found["failures"], "test"), ["flaky"]);
}

fn the_deadline_stops_a_run_and_is_no_all_clear() {
    let ran = Project::with_script("setInterval(() => {}, 1000);")
        .run("hunt --json --time 0.5 -- node main.js");
    let found = ran.exits(3).json();
    assert_eq!(
        (&found["out_of_time"], &found["runs"]),
        (&true.into(), &0.into())
    );
}

fn a_filter_that_matches_nothing_is_no_all_clear() {
    let project = Project::with_script(TWO_TESTS);
    project
        .run("hunt --runs 2 -- node --test --test-name-pattern nothing main.js")
        .exits(3);
    project.run("hunt --only nothing -- node main.js").exits(3);
}

fn a_replay_that_misses_its_delay_does_not_pass() {
    let project = Project::with_script(TWO_TESTS);
    let found = project
        .run("hunt --json --seed 1 --only racy -- node main.js")
        .exits(1)
        .json();
    let again = &found["failures"][0]["again"].as_str().unwrap()["loop-litmus ".len()..];
    project.run(again).exits(1).says("sound");
    let alone = project.run(&again.replace(" -- ", " --only racy -- "));
    alone
        .exits(1)
        .says("pass 0")
        .never_says("left its schedule");
    project.write("main.js", TWO_TESTS.replace("racy", "renamed"));
    project.run(again).exits(3).says("left its schedule");
}

fn only_hunts_one_test_and_says_when_it_is_through() {
    let project = Project::with_script(TWO_TESTS);
    let hunt = |runs| {
        project
            .run(&format!(
                "hunt --json --seed 1 --only sound --runs {runs} -- node main.js"
            ))
            .exits(0)
            .json()
    };
    assert_eq!(hunt(2)["exhausted"], false);
    let found = hunt(25);
    assert_eq!(
        (&found["tests"], &found["exhausted"]),
        (&1.into(), &true.into()),
        "{found}"
    );
    assert_eq!(found["points_tried"], found["points"]);
}

fn a_baseline_passes_known_flakes() {
    let project = Project::with_script(TWO_TESTS);
    let hunt = |more| {
        project.run(&format!(
            "hunt --seed 1 --only racy --baseline known.toml {more} -- node main.js"
        ))
    };
    hunt("").exits(2).says("cannot read known.toml");
    hunt("--update-baseline").exits(0).says("gained 1 flake");
    assert!(project.read("known.toml").contains("test = \"racy\""));
    let found = hunt("--json").exits(0).json();
    assert_eq!(field_of_each(&found["known"], "test"), ["racy"]);
}

fn the_reports_of_shards_merge() {
    let project = Project::with_script(TWO_TESTS);
    project.write(
        "other.js",
        "require('node:test').test('other', () => require('fs/promises').stat('.'));",
    );
    project
        .run("hunt --seed 1 --runs 4 --report a -- node main.js")
        .exits(1);
    project
        .run("hunt --seed 1 --runs 2 --report b -- node other.js")
        .exits(0);
    let merged = project
        .run("report a b/report.json --json --report all")
        .exits(1)
        .json();
    assert_eq!((&merged["tests"], &merged["runs"]), (&3.into(), &6.into()));
    let junit = project.read("all/junit.xml");
    assert!(
        ["racy", "sound", "other"]
            .iter()
            .all(|name| junit.contains(name)),
        "{junit}"
    );
}
