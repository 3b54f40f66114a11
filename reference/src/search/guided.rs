//! The search for one output. A path is abandoned at its first line that differs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use loop_litmus_data::lines::{Leeway, MAX_SPREAD, Thrown, Unit};
use loop_litmus_data::{Ending, NoVerdict, Stream};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::guide::{Guide, Probe};
use super::lines::Assembler;
use super::matching::{Target, holds_engine_message};
use super::memo::NodeId;
use super::path::{Halt, Path, SPIN, Trails};
use super::seen::{Bounds, Seen};
use super::simulator::Simulator;
use super::witness::Ended;
use crate::event_loop::Call;
use crate::js::{CallEnd, Event, Print};
use crate::world::{Answer, SymbolicWorld};

/// A hang is held against a runtime only if the program should have been over this long before.
const HANG_MARGIN_MS: u64 = 1000;

/// To keep this many paths waiting for one call costs about as much as to make it.
const MOST_POSTPONED: u32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub folded: bool,
    pub bounds: Bounds,
    pub patience: u32,
    pub guide: Option<&'a Guide>,
    /// The number of a [`Probe`], if this search is only that.
    pub probe: Option<u64>,
}

/// How far the paths that failed came.
#[derive(Default)]
pub(super) struct Miss {
    pub line: usize,
    pub expected_lines: BTreeSet<String>,
    pub expected_exits: BTreeSet<i32>,
    /// The first path that failed there, and the answers of all paths.
    pub nearest: Option<Path>,
    pub trails: Trails,
    /// Why the failure proves nothing, if it does not.
    pub cut: Option<NoVerdict>,
    /// Whether a path reached the end of a target that is only the start of the observation.
    pub needs_more_lines: bool,
    pub was_unfair: bool,
    /// Whether a probe gave up forks at random.
    pub has_jumped: bool,
    /// Where a line that runtimes format differently did not match.
    pub loose_misses: BTreeSet<usize>,
}

#[derive(Clone)]
struct Walker {
    path: Path,
    position: usize,
    assembler: Assembler,
    /// What the runtime is about to report in words of its own.
    dying_of: Option<Rc<Thrown>>,
    /// Where it did.
    reports: Vec<Range<usize>>,
    has_printed_clock: bool,
    /// How many of the guide's answers it has given since its last call.
    repeated: usize,
}

impl Walker {
    fn guided_answer(&self, guide: Option<&Guide>) -> Option<Answer> {
        guide?.answer(self.path.node, self.repeated)
    }
}

struct Search<'a> {
    sim: &'a mut Simulator,
    target: &'a Target,
    plan: Plan<'a>,
    budget: &'a mut Budget,
    seen: Seen,
    /// Each fork with the answers that are still to be tried, last first.
    forks: Vec<(Walker, Vec<Answer>)>,
    /// Calls that are unlikely to print the next line. Trying one costs a run of the program.
    postponed: Vec<(Walker, Call)>,
    times_postponed: FxHashMap<(NodeId, Call), u32>,
    probe: Option<Probe>,
    miss: Miss,
}

pub(super) fn search_for(
    sim: &mut Simulator,
    target: &Target,
    plan: Plan,
    budget: &mut Budget,
) -> Result<Ended, Box<Miss>> {
    let mut path = sim.start_path(SymbolicWorld::new(sim.pool(plan.folded)));
    path.world.run_took_ms = target.elapsed_ms.unwrap_or(0);
    let mut search = Search {
        sim,
        target,
        plan,
        budget,
        seen: Seen::new(plan.bounds.is_timed()),
        forks: Vec::new(),
        postponed: Vec::new(),
        times_postponed: FxHashMap::default(),
        probe: plan.probe.map(Probe::new),
        miss: Miss::default(),
    };
    let mut next = Some((
        Walker {
            path,
            position: 0,
            assembler: Assembler::default(),
            dying_of: None,
            reports: Vec::new(),
            has_printed_clock: false,
            repeated: 0,
        },
        None,
    ));
    while let Some((walker, call)) = next {
        if let Some(ended) = search.walk(walker, call) {
            return Ok(ended);
        }
        if let Err(why) = search.budget.check() {
            search.miss.cut.get_or_insert(why);
            break;
        }
        next = search.backtrack().filter(|_| !search.miss.needs_more_lines);
    }
    Err(Box::new(search.miss))
}

