//! Differential fuzzing: generated programs, a runtime, and the judge.
//!
//! A [`Feed`] hands programs to workers, each on a thread of its own. A worker runs and judges them.
//! A violation goes to the [`Ledger`](findings::Ledger), which counts it under a cause that it
//! already has, or has it confirmed, shrunk and diagnosed.

mod cold;
mod coverage;
mod examiner;
mod excuses;
mod feed;
pub mod findings;
mod frames;
mod generated;
mod oracle;
mod report;
pub mod self_check;
mod shrink_file;
mod sighting;
mod steered;
pub mod summary;
mod tally;
pub mod targets;
mod warm;
mod worker;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use loop_litmus_generator::{Feature, Mix};
use loop_litmus_process::{self as process, FinishCleanly};
use loop_litmus_reference::Verdict;
use loop_litmus_reports::Gate;

pub use cold::Cold;
pub use coverage::need_of;
pub use examiner::{Examiner, examiner_for};
pub use feed::Feed;
pub use generated::{Generated, Share};
pub use oracle::{Oracle, generated_limits, mix_for};
pub use shrink_file::{Shrunk, shrink_file};
pub use sighting::{Harm, Rate};
pub use steered::{Miss, Steered};
pub use tally::Tally;
pub use warm::Warm;
pub use worker::{Judged, Worker};

use crate::engine::witness::Witness;
use crate::engine::{Engines, SteeredNode};
use crate::error::{Error, Result};
use crate::replay::Replayer;
use crate::runtime::threads;
use crate::runtime::{DEFAULT_TIMEOUT, Kind, Runtime};
use crate::suite::Shard;
use coverage::Coverage;
use findings::{Cause, Finding, Ledger, ModelError};
use frames::{FRAME_WORKERS_A_JOB, FrameWorker};
use steered::{Misses, SteeredWorker, Steerer};

/// Warm programs spend most of their time asleep on a timer, so a core can serve several.
/// More would only add processes to warm up. Steered workers count as warm ones.
const WARM_WORKERS_A_JOB: usize = 6;

/// A steered program never sleeps, but the judge and Node take turns.
const STEERED_WORKERS_A_JOB: usize = 2;

/// One program in this many is also judged as a user's script is, which costs several times as much.
const JUDGED_AS_SCRIPTS: u64 = 61;
/// After so many of those, only one in five of them is.
const EARLY_SCRIPTS: u64 = 100;

const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// Whether programs share a process (warm) or have one each (cold).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Processes {
    /// Warm workers where the runtime allows them, and cold workers beside them.
    #[default]
    Both,
    Cold,
    /// Programs that are not safe to run warm are left out.
    Warm,
}

/// Whether Node is steered into orders that the loop draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Steering {
    /// In warm workers beside the others, where that is possible.
    #[default]
    Beside,
    Only,
    Never,
}

/// What a run does. With neither `programs` nor `time`, it goes on until it is interrupted.
#[derive(Clone, Debug)]
pub struct Settings {
    pub mix: Mix,
    /// The Node that judges programs over the APIs of the mix. They all run cold.
    pub examiner: Option<Arc<SteeredNode>>,
    /// Whether a new finding is first put to real Node, and to which.
    pub engines: Engines,
    pub seed: u64,
    pub shard: Option<Shard>,
    pub programs: Option<u64>,
    pub time: Option<Duration>,
    /// Stop at the first finding that fails the gate.
    pub fail_fast: bool,
    pub gate: Gate,
    pub processes: Processes,
    pub steering: Steering,
    /// How many cores to keep busy.
    pub jobs: NonZeroUsize,
    /// For one cold run.
    pub timeout: Duration,
    /// Causes to look past.
    pub known: Vec<Cause>,
    /// Where findings are saved.
    pub out: Option<PathBuf>,
}

impl Settings {
    pub fn new(runtime: &Runtime, seed: u64) -> Self {
        Self {
            mix: mix_for(&runtime.profile),
            examiner: None,
            engines: Engines::default(),
            seed,
            shard: None,
            programs: None,
            time: None,
            fail_fast: false,
            gate: Gate::default(),
            processes: Processes::default(),
            steering: Steering::default(),
            jobs: NonZeroUsize::new(threads::cores()).unwrap_or(NonZeroUsize::MIN),
            timeout: DEFAULT_TIMEOUT,
            known: Vec::new(),
            out: None,
        }
    }
}

