//! The lanes that leave the runtime to itself: a new process for each program, or one for many.

use loop_litmus_data::{Excuse, Observation, Verdict};
use loop_litmus_generator::Script;
use loop_litmus_process::interrupted;

use super::{Judged, Lane, Share};
use crate::error::{Error, Result};
use crate::fuzz::{Cold, Generated, Rig, Warm};
use crate::runtime::Family;

/// Enough to make the pipes cheap, and few enough for a run to end on time.
const WARM_BATCH: usize = 32;

pub struct ColdLane<'a> {
    rig: &'a Rig<'a>,
    cold: Cold<'a>,
    share: Share,
}

impl<'a> ColdLane<'a> {
    pub fn new(rig: &'a Rig, share: Share) -> Self {
        let cold = rig.cold();
        Self { rig, cold, share }
    }

    pub fn judge(&mut self, program: Generated) -> Result<Judged> {
        let seen = match self.cold.observe(&program.script) {
            Err(Error::NoVerdict(why)) => return Ok(Judged::unobserved(program, "cold", why)),
            other => other?,
        };
        let verdict = self.rig.judge(&program.script)?.verdict(&seen);
        Ok(Judged::new(program, "cold", seen, verdict))
    }
}

impl Lane for ColdLane<'_> {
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

/// A program that gets no verdict here is run cold.
pub struct WarmLane<'a> {
    rig: &'a Rig<'a>,
    warm: Warm<'a>,
    fallback: ColdLane<'a>,
}

impl<'a> WarmLane<'a> {
    pub fn new(rig: &'a Rig) -> Self {
        Self {
            rig,
            warm: rig.warm(),
            fallback: ColdLane::new(rig, Share::Warm),
        }
    }

    fn judge(&mut self, program: Generated, seen: Option<Observation>) -> Result<Judged> {
        let script = &program.script;
        let excuses = match seen {
            None => match self.rig.judge(script)?.survey()?.calmest {
                Ok(_) => [Some(Excuse::ColdRerun), None],
                // A new process would most likely only wait out its time-out.
                Err(why) => return Ok(Judged::unobserved(program, "warm", why)),
            },
            Some(seen) => {
                let verdict = self.rig.judge(script)?.verdict(&seen);
                match verdict {
                    Verdict::None(why) => [Some(Excuse::ColdRerun), why.excuse()],
                    Verdict::Violation(_) if self.is_of_an_old_process(script, &seen)? => {
                        [Some(Excuse::OldProcess), None]
                    }
                    _ => return Ok(Judged::new(program, "warm", seen, verdict)),
                }
            }
        };
        Ok(self.fallback.judge(program)?.excused(excuses))
    }

    /// The garbage of earlier programs leaves a delayed task of V8's now and then, and no flag turns
    /// that off. It can give unref'd work one more iteration, or run what a throw left queued.
    fn is_of_an_old_process(&self, script: &Script, seen: &Observation) -> Result<bool> {
        let (rig, footprint) = (self.rig, script.footprint());
        Ok(rig.runtime.identity.family == Family::Node
            && (footprint.unrefs || footprint.throws)
            && rig.judge_in_old_process(script)?.allows(seen))
    }
}

impl Lane for WarmLane<'_> {
    fn share(&self) -> Share {
        Share::Warm
    }

    fn batch_size(&self) -> usize {
        WARM_BATCH
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        let scripts: Vec<&Script> = programs.iter().map(|program| &program.script).collect();
        let observations = self.warm.observe(&scripts)?;
        let runs = programs.into_iter().zip(observations);
        runs.take_while(|_| !interrupted())
            .map(|(program, seen)| self.judge(program, seen))
            .filter(|judged| !matches!(judged, Err(Error::Interrupted)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use loop_litmus_data::{Ending, Streams};
    use loop_litmus_generator::Feature;

    use super::*;
    use crate::engine::Engines;
    use crate::fuzz::mix_for;
    use crate::replay::as_seen;
    use crate::runtime::{DEFAULT_TIMEOUT, Runtime};

    #[test]
    fn what_excused_a_warm_run_is_counted_though_the_cold_one_is_legal() {
        let runtime = Runtime::named("reference", "node@10".parse().ok()).unwrap();
        let mut mix = mix_for(&runtime.profile);
        mix.features = vec![Feature::Crypto, Feature::Throws];
        let rig = Rig::new(&runtime, &mix, &Engines::default(), DEFAULT_TIMEOUT).unwrap();
        // An old Node may crash as it exits under a crypto job.
        let crashed = |program: Generated| {
            let mut judge = rig.judge(&program.script).unwrap();
            let mut seen = as_seen(&judge.survey().unwrap().calmest.ok()?, Streams::Stdout);
            seen.ending = Ending::Crashed("signal: 11 (SIGSEGV)".to_owned());
            judge.verdict(&seen).excuse().map(|_| (program, seen))
        };
        let mut programs = (0..50).map(|position| Generated::at(position, 1, &mix));
        let (program, seen) = programs.find_map(crashed).unwrap();
        let judged = WarmLane::new(&rig).judge(program, Some(seen)).unwrap();
        assert!(matches!(judged.verdict, Verdict::Legal(_)));
        assert_eq!(
            judged.excuses,
            [Excuse::ColdRerun, Excuse::CrashUnderCrypto].into()
        );
    }
}
