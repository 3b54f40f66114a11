//! The search and the judge, on small programs whose orders follow from the rules.

mod chance;
mod excuses;
mod limits;
mod outputs;
mod races;
mod reports;
mod syntax;

use loop_litmus_data::*;
use loop_litmus_reference::*;

fn model_of(profile: &str, file: &str, source: &str) -> Model {
    let program = Program::from_source(
        std::env::temp_dir().join("loop-litmus-none").join(file),
        source.to_owned(),
    );
    Model::new(program, profile.parse().unwrap(), Comparison::default()).unwrap()
}

fn model(source: &str) -> Model {
    model_of(
        "node@20",
        "main.cjs",
        &format!("const say = (s) => () => console.log(s); {source}"),
    )
}

/// Lines are separated by `|`.
fn observed(lines: &str) -> Observation {
    Observation::from_text(
        &lines.replace('|', "\n"),
        Ending::Exited(0),
        Streams::Stdout,
    )
}

fn ruling(model: &mut Model, observation: &Observation) -> String {
    match model.judge(observation, &Limits::default()) {
        Verdict::Legal(order) => format!("legal, stall {}", order.stall_ms),
        Verdict::Violation(violation) => format!("violation at {}", violation.line),
        Verdict::None(why) => why.to_string(),
    }
}

fn judge(source: &str, lines: &str) -> String {
    ruling(&mut model(source), &observed(lines))
}

/// Each order of a complete exploration, with its stall.
fn orders(source: &str) -> Vec<String> {
    let exploration = model(source).explore(&Limits::default());
    assert_eq!(exploration.incomplete, None);
    exploration
        .orders
        .iter()
        .map(|order| format!("{} @{}", order.lines.join("|"), order.stall_ms))
        .collect()
}
