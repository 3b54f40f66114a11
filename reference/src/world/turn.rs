//! A free choice among tasks, some of which are not ready yet.
//!
//! Any of them may be next: the clock then moves on to its time. Waiting is explained only for
//! as long as nothing else was ready, and the rest is a stall.

use super::Time;

/// When a task can start.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ready {
    Now,
    At(Time),
    /// At any moment, and a calm loop gets to it by this time. `hurries` stands for the first such
    /// moment, and otherwise it is the last one at which nothing else is kept waiting.
    By {
        time: Time,
        hurries: bool,
    },
}

/// What it means to run one of the tasks next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub index: usize,
    pub start: u64,
    pub stall: u64,
}

/// The distinct turns, calmest first. `millis` gives the least that a time can be.
pub(super) fn turns(tasks: &[Ready], now: u64, millis: impl Fn(Time) -> u64) -> Vec<Turn> {
    let due = |task: &Ready| match *task {
        Ready::Now => now,
        Ready::At(time) | Ready::By { time, .. } => millis(time).max(now),
    };
    let idle_until = tasks.iter().map(due).min().unwrap_or(now);
    let turn = |(index, task): (usize, &Ready)| {
        let start = match task {
            Ready::By { hurries: true, .. } if idle_until == now => return None,
            Ready::By { hurries: true, .. } => now,
            Ready::By { .. } => idle_until,
            Ready::Now | Ready::At(_) => due(task),
        };
        Some(Turn {
            index,
            start,
            stall: start.saturating_sub(idle_until),
        })
    };
    let mut turns: Vec<Turn> = tasks.iter().enumerate().filter_map(turn).collect();
    turns.sort_by_key(|turn| (turn.stall, due(&tasks[turn.index])));
    turns
}

/// The turn that fairness would force: the oldest task if it is ready, else the next that time brings.
pub(super) fn fair_turn(tasks: &[Ready], turns: &[Turn]) -> usize {
    let is_ready = |index: usize| matches!(tasks[index], Ready::Now);
    let timed = turns
        .iter()
        .map(|turn| turn.index)
        .find(|index| !is_ready(*index));
    timed.filter(|_| !is_ready(0)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn starts_and_stalls(tasks: &[Ready]) -> Vec<(usize, u64, u64)> {
        turns(tasks, 0, Time::millis)
            .iter()
            .map(|turn| (turn.index, turn.start, turn.stall))
            .collect()
    }

    #[test]
    fn waiting_while_a_task_is_ready_is_a_stall() {
        let tasks = [Ready::At(Time::from_millis(10)), Ready::Now];
        assert_eq!(starts_and_stalls(&tasks), [(1, 0, 0), (0, 10, 10)]);
    }

    #[test]
    fn a_frame_excuses_a_wait_only_until_it_is_due() {
        let frame = |hurries| Ready::By {
            time: Time::from_millis(17),
            hurries,
        };
        let tasks = [Ready::At(Time::from_millis(30)), frame(false), frame(true)];
        assert_eq!(
            starts_and_stalls(&tasks),
            [(1, 17, 0), (2, 0, 0), (0, 30, 13)]
        );
    }
}
