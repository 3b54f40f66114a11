//! `report.json`.

use std::path::Path;

use crate::files::{self, Error, Format};
use crate::{FORMAT_VERSION, Report};

/// The JSON Schema that every report meets.
pub const SCHEMA: &str = include_str!("../../report.schema.json");

const FORMAT: Format = Format {
    kind: "report",
    version: FORMAT_VERSION,
};

pub fn render(report: &Report) -> String {
    serde_json::to_string(report).expect("a report has only string keys") + "\n"
}

/// Reads a saved report: the file itself, or the folder that `--report` wrote.
pub fn load(path: &Path) -> Result<Report, Error> {
    let in_folder = path.join("report.json");
    let path = if path.is_dir() { &in_folder } else { path };
    let text = files::read(path)?;
    FORMAT.check(path, serde_json::from_str(&text))?;
    let report: Report = serde_json::from_str(&text).map_err(|e| FORMAT.invalid(path, e))?;
    let is_listed = |name: &str| report.runtimes.iter().any(|runtime| runtime.name == name);
    if let Some((case, cell)) = report.cells().find(|(_, cell)| !is_listed(&cell.runtime)) {
        let cause = format!(
            "`{}` ran on `{}`, which is not in `runtimes`",
            case.name, cell.runtime
        );
        return Err(FORMAT.invalid(path, cause));
    }
    Ok(report)
}
