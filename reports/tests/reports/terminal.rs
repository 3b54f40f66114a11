use loop_litmus_data::{Ending, Excuse};
use loop_litmus_reports::formats::plain_text;
use loop_litmus_reports::{Output, terminal};

use crate::samples::*;

fn shown(output: Output) -> String {
    plain_text(&cell("bun", [output]))
}

#[test]
fn a_violation_shows_the_line_the_diff_and_the_rule() {
    let text = shown(wrong("a c b"));
    let start = "violation: line 2 cannot be \"c\"\n  could have come there: \"b\"\n";
    assert!(text.starts_with(start), "{text}");
    assert!(text.contains("c    <- first impossible line\n"), "{text}");
    assert!(
        text.contains("breaks: ticks-before-microtasks (documented)"),
        "{text}"
    );
}

#[test]
fn a_wrong_ending_is_in_the_diff() {
    let ending = Ending::Hung;
    let text = shown(Output {
        ending,
        ..wrong("a b c")
    });
    assert!(text.contains("a hang cannot follow line 3"), "{text}");
    assert!(text.contains("- (exit code 0)\n    + (a hang)"), "{text}");
}

#[test]
fn a_long_output_shows_only_the_place_where_it_breaks() {
    let legal: String = (0..10_000).map(|n| format!("line{n} ")).collect();
    let text = shown(wrong_against(
        &legal,
        &legal.replace("line7000 ", "odd "),
        &[],
    ));
    assert!(text.lines().count() < 20, "{text}");
    assert!(text.contains("+ odd    <- first impossible line"), "{text}");
}

#[test]
fn a_program_cannot_drive_the_terminal_or_a_ci_runner() {
    let lines = ["\u{1b}[2J\u{7}\r", " ::error::x", "##[error]x"].map(str::to_owned);
    let expected = "\\u{1b}[2J\\u{7}\\r\n \\::error::x\n##\\[error]x\n";
    assert_eq!(terminal::lines(&lines), expected);
    let coloured = terminal::inert("a::b\n \u{1b}[1m::c ##vso[d]");
    assert_eq!(coloured, "a::b\n \u{1b}[1m\\::c ##vso\\[d]");
    assert_eq!(terminal::inert(&coloured), coloured);
}

#[test]
fn the_summary_counts_the_runs_of_each_excuse() {
    let excused = |count| Output {
        count,
        excuse: Some(Excuse::Clock),
        ..unjudged()
    };
    let some = report("bun", &[("a", &[excused(2)]), ("b", &[excused(3)])]);
    assert!(terminal::gate(&some).contains("Runs let pass: 5 clock"));
    let none = report("bun", &[("a", &[legal()])]);
    assert!(!terminal::gate(&none).contains("let pass"));
}
