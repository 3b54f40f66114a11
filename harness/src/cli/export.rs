//! `export`: prints a script that checks a program's order with no help from this tool.

use std::path::PathBuf;

use loop_litmus_cases::Case;
use loop_litmus_reference::Program;

use super::args::ProfileArgs;
use super::exit::Exit;
use super::judge_args::{EngineArgs, profile_under, suggesting_node_engine};
use super::output;
use crate::check::{Judge, Terms, export};
use crate::engine::{EngineChoice, Engines, Place};
use crate::error::{Error, Result};
use crate::suite;

#[derive(clap::Args)]
pub struct Args {
    /// A finding, or any program that needs no other file
    file: PathBuf,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    profile: ProfileArgs,
}

impl Args {
    /// A finding or a case says what it needs, and so is known to be safe to run in a new folder.
    fn terms(&self, case: &Case) -> Result<Terms> {
        let usual = match case.needs.is_empty() {
            true => EngineChoice::Model,
            false => EngineChoice::Auto,
        };
        let EngineArgs { engine, node } = self.engine.clone();
        let engines = Engines::new(engine.unwrap_or(usual), node, Place::Fresh { jobs: 1 });
        let profile = profile_under(&engines, &self.profile)?;
        Ok(Terms {
            engines,
            ..Terms::new(&profile)
        })
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let program = Program::load(&args.file)?;
    let name = args.file.file_name().unwrap_or_default();
    let case = Case::parse(name.as_ref(), &program.source).map_err(Error::message)?;
    let program = suite::under_terms_of(&case, program);
    let terms = args.terms(&case)?;
    let script = suggesting_node_engine(&terms, || {
        export::script(&case, &mut Judge::new(program, &terms)?)
    })?;
    output::verbatim(script)?;
    Ok(Exit::Success)
}
