//! A test that needs another before it, or is spoilt by one. Nothing is recorded of plain
//! assignments, so the line of the other test is found in its text: the first that uses a variable
//! of the file's which the failing test uses too.

use std::collections::HashSet;
use std::sync::LazyLock;

use loop_litmus_reports::hunt::{Explanation, Part, Site};
use regex::Regex;

use super::source::{read_source, site_at};
use super::thrown_at;
use crate::failures::Failure;
use crate::heard::Test;

/// What tests use without keeping anything in it.
const TOOLS: [&str; 10] = [
    "assert", "chai", "describe", "expect", "it", "path", "sleep", "strict", "suite", "test",
];
const GLOBAL_STATE: [&str; 3] = ["global", "globalThis", "process"];

/// Of a test that needs `other` before it, or else is spoilt by it.
pub fn explain_order(failure: &Failure, other: &Test, is_needed: bool) -> Explanation {
    let title = other.title().unwrap_or_default();
    let (when, left, wanted, advice) = if is_needed {
        (
            format!("\"{title}\" has not run before it"),
            "that test sets this up",
            "this counts on it",
            "Set up what the test needs in the test itself, or in a hook before each.",
        )
    } else {
        (
            format!("\"{title}\" runs before it"),
            "that test leaves this behind",
            "this is spoilt by it",
            "Give each test state of its own, or put it back in a hook after each.",
        )
    };
    let theirs = shared_line(other, &failure.test).map(|site| (site, left));
    let own = thrown_at(failure).map(|site| (site, wanted));
    let noted = |(site, note): (Site, &str)| Site {
        note: note.to_owned(),
        ..site
    };
    Explanation {
        when: vec![when],
        sites: theirs.into_iter().chain(own).map(noted).collect(),
        advice: Some(advice.to_owned()),
        ..Explanation::default()
    }
}

fn shared_line(other: &Test, failing: &Test) -> Option<Site> {
    let file = other.file.as_deref()?;
    let own_text = failing
        .file
        .as_deref()
        .and_then(read_source)
        .unwrap_or_default();
    let line = line_sharing(&read_source(file)?, other, &own_text, failing)?;
    Some(site_at(file, line, Part::Cause))
}

/// With nothing in common, it is the line that declares the other test.
fn line_sharing(text: &str, other: &Test, own_text: &str, failing: &Test) -> Option<u32> {
    let theirs = body_of(text, other)?;
    let own = body_of(own_text, failing).unwrap_or_default();
    let wanted: HashSet<&str> = own.iter().flat_map(|(_, line)| variables(line)).collect();
    let local: HashSet<&str> = theirs.iter().flat_map(|(_, line)| declared(line)).collect();
    let outer: HashSet<&str> = text
        .lines()
        .flat_map(declared)
        .chain(GLOBAL_STATE)
        .collect();
    let is_shared = |name: &str| {
        wanted.contains(name)
            && outer.contains(name)
            && !local.contains(name)
            && !TOOLS.contains(&name)
    };
    let shared = theirs
        .iter()
        .find(|(_, line)| variables(line).any(is_shared));
    shared.or(theirs.first()).map(|(number, _)| *number)
}

/// The numbered lines from a test's title to the last that is indented further.
fn body_of<'a>(text: &'a str, test: &Test) -> Option<Vec<(u32, &'a str)>> {
    let title = test.name.as_deref()?.rsplit(" > ").next()?;
    let quoted = ['\'', '"', '`'].map(|quote| format!("{quote}{title}{quote}"));
    let lines: Vec<(u32, &str)> = (1..).zip(text.lines()).collect();
    let has_title = |place: &usize| quoted.iter().any(|title| lines[*place].1.contains(title));
    let first = (0..lines.len())
        .filter(has_title)
        .nth(test.ordinal as usize)?;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_inside =
        |(_, line): &&(u32, &str)| line.trim().is_empty() || indent(line) > indent(lines[first].1);
    let length = lines[first + 1..].iter().take_while(is_inside).count();
    Some(lines[first..=first + length].to_vec())
}

/// The names in a line, but for properties and what is in strings.
fn variables(line: &str) -> impl Iterator<Item = &str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"'[^']*'|"[^"]*"|//.*|\.[\w$]+|([\w$]+)"#).expect("the pattern is valid")
    });
    TOKEN
        .captures_iter(line)
        .filter_map(|found| Some(found.get(1)?.as_str()))
}

fn declared(line: &str) -> impl Iterator<Item = &str> {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\b(?:const|let|var|import|function)\s+([^=(;]*)")
            .expect("the pattern is valid")
    });
    let lists = NAMES.captures_iter(line).filter_map(|found| found.get(1));
    lists.flat_map(|names| variables(names.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_other_tests_line_is_the_first_that_uses_what_they_share() {
        let text = "\
const assert = require('assert');
let cache = {};
it('fills the cache', () => {
  const key = 'cache';
  assert.ok(key);
  cache[key] = 1;
});
it('reads', () => {
  const key = 'a';
  assert.ok(cache[key]);
});";
        let test = |name: &str| Test {
            name: Some(name.to_owned()),
            ..Test::default()
        };
        assert_eq!(
            line_sharing(text, &test("s > fills the cache"), text, &test("reads")),
            Some(6)
        );
    }
}
