//! Bad input ends with a message that names the cause, and the right exit code.

use crate::support::{Project, QUEUES};

/// The commands that take a script, each ready for its file.
const COMMANDS: [&str; 3] = ["run", "explore", "check --runtime reference"];

#[test]
fn a_syntax_error_has_its_file_line_and_column() {
    let project = Project::with_script("console.log(1);\nlet x = ;\n");
    for command in COMMANDS {
        let ran = project.run(&format!("{command} main.js"));
        ran.exits(2).says("main.js:2:9: syntax error");
    }
}

#[test]
fn an_unreadable_file_is_named() {
    let project = Project::new();
    project.write("folder/a.js", "");
    project.write("binary.js", b"\x7fELF\x02\x80\xff");
    project.write("huge.js", " ".repeat(9 << 20));
    for command in COMMANDS {
        for (file, cause) in [
            ("missing.js", "cannot read missing.js"),
            ("folder", "not a regular file"),
            ("binary.js", "binary.js:1:1: syntax error"),
            ("huge.js", "8 MiB"),
        ] {
            project
                .run(&format!("{command} {file}"))
                .exits(2)
                .says(cause);
        }
    }
}

#[test]
fn an_unmodelled_api_is_named_with_its_line_even_if_caught() {
    let project = Project::with_script("\ntry { require('child_process').exec('x'); } catch {}");
    for command in COMMANDS {
        let ran = project.run(&format!("{command} main.js")).exits(3);
        ran.says("unsupported")
            .says("child_process")
            .says("main.js:2");
    }
}

#[test]
fn typescript_that_is_more_than_types_is_unsupported() {
    let project = Project::new();
    project.write("main.ts", "enum E { A }\nconsole.log(E.A);\n");
    for command in COMMANDS {
        let ran = project.run(&format!("{command} main.ts"));
        ran.exits(3).says("unsupported").says("TypeScript");
    }
}

/// No runtime is started for a program that the loop cannot finish.
fn has_no_verdict(source: &str, cause: &str) {
    let ran = Project::with_script(source).run("check main.js --runtime reference --timeout 300");
    ran.exits(3).says(cause);
}

#[test]
fn an_endless_loop() {
    has_no_verdict("for (;;) {}", "loop");
}

#[test]
fn endless_ticks() {
    has_no_verdict("(function again() { process.nextTick(again); })();", "tick");
}

#[test]
fn an_interval_that_is_never_cleared() {
    has_no_verdict("setInterval(() => {}, 10);", "interval");
}

#[test]
fn runaway_memory() {
    has_no_verdict(
        "for (const all = [];;) all.push(new ArrayBuffer(1 << 26));",
        "memory",
    );
}

#[test]
fn runaway_output() {
    has_no_verdict(
        "for (const s = 'x'.repeat(1 << 20);;) console.log(s);",
        "MiB",
    );
}

#[test]
fn run_stops_at_its_time_out() {
    for (source, cause) in [
        ("for (;;) {}", "time"),
        (
            "(function again() { process.nextTick(again); })();",
            "no verdict",
        ),
        ("setInterval(() => {}, 60000);", "time"),
    ] {
        let ran = Project::with_script(source).run("run main.js --timeout 0.3");
        ran.exits(3).says(cause);
    }
}

#[test]
fn a_timer_longer_than_the_time_out_is_not_a_hang() {
    let project = Project::with_script("setTimeout(() => console.log('late'), 3600e3);");
    let ran = project.run("check main.js --runtime reference");
    ran.exits(3).says("raise --timeout");
}

#[test]
fn bad_usage_names_what_is_wrong() {
    let project = Project::with_script(QUEUES);
    for (options, cause) in [
        (
            "--runtime no-such-runtime",
            "`no-such-runtime` was not found on PATH",
        ),
        ("--runtime ./main.js", "not an executable file"),
        ("--runtime 'cmd:no-such-runtime {}'", "no-such-runtime"),
        ("--runtime cmd:node", "{}"),
        ("--runtime reference --runtime reference", "NAME=R"),
        ("--runtime reference:break=sync-first", "no break"),
        ("--profile node", "not a profile"),
        ("--runs 0", "--runs"),
        ("--timeout 0", "seconds"),
        ("--timeout nan", "seconds"),
        ("--mask '('", "unclosed group"),
        ("--exit-code 1", "--output"),
        ("--output missing.txt", "missing.txt"),
        ("--runtime reference --cwd missing", "--cwd"),
        ("--runtime reference --env =1", "NAME=VALUE"),
    ] {
        project
            .run(&format!("check main.js {options}"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn json_is_one_object_even_for_an_error() {
    let json = Project::new()
        .run("explore missing.js --json")
        .exits(2)
        .json();
    assert!(json["error"].as_str().unwrap().contains("missing.js"));
}
