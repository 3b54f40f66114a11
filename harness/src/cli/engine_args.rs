//! `--engine` and what goes with it.

use loop_litmus_data::{NoVerdict, Profile, Schedule};

use super::args::ProfileArgs;
use super::output;
use crate::engine::{EngineChoice, Engines, Place};
use crate::error::{Error, Result};

#[derive(clap::Args, Clone, Debug, Default)]
pub struct EngineArgs {
    /// What knows the legal orders [default: model for a script, auto for cases]
    #[arg(long, value_name = "ENGINE")]
    pub engine: Option<EngineChoice>,
    /// The Node that the Node engine steers; its version is the profile [default: the runtime if
    /// it is Node, else the node on PATH]
    #[arg(long, value_name = "PATH")]
    pub node: Option<String>,
}

/// For a command that takes a user's script.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ScriptEngineArgs {
    #[command(flatten)]
    pub named: EngineArgs,
    /// Let the Node engine run the script this many times at once
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: u16,
}

impl ScriptEngineArgs {
    pub fn engines(&self) -> Engines {
        let place = Place::AsGiven {
            jobs: self.jobs.into(),
        };
        let choice = self.named.engine.unwrap_or_default();
        Engines::new(choice, self.named.node.clone(), place)
    }

    /// A schedule belongs to the engine that printed it, so it decides.
    pub fn engines_for(&self, schedules: &[Schedule]) -> Result<Engines> {
        let mut engines = self.engines();
        let nodes = schedules
            .iter()
            .filter(|schedule| schedule.points.is_some())
            .count();
        if nodes > 0 && self.named.engine == Some(EngineChoice::Model) {
            return Err(Error::message(
                "an s2 schedule is the Node engine's, not the model's",
            ));
        } else if nodes > 0 {
            engines.choice = EngineChoice::Node;
        } else if !schedules.is_empty() && engines.choice == EngineChoice::Auto {
            engines.choice = EngineChoice::Model;
        }
        Ok(engines)
    }
}

/// The profile of a command that has no runtime: `--node` sets it, as `--profile` does.
pub fn profile_for(engines: &Engines, args: &ProfileArgs) -> Result<Profile> {
    if engines.choice != EngineChoice::Node && engines.node_path.is_none() {
        return Ok(args.or_default());
    }
    let node = engines.node()?;
    match args.given() {
        Some(given) if given != node.profile => Err(Error::message(format!(
            "--profile is {}, and the Node to steer is {}; name another with --node",
            given.name, node.identity
        ))),
        _ => Ok(node.profile.clone()),
    }
}

/// After an "unsupported", says what may work: the command as it was typed, on the Node engine.
pub fn suggest_node_engine(engines: &Engines, why: Option<&NoVerdict>) {
    if !matches!(why, Some(NoVerdict::Unsupported { .. })) {
        return;
    }
    if engines.choice != EngineChoice::Model {
        return engines.node().err().into_iter().for_each(output::note);
    }
    let typed = std::env::args_os().skip(1);
    let mut words: Vec<String> = typed
        .map(|word| word.to_string_lossy().into_owned())
        .collect();
    let own = words.iter().take_while(|word| *word != "--").count();
    let named = |word: &String| word == "--engine" || word == "--engine=model";
    if let Some(place) = words[..own].iter().position(named) {
        words.drain(place..place + if words[place].contains('=') { 1 } else { 2 });
    }
    words.splice(1..1, ["--engine".to_owned(), "node".to_owned()]);
    output::note(format!(
        "the Node engine takes any program, and runs it for real many times:\n  loop-litmus {}",
        shell_words::join(words)
    ));
}

/// Runs a command whose "unsupported" comes as an error.
pub fn suggesting_node_engine<T>(engines: &Engines, run: impl FnOnce() -> Result<T>) -> Result<T> {
    run().inspect_err(|error| {
        if let Error::NoVerdict(why) = error {
            suggest_node_engine(engines, Some(why));
        }
    })
}
