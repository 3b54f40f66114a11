//! `explain`.

use crate::support::{Project, QUEUES, RACE};

#[test]
fn each_step_has_its_phase_queue_line_and_output() {
    let ran = Project::with_script(RACE)
        .run("explain main.js --profile node@20")
        .exits(0);
    let row = |printed: &str| -> Vec<&str> {
        let line = ran.stdout.lines().find(|line| line.ends_with(printed));
        line.unwrap().split_whitespace().skip(2).take(4).collect()
    };
    assert_eq!(row("  timeout"), ["timers", "timers", "line", "1"], "{ran}");
    assert_eq!(
        row("  immediate"),
        ["check", "immediates", "line", "2"],
        "{ran}"
    );
    ran.says("schedule s1").says("2 legal orders");
}

#[test]
fn orders_are_numbered_as_explore_numbers_them() {
    let project = Project::with_script(RACE);
    let listed = project.run("explore main.js --json").exits(0).json();
    let schedule = listed["orders"][1]["schedule"].as_str().unwrap();
    for choice in ["--order 2", &format!("--schedule {schedule}")] {
        let explained = project
            .run(&format!("explain main.js {choice} --json"))
            .exits(0)
            .json();
        assert_eq!(
            explained["accounts"][0]["run"]["order"]["lines"],
            listed["orders"][1]["lines"]
        );
    }
    project
        .run("explain main.js --order 3")
        .exits(2)
        .says("has 2 legal orders");
}

#[test]
fn two_orders_part_at_a_race_that_is_named() {
    let project = Project::with_script(RACE);
    project.write("a.txt", "timeout\nimmediate\n");
    project.write("b.txt", "\u{feff}immediate\r\ntimeout\r\n");
    let ran = project.run("explain main.js --output a.txt --output b.txt --json");
    let sides = &ran.exits(0).json()["partings"][0]["sides"];
    assert_eq!(
        (&sides[0]["site"]["line"], &sides[1]["site"]["line"]),
        (&1.into(), &2.into())
    );
    let because = sides[1]["because"].as_str().unwrap();
    assert!(
        because.contains("1 ms timer of line 1 was not yet due"),
        "{because}"
    );
    project
        .run("explain main.js --order 1 --order 2")
        .exits(0)
        .says("races with");
}

#[test]
fn an_impossible_output_shows_where_it_breaks_and_the_rule() {
    Project::with_script(QUEUES)
        .run_with_input("explain main.js --output -", "sync\npromise\ntick\n")
        .exits(1)
        .says("line 2 cannot be \"promise\"")
        .says("ticks-before-microtasks");
}

#[test]
fn an_unsupported_program_has_no_verdict() {
    let project = Project::with_script("require('child_process').execSync('true');");
    project
        .run("explain main.js")
        .exits(3)
        .says("child_process");
    project
        .run_with_input("explain main.js --output -", "x")
        .exits(3)
        .says("child_process");
}

#[test]
fn the_page_never_replaces_the_program() {
    let project = Project::with_script(RACE);
    project
        .run("explain main.js --html ./main.js")
        .exits(2)
        .says("main.js is in the way");
    assert_eq!(project.read("main.js"), RACE);
}

#[test]
fn a_continuation_belongs_to_the_line_of_its_await() {
    let source = "(async () => {\n  await null;\n  console.log('after await');\n})();";
    let json = Project::with_script(source)
        .run("explain main.js --json")
        .exits(0)
        .json();
    assert_eq!(
        json["accounts"][0]["run"]["trace"]["steps"][1]["site"]["line"],
        2
    );
}
