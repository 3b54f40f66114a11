//! The steered lane: the loop draws schedules, and Node must print exactly their orders.

use std::path::PathBuf;
use std::slice;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use loop_litmus_data::{Excuse, NoVerdict, Observation, Order, Streams, Verdict};
use loop_litmus_generator::{Feature, Script, shrink};
use loop_litmus_process::Scratch;
use loop_litmus_reports::NewFile;
use loop_litmus_steer::needs_luck;

use super::{Draws, Judged, Lane, Miss, Share};
use crate::check::Terms;
use crate::engine::{Engines, Place};
use crate::error::{Error, Result};
use crate::fuzz::generated::module_type;
use crate::fuzz::{Generated, Processes, Rig, Settings, Steering, Warm};
use crate::replay::{Replayer, as_seen, search_for};
use crate::runtime::Staging;
use crate::runtime::threads::lock;

/// Nothing sleeps, so a large batch still ends soon.
const BATCH: usize = 8;

/// To write and compile a program costs several runs, so a warm one gets up to this many schedules.
const MOST_SCHEDULES: usize = 64;
/// A job changes threads several times, so a run with jobs costs nearly as much as a new program.
const MOST_SCHEDULES_WITH_JOBS: usize = 4;
const POOL_USERS: [&str; 4] = ["fs", "crypto", "zlib", "dns"];
/// Once so many draws have repeated a schedule, the program has few others.
const MOST_REPEATS: usize = 8;

/// Further misses are only counted.
const MOST_MISSES_KEPT: u64 = 8;

/// How many schedules a smaller program is given to miss under, and how long shrinking may take.
const DRAWS_TO_SHRINK: u64 = 12;
const TIME_TO_SHRINK: Duration = Duration::from_secs(10);

/// How long the Node engine may look for an order with sockets, in time-outs of one run.
const TIMEOUTS_A_SEARCH: u32 = 6;

/// What the steered lanes of one run share.
pub struct Steerer<'a> {
    rig: &'a Rig<'a>,
    /// Where misses are saved.
    folder: Option<PathBuf>,
    replayer: Replayer<'a>,
    /// For the programs with sockets, if the mix has any.
    by_node: Option<Terms>,
    draws: Mutex<Draws>,
}

impl<'a> Steerer<'a> {
    /// `None` if this run steers nothing.
    pub fn open(rig: &'a Rig, settings: &Settings) -> Result<Option<Self>> {
        let (runtime, is_asked_for) = (rig.runtime, settings.steering == Steering::Only);
        // To witness an order with sockets takes a search, which would starve the other lanes.
        let has_sockets = settings.mix.features.contains(&Feature::Sockets);
        let fits = settings.processes != Processes::Cold && Warm::can_run(runtime) && !has_sockets;
        if !(is_asked_for || settings.steering == Steering::Beside && fits) {
            return Ok(None);
        }
        let replayer = Replayer::new(runtime)?;
        if let Err(why) = replayer.library() {
            let refusal = || Error::message(format!("cannot steer `{}`: {why}", runtime.name));
            return is_asked_for.then(refusal).map_or(Ok(None), Err);
        }
        let folder = settings.out.as_ref().map(|out| out.join("steering"));
        folder.as_deref().map_or(Ok(()), NewFile::check_folder)?;
        let by_node = has_sockets.then(|| {
            let mut terms = Terms::new(&runtime.profile);
            terms.engines = Engines::steering(runtime, Place::Fresh { jobs: 1 });
            terms.limits.timeout = rig.timeout * TIMEOUTS_A_SEARCH;
            terms.limits.deadline = rig.terms.limits.deadline;
            terms
        });
        Ok(Some(Self {
            rig,
            folder,
            replayer,
            by_node,
            draws: Mutex::default(),
        }))
    }

    pub fn draws(&self) -> Draws {
        lock(&self.draws).clone()
    }

    fn observe_cold(&self, script: &Script, order: &Order) -> Result<Observation> {
        let (folder, streams) = (Scratch::new()?, Streams::Stdout);
        let program = folder.program("program", &script.to_string(), module_type(script))?;
        if let Some(terms) = self
            .by_node
            .as_ref()
            .filter(|_| script.footprint().has_sockets)
            && let Some(found) = search_for(order, &program, terms, streams)?
        {
            return Ok(as_seen(&found, streams));
        }
        let run = self.rig.deadline.limit(self.rig.timeout, |timeout| {
            (self.replayer).run(&program, &order.schedule, streams, timeout)
        })?;
        Ok(Observation::from_text(&run.output, run.ending, streams))
    }

