//! `--shake`: pauses at system calls bring out what a runtime does only now and then.

use crate::support::Project;
use crate::{Live, needing};

const SCRIPT: &str = "\
console.log('start');
setTimeout(() => console.log('timer'), 40);
";

/// A runtime that loses its timers if its first write was slow.
const IMPATIENT: &str = "\
const { writeSync } = require('fs');
console.log = (line) => {
  const began = performance.now();
  writeSync(1, `${line}\\n`);
  if (line === 'start' && performance.now() - began > LIMIT) process.exit();
};
";

const CHECK: &str = "check main.js --runtime 'cmd:node -r ./impatient.cjs {}'";

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    vec![
        needing("node", shaken_node_is_legal),
        needing("node", shaking_finds_a_race_of_the_runtime),
        needing("node", given_pauses_are_made),
        needing("node", the_rust_loop_cannot_be_shaken),
    ]
}

fn impatient(limit_ms: u32) -> Project {
    let project = Project::with_script(SCRIPT);
    project.write(
        "impatient.cjs",
        IMPATIENT.replace("LIMIT", &limit_ms.to_string()),
    );
    project
}

fn shaken_node_is_legal() {
    let cases =
        "test timers::same_delay_can timers::close_clears --runtime node --shake --seed 1 --runs 5";
    Project::with_script("").run(cases).exits(0);
}

fn shaking_finds_a_race_of_the_runtime() {
    let ran = impatient(30).run(&format!("{CHECK} --shake --seed 1 --runs 45"));
    ran.exits(1).says("a timer never runs");
}

fn given_pauses_are_made() {
    let pauses = "--pauses s3-m0.write.out.1=900";
    let project = impatient(800);
    project.run(&format!("{CHECK} --runs 1")).exits(0);
    project
        .run(&format!("{CHECK} --runs 1 {pauses}"))
        .exits(1)
        .says(pauses);
}

fn the_rust_loop_cannot_be_shaken() {
    let ran = Project::with_script(SCRIPT).run("check main.js --runtime reference --shake");
    ran.exits(2).says("can be shaken");
}
