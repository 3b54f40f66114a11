//! The world that the search runs in. Each reading of the clock is an unknown, and a question
//! forks only if more than one answer is still possible.

use std::hash::Hash;
use std::rc::Rc;

use loop_litmus_data::Schedule;

use super::Id;
use super::descriptors::{Change, Descriptors, Polled, Readiness};
use super::fingerprint::Fingerprint;
use super::job_queue::{JobQueue, Queued};
use super::record::Record;
use super::turn::{Ready, fair_turn, turns};
use super::zone::{Cap, UNBOUNDED, Zone};
use super::{
    Anchor, Answer, Finished, Job, PoolModel, RareEvent, Reading, Simulation, Time, Undecided,
    WAIT_MARGIN_MS, Wait, World,
};

/// With more live readings than this, those of one callback are taken to be equal.
const MAX_READINGS: usize = 200;

/// Linux's least delay of an acknowledgement (`TCP_DELACK_MIN`), and a tick of its clock.
const HELD_WRITE_MS: i64 = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Sleep {
    Awake,
    /// Poll may have blocked, so time before the next reading is explained.
    Polled,
    /// It may have blocked for as long as Nagle's algorithm holds a write back.
    AwaitedHeldWrite,
    /// That reading was taken, and may still turn out later.
    Waking,
}

#[derive(Clone, Debug)]
pub(crate) struct SymbolicWorld {
    zone: Rc<Zone>,
    jobs: JobQueue,
    descriptors: Descriptors,
    sleep: Sleep,
    /// Busy-waits that the next reading must reflect: since when, and for how long.
    floors: Vec<(Anchor, u32)>,
    has_read_in_callback: bool,
    /// The stall that the clock does not show: late jobs and rare events.
    other_stall: u64,
    /// How long the real run took whose output is being searched for, if that is known.
    pub run_took_ms: u64,
    /// How long past its deadline a wait may last without a stall.
    pub wait_overrun_ms: u32,
    answer: Option<Answer>,
    options: Vec<(u64, Answer)>,
    cut: Option<&'static str>,
    record: Option<Box<Record>>,
}

/// What decides whether one state makes another needless to search.
pub(crate) struct Snapshot {
    zone: Rc<Zone>,
    stall: u64,
}

impl Snapshot {
    /// With `timed`, it must also get there no later and with no more stall.
    pub fn covers(&self, other: &Self, timed: bool) -> bool {
        let is_as_calm =
            || self.stall + self.zone.lag_behind(&other.zone).unsigned_abs() <= other.stall;
        self.zone.len() == other.zone.len()
            && (!timed || is_as_calm())
            && self.zone.includes(&other.zone, timed)
    }
}

impl SymbolicWorld {
    pub fn new(pool: PoolModel) -> Self {
        Self {
            zone: Rc::new(Zone::new()),
            jobs: JobQueue::new(pool),
            descriptors: Descriptors::default(),
            sleep: Sleep::Awake,
            floors: Vec::new(),
            has_read_in_callback: false,
            other_stall: 0,
            run_took_ms: 0,
            wait_overrun_ms: 0,
            answer: None,
            options: Vec::new(),
            cut: None,
            record: None,
        }
    }

    /// Keeps all that [`SymbolicWorld::schedule`] needs.
    pub fn recording(self) -> Self {
        Self {
            record: Some(Box::default()),
            ..self
        }
    }

    /// The earliest schedule of a recorded run, and its stall.
    pub fn schedule(&self) -> (Schedule, u64) {
        let (schedule, stall) = self
            .record
            .as_ref()
            .map(|record| record.solve())
            .unwrap_or_default();
        (schedule, stall + self.other_stall)
    }

    /// After [`Undecided`]: the possible answers, calmest first, each with a rough cost in stall.
    pub fn take_options(&mut self) -> Vec<(u64, Answer)> {
        std::mem::take(&mut self.options)
    }

    /// Settles the question that is asked next.
    pub fn decide(&mut self, answer: Answer) {
        self.answer = Some(answer);
    }

