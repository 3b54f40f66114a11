//! `export`: prints a script that checks a program's order with no help from this tool.

use std::path::PathBuf;

use loop_litmus_cases::Case;
use loop_litmus_reference::Program;

use super::args::ProfileArgs;
use super::exit::Exit;
use super::output;
use crate::check::{Judge, Terms, export};
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// A finding, or any program that needs no other file
    file: PathBuf,
    #[command(flatten)]
    profile: ProfileArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut program = Program::load(&args.file)?;
    let name = args.file.file_name().unwrap_or_default();
    let case = Case::parse(name.as_ref(), &program.source).map_err(Error::message)?;
    program.env = case.env;
    let mut judge = Judge::new(program, &Terms::new(&args.profile.or_default()))?;
    output::verbatim(export::script(&case.title, &mut judge)?)?;
    Ok(Exit::Success)
}
