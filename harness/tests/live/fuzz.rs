//! The fuzzer on real runtimes.

use std::process::Command;

use loop_litmus::engine::Engines;
use loop_litmus::fuzz::{Generated, Rig, Warm, mix_for};
use loop_litmus::runtime::{DEFAULT_TIMEOUT, Runtime, RuntimeOptions};
use loop_litmus_generator::Feature;

use crate::support::{Project, Ran};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    let mut tests = vec![
        #[cfg(unix)]
        needing("node", an_interrupt_keeps_the_summary_and_the_findings),
        #[cfg(target_os = "linux")]
        needing("node", node_overrules_a_model_that_is_wrong_about_it),
        #[cfg(target_os = "linux")]
        needing("node", a_steered_run_is_not_held_to_the_time_that_it_skips),
        #[cfg(target_os = "linux")]
        needing("node", a_race_that_only_shaking_shows_comes_with_its_pauses),
        needing("node", a_busy_wait_makes_an_intermittent_finding_steady),
        needing(
            "bun",
            a_rejection_that_is_lost_is_not_held_against_the_next_program,
        ),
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
        let name = format!("fuzz::an_exported_test_passes_and_can_fail::{runtime}");
        tests.push(Live::new(&name, runtime, move || exported_test(runtime)));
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
    for way in ["warm", "cold"] {
        assert!(json["lanes"][way].as_u64().unwrap() >= 100, "{json:#}");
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
    let mix = mix_for(&runtime.profile);
    let rig = Rig::new(&runtime, &mix, &Engines::default(), DEFAULT_TIMEOUT).unwrap();
    let mut cold = rig.cold();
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

fn a_rejection_that_is_lost_is_not_held_against_the_next_program() {
    let runtime = Runtime::named("bun", None).unwrap();
    let mut mix = mix_for(&runtime.profile);
    mix.features = vec![Feature::Rejections, Feature::Ticks, Feature::Promises];
    let programs = (0..600).map(|position| Generated::at(position, 1, &mix).script);
    let programs: Vec<_> = programs.filter(|it| Warm::is_safe(&runtime, it)).collect();
    let scripts: Vec<_> = programs.iter().collect();
    let mut reports = 0;
    for (script, seen) in (scripts.iter()).zip(Warm::new(&runtime).observe(&scripts).unwrap()) {
        let lines = seen.iter().flat_map(|seen| &seen.lines);
        for (_, message) in lines.filter_map(|line| line.split_once(": ")) {
            let made = format!("new Error('{message}')");
            assert!(script.to_string().contains(&made), "{message} in {script}");
            reports += 1;
        }
    }
    assert!(reports > 50, "{reports}");
}

fn exported_test(runtime: &str) {
    let project = Project::with_script(
        "/* litmus\nversion = 1\ntitle = 'Two settings'\nenv.WORD = 'own'\n*/\n\
         console.log(process.env.WORD, 1);\nconsole.log('ring', process.env.UV_USE_IO_URING ?? '0');",
    );
    let right = project.run("export main.js").exits(0).stdout;
    let wrong = right.replacen(
        "console.log(process",
        "setImmediate(console.log, process",
        1,
    );
    let (alone, as_test, counted): (&[&str], &[&str], _) = match runtime {
        "node" => (&[], &["--test", "--test-reporter=tap"], "- Two settings"),
        "bun" => (&[], &["test"], "Ran 1 test"),
        _ => (&["run", "-A"], &["test", "-A"], "running 1 test"),
    };
    let run = |arguments: &[&str], script: &str| {
        let file = project.write("order.test.cjs", script);
        let mut command = Command::new(runtime);
        command
            .args(arguments)
            .arg(file)
            .env("UV_USE_IO_URING", "1");
        Ran::of(command.current_dir(project.path("")))
    };
    run(alone, &right).exits(0);
    run(alone, &wrong).exits(1).says("impossible order");
    run(as_test, &right).exits(0).says(counted);
    let failed = run(as_test, &wrong).exits(1);
    failed.says(counted).says("impossible order");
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

/// A Node whose ticks are microtasks stands for a release that the model does not know.
#[cfg(target_os = "linux")]
fn node_overrules_a_model_that_is_wrong_about_it() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new();
    let patch = project.write(
        "patch.cjs",
        "const { nextTick } = process;\n\
         process.nextTick = (f, ...rest) => f.name ? nextTick(f, ...rest) : queueMicrotask(f);",
    );
    let odd = project.write(
        "node",
        format!("#!/bin/sh\nexec node -r '{}' \"$@\"", patch.display()),
    );
    std::fs::set_permissions(odd, PermissionsExt::from_mode(0o755)).unwrap();
    let fuzz = |options: &str, denies: bool| {
        let mut command = project.command(&format!(
            "fuzz --runtime ./node --cold --features ticks,microtasks --callbacks 6 --seed 1 \
             --programs 4 --jobs 1 --json {options}"
        ));
        command.env_remove("LOOP_LITMUS_DENY_MODEL_ERRORS");
        command.envs(denies.then_some(("LOOP_LITMUS_DENY_MODEL_ERRORS", "1")));
        Ran::of(&mut command)
    };
    let json = fuzz("--node ./node", false).exits(0).json();
    assert_eq!([&json["judged"], &json["violations"]], [4, 0], "{json:#}");
    let note = json["model_errors"][0]["note"].as_str().unwrap();
    let saved = std::fs::read_to_string(note.rsplit_once("with ").unwrap().1).unwrap();
    assert!(saved.contains("nextTick"), "{saved}");
    fuzz("--node ./node", true)
        .exits(2)
        .says("the model was wrong");
    // The Node behind the wrapper cannot print it, so the finding stands.
    let json = fuzz("", true).exits(1).json();
    assert_eq!(json["model_errors"], serde_json::json!([]));
}

/// The program of seed 0 is one of those that are judged again as a script.
#[cfg(target_os = "linux")]
fn a_steered_run_is_not_held_to_the_time_that_it_skips() {
    let run = Project::new().run(
        "fuzz --runtime node --steered --features microtasks,busy-wait --callbacks 100 \
         --seed 0 --programs 1 --json",
    );
    let json = run.exits(0).json();
    assert_eq!([&json["witnessed"], &json["judged_as_scripts"]], [1, 1]);
}

/// Fuzzes a Node with this patch, and runs the first finding's command, which must fail.
fn first_finding(patch: &str, options: &str) -> serde_json::Value {
    let project = Project::new();
    let patch = project.write("patch.cjs", patch);
    let runtime = format!("cmd:node -r \"{}\" {{}}", patch.display());
    let fuzz = format!(
        "fuzz --runtime '{runtime}' --seed 1 --programs 200 --jobs 1 --fail-fast \
         --json {options}"
    );
    let finding = project.run(&fuzz).exits(1).json()["findings"][0].take();
    let markdown = project.read(finding["markdown"].as_str().unwrap());
    let command = (markdown.lines()).find_map(|line| line.strip_prefix("loop-litmus "));
    project.run(command.unwrap()).exits(1);
    finding
}

#[cfg(target_os = "linux")]
fn a_race_that_only_shaking_shows_comes_with_its_pauses() {
    let ends_after_a_slow_write = "\
        const { writeSync } = require('fs');\n\
        console.log = (line) => {\n\
          const began = Date.now();\n\
          writeSync(1, `${line}\\n`);\n\
          if (Date.now() - began > 8) process.exit();\n\
        };";
    let finding = first_finding(
        ends_after_a_slow_write,
        "--shake --features ticks --callbacks 2",
    );
    let pauses = finding["pauses"].as_str().unwrap_or_default();
    assert!(pauses.contains("m0.write.out."), "{finding:#}");
}

fn a_busy_wait_makes_an_intermittent_finding_steady() {
    let loses_late_immediates = "\
        const set = setImmediate;\n\
        globalThis.setImmediate = (callback) => {\n\
          const due = Date.now() + 30;\n\
          return set(() => Date.now() < due && Math.random() < 0.6 && callback());\n\
        };";
    let options = "--unshaken --features immediates --callbacks 1";
    let finding = first_finding(loses_late_immediates, options);
    let source = finding["source"].as_str().unwrap();
    assert!(source.contains("block("), "{finding:#}");
    assert_eq!(finding["pauses"], "s3");
}
