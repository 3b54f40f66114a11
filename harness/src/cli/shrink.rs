//! `shrink`: prints a smaller program with the same violation.

use std::io::Write;

use loop_litmus_process as process;
use loop_litmus_reports::terminal;
use loop_litmus_reports::text::counted;
use serde_json::json;

use super::args::{ComparisonArgs, JsonArgs, LimitArgs, ProfileArgs, ProgramArgs, RuntimeArgs};
use super::engine_args::{ScriptEngineArgs, suggesting_node_engine};
use super::exit::Exit;
use super::output;
use crate::check::NodeShrinker;
use crate::engine::Chosen;
use crate::error::{Error, Result};
use crate::fuzz::{Oracle, Rate, Shrunk, shrink_file};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    #[command(flatten)]
    runtime: RuntimeArgs,
    #[command(flatten)]
    engine: ScriptEngineArgs,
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
    let (comparison, timeout) = (args.comparison.comparison(), args.limits.run_timeout());
    let engines = args.engine.engines().for_runtime(&runtime);
    let mut chosen = Chosen::new(&engines, &program, &runtime.profile, &comparison, &limits)?;
    let profile = chosen.profile().name.clone();
    let shrunk = if chosen.model().is_some() {
        let oracle = Oracle::new(&runtime.profile, limits, comparison)?;
        suggesting_node_engine(&engines, || {
            shrink_file(&program, &runtime, &oracle, timeout)
        })?
    } else {
        let shrinker = NodeShrinker {
            engines: &engines,
            runtime: &runtime,
            comparison: &comparison,
            limits: &limits,
            timeout,
        };
        shrinker
            .shrink(&program)?
            .map(|(source, output, (hits, runs))| Shrunk {
                source,
                output,
                rate: Rate { hits, runs },
            })
    };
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
