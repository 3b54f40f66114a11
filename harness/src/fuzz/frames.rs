//! The worker for a browser: a fresh frame for each program, and many workers in one browser.

use std::time::Duration;

use loop_litmus_generator::Script;

use super::{Generated, Judged, Oracle, Share, Worker};
use crate::error::Result;
use crate::runtime::Chromium;

/// A program spends nearly all its time waiting for its page to be quiet.
pub(super) const FRAME_WORKERS_A_JOB: usize = 12;

pub(super) struct FrameWorker<'a> {
    pub browser: &'a Chromium,
    pub oracle: &'a Oracle,
    pub timeout: Duration,
}

impl FrameWorker<'_> {
    fn judge(&self, program: Generated) -> Result<Judged> {
        let mut model = self.oracle.model_of(&program.script)?;
        let observation = self.browser.observe(&mut model, self.timeout)?;
        Ok(Judged {
            verdict: self.oracle.rule_on(&mut model, &observation),
            // A frame is all that `check` gives a program, too.
            way: "cold",
            program,
            observation,
        })
    }
}

impl Worker for FrameWorker<'_> {
    fn share(&self) -> Share {
        Share::All
    }

    fn is_safe_warm(&self, _: &Script) -> bool {
        false
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        programs
            .into_iter()
            .map(|program| self.judge(program))
            .collect()
    }
}
