//! Shrinks a user's own script, as text.

use std::time::Duration;

use loop_litmus_generator::shrink_text;
use loop_litmus_process::{FinishCleanly, Scratch, ScratchFile, interrupted};
use loop_litmus_reference::{NoVerdict, Program, Streams, Verdict};
use loop_litmus_reports::Output;

use super::sighting::{SameViolation, Sighting};
use super::{Oracle, Rate};
use crate::check::Judge;
use crate::error::{Error, Result};
use crate::runtime::{RunOptions, Runtime, may_use_own_place};

/// A smaller script with the same violation.
pub struct Shrunk {
    pub source: String,
    /// What it printed, diagnosed.
    pub output: Output,
    /// How many runs of the original showed the violation.
    pub rate: Rate,
}

/// Gives `None` if no run of the program is a violation. After Ctrl-C, gives the smallest so far.
pub fn shrink_file(
    program: &Program,
    runtime: &Runtime,
    oracle: &Oracle,
    timeout: Duration,
) -> Result<Option<Shrunk>> {
    let subject = Subject {
        original: program,
        runtime,
        oracle,
        timeout,
        folder: Scratch::new()?,
    };
    let options = subject.options(program)?;
    let mut no_verdict = None;
    let (_, first) = Rate::measure(|| {
        let observation = runtime.observe(program, &options)?;
        Ok(match oracle.judge(program.clone(), &observation)? {
            Verdict::Violation(violation) => Some(Sighting {
                observation,
                violation,
            }),
            Verdict::None(why) => no_verdict.replace(why).and(None),
            Verdict::Legal(_) => None,
        })
    })?;
    let Some(mut sighting) = first else {
        return no_verdict.map_or(Ok(None), |why| Err(why.into()));
    };
    let same = SameViolation::diagnosed(oracle, program.clone(), &sighting)?;
    let (rate, _) =
        Rate::measure(|| same.sighting(oracle, program, runtime.observe(program, &options)))?;

    let _prints_on_interrupt = FinishCleanly::begin();
    let mut failure = None;
    let source = shrink_text(&program.source, |source| {
        if failure.is_some() || interrupted() {
            return false;
        }
        match subject.sighting(source, &same, rate) {
            Ok(Some(smaller)) => sighting = smaller,
            // Most cuts break the syntax, and some leave a program that the loop cannot run.
            Ok(None) | Err(Error::Program(_) | Error::NoVerdict(_) | Error::Interrupted) => {
                return false;
            }
            Err(error) => failure = Some(error),
        }
        failure.is_none()
    });
    failure.map_or(Ok(()), Err)?;
    let smallest = Program {
        source: source.clone(),
        ..program.clone()
    };
    let judge = Judge::new(
        &smallest,
        &oracle.profile,
        &oracle.comparison,
        &oracle.limits,
    )?;
    let output = judge.output(
        &sighting.observation,
        1,
        &Verdict::Violation(sighting.violation),
    );
    Ok(Some(Shrunk {
        source,
        output,
        rate,
    }))
}

struct Subject<'a> {
    original: &'a Program,
    runtime: &'a Runtime,
    oracle: &'a Oracle,
    timeout: Duration,
    folder: Scratch,
}

impl Subject<'_> {
    /// Asks the loop first, so that no cut script is started that never ends or that writes.
    fn options(&self, program: &Program) -> Result<RunOptions> {
        let survey = self
            .oracle
            .model(program.clone())?
            .survey(&self.oracle.limits);
        survey.calmest?;
        if let Some(path) = survey.writes {
            return Err(Error::message(format!(
                "the script writes to {path}, and shrinking would run it many times with parts cut out; remove the write first"
            )));
        }
        if Duration::from_millis(survey.duration_ms) >= self.timeout && !self.runtime.virtual_time {
            let reason = format!(
                "the program's timers need {} ms; raise --timeout",
                survey.duration_ms
            );
            return Err(NoVerdict::inconclusive(reason).into());
        }
        Ok(RunOptions {
            streams: if survey.uses_stderr {
                Streams::Merged
            } else {
                Streams::Stdout
            },
            timeout: self.timeout,
        })
    }

    fn sighting(&self, source: &str, same: &SameViolation, rate: Rate) -> Result<Option<Sighting>> {
        let mut program = Program {
            source: source.to_owned(),
            ..self.original.clone()
        };
        let options = self.options(&program)?;
        // The user's folder is left alone unless the script may look for things in it.
        let beside = program.path.parent().filter(|_| may_use_own_place(source));
        let extension = program
            .path
            .extension()
            .and_then(|e| e.to_str())
            .unwrap_or("js");
        let copy = ScratchFile::new(beside.unwrap_or(self.folder.path()), extension, source)?;
        program.path = copy.path().to_owned();
        rate.retry(|| {
            same.sighting(
                self.oracle,
                &program,
                self.runtime.observe(&program, &options),
            )
        })
    }
}
