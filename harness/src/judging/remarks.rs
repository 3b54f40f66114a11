//! What a legal result does not show: other legal orders, or that there was nothing to compare.

use loop_litmus_reference::Exploration;
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Cell, Evidence, Status};

/// Adds nothing unless the cell is legal.
pub fn add_remarks(cell: &mut Cell, explore: impl FnOnce() -> Exploration) {
    if cell.status() != Status::Legal {
        return;
    }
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
