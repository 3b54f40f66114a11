//! `hunt` finds each cause of a flaky test, and raises no alarm at its fixed twin.

use crate::Live;
use crate::support::{Project, data};

/// A program of `data/hunt/flaky`, and its cause.
const FLAKY: [(&str, &str); 22] = [
    ("after-response-hook.cjs", "delays"),
    ("before-hook.cjs", "delays"),
    ("broadcast-setting.cjs", "delays"),
    ("child-exit-before-data.cjs", "delays"),
    ("cooldown-gate.cjs", "delays"),
    ("debounce-vs-timer.cjs", "delays"),
    ("framed-reply.cjs", "split"),
    ("idle-sockets.cjs", "delays"),
    ("import-order.mjs", "delays"),
    ("key-round-trip.cjs", "random"),
    ("lease-length.cjs", "delays"),
    ("local-day.cjs", "zone"),
    ("lost-update.cjs", "delays"),
    ("midnight.cjs", "clock"),
    ("missed-ready.cjs", "delays"),
    ("next-invoice.cjs", "clock"),
    ("pool-completion-order.cjs", "delays"),
    ("server-close-in-flight.cjs", "delays"),
    ("shelf-stock.cjs", "order"),
    ("short-ids.cjs", "random"),
    ("stream-end-rename.cjs", "delays"),
    ("tcp-coalesced.cjs", "delays"),
];

/// Failures that no one draw at an edge of its range gives: a name, the condition, and its chance.
const ODD_DRAWS: [(&str, &str, u32); 4] = [
    ("digits", "/^[0-9]{14}/.test(bytes().toString('hex'))", 1000),
    ("first-byte", "bytes()[0] === 0xfb", 256),
    ("opposites", "Math.random() - Math.random() > 0.96", 50 * 50),
    (
        "four-in-a-row",
        "[8, 8, 8, 8].map((n) => Math.random() * n).every((x) => x < 1)",
        4096,
    ),
];

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let mut tests = Vec::new();
    for (file, cause) in FLAKY {
        let name = format!("hunt_causes::finds::{file}");
        tests.push(Live::new(&name, "node", move || {
            is_found_and_replays(file, cause)
        }));
        let twin = format!("flaky/{}", file.replace('.', ".fixed."));
        let name = format!("hunt_causes::passes::{twin}");
        tests.push(Live::new(&name, "node", move || {
            raises_no_alarm(&twin, cause)
        }));
    }
    for (name, is_wrong, one_in) in ODD_DRAWS {
        let name = format!("hunt_causes::finds::{name}");
        tests.push(Live::new(&name, "node", move || {
            value_is_found_with_its_chance(is_wrong, one_in)
        }));
    }
    for entry in std::fs::read_dir(data("hunt/correct")).unwrap() {
        let file = format!("correct/{}", entry.unwrap().file_name().display());
        let name = format!("hunt_causes::passes::{file}");
        tests.push(Live::new(&name, "node", move || {
            raises_no_alarm(&file, "all")
        }));
    }
    tests.push(Live::new(
        "hunt_causes::passes::timer_behind_an_early_one",
        "node",
        timer_behind_an_early_one_is_on_time,
    ));
    tests
}

/// A project with this program of `data/hunt`, and the program's name.
pub fn project_with(path: &str) -> (Project, &str) {
    let (project, name) = (Project::new(), path.rsplit('/').next().unwrap());
    project.write(name, std::fs::read(data("hunt").join(path)).unwrap());
    (project, name)
}

fn is_found_and_replays(file: &str, cause: &str) {
    let path = format!("flaky/{file}");
    let (project, _) = project_with(&path);
    // Where other tests pass, the hunt would use up all its runs on them.
    let runs = if ["lease-length.cjs", "shelf-stock.cjs"].contains(&file) {
        3
    } else {
        30
    };
    let ran = project.run(&format!(
        "hunt --seed 1 --runs {runs} --vary {cause} --json -- node {file}"
    ));
    let (code, found) = (ran.code, ran.json());
    // Some programs are broken on a few days of the year.
    if cause == "clock" && code == Some(2) {
        return assert_eq!(found["broken"].as_array().unwrap().len(), 1);
    }
    assert_eq!(
        (code, found["failures"].as_array().unwrap().len()),
        (Some(1), 1),
        "{found}"
    );
    let flake = &found["failures"][0];
    assert_eq!(flake["cause"], cause, "{flake}");
    match file {
        "key-round-trip.cjs" => assert_eq!(flake["one_in"], 256, "{flake}"),
        "short-ids.cjs" => assert_eq!(flake["one_in"], 1000, "{flake}"),
        "shelf-stock.cjs" => assert_eq!(flake["other_test"], "a delivery adds stock"),
        "missed-ready.cjs" => assert_eq!(flake["is_hang"], true, "{flake}"),
        _ => {}
    }
    crate::explanations::assert_racing_lines(file, flake);
    let again = flake["again"].as_str().unwrap_or_else(|| panic!("{flake}"));
    project
        .run(again.strip_prefix("loop-litmus ").unwrap())
        .exits(1);
}

fn value_is_found_with_its_chance(is_wrong: &str, one_in: u32) {
    let project = Project::with_script(&format!(
        "const bytes = () => require('crypto').randomBytes(16);\nif ({is_wrong}) process.exit(1);\n"
    ));
    let ran = project.run("hunt --seed 1 --runs 15 --vary random --json -- node main.js");
    let flake = &ran.exits(1).json()["failures"][0];
    assert_eq!(flake["one_in"], one_in, "{flake}");
}

fn raises_no_alarm(path: &str, cause: &str) {
    let (project, name) = project_with(path);
    let ran = project.run(&format!(
        "hunt --seed 1 --runs 6 --vary {cause} -- node {name}"
    ));
    ran.exits(0).never_says("FLAKY");
}

/// The first timer is early, and a pause lets the second share its phase.
fn timer_behind_an_early_one_is_on_time() {
    let project = Project::with_script(
        "const began = Date.now();\nsetTimeout(() => {}, 500);\n\
         setTimeout(() => require('assert').ok(Date.now() - began >= 598), 600);\n",
    );
    project
        .run("hunt --replay s2-xccde22c1-p1=200-y1=1 -- node main.js")
        .exits(0);
}
