//! `junit.xml`: a suite for each runtime, and a test for each case. It fails when the gate does.

use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::plain_text;
use crate::text::{self, harmless};
use crate::{CaseResult, Cell, Level, Outcome, Report};

pub fn render(report: &Report) -> String {
    let mut junit = quick_junit::Report::new("loop-litmus");
    for runtime in &report.runtimes {
        let mut suite = TestSuite::new(harmless(&runtime.name));
        suite.add_property(("runtime", harmless(&runtime.description).as_str()));
        suite.add_property(("profile", harmless(&runtime.profile).as_str()));
        let cells = report.cells().filter(|(_, c)| c.runtime == runtime.name);
        suite.add_test_cases(cells.map(|(case, cell)| test_case(case, cell)));
        junit.add_test_suite(suite);
    }
    if !report.ran() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message("no case ran");
        let mut suite = TestSuite::new("loop-litmus");
        suite.add_test_case(TestCase::new("some case ran", status));
        junit.add_test_suite(suite);
    }
    junit.to_string().expect("writing to memory cannot fail")
}

fn test_case(case: &CaseResult, cell: &Cell) -> TestCase {
    let outcome = cell.outcome();
    let mut status = match (outcome, outcome.level()) {
        // JUnit has no expected failure; a skip is how pytest and others show one.
        (Outcome::Skipped | Outcome::Known | Outcome::Quirk, _) => TestCaseStatus::skipped(),
        (_, Level::Pass | Level::Warning) => TestCaseStatus::success(),
        (_, Level::Failure) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        (_, Level::NoVerdict | Level::Error) => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let details = format!("{}\n{}", harmless(&case.title), plain_text(cell));
    status
        .set_type(outcome.to_string())
        .set_message(format!("{outcome}: {}", text::gist(cell)))
        .set_description(&details);
    let mut test = TestCase::new(harmless(&case.name), status);
    test.set_classname(harmless(&format!("{}.{}", cell.runtime, case.topic)))
        .set_time(Duration::from_millis(cell.duration_ms));
    if outcome.level() == Level::Warning {
        test.set_system_out(details);
    }
    if let Some(path) = &case.path {
        test.extra.insert("file".into(), harmless(path).into());
    }
    test
}
