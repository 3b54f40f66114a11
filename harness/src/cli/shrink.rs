//! `shrink`: prints a smaller program with the same violation.

use std::io::Write;

use loop_litmus_reports::terminal;
use loop_litmus_reports::text::counted;
use serde_json::json;

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs, RuntimeArgs};
use super::output;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::fuzz::{Oracle, Shrunk, shrink_file};
use crate::process;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    comparison: ComparisonArgs,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = args.runtime.open_one(&args.profile)?;
    let program = args.program.load(&runtime.profile)?;
    let mut limits = args.limits.search();
    limits.refine_stall = false;
    let oracle = Oracle::new(&runtime.profile, limits, args.comparison.comparison())?;
    let shrunk = shrink_file(&program, &runtime, &oracle, args.limits.run_timeout())?;
    let Shrunk {
        source,
        output,
        rate,
    } = shrunk.ok_or_else(|| {
        Error::message(format!(
            "nothing to shrink: every run of {} on {} was legal under {}",
            args.program.file.display(),
            runtime.name,
            runtime.profile.name
        ))
    })?;
    if args.json.json {
        output::json(&json!({
            "runtime": runtime.info(),
            "profile": runtime.profile.name,
            "module_type": program.module_type,
            "source": source,
            "rate": rate,
            "output": output,
        }))?;
    } else {
        output::verbatim(&source)?;
        output::note(format!(
            "from {} to {}, as {} under {}; {rate} runs of the original showed the violation",
            counted(program.source.lines().count(), "line"),
            source.lines().count(),
            program.module_type,
            runtime.profile.name,
        ));
        // There is nowhere left to report a failure to write to stderr.
        let _ = write!(anstream::stderr(), "{}", terminal::output(&output, 1));
    }
    Ok(if process::interrupted() {
        Exit::Interrupted
    } else {
        Exit::Violation
    })
}
