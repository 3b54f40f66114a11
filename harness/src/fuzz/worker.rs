//! A worker takes programs, runs them in its own way, and gives judged results.

use std::time::Duration;

use loop_litmus_generator::Script;
use loop_litmus_reference::{Ending, Excuse, NoVerdict, Observation, Streams, Verdict};

use super::{Cold, Generated, Oracle, Share, Warm};
use crate::error::{Error, Result};
use crate::runtime::{Family, Runtime};

/// Enough to make the pipes cheap, and few enough for a run to end on time.
const WARM_BATCH: usize = 32;

/// One run of a program, and the ruling on it.
#[derive(Clone, Debug)]
pub struct Judged {
    pub program: Generated,
    /// How it ran: `warm`, `cold` or `steered`.
    pub way: &'static str,
    pub observation: Observation,
    pub verdict: Verdict,
}

impl Judged {
    pub(super) fn unobserved(program: Generated, way: &'static str, why: NoVerdict) -> Self {
        Self {
            program,
            way,
            observation: Observation::from_text("", Ending::Unknown, Streams::Stdout),
            verdict: Verdict::None(why),
        }
    }
}

/// Each worker has a thread of its own, with room for the judge.
pub trait Worker: Send {
    fn share(&self) -> Share;

    /// Whether the program is one for the warm workers of this worker's runtime.
    fn is_safe_warm(&self, script: &Script) -> bool;

    /// How many programs it likes to be given at once.
    fn batch_size(&self) -> usize;

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>>;
}

/// A new process for each program.
pub(super) struct ColdWorker<'a> {
    runtime: &'a Runtime,
    oracle: &'a Oracle,
    cold: Cold<'a>,
    share: Share,
}

impl<'a> ColdWorker<'a> {
    pub fn new(runtime: &'a Runtime, oracle: &'a Oracle, timeout: Duration, share: Share) -> Self {
        Self {
            cold: Cold::new(runtime, oracle, timeout),
            runtime,
            oracle,
            share,
        }
    }

    pub fn judge(&mut self, program: Generated) -> Result<Judged> {
        let observation = match self.cold.observe(&program.script) {
            Err(Error::NoVerdict(why)) => return Ok(Judged::unobserved(program, "cold", why)),
            other => other?,
        };
        let oracle = self.oracle;
        let file = oracle.program(&program.script);
        let verdict = match oracle.examiner_of(&file) {
            Some(examiner) => examiner.judge(&file, &observation),
            None => oracle.rule_on(&mut oracle.model(file)?, &observation),
        };
        Ok(Judged {
            program,
            way: "cold",
            observation,
            verdict,
        })
    }
}

impl Worker for ColdWorker<'_> {
    fn share(&self) -> Share {
        self.share
    }

    fn is_safe_warm(&self, script: &Script) -> bool {
        Warm::is_safe(self.runtime, script)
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

/// One process for many programs. A program that gets no verdict there is run cold.
pub(super) struct WarmWorker<'a> {
    warm: Warm<'a>,
    fallback: ColdWorker<'a>,
}

impl<'a> WarmWorker<'a> {
    pub fn new(runtime: &'a Runtime, oracle: &'a Oracle, timeout: Duration) -> Self {
        Self {
            warm: Warm::new(runtime),
            fallback: ColdWorker::new(runtime, oracle, timeout, Share::Warm),
        }
    }

    pub fn judge(
        &mut self,
        program: Generated,
        observation: Option<Observation>,
    ) -> Result<Judged> {
        let oracle = self.fallback.oracle;
        let Some(observation) = observation else {
            let mut model = oracle.model(oracle.program(&program.script))?;
            return match model.survey(&oracle.limits).calmest {
                Ok(_) => self.rerun(program, Excuse::ColdRerun),
                // A new process would most likely only wait out its time-out.
                Err(why) => Ok(Judged::unobserved(program, "warm", why)),
            };
        };
        match oracle.judge(oracle.program(&program.script), &observation)? {
            Verdict::None(_) => self.rerun(program, Excuse::ColdRerun),
            Verdict::Violation(_) if self.is_of_an_old_process(&program, &observation)? => {
                self.rerun(program, Excuse::OldProcess)
            }
            verdict => Ok(Judged {
                program,
                way: "warm",
                observation,
                verdict,
            }),
        }
    }

    fn rerun(&mut self, program: Generated, excuse: Excuse) -> Result<Judged> {
        self.fallback.oracle.excuses.count(excuse);
        self.fallback.judge(program)
    }

    /// The garbage of earlier programs leaves a delayed task of V8's now and then, and no flag turns
    /// that off. It can give unref'd work one more iteration, or run what a throw left queued.
    fn is_of_an_old_process(&self, program: &Generated, seen: &Observation) -> Result<bool> {
        let ColdWorker {
            runtime, oracle, ..
        } = self.fallback;
        let footprint = program.script.footprint();
        if runtime.identity.family != Family::Node || !(footprint.unrefs || footprint.throws) {
            return Ok(false);
        }
        let mut model = oracle.model_in_old_process(&program.script)?;
        Ok(matches!(
            model.judge(seen, &oracle.limits),
            Verdict::Legal(_)
        ))
    }

    pub fn observe(&mut self, programs: &[Generated]) -> Result<Vec<Option<Observation>>> {
        let scripts: Vec<&Script> = programs.iter().map(|program| &program.script).collect();
        self.warm.observe(&scripts)
    }
}

impl Worker for WarmWorker<'_> {
    fn share(&self) -> Share {
        Share::Warm
    }

    fn is_safe_warm(&self, script: &Script) -> bool {
        self.fallback.is_safe_warm(script)
    }

    fn batch_size(&self) -> usize {
        WARM_BATCH
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        let observations = self.observe(&programs)?;
        let runs = programs.into_iter().zip(observations);
        // What was run before an interrupt is still worth its verdict.
        runs.map(|(program, observation)| self.judge(program, observation))
            .filter(|judged| !matches!(judged, Err(Error::Interrupted)))
            .collect()
    }
}
