//! Sorts a run's violations by cause, and decides which are worth an investigation.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Condvar, Mutex, PoisonError};

use loop_litmus_reference::{Profile, Verdict};

use super::investigation::{Investigation, Suspect};
use super::save::Folder;
use super::{Cause, Finding};
use crate::error::Result;
use crate::fuzz::sighting::{self, Sighting, Symptom};
use crate::fuzz::{Feed, Judged, Oracle, Settings, lock};
use crate::runtime::Runtime;

/// Violations that look alike are investigated the 1st time, the 8th, the 64th and so on.
const BACK_OFF: u64 = 8;

const MOST_KEPT_UNSORTED: u64 = 20;

pub(in crate::fuzz) struct Ledger<'a> {
    runtime: &'a Runtime,
    settings: &'a Settings,
    oracle: &'a Oracle,
    feed: &'a Feed<'a>,
    folder: Option<Folder<'a>>,
    state: Mutex<State>,
    investigation_ended: Condvar,
}

#[derive(Default)]
struct State {
    /// Only ever added to, so an index names an account for good.
    accounts: Vec<Account>,
    looks: HashMap<Look, Precedent>,
    under_way: Vec<Symptom>,
    unsorted: u64,
    /// Whether some finding has failed the gate.
    has_failed: bool,
}

/// One cause.
struct Account {
    cause: Cause,
    /// The loop that has this bug, if rules explain it.
    broken: Option<Profile>,
    count: u64,
    /// `None` for a cause that the user listed as known.
    finding: Option<Finding>,
}

/// A symptom, and the calls that printed the two lines at fault.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Look {
    symptom: Symptom,
    calls: [Option<String>; 2],
}

/// Where the last investigation of a look led.
struct Precedent {
    account: usize,
    seen: u64,
    next_investigation: u64,
}

impl<'a> Ledger<'a> {
    pub fn new(
        runtime: &'a Runtime,
        settings: &'a Settings,
        oracle: &'a Oracle,
        feed: &'a Feed,
    ) -> Self {
        let known = |cause: &Cause| Account::new(cause.clone(), &oracle.profile);
        let state = State {
            accounts: settings.known.iter().map(known).collect(),
            ..State::default()
        };
        Self {
            runtime,
            settings,
            oracle,
            feed,
            folder: settings.out.as_deref().map(|out| Folder::new(out, runtime)),
            state: Mutex::new(state),
            investigation_ended: Condvar::new(),
        }
    }

    /// Counts a violation under its cause. This holds the worker up while investigations use the cores.
    pub fn file(&self, judged: Judged) -> Result<()> {
        let Verdict::Violation(violation) = judged.verdict else {
            return Ok(());
        };
        let suspect = Suspect {
            program: judged.program,
            way: judged.way,
            sighting: Sighting {
                observation: judged.observation,
                violation,
            },
        };
        let look = Look::of(&suspect.sighting);
        let mut tried = 0;
        loop {
            if self.set_aside(&suspect)? {
                return Ok(());
            }
            if let Some(account) = self.explain(&suspect, &mut tried)? {
                lock(&self.state).accounts[account].count += 1;
                return Ok(());
            }
            let mut state = lock(&self.state);
            if state.accounts.len() > tried {
                continue;
            }
            if state.follow_precedent(&look) {
                return Ok(());
            }
            if state.under_way.len() <= self.settings.jobs.get()
                && !state.under_way.contains(&look.symptom)
            {
                state.under_way.push(look.symptom.clone());
                break;
            }
            drop(
                self.investigation_ended
                    .wait(state)
                    .unwrap_or_else(PoisonError::into_inner),
            );
        }
        let _turn = Turn(self, &look.symptom);
        self.investigate(&suspect, look.clone())
    }

    /// Once a run that has failed must end, other violations are only counted and kept whole.
    fn set_aside(&self, suspect: &Suspect) -> Result<bool> {
        let mut state = lock(&self.state);
        let must_end = self.settings.fail_fast || self.feed.is_out_of_time();
        if !(must_end && state.has_failed) {
            return Ok(false);
        }
        state.unsorted += 1;
        let keeps = self.feed.is_out_of_time() && state.unsorted <= MOST_KEPT_UNSORTED;
        if let Some(folder) = self.folder.as_ref().filter(|_| keeps) {
            folder.save_draft(&suspect.program)?;
        }
        Ok(true)
    }

    /// How many violations were set aside.
    pub fn unsorted(&self) -> u64 {
        lock(&self.state).unsorted
    }

    pub fn under_investigation(&self) -> usize {
        lock(&self.state).under_way.len()
    }

