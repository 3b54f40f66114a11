use super::*;

const THREE: &str = "setImmediate(say('c')); process.nextTick(say('b')); console.log('a');";

#[test]
fn swapped_lost_and_repeated_lines_are_violations() {
    assert_eq!(judge(THREE, "a|b|c"), "legal, stall 0");
    for (lines, at) in [
        ("a|c|b", 1),
        ("a|b", 2),
        ("a|b|b|c", 2),
        ("a|b|c|c", 3),
        ("", 0),
    ] {
        assert_eq!(judge(THREE, lines), format!("violation at {at}"), "{lines}");
    }
}

#[test]
fn a_violation_says_what_could_have_come() {
    let race = "setTimeout(say('t'), 0); setImmediate(say('i')); console.log('a');";
    let Verdict::Violation(violation) = model(race).judge(&observed("a|x"), &Limits::default())
    else {
        panic!()
    };
    assert_eq!(violation.expected_lines, ["i", "t"]);
    assert_eq!(violation.nearest.unwrap().lines.len(), 3);
}

#[test]
fn a_wrong_ending_is_a_violation_unless_the_run_was_cut_short() {
    let ending = |source, lines, ending| {
        ruling(
            &mut model(source),
            &Observation {
                ending,
                elapsed_ms: Some(2000),
                ..observed(lines)
            },
        )
    };
    assert_eq!(ending(THREE, "a|b|c", Ending::Exited(1)), "violation at 3");
    assert_eq!(ending(THREE, "a|b|c", Ending::Unknown), "legal, stall 0");
    assert_eq!(ending(THREE, "a|b|c", Ending::Hung), "violation at 3");
    assert!(ending("setTimeout(say('a'), 60000)", "", Ending::Hung).starts_with("inconclusive"));
}

#[test]
fn formatting_alone_convicts_nobody() {
    let objects = "console.log({ a: 'x' }); setImmediate(() => console.log({ b: 2 }));";
    assert_eq!(
        judge(objects, "{|  a: \"x\",|}|{|  b: 2,|}"),
        "legal, stall 0"
    );
    assert_eq!(
        judge(objects, "{|  b: 2,|}|{|  a: \"x\",|}"),
        "violation at 0"
    );
    assert!(judge("console.log(new Map())", "Map {}").starts_with("inconclusive"));
}

#[test]
fn layout_is_free_but_values_are_not() {
    let source = "console.log('x y', ['a b', '7', ''])";
    assert_eq!(
        judge(source, r#"x y [|  "a b", "7",|  "",|]"#),
        "legal, stall 0"
    );
    for wrong in [
        "x y [ 'ab', '7', '' ]",
        "x y [ 'a b', 7, '' ]",
        "x y [ 'a b', '7' ]",
        "xy [ 'a b', '7', '' ]",
    ] {
        assert_eq!(judge(source, wrong), "violation at 0", "{wrong}");
    }
}

#[test]
fn a_string_handler_is_a_classic_script() {
    let source = "setTimeout('let shared = 1'); setTimeout('console.log(typeof shared)');";
    let mut model = model_of("browser", "main.js", source);
    assert_eq!(ruling(&mut model, &observed("number")), "legal, stall 0");
}

#[test]
fn a_write_callback_that_comes_at_once_is_named() {
    let model = model("process.stdout.write('a\\n', say('written')); console.log('b');");
    let diagnosis = model.diagnose(&observed("a|written|b"), &Limits::default());
    assert_eq!(diagnosis[0][0].name, "write-callback-is-a-tick");
}

#[test]
fn a_long_output_is_read_no_further_than_its_first_wrong_line() {
    let mut model = model("for (let i = 0; i < 6000; i++) console.log('a');");
    let long = |count| observed(&"a|".repeat(count));
    assert_eq!(ruling(&mut model, &long(6000)), "legal, stall 0");
    let Verdict::Violation(violation) = model.judge(&long(200_000), &Limits::default()) else {
        panic!()
    };
    assert_eq!(violation.line, 6000);
    assert!(violation.observed.len() < 100_000);
}

#[test]
fn an_order_that_is_printed_as_one_array_can_be_wrong() {
    let collected = "const seen = []; setImmediate(() => console.log({ seen }));
        queueMicrotask(() => seen.push('microtask')); process.nextTick(() => seen.push('tick'));";
    let ruling = |seen| judge(collected, &format!("{{|  seen: [ {seen} ],|}}"));
    assert_eq!(ruling(r#""tick", "microtask""#), "legal, stall 0");
    assert_eq!(ruling(r#""microtask", "tick""#), "violation at 0");
    assert_eq!(ruling(r#""tick""#), "violation at 0");
}

#[test]
fn a_script_that_prints_its_runtime_is_convicted_only_of_its_order() {
    let named = format!("console.log(typeof Bun === 'undefined' ? 'node' : 'bun'); {THREE}");
    assert!(judge(&named, "bun|a|b|c").starts_with("inconclusive"));
    assert_eq!(judge(&named, "node|a|c|b"), "violation at 2");
}

#[test]
fn the_runtimes_own_words_on_stderr_are_not_judged() {
    let dying = "console.error('a'); setImmediate(() => { throw new Error('boom'); }); setImmediate(say('never'));";
    let merged = |lines| {
        ruling(
            &mut model(dying),
            &Observation {
                streams: Streams::Merged,
                ending: Ending::Exited(1),
                ..observed(lines)
            },
        )
    };
    assert_eq!(
        merged(
            "(node:1) Warning: w|a|/x/main.cjs:1|  ^||Error: boom|    at f (/x/main.cjs:1:2)||Node.js v20.1.0"
        ),
        "legal, stall 0"
    );
    assert_eq!(merged("a|Error: boom|a"), "violation at 2");
}

#[test]
fn a_break_that_explains_a_violation_is_named() {
    let model = model("Promise.resolve().then(say('promise')); process.nextTick(say('tick'));");
    let diagnosis = model.diagnose(&observed("promise|tick"), &Limits::default());
    let names: Vec<_> = diagnosis.iter().flatten().map(|rule| rule.name).collect();
    assert_eq!(names, ["ticks-before-microtasks"]);
    assert!(
        model
            .diagnose(&observed("something else"), &Limits::default())
            .is_empty()
    );
}

#[test]
fn pasted_spaces_do_not_change_a_program() {
    let pasted = "\u{feff}#!/usr/bin/env node\r\nsetImmediate(async\u{a0}_\u{a0}=>\u{a0}console.log('a\u{a0}b'));";
    assert_eq!(
        ruling(
            &mut model_of("node@20", "main.js", pasted),
            &observed("a\u{a0}b")
        ),
        "legal, stall 0"
    );
}
