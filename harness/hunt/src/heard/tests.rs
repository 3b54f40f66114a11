use serde_json::{Value, json};

use super::*;

/// Each entry comes a millisecond after the one before.
pub fn journal(process: u32, events: impl IntoIterator<Item = Value>) -> Journal {
    let entry = |(place, mut event): (usize, Value)| {
        event["time"] = json!(place * 1000);
        serde_json::from_value(event).unwrap()
    };
    Journal {
        process,
        thread: 0,
        entries: events.into_iter().enumerate().map(entry).collect(),
    }
}

pub fn named(name: &str) -> Value {
    let (file, name) = name.split_once(':').unwrap_or(("/a.js", name));
    json!({ "file": file, "name": name })
}

pub fn begin(name: &str, scope: u32) -> Value {
    json!({ "event": "begin", "test": named(name), "scope": scope })
}

pub fn end(name: &str, outcome: &str) -> Value {
    json!({ "event": "end", "test": named(name), "outcome": outcome })
}

fn fail(name: &str) -> Value {
    json!({ "event": "fail", "test": named(name), "thrown": { "message": "no", "stack": "" } })
}

fn failed(heard: &Heard) -> Vec<String> {
    let titles = heard.failures.iter().map(|failure| failure.test.title());
    titles.map(Option::unwrap_or_default).collect()
}

#[test]
fn only_a_failure_that_a_retry_hid_outlives_a_clean_exit() {
    let retry = json!({ "event": "retry", "test": named("hidden") });
    let first = [begin("hidden", 1), fail("hidden"), end("hidden", "failed")];
    let second = [
        retry,
        begin("hidden", 3),
        end("hidden", "passed"),
        fail("overheard"),
    ];
    let journals = [journal(1, first.into_iter().chain(second))];
    let heard = Heard::from_parts(&journals, &Ending::Exited(0), "");
    assert_eq!(failed(&heard), ["hidden"]);
    assert!(heard.failures[0].was_retried);
    assert_eq!(heard.tests[0].outcome, Outcome::Passed);
}

#[test]
fn a_hang_is_that_of_the_concurrent_test_that_did_not_end() {
    let journals = [journal(
        1,
        [begin("stuck", 1), begin("last", 3), end("last", "passed")],
    )];
    let heard = Heard::from_parts(&journals, &Ending::Hung, "");
    assert_eq!(failed(&heard), ["stuck"]);
    assert_eq!(heard.scopes[&3].sharers[0].name.as_deref(), Some("stuck"));
}

#[test]
fn a_runner_that_a_test_starts_is_not_heard() {
    let inner = json!({ "event": "open", "runner": "mocha", "ancestors": [7, 1] });
    let journals = [
        journal(
            1,
            [begin("outer", 1), fail("outer"), end("outer", "failed")],
        ),
        journal(8, [inner, begin("fixture", 3), fail("fixture")]),
    ];
    let heard = Heard::from_parts(&journals, &Ending::Exited(1), "");
    assert_eq!((failed(&heard), heard.ran()), (vec!["outer".to_owned()], 1));
}

#[test]
fn a_file_that_ran_unheard_is_named() {
    let ran = |file| json!({ "event": "end_file", "runner": "jest", "file": file });
    let journals = [journal(
        1,
        [
            begin("t", 1),
            end("t", "passed"),
            ran("/a.js"),
            ran("/b.js"),
        ],
    )];
    let heard = Heard::from_parts(&journals, &Ending::Exited(0), "");
    let files: Vec<&str> = heard.unheard.iter().map(|one| one.file.as_str()).collect();
    assert_eq!(files, ["/b.js"]);
}

#[test]
fn a_hang_after_a_failure_is_not_a_second_failure() {
    let journals = [journal(1, [begin("t", 1), fail("t"), end("t", "failed")])];
    let heard = Heard::from_parts(&journals, &Ending::Hung, "");
    assert_eq!(failed(&heard), ["t"]);
}
