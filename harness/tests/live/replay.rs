//! `replay` and `test --replay`: real Node prints the order that it is asked for.

use crate::support::{Project, RACE};
use crate::{Live, needing};

/// Two jobs against a timer and an immediate; one job takes the pool's slow lane.
const JOBS: &str = "\
require('dns').lookup('localhost', () => console.log('lookup'));
require('fs').stat('.', () => console.log('stat'));
setImmediate(() => console.log('immediate'));
setTimeout(() => console.log('timeout'), 1);
";

pub fn tests() -> Vec<Live> {
    let mut tests = vec![
        needing("node", busy_waits_force_a_timer_race),
        needing("node", an_order_that_does_not_exist_is_an_error),
        needing("bun", bun_is_said_not_to_be_steered),
    ];
    if cfg!(target_os = "linux") {
        tests.extend([
            needing("node", each_order_is_what_explore_lists),
            needing("node", jobs_finish_in_every_legal_order),
            needing("node", a_module_is_counted_from_its_first_statement),
            needing("node", a_module_that_revives_the_loop_keeps_its_count),
            needing("node", a_lookup_can_start_turns_late),
            needing("node20", a_delayed_task_of_the_engine_is_provoked),
            needing("node20", a_delayed_task_of_the_engine_adds_an_iteration),
            needing("node", a_schedule_from_check_repeats_its_output),
            needing("node", an_hour_passes_at_once_for_every_clock),
            needing("node", held_jobs_do_not_keep_the_process_from_exiting),
            needing("node", the_program_sees_no_trace_of_the_library),
            needing("node", an_order_that_node_cannot_print_fails),
            needing("node", fuzzing_witnesses_drawn_orders),
            needing("node20", an_order_that_the_loop_doubts_is_no_miss),
            needing("node", a_busy_wait_off_its_schedule_convicts_nobody),
            needing("node", fuzzing_saves_an_order_that_node_cannot_print),
            needing("node", reports_mark_witnessed_orders),
            needing("node", a_missed_order_fails_the_corpus),
        ]);
    }
    tests
}

#[track_caller]
fn witnesses_all(project: &Project, file: &str, at_least: u64) {
    witnesses_those_listed(project, file, at_least, 0);
}

/// The exit code is 3 where an unexamined feature leaves the list incomplete.
fn witnesses_those_listed(project: &Project, file: &str, at_least: u64, code: i32) {
    let summary = project.run(&format!("replay {file} --all --json"));
    let summary = summary.exits(code).json();
    assert_eq!(summary["steered"], true);
    assert_eq!(summary["witnessed"], summary["orders"]);
    assert!(summary["orders"].as_u64().unwrap() >= at_least, "{summary}");
}

fn each_order_is_what_explore_lists() {
    let project = Project::with_script(RACE);
    let listed = project.run("explore main.js --json").exits(0).json();
    let orders = listed["orders"].as_array().unwrap();
    assert_eq!(orders.len(), 2);
    for (number, order) in (1..).zip(orders) {
        let ran = project.run(&format!("replay main.js --order {number}"));
        let ran = ran.exits(0);
        let printed: Vec<_> = ran.stdout.lines().collect();
        assert_eq!(order["lines"], serde_json::json!(printed));
        assert_eq!(ran.stderr, "");
    }
    assert!(project.leftovers().is_empty());
}

fn jobs_finish_in_every_legal_order() {
    witnesses_all(&Project::with_script(JOBS), "main.js", 15);
}

fn a_module_is_counted_from_its_first_statement() {
    let project = Project::new();
    project.write("my lib/é#.mjs", "export { readFile } from 'fs';");
    let source = "\
        import { readFile } from './é%23.mjs';
        readFile('.', () => console.log('read'));
        setTimeout(() => console.log('timeout'), 1);
        setImmediate(() => setImmediate(() => console.log('immediate')));";
    project.write("my lib/main%.mjs", source);
    witnesses_those_listed(&project, "'my lib/main%.mjs'", 3, 3);
}

