//! The APIs that scripts use in passing. Each text in `stdlib/` is what Node 20, 24 and 26 print.
#![cfg(unix)]

use std::path::{Path, PathBuf};

use loop_litmus_data::{
    Comparison, Ending, Limits, NoVerdict, Observation, Profile, Streams, Verdict,
};
use loop_litmus_reference::{Model, Program};

fn model(source: &str, major: u32) -> Model {
    let program = Program::from_source(PathBuf::from("/work/main.cjs"), source.to_owned());
    let profile = Profile::for_node(major, None).0;
    Model::new(program, profile, Comparison::default()).unwrap()
}

fn calmest(source: &str, major: u32) -> Result<Vec<String>, NoVerdict> {
    let survey = model(source, major).survey(&Limits::default());
    survey.calmest.map(|order| order.lines)
}

fn judge(source: &str, printed: &str) -> Verdict {
    let observation = Observation::from_text(printed, Ending::Exited(0), Streams::Merged);
    model(source, 24).judge(&observation, &Limits::default())
}

fn assert_prints_as_node(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stdlib");
    let read = |extension| std::fs::read_to_string(folder.join(name).with_extension(extension));
    let (source, expected) = (read("cjs").unwrap(), read("txt").unwrap());
    let expected: Vec<_> = expected.lines().map(str::trim_end).collect();
    for major in [20, 24, 26] {
        let lines = calmest(&source, major).unwrap();
        assert_eq!(lines, expected, "under node@{major}");
    }
}

