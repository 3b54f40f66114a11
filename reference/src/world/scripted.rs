//! A world with concrete times, which follows one schedule or draws one.

use loop_litmus_data::Schedule;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::Id;
use super::descriptors::{Change, Descriptors, Polled, Readiness};
use super::job_queue::JobQueue;
use super::record::{ClockLog, JobLog};
use super::turn::{Ready, turns};
use super::{
    Finished, Job, PoolModel, RareEvent, Reading, Simulation, Time, Undecided, WAIT_MARGIN_MS,
    Wait, World, earliest_due,
};

enum Script {
    /// Past its end, the world is calm: polls sleep until the next timer, and jobs finish at once.
    Follow(Schedule),
    Draw(Dice),
}

/// Each run draws its own odds, so that some are calm and some wild.
struct Dice {
    rng: Pcg32,
    pause_percent: u32,
    late_job_percent: u32,
}

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.rng.next_u32() as usize % count.max(1)
    }

    fn happens(&mut self, percent: u32) -> bool {
        self.rng.next_u32() % 100 < percent
    }
}

pub(crate) struct ScriptedWorld {
    script: Script,
    time: u64,
    /// The least that the next reading can be.
    floor: u64,
    /// The deadlines that the loop last showed.
    deadlines: Vec<u64>,
    sleeps: bool,
    stall: u64,
    jobs: JobQueue,
    descriptors: Descriptors,
    clock_log: ClockLog,
    job_log: JobLog,
}

impl ScriptedWorld {
    pub fn following(schedule: Schedule, pool: PoolModel) -> Self {
        Self::new(Script::Follow(schedule), pool)
    }

    pub fn drawing(seed: u64, pool: PoolModel) -> Self {
        let mut dice = Dice {
            rng: Pcg32::seed_from_u64(seed),
            pause_percent: 0,
            late_job_percent: 0,
        };
        dice.pause_percent = [5, 20, 50][dice.below(3)];
        dice.late_job_percent = [5, 30, 60][dice.below(3)];
        Self::new(Script::Draw(dice), pool)
    }

    fn new(script: Script, pool: PoolModel) -> Self {
        Self {
            script,
            time: 0,
            floor: 0,
            deadlines: Vec::new(),
            sleeps: false,
            stall: 0,
            jobs: JobQueue::new(pool),
            descriptors: Descriptors::default(),
            clock_log: ClockLog::default(),
            job_log: JobLog::default(),
        }
    }

    /// The schedule that was really run, and roughly its stall.
    pub fn schedule(&self) -> (Schedule, u64) {
        (self.job_log.schedule.clone(), self.stall)
    }

    /// What the schedule that is followed says of the next free choice, counted from 0.
    fn scheduled_choice(&self) -> Option<usize> {
        let Script::Follow(schedule) = &self.script else {
            return None;
        };
        let choice = schedule.choices.get(&(self.job_log.choices + 1))?;
        Some(*choice as usize - 1)
    }

    /// The time of the next reading, given the time that a calm world would show.
    fn next_time(&mut self, reading: Reading, calm: u64) -> u64 {
        match (&mut self.script, reading) {
            (_, Reading::Other) => self.time,
            (Script::Follow(schedule), Reading::TimerCall) => {
                self.time
                    + schedule
                        .timer_calls
                        .get(&(self.clock_log.timer_calls + 1))
                        .unwrap_or(&0)
            }
            (Script::Follow(schedule), Reading::TimersPhase) => {
                let phase = self.clock_log.timer_phases + 1;
                let is_over = schedule.timer_phases.range(phase..).next().is_none()
                    && schedule
                        .timer_calls
                        .range(self.clock_log.timer_calls + 1..)
                        .next()
                        .is_none()
                    && schedule
                        .polls
                        .range(self.job_log.polls + 1..)
                        .next()
                        .is_none();
                if is_over && self.sleeps {
                    calm
                } else {
                    self.time + schedule.timer_phases.get(&phase).unwrap_or(&0)
                }
            }
            (Script::Draw(dice), _) => {
                let percent = dice.pause_percent;
                let start = if self.sleeps && dice.happens(10) {
                    self.time.max(self.floor)
                } else {
                    calm
                };
                if !dice.happens(percent) {
                    start
                } else if dice.happens(25) && !self.deadlines.is_empty() {
                    start.max(self.deadlines[dice.below(self.deadlines.len())])
                } else {
                    start + [1, 1, 1, 2, 3, 6][dice.below(6)]
                }
            }
        }
    }
}