fn a_module_that_revives_the_loop_keeps_its_count() {
    let project = Project::new();
    project.write(
        "main.mjs",
        format!("process.once('beforeExit', () => {{ {RACE} }});"),
    );
    witnesses_all(&project, "main.mjs", 2);
}

fn a_lookup_can_start_turns_late() {
    let project = Project::with_script(
        "for (const name of 'ab') require('dns').lookup('localhost', () => console.log(name));
        setImmediate(() => require('fs').stat('.', () => console.log('stat')));",
    );
    witnesses_all(&project, "main.js --env UV_THREADPOOL_SIZE=1", 2);
}

fn a_delayed_task_of_the_engine_is_provoked() {
    let command = "test errors::engine_timer_drains --runs 1 --replay --runtime node20";
    Project::new().run(command).exits(0).says("2 of 2 orders");
}

fn a_delayed_task_of_the_engine_adds_an_iteration() {
    let last = "() => setImmediate(() => console.log('unref')).unref()";
    let project = Project::with_script(&format!("setImmediate(() => setTimeout({last}, 8500));"));
    let ran = project.run("replay main.js --order 2 --runtime node20");
    assert_eq!(ran.exits(0).stdout, "unref\n");
}

fn a_schedule_from_check_repeats_its_output() {
    let project = Project::with_script(
        "setTimeout(() => console.log('a'), 50); setTimeout(() => console.log('b'), 10);",
    );
    let checked = project.run_with_input("check main.js --output -", "a\nb\n");
    let checked = checked.exits(0).stdout;
    let mut words = checked.split(|c: char| c.is_whitespace() || "(),;".contains(c));
    let schedule = words.find(|word| word.starts_with("s1-")).unwrap();
    let ran = project.run(&format!("replay main.js --schedule {schedule}"));
    assert_eq!(ran.exits(0).stdout, "a\nb\n");
}

fn an_hour_passes_at_once_for_every_clock() {
    let project = Project::with_script(
        "const [date, precise] = [Date.now(), performance.now()];
        setTimeout(() => console.log(Date.now() - date, Math.round(performance.now() - precise)), 36e5);",
    );
    let ran = project.run("replay main.js --schedule s1").exits(0);
    let elapsed = ran.stdout.split_whitespace().map(|n| n.parse().unwrap());
    let elapsed: Vec<u64> = elapsed.collect();
    assert_eq!(elapsed.len(), 2);
    assert!(elapsed.iter().all(|ms| *ms >= 3_599_999), "{ran}");
}

fn held_jobs_do_not_keep_the_process_from_exiting() {
    let project = Project::with_script(
        "for (let i = 0; i < 6; i++) require('fs').stat('.', () => console.log('stat'));
        setImmediate(() => process.exit(7));",
    );
    let ran = project.run("replay main.js --schedule s1-j2=1 --json");
    let replay = &ran.exits(0).json()["replays"][0];
    assert_eq!(replay["printed"], serde_json::json!([]));
    assert_eq!(replay["ending"]["exited"], 7);
}

fn the_program_sees_no_trace_of_the_library() {
    let project = Project::with_script(
        "console.log(Object.keys(process.env).sort().join(), process.execArgv.length);",
    );
    witnesses_those_listed(&project, "main.js", 1, 3);
}

/// Under the profile of Node 10, the loop puts the tick after both timers.
const OLD_ORDER: &str = "\
setTimeout(() => { console.log('first'); process.nextTick(() => console.log('tick')); }, 1);
setTimeout(() => console.log('second'), 1);
";

fn an_order_that_node_cannot_print_fails() {
    let project = Project::with_script(OLD_ORDER);
    let ran = project.run("replay main.js --profile node@10 --schedule s1-p1+1");
    let ran = ran.exits(1).says("not witnessed");
    assert_eq!(ran.stdout, "first\ntick\nsecond\n");
}

fn an_order_that_does_not_exist_is_an_error() {
    let project = Project::with_script(RACE);
    let ran = project.run("replay main.js --order 3 --busy-waits");
    ran.exits(2).says("there is no order 3");
    let ran = project.run("replay main.js --schedule s3-p1+1");
    ran.exits(2).says("newer release");
}

