//! The stages on which a failure is tried again: its test alone, its file, and everything.

use loop_litmus_data::Delays;
use loop_litmus_steer::codes::POINT_ORDER;

use super::Inquiry;
use crate::heard::{Heard, Outcome, Test};
use crate::kinds::setting;
use crate::selection::Selection;
use crate::shrinking::fewest;
use crate::trials::Result;

/// So many in one file may each have a cause of their own.
const FEW_FAILURES: usize = 4;

/// A test that another needs before it (true), or that spoils the other (false).
type Other = Option<(Test, bool)>;

impl Inquiry<'_> {
    /// The narrowest first.
    pub(super) fn stages(&self) -> Result<(Vec<Selection>, Other)> {
        if setting(self.schedule, POINT_ORDER).is_some() {
            let (stage, other) = self.stage_of_an_order()?;
            return Ok((vec![stage, Selection::default()], other));
        }
        let test = &self.failure.test;
        let mut stages = Selection::around(test, self.full);
        // After a failure anything may fail, and that is not worth a run of everything.
        let earlier = (self.seen.heard.failures.iter()).take_while(|other| other.test != *test);
        let in_file = earlier
            .filter(|other| other.test.file == test.file && !self.fails_plainly(&other.test));
        match in_file.count() {
            0 => {}
            1..=FEW_FAILURES => stages.truncate(2),
            _ => stages.truncate(1),
        }
        Ok((stages, None))
    }

    fn fails_plainly(&self, test: &Test) -> bool {
        self.full
            .failures
            .iter()
            .any(|failure| failure.test == *test)
    }

    /// The failing test and these.
    fn with(&self, others: &[Test]) -> Selection {
        let mut tests = others.to_vec();
        tests.push(self.failure.test.clone());
        Selection::of(&tests, self.full)
    }

    /// A test that fails alone needs one that is written before it. Else one that ran before it
    /// has spoilt it.
    fn stage_of_an_order(&self) -> Result<(Selection, Other)> {
        let fails = |others: &[Test], schedule: &Delays| -> Result<bool> {
            let trial = self
                .trials
                .steered(&self.with(others), schedule, self.clock)?;
            Ok(trial.failure_of(&self.failure.test).is_some())
        };
        let as_written = Delays::default();
        let is_needed = fails(&[], &as_written)?;
        let others = if is_needed {
            let passes = |others: &[Test]| fails(others, &as_written).map(|fails| !fails);
            fewest(self.earlier_in(self.full), passes)?
        } else {
            fewest(self.earlier_in(&self.seen.heard), |others| {
                fails(others, self.schedule)
            })?
        };
        let other = others.first().map(|other| (other.clone(), is_needed));
        Ok((self.with(&others), other))
    }

    /// The nearest first.
    fn earlier_in(&self, heard: &Heard) -> Vec<Test> {
        let ran = heard
            .tests
            .iter()
            .filter(|ran| ran.outcome != Outcome::Skipped);
        let earlier = ran.map(|ran| ran.test.clone());
        let mut earlier: Vec<Test> = earlier
            .take_while(|test| *test != self.failure.test)
            .collect();
        earlier.reverse();
        earlier
    }
}