macro_rules! scripts {
    ($($name:ident)*) => {
        mod prints_as_node {
            $(#[test] fn $name() { super::assert_prints_as_node(stringify!($name)) })*
        }
    };
}

scripts!(assert buffer errors event_target events everyday format hops inspect language odds_and_ends path_and_url process replaced_globals util varying);

#[test]
fn what_is_not_modelled_is_named_even_inside_a_try() {
    for (source, name) in [
        ("require('child_process').exec('ls')", "child_process.exec"),
        ("require('cluster').isWorker", "cluster.isWorker"),
        ("require('stream').Readable.from([])", "Readable.from"),
        (
            "new (class extends require('stream').Writable {})",
            "Writable",
        ),
        ("require('node:test')('a', () => {})", "test"),
        ("require('util').parseArgs()", "util.parseArgs"),
        ("require('path').win32", "path.win32"),
        ("process.setuid(0)", "process.setuid"),
        ("process.env.TZ = 'Pacific/Nauru'", "time zone"),
        ("Object.keys(process.features)", "process.features"),
        ("Buffer.alloc(1).parent", "buffer.parent"),
        ("structuredClone([new URL('file:///a')])", "cloning a URL"),
        (
            "require('assert').throws(() => Array(-1), /Invalid array length/)",
            "words of a RangeError",
        ),
        (
            "console.error = () => {}; process.emitWarning('a')",
            "a warning while",
        ),
        ("new URL('file:///a').pathname = '/b'", "pathname"),
        ("new Intl.NumberFormat()", "Intl.NumberFormat"),
        ("(1).toLocaleString('de')", "toLocaleString"),
        ("WebAssembly.compile", "WebAssembly.compile"),
        ("new WeakRef({}).deref()", "WeakRef"),
        ("new FinalizationRegistry(() => {})", "FinalizationRegistry"),
        ("fetch('file:///a')", "fetch"),
        ("/(a)/.test('a') && RegExp.$1", "RegExp.$1"),
        ("Atomics.waitAsync()", "Atomics.waitAsync"),
        ("module.paths", "module.paths"),
        ("console.log(new Map().keys())", "iterator"),
    ] {
        match calmest(&format!("try {{ {source} }} catch {{}}"), 24) {
            Err(NoVerdict::Unsupported { what, .. }) => {
                assert!(what.contains(name), "{source}: {what}");
            }
            other => panic!("{source} gave {other:?}"),
        }
    }
}

#[test]
fn a_method_that_the_loop_lacks_is_never_a_violation() {
    let verdict = judge("console.log(Buffer.from('a').utf8Slice())", "a");
    assert!(
        !matches!(verdict, Verdict::Violation(_) | Verdict::Legal(_)),
        "{verdict:?}"
    );
}

#[test]
fn the_pool_under_a_small_buffer_convicts_nobody() {
    let source = "console.log(Buffer.from('a').buffer.byteLength)";
    let verdict = judge(source, "8192");
    assert!(matches!(verdict, Verdict::None(_)), "{verdict:?}");

    let source = "const bytes = Buffer.from('a');
        console.log(bytes[0], `${Buffer.concat([bytes])}`);";
    assert!(matches!(judge(source, "97 b"), Verdict::Violation(_)));
}

#[test]
fn naming_what_is_not_modelled_is_not_a_use() {
    let source = "const { exec } = require('child_process');
        class Source extends require('stream').Readable {}
        require('http');
        console.log(typeof exec, typeof fetch, typeof Intl, typeof navigator);";
    assert_eq!(
        calmest(source, 24).unwrap(),
        ["function function object object"]
    );
    assert_eq!(
        calmest(source, 12).unwrap(),
        ["function undefined object undefined"]
    );
}

#[test]
fn another_runtime_may_lay_an_object_out_in_its_own_way() {
    let source = "console.log({ a: 'x' }); console.log(`${require('util').inspect(['y'])}`)";
    let verdict = judge(source, "{\n  a: \"x\",\n}\n[ \"y\" ]");
    assert!(matches!(verdict, Verdict::Legal(_)), "{verdict:?}");
}

#[test]
fn a_number_formatted_otherwise_is_not_an_ordering_violation() {
    let verdict = judge("console.log('took %d ms', 1.5)", "took 1 ms");
    assert!(!matches!(verdict, Verdict::Violation(_)), "{verdict:?}");
}

#[test]
fn a_warning_that_the_program_prints_is_judged_and_the_runtimes_own_is_not() {
    let source = "process.on('warning', (w) => console.log(w.message)); setTimeout(() => {}, -1)";
    let message = "-1 is a negative number.\nTimeout duration was set to 1.\n";
    let report = format!("(node:7) TimeoutNegativeWarning: {message}");
    let verdict = judge(source, &format!("{report}{message}"));
    assert!(matches!(verdict, Verdict::Legal(_)), "{verdict:?}");
    assert!(matches!(judge(source, &report), Verdict::None(_)));
}

#[test]
fn before_node_15_a_rejection_gives_two_warnings_and_the_first_a_third() {
    let source = "process.on('warning', (w) => console.log(w.code ?? w.name));
        Promise.reject(1); Promise.reject(2);";
    let usual = "UnhandledPromiseRejectionWarning";
    let printed = [usual, usual, "DEP0018", usual, usual];
    assert_eq!(calmest(source, 14).unwrap(), printed);
}

#[test]
fn wrong_arguments_fail_as_on_node_and_after_as_many_microtasks() {
    for (source, printed) in [
        (
            "require('timers/promises').setTimeout('3').catch((e) => console.log(e.code));",
            &["ERR_INVALID_ARG_TYPE"][..],
        ),
        (
            "const fs = require('fs'), fd = fs.openSync('/dev/null'); fs.closeSync(fd);
            fs.readFile(fd, (e) => console.log(e.code));",
            &["ERR_INVALID_ARG_TYPE"],
        ),
        (
            "for (const name of ['truncate', 'readFile', 'stat'])
                require('fs/promises')[name](undefined).catch(() => console.log(name));",
            &["stat", "truncate", "readFile"],
        ),
    ] {
        assert_eq!(calmest(source, 20).unwrap(), printed, "{source}");
    }
}

#[test]
fn what_the_apis_would_have_to_guess_is_unsupported() {
    for (source, name) in [
        (
            "require('fs').stat('.', () => {}, 1)",
            "fs.stat with these arguments",
        ),
        (
            "require('fs').rmSync('a', { force: 1 })",
            "fs.rmSync with these arguments",
        ),
        (
            "Buffer.alloc(1).write('a', 1.5)",
            "buffer.write with these arguments",
        ),
        (
            "process.on('multipleResolves', () => {})",
            "multipleResolves",
        ),
        (
            "process.nextTick = () => {}; console.log('a')",
            "process.nextTick is replaced",
        ),
        (
            "Promise.prototype.then = () => {}; require('fs').promises.stat('.')",
            "Promise.prototype",
        ),
    ] {
        match calmest(source, 24) {
            Err(NoVerdict::Unsupported { what, .. }) => assert!(what.contains(name), "{what}"),
            other => panic!("{source} gave {other:?}"),
        }
    }
}
