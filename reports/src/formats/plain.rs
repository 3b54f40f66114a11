//! A cell as plain text, for the formats that quote the terminal.

use crate::{Cell, terminal};

/// What the terminal shows of a cell, without colour, after what the gate's word on it means.
pub fn plain_text(cell: &Cell) -> String {
    let meaning = cell.outcome().meaning().map(|text| format!("{text}\n"));
    let coloured = terminal::cell(cell);
    format!(
        "{}{}",
        meaning.unwrap_or_default(),
        anstream::adapter::strip_str(&coloured)
    )
}
