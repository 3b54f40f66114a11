use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Project, QUEUES, Ran};

#[test]
fn output_and_exit_code_are_the_programs() {
    let source = format!("{QUEUES} console.error('aside'); process.exitCode = 7;");
    let ran = Project::with_script(&source).run("run main.js --profile node@20");
    let ran = ran.exits(7);
    assert_eq!(ran.stdout, "sync\ntick\npromise\n");
    assert_eq!(ran.stderr, "aside\n");
}

#[test]
fn arguments_folder_and_environment_reach_the_program() {
    let project = Project::with_script(
        "console.log(process.argv.slice(2).join('|'), process.env.GREETING,
            require('fs').readFileSync('note.txt', 'utf8'));",
    );
    project.write("else where/note.txt", "found");
    let ran = project.run("run main.js --cwd 'else where' --env GREETING=a=b -- --json 'x y'");
    assert_eq!(ran.exits(0).stdout, "--json|x y a=b found\n");
}

#[test]
fn node_options_is_dropped_with_a_warning() {
    let project = Project::with_script("console.log(process.env.NODE_OPTIONS)");
    let ran = Ran::of(project.command("run main.js").env("NODE_OPTIONS", "-r x"));
    let ran = ran.exits(0).says("NODE_OPTIONS is ignored");
    assert_eq!(ran.stdout, "undefined\n");
}

#[test]
fn an_endless_program_streams_and_stops_at_a_closed_pipe() {
    let project = Project::with_script("setInterval(() => console.log('tick'), 1);");
    let mut command = project.command("run main.js --timeout 60");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "tick");
    let ran = Ran::from(child.wait_with_output().unwrap()).exits(141);
    assert_eq!(ran.stderr, "");
}

#[test]
fn rules_have_a_sentence_a_source_and_a_grade() {
    let project = Project::new();
    let json = project.run("rules --json").exits(0).json();
    let rules = json["rules"].as_array().unwrap();
    assert!(rules.len() >= 20);
    for rule in rules {
        for field in ["name", "sentence", "source", "grade"] {
            assert_ne!(rule[field].as_str().unwrap(), "");
        }
    }
    let ran = project.run("rules ticks-before").exits(0);
    ran.says("ticks-before-microtasks").never_says("sync-first");
}
