//! The loop convicts only on features that a test compares with a real runtime.
#![cfg(target_os = "linux")]

mod corners;
mod doubts;
mod lists;

use loop_litmus_data::{Comparison, Ending, Limits, Observation, Profile, Streams, Verdict};
use loop_litmus_reference::{Model, Program};

/// In the program, `L` is `console.log`.
fn model(source: &str) -> Model {
    let source = format!("const L = console.log; {source}");
    let program = Program::from_source("/no-such-place/main.cjs".into(), source);
    Model::new(
        program,
        Profile::for_node(24, None).0,
        Comparison::default(),
    )
    .unwrap()
}

fn judge(source: &str, printed: &str) -> Verdict {
    let seen = Observation::from_text(printed, Ending::Unknown, Streams::Stdout);
    model(source).judge(&seen, &Limits::default())
}
