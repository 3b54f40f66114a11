//! A loop with one rule broken stands in as the runtime. The fuzzer must catch it and name the rule.

use std::num::NonZeroUsize;

use loop_litmus::fuzz::{self, Settings};
use loop_litmus::runtime::{Runtime, RuntimeOptions, threads};
use loop_litmus_data::{Profile, Rule};
use loop_litmus_generator::Feature;

const PROGRAMS: u64 = 2000;

/// What went wrong, if the break was missed or misnamed.
fn miss(rule: &Rule, profile: &Profile) -> Option<String> {
    let options = RuntimeOptions {
        profile: Some(profile.clone()),
        ..RuntimeOptions::default()
    };
    let spec = format!("reference:break={}", rule.name).parse().unwrap();
    let runtime = Runtime::open(&spec, &options).unwrap();
    let mut settings = Settings {
        programs: Some(PROGRAMS),
        fail_fast: true,
        jobs: NonZeroUsize::MIN,
        ..Settings::new(&runtime, 1)
    };
    if fuzz::need_of(rule) == Some("sockets") {
        use Feature::*;
        settings.mix.features = vec![Sockets, Immediates, Ticks, Promises];
    }
    let outcome = fuzz::run(&runtime, &settings, |_| ()).unwrap();
    let Some(finding) = outcome.findings.first() else {
        return Some(format!("{}: not caught", rule.name));
    };
    println!("{}: program {}", rule.name, outcome.tally.programs);
    let mut diagnosed = finding.violation().1.diagnosis.iter().flatten();
    (!diagnosed.any(|note| note.name == rule.name)).then(|| {
        format!(
            "{}: diagnosed as {}\n{}",
            rule.name, finding.cause, finding.script
        )
    })
}

#[test]
fn each_break_of_a_node_rule_is_caught_and_named() {
    let profile: Profile = "node@20".parse().unwrap();
    let rules: Vec<&Rule> = Rule::all()
        .filter(|rule| rule.broken(&profile).is_some())
        .collect();
    assert!(rules.len() >= 60);
    let misses = threads::map(&rules, threads::cores(), |rule| miss(rule, &profile));
    let misses: Vec<String> = misses.into_iter().flatten().collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn each_break_of_a_browser_rule_is_caught_and_named() {
    let profiles = Profile::browsers();
    let with_profile = |rule: &'static Rule| {
        let profile = profiles
            .iter()
            .find(|profile| rule.broken(profile).is_some());
        Some((rule, profile?))
    };
    let breaks: Vec<_> = Rule::all().filter_map(with_profile).collect();
    assert!(breaks.len() >= 28);
    let misses = threads::map(&breaks, threads::cores(), |(rule, profile)| {
        miss(rule, profile)
    });
    let misses: Vec<String> = misses.into_iter().flatten().collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}