/// The node, if any, that prints the observed lines at `position` on some path tried so far.
pub(super) fn printer_of(sim: &Simulator, target: &Target, position: usize) -> Option<NodeId> {
    target.lines.get(position).filter(|line| !line.is_empty())?;
    let is_there = |print: &Print| {
        let unit = Assembler::default().push(print, &sim.comparison);
        unit.is_some_and(|unit| unit.consume(&target.lines, position).is_ok())
    };
    sim.memo
        .all()
        .find(|id| sim.memo.node(*id).prints().any(is_there))
}

impl Search<'_> {
    fn backtrack(&mut self) -> Option<(Walker, Option<Call>)> {
        let Some((walker, mut answers)) = self.forks.pop() else {
            return self
                .postponed
                .pop()
                .map(|(walker, call)| (walker, Some(call)));
        };
        let answer = answers.pop()?;
        if !answers.is_empty() {
            self.forks.push((walker.clone(), answers));
        }
        let mut walker = walker;
        walker.repeated += usize::from(walker.guided_answer(self.plan.guide) == Some(answer));
        walker.path.decide(answer, &mut self.miss.trails);
        Some((walker, None))
    }

    /// Follows one path to its next fork, its failure or its end.
    fn walk(&mut self, mut walker: Walker, mut due: Option<Call>) -> Option<Ended> {
        while self.budget.check().is_ok() {
            let is_postponed = due.is_some();
            let halt = due
                .take()
                .map_or_else(|| walker.path.advance(self.budget), Halt::Call);
            if let Some(cut) = walker.path.world.take_cut() {
                self.cut(NoVerdict::inconclusive(cut));
            }
            if !self.plan.bounds.allow(&walker.path) {
                return None;
            }
            match halt {
                Halt::Fork { options, state } => {
                    self.fork(walker, options, state);
                    return None;
                }
                Halt::Call(call) if !is_postponed && self.should_postpone(&walker, call) => {
                    self.postponed.push((walker, call));
                    return None;
                }
                Halt::Call(call) => {
                    let outcome = walker
                        .path
                        .call(call, &mut self.sim.memo, self.budget)
                        .clone();
                    walker.repeated = 0;
                    self.match_node(&mut walker)?;
                    match outcome {
                        CallEnd::Returned(_) => {}
                        CallEnd::Exited(code) => return self.match_end(walker, code),
                        CallEnd::Stopped(why) => return self.stop(why),
                    }
                }
                Halt::Stopped(why) => return self.stop(why),
            }
        }
        None
    }

    fn stop(&mut self, why: NoVerdict) -> Option<Ended> {
        // An unmodelled API says more than a doubt does.
        if matches!(why, NoVerdict::Unsupported { .. })
            && !matches!(
                self.miss.cut,
                Some(NoVerdict::Unsupported { excuse: None, .. })
            )
        {
            self.miss.cut = None;
        }
        self.cut(why);
        None
    }

    fn cut(&mut self, why: NoVerdict) {
        self.miss.cut.get_or_insert(why);
    }

    fn fork(&mut self, walker: Walker, mut options: Vec<(u64, Answer)>, state: u64) {
        if !self.seen.is_new(state, &walker.path, self.budget) {
            return;
        }
        if walker.path.be_fair(&mut options, self.plan.patience) {
            self.miss.was_unfair = true;
            self.cut(NoVerdict::inconclusive(SPIN));
        }
        match (self.plan.guide, &mut self.probe) {
            (Some(guide), Some(probe)) => {
                let depth = self.sim.memo.node(walker.path.node).depth;
                let given_up = probe.jump(depth, self.forks.len());
                if given_up > 0 {
                    self.miss.has_jumped = true;
                    return self.forks.truncate(self.forks.len() - given_up);
                }
                probe.choose(guide, &walker.path, depth, &mut options);
            }
            (Some(guide), None) => guide.advise(&mut options),
            (None, _) => {}
        }
        if let Some(guided) = walker.guided_answer(self.plan.guide) {
            options.sort_by_key(|(_, answer)| *answer != guided);
        }
        if options.is_empty() && self.probe.is_some() {
            return;
        }
        self.forks.push((
            walker,
            options
                .into_iter()
                .rev()
                .map(|(_, answer)| answer)
                .collect(),
        ));
    }

    fn should_postpone(&mut self, walker: &Walker, call: Call) -> bool {
        if !self.is_unlikely(walker, call) {
            return false;
        }
        let times = self.times_postponed.entry((walker.path.node, call));
        let times = times.and_modify(|times| *times += 1).or_insert(1);
        *times <= MOST_POSTPONED
    }

    fn is_unlikely(&self, walker: &Walker, call: Call) -> bool {
        let (memo, node) = (&self.sim.memo, walker.path.node);
        if let Some(guided) = self.plan.guide.and_then(|guide| guide.call_after(node)) {
            return guided != call;
        }
        let comes_later = |lines: &Vec<String>| self.target.comes_later(lines, walker.position);
        !call.is_aftermath()
            && memo.known_child(node, call).is_none()
            && memo.first_lines.get(&call).is_some_and(comes_later)
    }

    /// Matches what the walker's latest call printed.
    fn match_node(&mut self, walker: &mut Walker) -> Option<()> {
        for index in 0..self.sim.memo.node(walker.path.node).events.len() {
            match &self.sim.memo.node(walker.path.node).events[index] {
                Event::Print(print) if print.stream == Stream::Stdout || self.target.has_stderr => {
                    if let Some(unit) = walker.assembler.push(print, &self.sim.comparison) {
                        self.match_unit(walker, &unit)?;
                    }
                }
                Event::Dying(thrown) => walker.dying_of = Some(Rc::new((**thrown).clone())),
                Event::ClockPrinted => walker.has_printed_clock = true,
                Event::Doubt(doubt) if self.miss.cut.is_none() => {
                    self.miss.cut = Some(doubt.why.clone());
                }
                _ => {}
            }
        }
        Some(())
    }

    /// Skips the runtime's report of a fatal error, if it comes next, but no further than to where
    /// `is_next` finds the program's own lines.
    fn skip_report(&self, walker: &mut Walker, is_next: impl Fn(usize) -> bool) {
        let Some(thrown) = &walker.dying_of else {
            return;
        };
        let (start, end) = (
            walker.position,
            self.target.end_of_report(walker.position, thrown),
        );
        walker.position = (start..end).find(|at| is_next(*at)).unwrap_or(end);
        walker.reports.push(start..walker.position);
    }

    fn match_unit(&mut self, walker: &mut Walker, unit: &Unit) -> Option<()> {
        let lines = &self.target.lines;
        if self.target.is_cut_short && walker.position + unit.lines.len() + MAX_SPREAD > lines.len()
        {
            self.miss.needs_more_lines = true;
            return None;
        }
        self.skip_report(walker, |at| unit.consume(lines, at).is_ok());
        match unit.consume(lines, walker.position) {
            Ok(position) => {
                walker.position = position;
                walker.path.made_progress();
                Some(())
            }
            Err((position, index)) => {
                if position < self.target.lines.len()
                    && (unit.leeway == Leeway::Wording
                        || walker.has_printed_clock
                        || holds_engine_message(&unit.lines[index]))
                {
                    self.miss.loose_misses.insert(position);
                }
                if self.note_miss(walker, position) {
                    self.miss.expected_lines.insert(unit.lines[index].clone());
                }
                None
            }
        }
    }

    fn match_end(&mut self, mut walker: Walker, code: i32) -> Option<Ended> {
        if let Some(unit) = walker.assembler.finish(&self.sim.comparison) {
            self.match_unit(&mut walker, &unit)?;
        }
        self.skip_report(&mut walker, |_| false);
        if self.target.is_cut_short && walker.position == self.target.lines.len() {
            self.miss.needs_more_lines = true;
            return None;
        }
        let ends_so = matches!(self.target.ending, Ending::Unknown)
            || self.target.ending == Ending::Exited(code);
        if walker.position == self.target.lines.len() && ends_so {
            let ended = self
                .sim
                .ended(&walker.path, &self.miss.trails, self.plan.folded, code);
            let reports = walker
                .reports
                .into_iter()
                .flat_map(|report| &self.target.lines[report]);
            return Some(Ended {
                left_out: reports.cloned().collect(),
                ..ended
            });
        }
        if self.note_miss(&walker, walker.position) {
            self.miss.expected_exits.insert(code);
        }
        None
    }

    /// Returns whether no path has come further.
    fn note_miss(&mut self, walker: &Walker, position: usize) -> bool {
        let needs = walker.path.world.elapsed();
        let was_killed_early = self
            .target
            .elapsed_ms
            .is_none_or(|had| needs + HANG_MARGIN_MS > had)
            && needs >= HANG_MARGIN_MS;
        if self.target.ending == Ending::Hung
            && position == self.target.lines.len()
            && was_killed_early
        {
            self.cut(NoVerdict::inconclusive(format!(
                "the run was stopped, but the program may need {needs} ms; allow it more time"
            )));
        }
        let miss = &mut self.miss;
        if position > miss.line || miss.nearest.is_none() {
            miss.expected_lines.clear();
            miss.expected_exits.clear();
            (miss.line, miss.nearest) = (position, Some(walker.path.clone()));
        }
        position == miss.line
    }
}
