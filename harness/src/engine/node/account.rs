//! A steered run in words: what the schedule did, what the polls saw, and what was printed.

use loop_litmus_data::Streams;
use loop_litmus_reports::{Role, Span, Timeline};
use loop_litmus_steer::codes::{
    POINT_ALL_LATE, POINT_EARLY_JOB, POINT_JOB_BEFORE_LINE, POINT_TIMER_CALL, POINT_TIMERS_PHASE,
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
                        add(point.time, stall, departure(point, stall), Role::Delayed);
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

fn departure(point: &Point, stall: u64) -> String {
    let number = point.address.number;
    match point.address.kind {
        POINT_TIMER_CALL => format!("a stall of {stall} ms before timer call {number}"),
        POINT_TIMERS_PHASE => format!("a stall of {stall} ms before the timers phase"),
        POINT_ALL_LATE if stall == 0 => "nothing has arrived yet for this poll".to_owned(),
        POINT_ALL_LATE => format!("nothing arrives for {stall} ms, until the next timer"),
        POINT_EARLY_JOB | POINT_JOB_BEFORE_LINE => {
            "a pool job does its work now, and reports later".to_owned()
        }
        _ => "something that was ready comes later than it might, or in another order".to_owned(),
    }
}
