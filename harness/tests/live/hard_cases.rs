//! Ordinary programs that defeat a naive judge: chance, spins, silent forks and large outputs.

use std::fs;
use std::path::Path;

use crate::Live;
use crate::support::{Project, data};

/// The programs that may get no verdict. Every other one must be legal.
const BEYOND_THE_JUDGE: &[&str] = &[
    // Their computation can outlast the time that the loop gives to one callback.
    "b4-pool-busy",
    "stall-honest-cpu-work",
    "stall-honest-pool-work",
    // A clock or a spin's count steers them.
    "clock-branch-timer-looks-early",
    "spin-immediate-prints-count",
    "spin-immediate-until-io",
    "stopwatch-timer-chain",
    // Unsupported: overlapping writes, and garbage collection.
    "pool-effect-before-callback",
    "pool-effect-order-vs-callback-order",
    "weakref-collected",
];

pub fn tests() -> Vec<Live> {
    let entries = fs::read_dir(data("hard-cases")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let test = |path: std::path::PathBuf| {
        let name = format!("hard_cases::{}", stem(&path));
        Live::new(&name, "node", move || is_not_convicted(&path))
    };
    paths.into_iter().map(test).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn is_not_convicted(path: &Path) {
    let project = Project::with_script(&fs::read_to_string(path).unwrap());
    let ran = project.run("check main.js --runs 1 --timeout 120");
    if BEYOND_THE_JUDGE.contains(&stem(path)) {
        assert!(matches!(ran.code, Some(0 | 3)), "{ran}");
    } else {
        ran.exits(0);
    }
}
