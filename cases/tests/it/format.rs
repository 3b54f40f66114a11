//! Reading and writing front matter.

use std::path::Path;

use loop_litmus_cases::{Case, Expected, embedded};
use loop_litmus_data::Profile;

const FULL: &str = r#"/* litmus
version = 1
title = "Größe"
rules = ["timer-drain-between"]
source = "a test"
needs = ["node", "queue-microtask"]
env.UV_THREADPOOL_SIZE = "1"
stall_ms = 9
live_stall_ms = 900
note = "a note"

[[order]]
on = ["node@..12"]
lines = ["old"]
exit_code = 3
seen = ["node@12"]

[[order]]
lines = ["any"]
argued = { rule = "sync-first", why = "a reason" }
*/
console.log('any');
"#;

fn parse(text: &str) -> Case {
    Case::parse(Path::new("topic/name.cjs"), text).unwrap()
}

fn error(text: &str) -> String {
    let error = Case::parse(Path::new("bad.cjs"), text).unwrap_err();
    error.to_string()
}

fn profile(name: &str) -> Profile {
    name.parse().unwrap()
}

/// All that the front matter says.
fn fields(case: &Case) -> String {
    let case = Case {
        source: String::new(),
        line: 1,
        ..case.clone()
    };
    format!("{case:?}")
}

#[test]
fn every_field_is_read() {
    let case = parse(FULL);
    assert_eq!((case.name.as_str(), case.topic()), ("topic::name", "topic"));
    assert_eq!(case.title, "Größe");
    assert_eq!(case.rules[0].name, "timer-drain-between");
    assert_eq!(case.origin.as_deref(), Some("a test"));
    assert_eq!(case.note.as_deref(), Some("a note"));
    assert_eq!(case.list_limits().max_stall_ms, Some(9));
    assert_eq!(case.live_limits().max_stall_ms, Some(900));
    assert_eq!(case.expected[0].exit_code, 3);
    assert_eq!(case.expected[1].argued.as_ref().unwrap().rule, "sync-first");
}

#[test]
fn a_profile_picks_its_orders_and_may_lack_a_feature() {
    let case = parse(FULL);
    assert_eq!(case.expected_for(&profile("node@12")).len(), 2);
    assert_eq!(case.expected_for(&profile("node@20"))[0].lines, ["any"]);
    assert_eq!(case.skip_reason(&profile("node@12")), None);
    assert_eq!(
        case.skip_reason(&profile("node@10")).unwrap(),
        "node@10 lacks queue-microtask"
    );
}

#[test]
fn a_case_keeps_its_file_name_and_environment() {
    let (folder, case) = (std::env::temp_dir(), parse(FULL));
    assert_eq!(case.path_in(&folder), folder.join("name.cjs"));
    assert_eq!(case.module_type(), None);
    assert_eq!(case.env["UV_THREADPOOL_SIZE"], "1");
}

#[test]
fn files_as_people_save_them_read_alike() {
    let saved = [
        (FULL.replace('\n', "\r\n"), 1),
        (format!("\u{feff}{FULL}"), 1),
        (format!("#!/usr/bin/env node\n{FULL}"), 2),
        (format!("\n\n{}", FULL.trim_end()), 3),
    ];
    for (text, line) in saved {
        let case = parse(&text);
        assert_eq!(fields(&case), fields(&parse(FULL)));
        assert_eq!(case.line, line);
    }
}

#[test]
fn a_file_without_front_matter_is_only_judged() {
    let case = parse("/* litmus paper turns red */\nconsole.log('a');");
    assert!(case.expected_for(&Profile::newest()).is_empty());
    assert_eq!(case.skip_reason(&Profile::newest()), None);
    assert_eq!(case.live_limits().max_stall_ms, None);
}

#[test]
fn each_fault_is_named_with_its_line() {
    let faults = [
        (
            "version = 1",
            "version = 4\nnew = 1",
            "2: this case has version 4",
        ),
        ("version = 1\n", "", "1: missing field `version`"),
        ("timer-drain-between", "nope", "4: there is no rule `nope`"),
        ("queue-microtask", "nope", "6: there is no feature `nope`"),
        ("stall_ms = 9\n", "stall = 9\n", "8: unknown field `stall`"),
        ("stall_ms = 9\n", "stall_ms = -9\n", "8: invalid value"),
        ("\"a note\"", "\"a note", "10: invalid basic string"),
        ("node@..12", "deno", "13: `deno` does not name profiles"),
        ("seen = [\"node@12\"]", "", "12: this order needs `seen`"),
        ("sync-first", "nope", "20: there is no rule `nope`"),
        ("*/", "", "1: the front matter has no closing"),
        (
            "/* litmus",
            "'use strict';\n/* litmus",
            "2: the front matter must come first",
        ),
    ];
    for (good, bad, message) in faults {
        let error = error(&FULL.replace(good, bad));
        assert!(error.starts_with(&format!("bad.cjs:{message}")), "{error}");
    }
}

#[test]
fn every_case_of_the_corpus_survives_being_written() {
    for case in embedded().into_iter().chain([parse(FULL)]) {
        let again = Case::parse(&case.path, &case.to_text()).unwrap();
        let name = case.name.clone();
        assert_eq!(fields(&Case { name, ..again }), fields(&case));
    }
}

#[test]
fn written_text_cannot_leave_its_string_or_its_comment() {
    let awkward = "*/ \\*/ \"\"\" '\n/* litmus\r\n\u{0}\u{7f}\u{2028}é";
    let mut case = Case::new(Path::new("found.cjs"), "run();\n".to_owned());
    case.title = awkward.to_owned();
    case.env.insert(awkward.to_owned(), awkward.to_owned());
    case.expected.push(Expected {
        lines: vec![awkward.to_owned()],
        seen: vec![awkward.to_owned()],
        ..Expected::default()
    });
    let text = case.to_text();
    assert_eq!(text.split_once("*/").unwrap().1, "\nrun();\n");
    let again = Case::parse(&case.path, &text).unwrap();
    assert_eq!(fields(&again), fields(&case));
}

#[test]
fn writing_keeps_a_shebang_first_and_replaces_old_front_matter() {
    let text = parse(&format!("#!/usr/bin/env node\n{FULL}")).to_text();
    assert!(text.starts_with("#!/usr/bin/env node\n/* litmus\n"));
    assert!(text.ends_with("*/\nconsole.log('any');\n"));
    assert_eq!(text.matches("/* litmus").count(), 1);
}

#[test]
fn an_opener_that_is_nearly_right_is_refused_by_name() {
    let refusal = |text: &str| {
        Case::parse(Path::new("a.cjs"), text)
            .unwrap_err()
            .to_string()
    };
    for opener in [
        "/** litmus",
        "/*litmus",
        "/* Litmus",
        "/*  litmus",
        "/*\tLITMUS:",
        "/*! loop-litmus",
        "// litmus",
        "/* litmus version = 1",
        "/**\n * litmus",
        "/* limtus",
        "/*",
    ] {
        let message = refusal(&format!("\n{}", FULL.replace("/* litmus", opener)));
        let named = format!("not with `{}`", opener.lines().next().unwrap());
        assert!(
            message.starts_with("a.cjs:2: ") && message.ends_with(&named),
            "{message}"
        );
    }
    assert!(refusal(&FULL.replace('\n', "\r")).ends_with("not CR"));
}
