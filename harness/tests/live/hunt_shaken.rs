//! `hunt` on Bun and Deno, on the projects of `hunt/fixtures`.

use std::process::Command;

use serde_json::Value;

use crate::following::compile;
use crate::runners::{lines, names, project_of, set};
use crate::support::{Project, Ran, data};
use crate::{Live, needing};

const DENO: &str = "deno test --no-check --allow-read --allow-write";

pub fn tests() -> Vec<Live> {
    vec![
        needing("bun", bun_is_heard),
        needing("deno", deno_is_heard_with_no_permission),
        needing("bun", a_race_on_bun_is_named_and_replayed),
        needing("deno", a_race_on_deno_is_named_and_replayed),
        needing("bun", bun_has_races_of_each_kind),
        needing("deno", deno_has_races_of_each_kind),
        needing(
            "bun",
            the_delay_of_a_child_is_not_skipped_under_an_old_parent,
        ),
        needing("bun", a_node_under_bun_keeps_the_real_clock),
        needing("deno", a_hang_beside_an_open_server_is_found),
        needing("bun", a_twin_on_bun_is_left_alone),
        needing("deno", a_twin_on_deno_is_left_alone),
        needing(
            "bun",
            bun_is_followed_through_a_script_and_keeps_its_environment,
        ),
        needing("bun", what_cannot_be_varied_is_named),
        needing("bun", a_system_that_forbids_shaking_is_named),
    ]
}

fn hunt(project: &Project, options: &str, command: &str, code: i32) -> Value {
    let ran = project.run(&format!("hunt --seed 1 --json {options} -- {command}"));
    ran.exits(code).json()
}

fn bun_is_heard() {
    let found = hunt(&project_of("bun/outcomes"), "--runs 1", "bun test", 2);
    let broken = set(&[
        "twin (2)",
        "found by Bun > times out",
        "found by Bun > throws in a callback",
        "found by Bun > asserts too little",
        "found by Bun > row 2",
        "bad setup > beforeAll hook",
        "bad each > served",
        "together > fails first",
        "unloadable.test.ts",
    ]);
    assert_eq!(names(&found["broken"]), broken, "{found:#}");
    let others = set(&[
        "passes",
        "skipped",
        "twin",
        "fails as it should",
        "passes on its second try",
        "is declared through node:test",
        "found by Bun > row 1",
        "together > ends last",
        "last > with fake timers",
    ]);
    assert_eq!(&names(&found["ran"]) - &broken, others);
}

fn deno_is_heard_with_no_permission() {
    let project = project_of("deno/outcomes");
    let found = hunt(&project, "--runs 1", "deno test --no-check", 2);
    let broken = set(&[
        "twin (2)",
        "leaks",
        "times out",
        "row 2",
        "parent > child",
        "through node:test > fails",
        "throws in a callback",
        "unloadable.test.ts",
    ]);
    assert_eq!(names(&found["broken"]), broken, "{found:#}");
    assert!(names(&found["ran"]).contains("parent > other child"));
}

fn finds(folder: &str, command: &str, test: &str, racing: [&str; 2]) {
    let project = project_of(folder);
    let found = hunt(&project, "--runs 30", command, 1);
    let flake = &found["failures"][0];
    assert_eq!(flake["test"], test);
    let named = lines(flake);
    assert!(
        named.len() <= 4 && racing.iter().all(|line| named.contains(&line.to_string())),
        "{flake:#}"
    );
    let again = flake["again"].as_str().unwrap();
    let again = again.strip_prefix("loop-litmus ").unwrap();
    project.run(again).exits(1);
}

fn a_race_on_bun_is_named_and_replayed() {
    let racing = ["autosave.test.js:11", "autosave.test.js:25"];
    finds("bun/races", "bun test autosave", "typing is saved", racing);
}

fn a_race_on_deno_is_named_and_replayed() {
    let racing = ["stale-cache.test.js:8", "stale-cache.test.js:13"];
    let command = format!("{DENO} stale-cache.test.js");
    finds("deno/races", &command, "a saved value is read back", racing);
}

