//! Wraps a program and its legal orders into a script that needs nothing of ours.

use loop_litmus_cases::Case;
use loop_litmus_data::{ModuleType, NoVerdict};
use serde_json::json;

use super::Judge;
use crate::error::{Error, Result};

const RUNNER: &str = include_str!("self-check.cjs");
const PLACEHOLDER: &str = "const program = {
  title: '',
  file: '',
  env: {},
  readsItself: false,
  source: [''],
  legal: [{ lines: [''], code: 0 }],
};";

/// A CommonJS test that fails if the runtime that runs it prints an impossible order.
pub fn script(case: &Case, judge: &mut Judge) -> Result<String> {
    let program = judge.program().clone();
    let extension = match program.module_type {
        ModuleType::CommonJs => "cjs",
        ModuleType::EsModule => "mjs",
        ModuleType::Script => return Err(Error::message("a browser's program cannot be exported")),
    };
    if judge.survey()?.uses_stderr {
        return Err(NoVerdict::unsupported("exporting a program that prints to stderr").into());
    }
    let exploration = judge.orders();
    // With an order missing from the list, the script would fail a correct runtime.
    exploration.incomplete.map_or(Ok(()), Err)?;
    let orders = exploration.orders.iter();
    let test = json!({
        "title": case.title,
        "file": format!("program.{extension}"),
        "env": case.env,
        "readsItself": case.reads_itself(),
        "source": program.source.lines().collect::<Vec<_>>(),
        "legal": orders.map(|order| json!({ "lines": order.lines, "code": order.exit_code })).collect::<Vec<_>>(),
    });
    let data = format!(
        "// Every order that {} can print.\nconst program = {test:#};",
        judge.profile().name
    );
    Ok(RUNNER.replacen(PLACEHOLDER, &data, 1))
}
