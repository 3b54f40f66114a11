//! A violation, for an engine that knows orders and nothing of queues.

use std::collections::BTreeSet;

use loop_litmus_data::{Order, Violation};

/// `nearest` are the legal orders that share the first `line` lines with the output, and none more.
pub fn departing_from(nearest: &[Order], observed: Vec<String>, line: usize) -> Violation {
    let next: BTreeSet<_> = nearest.iter().filter_map(|it| it.lines.get(line)).collect();
    let ended = nearest.iter().filter(|order| order.lines.len() == line);
    let exits: BTreeSet<_> = ended.map(|order| order.exit_code).collect();
    Violation {
        observed,
        line,
        expected_lines: next.into_iter().cloned().collect(),
        expected_exits: exits.into_iter().collect(),
        nearest: nearest.first().cloned(),
        bound: None,
        found_queue: None,
        expected_queue: None,
    }
}
