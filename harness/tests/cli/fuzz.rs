//! `generate`, `fuzz`, `shrink` and `export`, with the Rust loop standing in as the runtime.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use loop_litmus::check::Judge;
use loop_litmus::fuzz::targets::{self, parsers};
use loop_litmus::fuzz::{Generated, Stage, generated_terms, mix_for};
use loop_litmus::runtime::threads;
use loop_litmus_data::Profile;
use loop_litmus_reference::{Model, Program};

use crate::support::{Project, QUEUES};

const WRONG: &str = "--runtime wrong=reference:break=ticks-before-microtasks --profile node@20";
const SMALL: &str = "--seed 1 --programs 30 --features ticks,microtasks,immediates";

#[test]
fn generated_programs_compile_and_end_under_every_profile() {
    threads::map(&Profile::nodes(), threads::cores(), |profile| {
        let (stage, terms, mix) = (
            Stage::new().unwrap(),
            generated_terms(profile),
            mix_for(profile),
        );
        for Generated { script, .. } in (0..150).map(|position| Generated::at(position, 7, &mix)) {
            let mut judge = Judge::new(stage.program(&script), &terms).unwrap();
            match judge.survey().unwrap().calmest {
                Ok(order) => assert!(!order.lines.concat().contains(" is not "), "{script}"),
                Err(why) => panic!("{}: {why}\n{script}", profile.name),
            }
        }
    });
}

fn calmest_lines_of_generated(path: &str, source: &str) -> Vec<String> {
    let mut program = Program::from_source(path.into(), source.to_owned());
    program.is_generated = true;
    let mut model = Model::new(program, Profile::newest(), Default::default()).unwrap();
    model.survey(&Default::default()).calmest.unwrap().lines
}

#[test]
fn a_module_that_exits_leaves_nothing_for_the_next_program() {
    let calmest = |source| calmest_lines_of_generated("/program.mjs", source);
    threads::with_large_stack(|| {
        calmest("queueMicrotask(() => setTimeout(() => {})); process.exit(0);");
        let next = "import net from 'node:net'; setTimeout(() => console.log('timeout'));";
        assert_eq!(calmest(next), ["timeout"]);
    });
}

#[test]
fn each_generated_module_sees_its_own_path() {
    threads::with_large_stack(|| {
        for path in ["/first/program.mjs", "/second/program.mjs"] {
            let lines = calmest_lines_of_generated(path, "console.log(process.argv[1]);");
            assert_eq!(lines, [path]);
        }
    });
}

#[test]
fn generate_repeats_itself_and_differs_by_seed() {
    let project = Project::new();
    let program = |seed| {
        project
            .run(&format!("generate --seed {seed}"))
            .exits(0)
            .stdout
    };
    assert_eq!(program(5), program(5));
    assert_ne!(program(5), program(6));
}

#[test]
fn a_bad_mix_or_cause_is_refused_by_name() {
    let project = Project::new();
    let refused = |arguments, text| project.run(arguments).exits(2).says(text);
    refused(
        "generate --seed 1 --features tiks",
        "`tiks` is not a feature",
    );
    refused("generate --seed 1 --features clears", "give no callbacks");
    refused(
        "fuzz --runtime reference --known tiks",
        "no rule is named `tiks`",
    );
    refused("fuzz --runtime reference --warm", "cannot run warm");
    refused("fuzz --runtime reference --shake", "cannot be shaken");
}

#[test]
fn the_rust_loop_passes_and_leaves_nothing() {
    let project = Project::new();
    let run =
        project.run("fuzz --runtime reference --profile node@20 --seed 1 --programs 60 --json");
    let json = run.exits(0).json();
    assert_eq!(
        [&json["programs"], &json["judged"], &json["violations"]],
        [60, 60, 0]
    );
    assert!(!project.path("findings").exists());
    assert_eq!(project.leftovers(), Vec::<&Path>::new());
}

