//! The gate's exit codes, with shell scripts as deliberately wrong runtimes.

use crate::support::{Project, QUEUES, Ran};

const RIGHT: &str = r"printf 'sync\ntick\npromise\n'";
const SWAPPED: &str = r"printf 'sync\npromise\ntick\n'";
const LOSSY: &str = r"printf 'sync\ntick\n'";

/// A project with one case.
fn project() -> Project {
    let project = Project::new();
    project.write("cases/queues/one.cjs", QUEUES);
    project
}

fn test(project: &Project, script: &str, options: &str) -> Ran {
    let runtime = project.fake_runtime("fake", script);
    project.run(&format!("test --cases cases --runtime {runtime} {options}"))
}

fn gate(project: &Project, script: &str) -> Ran {
    test(project, script, "--baseline known.toml")
}

fn update(project: &Project, script: &str, options: &str) -> Ran {
    let options = format!("--baseline known.toml --update-baseline {options}");
    test(project, script, &options).exits(0)
}

/// Runs `odd` in the runs that a shell test of their number, `$n`, picks, and `usual` otherwise.
fn sometimes(project: &Project, condition: &str, odd: &str, usual: &str) -> String {
    let tally = crate::support::quoted(&project.write("tally", ""));
    format!("echo >>{tally}; n=$(wc -l <{tally}); if [ {condition} ]; then {odd}; else {usual}; fi")
}

#[test]
fn a_failure_is_new_then_known_then_different_then_fixed() {
    let project = project();
    update(&project, RIGHT, "");
    gate(&project, RIGHT).exits(0);
    gate(&project, SWAPPED).exits(1).says("violation");

    update(&project, SWAPPED, "").says("1 added");
    assert!(
        project
            .read("known.toml")
            .contains("ticks-before-microtasks: a tick runs after")
    );
    gate(&project, SWAPPED).exits(0).says("1 known");
    gate(&project, LOSSY).exits(1).says("fails differently");
    gate(&project, &format!("{SWAPPED}; exit 4"))
        .exits(1)
        .says("fails differently");
    gate(&project, RIGHT).exits(1).says("now passes");

    update(&project, RIGHT, "").says("1 removed");
    gate(&project, RIGHT).exits(0);
}

#[test]
fn an_update_finds_an_intermittent_failure_which_may_then_pass() {
    let project = project();
    update(
        &project,
        &sometimes(&project, "$n -eq 15", SWAPPED, RIGHT),
        "",
    );
    assert!(project.read("known.toml").contains("intermittent = true"));
    gate(&project, RIGHT).exits(0);
    gate(&project, SWAPPED).exits(0);
    gate(&project, LOSSY).exits(1);
}

#[test]
fn a_change_counts_only_if_it_comes_back() {
    let project = project();
    update(&project, RIGHT, "");
    gate(&project, &sometimes(&project, "$n -eq 1", SWAPPED, RIGHT))
        .exits(0)
        .says("unconfirmed");
    gate(
        &project,
        &sometimes(&project, "$((n % 3)) -eq 0", SWAPPED, RIGHT),
    )
    .exits(1);
    update(&project, SWAPPED, "");
    gate(&project, &sometimes(&project, "$n -le 5", RIGHT, SWAPPED)).exits(0);
}

#[test]
fn a_lack_of_verdict_passes_only_when_it_is_known() {
    let project = project();
    update(&project, RIGHT, "");
    project.write(
        "cases/queues/one.cjs",
        "require('child_process').execSync('uname');",
    );
    gate(&project, RIGHT).exits(3);
    update(&project, RIGHT, "");
    gate(&project, RIGHT).exits(0).says("1 known");
    project.write("cases/queues/one.cjs", QUEUES);
    gate(&project, RIGHT).exits(1).says("now passes");
}

#[test]
fn the_baseline_pins_the_profile() {
    let project = project();
    update(&project, RIGHT, "--profile node@12");
    gate(&project, RIGHT).exits(0).says("node@12");
    test(&project, RIGHT, "--baseline known.toml --profile node@24")
        .exits(2)
        .says("pins `fake` to node@12");
    update(&project, RIGHT, "").says("node@12");
    update(&project, RIGHT, "--profile node@24");
    gate(&project, RIGHT).exits(0).says("node@24");
}

#[test]
fn an_update_leaves_alone_what_a_filter_or_a_shard_skipped() {
    let project = project();
    project.write("cases/queues/two.cjs", QUEUES);
    for part in ["one", "--shard 1/2"] {
        update(&project, SWAPPED, "");
        update(&project, RIGHT, part);
        let text = project.read("known.toml");
        assert!(
            !text.contains("queues::one") && text.contains("queues::two"),
            "{text}"
        );
    }
}

#[test]
fn documented_only_makes_a_quirk_a_warning() {
    let project = project();
    let quirk = "Promise.resolve().then(() => process.nextTick(() => console.log('tick')));
                 Promise.resolve().then(() => console.log('promise'));";
    test(&project, SWAPPED, "--documented-only").exits(1);
    project.write("cases/queues/one.cjs", quirk);
    let wrong = r"printf 'tick\npromise\n'";
    test(&project, wrong, "").exits(1);
    test(&project, wrong, "--documented-only")
        .exits(0)
        .says("quirk");
}

