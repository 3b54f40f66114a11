//! The files of `--report DIR`, and the annotations for GitHub Actions.

pub mod github;
pub mod json;
pub mod junit;
pub mod markdown;

use std::path::Path;

use crate::{Cell, Error, Report, terminal, write_atomically};

/// Writes `report.json` with its schema, `junit.xml`, `summary.md` and `index.html`.
pub fn write_all(report: &Report, folder: &Path) -> Result<(), Error> {
    let write = |name: &str, text: &str| write_atomically(&folder.join(name), text);
    write("report.json", &json::render(report))?;
    write("report.schema.json", json::SCHEMA)?;
    write("junit.xml", &junit::render(report))?;
    write("summary.md", &markdown::render(report))?;
    write("index.html", &crate::html::report_page(report))
}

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