/// The causes that a baseline lists for this runtime.
pub fn listed_causes(gate: &Gate, runtime: &Runtime) -> Result<Vec<Cause>> {
    let Some(baseline) = &gate.baseline else {
        return Ok(Vec::new());
    };
    let in_file = |why| Error::message(format!("{}: {why}", baseline.path().display()));
    let names = baseline.causes(&runtime.name);
    names.map(|name| name.parse().map_err(in_file)).collect()
}

/// A run so far, or a finished one.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub tally: Tally,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// Findings that real Node overruled.
    pub model_errors: Vec<ModelError>,
    /// The known causes that were met, and how often.
    pub known: Vec<(String, u64)>,
    /// Violations that came too late to be put down to a cause.
    pub unsorted: u64,
    /// Violations that are being confirmed and shrunk just now.
    pub under_investigation: usize,
    /// The rules that some output told from their break.
    pub rules_exercised: Vec<&'static str>,
    pub rules_with_a_break: usize,
    pub steered: Steered,
    pub elapsed: Duration,
}

/// Fuzzes a runtime, and shows `watch` how it goes several times a second.
pub fn run(
    runtime: &Runtime,
    settings: &Settings,
    mut watch: impl FnMut(&Campaign),
) -> Result<Campaign> {
    let _saves_on_interrupt = FinishCleanly::begin();
    let mut settings = settings.clone();
    let mut oracle = Oracle::for_generated(&runtime.profile)?;
    if let Some(node) = &settings.examiner {
        (settings.processes, settings.steering) = (Processes::Cold, Steering::Never);
        oracle.examiner = Some(Examiner::new(node.clone()));
    }
    let settings = &settings;
    let steerer = steerer(runtime, settings, &oracle)?;
    let mut workers = steered_workers(steerer.as_ref(), settings);
    if settings.steering != Steering::Only {
        workers.extend(unsteered_workers(
            runtime,
            settings,
            &oracle,
            workers.len(),
        )?);
    }
    let feed = Feed::new(settings, workers.iter().map(|worker| worker.share()));
    let run = Run {
        ledger: Ledger::new(runtime, settings, &oracle, &feed),
        coverage: Coverage::new(&oracle, &settings.mix),
        tally: Mutex::new(Tally {
            has_examiner: oracle.examiner.is_some(),
            ..Tally::default()
        }),
        started: Instant::now(),
        feed: &feed,
        oracle: &oracle,
        misses: steerer.as_ref().map(|steerer| &steerer.misses),
    };
    thread::scope(|scope| {
        let run = &run;
        let start = |worker| {
            threads::spawn(scope, move || {
                run.drive(worker).inspect_err(|_| run.feed.close())
            })
        };
        let running: Vec<_> = workers.into_iter().map(start).collect();
        while !running.iter().all(|thread| thread.is_finished()) {
            watch(&run.outcome());
            thread::sleep(
                WATCH_INTERVAL.max(run.started.elapsed().min(Duration::from_secs(2)) / 20),
            );
        }
        running
            .into_iter()
            .try_for_each(|thread| match threads::join(thread) {
                Err(Error::Interrupted) => Ok(()),
                other => other,
            })
    })?;
    Ok(run.outcome())
}

fn steerer<'a>(
    runtime: &'a Runtime,
    settings: &Settings,
    oracle: &'a Oracle,
) -> Result<Option<Steerer<'a>>> {
    let is_asked_for = settings.steering == Steering::Only;
    // To witness an order with sockets takes a search, which would starve the other workers.
    let has_sockets = settings.mix.features.contains(&Feature::Sockets);
    let fits = settings.processes != Processes::Cold && Warm::can_run(runtime) && !has_sockets;
    if !(is_asked_for || settings.steering == Steering::Beside && fits) {
        return Ok(None);
    }
    let replayer = Replayer::new(runtime)?;
    match replayer.library() {
        Err(why) if is_asked_for => Err(Error::message(format!(
            "cannot steer `{}`: {why}",
            runtime.name
        ))),
        Err(_) => Ok(None),
        Ok(_) => Ok(Some(Steerer {
            misses: Misses::saved_in(settings.out.as_ref().map(|out| out.join("steering"))),
            timeout: settings.timeout,
            witness: has_sockets.then(|| Witness::open(runtime)).transpose()?,
            runtime,
            replayer,
            oracle,
        })),
    }
}

