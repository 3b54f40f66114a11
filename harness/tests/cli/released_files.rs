//! Files that release 0.1.0 wrote, which every later one must open whole. They are never rewritten.

use std::fs;

use loop_litmus_cases::load_dir;
use serde_json::Value;

use crate::support::{Project, data, quoted};

fn released(name: &str) -> String {
    quoted(&data("released/0.1.0").join(name))
}

fn text_of(name: &str) -> String {
    fs::read_to_string(data("released/0.1.0").join(name)).unwrap()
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
    let test = format!("test --cases {} --runtime reference", released("cases"));
    let ran = Project::new().run(&format!("{test} --runs 1 --profile node@20"));
    ran.exits(0).says("list, node@20): 4 legal");
}

#[test]
fn a_report_keeps_every_value() {
    let project = Project::new();
    let report = released("report.json");
    let ran = project.run(&format!("report {report} --json --report out"));
    let mut old: Value = serde_json::from_str(&text_of("report.json")).unwrap();
    old["tool_version"] = env!("CARGO_PKG_VERSION").into();
    assert_holds(&ran.exits(1).json(), &old, "report");
    assert!(project.read("out/summary.md").contains("batcher"));
    let compared = project.run(&format!("report --compare {report}"));
    compared.exits(1).says("3 broken, 0 fixed, 1 unchanged");
}

#[cfg(unix)]
#[test]
fn a_baseline_keeps_its_cases_its_causes_and_its_text() {
    let project = Project::new();
    project.write("known.toml", text_of("baseline.toml"));
    let gate = |cases: &str, lines: &str, options: &str| {
        let bun = project.fake_runtime("bun", &format!("printf '{lines}'"));
        project.run(&format!(
            "test {cases} --runtime {bun} --baseline known.toml {options}"
        ))
    };
    let listed = format!("watchdog --cases {}", released("cases"));
    let wrong = r"started\nready\nwatchdog\n";
    gate(&listed, wrong, "").exits(0).says("1 known");
    gate(&listed, r"started\n", "").exits(1);
    gate(&listed, wrong, "--update-baseline").exits(0);
    assert_eq!(project.read("known.toml"), text_of("baseline.toml"));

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
    let findings = format!("test --cases {} --profile node@26", released("findings"));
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
    let listed: Value = serde_json::from_str(&text_of("orders.json")).unwrap();
    let orders = listed["orders"].as_array().unwrap();
    assert_eq!(orders.len(), 5);
    for order in orders {
        let (file, schedule) = (released("race.cjs"), order["schedule"].as_str().unwrap());
        let explain = format!("explain {file} --profile node@20 --schedule {schedule} --json");
        let json = Project::new().run(&explain).exits(0).json();
        assert_eq!(json["accounts"][0]["run"]["order"]["lines"], order["lines"]);
    }
}
