//! The judge can say no. Shell scripts stand in for runtimes.

use crate::support::{Project, QUEUES, Ran};

const RIGHT: &str = r"printf 'sync\ntick\npromise\n'";
const SWAPPED: &str = r"printf 'sync\npromise\ntick\n'";

fn check(source: &str, script: &str, options: &str) -> Ran {
    let project = Project::with_script(source);
    let runtime = project.fake_runtime("fake", script);
    project.run(&format!(
        "check main.js --profile node@20 --runtime {runtime} {options}"
    ))
}

/// Runs `first` once, and `later` from then on.
fn once(first: &str, later: &str) -> String {
    format!("if [ -e ran ]; then {later}; else touch ran; {first}; fi")
}

#[test]
fn a_right_runtime_passes() {
    check(QUEUES, RIGHT, "").exits(0).says("10 of 10 runs");
}

#[test]
fn wrong_orders_lines_and_exit_codes_are_violations() {
    for script in [
        SWAPPED,
        r"printf 'sync\ntick\n'",
        r"printf 'sync\ntick\ntick\npromise\n'",
        &format!("{RIGHT}; exit 5"),
    ] {
        check(QUEUES, script, "--runs 1").exits(1);
    }
}

#[test]
fn one_wrong_run_among_many_convicts_and_each_output_is_counted() {
    let json = check(QUEUES, &once(SWAPPED, RIGHT), "--runs 5 --json")
        .exits(1)
        .json();
    let outputs = &json["cases"][0]["cells"][0]["outputs"];
    assert_eq!(outputs[0]["verdict"], "legal");
    assert_eq!(outputs[0]["count"], 4);
    assert_eq!(outputs[1]["verdict"], "violation");
    assert_eq!(outputs[1]["count"], 1);
}

#[test]
fn a_crash_is_a_violation_and_shows_stderr() {
    let ran = check(
        QUEUES,
        "echo sync; echo 'heap is corrupt' >&2; kill -KILL $$",
        "",
    );
    ran.exits(1).says("SIGKILL").says("heap is corrupt");
}

#[test]
fn a_runtime_that_can_run_nothing_is_an_error_and_not_a_violation() {
    let ran = Project::with_script(QUEUES).run("check main.js --runtime 'cmd:sh typo.sh {}'");
    ran.exits(2)
        .says("could not run a one-line script")
        .says("typo.sh");
}

#[test]
fn a_runtimes_chatter_on_stderr_is_not_judged() {
    check(QUEUES, &format!("echo 'new version!' >&2; {RIGHT}"), "").exits(0);
}

#[test]
fn a_programs_own_stderr_is_judged_in_order() {
    let source = "console.log('a'); console.error('b'); console.log('c');";
    check(source, "echo a; echo b >&2; echo c", "").exits(0);
    check(source, "echo a; echo c; echo b >&2", "").exits(1);
}

#[test]
fn a_timer_that_takes_no_time_needs_virtual_time() {
    let source = "setTimeout(() => console.log('late'), 30000);";
    check(source, "echo late", "--runs 1")
        .exits(1)
        .says("ruled out by time");
    check(source, "echo late", "--runs 1 --virtual-time").exits(0);
}

#[test]
fn a_bound_on_stalls_convicts_only_if_reruns_agree() {
    let source = "
        setTimeout(() => console.log('slow'), 200);
        setTimeout(() => console.log('quick'), 100);";
    let (stalled, calm) = ("echo slow; echo quick", "echo quick; echo slow");
    let bounded = "--runs 1 --virtual-time --max-stall 10";
    check(source, stalled, "--runs 1 --virtual-time").exits(1);
    let with_job = "
        require('fs').stat('.', () => console.log('quick'));
        setTimeout(() => console.log('slow'), 200);";
    check(with_job, stalled, "--runs 1 --virtual-time").exits(0);
    check(source, stalled, "--runs 1 --virtual-time --max-stall 100").exits(0);
    check(source, stalled, bounded).exits(1);
    check(source, &once(stalled, calm), bounded)
        .exits(0)
        .says("reruns did not");
}

#[test]
fn runaway_output_is_stopped() {
    check(QUEUES, "yes", "--timeout 60").exits(3).says("16 MiB");
}

#[test]
fn the_worst_runtime_decides_the_exit_code() {
    let project = Project::with_script(QUEUES);
    let wrong = project.fake_runtime("wrong", SWAPPED);
    let flood = project.fake_runtime("flood", "yes");
    let check = format!("check main.js --runtime reference --runtime {flood} --runtime {wrong}");
    project.run(&check).exits(1).says("violation on wrong");
    project
        .run(&format!("{check} --runtime no-such-runtime"))
        .exits(2);
}

#[test]
fn a_loop_with_a_broken_rule_is_caught_and_the_rule_named() {
    let project = Project::with_script(QUEUES);
    project.run("check main.js --runtime reference").exits(0);
    let ran = project.run("check main.js --runtime w=reference:break=ticks-before-microtasks");
    ran.exits(1).says("ticks-before-microtasks (documented)");
}

#[test]
fn a_script_that_writes_is_run_once_and_its_drift_is_no_violation() {
    let project = Project::with_script(
        "const fs = require('fs');
        fs.appendFileSync('log.txt', 'x');
        console.log(fs.readFileSync('log.txt', 'utf8'));",
    );
    let ran = project.run("check main.js --runtime reference");
    ran.exits(0).says("log.txt").says("ran once");
    assert_eq!(project.read("log.txt"), "x");
    project
        .run("check main.js --runtime reference --runs 3")
        .exits(0);
    assert_eq!(project.read("log.txt"), "xxxx");
}

#[test]
fn a_script_that_writes_can_still_be_convicted() {
    let source = format!("require('fs').writeFileSync('out.txt', ''); {QUEUES}");
    check(&source, &format!("touch out.txt; {SWAPPED}"), "").exits(1);
}

#[test]
fn cases_that_need_what_a_runtime_says_it_lacks_are_skipped() {
    let project = Project::new();
    let answer = r#"echo 'loop-litmus-versions {"node": "20.0.0", "lacks": ["unref", "unfer"]}'"#;
    project.write("lacking.sh", answer);
    project
        .run("test unref::has_ref --runtime 'small=cmd:sh lacking.sh {}' --verbose")
        .says("skipped: small lacks unref")
        .says("lacks `unfer`, which no case can need");
}