    /// Why some legal paths were left out, if they were.
    pub fn take_cut(&mut self) -> Option<&'static str> {
        self.cut.take()
    }

    pub fn stall(&self) -> u64 {
        self.zone.stall().unsigned_abs() + self.other_stall
    }

    /// The least loop time that has passed.
    pub fn elapsed(&self) -> u64 {
        self.zone.earliest(self.zone.latest()).unsigned_abs()
    }

    pub fn readings(&self) -> usize {
        self.zone.len()
    }

    /// Roughly how many words a clone copies.
    pub fn size(&self) -> usize {
        self.zone.len().pow(2) + 8 * (self.jobs.len() + self.descriptors.len())
    }

    pub fn pool_is_approximate(&self) -> bool {
        *self.jobs.is_approximate
    }

    pub fn pool_is_folded(&self) -> bool {
        self.jobs.is_folded()
    }

    pub fn queued_jobs(&self) -> Vec<Queued> {
        self.jobs.queued()
    }

    pub fn has_had_sockets(&self) -> bool {
        self.descriptors.was_used()
    }

    pub fn ready_sockets(&self) -> Vec<Id> {
        self.descriptors.ready()
    }

    /// Forgets the readings that neither `state` nor this world refers to, and gives the hash of
    /// the two, and how many bytes went into it.
    pub fn settle(&mut self, state: &impl Hash) -> (u64, usize) {
        let latest = self.zone.anchor(self.zone.latest());
        let (hash, bytes, live) = Fingerprint::of(&(
            state,
            &self.jobs,
            &self.descriptors,
            &self.floors,
            self.sleep,
            latest,
            Anchor(0),
        ));
        self.zone.retain(&live);
        (hash, bytes)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            zone: Rc::clone(&self.zone),
            stall: self.stall(),
        }
    }

    fn end_sleep(&mut self) {
        if self.sleep == Sleep::Waking {
            let slept = Rc::make_mut(&mut self.zone).end_sleep(self.wait_overrun_ms.into());
            if let Some(explained) = self
                .record
                .as_mut()
                .and_then(|record| record.explained.last_mut())
            {
                *explained = slept;
            }
            self.sleep = Sleep::Awake;
        }
    }

    fn add_reading(&mut self) {
        self.end_sleep();
        let previous = self.zone.anchor(self.zone.latest());
        let anchor = Anchor(previous.0 + 1);
        let proven = |ms: u32| i64::from(ms.saturating_sub(WAIT_MARGIN_MS));
        let floors: Vec<_> = self
            .floors
            .iter()
            .map(|(since, ms)| (self.zone.index_of(*since), proven(*ms)))
            .collect();
        let mut explained = self
            .floors
            .iter()
            .map(|(_, ms)| i64::from(*ms))
            .max()
            .unwrap_or(0);
        (explained, self.sleep) = match self.sleep {
            Sleep::Polled => (UNBOUNDED, Sleep::Waking),
            Sleep::AwaitedHeldWrite => (HELD_WRITE_MS, Sleep::Waking),
            sleep => (explained, sleep),
        };
        Rc::make_mut(&mut self.zone).push(anchor, &floors, explained);
        if let Some(record) = &mut self.record {
            record.explained.push(explained);
            let floors = self
                .floors
                .iter()
                .map(|(since, ms)| (*since, proven(*ms)))
                .chain([(previous, 0)]);
            record
                .floors
                .extend(floors.map(|(since, ms)| (anchor.0 as usize, since.0 as usize, ms)));
        }
        self.floors.clear();
    }

    /// Adds a reading of at least `time`, of whose wait `explained` milliseconds are no stall.
    fn skip_to(&mut self, time: i64, explained: i64) {
        let previous = self.zone.anchor(self.zone.latest()).0;
        Rc::make_mut(&mut self.zone).push(Anchor(previous + 1), &[(0, time)], explained);
        if let Some(record) = &mut self.record {
            record.explained.push(explained);
            record.floors.push((previous as usize + 1, 0, time));
        }
    }

    fn record_choice(&mut self, count: usize, choice: usize) {
        if let Some(record) = &mut self.record {
            record.jobs.chose(count, choice);
        }
    }

    /// The bounds under which `first_due` gives `answer`: on which reading, and what they are.
    fn caps(
        &self,
        times: &[(usize, i64)],
        now: (usize, i64),
        answer: Option<usize>,
    ) -> (usize, Vec<Cap>) {
        let (reading, offset) = answer.map_or(now, |winner| times[winner]);
        // The winner is strictly before those that would beat it in a tie; `now` before them all.
        let cap = |(other, at): (usize, i64), is_strict: bool| Cap {
            other,
            most: at - offset - i64::from(is_strict),
        };
        let rivals = times
            .iter()
            .enumerate()
            .map(|(index, time)| cap(*time, answer.is_none_or(|winner| index < winner)));
        (reading, rivals.chain([cap(now, false)]).collect())
    }

    /// The answer that was decided, or the only one; otherwise the options are kept for the search.
    fn resolve(
        &mut self,
        options: impl FnOnce(&mut Self) -> Vec<(u64, Answer)>,
    ) -> Result<Answer, Undecided> {
        if let Some(answer) = self.answer.take() {
            return Ok(answer);
        }
        match options(self).as_slice() {
            [(_, only)] => Ok(*only),
            several => {
                self.options = several.to_vec();
                Err(Undecided)
            }
        }
    }
}

