//! A steered run in words: what the schedule did, what the polls saw, and what was printed.

use loop_litmus_data::Streams;
use loop_litmus_reports::{Role, Span, Timeline};
use loop_litmus_steer::codes::{
    POINT_ALL_LATE, POINT_EARLY_JOB, POINT_JOB_BEFORE_LINE, POINT_TIMER_CALL, POINT_TIMERS_PHASE,
    POINT_WORKER_PAUSE,
};
use loop_litmus_steer::{Event, Point};

use super::NodeRun;
use super::run::cost;

impl NodeRun {
    /// Its times are those of the loop's clock.
    pub fn timeline(&self, name: &str) -> Timeline {
        let mut lines = self.raw_lines(Streams::Merged).into_iter().peekable();
        let (mut spans, mut now) = (Vec::new(), 0);
        let mut add = |start: i64, length: u64, label: String, role: Role| {
            spans.push(Span {
                start_ms: start as f64,
                end_ms: start as f64 + length as f64,
                label,
                role,
            });
        };
        for event in &self.trace.events {
            match event {
                Event::Point(point) => {
                    while let Some(line) = lines.next_if(|line| line.out_at as i64 <= point.context)
                    {
                        add(point.time, 0, line.text, Role::Output);
                    }
                    let stall = cost(point, point.value);
                    now = point.time + stall as i64;
                    if point.value > 0 {
                        add(
                            point.time,
                            stall,
                            how_it_went(point, point.value),
                            Role::Delayed,
                        );
                    }
                }
                Event::Reported { job, time } => {
                    add(*time, 0, format!("pool job {job} finishes"), Role::Plain);
                }
                Event::Seen { descriptor, time } => {
                    let what =
                        descriptor.map_or("a signal".to_owned(), |n| format!("descriptor {n}"));
                    add(*time, 0, format!("the poll sees {what}"), Role::Plain);
                }
                _ => {}
            }
        }
        lines.for_each(|line| add(now, 0, line.text, Role::Output));
        Timeline::new(name, spans)
    }
}

/// What a value does at a point, where 0 is what happens with no delay.
pub(super) fn how_it_went(point: &Point, value: u32) -> String {
    let stall = match cost(point, value) {
        0 => "no stall".to_owned(),
        ms => format!("a stall of {ms} ms"),
    };
    let text = match (point.address.kind, value) {
        (POINT_TIMER_CALL, _) => return format!("there was {stall} before a timer was set"),
        (POINT_TIMERS_PHASE, _) => return format!("there was {stall} before the timers phase"),
        (POINT_ALL_LATE, 0) => "what was on its way arrived in time for the poll",
        (POINT_ALL_LATE, _) if cost(point, value) == 0 => "nothing had arrived yet for the poll",
        (POINT_ALL_LATE, _) => "nothing arrived before the next timer was due",
        (POINT_EARLY_JOB | POINT_JOB_BEFORE_LINE, 0) => "a pool job had not yet done its work",
        (POINT_EARLY_JOB | POINT_JOB_BEFORE_LINE, _) => "a pool job did its work early",
        (POINT_WORKER_PAUSE, 0) => "a child or a worker went on with no stall",
        (POINT_WORKER_PAUSE, _) => "a child or a worker stalled",
        (_, 0) => "the poll took what was ready in the usual order",
        _ => "something that was ready came later, or in another order",
    };
    text.to_owned()
}
