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

/// What `report --compare` adds to them.
pub const COMPARISON: &str = "comparison.md";

/// Writes `report.json` with its schema, `junit.xml`, `summary.md` and `index.html`.
pub fn write_all(report: &Report, folder: &Path) -> Result<(), Error> {
    for (name, render) in FILES {
        write_atomically(&folder.join(name), &render(report))?;
    }
    Ok(())
}

/// Fails now if [`write_all`] would fail later, as it does if a user's file is in the way.
pub fn check(folder: &Path) -> Result<(), Error> {
    (FILES.iter()).try_for_each(|(name, _)| check_writable(&folder.join(name)))
}

/// Does [`check`], and then removes an earlier report, which would pass for that of a run that
/// is cut short.
pub fn clear(folder: &Path) -> Result<(), Error> {
    check(folder)?;
    (FILES.iter()).try_for_each(|(name, _)| files::remove(&folder.join(name)))
}