    /// The library cannot place a task of V8's own, nor start one lookup early and another late.
    /// And where the loop says that it does not model an order, it has promised none.
    fn why_beyond_steering(&self, script: &Script, order: &Order) -> Result<Option<Excuse>> {
        // Most choices of a program with sockets are theirs. V8's tasks show only after these two.
        let footprint = script.footprint();
        let may_see_v8 = !footprint.has_sockets || footprint.throws || footprint.unrefs;
        if needs_luck(&order.schedule) && may_see_v8 {
            return Ok(Some(Excuse::NeedsLuck));
        }
        if footprint.has_several_lookups {
            return Ok(Some(Excuse::SeveralLookups));
        }
        let mut judge = self.rig.judge(script)?;
        let model = judge.model()?;
        let is_unpromised = model.follow(&order.schedule).is_ok() && model.doubts_its_orders();
        Ok(is_unpromised.then_some(Excuse::UnpromisedOrder))
    }
}

pub struct SteeredLane<'a> {
    steerer: &'a Steerer<'a>,
    /// None if every program gets a new process.
    warm: Option<Warm<'a>>,
    share: Share,
}

/// What Node printed, and why a new process had to be asked, if one had.
type Seen = (Observation, Option<Excuse>);

impl<'a> SteeredLane<'a> {
    pub fn new(steerer: &'a Steerer<'a>, share: Share, may_run_warm: bool) -> Self {
        let rig = steerer.rig;
        let library = steerer.replayer.library().ok().filter(|_| may_run_warm);
        Self {
            warm: library.map(|library| Warm::steered(rig.runtime, library).until(rig.deadline)),
            steerer,
            share,
        }
    }

    fn goes_warm(&self, script: &Script) -> bool {
        self.warm.is_some()
            && Warm::is_safe(self.steerer.rig.runtime, script)
            && !script.footprint().has_sockets
    }

    fn most_schedules(&self, script: &Script) -> usize {
        // Each would cost a process, or the library's wait for a lookup that cannot start.
        if !self.goes_warm(script) || script.footprint().has_several_lookups {
            1
        } else if script.needs().iter().any(|it| POOL_USERS.contains(it)) {
            MOST_SCHEDULES_WITH_JOBS
        } else {
            MOST_SCHEDULES
        }
    }

    /// Orders with different schedules.
    fn draw(&self, program: &Generated) -> Result<Result<Vec<Order>, NoVerdict>> {
        let mut judge = self.steerer.rig.judge(&program.script)?;
        let model = judge.model()?;
        let most = self.most_schedules(&program.script);
        let (mut orders, mut repeats, mut seed) = (Vec::<Order>::new(), 0, program.seed);
        while orders.len() < most && repeats < MOST_REPEATS {
            match model.draw(seed) {
                Ok(order) if orders.iter().any(|it| it.schedule == order.schedule) => repeats += 1,
                Ok(order) => orders.push(order),
                Err(why) => return Ok(Err(why)),
            }
            seed = seed.wrapping_add(1);
        }
        Ok(Ok(orders))
    }

    /// Runs each program under the schedule of each of its orders.
    fn observe(&mut self, programs: &[(&Script, &[Order])]) -> Result<Vec<Seen>> {
        let are_warm: Vec<bool> = programs.iter().map(|it| self.goes_warm(it.0)).collect();
        let batch = programs.iter().zip(&are_warm).filter(|it| *it.1);
        let batch: Vec<_> = batch.map(|(program, _)| *program).collect();
        let mut seen_warm = match &mut self.warm {
            Some(warm) if !batch.is_empty() => warm.follow(&batch)?.into_iter(),
            _ => Vec::new().into_iter(),
        };
        let runs = (programs.iter().zip(are_warm)).flat_map(|((script, orders), is_warm)| {
            orders.iter().map(move |order| (*script, order, is_warm))
        });
        let observe = |(script, order, is_warm): (&Script, &Order, bool)| {
            // In an old process, a delayed task of V8's can give unref'd work one more iteration.
            let excuse = match is_warm.then(|| seen_warm.next().flatten()) {
                Some(Some(seen)) if prints(&seen, order) || !script.footprint().unrefs => {
                    return Ok((seen, None));
                }
                Some(Some(_)) => Some(Excuse::WarmUnrefMiss),
                Some(None) => Some(Excuse::ColdRerun),
                None => None,
            };
            Ok((self.steerer.observe_cold(script, order)?, excuse))
        };
        runs.map(observe).collect()
    }

    /// Goes by a run that did not print its order, if there is one; by a miss before any other.
    fn judge_all(&mut self, program: Generated, runs: Vec<(Order, Seen)>) -> Result<Judged> {
        let excuses: Vec<_> = runs.iter().map(|(_, (_, excuse))| *excuse).collect();
        let runs = runs.into_iter().map(|(order, (seen, _))| (order, seen));
        let (mut witnessed, mut others): (Vec<_>, Vec<_>) =
            runs.partition(|(order, seen)| prints(seen, order));
        let is_miss = |(order, _): &(Order, Observation)| {
            let excuse = self.steerer.why_beyond_steering(&program.script, order);
            matches!(excuse, Ok(None))
        };
        let miss = others.iter().position(is_miss).map(|at| others.remove(at));
        let worst = miss.or_else(|| others.pop()).or_else(|| witnessed.pop());
        let (order, seen) = worst.expect("a program has at least one order");
        let mut judged = self.judge(program, order, seen)?.excused(excuses);
        judged.other_runs = witnessed.len() as u64;
        Ok(judged)
    }

