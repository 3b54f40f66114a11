//! `export`: prints a script that checks a program's order with no help from this tool.

use std::path::PathBuf;

use loop_litmus_reference::{Limits, Program};

use super::args::ProfileArgs;
use super::output;
use crate::error::Result;
use crate::exit::Exit;
use crate::fuzz::self_check;

#[derive(clap::Args)]
pub struct Args {
    /// A finding, or any program that needs no other file
    file: PathBuf,
    #[command(flatten)]
    profile: ProfileArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let program = Program::load(&args.file)?;
    output::print(self_check::script(
        &program,
        &args.profile.or_default(),
        &Limits::default(),
    )?)?;
    Ok(Exit::Success)
}
