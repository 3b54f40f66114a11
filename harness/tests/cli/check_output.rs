//! `check --output`.

use crate::support::{Project, QUEUES, RACE, Ran};

fn judge(source: &str, output: &str, options: &str) -> Ran {
    let arguments = format!("check main.js --output - {options}");
    Project::with_script(source).run_with_input(&arguments, output)
}

#[test]
fn a_legal_output_gets_its_stall_and_schedule_and_hears_of_other_orders() {
    let ran = judge(RACE, "immediate\ntimeout\n", "--profile node@20").exits(0);
    let ran = ran
        .says("stall")
        .says("schedule s1")
        .says("node@20")
        .says("CommonJS");
    ran.says("1 other legal order");
    judge(QUEUES, "sync\ntick\npromise\n", "")
        .exits(0)
        .never_says("other");
}

#[test]
fn a_long_schedule_is_left_to_json() {
    let source = "let n = 300; (function next() { n-- ? setTimeout(next, 1 + n % 2) : console.log('end'); })();";
    let ran = judge(source, "end\n", "").exits(0).says("--json");
    assert!(ran.stdout.len() < 500, "{ran}");
    judge(source, "end\n", "--json").exits(0).says("-p300+");
}

#[test]
fn a_wrong_order_is_shown_and_diagnosed() {
    let ran = judge(QUEUES, "sync\npromise\ntick\n", "").exits(1);
    ran.says(r#"line 2 cannot be "promise""#)
        .says(r#"could have come there: "tick""#)
        .says("nearest legal order")
        .says("ticks-before-microtasks (documented)");
}

#[test]
fn a_wrong_exit_code_alone_is_called_a_wrong_ending() {
    judge(QUEUES, "sync\ntick\npromise\n", "--exit-code 1")
        .exits(1)
        .says("misplaced: process, wrong exit code");
}

#[test]
fn lines_that_end_in_carriage_returns_alone_are_refused() {
    judge(QUEUES, "sync\rtick\rpromise\r", "")
        .exits(2)
        .says("carriage returns");
    judge("console.log('1\\r2');", "1\r2\n", "").exits(0);
}

#[test]
fn lost_repeated_and_foreign_lines_are_violations() {
    for output in [
        "",
        "sync\ntick\n",
        "sync\npromise\n",
        "sync\ntick\ntick\npromise\n",
        "sync\ntick\npromise\nmore\n",
    ] {
        judge(QUEUES, output, "").exits(1);
    }
}

#[test]
fn the_exit_code_is_judged_only_if_given() {
    let source = "console.log('a'); process.exitCode = 4;";
    judge(source, "a\n", "").exits(0);
    judge(source, "a\n", "--exit-code 4").exits(0);
    judge(source, "a\n", "--exit-code 0")
        .exits(1)
        .says("exit code 4");
}

#[test]
fn an_order_of_another_version_names_that_version() {
    let source = "
        setTimeout(() => { console.log('a'); process.nextTick(() => console.log('tick')); }, 1);
        setTimeout(() => console.log('b'), 1);";
    judge(source, "a\nb\ntick\n", "--profile node@10").exits(0);
    let ran = judge(source, "a\nb\ntick\n", "--profile node@20 --json").exits(1);
    let json = ran.json();
    assert_eq!(json["status"], "violation");
    let output = &json["cases"][0]["cells"][0]["outputs"][0];
    assert_eq!(output["first_impossible_line"], 2);
    assert_eq!(output["allowed_by"], serde_json::json!(["node@10"]));
}

#[test]
fn files_as_people_save_them_get_the_same_ruling() {
    let project = Project::new();
    let source = QUEUES.replace("sync", "同步 é").replace('\n', "\r\n");
    project.write("my scripts/bom é.js", format!("\u{feff}{source}"));
    project.write(
        "my scripts/bang.js",
        format!("#!/usr/bin/env node\r\n{}", source.trim()),
    );
    for script in ["bom é.js", "bang.js"] {
        for (output, code) in [
            ("\u{feff}同步 é\r\ntick\r\npromise\r\n\r\n\r\n", 0),
            ("同步 é\n\x1b[32mtick\x1b[0m\npromise", 0),
            ("\u{feff}同步 é\r\npromise\r\ntick\r\n\r\n", 1),
        ] {
            project.write("my log.txt", output);
            let arguments = format!("check 'my scripts/{script}' --output 'my log.txt'");
            project.run(&arguments).exits(code);
        }
    }
}

#[test]
fn masks_and_line_filters_apply_to_both_sides() {
    let output = "banner\nsync\ntick\npromise\n";
    judge(QUEUES, output, "").exits(1);
    judge(QUEUES, output, "--only-lines '^(tick|promise)'").exits(0);
    judge(QUEUES, "sync\ntock\npromise\n", "--mask 't.ck'").exits(0);
}

#[test]
fn nothing_to_compare_is_said() {
    judge("setTimeout(() => {}, 1);", "", "")
        .exits(0)
        .says("nothing to compare");
    let ran = judge(QUEUES, "sync\ntick\npromise\n", "--only-lines typo");
    ran.exits(3).says("nothing to compare");
}

#[test]
fn an_output_that_is_let_pass_names_its_excuse() {
    let source = "console.log(typeof Bun === 'undefined' ? 'node' : 'bun');";
    judge(source, "bun\n", "")
        .exits(3)
        .says("[let pass: runtime-test]");
    judge(source, "bun\n", "--json").says(r#""excuse": "runtime-test""#);
    judge(source, "node\n", "--json")
        .exits(0)
        .never_says("let pass");
}
