//! The built-in corpus is complete, and sharp enough to catch a loop with a broken rule.

use std::collections::BTreeSet;
use std::path::Path;

use loop_litmus_cases::{Case, Difference, embedded};
use loop_litmus_data::{Comparison, Limits, Profile, Rule};
use loop_litmus_reference::{Model, Program};

fn shows(case: &Case, rule: &Rule) -> bool {
    case.rules.iter().any(|shown| shown.name == rule.name)
}

fn model_in(folder: &Path, case: &Case, profile: &Profile) -> Model {
    let mut program = Program::from_source(case.path_in(folder), case.source.clone());
    program.module_type = case.module_type().unwrap_or(program.module_type);
    program.env.clone_from(&case.env);
    std::fs::write(&program.path, &program.source).unwrap();
    Model::new(program, profile.clone(), Comparison::default()).unwrap()
}

/// How the loop under `profile` differs from the case's list.
fn difference(case: &Case, profile: &Profile) -> Option<Difference> {
    let folder = tempfile::tempdir().unwrap();
    let mut model = model_in(folder.path(), case, profile);
    let limits = Limits {
        // One order more than the list has is enough to differ from it.
        max_orders: case.expected_for(profile).len() + 1,
        ..case.list_limits()
    };
    case.difference(profile, &model.explore(&limits))
}

/// Whether the case passes under `profile`, and fails once the rule is broken there.
fn catches(case: &Case, rule: &Rule, profile: &Profile) -> bool {
    let Some(broken) = rule.broken(profile) else {
        return false;
    };
    case.skip_reason(profile).is_none()
        && difference(case, &broken).is_some_and(|difference| difference.is_certain())
        && difference(case, profile).is_none()
}

#[test]
fn every_rule_has_a_case() {
    let cases = embedded();
    let unshown: Vec<_> = Rule::all()
        .filter(|rule| !cases.iter().any(|case| shows(case, rule)))
        .map(|rule| rule.name)
        .collect();
    assert!(unshown.is_empty(), "no case shows {unshown:?}");
}

#[test]
fn each_break_of_a_rule_fails_a_case_that_names_it() {
    let cases = embedded();
    let profiles = Profile::listed();
    let has_break = |rule: &&Rule| profiles.iter().any(|p| rule.broken(p).is_some());
    let is_caught = |rule: &Rule| {
        profiles.iter().rev().any(|profile| {
            let mut showing = cases.iter().filter(|case| shows(case, rule));
            showing.any(|case| catches(case, rule, profile))
        })
    };
    let (caught, missed): (Vec<_>, Vec<_>) = Rule::all()
        .filter(has_break)
        .partition(|rule| is_caught(rule));
    let missed: Vec<_> = missed.iter().map(|rule| rule.name).collect();
    assert!(missed.is_empty(), "no case catches a break of {missed:?}");
    assert!(!caught.is_empty());
}

#[test]
fn a_trace_prints_the_lines_of_its_order() {
    let profiles = [Profile::newest(), Profile::browsers()[0].clone()];
    let mut strayed = Vec::new();
    for case in embedded().iter().filter(|case| case.witnessed.is_none()) {
        let Some(profile) = profiles.iter().find(|p| case.skip_reason(p).is_none()) else {
            continue;
        };
        let folder = tempfile::tempdir().unwrap();
        let mut model = model_in(folder.path(), case, profile);
        let limits = Limits {
            max_orders: 1,
            ..case.list_limits()
        };
        for order in model.explore(&limits).orders {
            let printed = model.trace(&order).map(|trace| {
                trace
                    .steps
                    .into_iter()
                    .flat_map(|step| step.printed)
                    .collect::<Vec<_>>()
            });
            if printed.as_ref().ok() != Some(&order.lines) {
                strayed.push(format!("{}: {printed:?}", case.name));
            }
        }
    }
    assert!(strayed.is_empty(), "{strayed:#?}");
}

#[test]
fn every_case_names_its_rules_and_its_source() {
    for case in embedded() {
        // The rules are those of the Rust loop.
        let needs_none = case.witnessed.is_some();
        assert!(
            needs_none || !case.rules.is_empty(),
            "{} names no rule",
            case.name
        );
        assert!(case.origin.is_some(), "{} has no source", case.name);
    }
}

#[test]
fn every_case_lists_distinct_orders_for_each_node_that_can_run_it() {
    let profiles = Profile::nodes();
    for case in embedded().iter().filter(|case| case.witnessed.is_none()) {
        for profile in profiles.iter().filter(|p| case.skip_reason(p).is_none()) {
            let listed = case.expected_for(profile);
            let distinct: BTreeSet<_> = listed.iter().map(|o| (&o.lines, o.exit_code)).collect();
            let place = format!("{} under {}", case.name, profile.name);
            assert!(!listed.is_empty(), "{place} lists no order");
            assert_eq!(distinct.len(), listed.len(), "{place} repeats an order");
        }
    }
}

#[test]
fn names_are_unique() {
    for pair in embedded().windows(2) {
        assert_ne!(pair[0].name, pair[1].name);
    }
}

#[test]
fn a_difference_names_what_is_missing_and_what_is_not_listed() {
    let text = "/* litmus\nversion = 1\ntitle = 'wrong'\n\
        [[order]]\nlines = ['b', 'a']\nseen = ['nowhere']\n*/\n\
        console.log('a'); console.log('b');";
    let case = Case::parse("wrong.cjs".as_ref(), text).unwrap();
    assert_eq!(
        difference(&case, &Profile::newest()).unwrap().to_string(),
        "the case lists an order that the loop does not allow: [\"b\", \"a\"]\n\
         the loop allows an order that is not listed (stall 0 ms): [\"a\", \"b\"]"
    );
}

#[test]
fn an_unfinished_search_neither_equals_a_list_nor_refutes_it() {
    let text = "/* litmus\nversion = 1\ntitle = 'unmodelled'\n\
        [[order]]\nlines = ['a']\nseen = ['nowhere']\n*/\n\
        require('child_process').execSync('true'); console.log('a');";
    let case = Case::parse("unmodelled.cjs".as_ref(), text).unwrap();
    assert!(!difference(&case, &Profile::newest()).unwrap().is_certain());
}
