//! What the runners said of one run: its tests, their scopes, and what failed.

mod printed;
mod thread;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use loop_litmus_data::Ending;

use self::thread::Thread;
pub use super::events::Outcome;
use super::events::{Journal, Name, News};
pub use super::failures::Test;
use super::failures::{Failure, relative};

#[derive(Clone, Debug)]
pub struct Ran {
    pub test: Test,
    pub outcome: Outcome,
    /// Of its body, in its last try.
    pub duration: Duration,
    pub(super) named: Name,
}

#[derive(Clone, Debug)]
pub struct Scope {
    /// The test, also for a hook that runs for it alone; else the hook itself.
    pub owner: Test,
    pub is_hook: bool,
    /// Tests that were still running in its thread when it began. Their points are counted in it.
    pub sharers: Vec<Test>,
    /// Of a suite's hook: the name of the suite.
    pub(super) suite: Option<String>,
    pub(super) hook: Option<String>,
    pub(super) named: Name,
    pub(super) began: i64,
}

/// A file that a runner ran where we could not listen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unheard {
    pub runner: String,
    pub file: String,
}

#[derive(Clone, Debug, Default)]
pub struct Heard {
    /// Each once, and within a thread in the order in which they ended.
    pub tests: Vec<Ran>,
    /// The first of each test. Within a thread they are in the order in which they came.
    pub failures: Vec<Failure>,
    pub scopes: HashMap<u32, Scope>,
    /// The processes that ran tests.
    pub testing: BTreeSet<u32>,
    pub unheard: BTreeSet<Unheard>,
    /// Those that were loaded, though they may have run nothing.
    runners: BTreeSet<String>,
    /// Every file that was run, as an absolute path.
    pub(super) files: BTreeSet<String>,
}

impl Ran {
    /// The file that the runner was given.
    pub(super) fn entry(&self) -> Option<&String> {
        self.named.entry.as_ref().or(self.named.file.as_ref())
    }
}

impl Heard {
    pub fn has_runner(&self) -> bool {
        !self.runners.is_empty()
    }

    /// How many tests were not skipped.
    pub fn ran(&self) -> usize {
        let has_run = |ran: &&Ran| ran.outcome != Outcome::Skipped;
        self.tests.iter().filter(has_run).count()
    }

    pub(super) fn from_parts(journals: &[Journal], ending: &Ending, output: &str) -> Self {
        let mut heard = Self::default();
        let outermost = outermost(journals);
        let mut unfinished = Vec::new();
        for journal in &outermost {
            unfinished.extend(Thread::read(journal, &mut heard));
        }
        heard.close_files(&outermost, journals, &unfinished);
        for runner in heard.runners.clone() {
            heard.add_printed(&runner, output);
        }
        heard.merge_repeats();
        // The runner's own exit code outranks what was overheard.
        if *ending == Ending::Exited(0) {
            heard.failures.retain(|failure| failure.was_retried);
        } else if (*ending == Ending::Hung && !unfinished.is_empty())
            // A test that fails may leave a server open, and the hang that follows is no news.
            || heard.failures.iter().all(|one| one.was_retried)
        {
            let stuck = unfinished.first().map(Test::from).unwrap_or_default();
            heard.failures.retain(|failure| failure.test != stuck);
            let mut failure = Failure::of_command(stuck, ending, output);
            failure.is_hook = heard.is_suite_hook(&failure.test);
            heard.failures.push(failure);
        }
        heard
    }

    fn is_suite_hook(&self, test: &Test) -> bool {
        let mut scopes = self.scopes.values();
        scopes.any(|scope| scope.suite.is_some() && scope.owner == *test)
    }

    /// Compares what was said of each file where it was handed out with what was heard in it.
    fn close_files(&mut self, outermost: &[&Journal], all: &[Journal], unfinished: &[Name]) {
        let mut heard_in = self.files.clone();
        heard_in.extend(self.tests.iter().filter_map(Ran::entry).cloned());
        let scripts: HashSet<&String> = (all.iter().flat_map(|journal| &journal.entries))
            .filter_map(|entry| match &entry.news {
                News::Process { script } => Some(script),
                _ => None,
            })
            .collect();
        for entry in outermost.iter().flat_map(|journal| &journal.entries) {
            let News::EndFile {
                runner,
                file,
                thrown,
                output,
            } = &entry.news
            else {
                continue;
            };
            let whole = Name {
                file: Some(file.clone()),
                ..Name::default()
            };
            if let Some(thrown) = thrown {
                if !self.has_failure_in(file) {
                    let is_here =
                        |one: &&Name| one.entry.as_ref().or(one.file.as_ref()) == Some(file);
                    let test = Test::from(unfinished.iter().find(is_here).unwrap_or(&whole));
                    let crash = Failure::crash(test.clone(), output.as_deref().unwrap_or(""));
                    self.failures
                        .push(crash.unwrap_or_else(|| Failure::thrown(test, thrown)));
                }
            } else if !heard_in.contains(file) && !scripts.contains(file) {
                self.unheard.insert(Unheard {
                    runner: runner.clone(),
                    file: relative(file),
                });
            }
            // To `node --test`, a plain script is one test.
            if !heard_in.contains(file) && scripts.contains(file) {
                self.tests.push(Ran {
                    test: Test::from(&whole),
                    outcome: thrown.as_ref().map_or(Outcome::Passed, |_| Outcome::Failed),
                    duration: Duration::ZERO,
                    named: whole,
                });
            }
            self.files.insert(file.clone());
        }
        self.files.extend(heard_in);
    }

    fn has_failure_in(&self, file: &String) -> bool {
        let own = Some(relative(file));
        let is_run_from_it = |test: &Test| {
            let mut tests = self.tests.iter();
            tests.any(|ran| ran.test == *test && ran.entry() == Some(file))
        };
        let mut lasting = self.failures.iter().filter(|failure| !failure.was_retried);
        lasting.any(|failure| failure.test.file == own || is_run_from_it(&failure.test))
    }

    /// A test may run twice, as in two projects of one runner. Its worst outcome holds.
    fn merge_repeats(&mut self) {
        let mut places: HashMap<Test, usize> = HashMap::new();
        for ran in std::mem::take(&mut self.tests) {
            let place = *places.entry(ran.test.clone()).or_insert(self.tests.len());
            match self.tests.get_mut(place) {
                Some(earlier) => earlier.outcome = earlier.outcome.max(ran.outcome),
                None => self.tests.push(ran),
            }
        }
        let lasting = self.failures.iter().filter(|failure| !failure.was_retried);
        let lasting: HashSet<Test> = lasting.map(|failure| failure.test.clone()).collect();
        let mut seen = HashSet::new();
        self.failures.retain(|failure| {
            !(failure.was_retried && lasting.contains(&failure.test))
                && seen.insert(failure.test.clone())
        });
    }
}

/// Without the runners that a test started: they are its subject, and may be meant to fail.
fn outermost(journals: &[Journal]) -> Vec<&Journal> {
    let has_tests = |journal: &&Journal| {
        let mut entries = journal.entries.iter();
        entries.any(|entry| matches!(entry.news, News::Begin { .. }))
    };
    let testing: HashSet<u32> = journals
        .iter()
        .filter(has_tests)
        .map(|one| one.process)
        .collect();
    let is_nested = |journal: &Journal| {
        journal.entries.iter().any(|entry| match &entry.news {
            News::Open { ancestors, .. } => ancestors.iter().any(|id| testing.contains(id)),
            _ => false,
        })
    };
    journals.iter().filter(|one| !is_nested(one)).collect()
}

#[cfg(test)]
pub(super) mod tests;
