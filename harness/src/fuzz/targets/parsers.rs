//! One function for each parser that we wrote. None may panic, and what it accepts must survive
//! being written and read again.

use std::path::Path;

use loop_litmus_cases::{Case, Selector};
use loop_litmus_data::{Profile, Schedule};
use loop_litmus_generator::shrink_text;
use loop_litmus_reports::{Baseline, Cause, Shard};

use crate::runtime::Spec;

pub fn case(text: &str) {
    let path = Path::new("topic/name.cjs");
    let Ok(case) = Case::parse(path, text) else {
        return;
    };
    let written = case.to_text();
    let again = Case::parse(path, &written).unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(
        (&again.title, &again.expected),
        (&case.title, &case.expected)
    );
    assert_eq!(again.to_text(), written);
}

pub fn baseline(text: &str) {
    if let Ok(baseline) = Baseline::parse(Path::new("baseline.toml"), text.to_owned()) {
        for runtime in baseline.runtimes() {
            let profile = baseline.profile(runtime);
            profile.into_iter().for_each(survives_its_name);
        }
    }
}

pub fn schedule(text: &str) {
    if let Ok(schedule) = text.parse::<Schedule>() {
        assert_eq!(schedule.to_string().parse(), Ok(schedule));
    }
}

pub fn names(text: &str) {
    text.parse().iter().for_each(survives_its_name);
    if let Ok(selector) = text.parse::<Selector>() {
        assert_eq!(selector.to_string().parse(), Ok(selector));
    }
    if let Ok(spec) = text.parse::<Spec>() {
        assert!(text.starts_with(&spec.name));
    }
    if let Ok(cause) = text.parse::<Cause>() {
        assert_eq!(cause.to_string(), text);
    }
    if let Ok(shard) = text.parse::<Shard>() {
        assert!(shard.holds(shard.index - 1));
    }
}

pub fn script_text(text: &str) {
    let keeps_its_mark = |candidate: &str| candidate.contains('!');
    let shrunk = shrink_text(text, keeps_its_mark);
    assert!(shrunk.len() <= text.len());
    assert_eq!(keeps_its_mark(&shrunk), keeps_its_mark(text));
}

fn survives_its_name(profile: &Profile) {
    assert_eq!(profile.name.parse().as_ref(), Ok(profile));
}