#[test]
fn a_finding_is_small_named_and_saved_as_a_case_that_fails() {
    let project = Project::new();
    let json = project
        .run(&format!("fuzz {WRONG} {SMALL} --json"))
        .exits(1)
        .json();
    let finding = &json["findings"][0];
    assert!(
        finding["cause"]
            .as_str()
            .unwrap()
            .contains("ticks-before-microtasks"),
        "{json:#}"
    );
    assert!(finding["lines"].as_u64().unwrap() <= 5, "{json:#}");
    assert!(finding["count"].as_u64().unwrap() > 1, "{json:#}");

    let markdown = project.read(finding["markdown"].as_str().unwrap());
    for part in [
        finding["source"].as_str().unwrap(),
        "CommonJS",
        "Legal orders",
        "documented",
    ] {
        assert!(markdown.contains(part), "no `{part}` in\n{markdown}");
    }
    let command = markdown
        .lines()
        .find_map(|line| line.strip_prefix("loop-litmus "));
    project.run(command.unwrap()).exits(1);
    project
        .run(&format!("test --cases findings {WRONG}"))
        .exits(1);
    project
        .run("test --cases findings --runtime reference --profile node@20")
        .exits(0);
}

#[test]
fn every_violation_is_counted_under_a_cause() {
    let run = Project::new().run(&format!("fuzz {WRONG} {SMALL} --jobs 3 --json"));
    let json = run.exits(1).json();
    let findings = json["findings"].as_array().unwrap();
    assert_eq!(findings.len(), 1, "{json:#}");
    assert_eq!(findings[0]["count"], json["violations"]);
    assert_eq!([&json["unsorted"], &json["runs"]], [0, 30]);
}

#[test]
fn an_earlier_finding_is_not_overwritten() {
    let project = Project::new();
    let fuzz = || {
        let json = project
            .run(&format!("fuzz {WRONG} {SMALL} --jobs 1 --json"))
            .json();
        json["findings"][0]["file"].as_str().unwrap().to_owned()
    };
    let first = fuzz();
    assert_eq!(fuzz(), first);
    project.write(&first, "// edited by hand\n");
    assert_ne!(fuzz(), first);
    assert_eq!(project.read(&first), "// edited by hand\n");
}

#[test]
fn a_known_cause_is_looked_past_and_another_is_not() {
    let project = Project::new();
    let known = |cause| project.run(&format!("fuzz {WRONG} {SMALL} --known {cause}"));
    known("ticks-before-microtasks")
        .exits(0)
        .says("known: ticks-before-microtasks");
    assert!(!project.path("findings").exists());
    known("immediates-in-order").exits(1);
}

#[test]
fn a_cause_leaves_out_a_rule_whose_break_only_prints_the_same() {
    let json = Project::new()
        .run(
            "fuzz --runtime wrong=reference:break=throw-in-last-immediate --profile node@20 \
             --features throws,immediates,ticks --seed 1 --programs 200 --jobs 1 --fail-fast --json",
        )
        .exits(1)
        .json();
    let cause = json["findings"][0]["cause"].as_str().unwrap();
    assert!(cause.contains("throw-in-last-immediate"), "{json:#}");
    assert!(!cause.contains("immediates-in-order"), "{json:#}");
}

#[cfg(unix)]
#[test]
fn shards_split_the_programs_of_a_seed() {
    let project = Project::new();
    let log = project.path("programs.log");
    // Too much output gets no verdict, so nothing is shrunk.
    let script = format!(
        "cksum <\"$1\" >>'{}'; head -c 17000000 /dev/zero",
        log.display()
    );
    let runtime = project.fake_runtime("recorder", &script);
    let programs = |arguments: &str| {
        let run = project.run(&format!(
            "fuzz --runtime {runtime} --profile node@20 --seed 3 {arguments}"
        ));
        run.exits(3).says("too few programs were judged");
        let seen: BTreeSet<String> = project
            .read("programs.log")
            .lines()
            .map(str::to_owned)
            .collect();
        fs::remove_file(&log).unwrap();
        seen
    };
    let whole = programs("--programs 4 --jobs 1");
    let shards =
        ["1/2", "2/2"].map(|shard| programs(&format!("--programs 2 --jobs 1 --shard {shard}")));
    assert_eq!(whole.len(), 4);
    assert_eq!(&shards[0] | &shards[1], whole);
}

