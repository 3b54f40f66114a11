//! Shrinks a user's own script, as text, for as long as it shows the same violation.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use loop_litmus_data::Verdict;
use loop_litmus_generator::shrink_text;
use loop_litmus_process::{FinishCleanly, Scratch, ScratchFile, interrupted};
use loop_litmus_reference::Program;
use loop_litmus_reports::Output;
use regex::Regex;

use super::sighting::{Aim, Rate, Sighting};
use super::{Judge, Sampler, Terms};
use crate::engine::EngineChoice;
use crate::error::{Error, Result};
use crate::runtime::{Runtime, may_use_own_place};

/// For the Node engine. A smaller script has a smaller search, or is not worth having.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// Many cuts leave a server that is never closed, so a run gets this and thrice the original's time.
const SPARE_TIME: Duration = Duration::from_millis(300);

/// A smaller script with the same violation.
pub struct Shrunk {
    pub source: String,
    /// What it printed, diagnosed.
    pub output: Output,
    /// How many runs of the original showed the violation.
    pub rate: Rate,
}

/// Gives `None` if no run of the program is a violation. After Ctrl-C, gives the smallest so far.
pub fn shrink(judge: &mut Judge, runtime: &Runtime, timeout: Duration) -> Result<Option<Shrunk>> {
    let program = judge.program().clone();
    let sampler = harmless_sampler(judge, runtime, &program, timeout)?;
    let (mut no_verdict, mut slowest) = (None, Duration::ZERO);
    let (_, first) = Rate::measure(|| {
        let started = Instant::now();
        let observation = sampler.observe()?;
        slowest = slowest.max(started.elapsed());
        Ok(match judge.verdict(&observation) {
            Verdict::None(why) => no_verdict.replace(why).and(None),
            verdict => Sighting::of(observation, verdict),
        })
    })?;
    let Some(first) = first else {
        return no_verdict.map_or(Ok(None), |why| Err(why.into()));
    };
    let aim = Aim::diagnosed(judge, &first);
    let (rate, _) = Rate::measure(|| aim.sighting(judge, sampler.observe()))?;
    let mut cutter = Cutter {
        original: sampler,
        terms: judge.terms().by(EngineChoice::Model),
        folder: Scratch::new()?,
        aim,
        rate,
    };
    if !judge.is_by_model() {
        // The model may have handed it on only now.
        harmless_sampler(judge, runtime, &program, timeout)?;
        cutter.terms.engines.choice = EngineChoice::Node;
        cutter.terms.limits.timeout = cutter.terms.limits.timeout.min(SEARCH_TIME);
        cutter.original.options.timeout = timeout.min(slowest * 3 + SPARE_TIME);
    }

    let _prints_on_interrupt = FinishCleanly::begin();
    let (mut smallest, mut failure) = (None, None);
    let source = shrink_text(&program.source, |source| {
        if failure.is_some() || interrupted() {
            return false;
        }
        match cutter.attempt(source) {
            Ok(Some(smaller)) => smallest = Some(smaller),
            // Most cuts break the syntax, and some leave a program that the engine cannot run.
            Ok(None) | Err(Error::Program(_) | Error::NoVerdict(_) | Error::Interrupted) => {
                return false;
            }
            Err(error) => failure = Some(error),
        }
        failure.is_none()
    });
    failure.map_or(Ok(()), Err)?;
    let output = match &smallest {
        Some((judge, sighting)) => sighting.output(judge),
        None => first.output(judge),
    };
    Ok(Some(Shrunk {
        source,
        output,
        rate,
    }))
}

/// A cut can turn `rm(dir + name)` into `rm(dir)`, so no script is started that may write.
fn harmless_sampler<'a>(
    judge: &mut Judge,
    runtime: &'a Runtime,
    program: &'a Program,
    timeout: Duration,
) -> Result<Sampler<'a>> {
    let refuse = |what: String| {
        Err(Error::message(format!(
            "the script {what}, and shrinking would run it many times with parts cut out; \
             remove the write first"
        )))
    };
    if let Some(call) = writing_call(&program.source).filter(|_| !judge.is_by_model()) {
        return refuse(format!("may write files with `{call}`"));
    }
    let survey = judge.survey()?;
    match &survey.writes {
        Some(path) => refuse(format!("writes to {path}")),
        None => Sampler::fitted(runtime, program, &survey, Some(timeout)),
    }
}

/// The Node engine learns what a script does only by running it, and a cut may reach a call that
/// the whole script does not. No cut can name a call that the whole does not name.
fn writing_call(source: &str) -> Option<&str> {
    const PATTERN: &str = r"(?x) \b (?:
        ( (?: writeFile | appendFile | copyFile | createWriteStream | f?truncate | rename | mv | rm
            | rmdir | unlink | mkdir | mkdtemp | symlink | [fl]?(?: chmod | chown | utimes )
          ) (?: Sync )? | (?: cp | link | open ) Sync | Bun\.write | Deno\.(?: write | remove ) \w*
        ) \b
        | ( cp | link | open ) \s* \( )";
    static CALL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(PATTERN).expect("the pattern is valid"));
    let names = CALL.captures(source)?;
    Some(names.get(1).or(names.get(2))?.as_str())
}

/// Tries the cuts of one script.
struct Cutter<'a> {
    original: Sampler<'a>,
    terms: Terms,
    folder: Scratch,
    aim: Aim,
    rate: Rate,
}

impl Cutter<'_> {
    fn attempt(&self, source: &str) -> Result<Option<(Judge, Sighting)>> {
        let mut cut = Program {
            source: source.to_owned(),
            ..self.original.program.clone()
        };
        let mut options = self.original.options;
        // The model runs nothing, so it can rule out most cuts before they are written.
        let mut by_model = None;
        if self.terms.engines.choice == EngineChoice::Model {
            let survey = by_model
                .insert(Judge::new(cut.clone(), &self.terms)?)
                .survey()?;
            if survey.writes.is_some() {
                return Ok(None);
            }
            let timeout = Some(options.timeout);
            options = Sampler::fitted(self.original.runtime, &cut, &survey, timeout)?.options;
        }
        // The user's folder is left alone unless the script may look for things in it.
        let beside = cut.path.parent().filter(|_| may_use_own_place(source));
        let extension = cut.path.extension().and_then(|it| it.to_str());
        let folder = beside.unwrap_or(self.folder.path());
        let copy = ScratchFile::new(folder, extension.unwrap_or("js"), source)?;
        cut.path = copy.path().to_owned();

        let mut judge = Judge::new(cut.clone(), &self.terms)?;
        let sampler = Sampler {
            program: &cut,
            options,
            ..self.original
        };
        let sighting = (self.rate).retry(|| self.aim.sighting(&mut judge, sampler.observe()))?;
        // The copy will be gone when the result is diagnosed.
        Ok(sighting.map(|sighting| (by_model.unwrap_or(judge), sighting)))
    }
}

#[cfg(test)]
mod tests {
    use super::writing_call;

    #[test]
    fn a_call_that_may_write_is_found_however_it_is_reached() {
        for (source, call) in [
            ("if (0) fs.rmSync(dir + name)", Some("rmSync")),
            ("const { unlink: drop } = require('fs')", Some("unlink")),
            ("await fs.promises.open (path, 'w')", Some("open")),
            ("exec(`rm -r ${dir}/x`)", Some("rm")),
            ("cp.spawn('true'); socket.write('open'); form.end()", None),
        ] {
            assert_eq!(writing_call(source), call, "{source}");
        }
    }
}
