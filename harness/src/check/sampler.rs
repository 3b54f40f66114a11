//! Runs one program on one runtime, each time in a new process.

use std::time::{Duration, Instant};

use loop_litmus_data::{Ending, Excuse, NoVerdict, Observation, Survey};
use loop_litmus_process::Scratch;
use loop_litmus_reference::Program;
use loop_litmus_steer::shake::{Pauses, Plan, Plans, Shaken};

use crate::error::Result;
use crate::runtime::{DEFAULT_TIMEOUT, Run, RunOptions, Runtime, Staging, streams_for};

/// When the user names no number of runs: this many, or as many as start within this time.
const USUAL_RUNS: u32 = 10;
const USUAL_TIME: Duration = Duration::from_secs(5);

/// A program whose timers need longer is run only with an explicit time-out.
const LONGEST_USUAL_PROGRAM: Duration = Duration::from_secs(60);

/// Shaken runs are many, since each tries one pause.
const SHAKEN_TIMES_AS_MANY: u32 = 3;
/// Longer than the timers of most scripts, and short enough to make many runs.
const MOST_PAUSE_MS: u32 = 150;

/// How runs are paused at their system calls.
#[derive(Clone, Debug)]
pub enum Shake {
    /// The first run is plain, and the others try one pause after another.
    Seed(u64),
    /// Every run gets these.
    At(Pauses),
}

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub runtime: &'a Runtime,
    pub program: &'a Program,
    pub options: RunOptions,
    /// The program's own folder, if it is to be emptied after each run.
    pub folder: Option<&'a Scratch>,
    pub shake: Option<&'a Shake>,
}

impl<'a> Sampler<'a> {
    /// Watches standard output alone.
    pub fn new(runtime: &'a Runtime, program: &'a Program, timeout: Duration) -> Self {
        Self {
            runtime,
            program,
            options: RunOptions {
                timeout,
                ..RunOptions::default()
            },
            folder: None,
            shake: None,
        }
    }

    /// Watches the streams that the program uses, and by default allows for its timers. A program
    /// that its engine cannot run to the end is not to be started.
    pub fn fitted(
        runtime: &'a Runtime,
        program: &'a Program,
        survey: &Survey,
        timeout: Option<Duration>,
    ) -> Result<Self> {
        survey.calmest.as_ref().map_err(NoVerdict::clone)?;
        let needed = match runtime.virtual_time {
            true => Duration::ZERO,
            false => Duration::from_millis(survey.duration_ms),
        };
        let allowed = timeout.unwrap_or(LONGEST_USUAL_PROGRAM);
        if needed >= allowed {
            return Err(NoVerdict::inconclusive(format!(
                "the program's timers need {needed:?}, and a run is limited to {allowed:?}; \
                 raise --timeout"
            ))
            .into());
        }
        let timeout = timeout.unwrap_or(DEFAULT_TIMEOUT + needed * 3);
        let mut sampler = Self::new(runtime, program, timeout);
        sampler.options.streams = streams_for(survey);
        Ok(sampler)
    }

    /// A run that passes a limit gives `Error::NoVerdict`.
    pub fn once(&self) -> Result<Run> {
        match self.shake {
            Some(Shake::At(pauses)) => Ok(self.shaken(Plan::At(pauses.clone()))?.0),
            _ => self.cleaned_up(self.runtime.run(self.program, &self.options)),
        }
    }

    pub fn shaken(&self, plan: Plan) -> Result<(Run, Shaken)> {
        self.cleaned_up(self.runtime.run_shaken(self.program, &self.options, plan))
    }

    fn cleaned_up<T>(&self, run: Result<T>) -> Result<T> {
        if let Some(folder) = self.folder {
            folder.reset_to(self.program)?;
        }
        run
    }

    /// So many runs, each made when it is asked for. An error is the last, and so is a hang: it
    /// says all that more would, and each costs a whole time-out.
    pub fn repeat(&self, count: Option<u32>) -> impl Iterator<Item = Result<Run>> {
        let (started, mut is_over) = (Instant::now(), false);
        let (mut plans, times) = match self.shake {
            Some(Shake::Seed(seed)) => {
                (Some(Plans::new(*seed, MOST_PAUSE_MS)), SHAKEN_TIMES_AS_MANY)
            }
            _ => (None, 1),
        };
        (0..count.unwrap_or(USUAL_RUNS * times)).map_while(move |number| {
            let run = match &mut plans {
                _ if is_over => return None,
                Some(plans) if number > 0 => self.shaken(plans.next_plan()).map(|(run, shaken)| {
                    plans.learn(&shaken);
                    run
                }),
                _ => self.once(),
            };
            is_over = count.is_none() && started.elapsed() > USUAL_TIME * times
                || !(run.as_ref()).is_ok_and(|run| run.observation.ending != Ending::Hung);
            Some(run)
        })
    }

    /// One run, if it can be judged at all.
    pub fn observe(&self) -> Result<Observation> {
        let seen = self.once()?.observation;
        self.hung_node(&seen)
            .map_or(Ok(seen), |why| Err(why.into()))
    }

    /// No engine knows how long a program computes, and Node is what they follow. So Node's own
    /// silence speaks of the machine, and is never a violation.
    pub fn hung_node(&self, seen: &Observation) -> Option<NoVerdict> {
        (seen.ending == Ending::Hung && self.runtime.identity.is_node_itself).then(|| {
            let timeout = self.options.timeout;
            let reason =
                format!("Node was still running at the time-out of {timeout:.1?}; raise --timeout");
            NoVerdict::inconclusive(reason).excused_by(Excuse::HungNode)
        })
    }
}
