//! The flags that say what a script is judged under: the engine, the profile, limits and masks.

use loop_litmus_data::{Comparison, NoVerdict, Profile, Schedule, System};
use regex::Regex;

use super::args::{LimitArgs, ProfileArgs};
use super::output;
use crate::check::Terms;
use crate::engine::{EngineChoice, Engines, Place};
use crate::error::{Error, Result};
use crate::runtime::Runtime;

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
pub struct JudgeArgs {
    #[command(flatten)]
    pub named: EngineArgs,
    /// Let the Node engine run the script this many times at once
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=512))]
    jobs: u16,
    #[command(flatten)]
    pub profile: ProfileArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Ignore text that matches this regular expression
    #[arg(long = "mask", value_name = "REGEX", allow_hyphen_values = true)]
    masks: Vec<Regex>,
    /// Compare only lines that match this regular expression
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    only_lines: Vec<Regex>,
}

impl JudgeArgs {
    /// For a command that has no runtime. There `--node` sets the profile, as `--profile` does.
    pub fn terms(&self, schedules: &[Schedule]) -> Result<Terms> {
        let engines = self.engines(schedules)?;
        let profile = profile_under(&engines, &self.profile)?;
        Ok(Terms {
            limits: self.limits.search().shared(),
            comparison: self.comparison(),
            engines,
            ..Terms::new(&profile)
        })
    }

    pub fn terms_for(&self, runtime: &Runtime, engines: &Engines) -> Terms {
        Terms {
            comparison: self.comparison(),
            ..Terms::for_runtime(runtime, &self.limits.search(), engines)
        }
    }

    /// A schedule belongs to the engine that printed it, so it decides.
    pub fn engines(&self, schedules: &[Schedule]) -> Result<Engines> {
        let has_nodes = schedules.iter().any(|schedule| schedule.points.is_some());
        let choice = match self.named.engine {
            Some(EngineChoice::Model) if has_nodes => {
                let message = "an s2 schedule is the Node engine's, not the model's";
                return Err(Error::message(message));
            }
            _ if has_nodes => EngineChoice::Node,
            Some(EngineChoice::Auto) if !schedules.is_empty() => EngineChoice::Model,
            named => named.unwrap_or_default(),
        };
        let jobs = self.jobs.into();
        Ok(Engines::new(
            choice,
            self.named.node.clone(),
            Place::AsGiven { jobs },
        ))
    }

    fn comparison(&self) -> Comparison {
        Comparison {
            masks: self.masks.clone(),
            only_lines: self.only_lines.clone(),
        }
    }
}

/// That of the Node to steer if one was asked for, and else what `--profile` says.
pub fn profile_under(engines: &Engines, args: &ProfileArgs) -> Result<Profile> {
    match engines.choice == EngineChoice::Node || engines.node_path.is_some() {
        true => nodes_profile(engines, args),
        false => Ok(args.or_default()),
    }
}

/// The profile of the Node to steer, which `--profile` must not contradict.
pub fn nodes_profile(engines: &Engines, args: &ProfileArgs) -> Result<Profile> {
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
pub fn suggest_node_engine(engines: &Engines, profile: &str, why: Option<&NoVerdict>) {
    let is_for_linux = System::own() == System::Linux && System::split_from(profile).1.is_none();
    let is_for_node = profile.starts_with("node");
    if !(is_for_linux && is_for_node && matches!(why, Some(NoVerdict::Unsupported { .. }))) {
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
pub fn suggesting_node_engine<T>(terms: &Terms, run: impl FnOnce() -> Result<T>) -> Result<T> {
    run().inspect_err(|error| {
        if let Error::NoVerdict(why) = error {
            suggest_node_engine(&terms.engines, &terms.profile.name, Some(why));
        }
    })
}
