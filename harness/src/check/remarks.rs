//! What a verdict does not show: why a run died, other legal orders, or that nothing was compared.

use loop_litmus_data::{Ending, Exploration};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Cell, Evidence, Output, Status};

use super::{Judge, Sampler};
use crate::runtime::Run;

const MOST_LINES_SHOWN: usize = 8;

/// Adds a judged output to the cell, with what else is known of a run that died.
pub(super) fn record(cell: &mut Cell, sampler: &Sampler, run: &Run, output: Output) {
    let (status, ending) = (output.status(), &run.observation.ending);
    cell.record(output);
    if status != Status::Legal && !run.pauses.0.is_empty() {
        cell.note(format!("shaken; try it again with --pauses {}", run.pauses));
    }
    if *ending == Ending::Hung && status == Status::Violation {
        cell.note(format!(
            "killed at the time-out of {:.1?}; if the runtime is only slow, raise --timeout",
            sampler.options.timeout
        ));
    }
    if *ending != Ending::Exited(0) && status != Status::Legal {
        let stderr = anstream::adapter::strip_str(&run.stderr).to_string();
        let lines = stderr.lines().filter(|line| !line.trim().is_empty());
        for line in lines.take(MOST_LINES_SHOWN) {
            cell.note(format!("stderr: {line:.200}"));
        }
    }
}

/// A verdict shows what it did not judge.
fn report_left_out(output: &Output) -> Option<String> {
    let lines = output.ruling.legal_order()?.left_out.iter();
    let lines: Vec<_> = lines
        .filter(|line| !line.is_empty())
        .map(|line| format!("{:.100}", line.trim()))
        .collect();
    let shown = lines[..lines.len().min(MOST_LINES_SHOWN)].join(" ⏎ ");
    let count = counted(lines.len(), "line");
    (!lines.is_empty())
        .then(|| format!("left out, as the runtime's report of the error, {count}: {shown}"))
}

/// Adds nothing unless the cell is legal. The Node engine would run the user's script again for a
/// mere remark, so only the model is asked for the orders, if they are not `listed` yet.
pub(super) fn add_remarks(cell: &mut Cell, judge: &mut Judge, listed: Option<Exploration>) {
    if cell.status() != Status::Legal || !judge.is_by_model() {
        return;
    }
    let reports: Vec<_> = cell.outputs.iter().filter_map(report_left_out).collect();
    cell.notes.extend(reports);
    let exploration = listed.unwrap_or_else(|| judge.some_orders());
    cell.set_orders(&exploration);
    cell.notes.extend(exploration.notes.iter().cloned());
    if cell.outputs.iter().all(|output| output.lines.is_empty()) {
        let note = "nothing to compare but the exit code: the program printed no line";
        cell.notes.push(note.to_owned());
    }
    let unseen = cell.orders.iter().filter(|o| o.evidence != Evidence::Seen);
    let stalls: Vec<u64> = unseen.map(|order| order.stall_ms).collect();
    if let Some(least) = stalls.iter().min() {
        let at_least = if cell.orders_complete {
            ""
        } else {
            "at least "
        };
        let stall = match least {
            0 => "no stall".to_owned(),
            ms => format!("a stall of at most {ms} ms"),
        };
        cell.notes.push(format!(
            "{at_least}{} not seen here, the nearest needing {stall}; see `loop-litmus explore`",
            counted(stalls.len(), "other legal order")
        ));
    } else if !cell.orders_complete {
        let note = "other orders may be legal too; see `loop-litmus explore`";
        cell.notes.push(note.to_owned());
    }
}
