//! Tightness by mutation: a program with one legal output has no other.

use loop_litmus::check::{Judge, Terms};
use loop_litmus::fuzz::{Generated, Stage, generated_terms, mix_for};
use loop_litmus::runtime::threads;
use loop_litmus_data::{Ending, Limits, Observation, Profile, Streams, Verdict};
use loop_litmus_reference::Program;

/// As Node prints it, for `{}` as the message.
const REPORT: &str =
    "/app/main.js:1\nthrow error\n^\n\nError: {}\n    at /app/main.js:1:1\n\nNode.js v26.0.0";

/// Every output that one swapped, dropped, repeated or added line makes of `lines`.
fn mutations(lines: &[String]) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    let mut add = |change: &dyn Fn(&mut Vec<String>)| {
        let mut changed = lines.to_vec();
        change(&mut changed);
        all.extend((changed != lines).then_some(changed));
    };
    for at in 0..lines.len() {
        add(&|lines| lines.swap(at.saturating_sub(1), at));
        add(&|lines| drop(lines.remove(at)));
        add(&|lines| lines.insert(at, lines[at].clone()));
    }
    for at in 0..=lines.len() {
        add(&|lines| lines.insert(at, "an added line".to_owned()));
    }
    all
}

/// How many mutations were refused and whether the program dies, or `None` if it has a race.
fn refuse_mutations(program: Program, terms: &Terms) -> Option<(usize, bool)> {
    let program = Program {
        source: program
            .source
            .replace("console.log('sync", "console.error('sync"),
        is_generated: false,
        ..program
    };
    let source = program.source.clone();
    let mut judge = Judge::new(program, terms).unwrap();
    let listed = judge.orders_within(&Limits {
        max_orders: 2,
        ..terms.limits.clone()
    });
    let ([order], None) = (&listed.orders[..], &listed.incomplete) else {
        return None;
    };
    let death = order.error.as_deref();
    let death = death.and_then(|error| error.strip_prefix("Error: "));
    let report = death.map(|message| REPORT.replace("{}", message));
    let mut judge = |text: String| {
        let seen = Observation::from_text(&text, Ending::Exited(order.exit_code), Streams::Merged);
        (judge.verdict(&seen), text)
    };
    let with_report = |lines: &[String]| [lines, report.as_slice()].concat().join("\n");
    assert!(
        matches!(judge(with_report(&order.lines)).0, Verdict::Legal(_)),
        "{}",
        source
    );
    let mut wrong: Vec<_> = mutations(&order.lines)
        .iter()
        .map(|it| with_report(it))
        .collect();
    wrong.push(with_report(&order.lines) + "\nan added line");
    let count = wrong.len();
    for (verdict, text) in wrong.into_iter().map(judge) {
        assert!(
            matches!(verdict, Verdict::Violation(_)),
            "{}\n{text}\n{verdict:?}",
            source
        );
    }
    Some((count, report.is_some()))
}

/// `LOOP_LITMUS_RACE_FREE_PROGRAMS` asks for more than the usual few.
#[test]
fn every_changed_line_of_a_race_free_program_is_a_violation() {
    let wanted = std::env::var("LOOP_LITMUS_RACE_FREE_PROGRAMS").map_or(60, |n| n.parse().unwrap());
    threads::with_large_stack(|| {
        let profile = Profile::newest();
        let (stage, terms, mix) = (
            Stage::new().unwrap(),
            generated_terms(&profile),
            mix_for(&profile),
        );
        let programs = (0..20 * wanted as u64).map(|position| Generated::at(position, 1, &mix));
        let refused = programs.filter_map(|it| refuse_mutations(stage.program(&it.script), &terms));
        let (counts, dies): (Vec<_>, Vec<_>) = refused.take(wanted).unzip();
        let dying = dies.iter().filter(|dies| **dies).count();
        println!(
            "{} mutations of {} programs, {dying} of which die",
            counts.iter().sum::<usize>(),
            counts.len()
        );
        assert_eq!(counts.len(), wanted);
        assert!(dying > 0);
    });
}