fn steered_workers<'a>(
    steerer: Option<&'a Steerer<'a>>,
    settings: &Settings,
) -> Vec<Box<dyn Worker + 'a>> {
    let share = match (settings.steering, settings.processes) {
        (Steering::Only, Processes::Both | Processes::Cold) => Share::All,
        _ => Share::Warm,
    };
    let worker = |steerer| -> Box<dyn Worker + 'a> {
        Box::new(SteeredWorker::new(
            steerer,
            share,
            settings.processes != Processes::Cold,
        ))
    };
    let count = settings.jobs.get() * STEERED_WORKERS_A_JOB;
    (0..count).filter_map(|_| steerer.map(worker)).collect()
}

fn unsteered_workers<'a>(
    runtime: &'a Runtime,
    settings: &Settings,
    oracle: &'a Oracle,
    steered: usize,
) -> Result<Vec<Box<dyn Worker + 'a>>> {
    let jobs = settings.jobs.get();
    let mut workers: Vec<Box<dyn Worker>> = Vec::new();
    if settings.processes == Processes::Warm && !Warm::can_run(runtime) {
        return Err(Error::message(format!(
            "`{}` cannot run warm: only a binary of Node, Bun or Deno can",
            runtime.name
        )));
    }
    if let Kind::Chromium(browser) = &runtime.kind {
        let timeout = settings.timeout;
        let worker = || -> Box<dyn Worker> {
            Box::new(FrameWorker {
                browser,
                oracle,
                timeout,
            })
        };
        workers.resize_with(jobs * FRAME_WORKERS_A_JOB, worker);
        return Ok(workers);
    }
    if settings.processes != Processes::Cold && Warm::can_run(runtime) {
        for _ in steered..jobs * WARM_WORKERS_A_JOB {
            workers.push(Box::new(worker::WarmWorker::new(
                runtime,
                oracle,
                settings.timeout,
            )));
        }
    }
    if settings.processes != Processes::Warm {
        let share = if workers.is_empty() {
            Share::All
        } else {
            Share::Cold
        };
        for _ in 0..jobs {
            workers.push(Box::new(worker::ColdWorker::new(
                runtime,
                oracle,
                settings.timeout,
                share,
            )));
        }
    }
    Ok(workers)
}

/// What the workers of one run share.
struct Run<'a> {
    feed: &'a Feed<'a>,
    oracle: &'a Oracle,
    misses: Option<&'a Misses>,
    ledger: Ledger<'a>,
    coverage: Coverage<'a>,
    tally: Mutex<Tally>,
    started: Instant,
}

impl Run<'_> {
    fn drive(&self, mut worker: Box<dyn Worker + '_>) -> Result<()> {
        loop {
            let programs = self.feed.take(worker.as_ref());
            if programs.is_empty() || process::interrupted() {
                return Ok(());
            }
            for judged in worker.run(programs)? {
                lock(&self.tally).count(&judged);
                let Generated { seed, script } = &judged.program;
                if self.is_judged_as_script(*seed) {
                    let is_same = self.oracle.users_get_the_same(
                        script,
                        &judged.observation,
                        &judged.verdict,
                    )?;
                    lock(&self.tally).count_as_script(*seed, is_same);
                }
                match judged.verdict {
                    Verdict::Legal(_) => self.coverage.sample(judged)?,
                    Verdict::Violation(_) => {
                        let seed = *seed;
                        if let Some(verdict) = self.ledger.file(judged)? {
                            lock(&self.tally).overrule(verdict, seed);
                        }
                    }
                    Verdict::None(_) => {}
                }
            }
        }
    }

    fn is_judged_as_script(&self, seed: u64) -> bool {
        seed.is_multiple_of(JUDGED_AS_SCRIPTS)
            && self.oracle.examiner.is_none()
            && (seed.is_multiple_of(5) || lock(&self.tally).judged_as_scripts < EARLY_SCRIPTS)
    }

    fn outcome(&self) -> Campaign {
        let (findings, known) = self.ledger.contents();
        Campaign {
            tally: Tally {
                excuses: self.oracle.excuses.so_far(),
                ..lock(&self.tally).clone()
            },
            findings,
            model_errors: self.ledger.model_errors(),
            known,
            unsorted: self.ledger.unsorted(),
            under_investigation: self.ledger.under_investigation(),
            rules_exercised: self.coverage.exercised(),
            rules_with_a_break: self.coverage.total(),
            steered: self.misses.map(Misses::so_far).unwrap_or_default(),
            elapsed: self.started.elapsed(),
        }
    }
}

/// A worker's panic is reported when it is joined; the others go on until then.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
