//! Shrinks a script whose violation the Node engine finds. Every cut script is run for real.

use std::time::Duration;

use loop_litmus_data::{Comparison, Ending, Limits, Streams, Verdict};
use loop_litmus_generator::shrink_text;
use loop_litmus_process::{FinishCleanly, ScratchFile, interrupted};
use loop_litmus_reference::Program;
use loop_litmus_reports::Output;

use super::Judge;
use crate::engine::Engines;
use crate::error::{Error, Result};
use crate::runtime::{RunOptions, Runtime};

const FIRST_RUNS: u32 = 5;
/// A smaller script has a smaller search. One that takes longer is not worth having.
const SEARCH_TIME: Duration = Duration::from_secs(10);

pub struct NodeShrinker<'a> {
    pub engines: &'a Engines,
    pub runtime: &'a Runtime,
    pub comparison: &'a Comparison,
    pub limits: &'a Limits,
    pub timeout: Duration,
}

/// The smallest source, its output, and in how many of how many runs the original showed it.
pub type Smallest = (String, Output, (u32, u32));

impl NodeShrinker<'_> {
    /// Gives `None` if no run is a violation. After Ctrl-C, gives the smallest so far.
    pub fn shrink(&self, program: &Program) -> Result<Option<Smallest>> {
        let outputs = self.outputs(program, FIRST_RUNS, self.limits, self.timeout, None)?;
        let Some(mut best) = outputs.iter().find(|o| symptom(o).is_some()).cloned() else {
            let why = outputs.iter().find_map(|output| output.ruling.no_verdict());
            return why.map_or(Ok(None), |why| Err(why.into()));
        };
        let (aim, ending) = (symptom(&best), best.ending.clone());
        let hits = outputs
            .iter()
            .filter(|output| symptom(output) == aim)
            .count() as u32;
        let tries = if hits == FIRST_RUNS { 1 } else { FIRST_RUNS };
        let limits = Limits {
            timeout: self.limits.timeout.min(SEARCH_TIME),
            ..self.limits.clone()
        };
        // Many cuts leave a server that is never closed.
        let started = std::time::Instant::now();
        self.runtime.run(program, &self.options(self.timeout))?;
        let timeout = self
            .timeout
            .min(started.elapsed() * 3 + Duration::from_millis(300));

        let _prints_on_interrupt = FinishCleanly::begin();
        let source = shrink_text(&program.source, |source| {
            let outputs = cut_copy(program, source).and_then(|(cut, _file)| {
                self.outputs(&cut, tries, &limits, timeout, Some(&ending))
            });
            let same = outputs
                .into_iter()
                .flatten()
                .find(|output| symptom(output) == aim);
            !interrupted() && same.map(|smaller| best = smaller).is_some()
        });
        Ok(Some((source, best, (hits, FIRST_RUNS))))
    }

    fn options(&self, timeout: Duration) -> RunOptions {
        let streams = Streams::Stdout;
        RunOptions { streams, timeout }
    }

    /// Judges each run, unless it ends otherwise than `ending`.
    fn outputs(
        &self,
        program: &Program,
        runs: u32,
        limits: &Limits,
        timeout: Duration,
        ending: Option<&Ending>,
    ) -> Result<Vec<Output>> {
        let profile = &self.runtime.profile;
        let mut judge = Judge::choose(self.engines, program, profile, self.comparison, limits)?;
        let mut outputs = Vec::new();
        for _ in 0..runs {
            let observation = self.runtime.observe(program, &self.options(timeout))?;
            if ending.is_some_and(|ending| *ending != observation.ending) {
                break;
            }
            let verdict: Verdict = judge.verdict_without_bounds(&observation);
            outputs.push(judge.output(&observation, 1, &verdict));
        }
        Ok(outputs)
    }
}

/// The impossible line, and what should have come there.
fn symptom(output: &Output) -> Option<(Option<String>, Option<String>)> {
    let violation = output.ruling.violation()?;
    let found = violation.impossible_line().map(str::to_owned);
    Some((found, violation.expected_lines.first().cloned()))
}

/// Beside the original, so that its imports are found.
fn cut_copy(program: &Program, source: &str) -> Result<(Program, ScratchFile)> {
    let folder = program.path.parent();
    let folder = folder.ok_or_else(|| Error::message("the script is in no folder"))?;
    let extension = program.path.extension().and_then(|text| text.to_str());
    let file = ScratchFile::new(folder, extension.unwrap_or("js"), source)?;
    let cut = Program {
        source: source.to_owned(),
        path: file.path().to_owned(),
        ..program.clone()
    };
    Ok((cut, file))
}
