//! One run of the fuzzer, from its settings to its counts and findings.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use loop_litmus_data::{NoVerdict, Verdict};
use loop_litmus_process::{FinishCleanly, expect_many_children, interrupted};
use loop_litmus_steer::shake::Shaking;

use super::coverage::Coverage;
use super::deadline::Deadline;
use super::feed::Feed;
use super::findings::{Finding, Ledger, Overruled};
use super::lanes::{self, Draws, Judged, Lane, Steerer};
use super::tally::Tally;
use super::{Processes, Rig, Settings, Shakes, Steering};
use crate::error::{Error, Result};
use crate::runtime::Runtime;
use crate::runtime::threads::{self, lock};

/// One program in this many is also judged as a user's script is, which costs several times as much.
const JUDGED_AS_SCRIPTS: u64 = 61;
/// After so many of those, only one in five of them is.
const EARLY_SCRIPTS: u64 = 100;

const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// A run so far, or a finished one.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub tally: Tally,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub model_errors: Vec<Overruled>,
    /// The known causes that were met, and how often.
    pub known: Vec<(String, u64)>,
    /// Violations that came too late to be put down to a cause.
    pub unsorted: u64,
    /// Violations that are being confirmed and shrunk just now.
    pub under_investigation: usize,
    /// The rules that some output told from their break.
    pub rules_exercised: Vec<&'static str>,
    pub rules_with_a_break: usize,
    pub draws: Draws,
    /// Why nothing was shaken, if the system forbids it.
    pub unshaken: Option<String>,
    pub elapsed: Duration,
}

/// Fuzzes a runtime, and shows `watch` how it goes several times a second.
pub fn run(
    runtime: &Runtime,
    settings: &Settings,
    mut watch: impl FnMut(&Campaign),
) -> Result<Campaign> {
    let _saves_on_interrupt = FinishCleanly::begin();
    expect_many_children();
    let mut rig = Rig::new(runtime, &settings.mix, &settings.engines, settings.timeout)?;
    rig.set_deadline(Deadline::of(settings));
    let unshaken = allow_shaking(&mut rig, settings.shakes)?;
    let mut settings = settings.clone();
    if rig.has_apis {
        (settings.processes, settings.steering) = (Processes::Cold, Steering::Never);
    }
    if settings.shakes == Shakes::Only {
        settings.steering = Steering::Never;
    }
    let steerer = Steerer::open(&rig, &settings)?;
    let lanes = lanes::open(&rig, steerer.as_ref(), &settings)?;
    let feed = Feed::new(runtime, &settings, &lanes);
    let shared = &Shared {
        ledger: Ledger::new(&rig, &settings, &feed)?,
        coverage: Coverage::new(&rig, &settings.mix),
        tally: Mutex::new(Tally {
            has_apis: rig.has_apis,
            ..Tally::default()
        }),
        started: Instant::now(),
        unshaken,
        feed: &feed,
        rig: &rig,
        steerer: steerer.as_ref(),
    };
    thread::scope(|scope| {
        let drive = move |lane| shared.drive(lane).inspect_err(|_| shared.feed.close());
        let start = |lane| threads::spawn(scope, move || drive(lane));
        let running: Vec<_> = lanes.into_iter().map(start).collect();
        while !running.iter().all(|thread| thread.is_finished()) {
            watch(&shared.so_far());
            let elapsed = shared.started.elapsed().min(Duration::from_secs(2));
            thread::sleep(WATCH_INTERVAL.max(elapsed / 20));
        }
        let ends = running.into_iter().map(threads::join);
        ends.filter(|end| !matches!(end, Err(Error::Interrupted)))
            .collect::<Result<()>>()
    })?;
    Ok(shared.so_far())
}

/// Gives the system's reason, if it forbids shaking and the run can go on without.
fn allow_shaking(rig: &mut Rig, shakes: Shakes) -> Result<Option<String>> {
    let runtime = rig.runtime;
    let fits = runtime.can_be_shaken() && !runtime.virtual_time;
    if shakes == Shakes::Only && !fits {
        return Err(Error::message(format!(
            "`{}` cannot be shaken: that takes a process for each run, on the real clock",
            runtime.name
        )));
    }
    if shakes == Shakes::Never || !fits {
        return Ok(None);
    }
    let check = Shaking::check_system();
    rig.shakes = check.is_ok();
    match check {
        Err(why) if shakes == Shakes::Only => Err(why),
        other => Ok(other.err().map(|why| why.to_string())),
    }
}

/// What the lanes of one run share.
struct Shared<'a> {
    rig: &'a Rig<'a>,
    feed: &'a Feed<'a>,
    steerer: Option<&'a Steerer<'a>>,
    ledger: Ledger<'a>,
    coverage: Coverage<'a>,
    tally: Mutex<Tally>,
    unshaken: Option<String>,
    started: Instant,
}

impl Shared<'_> {
    /// A lane that has found something looks into it, while the others search on.
    fn drive(&self, mut lane: Box<dyn Lane + '_>) -> Result<()> {
        loop {
            let programs = self.feed.take(lane.as_ref());
            if programs.is_empty() || interrupted() {
                return Ok(());
            }
            for judged in lane.run(programs)? {
                self.take_in(judged)?;
            }
            (self.ledger).work_off(|verdict, seed| lock(&self.tally).overrule(verdict, seed))?;
        }
    }

    fn take_in(&self, judged: Judged) -> Result<()> {
        let (seed, is_late) = (judged.program.seed, self.rig.deadline.is_past());
        // The deadline has cut its search short, as it does the runs that were still to come.
        if is_late && matches!(judged.verdict, Verdict::None(_)) {
            return Ok(());
        }
        lock(&self.tally).count(&judged);
        if !is_late && self.is_judged_as_script(seed) {
            let is_same = self.users_get_the_same(&judged)?;
            lock(&self.tally).count_as_script(seed, is_same);
        }
        match judged.verdict {
            Verdict::Legal(_) => self.coverage.sample(judged),
            _ => self.ledger.file(judged),
        }
    }

    fn is_judged_as_script(&self, seed: u64) -> bool {
        seed.is_multiple_of(JUDGED_AS_SCRIPTS)
            && !self.rig.has_apis
            && (seed.is_multiple_of(5) || lock(&self.tally).judged_as_scripts < EARLY_SCRIPTS)
    }

    /// Generated programs take short cuts through the model. Whether a user's script of the same
    /// text gets the same verdict, or only meets a limit first.
    fn users_get_the_same(&self, judged: &Judged) -> Result<bool> {
        let mut judge = self.rig.judge_as_users_script(&judged.program.script)?;
        Ok(
            match (judge.verdict(&judged.observation), &judged.verdict) {
                (Verdict::Legal(_), Verdict::Legal(_)) | (_, Verdict::None(_)) => true,
                (Verdict::Violation(theirs), Verdict::Violation(ours)) => theirs.line == ours.line,
                (Verdict::None(NoVerdict::Inconclusive { excuse, .. }), _) => excuse.is_none(),
                _ => false,
            },
        )
    }

    fn so_far(&self) -> Campaign {
        let (findings, known) = self.ledger.contents();
        Campaign {
            tally: lock(&self.tally).clone(),
            findings,
            model_errors: self.ledger.overruled(),
            known,
            unsorted: self.ledger.unsorted(),
            under_investigation: self.ledger.under_investigation(),
            rules_exercised: self.coverage.exercised(),
            rules_with_a_break: self.coverage.total(),
            draws: self.steerer.map(Steerer::draws).unwrap_or_default(),
            unshaken: self.unshaken.clone(),
            elapsed: self.started.elapsed(),
        }
    }
}
