//! Follows the tests and hooks of one thread through its journal.

use std::collections::HashSet;
use std::time::Duration;

use super::{Heard, Outcome, Ran, Scope, Test};
use crate::events::{Journal, Name, News};
use crate::failures::Failure;

/// Of a suite in which thousands of tests run at once, a scope lists the latest.
const MOST_SHARERS: usize = 64;

struct Running {
    test: Test,
    named: Name,
    began: i64,
}

#[derive(Default)]
pub(super) struct Thread {
    running: Vec<Running>,
    /// Whom the hook that is running stands for.
    hook: Option<Name>,
    suite_hooks: HashSet<Test>,
    failures: Vec<Failure>,
}

impl Thread {
    /// Adds to `heard`. Gives the innermost test or hook that was running when the journal ended.
    pub fn read(journal: &Journal, heard: &mut Heard) -> Option<Name> {
        let mut thread = Self::default();
        for entry in &journal.entries {
            if matches!(entry.news, News::Begin { .. }) {
                heard.testing.insert(journal.process);
            }
            thread.hear(&entry.news, entry.time, heard);
        }
        let innermost = thread.running.last().map(|last| last.named.clone());
        let end = journal.entries.last().map_or(0, |entry| entry.time);
        let unfinished = thread.running.into_iter();
        (heard.tests).extend(unfinished.map(|one| one.ends(Outcome::Unfinished, end)));
        heard.failures.extend(thread.failures);
        thread.hook.or(innermost)
    }

    fn hear(&mut self, news: &News, time: i64, heard: &mut Heard) {
        match news {
            News::Open { runner, file, .. } => {
                heard.runners.insert(runner.clone());
                heard.files.extend(file.clone());
            }
            News::Begin {
                test: named,
                scope,
                hook,
                suite,
            } => {
                let test = Test::from(named);
                let others = self.running.iter().rev().filter(|one| one.test != test);
                let about = Scope {
                    owner: test.clone(),
                    is_hook: hook.is_some(),
                    sharers: others
                        .take(MOST_SHARERS)
                        .map(|one| one.test.clone())
                        .collect(),
                    suite: suite.clone(),
                    hook: hook.clone(),
                    named: named.clone(),
                    began: time,
                };
                heard.scopes.entry(*scope).or_insert(about);
                self.hook = hook.as_ref().map(|_| named.clone());
                if suite.is_some() {
                    self.suite_hooks.insert(test);
                } else if hook.is_none() {
                    self.take(&test);
                    self.running.push(Running::new(named, time));
                }
            }
            News::EndHook => self.hook = None,
            News::Fail { test, thrown } => {
                let mut failure = Failure::thrown(test.into(), thrown);
                failure.is_hook = self.suite_hooks.contains(&failure.test);
                self.failures.push(failure);
            }
            News::Retry { test } => self.forgive(&test.into(), heard),
            News::End { test, outcome } => {
                let running = self.take(&test.into());
                let running = running.unwrap_or_else(|| Running::new(test, time));
                heard.tests.push(running.ends(*outcome, time));
            }
            _ => {}
        }
    }

    fn take(&mut self, test: &Test) -> Option<Running> {
        let place = self.running.iter().position(|one| one.test == *test)?;
        Some(self.running.remove(place))
    }

    fn forgive(&mut self, test: &Test, heard: &mut Heard) {
        for failure in self.failures.iter_mut().filter(|one| one.test == *test) {
            failure.was_retried = true;
        }
        heard.tests.retain(|ran| ran.test != *test);
    }
}

impl Running {
    fn new(named: &Name, began: i64) -> Self {
        Self {
            test: named.into(),
            named: named.clone(),
            began,
        }
    }

    fn ends(self, outcome: Outcome, time: i64) -> Ran {
        Ran {
            test: self.test,
            outcome,
            duration: Duration::from_micros(u64::try_from(time - self.began).unwrap_or(0)),
            named: self.named,
        }
    }
}