    /// The first account, from `tried` on, whose bug gets past the first impossible line. A large
    /// program often meets several bugs, and is counted under the first.
    fn explain(&self, suspect: &Suspect, tried: &mut usize) -> Result<Option<usize>> {
        let Sighting {
            observation,
            violation,
        } = &suspect.sighting;
        loop {
            let next = lock(&self.state)
                .accounts
                .get(*tried)
                .map(|account| account.broken.clone());
            let Some(broken) = next else {
                return Ok(None);
            };
            *tried += 1;
            let Some(broken) = broken else { continue };
            let program = self.oracle.program(&suspect.program.script);
            match self.oracle.judge_under(&broken, program, observation)? {
                Verdict::Legal(_) => return Ok(Some(*tried - 1)),
                Verdict::Violation(later) if later.line > violation.line => {
                    return Ok(Some(*tried - 1));
                }
                _ => {}
            }
        }
    }

    fn investigate(&self, suspect: &Suspect, look: Look) -> Result<()> {
        let folder = self.folder.as_ref();
        let draft = folder
            .map(|folder| folder.save_draft(&suspect.program))
            .transpose()?;
        let timeout = self.settings.timeout;
        let mut finding =
            Investigation::new(self.runtime, self.oracle, self.feed, timeout, suspect).finding()?;
        finding.may_be_known = !self.settings.known.is_empty();

        let mut state = lock(&self.state);
        let existing = state.account_of(&finding);
        let index = existing.unwrap_or(state.accounts.len());
        if existing.is_none() {
            state
                .accounts
                .push(Account::new(finding.cause.clone(), &self.oracle.profile));
        }
        let account = &mut state.accounts[index];
        account.count += 1;
        if existing.is_none()
            || account
                .finding
                .as_ref()
                .is_some_and(|old| finding.rank() < old.rank())
        {
            if let Some(folder) = folder {
                folder.save(&mut finding, account.finding.as_ref())?;
            }
            // Until a new process shows it, the bug may be the warm runner's, and must hide no other.
            let confirmed = Some(&finding).filter(|finding| finding.cold.hits > 0);
            account.broken =
                confirmed.and_then(|finding| broken(&finding.cause, &self.oracle.profile));
            let fails = finding.fails(&self.settings.gate);
            account.finding = Some(finding);
            state.has_failed |= fails;
            if fails && self.settings.fail_fast {
                self.feed.close();
            }
        }
        let seen = state
            .looks
            .get(&look)
            .map_or(1, |precedent| precedent.seen + 1);
        let precedent = Precedent {
            account: index,
            seen,
            next_investigation: seen * BACK_OFF,
        };
        state.looks.insert(look, precedent);
        folder
            .zip(draft)
            .map_or(Ok(()), |(folder, draft)| folder.remove(&draft))
    }

    /// The findings, worst first, and the known causes that were met.
    pub fn contents(&self) -> (Vec<Finding>, Vec<(String, u64)>) {
        let (mut findings, mut known) = (Vec::new(), Vec::new());
        for Account {
            cause,
            count,
            finding,
            ..
        } in &lock(&self.state).accounts
        {
            match finding.clone() {
                Some(finding) => findings.push(Finding {
                    count: *count,
                    ..finding
                }),
                None if *count > 0 => known.push((cause.to_string(), *count)),
                None => {}
            }
        }
        findings.sort_by_cached_key(|f| (f.cold.hits == 0, f.harm, f.oddities(), Reverse(f.count)));
        (findings, known)
    }
}

/// Ends an investigation even if it fails or panics, so that no worker waits for it for ever.
struct Turn<'a>(&'a Ledger<'a>, &'a Symptom);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.0.state)
            .under_way
            .retain(|symptom| symptom != self.1);
        self.0.investigation_ended.notify_all();
    }
}

impl State {
    /// A cause that the user listed may go by the name that an earlier release gave it.
    fn account_of(&self, finding: &Finding) -> Option<usize> {
        let accounts = || self.accounts.iter();
        let is_listed = |account: &Account| {
            account.finding.is_none()
                && (finding.violation().1).has_cause(&account.cause.to_string())
        };
        let same = accounts().position(|account| account.cause.overlaps(&finding.cause));
        same.or_else(|| accounts().position(is_listed))
    }

    /// Counts the violation as the last of its look was, unless another investigation is due.
    fn follow_precedent(&mut self, look: &Look) -> bool {
        let precedent = self.looks.get_mut(look);
        let precedent =
            precedent.filter(|precedent| precedent.seen + 1 < precedent.next_investigation);
        precedent.is_some_and(|precedent| {
            precedent.seen += 1;
            self.accounts[precedent.account].count += 1;
            true
        })
    }
}

impl Account {
    fn new(cause: Cause, profile: &Profile) -> Self {
        Self {
            broken: broken(&cause, profile),
            cause,
            count: 0,
            finding: None,
        }
    }
}

fn broken(cause: &Cause, profile: &Profile) -> Option<Profile> {
    sighting::broken(profile, cause.rules()?)
}

impl Look {
    fn of(sighting: &Sighting) -> Self {
        let violation = &sighting.violation;
        let lines = [
            violation.observed.get(violation.line),
            violation.expected_lines.first(),
        ];
        let call = |line: &String| {
            line.chars()
                .take_while(|c| !c.is_ascii_digit())
                .take(32)
                .collect()
        };
        Self {
            symptom: sighting.symptom(),
            calls: lines.map(|line| line.map(call)),
        }
    }
}