impl World for SymbolicWorld {
    fn now(&mut self, reading: Reading) -> Time {
        let is_crowded = self.zone.len() > MAX_READINGS && self.floors.is_empty();
        if is_crowded && self.has_read_in_callback && reading == Reading::TimerCall {
            self.cut = Some(
                "more than 200 timers were waiting at once, so the search let no time pass between them",
            );
        } else {
            self.add_reading();
        }
        self.has_read_in_callback = true;
        let anchor = self.zone.anchor(self.zone.latest());
        if let Some(record) = &mut self.record {
            record.reads.push((reading, anchor.0 as usize));
        }
        Time::at(anchor, 0)
    }

    fn first_due(&mut self, deadlines: &[Time], now: Time) -> Result<Option<usize>, Undecided> {
        if deadlines.is_empty() {
            return Ok(None);
        }
        let locate = |time: &Time| {
            (
                self.zone.index_of(time.parts().0),
                time.parts().1.cast_signed(),
            )
        };
        let (times, now): (Vec<_>, _) = (deadlines.iter().map(locate).collect(), locate(&now));
        let answer = self.resolve(|world| {
            let option = |answer: Option<usize>| {
                let (reading, caps) = world.caps(&times, now, answer);
                Some((
                    world.zone.cost_of(reading, &caps)?.unsigned_abs(),
                    Answer::Due(answer),
                ))
            };
            let mut options: Vec<_> = (0..times.len())
                .map(Some)
                .chain([None])
                .filter_map(option)
                .collect();
            options.sort_by_key(|(cost, _)| *cost);
            options
        })?;
        let Answer::Due(due) = answer else {
            return Err(Undecided);
        };
        let (reading, caps) = self.caps(&times, now, due);
        self.zone.tighten(reading, &caps);
        if let Some(record) = &mut self.record {
            let number = |reading| self.zone.anchor(reading).0 as usize;
            record.floors.extend(
                caps.iter()
                    .map(|cap| (number(cap.other), number(reading), -cap.most)),
            );
        }
        // Poll sleeps only until the first deadline. To be late for a second one too is a stall.
        if due.is_some() && now.0 == self.zone.latest() {
            self.end_sleep();
        }
        Ok(due)
    }

    fn submit(&mut self, job: &Job) {
        self.jobs.submit(job);
        if let Some(record) = &mut self.record {
            record.jobs.submit(job.id);
        }
    }

    fn descriptor(&mut self, id: Id, change: &Change) {
        self.descriptors.change(id, change);
    }

    fn awaits_sockets(&self) -> bool {
        self.descriptors.any_is_ready()
    }

    fn readiness(&self, socket: Id) -> Readiness {
        self.descriptors.readiness(socket)
    }

    fn poll(&mut self, wait: Wait<'_>) {
        let is_endless = matches!(wait, Wait::UntilFirstOf([])) && self.jobs.is_empty();
        self.descriptors.start_poll(is_endless);
        self.end_sleep();
        // While a job is out or a packet on its way, time in a blocking poll is their stall.
        let blocks = matches!(wait, Wait::UntilFirstOf(_)) && self.jobs.is_empty();
        self.sleep = match blocks {
            true if !self.awaits_sockets() => Sleep::Polled,
            true if self.descriptors.all_may_be_held() => Sleep::AwaitedHeldWrite,
            _ => Sleep::Awake,
        };
    }