impl World for ScriptedWorld {
    fn now(&mut self, reading: Reading) -> Time {
        let first_deadline = self.deadlines.iter().min().copied().filter(|_| self.sleeps);
        let calm = self.time.max(self.floor).max(first_deadline.unwrap_or(0));
        self.time = self.next_time(reading, calm).max(self.floor);
        self.stall += self.time.saturating_sub(calm);
        self.sleeps &= reading == Reading::Other;
        self.clock_log
            .read(reading, self.time, &mut self.job_log.schedule);
        Time::from_millis(self.time)
    }

    fn first_due(&mut self, deadlines: &[Time], now: Time) -> Result<Option<usize>, Undecided> {
        let due = earliest_due(deadlines, now);
        if due.is_none() && !deadlines.is_empty() {
            self.deadlines = deadlines.iter().map(|time| time.millis()).collect();
        }
        Ok(due)
    }

    fn submit(&mut self, job: &Job) {
        self.jobs.submit(job);
        self.job_log.submit(job.id);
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
        self.sleeps = false;
        if let Wait::UntilFirstOf(deadlines) = wait {
            // libuv waits at least 1 ms for a timer that it has just set again.
            self.deadlines = deadlines
                .iter()
                .map(|time| time.millis().max(self.time + 1))
                .collect();
            self.sleeps = self.jobs.is_empty() && !self.awaits_sockets();
        }
    }

    fn next_ready(&mut self, wake_up_waits: bool) -> Result<Polled, Undecided> {
        let reportable = self.descriptors.reportable(wake_up_waits);
        let polled = match reportable[..] {
            [only] => only,
            _ => reportable[self.choose(reportable.len())?],
        };
        self.descriptors.report(polled);
        Ok(polled)
    }

    fn take_finished(&mut self, led_by: Option<&[Id]>) {
        self.job_log.polls += 1;
        self.jobs.start_poll(led_by);
    }

    fn next_finished(&mut self, _: bool) -> Result<Option<Finished>, Undecided> {
        let (finishable, log) = (self.jobs.finishable(true), &self.job_log);
        let finished = match &mut self.script {
            Script::Follow(schedule) if schedule.polls.range(log.polls..).next().is_none() => {
                finishable.first().copied()
            }
            Script::Follow(schedule) => schedule.polls.get(&log.polls).and_then(|numbers| {
                let with = |number: &u32| {
                    finishable
                        .iter()
                        .find(|job| log.number_of(**job) == Some(*number))
                };
                numbers.iter().find_map(with).copied()
            }),
            Script::Draw(_) if finishable.is_empty() => None,
            Script::Draw(dice) => {
                let percent = dice.late_job_percent;
                let index = if dice.happens(percent) {
                    dice.below(finishable.len())
                } else {
                    0
                };
                (!dice.happens(percent)).then(|| finishable[index])
            }
        };
        self.jobs.finish(finished);
        finished.inspect(|finished| self.job_log.finish(*finished));
        Ok(finished)
    }

    fn choose(&mut self, count: usize) -> Result<usize, Undecided> {
        let choice = match &mut self.script {
            Script::Follow(_) => self
                .scheduled_choice()
                .filter(|choice| *choice < count)
                .unwrap_or(0),
            Script::Draw(dice) => dice.below(count),
        };
        self.job_log.chose(count, choice);
        Ok(choice)
    }

    /// Never drawn, since nothing could make Node follow it.
    fn rarely(&mut self, RareEvent { stall_ms, .. }: RareEvent) -> Result<bool, Undecided> {
        let happens = self.scheduled_choice() == Some(1);
        self.stall += u64::from(stall_ms) * u64::from(happens);
        self.job_log.chose_rarely(happens);
        Ok(happens)
    }

    fn next_turn(&mut self, tasks: &[Ready]) -> Result<Option<usize>, Undecided> {
        let turns = turns(tasks, self.lately().millis(), Time::millis);
        let scheduled = self.scheduled_choice();
        let place = match &mut self.script {
            Script::Follow(_) => turns
                .iter()
                .position(|turn| Some(turn.index) == scheduled)
                .unwrap_or(0),
            Script::Draw(dice) => {
                let percent = dice.late_job_percent;
                if dice.happens(percent) {
                    dice.below(turns.len())
                } else {
                    0
                }
            }
        };
        Ok(turns.get(place).map(|turn| {
            self.job_log.chose(tasks.len(), turn.index);
            self.time = turn.start;
            self.stall += turn.stall;
            turn.index
        }))
    }
}

impl Simulation for ScriptedWorld {
    fn mark(&mut self) -> Time {
        Time::from_millis(self.time.max(self.floor))
    }

    fn waited(&mut self, mark: Time, ms: u32) {
        let ms = match self.script {
            Script::Follow(_) => ms.saturating_sub(WAIT_MARGIN_MS),
            Script::Draw(_) => ms,
        };
        self.floor = self.floor.max(mark.plus(ms).millis());
    }
}
