//! The shaken lane: each program gets several new processes, paused at their system calls.

use loop_litmus_data::Verdict;
use loop_litmus_steer::shake::Plans;

use super::{Judged, Lane, Share};
use crate::error::{Error, Result};
use crate::fuzz::{Cold, Generated, Rig};

/// The first has no pause, and learns the calls.
const RUNS_A_PROGRAM: u64 = 6;

pub struct ShakenLane<'a> {
    rig: &'a Rig<'a>,
    cold: Cold<'a>,
    share: Share,
}

impl<'a> ShakenLane<'a> {
    pub fn new(rig: &'a Rig, share: Share) -> Self {
        let cold = rig.cold();
        Self { rig, cold, share }
    }

    /// The first run that is not legal, or else the last.
    fn judge(&mut self, program: Generated) -> Result<Judged> {
        let mut judge = self.rig.judge(&program.script)?;
        let mut plans = Plans::new(program.seed, Cold::MOST_PAUSE_MS);
        let mut runs = 0;
        loop {
            let (seen, shaken) = match self.cold.shake(&program.script, plans.next_plan()) {
                Err(Error::NoVerdict(why)) => {
                    return Ok(Judged::unobserved(program, "shaken", why));
                }
                other => other?,
            };
            plans.learn(&shaken);
            let verdict = judge.verdict(&seen);
            if runs + 1 == RUNS_A_PROGRAM || !matches!(verdict, Verdict::Legal(_)) {
                let mut judged = Judged::new(program, "shaken", seen, verdict);
                (judged.pauses, judged.other_runs) = (shaken.pauses, runs);
                return Ok(judged);
            }
            runs += 1;
        }
    }
}

impl Lane for ShakenLane<'_> {
    fn share(&self) -> Share {
        self.share
    }

    fn batch_size(&self) -> usize {
        1
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        programs.into_iter().map(|it| self.judge(it)).collect()
    }
}
