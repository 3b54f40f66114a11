//! The fuzzer on real runtimes.

use std::process::Command;

use loop_litmus::fuzz::{Cold, Generated, Oracle, Warm, mix_for};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime, RuntimeOptions};
use loop_litmus_generator::Feature;

use crate::support::{Project, QUEUES, Ran};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    let mut tests = vec![
        needing("node", an_exported_script_passes_and_can_fail),
        #[cfg(unix)]
        needing("node", an_interrupt_keeps_the_summary_and_the_findings),
    ];
    for runtime in ["node10", "node18", "node20", "node24", "node26"] {
        let name = format!("fuzz::generated_programs_are_legal::{runtime}");
        tests.push(Live::new(&name, runtime, move || {
            programs_are_legal(runtime)
        }));
    }
    for runtime in ["node", "bun", "deno"] {
        let name = format!("fuzz::warm_prints_what_cold_prints::{runtime}");
        tests.push(Live::new(&name, runtime, move || warm_is_as_cold(runtime)));
    }
    tests
}

fn programs_are_legal(runtime: &str) {
    let run = Project::new().run(&format!(
        "fuzz --runtime {runtime} --seed 1 --programs 400 --jobs 1 --unsteered --json"
    ));
    let json = run.exits(0).json();
    assert_eq!(json["programs"], 400);
    assert!(json["judged"].as_u64().unwrap() >= 398, "{json:#}");
    for lane in ["warm", "cold"] {
        assert!(json["lanes"][lane].as_u64().unwrap() >= 100, "{json:#}");
    }
}

/// Programs of promises and microtasks have no races, so any difference is the runner's.
fn warm_is_as_cold(name: &str) {
    let runtime = Runtime::open(&name.parse().unwrap(), &RuntimeOptions::default()).unwrap();
    let mut mix = mix_for(&runtime.profile);
    mix.features = vec![Feature::Microtasks, Feature::Promises, Feature::Await];
    let programs: Vec<Generated> = (0..8)
        .map(|position| Generated::at(position, 1, &mix))
        .collect();
    let scripts: Vec<_> = programs.iter().map(|program| &program.script).collect();
    let oracle = Oracle::for_generated(&runtime.profile).unwrap();
    let mut cold = Cold::new(&runtime, &oracle, DEFAULT_TIMEOUT);
    for (script, warm) in scripts
        .iter()
        .zip(Warm::new(&runtime).observe(&scripts).unwrap())
    {
        assert_eq!(
            warm.unwrap().lines,
            cold.observe(script).unwrap().lines,
            "{script}"
        );
    }
}

fn an_exported_script_passes_and_can_fail() {
    let project = Project::with_script(QUEUES);
    let script = project.run("export main.js").exits(0).stdout;
    let run = |script: &str| Ran::of(Command::new("node").arg(project.write("test.cjs", script)));
    run(&script).exits(0);
    let wrong = script.replacen("process.nextTick(", "queueMicrotask(", 1);
    run(&wrong).exits(1).says("impossible order");
}

/// Under the profile of Node 10, a newer Node is a wrong runtime.
#[cfg(unix)]
fn an_interrupt_keeps_the_summary_and_the_findings() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let project = Project::new();
    let mut command =
        project.command("fuzz --profile node@10 --features immediates,ticks --jobs 1 --json");
    let mut fuzzer = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(fuzzer.stderr.take().unwrap()).lines();
    assert!(progress.any(|line| line.unwrap().starts_with("found: ")));
    let kill = Command::new("kill")
        .args(["-INT", &fuzzer.id().to_string()])
        .status();
    assert!(kill.unwrap().success());
    let json = Ran::from(fuzzer.wait_with_output().unwrap())
        .exits(130)
        .json();
    assert!(
        project
            .path(json["findings"][0]["file"].as_str().unwrap())
            .is_file()
    );
    assert!(project.leftovers().is_empty());
}
