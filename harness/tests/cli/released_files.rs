//! Files that 0.1.0 and the build of commit 2561336 wrote, which every later release must open
//! whole. They are never rewritten.

use std::fs;

use loop_litmus_cases::load_dir;
use serde_json::Value;

use crate::support::{Project, data, quoted};

fn released(name: &str) -> String {
    quoted(&data("released").join(name))
}

fn text_of(name: &str) -> String {
    fs::read_to_string(data("released").join(name)).unwrap()
}

/// A later release may add fields, and must keep every value.
#[track_caller]
fn assert_holds(new: &Value, old: &Value, place: &str) {
    match (new, old) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, value) in fields {
                assert_holds(&new[name], value, &format!("{place}.{name}"));
            }
        }
        (Value::Array(news), Value::Array(olds)) if news.len() == olds.len() => {
            for (index, (new, old)) in news.iter().zip(olds).enumerate() {
                assert_holds(new, old, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{place}"),
    }
}

#[test]
fn cases_keep_their_orders_and_their_environment() {
    let cases = load_dir(&data("released/0.1.0/cases")).unwrap();
    assert!(cases[3].env.contains_key("UV_THREADPOOL_SIZE"));
    let test = format!(
        "test --cases {} --runtime reference",
        released("0.1.0/cases")
    );
    let ran = Project::new().run(&format!("{test} --runs 1 --profile node@20"));
    ran.exits(0).says("list, node@20): 4 legal");
}

#[test]
fn a_report_keeps_every_value() {
    keeps_every_value(
        "0.1.0/report.json",
        "batcher",
        "3 broken, 0 fixed, 1 unchanged",
    );
    keeps_every_value(
        "2561336/report/report.json",
        "spawn",
        "3 broken, 0 fixed, 0 unchanged",
    );
}

fn keeps_every_value(name: &str, a_case: &str, changes: &str) {
    let project = Project::new();
    let report = released(name);
    let ran = project.run(&format!("report {report} --json --report out"));
    let mut old: Value = serde_json::from_str(&text_of(name)).unwrap();
    old["tool_version"] = env!("CARGO_PKG_VERSION").into();
    assert_holds(&ran.exits(1).json(), &old, "report");
    assert!(project.read("out/summary.md").contains(a_case));
    let compared = project.run(&format!("report --compare {report}"));
    compared.exits(1).says(changes);
}

#[cfg(unix)]
#[test]
fn a_baseline_keeps_its_cases_its_causes_and_its_text() {
    let project = Project::new();
    project.write("known.toml", text_of("0.1.0/baseline.toml"));
    let gate = |cases: &str, lines: &str, options: &str| {
        let bun = project.fake_runtime("bun", &format!("printf '{lines}'"));
        project.run(&format!(
            "test {cases} --runtime {bun} --baseline known.toml {options}"
        ))
    };
    let listed = format!("watchdog --cases {}", released("0.1.0/cases"));
    let wrong = r"started\nready\nwatchdog\n";
    gate(&listed, wrong, "").exits(0).says("1 known");
    gate(&listed, r"started\n", "").exits(1);
    gate(&listed, wrong, "--update-baseline").exits(0);
    assert_eq!(project.read("known.toml"), text_of("0.1.0/baseline.toml"));

    // A case that it does not list, with a cause that it does.
    project.write(
        "new/overtaken.cjs",
        "setTimeout(() => console.log('timeout'));\n\
         Promise.resolve().then(() => console.log('then'));\nconsole.log('main');",
    );
    let ran = gate("--cases new", r"main\ntimeout\nthen\n", "");
    ran.exits(0).says("1 known");
}

#[test]
fn findings_run_as_cases_and_their_causes_are_known() {
    let project = Project::new();
    let findings = format!(
        "test --cases {} --profile node@26",
        released("0.1.0/findings")
    );
    let ran = project.run(&format!("{findings} --runtime reference"));
    ran.exits(0).says("2 legal").never_says("left out");

    let broken = "--runtime reference:break=finally-hops --profile node@26";
    let known = "--known finally-hops --known 'unexplained: closing before immediates'";
    let fuzz = format!("fuzz {broken} {known} --features promises --seed 1 --programs 150 --json");
    let json = project.run(&fuzz).exits(0).json();
    assert_eq!(json["known"][0]["cause"], "finally-hops");
}

#[test]
fn schedules_give_the_orders_that_they_gave() {
    let listed: Value = serde_json::from_str(&text_of("0.1.0/orders.json")).unwrap();
    let orders = listed["orders"].as_array().unwrap();
    assert_eq!(orders.len(), 5);
    for order in orders {
        let (file, schedule) = (
            released("0.1.0/race.cjs"),
            order["schedule"].as_str().unwrap(),
        );
        let explain = format!("explain {file} --profile node@20 --schedule {schedule} --json");
        let json = Project::new().run(&explain).exits(0).json();
        assert_eq!(json["accounts"][0]["run"]["order"]["lines"], order["lines"]);
    }
}

#[cfg(unix)]
#[test]
fn stored_orders_still_convict_and_their_baseline_still_holds() {
    let project = Project::new();
    project.write("known.toml", text_of("2561336/baseline.toml"));
    let wrong = project.fake_runtime(
        "wrong",
        r#"case "$1" in
            *end_then*) printf 'readable close\nreadable end\n';;
            *spawn*) printf 'promise\nchild spawn\n';;
            *) printf 'promise\ntick\n';;
        esac"#,
    );
    let test = format!(
        "test --cases {} --runtime {wrong}",
        released("2561336/cases")
    );
    let ran = project.run(&format!("{test} --profile node@24"));
    ran.exits(1).says("3 violation");
    let gate = format!("{test} --baseline known.toml");
    project.run(&gate).exits(0).says("3 known");
    project.run(&format!("{gate} --update-baseline")).exits(0);
    assert_eq!(project.read("known.toml"), text_of("2561336/baseline.toml"));
}

#[test]
fn a_later_finding_runs_as_a_case_and_its_baseline_knows_its_cause() {
    let project = Project::new();
    let broken = "--runtime mine=reference:break=finally-hops";
    let test = format!("test --cases {} {broken}", released("2561336/findings"));
    let ran = project.run(&format!("{test} --profile node@26"));
    ran.exits(1).says("finally-hops");
    let known = format!("--baseline {}", released("2561336/baseline.toml"));
    project
        .run(&format!("{test} {known}"))
        .exits(0)
        .says("1 known");
}
