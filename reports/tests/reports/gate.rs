use loop_litmus_data::{Ending, Rule};
use loop_litmus_reports::{Fault, Gate, Misplaced, Order, Outcome, Output, Policy};

use crate::samples::*;

const KNOWN: &str = r#"
[runtimes.bun.cases.one]
reason = "a known bug"
outputs = [{ lines = ["a", "c", "b"] }]
"#;

const NO_VERDICT: &str = "[runtimes.bun.cases.one]\nreason = 'too large'\nno_verdict = true\n";

fn gate(entries: &str) -> Gate {
    Gate {
        baseline: Some(baseline(entries)),
        policy: Policy::default(),
    }
}

/// The outcome, and the number of runs, when the k-th run of `bun` prints `prints(k)`.
fn decide(gate: &Gate, mut prints: impl FnMut(u32) -> Output) -> (Outcome, u32) {
    let mut numbers = 0..;
    let mut run =
        |name: &str, runs| cell(name, numbers.by_ref().take(runs as usize).map(&mut prints));
    let mut case = case("one", vec![run("bun", 3)]);
    gate.decide(&mut case, &[runtime("bun")], run);
    (case.cells[0].outcome(), case.cells[0].runs())
}

fn always(gate: &Gate, output: Output) -> Outcome {
    decide(gate, |_| output.clone()).0
}

#[test]
fn every_steady_transition_has_its_outcome() {
    let intermittent = format!("{KNOWN}intermittent = true\n");
    let crashed = Output {
        ending: Ending::Crashed("SIGSEGV".to_owned()),
        ..wrong("a c b")
    };
    let too_slow = Output {
        lines: words("a c b"),
        ..unjudged()
    };
    for (entries, output, expected) in [
        (KNOWN, too_slow, Outcome::Known),
        ("", legal(), Outcome::Legal),
        ("", wrong("a c b"), Outcome::Violation),
        ("", unjudged(), Outcome::NoVerdict),
        (KNOWN, wrong("a c b"), Outcome::Known),
        (KNOWN, wrong("b a c"), Outcome::Changed),
        (KNOWN, wrong("a c"), Outcome::Changed),
        (KNOWN, crashed, Outcome::Changed),
        (KNOWN, unjudged(), Outcome::Changed),
        (KNOWN, legal(), Outcome::Fixed),
        (&intermittent, legal(), Outcome::Legal),
        (&intermittent, wrong("a c b"), Outcome::Known),
        (&intermittent, wrong("b a c"), Outcome::Changed),
        (NO_VERDICT, unjudged(), Outcome::Known),
        (NO_VERDICT, wrong("a c b"), Outcome::Changed),
        (NO_VERDICT, legal(), Outcome::Fixed),
    ] {
        let outcome = always(&gate(entries), output.clone());
        assert_eq!(outcome, expected, "{entries} with {output:?}");
    }
}

#[test]
fn only_a_change_is_run_again() {
    assert_eq!(decide(&gate(""), |_| legal()).1, 3);
    assert_eq!(decide(&gate(KNOWN), |_| wrong("a c b")).1, 3);
    assert_eq!(decide(&gate(""), |_| wrong("a c b")).1, 5);
    assert_eq!(decide(&gate(KNOWN), |_| legal()).1, 23);
}

#[test]
fn a_change_that_does_not_come_back_is_a_warning() {
    let once = |run| if run == 0 { wrong("b a c") } else { legal() };
    assert_eq!(decide(&gate(""), once).0, Outcome::Unconfirmed);
    let late = |run| if run < 15 { legal() } else { wrong("a c b") };
    assert_eq!(decide(&gate(KNOWN), late).0, Outcome::Unconfirmed);
}

#[test]
fn a_new_failure_in_one_run_of_ten_fails() {
    let seldom = |run| {
        if run % 10 == 0 {
            wrong("b a c")
        } else {
            legal()
        }
    };
    assert_eq!(decide(&gate(""), seldom).0, Outcome::Violation);
}

#[test]
fn with_no_baseline_one_wrong_run_fails() {
    let once = |run| if run == 0 { wrong("b a c") } else { legal() };
    assert_eq!(decide(&Gate::default(), once), (Outcome::Violation, 3));
}

