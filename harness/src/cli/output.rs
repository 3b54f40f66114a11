//! Printing. Colour is dropped unless a terminal reads it, and a closed pipe is no error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::styling::{AnsiColor, Style};
use loop_litmus_reports::terminal::inert;
use loop_litmus_reports::text::harmless;
use loop_litmus_reports::{Level, Report, Status};
use serde::Serialize;

use crate::error::{Error, Result};

/// The `version` of every `--json` object that has none of its own.
pub const JSON_VERSION: u32 = 1;

static JSON_IS_PRINTED: AtomicBool = AtomicBool::new(false);

/// Prints text to stdout, with no newline added, and no line that a CI's runner would obey.
pub fn print(text: impl Display) -> Result<()> {
    verbatim(inert(&text.to_string()))
}

/// Prints a program, or commands that are meant for a CI's runner.
pub fn verbatim(text: impl Display) -> Result<()> {
    written(write!(anstream::stdout().lock(), "{text}"))
}

/// Prints a struct or map as the one JSON object of `--json`, with a `version` first.
pub fn json(object: &impl Serialize) -> Result<()> {
    let mut versioned = serde_json::Map::new();
    versioned.insert("version".to_owned(), JSON_VERSION.into());
    if let serde_json::Value::Object(fields) =
        serde_json::to_value(object).map_err(Error::message)?
    {
        versioned.extend(fields);
    }
    let text = serde_json::to_string_pretty(&versioned).map_err(Error::message)?;
    // Runners find `##[` and `##vso[` anywhere in a line. JSON reads the same with this escape.
    let text = text.replace("##", "#\\u0023");
    JSON_IS_PRINTED.store(true, Ordering::Relaxed);
    written(writeln!(io::stdout().lock(), "{text}"))
}

/// Prints a report as JSON, with its worst result as `status` and what that means for the gate as
/// `level`.
pub fn report_json(report: &Report) -> Result<()> {
    #[derive(Serialize)]
    struct WithStatus<'a> {
        status: Status,
        level: Level,
        #[serde(flatten)]
        report: &'a Report,
    }
    let (status, level) = (report.worst_status(), report.level());
    json(&WithStatus {
        status,
        level,
        report,
    })
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(why) if why.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.map_err(Error::io("write to standard output")),
    }
}

pub fn note(text: impl Display) {
    remark("note", AnsiColor::Cyan, text);
}

pub fn warning(text: impl Display) {
    remark("warning", AnsiColor::Yellow, text);
}

/// Says why a command ended. With `--json`, stdout still gets its one object.
pub(super) fn error(error: &Error, as_json: bool) {
    if as_json && !JSON_IS_PRINTED.load(Ordering::Relaxed) {
        let _ = json(&serde_json::json!({ "error": error.to_string() }));
    }
    match error {
        Error::NoVerdict(reason) => remark("no verdict", AnsiColor::Yellow, reason),
        _ => remark("error", AnsiColor::Red, error),
    }
}

fn remark(label: &str, colour: AnsiColor, text: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let lines: Vec<String> = text.to_string().lines().map(harmless).collect();
    let text = inert(&lines.join("\n"));
    // There is nowhere left to report a failure to write to stderr.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}