fn a_hang_beside_an_open_server_is_found() {
    let command = format!("{DENO} --allow-net=127.0.0.1 hang.test.js");
    let racing = ["hang.test.js:6", "hang.test.js:8"];
    finds("deno/races", &command, "misses its event", racing);
}

fn finds_each_kind(folder: &str, command: &str) {
    let found = hunt(&project_of(folder), "--runs 12", command, 1);
    let flaky = [
        "counts twice",
        "hashes",
        "starts a child",
        "is echoed",
        "draws",
    ];
    assert_eq!(names(&found["failures"]), set(&flaky), "{found:#}");
}

fn bun_has_races_of_each_kind() {
    finds_each_kind("bun/races", "bun test kinds");
}

fn deno_has_races_of_each_kind() {
    finds_each_kind("deno/races", "deno test --no-check -A kinds.test.js");
}

fn the_delay_of_a_child_is_not_skipped_under_an_old_parent() {
    let project = Project::new();
    project.write(
        "a.test.js",
        "test('takes a while', () => Bun.sleep(1200));
         test('starts a child', async () => {
           const exited = Bun.spawn(['true']).exited;
           expect(await Promise.race([exited, Bun.sleep(300)])).toBe(0);
         });",
    );
    let found = hunt(&project, "--runs 4", "bun test", 1);
    assert_eq!(names(&found["failures"]), set(&["starts a child"]));
}

fn a_node_under_bun_keeps_the_real_clock() {
    let project = Project::new();
    project.write(
        "service.cjs",
        "setTimeout(() => require('fs').writeFileSync('fired', ''), 120000); console.log('up');",
    );
    project.write(
        "a.test.js",
        "test('leaves its service idle', async () => {
           const service = Bun.spawn(['node', 'service.cjs']);
           await service.stdout.getReader().read();
           await Bun.sleep(300);
           service.kill();
           await service.exited;
         }, 60000);",
    );
    hunt(&project, "--runs 2", "bun test", 0);
    assert!(!project.path("fired").exists());
}

fn leaves_alone(folder: &str, command: &str) {
    let found = hunt(&project_of(folder), "--runs 12", command, 0);
    assert!(found["points_tried"].as_u64() > Some(4), "{found:#}");
}

fn a_twin_on_bun_is_left_alone() {
    leaves_alone("bun/correct", "bun test");
}

fn a_twin_on_deno_is_left_alone() {
    leaves_alone("deno/correct", DENO);
}

fn bun_is_followed_through_a_script_and_keeps_its_environment() {
    let project = Project::new();
    project.write("package.json", r#"{"scripts":{"check":"bun test"}}"#);
    project.write(
        "a.test.js",
        "test('sees nothing', () => {
           const child = Bun.spawnSync(['env']).stdout;
           expect(JSON.stringify([process.env, process.execArgv]) + child).not.toMatch(/--preload|steer[.]so/);
         });",
    );
    let found = hunt(&project, "--runs 2", "bun run check", 0);
    assert_eq!(names(&found["ran"]), set(&["sees nothing"]));
    assert_eq!(found["points_tried"], found["points"]);
}

fn what_cannot_be_varied_is_named() {
    let project = project_of("bun/correct");
    let found = hunt(&project, "--runs 1 --vary all", "bun test", 3);
    let reason = found["unsteered"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("`order` cannot be varied"), "{reason}");
}

fn a_system_that_forbids_shaking_is_named() {
    let project = project_of("bun/correct");
    compile(&project, &data("following/forbidding.c"), &[], "forbidding");
    let mut command = Command::new(project.path("forbidding"));
    command.arg(env!("CARGO_BIN_EXE_loop-litmus"));
    command.args(["hunt", "--", "bun", "test"]);
    Ran::of(command.current_dir(project.path("")))
        .exits(2)
        .says("forbids");
}