#[test]
fn a_known_failure_in_11_runs_of_20_never_fails_the_gate() {
    let gate = gate(KNOWN);
    let mut state = 1_u64;
    let mut coin = |_| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        if (state >> 33) % 20 < 11 {
            wrong("a c b")
        } else {
            legal()
        }
    };
    let outcomes: Vec<Outcome> = (0..2000).map(|_| decide(&gate, &mut coin).0).collect();
    assert!(outcomes.iter().all(|outcome| outcome.level().passes()));
    assert!(outcomes.contains(&Outcome::Unconfirmed));
}

#[test]
fn a_number_in_a_known_output_may_vary() {
    let gate = gate(&KNOWN.replace("\"c\"", "\"<n>ms\""));
    assert_eq!(always(&gate, wrong("a 20.5ms b")), Outcome::Known);
    assert_eq!(always(&gate, wrong("a xms b")), Outcome::Changed);
}

#[test]
fn a_known_cause_covers_any_case_and_no_other_cause() {
    let gate = gate(&format!(
        "[runtimes.bun.causes.{BUILT}]\nreason = 'by design'\n"
    ));
    let breaking = |rules| always(&gate, wrong_against("a b c", "c", rules));
    assert_eq!(breaking(&[DOCUMENTED, BUILT]), Outcome::Known);
    assert_eq!(breaking(&[DOCUMENTED]), Outcome::Violation);
    assert_eq!(breaking(&[]), Outcome::Violation);
}

#[test]
fn a_cause_that_is_known_for_fuzzing_only_excuses_no_case() {
    let gate = gate(&format!(
        "[runtimes.bun.causes.{BUILT}]\nreason = 'by design'\nfuzz_only = true\n"
    ));
    let outcome = always(&gate, wrong_against("a b c", "c", &[BUILT]));
    assert_eq!(outcome, Outcome::Violation);
    assert_eq!(gate.baseline.unwrap().causes("bun").unwrap().len(), 1);
}

#[test]
fn documented_only_excuses_what_a_quirk_explains() {
    let mut gate = Gate::default();
    let breaking = |gate: &Gate, rules| always(gate, wrong_against("a b c", "c b a", rules));
    assert_eq!(breaking(&gate, &[BUILT]), Outcome::Violation);
    gate.policy.documented_only = true;
    assert_eq!(breaking(&gate, &[DOCUMENTED, BUILT]), Outcome::Quirk);
    assert_eq!(breaking(&gate, &[DOCUMENTED]), Outcome::Violation);

    let mut about_a_promise = case("one", Vec::new());
    about_a_promise.rules = vec![Rule::named(DOCUMENTED).unwrap().into()];
    for (callback, is_excused) in [("immediate", false), ("fs callback", true)] {
        let mut output = wrong_against("a b c", "c b a", &[]);
        let violation = output.ruling.violation_mut().unwrap();
        violation.misplaced = Some(Misplaced {
            callback: callback.to_owned(),
            fault: Fault::Early,
            rival: Some(callback.to_owned()),
            names_the_rule: false,
        });
        assert_eq!(gate.policy.excuses(&about_a_promise, violation), is_excused);
    }

    let mut about_a_quirk = case("one", Vec::new());
    about_a_quirk.rules = vec![Rule::named(BUILT).unwrap().into()];
    for (lines, is_excused) in [("c b a", true), ("c b", false)] {
        let output = wrong_against("a b c", lines, &[]);
        let violation = output.ruling.violation().unwrap();
        assert_eq!(gate.policy.excuses(&about_a_quirk, violation), is_excused);
    }
}

#[test]
fn an_order_that_always_needs_a_long_stall_fails_only_when_asked() {
    let stalled = legal_as(Order {
        stall_ms: 40,
        ..order("c b a")
    });
    let mut gate = Gate::default();
    assert_eq!(always(&gate, stalled.clone()), Outcome::UnlikeNode);
    gate.policy.deny_unlike_node = true;
    assert_eq!(always(&gate, stalled.clone()), Outcome::UnlikeNodeDenied);
    let at_first = |run| if run < 3 { stalled.clone() } else { legal() };
    assert_eq!(decide(&gate, at_first).0, Outcome::Legal);
    gate.baseline = Some(baseline(
        "[runtimes.bun.cases.one]\nreason = 'x'\nunlike_node = true",
    ));
    assert_eq!(always(&gate, stalled), Outcome::Known);
    assert_eq!(always(&gate, legal()), Outcome::Legal);
}