fn busy_waits_force_a_timer_race() {
    let project = Project::with_script(
        "setTimeout(() => console.log('a'), 300); setTimeout(() => console.log('b'), 1);",
    );
    let ran = project.run("replay main.js --all --busy-waits --json");
    let summary = ran.exits(0).json();
    assert_eq!(summary["steered"], false);
    assert_eq!(summary["witnessed"], 2);
}

fn bun_is_said_not_to_be_steered() {
    let project = Project::with_script("console.log('only');");
    let ran = project.run("replay main.js --order 1 --runtime bun");
    assert_eq!(ran.exits(0).says("cannot steer `bun`").stdout, "only\n");
}

/// A project with one case, which lists these orders.
fn with_case(orders: [&[&str]; 2], source: &str) -> Project {
    let [first, second] =
        orders.map(|lines| format!("[[order]]\nlines = {lines:?}\nseen = ['node@10']"));
    let project = Project::new();
    let front_matter =
        format!("/* litmus\nversion = 1\ntitle = 'Race'\nstall_ms = 9000\n{first}\n{second}\n*/");
    project.write("cases/race.cjs", format!("{front_matter}\n{source}"));
    project
}

fn reports_mark_witnessed_orders() {
    let project = with_case([&["timeout", "immediate"], &["immediate", "timeout"]], RACE);
    let ran = project.run("test --cases cases --runtime node --runs 1 --replay --json");
    let report = ran.exits(0).says("2 of 2 orders").json();
    let orders = report["cases"][0]["cells"][1]["orders"].as_array().unwrap();
    let mut marks: Vec<_> = orders.iter().map(|o| o["evidence"].as_str()).collect();
    marks.sort();
    assert_eq!(marks, [Some("seen"), Some("witnessed")]);
}

fn a_missed_order_fails_the_corpus() {
    let project = with_case(
        [&["first", "second", "tick"], &["first", "tick", "second"]],
        OLD_ORDER,
    );
    let test = "test --cases cases --runtime node --profile node@10 --runs 1";
    project.run(test).exits(0);
    let ran = project.run(&format!("{test} --replay"));
    ran.exits(1).says("legal, but not witnessed");
}

fn fuzzing_witnesses_drawn_orders() {
    let ran = Project::new().run("fuzz --steered --seed 1 --programs 60 --without throws --json");
    let summary = ran.exits(0).json();
    assert_eq!(summary["lanes"]["steered"], 60);
    assert_eq!(summary["witnessed"], 60);
    assert!(summary["runs"].as_u64() > Some(200), "{summary}");
}

/// In this program, a result of `fs.promises` meets microtasks that a throw left behind.
fn an_order_that_the_loop_doubts_is_no_miss() {
    let command = "fuzz --runtime node20 --steered --seed 14589541750848289286 --programs 1 --json";
    let summary = Project::new().run(command).json();
    assert_eq!(summary["missed"], 0, "{summary}");
    assert_eq!(summary["lanes"]["steered"], 1, "{summary}");
}

fn a_busy_wait_off_its_schedule_convicts_nobody() {
    let ran = Project::new().run(
        "fuzz --steered --warm --profile node@10 --features immediates,ticks,busy-wait \
         --callbacks 8 --seed 1 --programs 60 --jobs 1",
    );
    ran.exits(1)
        .says("left the schedule that held its busy-waits");
}

fn fuzzing_saves_an_order_that_node_cannot_print() {
    let project = Project::new();
    let ran = project.run(
        "fuzz --steered --warm --profile node@10 --features immediates,ticks --callbacks 8 \
         --seed 1 --programs 40 --jobs 1 --json",
    );
    let summary = ran.exits(1).json();
    let miss = &summary["misses"][0];
    assert_eq!(miss["repeats_cold"], true, "{summary}");
    let (file, schedule) = (&miss["file"], &miss["wanted"]["schedule"]);
    let ran = project.run(&format!(
        "replay {file} --profile node@10 --schedule {schedule}"
    ));
    ran.exits(1).says("not witnessed");
}
