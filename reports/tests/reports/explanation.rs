use loop_litmus_data::{Race, Site, Step, Trace};
use loop_litmus_reports::{Account, Parting, Run};

use crate::samples::*;

fn step(line: u32, printed: &str, race: Option<&str>) -> Step {
    let race = race.map(|decided| Race {
        decided: decided.to_owned(),
        otherwise: Vec::new(),
    });
    Step {
        id: line.into(),
        iteration: 1,
        phase: "timers",
        queue: "timers",
        label: "timer".to_owned(),
        site: Some(Site {
            file: "main.js".to_owned(),
            line,
        }),
        printed: words(printed),
        races: race.into_iter().collect(),
        queues: Vec::new(),
    }
}

fn trace(steps: Vec<Step>) -> Trace {
    Trace {
        steps,
        exit_code: 0,
    }
}

#[test]
fn a_race_that_was_decided_before_it_shows_is_still_named() {
    let early = trace(vec![step(1, "a", Some("it was due")), step(2, "b", None)]);
    let late = trace(vec![
        step(1, "a", Some("it was not due")),
        step(3, "c", None),
    ]);
    let parting = Parting::between(("one", &early), ("two", &late), "/x/main.js").unwrap();
    assert_eq!(
        parting.headline(),
        "the timer of line 2 races with the timer of line 3"
    );
    assert_eq!(parting.sides[1].because.as_deref(), Some("it was not due"));
    assert_eq!(
        Parting::between(("one", &early), ("two", &early), "main.js"),
        None
    );
}

#[test]
fn an_output_breaks_at_the_step_that_prints_something_else() {
    let steps = vec![step(1, "a", None), step(2, "", None), step(3, "b c", None)];
    for (lines, expected) in [("b", 0), ("a c", 2), ("a b", 2), ("a b c d", 3)] {
        let account = Account {
            name: String::new(),
            run: Some(Run {
                order: order("a b c"),
                trace: trace(steps.clone()),
            }),
            refused: Some(wrong(lines)),
        };
        assert_eq!(account.breaking_step(), Some(expected), "{lines}");
    }
}
