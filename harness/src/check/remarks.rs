//! What a legal result does not show: other legal orders, or that there was nothing to compare.

use loop_litmus_reference::Exploration;
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Cell, Evidence, Output, Status};

const MOST_LINES_SHOWN: usize = 8;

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

/// Adds nothing unless the cell is legal.
pub fn add_remarks(cell: &mut Cell, explore: impl FnOnce() -> Exploration) {
    if cell.status() != Status::Legal {
        return;
    }
    let reports: Vec<_> = cell.outputs.iter().filter_map(report_left_out).collect();
    cell.notes.extend(reports);
    let exploration = explore();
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
            "{at_least}{} not seen here, the calmest needing {stall}; see `loop-litmus explore`",
            counted(stalls.len(), "other legal order")
        ));
    } else if !cell.orders_complete {
        let note = "other orders may be legal too; see `loop-litmus explore`";
        cell.notes.push(note.to_owned());
    }
}
