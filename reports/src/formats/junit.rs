//! `junit.xml`: a suite for each runtime, and a test for each case. It fails when the gate does.
//!
//! It has only what the strictest reader allows, which is the schema of Jenkins's xUnit plugin.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::plain::plain_text;
use crate::text::{self, harmless};
use crate::{CaseResult, Cell, Level, Outcome, Report, RuntimeInfo};

type Xml = Writer<Vec<u8>>;

pub(crate) struct Suite {
    pub name: String,
    pub properties: Vec<(&'static str, String)>,
    pub tests: Vec<Test>,
}

#[derive(Default)]
pub(crate) struct Test {
    pub name: String,
    pub class: String,
    pub duration_ms: u64,
    /// The element that holds `details`. None for a plain pass.
    pub element: Option<&'static str>,
    pub kind: String,
    pub message: String,
    pub details: String,
}

pub fn render(report: &Report) -> String {
    let mut suites: Vec<Suite> = report.runtimes.iter().map(|r| suite(report, r)).collect();
    if !report.ran() {
        suites.push(nothing_ran());
    }
    render_suites(&suites)
}

pub(crate) fn render_suites(suites: &[Suite]) -> String {
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    write_suites(&mut xml, suites).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&xml.into_inner()).into_owned() + "\n"
}

fn suite(report: &Report, runtime: &RuntimeInfo) -> Suite {
    let cells = report.cells().filter(|(_, c)| c.runtime == runtime.name);
    Suite {
        name: harmless(&runtime.name),
        properties: vec![
            ("runtime", harmless(&runtime.description)),
            ("profile", harmless(&runtime.profile)),
        ],
        tests: cells.map(|(case, cell)| test(case, cell)).collect(),
    }
}

fn nothing_ran() -> Suite {
    let test = Test {
        name: "some case ran".to_owned(),
        class: "loop-litmus".to_owned(),
        element: Some("error"),
        kind: Outcome::Error.to_string(),
        message: "no case ran".to_owned(),
        ..Test::default()
    };
    Suite {
        name: "loop-litmus".to_owned(),
        properties: Vec::new(),
        tests: vec![test],
    }
}

fn test(case: &CaseResult, cell: &Cell) -> Test {
    let outcome = cell.outcome();
    let place = (case.path.iter()).map(|path| format!("{}:{}\n", harmless(path), case.line.max(1)));
    Test {
        name: harmless(&case.name),
        class: harmless(&format!("{}.{}", cell.runtime, case.topic)),
        duration_ms: cell.duration_ms,
        element: match (outcome, outcome.level()) {
            // JUnit has no expected failure; a skip is how pytest and others show one.
            (Outcome::Skipped | Outcome::Known | Outcome::Quirk, _) => Some("skipped"),
            (_, Level::Pass) => None,
            (_, Level::Warning) => Some("system-out"),
            (_, Level::Failure) => Some("failure"),
            (_, Level::NoVerdict | Level::Error) => Some("error"),
        },
        kind: outcome.to_string(),
        message: format!("{outcome}: {}", text::gist(cell)),
        details: place.collect::<String>() + &harmless(&case.title) + "\n" + &plain_text(cell),
    }
}

fn write_suites(xml: &mut Xml, suites: &[Suite]) -> io::Result<()> {
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = totals(suites.iter().flat_map(|suite| &suite.tests));
    xml.create_element("testsuites")
        .with_attribute(("name", "loop-litmus"))
        .with_attributes(borrowed(&totals))
        .write_inner_content(|xml| suites.iter().try_for_each(|suite| write_suite(xml, suite)))?;
    Ok(())
}

fn write_suite(xml: &mut Xml, suite: &Suite) -> io::Result<()> {
    let write_properties = |xml: &mut Xml| {
        borrowed(&suite.properties).try_for_each(|(name, value)| {
            let property = xml.create_element("property");
            let property = property.with_attributes([("name", name), ("value", value)]);
            property.write_empty().map(drop)
        })
    };
    xml.create_element("testsuite")
        .with_attribute(("name", suite.name.as_str()))
        .with_attributes(borrowed(&totals(suite.tests.iter())))
        .with_attribute(("skipped", count(suite.tests.iter(), "skipped").as_str()))
        .write_inner_content(|xml| {
            xml.create_element("properties")
                .write_inner_content(write_properties)?;
            suite
                .tests
                .iter()
                .try_for_each(|test| write_test(xml, test))
        })?;
    Ok(())
}

fn write_test(xml: &mut Xml, test: &Test) -> io::Result<()> {
    let testcase = xml.create_element("testcase").with_attributes([
        ("name", test.name.as_str()),
        ("classname", test.class.as_str()),
        ("time", seconds(test.duration_ms).as_str()),
    ]);
    let Some(element) = test.element else {
        return testcase.write_empty().map(drop);
    };
    let status = [("type", test.kind.as_str()), ("message", &test.message)];
    testcase.write_inner_content(|xml| {
        xml.create_element(element)
            .with_attributes(status.into_iter().filter(|_| element != "system-out"))
            .write_text_content(BytesText::new(&test.details))
            .map(drop)
    })?;
    Ok(())
}

fn totals<'a>(tests: impl Iterator<Item = &'a Test> + Clone) -> [(&'static str, String); 4] {
    let duration_ms = tests.clone().map(|test| test.duration_ms);
    [
        ("tests", tests.clone().count().to_string()),
        ("failures", count(tests.clone(), "failure")),
        ("errors", count(tests, "error")),
        ("time", seconds(duration_ms.fold(0, u64::saturating_add))),
    ]
}

fn count<'a>(tests: impl Iterator<Item = &'a Test>, element: &str) -> String {
    let such = tests.filter(|test| test.element == Some(element));
    such.count().to_string()
}

fn seconds(ms: u64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000)
}

fn borrowed<'a>(pairs: &'a [(&'a str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    pairs.iter().map(|(name, value)| (*name, value.as_str()))
}
