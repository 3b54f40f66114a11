//! When a test failed. Its runner may hear of that only much later.

use std::collections::HashSet;

use crate::events::{Activity, Frame, Journal, News, Place};
use crate::heard::Test;

/// Up to where a run bears on a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cutoff {
    /// The test's end, or the start of its clean-up.
    WithTest,
    /// The test passes, and something that it started fails afterwards.
    AfterTest,
    /// It threw at this time, and went on in a `finally`.
    At(i64),
}

impl Cutoff {
    pub fn of_failure(journals: &[Journal], test: &Test, thrown: Option<&Place>) -> Self {
        let entries = journals.iter().flat_map(|journal| &journal.entries);
        let mut ends = entries.filter_map(|entry| match &entry.news {
            News::End { test: one, .. } if Test::from(one) == *test => Some((false, entry.time)),
            News::Fail { test: one, .. } if Test::from(one) == *test => Some((true, entry.time)),
            _ => None,
        });
        let (is_failure, heard) = ends.next().unwrap_or((true, i64::MAX));
        if !is_failure && ends.any(|(is_failure, _)| is_failure) {
            return Self::AfterTest;
        }
        let passages = journals
            .iter()
            .filter_map(|journal| last_passage(journal, test, thrown?, heard));
        passages.max().map_or(Self::WithTest, Self::At)
    }

    /// For the passing run that it is compared with.
    pub fn if_passing(self) -> Self {
        match self {
            Self::At(_) => Self::WithTest,
            other => other,
        }
    }
}

/// When a function last ran from an `await` above this place to one below it. The time is that of
/// the first thing that it did below.
fn last_passage(journal: &Journal, test: &Test, place: &Place, before: i64) -> Option<i64> {
    let file = std::path::absolute(&place.file).ok()?;
    let is_below = |frame: &Frame| file == *frame.file && frame.line > place.line;
    let mut waits_above = HashSet::new();
    let (mut has_resumed, mut passed, mut last) = (false, None, None);
    for entry in journal
        .entries
        .iter()
        .take_while(|entry| entry.time < before)
    {
        let activity = match &entry.news {
            News::Activity(activity) => activity,
            // What was awaited before, such as an import, is no part of it.
            News::Begin {
                test: one,
                hook: None,
                ..
            } if Test::from(one) == *test => {
                (has_resumed, last) = (false, None);
                waits_above.clear();
                continue;
            }
            _ => continue,
        };
        match activity {
            Activity::Resume { id } => (has_resumed, passed) = (waits_above.contains(id), None),
            Activity::Callback { .. } => (has_resumed, passed) = (false, None),
            Activity::Call { frames, .. } if frames.last().is_some_and(is_below) => {
                passed.get_or_insert(entry.time);
            }
            Activity::Wait { frame, .. } if has_resumed && is_below(frame) => {
                last = passed.or(Some(entry.time));
            }
            Activity::Wait { id, frame } if file == *frame.file && !is_below(frame) => {
                waits_above.insert(*id);
            }
            _ => {}
        }
    }
    last
}