#[cfg(unix)]
#[test]
fn a_violation_that_will_not_repeat_is_kept_as_intermittent() {
    let project = Project::new();
    let (mark, tool) = (project.path("ran"), env!("CARGO_BIN_EXE_loop-litmus"));
    let script = format!(
        "mkdir '{}' 2>/dev/null || exec '{tool}' run --profile node@20 \"$1\"",
        mark.display()
    );
    let runtime = project.fake_runtime("once", &script);
    let arguments = "--profile node@20 --seed 1 --programs 1 --features ticks --callbacks 3 --json";
    let json = project
        .run(&format!("fuzz --runtime {runtime} {arguments}"))
        .exits(1)
        .json();
    let finding = &json["findings"][0];
    assert_eq!(finding["intermittent"], true);
    assert_eq!(
        [&finding["cold"]["hits"], &finding["cold"]["runs"]],
        [0, 20]
    );
    assert_eq!(finding["harm"], "lost_callback");
}

#[cfg(unix)]
#[test]
fn a_violation_that_repeats_only_late_is_still_shrunk() {
    let project = Project::new();
    let (runs, tool) = (project.path("runs"), env!("CARGO_BIN_EXE_loop-litmus"));
    let silent_but_in_runs_2_to_6 = format!(
        "echo >>'{0}'; case $(($(wc -l <'{0}'))) in [2-6]) exec '{tool}' run --profile node@20 \"$1\";; esac",
        runs.display()
    );
    let runtime = project.fake_runtime("late", &silent_but_in_runs_2_to_6);
    let arguments = "--profile node@20 --seed 1 --programs 1 --features ticks --callbacks 3 \
                     --without busy-wait --unshaken --json";
    let run = project.run(&format!("fuzz --runtime {runtime} {arguments}"));
    let finding = &run.exits(1).json()["findings"][0];
    assert_eq!(finding["shrunk"], true, "{finding:#}");
    assert_eq!(finding["lines"], 1, "{finding:#}");
}

#[test]
fn shrink_keeps_the_cause_and_drops_the_rest() {
    let project = Project::new();
    let noise = "setTimeout(() => {\n  console.log('é (');\n}, 2);\n";
    let script = format!("\u{feff}{noise}function main() {{\n{QUEUES}}}\nmain();\n{noise}");
    project.write("my script.js", script.replace('\n', "\r\n"));
    let run = project.run(&format!("shrink 'my script.js' {WRONG}"));
    let shrunk = run.exits(1).says("ticks-before-microtasks").stdout;
    assert!(shrunk.lines().count() <= 5, "{shrunk}");
    assert!(
        shrunk.contains("'promise'") && !shrunk.contains("setTimeout"),
        "{shrunk}"
    );
    project.write("small.js", shrunk);
    project.run(&format!("check small.js {WRONG}")).exits(1);
}

#[test]
fn shrink_refuses_a_legal_script_and_one_that_writes() {
    let project = Project::with_script(QUEUES);
    project
        .run("shrink main.js --runtime reference")
        .exits(2)
        .says("nothing to shrink");
    project.write(
        "main.js",
        format!("{QUEUES}require('fs').writeFileSync('kept.txt', '');"),
    );
    project
        .run(&format!("shrink main.js {WRONG}"))
        .exits(2)
        .says("kept.txt");
    assert!(!project.path("kept.txt").exists());
}

#[test]
fn the_seed_corpus_passes_its_targets() {
    let seeds = |target: &str| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../fuzz/corpus")
            .join(target);
        let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
        let seeds =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("seed-"));
        let seeds: Vec<Vec<u8>> = seeds.map(|entry| fs::read(entry.path()).unwrap()).collect();
        assert!(!seeds.is_empty(), "{target}");
        seeds
    };
    let parsers = [
        ("baseline", parsers::baseline as fn(&str)),
        ("case", parsers::case),
        ("names", parsers::names),
        ("schedule", parsers::schedule),
        ("script_text", parsers::script_text),
    ];
    for (target, parse) in parsers {
        for seed in seeds(target) {
            let text = String::from_utf8(seed).unwrap();
            text.char_indices().for_each(|(end, _)| parse(&text[..end]));
            parse(&text);
        }
    }
    threads::map(&seeds("reference"), 1, |seed| {
        targets::reference(Arbitrary::arbitrary(&mut Unstructured::new(seed)).unwrap());
    });
}
