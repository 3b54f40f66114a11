//! The files of `--report DIR`, and the annotations for GitHub Actions.

pub mod github;
pub mod json;
pub mod junit;
pub mod markdown;
mod plain;

use std::path::Path;

pub use plain::plain_text;

use crate::{Error, Report, check_writable, files, html, write_atomically};

type Render = fn(&Report) -> String;

const FILES: [(&str, Render); 5] = [
    ("report.json", json::render),
    ("report.schema.json", |_| json::SCHEMA.to_owned()),
    ("junit.xml", junit::render),
    ("summary.md", markdown::render),
    ("index.html", html::report_page),
];

/// Writes `report.json` with its schema, `junit.xml`, `summary.md` and `index.html`.
pub fn write_all(report: &Report, folder: &Path) -> Result<(), Error> {
    for (name, render) in FILES {
        write_atomically(&folder.join(name), &render(report))?;
    }
    Ok(())
}

/// Removes an earlier report's files, and fails now if [`write_all`] would fail later.
pub fn clear(folder: &Path) -> Result<(), Error> {
    for (name, _) in FILES {
        check_writable(&folder.join(name))?;
        files::remove(&folder.join(name))?;
    }
    Ok(())
}
