//! Narrows any command to some of its tests, or runs them in another order.
//!
//! The command stays as it is: the adapters read the selection (`preload/runners/selection.cjs`).

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use loop_litmus_process::{Error, Result};
use serde::Serialize;

use super::events::Name;
use super::heard::{Heard, Outcome, Ran, Scope, Test};

/// By default it is everything, as written. It lists what is left out, so a test whose name
/// changes from run to run is never lost.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Selection {
    files: BTreeSet<String>,
    tests: Vec<String>,
    /// The scopes that each test's body and hooks had in the full run, in order.
    scopes: BTreeMap<String, Vec<u32>>,
    order: u32,
}

impl Selection {
    /// Keeps these tests, hooks or files of a full run, and the tests that ran at the same time in
    /// their thread. Each keeps its scope, so a schedule means the same here as in the full run.
    pub fn of(wanted: &[Test], full: &Heard) -> Self {
        let is_all = wanted.len() >= full.tests.len() && {
            let wanted: HashSet<&Test> = wanted.iter().collect();
            !wanted.is_empty() && full.tests.iter().all(|ran| wanted.contains(&ran.test))
        };
        if is_all || wanted.contains(&Test::default()) {
            return Self::default();
        }
        let kept = with_sharers(&tests_for(wanted, full), full);
        let (kept_tests, left_out): (Vec<&Ran>, Vec<&Ran>) =
            full.tests.iter().partition(|ran| kept.contains(&ran.test));
        let mut files = full.files.clone();
        for file in kept_tests.iter().filter_map(|ran| ran.entry()) {
            files.remove(file);
        }
        files.retain(|file| !wanted.contains(&whole_file(file)));
        let mut scopes: Vec<(&u32, &Scope)> = full.scopes.iter().collect();
        scopes.retain(|(_, scope)| scope.suite.is_some() || kept.contains(&scope.owner));
        scopes.sort_by_key(|(_, scope)| scope.began);
        let mut selection = Self {
            files,
            tests: left_out.iter().map(|ran| key_of(&ran.named)).collect(),
            ..Self::default()
        };
        for (key, scope) in scopes {
            let hook = scope.hook.as_deref().unwrap_or("");
            let part = format!("{}\n{hook}", key_of(&scope.named));
            selection.scopes.entry(part).or_default().push(*key);
        }
        selection
    }

    /// A test alone, its file, and everything, as far as those differ.
    pub fn around(test: &Test, full: &Heard) -> Vec<Self> {
        let all = full.tests.iter().map(|ran| &ran.test).chain([test]);
        let file: Vec<Test> = all.filter(|one| one.file == test.file).cloned().collect();
        let mut stages = vec![
            Self::of(std::slice::from_ref(test), full),
            Self::of(&file, full),
            Self::default(),
        ];
        stages.dedup();
        stages
    }

    /// 0 is as written, 1 is reversed, and any other number shuffles the tests of each suite. The
    /// order of two tests depends on that number alone.
    pub fn in_order(self, order: u32) -> Self {
        Self { order, ..self }
    }

    pub(super) fn write_to(&self, run_folder: &Path) -> Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        let json = serde_json::to_vec(self).expect("a selection has only string keys");
        fs::write(run_folder.join("selection.json"), json).map_err(Error::io("select tests"))
    }
}

fn key_of(named: &Name) -> String {
    let text = |part: &Option<String>| part.clone().unwrap_or_default();
    format!(
        "{}\n{}\n{}",
        text(&named.file),
        text(&named.name),
        named.ordinal
    )
}

fn whole_file(path: &str) -> Test {
    Test::from(&Name {
        file: Some(path.to_owned()),
        ..Name::default()
    })
}

/// A file stands for its tests, and so does a suite's hook, since it runs only if one of them does.
fn tests_for<'a>(wanted: &'a [Test], full: &'a Heard) -> HashSet<&'a Test> {
    let mut tests: HashSet<&Test> = wanted.iter().collect();
    for file in wanted.iter().filter(|one| one.name.is_none()) {
        let is_in = |ran: &&Ran| ran.entry().is_some_and(|entry| whole_file(entry) == *file);
        tests.extend(full.tests.iter().filter(is_in).map(|ran| &ran.test));
    }
    for scope in full.scopes.values() {
        let Some(suite) = scope
            .suite
            .as_ref()
            .filter(|_| wanted.contains(&scope.owner))
        else {
            continue;
        };
        let prefix = format!("{suite} > ");
        let is_below = |ran: &&Ran| {
            let name = ran.test.name.as_deref().unwrap_or("");
            ran.outcome != Outcome::Skipped
                && (scope.owner.file.is_none() || ran.test.file == scope.owner.file)
                && (suite.is_empty() || name.starts_with(&prefix))
        };
        // What comes before them all needs only one.
        let is_before = scope
            .hook
            .as_ref()
            .is_some_and(|hook| hook.contains("before"));
        let needed = if is_before { 1 } else { usize::MAX };
        let below: Vec<&Ran> = full.tests.iter().filter(is_below).take(needed).collect();
        if below.is_empty() {
            // It failed in the full run too, so none of its tests ran.
            let in_file = full
                .tests
                .iter()
                .filter(|ran| ran.test.file == scope.owner.file);
            tests.extend(in_file.map(|ran| &ran.test));
        }
        tests.extend(below.iter().map(|ran| &ran.test));
    }
    tests
}

/// A subtest runs within its parent, and concurrent tests count their points together.
fn with_sharers<'a>(tests: &HashSet<&'a Test>, full: &'a Heard) -> HashSet<&'a Test> {
    let mut kept = tests.clone();
    for scope in full.scopes.values() {
        if tests.contains(&scope.owner) {
            kept.extend(&scope.sharers);
        } else if scope.sharers.iter().any(|sharer| tests.contains(sharer)) {
            kept.insert(&scope.owner);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use loop_litmus_data::Ending;

    use super::*;
    use crate::heard::tests::{begin, end, journal};

    #[test]
    fn a_subtest_keeps_its_parent_and_its_scope_but_not_its_sibling() {
        let events = [
            begin("p", 1),
            begin("p > a", 3),
            end("p > a", "passed"),
            begin("p > b", 5),
            end("p > b", "passed"),
            end("p", "passed"),
            begin("/b.js:other", 7),
            end("/b.js:other", "passed"),
        ];
        let full = Heard::from_parts(&[journal(1, events)], &Ending::Exited(0), "");
        let selection = Selection::of(&[full.tests[1].test.clone()], &full);
        assert_eq!(selection.tests, ["/a.js\np > a\n0", "/b.js\nother\n0"]);
        assert_eq!(selection.scopes["/a.js\np > b\n0\n"], [5]);
        assert!(selection.files.iter().eq(["/b.js"]));
    }
}
