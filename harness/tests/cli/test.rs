use serde_json::Value;

use crate::support::{Project, QUEUES, Ran};

const TEST: &str = "test --cases cases --profile node@20";

fn case(needs: &str, lines: &str) -> String {
    format!(
        "/* litmus\nversion = 1\ntitle = \"Queues\"\nneeds = [{needs}]\n\n\
         [[order]]\nlines = [{lines}]\nseen = [\"node@20\"]\n*/\n{QUEUES}"
    )
}

fn project() -> Project {
    let project = Project::new();
    let lines = r#""sync", "tick", "promise""#;
    project.write("cases/ticks/first.cjs", case(r#""node""#, lines));
    project.write("cases/ticks/second.cjs", case(r#""node", "fs""#, lines));
    project.write("cases/other/unlisted.cjs", "console.log('only judged');");
    project
}

fn names(report: &Value) -> Vec<String> {
    let cases = report["cases"].as_array().unwrap().iter();
    cases
        .map(|case| case["name"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_embedded_corpus_runs_from_any_folder_with_no_node() {
    let project = Project::new();
    let ran = Ran::of(project.command("test ticks:: --runs 1").env("PATH", ""));
    ran.exits(0)
        .says("no `node` on PATH")
        .says("reference")
        .says("Passed");
    assert!(project.leftovers().is_empty());
}

#[test]
fn a_filter_picks_cases_and_shards_divide_them() {
    let project = project();
    let run = |options: &str| {
        let ran = project.run(&format!("{TEST} --runtime reference --json {options}"));
        names(&ran.exits(0).json())
    };
    assert_eq!(run("ticks::"), ["ticks::first", "ticks::second"]);
    assert_eq!(run("--shard 1/2"), ["other::unlisted", "ticks::second"]);
    assert_eq!(run("--shard 2/2"), ["ticks::first"]);
}

#[test]
fn without_skips_cases_by_feature() {
    let project = project();
    let ran = project.run(&format!("{TEST} --runtime reference --without fs,dns -v"));
    ran.exits(0).says("2 legal, 1 skipped").says("needs fs");
    project
        .run(&format!("{TEST} --without typo"))
        .exits(2)
        .says("typo");
}

#[test]
fn a_run_in_which_no_case_ran_fails() {
    let project = project();
    project.write("empty/readme.txt", "");
    for options in ["typo", "ticks:: --without node", "--shard 9/9"] {
        let ran = project.run(&format!("{TEST} --runtime reference {options}"));
        ran.exits(2).says("no case");
    }
    project.run("test --cases empty").exits(2).says("no case");
}

#[test]
fn a_wrong_runtime_fails_with_the_rule_that_it_breaks() {
    let wrong = "--runtime w=reference:break=ticks-before-microtasks";
    let ran = project().run(&format!("{TEST} {wrong}")).exits(1);
    ran.says("ticks::first on w")
        .says("ticks-before-microtasks (documented)");
}

#[test]
fn a_wrong_list_fails_though_the_runtime_is_right() {
    let project = Project::new();
    project.write("cases/wrong.cjs", case("", r#""sync", "promise", "tick""#));
    let ran = project.run(&format!("{TEST} --runtime reference")).exits(1);
    ran.says("listed, but not legal")
        .says("legal, but not listed");
}

#[test]
fn an_unsupported_case_is_no_pass_and_a_broken_one_outranks_it() {
    let project = project();
    let test = format!("{TEST} --runtime reference");
    project.write("cases/spawn.cjs", "require('child_process').exec('x');");
    project.run(&test).exits(3).says("unsupported");
    project.write("cases/broken.cjs", "\nlet x = ;");
    project.run(&test).exits(2).says("broken.cjs:2:9");
}

#[test]
fn each_run_of_a_case_starts_in_an_empty_folder() {
    let project = Project::new();
    project.write(
        "cases/writes.cjs",
        "const fs = require('fs'); console.log(fs.existsSync('x')); fs.writeFileSync('x', '');",
    );
    let ran = project.run(&format!("{TEST} --runtime reference -v"));
    ran.exits(0).says("3 of 3 runs");
    assert!(!project.path("cases/x").exists());
}
