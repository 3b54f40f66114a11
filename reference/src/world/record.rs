//! Writes down one run as a [`Schedule`].

use loop_litmus_data::Schedule;
use rustc_hash::FxHashMap;

use super::Id;
use super::{Finished, Reading};

/// Numbers jobs and polls as a schedule does.
#[derive(Clone, Debug, Default)]
pub(super) struct JobLog {
    pub schedule: Schedule,
    pub polls: u32,
    pub choices: u32,
    submitted: u32,
    numbers: FxHashMap<Id, u32>,
}

impl JobLog {
    pub fn submit(&mut self, id: Id) {
        self.submitted += 1;
        self.numbers.insert(id, self.submitted);
    }

    /// Notes a free choice among `count` things. One thing is no choice.
    pub fn chose(&mut self, count: usize, choice: usize) {
        if count > 1 {
            self.choices += 1;
            self.schedule
                .choices
                .insert(self.choices, choice as u32 + 1);
        }
    }

    /// Notes a choice that a schedule shows only if it was the rare one.
    pub fn chose_rarely(&mut self, happened: bool) {
        if happened {
            self.chose(2, 1);
        } else {
            self.choices += 1;
        }
    }

    pub fn number_of(&self, finished: Finished) -> Option<u32> {
        let (Finished::Inner(id) | Finished::Last(id)) = finished;
        self.numbers.get(&id).copied()
    }

    pub fn finish(&mut self, finished: Finished) {
        let number = self.number_of(finished);
        self.schedule
            .polls
            .entry(self.polls)
            .or_default()
            .extend(number);
        if let Finished::Inner(id) = finished {
            self.submit(id);
        }
    }
}

/// Numbers the readings of the clock as a schedule does.
#[derive(Clone, Debug, Default)]
pub(super) struct ClockLog {
    pub timer_calls: u32,
    pub timer_phases: u32,
    written_up_to: u64,
}

impl ClockLog {
    /// Time that passes before an uncounted reading is written at the next counted one.
    pub fn read(&mut self, reading: Reading, time: u64, schedule: &mut Schedule) {
        let (count, entries) = match reading {
            Reading::TimerCall => (&mut self.timer_calls, &mut schedule.timer_calls),
            Reading::TimersPhase => (&mut self.timer_phases, &mut schedule.timer_phases),
            Reading::Other => return,
        };
        *count += 1;
        if time > self.written_up_to {
            entries.insert(*count, time - self.written_up_to);
            self.written_up_to = time;
        }
    }
}

/// Every reading of a symbolic run and every bound between them, to be solved at the end.
#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub jobs: JobLog,
    /// Why each reading was taken, and which one it is: readings may be shared.
    pub reads: Vec<(Reading, usize)>,
    /// For each reading after the start, how much time before it is explained.
    pub explained: Vec<i64>,
    /// `(later, earlier, ms)`: `later >= earlier + ms`, where `ms` may be negative.
    pub floors: Vec<(usize, usize, i64)>,
}

impl Record {
    /// The earliest schedule that meets the bounds, and the main thread's stall in it.
    pub fn solve(&self) -> (Schedule, u64) {
        let mut times = vec![0; self.explained.len() + 1];
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for &(later, earlier, ms) in &self.floors {
                if times[later] < times[earlier] + ms {
                    times[later] = times[earlier] + ms;
                    is_settled = false;
                }
            }
        }
        let gaps = times.windows(2).map(|pair| pair[1] - pair[0]);
        let stall: i64 = gaps
            .zip(&self.explained)
            .map(|(gap, explained)| (gap - explained).max(0))
            .sum();
        let mut schedule = self.jobs.schedule.clone();
        let mut clock = ClockLog::default();
        for &(reading, index) in &self.reads {
            clock.read(reading, times[index].unsigned_abs(), &mut schedule);
        }
        (schedule, stall.unsigned_abs())
    }
}
