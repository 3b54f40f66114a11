//! `rules`: the table of rules.

use clap::builder::styling::Style;
use loop_litmus_data::{Platform, Profile, Rule, System};
use serde_json::{Value, json};

use super::args::JsonArgs;
use super::exit::Exit;
use super::output;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub struct Args {
    /// List only rules whose name contains this
    filter: Option<String>,
    #[command(flatten)]
    json: JsonArgs,
}

pub fn run(args: Args) -> Result<Exit> {
    let filter = args.filter.unwrap_or_default();
    let rules: Vec<_> = Rule::all().filter(|r| r.name.contains(&filter)).collect();
    if rules.is_empty() {
        return Err(Error::message(format!(
            "no rule has `{filter}` in its name"
        )));
    }
    if args.json.json {
        let rules: Vec<_> = rules.into_iter().map(as_json).collect();
        output::json(&json!({ "rules": rules }))?;
    } else {
        let rules: Vec<_> = rules.into_iter().map(as_text).collect();
        output::print(rules.join("\n"))?;
    }
    Ok(Exit::Success)
}

fn as_text(rule: &Rule) -> String {
    let bold = Style::new().bold();
    let only = match (rule.holds_on(System::Linux), rule.holds_on(System::Windows)) {
        (true, false) => ", not on Windows",
        (false, _) => ", on Windows",
        (true, true) => "",
    };
    format!(
        "{bold}{}{bold:#} ({}{only}; {})\n  {}\n  Source: {}\n",
        rule.name,
        platform(rule),
        rule.grade,
        rule.sentence,
        rule.source
    )
}

fn as_json(rule: &Rule) -> Value {
    let profiles = Profile::listed();
    json!({
        "name": rule.name,
        "sentence": rule.sentence,
        "source": rule.source,
        "grade": rule.grade,
        "platform": platform(rule),
        "systems": systems(rule).map(System::word).collect::<Vec<_>>(),
        "breakable": profiles.iter().any(|profile| rule.broken(profile).is_some()),
    })
}

fn systems(rule: &Rule) -> impl Iterator<Item = System> {
    System::ALL.into_iter().filter(|it| rule.holds_on(*it))
}

fn platform(rule: &Rule) -> &'static str {
    match rule.platform {
        Platform::Node => "node",
        Platform::Browser => "browser",
    }
}
