use std::path::Path;

use loop_litmus_reports::{Baseline, Output, Policy, Report, Status};

use crate::samples::*;

/// The file after an update.
fn updated(text: &str, report: &Report) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("known.toml");
    std::fs::write(&path, text).unwrap();
    let mut baseline = Baseline::load_or_empty(&path).unwrap();
    baseline.update(report, Policy::default()).unwrap();
    baseline.save().unwrap();
    std::fs::read_to_string(path).unwrap()
}

const EDITED: &str = r#"# Ours.
version = 1

[runtimes.bun]
profile = "node@20" # until we move on

# Not run here.
[runtimes.bun.cases.z]
reason = "elsewhere"
no_verdict = true

# Tracked in the tracker.
[runtimes.bun.cases.m]
reason = 'my words' # and an aside
outputs = [
  # the usual one
  { lines = ["a", "c", "b"] },
]

[runtimes.bun.cases.fixed]
reason = "gone"
outputs = [{ lines = ["c"] }]
"#;

fn later_run() -> Report {
    let varied = [wrong("a c b"), wrong("b a c"), legal()];
    report(
        "bun",
        &[("m", &varied), ("fixed", &[legal()]), ("a", &[unjudged()])],
    )
}

#[test]
fn an_update_sorts_and_keeps_reasons_comments_and_cases_that_did_not_run() {
    let expected = r#"# Ours.
version = 1

[runtimes.bun]
profile = "node@20" # until we move on

[runtimes.bun.cases.a]
reason = "inconclusive: the budget ran out"
no_verdict = true

# Tracked in the tracker.
[runtimes.bun.cases.m]
reason = 'my words' # and an aside
outputs = [
  # the usual one
  { lines = ["a", "c", "b"] },
  { lines = ["b", "a", "c"] },
]
intermittent = true

# Not run here.
[runtimes.bun.cases.z]
reason = "elsewhere"
no_verdict = true
"#;
    assert_eq!(updated(EDITED, &later_run()), expected);
    assert_eq!(updated(expected, &later_run()), expected);
}

#[test]
fn a_file_from_windows_is_updated_alike_and_keeps_its_line_ends() {
    let saved = format!("\u{feff}{}", EDITED.trim_end().replace('\n', "\r\n"));
    let expected = updated(EDITED, &later_run()).replace('\n', "\r\n");
    assert_eq!(updated(&saved, &later_run()), format!("\u{feff}{expected}"));
}

#[test]
fn other_ways_to_write_the_same_toml_can_be_updated() {
    for entry in [
        "cases = { m = { reason = 'mine', outputs = [{ lines = ['a', 'c', 'b'] }] } }",
        "cases.m.reason = 'mine'\ncases.m.outputs = [{ lines = ['a', 'c', 'b'] }]",
        "[runtimes.bun.cases.m]\nreason = 'mine'\n[[runtimes.bun.cases.m.outputs]]\nlines = ['a', 'c', 'b']",
    ] {
        let text = updated(&format!("{HEAD}{entry}\n"), &later_run());
        let table: toml::Table = text.parse().unwrap();
        let case = &table["runtimes"]["bun"]["cases"]["m"];
        assert_eq!(case["reason"].as_str(), Some("mine"), "{text}");
        assert_eq!(case["outputs"].as_array().unwrap().len(), 2, "{text}");
    }
}

#[test]
fn the_text_does_not_depend_on_the_order_of_results() {
    let (one, other) = (wrong("a c b"), wrong("b a c"));
    let forward = report(
        "bun",
        &[("x", &[one.clone(), other.clone()]), ("y", &[unjudged()])],
    );
    let backward = report("bun", &[("y", &[unjudged()]), ("x", &[other, one])]);
    assert_eq!(updated("", &forward), updated("", &backward));
}

#[test]
fn a_wholly_new_failure_replaces_the_old_one() {
    let text = updated(EDITED, &report("bun", &[("m", &[wrong("c")])]));
    assert!(
        text.contains("'my words'") && !text.contains(r#"["a", "c", "b"]"#),
        "{text}"
    );
}

#[test]
fn a_skip_an_error_and_an_unseen_intermittent_failure_change_nothing() {
    let before = updated(EDITED, &later_run());
    let nothing: &[Output] = &[];
    let mut run = report(
        "bun",
        &[("m", &[legal()]), ("a", nothing), ("z", &[legal()])],
    );
    run.cases[1].cells[0].skipped = Some("needs fs".to_owned());
    run.cases[2].cells[0].error = Some("cannot start".to_owned());
    assert_eq!(run.worst_status(), Status::Error);
    assert_eq!(updated(&before, &run), before);
}

#[test]
fn awkward_names_and_lines_survive_the_file() {
    let name = "a.\"b\"::[c]\n#";
    let run = report(
        "cmd:sh x.sh {}",
        &[(name, &[wrong("\"\"\" \\ \u{1b}[2J é")])],
    );
    let mut baseline = Baseline::parse(Path::new("x"), updated("", &run)).unwrap();
    assert_eq!(baseline.cases("cmd:sh x.sh {}").collect::<Vec<_>>(), [name]);
    assert_eq!(
        baseline.update(&run, Policy::default()).unwrap(),
        Default::default()
    );
}

#[test]
fn a_fuzzer_adds_each_cause_once() {
    let run = report("bun", &[("x", &[wrong("c")]), ("y", &[wrong("b")])]);
    let mut baseline = baseline("");
    let update = baseline.add_causes(&run, Policy::default()).unwrap();
    assert_eq!(update.added.len(), 1);
    let causes = baseline.causes("bun").unwrap();
    assert_eq!(
        Vec::from_iter(causes.iter().map(ToString::to_string)),
        [DOCUMENTED]
    );
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (text, cause) in [
        ("version = 2\nnovel = true".to_owned(), "format version 2"),
        ("[runtimes]".to_owned(), "missing field `version`"),
        (format!("{HEAD}<<<<<<< HEAD"), "line 5"),
        (HEAD.replace("node@20", "deno@2"), "not a profile"),
        (
            format!("{HEAD}cases.x.no_verdict = true"),
            "missing field `reason`",
        ),
        (
            format!("{HEAD}cases.x = {{ reason = '', flaky = true }}"),
            "unknown field `flaky`",
        ),
    ] {
        let error = Baseline::parse(Path::new("known.toml"), text)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("known.toml") && error.contains(cause),
            "{error}"
        );
    }
}
