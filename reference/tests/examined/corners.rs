//! Corners of the language and the library, each with what Node 24 printed.

use super::{judge, model};
use loop_litmus_data::{Limits, Verdict};

const PRELUDE: &str = "function chain() { let p = Promise.resolve(); \
    for (let i = 1; i <= 12; i++) p = p.then(() => L(i)); }";

/// Each corner's name, program and output.
fn corners() -> impl Iterator<Item = (&'static str, String, String)> {
    include_str!("corners.txt")
        .split("## ")
        .skip(1)
        .map(|corner| {
            let (name, rest) = corner.split_once('\n').unwrap();
            let (source, printed) = rest.split_once("\n=> ").unwrap();
            (
                name,
                format!("{PRELUDE}\n{source}"),
                printed.replace(" ⏎ ", "\n"),
            )
        })
}

#[test]
fn what_node_printed_is_never_a_violation() {
    let convicted =
        corners().filter_map(|(name, source, printed)| match judge(&source, &printed) {
            Verdict::Violation(it) => Some(format!(
                "{name}: {:?} for {:?}",
                it.observed.get(it.line),
                it.expected_lines
            )),
            _ => None,
        });
    assert_eq!(convicted.collect::<Vec<_>>().join("\n"), "");
    assert!(corners().count() > 200);
}

#[test]
fn no_list_is_complete_without_what_node_printed() {
    let lacking = corners().filter(|(_, source, printed)| {
        !matches!(judge(source, printed), Verdict::Legal(_))
            && model(source)
                .explore(&Limits::default())
                .incomplete
                .is_none()
    });
    assert_eq!(lacking.map(|it| it.0).collect::<Vec<_>>(), [""; 0]);
}