    fn judge(&mut self, program: Generated, order: Order, seen: Observation) -> Result<Judged> {
        let (Steerer { rig, draws, .. }, script) = (self.steerer, &program.script);
        if prints(&seen, &order) {
            lock(draws).witnessed += 1;
            return Ok(Judged::new(program, "steered", seen, Verdict::Legal(order)));
        }
        let excuse = self.steerer.why_beyond_steering(script, &order)?;
        match excuse {
            Some(_) => lock(draws).unsteerable += 1,
            None => self.count_miss(&program, order, seen.clone())?,
        }
        let mut judge = match excuse {
            // Steering has provoked delayed tasks of V8's, which a young process does not have.
            Some(Excuse::NeedsLuck) => rig.judge_in_old_process(script)?,
            _ => rig.judge(script)?,
        };
        let verdict = match judge.verdict(&seen) {
            // A busy-wait moves the loop's clock only through the schedule. A run that has left its
            // schedule may therefore have skipped that time, as no unsteered Node can.
            Verdict::Violation(_) if script.footprint().busy_waits => {
                let reason = "a steered program left the schedule that held its busy-waits";
                Verdict::None(NoVerdict::inconclusive(reason).excused_by(Excuse::OffSchedule))
            }
            other => other,
        };
        Ok(Judged::new(program, "steered", seen, verdict).excused([excuse]))
    }

    /// Shrinks and saves the first few.
    fn count_miss(&mut self, program: &Generated, order: Order, seen: Observation) -> Result<()> {
        let mut draws = lock(&self.steerer.draws);
        draws.missed += 1;
        if draws.missed > MOST_MISSES_KEPT {
            return Ok(());
        }
        drop(draws);
        let (started, mut last) = (Instant::now(), (order, seen));
        let script = shrink(program.script.clone(), |smaller| {
            let has_time =
                !self.steerer.rig.deadline.is_past() && started.elapsed() < TIME_TO_SHRINK;
            let miss = has_time.then(|| self.find_miss(smaller).ok()?).flatten();
            miss.map(|miss| last = miss).is_some()
        });
        let (wanted, printed) = last;
        let repeats_cold = match self.steerer.observe_cold(&script, &wanted) {
            Err(Error::Interrupted) => false,
            seen => !prints(&seen?, &wanted),
        };
        let mut miss = Miss {
            seed: program.seed,
            repeats_cold,
            script,
            wanted,
            printed,
            file: None,
        };
        if let Some(folder) = &self.steerer.folder {
            miss.save_in(folder)?;
        }
        lock(&self.steerer.draws).misses.push(miss);
        Ok(())
    }

    fn find_miss(&mut self, script: &Script) -> Result<Option<(Order, Observation)>> {
        let mut judge = self.steerer.rig.judge(script)?;
        for seed in 0..DRAWS_TO_SHRINK {
            let order = judge.model()?.draw(seed)?;
            let (seen, _) = self
                .observe(&[(script, slice::from_ref(&order))])?
                .remove(0);
            if !prints(&seen, &order) && self.steerer.why_beyond_steering(script, &order)?.is_none()
            {
                return Ok(Some((order, seen)));
            }
        }
        Ok(None)
    }
}

/// A generated program prints nothing that is masked.
fn prints(seen: &Observation, order: &Order) -> bool {
    seen.printed() == order.printed()
}

impl Lane for SteeredLane<'_> {
    fn share(&self) -> Share {
        self.share
    }

    fn batch_size(&self) -> usize {
        let is_quick = self.warm.is_some() && self.steerer.by_node.is_none();
        if is_quick { BATCH } else { 1 }
    }

    fn run(&mut self, programs: Vec<Generated>) -> Result<Vec<Judged>> {
        let deadline = self.steerer.rig.deadline;
        let in_time = programs.iter().take_while(|_| !deadline.is_past());
        let drawn = in_time.map(|program| self.draw(program));
        let drawn: Vec<_> = drawn.collect::<Result<_>>()?;
        let runs: Vec<_> = (programs.iter().zip(&drawn))
            .filter_map(|(program, orders)| Some((&program.script, orders.as_deref().ok()?)))
            .collect();
        let mut observations = self.observe(&runs)?.into_iter();
        let judge = |(program, orders): (_, Result<Vec<Order>, _>)| match orders {
            Ok(orders) => {
                let runs = orders.into_iter().zip(&mut observations).collect();
                self.judge_all(program, runs)
            }
            Err(why) => Ok(Judged::unobserved(program, "steered", why)),
        };
        let programs = programs.into_iter().zip(drawn);
        programs
            .take_while(|_| !deadline.is_past())
            .map(judge)
            .collect()
    }
}