    fn next_ready(&mut self, wake_up_waits: bool) -> Result<Polled, Undecided> {
        let reportable = self.descriptors.reportable(wake_up_waits);
        let option = |polled: &Polled| (0, Answer::Polled(*polled));
        let answer = self.resolve(|_| reportable.iter().map(option).collect())?;
        let place = reportable
            .iter()
            .position(|polled| option(polled).1 == answer);
        let place = place.ok_or(Undecided)?;
        self.record_choice(reportable.len(), place);
        self.descriptors.report(reportable[place]);
        Ok(reportable[place])
    }

    fn take_finished(&mut self, led_by: Option<&[Id]>) {
        let moved = self.jobs.start_poll(led_by);
        if let Some(record) = &mut self.record {
            record.jobs.polls += 1;
            moved
                .into_iter()
                .for_each(|id| record.jobs.finish(Finished::Inner(id)));
        }
    }

    fn next_finished(&mut self, inner_matters: bool) -> Result<Option<Finished>, Undecided> {
        let answer = self.resolve(|world| {
            let finishable = world.jobs.finishable(inner_matters);
            let option = |finished| {
                (
                    u64::from(world.jobs.lateness(finished)),
                    Answer::Finished(finished),
                )
            };
            finishable
                .into_iter()
                .map(Some)
                .chain([None])
                .map(option)
                .collect()
        })?;
        let Answer::Finished(finished) = answer else {
            return Err(Undecided);
        };
        self.other_stall += u64::from(self.jobs.lateness(finished));
        self.jobs.finish(finished);
        if let (Some(record), Some(finished)) = (&mut self.record, finished) {
            record.jobs.finish(finished);
        }
        Ok(finished)
    }

    fn choose(&mut self, count: usize) -> Result<usize, Undecided> {
        match self.resolve(|_| {
            (0..count.max(1))
                .map(|choice| (0, Answer::Choice(choice)))
                .collect()
        })? {
            Answer::Choice(choice) => {
                self.record_choice(count, choice);
                Ok(choice)
            }
            _ => Err(Undecided),
        }
    }

    fn rarely(&mut self, event: RareEvent) -> Result<bool, Undecided> {
        let (stall_ms, mut options) = (event.stall_ms, vec![(0, Answer::Choice(0))]);
        if self.elapsed().max(self.run_took_ms) >= event.not_before_ms {
            options.push((stall_ms.into(), Answer::Choice(1)));
        }
        let happens = self.resolve(|_| options)? == Answer::Choice(1);
        self.other_stall += u64::from(stall_ms) * u64::from(happens);
        if let Some(record) = &mut self.record {
            record.jobs.chose_rarely(happens);
        }
        Ok(happens)
    }

    fn next_turn(&mut self, tasks: &[Ready]) -> Result<Option<usize>, Undecided> {
        self.lately();
        let earliest = |time: Time| {
            let (anchor, offset) = time.parts();
            self.zone
                .earliest(self.zone.index_of(anchor))
                .unsigned_abs()
                + offset
        };
        let now = self.elapsed();
        let turns = turns(tasks, now, earliest);
        let fair = fair_turn(tasks, &turns);
        let answer = |index| Answer::Turn {
            index,
            is_fair: index == fair,
        };
        let chosen = self.resolve(|_| {
            turns
                .iter()
                .map(|turn| (turn.stall, answer(turn.index)))
                .collect()
        })?;
        let turn = turns
            .iter()
            .find(|turn| answer(turn.index) == chosen)
            .ok_or(Undecided)?;
        self.record_choice(tasks.len(), turn.index);
        // Counted from the start, so that paths which differ only in time still merge.
        self.skip_to(
            turn.start.cast_signed(),
            (turn.start - now - turn.stall).cast_signed(),
        );
        Ok(Some(turn.index))
    }

    fn lately(&mut self) -> Time {
        if !self.floors.is_empty() {
            self.add_reading();
        }
        Time::at(self.zone.anchor(self.zone.latest()), 0)
    }
}

impl Simulation for SymbolicWorld {
    fn enter_callback(&mut self) {
        self.end_sleep();
        (self.sleep, self.has_read_in_callback) = (Sleep::Awake, false);
    }

    fn mark(&mut self) -> Time {
        // The latest reading serves, as the earliest that this wait can have begun, unless an
        // earlier wait must be added to it.
        if !self.floors.is_empty() {
            self.add_reading();
        }
        Time::at(self.zone.anchor(self.zone.latest()), 0)
    }

    fn waited(&mut self, mark: Time, ms: u32) {
        self.floors.push((mark.parts().0, ms));
        self.jobs.age(ms);
    }
}
