//! Each line of `printed.txt` is what an official build of Node printed for a probe: the probe, the
//! build, and the lines. The builds are those on both sides of a change, found by bisection.
#![cfg(unix)]

use std::path::Path;

use loop_litmus_data::{Comparison, Limits};
use loop_litmus_reference::{Model, Program};

#[test]
fn each_release_has_the_changes_that_it_brought() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases");
    let mut wrong = Vec::new();
    for row in include_str!("printed.txt").lines() {
        let [probe, build, printed] = row.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let program = Program::load(&folder.join(probe)).unwrap();
        let mut model = Model::new(program, build.parse().unwrap(), Comparison::default()).unwrap();
        let calmest = model.survey(&Limits::default()).calmest;
        let ours = calmest.map_or_else(|why| why.to_string(), |order| order.lines.join("|"));
        wrong.extend((ours != printed).then(|| format!("{row}, but the loop: {ours}")));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
