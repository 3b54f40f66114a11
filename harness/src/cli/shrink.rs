//! `shrink`: prints a smaller program with the same violation.

use std::io::Write;

use loop_litmus_process as process;
use loop_litmus_reports::terminal;
use loop_litmus_reports::text::counted;
use serde_json::json;

use super::args::{JsonArgs, ProgramArgs, RuntimeArgs};
use super::exit::Exit;
use super::judge_args::{JudgeArgs, suggesting_node_engine};
use super::output;
use crate::check::{Judge, Shrunk, shrink};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    judge: JudgeArgs,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let runtime = args.runtime.open_one(&args.judge.profile)?;
    let mut terms = args.judge.terms_for(&runtime, &args.judge.engines(&[])?);
    terms.limits.refine_stall = false;
    let mut judge = Judge::new(args.program.load(&runtime.profile)?, &terms)?;
    let timeout = args.judge.limits.run_timeout();
    let shrunk = suggesting_node_engine(&terms, || shrink(&mut judge, &runtime, timeout))?;
    let (program, profile) = (judge.program(), &judge.profile().name);
    let Shrunk {
        source,
        output,
        rate,
    } = shrunk.ok_or_else(|| {
        Error::message(format!(
            "nothing to shrink: every run of {} on {} was legal under {}",
            args.program.file.display(),
            runtime.name,
            profile
        ))
    })?;
    if args.json.json {
        output::json(&json!({
            "runtime": runtime.info(),
            "profile": profile,
            "engine": output.engine,
            "module_type": program.module_type,
            "source": source,
            "rate": rate,
            "output": output,
        }))?;
    } else {
        output::verbatim(&source)?;
        output::note(format!(
            "from {} to {}, as {} under {}, by {}; {rate} runs of the original showed the violation",
            counted(program.source.lines().count(), "line"),
            source.lines().count(),
            program.module_type,
            profile,
            output.engine,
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
