//! `generate`: prints one generated program.

use loop_litmus_data::Profile;
use loop_litmus_generator::{Api, Feature, Mix, Script};
use serde_json::json;

use super::args::{JsonArgs, ProfileArgs};
use super::exit::Exit;
use super::output;
use crate::error::{Error, Result};
use crate::fuzz::mix_for;

#[derive(clap::Args)]
pub struct Args {
    /// Gives the same program on every machine, for the same profile and mix
    #[arg(long, value_name = "S")]
    seed: u64,
    #[command(flatten)]
    mix: MixArgs,
    #[command(flatten)]
    profile: ProfileArgs,
    #[command(flatten)]
    json: JsonArgs,
}

/// The flags that narrow what programs are made of.
#[derive(clap::Args)]
pub struct MixArgs {
    /// Write small programs over these APIs, which the Node engine judges: http, children,
    /// workers, streams, import, tls, http2, fs-watch, signals, stdin, websocket, cluster,
    /// async-hooks
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub apis: Vec<Api>,
    /// Use only these features, such as timeouts,ticks,promises
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Vec<Feature>,
    /// Leave these features out, such as esm,busy-wait
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    without: Vec<Feature>,
    /// Add these features, which are left out unless asked for: sockets
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        conflicts_with = "apis"
    )]
    with: Vec<Feature>,
    /// The most callbacks in a program [default: 30, or 6 with --apis]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    callbacks: Option<u16>,
}

impl MixArgs {
    pub fn mix(&self, profile: &Profile) -> Result<Mix> {
        let mut mix = mix_for(profile);
        if !self.apis.is_empty() {
            let all = mix.features.clone();
            mix = mix.over(self.apis.clone());
            if !self.features.is_empty() {
                mix.features = all;
            }
            if !(profile.has("node") && profile.has("top-level-await")) {
                let message = format!("--apis needs a newer Node than {}", profile.name);
                return Err(Error::message(message));
            }
            if let Some(api) = self.apis.iter().find(|api| !profile.has(api.name())) {
                let message = format!("{} lacks {}", profile.name, api.name());
                return Err(Error::message(message));
            }
        }
        let is_chosen = |feature: &Feature| {
            self.features.is_empty()
                || self.features.contains(feature)
                || self.with.contains(feature)
        };
        mix.features
            .retain(|feature| is_chosen(feature) && !self.without.contains(feature));
        let asked =
            |feature: &Feature| self.with.contains(feature) || self.features.contains(feature);
        let optional = Feature::all().filter(|feature| feature.is_optional() && asked(feature));
        for feature in optional {
            if !profile.has(&feature.to_string()) {
                let name = &profile.name;
                return Err(Error::message(format!(
                    "{feature} are not modelled under {name}"
                )));
            }
            mix.features.push(feature);
        }
        let most = self.callbacks.map_or(*mix.callbacks.end(), usize::from);
        mix.callbacks = most.min(*mix.callbacks.start())..=most;
        if (0..20).all(|seed| Script::from_seed(seed, &mix).callbacks() == 0) {
            return Err(Error::message(format!(
                "these features give no callbacks under {}; add one such as timeouts or promises",
                profile.name
            )));
        }
        Ok(mix)
    }
}

pub fn run(args: Args) -> Result<Exit> {
    // Not the Node on PATH: a seed must mean the same everywhere.
    let profile = args.profile.given().unwrap_or_else(Profile::newest);
    let script = Script::from_seed(args.seed, &args.mix.mix(&profile)?);
    let extension = script.module().extension();
    if args.json.json {
        output::json(&json!({
            "seed": args.seed.to_string(),
            "profile": profile.name,
            "extension": extension,
            "source": script.to_string(),
        }))?;
    } else {
        output::verbatim(format_args!("// Save as a .{extension} file.\n{script}"))?;
    }
    Ok(Exit::Success)
}
