//! `hunt` names the lines that race, and next to nothing else.

use serde_json::Value;

use crate::Live;
use crate::support::{Project, data};

/// Besides the lines that must be named, such as the sleep between them.
const MOST_OTHERS: usize = 1;

/// The lines that race in the programs of `data/hunt/flaky`, which `hunt_causes` hunts.
const RACING: [(&str, &[u64]); 18] = [
    ("after-response-hook", &[15, 34]),
    ("broadcast-setting", &[6, 9, 16]),
    ("child-exit-before-data", &[9, 11]),
    ("cooldown-gate", &[9, 19]),
    ("debounce-vs-timer", &[10, 19]),
    ("framed-reply", &[15, 22]),
    ("idle-sockets", &[18, 24]),
    ("import-order", &[20]),
    ("key-round-trip", &[9, 14]),
    ("lease-length", &[6, 7]),
    ("lost-update", &[12, 14]),
    ("missed-ready", &[16, 29]),
    ("next-invoice", &[7, 12]),
    ("pool-completion-order", &[14, 28]),
    ("server-close-in-flight", &[20, 32]),
    ("shelf-stock", &[19, 24]),
    ("stream-end-rename", &[15, 23]),
    ("tcp-coalesced", &[26, 28]),
];

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let live = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = format!("explained/{}", entry.unwrap().file_name().display());
        Live::new(&format!("explanations::{path}"), "node", move || {
            names_the_marked_lines(&path)
        })
    };
    std::fs::read_dir(data("hunt/explained"))
        .unwrap()
        .map(live)
        .collect()
}

fn names_the_marked_lines(path: &str) {
    let source = std::fs::read_to_string(data("hunt").join(path)).unwrap();
    let project = Project::with_script(&source);
    let marked = (1..)
        .zip(source.lines())
        .filter(|(_, line)| line.ends_with("// named"));
    let marked: Vec<u64> = marked.map(|(number, _)| number).collect();
    let ran = project.run("hunt --seed 1 --runs 30 --json -- node main.js");
    assert_names(&ran.exits(1).json()["failures"][0], &marked);
}

pub fn assert_racing_lines(file: &str, flake: &Value) {
    match RACING
        .iter()
        .find(|(stem, _)| file.split('.').next() == Some(stem))
    {
        Some((_, lines)) => assert_names(flake, lines),
        None => assert!(flake["sites"][0]["line"].is_u64(), "{flake:#}"),
    }
}

#[track_caller]
fn assert_names(flake: &Value, wanted: &[u64]) {
    let sites = flake["sites"].as_array().unwrap().iter();
    let mut others: Vec<u64> = sites.map(|site| site["line"].as_u64().unwrap()).collect();
    let are_named = !wanted.is_empty() && wanted.iter().all(|line| others.contains(line));
    others.retain(|line| !wanted.contains(line));
    assert!(
        are_named && others.len() <= MOST_OTHERS,
        "wanted {wanted:?} in {flake:#}"
    );
}
