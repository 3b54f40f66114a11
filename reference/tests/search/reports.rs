//! Only a runtime's own report of a fatal error is left out of an output.

use super::*;

fn merged(text: &str) -> Observation {
    Observation::from_text(text, Ending::Unknown, Streams::Merged)
}

/// `reports.txt` holds what each runtime printed for a one-line script, less its own stack frames.
fn recorded() -> impl Iterator<Item = (&'static str, Model, &'static str)> {
    include_str!("reports.txt")
        .split("=== ")
        .skip(1)
        .map(|entry| {
            let (heading, report) = entry.split_once('\n').unwrap();
            let [_, file, source] = heading.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                panic!("{heading}")
            };
            let source = format!("process.on('exit', () => console.log('exit')); {source}");
            (heading, model_of("node@26", file, &source), report)
        })
}

#[test]
fn each_runtimes_report_is_left_out_before_or_after_the_exit_listeners() {
    for (name, mut model, report) in recorded() {
        for text in [format!("exit\n{report}"), format!("{report}exit")] {
            let Verdict::Legal(order) = model.judge(&merged(&text), &Limits::default()) else {
                panic!("{name}: {}", ruling(&mut model, &merged(&text)))
            };
            assert!(!order.left_out.is_empty(), "{name}");
            assert!(!order.left_out.contains(&"exit".to_owned()), "{name}");
        }
    }
}

#[test]
fn a_line_beside_a_report_is_judged() {
    let (mut convicted, mut withheld) = (0, 0);
    for (name, mut model, report) in recorded() {
        for text in [
            format!("exit\nlate callback\n{report}"),
            format!("{report}late callback\nexit"),
            format!("exit\n{report}late callback"),
            format!("exit\n{report}exit"),
        ] {
            let answer = ruling(&mut model, &merged(&text));
            match answer.starts_with("violation") {
                true => convicted += 1,
                // Some of these die of a feature that is not examined.
                false if answer.contains("no test compares") => withheld += 1,
                false => panic!("{name}: {answer}\n{text}"),
            }
        }
    }
    assert!(convicted > 2 * withheld, "{convicted} to {withheld}");
}

#[test]
fn a_script_that_only_can_throw_does_not_accept_nonsense() {
    let mut guarded = model(
        "const guard = setTimeout(() => { throw new Error('timed out'); }, 5000);
        require('fs').stat('.', () => { console.log('done'); clearTimeout(guard); });",
    );
    for text in ["two\nwords", "Error: of another kind", "  indented: 1"] {
        assert_eq!(
            ruling(&mut guarded, &merged(text)),
            "violation at 0",
            "{text}"
        );
    }
}

#[test]
fn callbacks_after_a_fatal_error_break_the_rule_that_it_is_fatal() {
    let model = model(
        "console.error('start'); setImmediate(say('late'));
        process.on('exit', (code) => console.log('exit', code)); throw new Error('stop');",
    );
    let seen = Observation {
        ending: Ending::Exited(1),
        ..merged("start\nerror: stop\n      at /app/main.cjs:1:1\nlate\nexit 1")
    };
    let diagnosis = model.diagnose(&seen, &Limits::default());
    assert_eq!(diagnosis[0][0].name, "uncaught-exception-is-fatal");
}

#[test]
fn a_mask_takes_a_timestamp_off_every_line_of_a_log() {
    let source = "console.log('a'); console.log(); console.log('b'); throw new Error('stop');";
    let program = Program::from_source("/none/main.cjs".into(), source.to_owned());
    let comparison = Comparison {
        masks: vec![r"^\S+Z ".parse().unwrap()],
        ..Comparison::default()
    };
    let mut model = Model::new(program, Profile::newest(), comparison).unwrap();
    let mut stamped = |lines: &str| {
        let stamp = |line| format!("2031-01-02T03:04:05.006Z {line}\n");
        ruling(
            &mut model,
            &merged(&lines.split('|').map(stamp).collect::<String>()),
        )
    };
    let report = "/none/main.cjs:1|throw|^||Error: stop|    at /none/main.cjs:1:1||Node.js v26.0.0";
    assert_eq!(stamped(&format!("a||b|{report}")), "legal, stall 0");
    assert_eq!(stamped("b||a"), "violation at 0");
}

#[test]
fn a_list_of_orders_says_what_the_program_dies_of() {
    let source =
        "setTimeout(() => require('assert').fail('no')); setImmediate(() => { throw 7; });";
    let orders = model(source).explore(&Limits::default()).orders;
    let mut errors: Vec<_> = orders.into_iter().filter_map(|order| order.error).collect();
    errors.sort();
    assert_eq!(errors, ["7", "AssertionError: no"]);
}
