//! The causes of a run so far, and which of them a violation or a finding belongs to.

use std::collections::HashMap;

use loop_litmus_reference::Profile;

use super::{Cause, Finding};
use crate::fuzz::sighting::{self, Sighting, Symptom};

/// Violations that look alike are investigated the 1st time, the 8th, the 64th and so on.
const BACK_OFF: u64 = 8;

#[derive(Default)]
pub(super) struct State {
    /// Only ever added to, so an index names an account for good.
    pub accounts: Vec<Account>,
    looks: HashMap<Look, Precedent>,
    pub under_way: Vec<Symptom>,
    pub unsorted: u64,
    /// Whether some finding has failed the gate.
    pub has_failed: bool,
}

/// One cause.
pub(super) struct Account {
    pub cause: Cause,
    /// The loop that has this bug, if rules explain it.
    pub broken: Option<Profile>,
    pub count: u64,
    /// `None` for a cause that the user listed as known.
    pub finding: Option<Finding>,
}

/// A symptom, and the calls that printed the two lines at fault.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub symptom: Symptom,
    calls: [Option<String>; 2],
}

/// Where the last investigation of a look led.
struct Precedent {
    account: usize,
    seen: u64,
    next_investigation: u64,
}

impl State {
    /// Whether it has a new cause, or is a better example of one that was found.
    pub fn would_keep(&self, finding: &Finding) -> bool {
        self.account_of(finding).is_none_or(|index| {
            let old = self.accounts[index].finding.as_ref();
            old.is_some_and(|old| finding.rank() < old.rank())
        })
    }

    /// A cause that the user listed may go by the name that an earlier release gave it.
    pub fn account_of(&self, finding: &Finding) -> Option<usize> {
        let accounts = || self.accounts.iter();
        let is_listed = |account: &Account| {
            account.finding.is_none()
                && (finding.violation().1).has_cause(&account.cause.to_string())
        };
        let same = accounts().position(|account| account.cause.overlaps(&finding.cause));
        same.or_else(|| accounts().position(is_listed))
    }

    /// Counts a violation that was investigated, as those that look like it will be.
    pub fn set_precedent(&mut self, look: Look, account: usize) {
        self.accounts[account].count += 1;
        let seen = self.looks.get(&look).map_or(1, |old| old.seen + 1);
        let precedent = Precedent {
            account,
            seen,
            next_investigation: seen * BACK_OFF,
        };
        self.looks.insert(look, precedent);
    }

    /// Counts the violation as the last of its look was, unless another investigation is due.
    pub fn follow_precedent(&mut self, look: &Look) -> bool {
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
    pub fn new(cause: Cause, profile: &Profile) -> Self {
        Self {
            broken: broken(&cause, profile),
            cause,
            count: 0,
            finding: None,
        }
    }
}

pub(super) fn broken(cause: &Cause, profile: &Profile) -> Option<Profile> {
    sighting::broken(profile, cause.rules()?)
}

impl Look {
    pub fn of(sighting: &Sighting) -> Self {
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