#[test]
fn an_order_unlike_nodes_fails_only_when_asked() {
    let project = project();
    let timers = "setTimeout(() => console.log('a'), 50); setTimeout(() => console.log('b'), 10);";
    project.write("cases/queues/one.cjs", timers);
    let stalled = r"printf 'a\nb\n'";
    test(&project, stalled, "--virtual-time --max-stall 100")
        .exits(0)
        .says("unlike Node");
    test(
        &project,
        stalled,
        "--virtual-time --max-stall 100 --deny-unlike-node",
    )
    .exits(1);
}

#[test]
fn a_run_in_which_no_case_ran_fails_and_writes_no_baseline() {
    let project = project();
    let front_matter = "/* litmus\nversion = 1\ntitle = 'x'\nneeds = ['fs']\n*/\n";
    project.write("cases/queues/one.cjs", format!("{front_matter}{QUEUES}"));
    let options = "--without fs --baseline known.toml --update-baseline --report out";
    test(&project, RIGHT, options).exits(2).says("no case ran");
    assert!(!project.path("known.toml").exists());
    project.run("report out").exits(2).says("no case ran");
}

#[test]
fn a_corrupt_newer_or_missing_baseline_is_an_error_and_stays_as_it_was() {
    let project = project();
    gate(&project, RIGHT)
        .exits(2)
        .says("cannot read known.toml");
    for (text, cause) in [
        ("version = 1\n[oops", "line 2"),
        ("version = 7", "newer release"),
    ] {
        project.write("known.toml", text);
        test(&project, SWAPPED, "--baseline known.toml --update-baseline")
            .exits(2)
            .says(cause);
        assert_eq!(project.read("known.toml"), text);
    }
}

#[test]
fn shards_merge_into_the_whole_run_and_keep_the_gates_word() {
    let project = project();
    project.write("cases/queues/two.cjs", QUEUES);
    update(&project, SWAPPED, "one");
    test(
        &project,
        SWAPPED,
        "--baseline known.toml --shard 1/2 --report a",
    )
    .exits(0);
    test(
        &project,
        SWAPPED,
        "--baseline known.toml --shard 2/2 --report b",
    )
    .exits(1);
    project
        .run("report a/report.json")
        .exits(0)
        .says("shard 1 of 2");
    let merged = project.run("report a b --report all").exits(1);
    merged
        .says("1 violation, 1 known")
        .never_says("part of a run");
    assert!(project.read("all/junit.xml").contains(r#"failures="1""#));
}

#[test]
fn two_runs_compare_as_fixed_or_broken() {
    let project = project();
    test(&project, SWAPPED, "--report bad").exits(1);
    project.write("good.json", test(&project, RIGHT, "--json").exits(0).stdout);
    project
        .run("report --compare bad good.json")
        .exits(0)
        .says("0 broken, 1 fixed");
    let broken = project
        .run("report --compare good.json bad --json --report both")
        .exits(1);
    assert_eq!(broken.json()["cases"][0]["change"], "broken");
    assert!(
        project
            .read("both/comparison.md")
            .contains("## broken: ticks-before-microtasks (1)")
    );

    project.write("newer.json", r#"{"version": 2}"#);
    project
        .run("report newer.json")
        .exits(2)
        .says("format version 2");
    project.write("cut.json", &project.read("good.json")[..200]);
    project
        .run("report cut.json")
        .exits(2)
        .says("cut.json is not a valid report");
}

#[test]
fn the_action_passes_on_its_inputs_the_summary_and_the_exit_code() {
    let project = project();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../.github/action/test.sh");
    let binaries = std::path::Path::new(env!("CARGO_BIN_EXE_loop-litmus"))
        .parent()
        .unwrap();
    let mut action = std::process::Command::new("bash");
    action.arg(script).current_dir(project.path("")).envs([
        (
            "INPUT_RUNTIME",
            "reference\nbad=reference:break=ticks-before-microtasks\n",
        ),
        ("INPUT_CASES", "cases"),
        ("INPUT_ARGS", "--runs\n1"),
        ("INPUT_REPORT", "my $(report)"),
        ("GITHUB_ACTIONS", "true"),
        ("GITHUB_STEP_SUMMARY", "summary"),
        ("GITHUB_OUTPUT", "outputs"),
        (
            "PATH",
            &format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()),
        ),
    ]);
    Ran::of(&mut action)
        .exits(1)
        .says("::error file=cases/queues/one.cjs,line=1,");
    assert_eq!(
        project.read("summary"),
        project.read("my $(report)/summary.md")
    );
    assert_eq!(project.read("outputs"), "exit-code=1\n");
}

#[test]
fn fuzz_looks_past_the_causes_in_a_baseline_and_no_others() {
    let project = Project::new();
    let fuzz = |rule: &str, options: &str| {
        project.run(&format!(
            "fuzz --runtime wrong=reference:break={rule} --profile node@20 --seed 1 --programs 30 \
             --features ticks,microtasks,immediates {options}"
        ))
    };
    let known = "ticks-before-microtasks";
    fuzz(known, "--report out").exits(1);
    project.run("report out").exits(1).says(known);
    fuzz(known, "--baseline known.toml --update-baseline").exits(0);
    assert!(project.read("known.toml").contains(known));
    fuzz(known, "--baseline known.toml")
        .exits(0)
        .says("known: ");
    fuzz("immediates-in-order", "--baseline known.toml").exits(1);
    fuzz("microtasks-run-out", "--documented-only --fail-fast")
        .exits(0)
        .says("quirk")
        .never_says("could be sorted by cause")
        .says("30 programs");
}
