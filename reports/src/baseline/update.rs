//! Decides what `--update-baseline` adds, changes and removes.

use super::edit::Editor;
use super::entry::{Entry, WrongOutput};
use super::file::{Baseline, FORMAT};
use crate::causes::likeliest;
use crate::results::is_model;
use crate::{CaseResult, Cell, Error, Outcome, Output, Policy, Report, Status, Violation, text};

/// What an update did, each item as `runtime: case`.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Update {
    pub added: Vec<String>,
    pub changed: Vec<String>,
    pub removed: Vec<String>,
    /// Intermittent entries that did not show. They stay, since a rare failure looks the same.
    pub unseen: Vec<String>,
}

impl Baseline {
    /// Makes the entries agree with a report. Cases that did not run in it are left alone.
    pub fn update(&mut self, report: &Report, policy: Policy) -> Result<Update, Error> {
        let mut editor = self.editor(report)?;
        let mut update = Update::default();
        for (case, cell) in report.cells() {
            if cell.outputs.is_empty() || cell.error.is_some() || is_model(&cell.runtime) {
                continue;
            }
            let old = self.entry(&cell.runtime, &case.name);
            let new = self.entry_for(case, cell, policy);
            let list = match (old, &new) {
                (None, None) => continue,
                (None, Some(_)) => &mut update.added,
                (Some(old), None) if old.intermittent => {
                    update
                        .unseen
                        .push(format!("{}: {}", cell.runtime, case.name));
                    continue;
                }
                (Some(_), None) => &mut update.removed,
                (Some(old), Some(new)) if old == new => continue,
                (Some(_), Some(_)) => &mut update.changed,
            };
            list.push(format!("{}: {}", cell.runtime, case.name));
            editor.set_case(&cell.runtime, &case.name, old, new.as_ref());
        }
        self.set_text(editor.finish())?;
        Ok(update)
    }

    /// Lists the cause of each violation in a fuzzer's report. None is removed: a cause that one
    /// run missed may well be there still.
    pub fn add_causes(&mut self, report: &Report, policy: Policy) -> Result<Update, Error> {
        let mut editor = self.editor(report)?;
        let mut update = Update::default();
        // A finding that was not confirmed has no sure name, and fails nothing.
        let cells = report
            .cells()
            .filter(|(_, cell)| cell.outcome() != Outcome::Unconfirmed);
        for (case, cell) in cells {
            for (output, violation) in cell.violations() {
                let item = format!("{}: {}", cell.runtime, violation.cause());
                if self.needs_listing(case, cell, output, policy) && !update.added.contains(&item) {
                    editor.add_cause(&cell.runtime, &violation.cause(), &reason(case, violation));
                    update.added.push(item);
                }
            }
        }
        self.set_text(editor.finish())?;
        Ok(update)
    }

    /// An editor in which every runtime that ran is pinned to the profile that judged it.
    fn editor(&self, report: &Report) -> Result<Editor, Error> {
        let mut editor = Editor::new(&self.text).map_err(|e| FORMAT.invalid(&self.path, e))?;
        for runtime in report.real_runtimes() {
            let pinned = self.profile(&runtime.name).map(|profile| &profile.name);
            if pinned != Some(&runtime.profile) {
                editor.pin(&runtime.name, &runtime.profile);
            }
        }
        Ok(editor)
    }

    /// Whether an output would fail the gate if its case had no entry.
    fn needs_listing(&self, case: &CaseResult, cell: &Cell, one: &Output, policy: Policy) -> bool {
        match one.ruling.violation() {
            Some(violation) => {
                self.known_cause(&cell.runtime, violation).is_none()
                    && !policy.excuses(case, violation)
            }
            None => one.status() == Status::NoVerdict,
        }
    }

    fn entry_for(&self, case: &CaseResult, cell: &Cell, policy: Policy) -> Option<Entry> {
        let old = self.entry(&cell.runtime, &case.name);
        let was_listed = |output: &Output| old.is_some_and(|old| old.lists(output));
        let failures: Vec<&Output> = (cell.outputs.iter())
            .filter(|output| was_listed(output) || self.needs_listing(case, cell, output, policy))
            .collect();
        let unlike_node = cell.unlike_node.is_some()
            && (policy.deny_unlike_node || old.is_some_and(|old| old.unlike_node));
        if failures.is_empty() && !unlike_node {
            return None;
        }

        // While the old failure lasts, its rarer outputs may too, whether or not they showed.
        let lasts = |old: &&Entry| old.intermittent || failures.iter().any(|o| old.lists(o));
        let mut entry = old.filter(lasts).cloned().unwrap_or_default();
        entry.unlike_node |= unlike_node;
        entry.intermittent |= !failures.is_empty() && failures.len() < cell.outputs.len();
        for output in &failures {
            match output.ruling.violation() {
                _ if entry.lists(output) => {}
                Some(violation) => {
                    let lines = violation.masked_lines();
                    entry.outputs.push(WrongOutput::new(lines, &output.ending));
                    entry.outputs.sort();
                }
                None => entry.no_verdict = true,
            }
        }
        let commonest = failures.iter().max_by_key(|output| output.count);
        entry.reason = match (old, commonest.and_then(|o| o.ruling.violation())) {
            (Some(old), _) => old.reason.clone(),
            (None, Some(violation)) => reason(case, violation),
            (None, None) => text::gist(cell),
        };
        Some(entry)
    }
}

/// A first reason, for a person to improve on. Entries of one cause start alike.
fn reason(case: &CaseResult, violation: &Violation) -> String {
    format!("{}: {}", likeliest(case, violation), violation.title())
}
