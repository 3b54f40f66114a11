//! The command line: one file a subcommand, each with its `Args` and a `run`.

pub mod args;
mod check;
mod exit;
mod explain;
mod explore;
mod explore_platforms;
mod export;
mod fuzz;
mod fuzz_progress;
pub mod gate;
mod generate;
mod hunt;
mod judge_args;
mod order_list;
mod output;
mod record;
mod replay;
mod report;
mod rules;
mod run;
pub mod saved_output;
mod shake_args;
mod shrink;
mod status_line;
mod test;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::exit::Exit;
use crate::error::{Error, Result};
use crate::runtime::threads;

const EXIT_CODES: &str = "\
Exit codes:
  0  all legal, or the gate passed
  1  a violation, or the gate failed
  2  could not run: usage, input or a missing runtime
  3  no verdict: inconclusive, unsupported, or an incomplete list of orders";

#[derive(Parser)]
#[command(name = "loop-litmus", version, about, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find the flaky tests of a command, and say why they fail
    Hunt(hunt::Args),
    /// Run a program on the model, an event loop in Rust
    Run(run::Args),
    /// List the orders in which a program may legally print
    Explore(explore::Args),
    /// Run a program on real runtimes and judge what they print, or judge a saved output
    Check(check::Args),
    /// Run the corpus of cases on the model and on real runtimes
    Test(test::Args),
    /// Store in cases the orders that real Node prints, or check those that are stored
    Record(record::Args),
    /// Run generated programs on a runtime, and shrink and diagnose its violations
    Fuzz(fuzz::Args),
    /// Print one generated program
    Generate(generate::Args),
    /// Print a smaller program with the same violation
    Shrink(shrink::Args),
    /// Print a program as a self-checking script, for a runtime's own test suite
    Export(export::Args),
    /// Show step by step how an order arises, or where an output becomes impossible
    Explain(explain::Args),
    /// Force real Node to print a legal order
    Replay(replay::Args),
    /// Merge saved results, or compare two runs
    Report(report::Args),
    /// List the rules of the event loop
    Rules(rules::Args),
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Hunt(args) => hunt::run(args),
            Self::Run(args) => run::run(args),
            Self::Explore(args) => explore::run(args),
            Self::Check(args) => check::run(args),
            Self::Test(args) => test::run(args),
            Self::Record(args) => record::run(args),
            Self::Fuzz(args) => fuzz::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Shrink(args) => shrink::run(args),
            Self::Export(args) => export::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Report(args) => report::run(args),
            Self::Rules(args) => rules::run(args),
        }
    }
}

pub fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    loop_litmus_process::handle_interrupts();
    let exit = threads::with_large_stack(|| cli.command.run()).unwrap_or_else(|error| {
        if !matches!(error, Error::Interrupted) {
            output::error(&error, wants_json(&matches));
        }
        Exit::from(&error)
    });
    ExitCode::from(exit.code())
}

fn wants_json(matches: &ArgMatches) -> bool {
    let flag = |(_, args): (_, &ArgMatches)| args.try_get_one::<bool>("json").ok()?.copied();
    matches.subcommand().and_then(flag).unwrap_or(false)
}
