//! The schedules and the JSON that the build of commit 2561336 printed for steered Node.

use std::fs;

use serde_json::Value;

use crate::support::{Project, data};
use crate::{Live, needing};

/// A schedule belongs to one version of Node.
const NODE: &str = "node20";

pub fn tests() -> Vec<Live> {
    vec![
        needing(
            NODE,
            the_node_engines_schedules_give_the_orders_that_they_gave,
        ),
        needing("node", a_hunts_schedule_fails_as_it_did),
        needing("node", a_hunts_json_keeps_every_field),
    ]
}

fn text_of(name: &str) -> String {
    fs::read_to_string(data("released/2561336").join(name)).unwrap()
}

fn json_of(name: &str) -> Value {
    serde_json::from_str(&text_of(name)).unwrap()
}

fn project_with(script: &str) -> Project {
    let project = Project::new();
    project.write(script, text_of(script));
    project
}

fn the_node_engines_schedules_give_the_orders_that_they_gave() {
    let (project, listed) = (project_with("race.cjs"), json_of("orders.json"));
    for order in [&listed["orders"][0], &listed["orders"][1]] {
        let schedule = order["schedule"].as_str().unwrap();
        let replay = format!("replay race.cjs --runtime {NODE} --schedule {schedule} --json");
        let json = project.run(&replay).exits(0).json();
        assert_eq!(json["replays"][0]["printed"], order["lines"]);
    }
}

fn a_hunts_schedule_fails_as_it_did() {
    let old = json_of("hunt/report.json");
    let schedule = old["failures"][0]["schedule"].as_str().unwrap();
    let ran = project_with("late.cjs").run(&format!("hunt --replay {schedule} -- node late.cjs"));
    ran.exits(1).says("ok(isDone)");
}

fn a_hunts_json_keeps_every_field() {
    let hunt = "hunt --seed 1 --runs 40 --json -- node late.cjs";
    let new = project_with("late.cjs").run(hunt).exits(1).json();
    assert_has_shape(&new, &json_of("hunt/report.json"), "hunt");
}

#[track_caller]
fn assert_has_shape(new: &Value, old: &Value, place: &str) {
    assert_eq!(
        std::mem::discriminant(new),
        std::mem::discriminant(old),
        "{place}"
    );
    if let Some(first) = old.get(0) {
        assert_has_shape(&new[0], first, &format!("{place}[0]"));
    }
    for (name, value) in old.as_object().into_iter().flatten() {
        assert!(new.get(name).is_some(), "{place}.{name} is gone");
        assert_has_shape(&new[name], value, &format!("{place}.{name}"));
    }
}
