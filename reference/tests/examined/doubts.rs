//! A feature that is off the lists withholds a verdict from where a run touches it, and no sooner.

use loop_litmus_data::{Excuse, Limits, Verdict};

use super::{judge, model};

/// Why a last line that the program never prints is let pass, or `None` if it is not.
fn doubt_after(source: &str) -> Option<String> {
    match judge(&format!("{source};\nL('end')"), "wrong") {
        Verdict::Violation(_) => None,
        Verdict::None(why) => Some(why.to_string()),
        legal => panic!("{source}: {legal:?}"),
    }
}

#[test]
fn the_answer_names_the_feature_and_its_line() {
    for (source, feature) in [
        ("Reflect.has({}, 'a')", "Reflect.has"),
        ("[2, 1].sort(Math.min)", ".sort"),
        ("[2, 1]['sort'](Math.min)", ".sort"),
        ("const { sort } = []", ".sort"),
        ("with ({}) {}", "with statement"),
        ("class P extends Promise {}", "extends Promise"),
        ("const P = Promise; P.try(() => {})", "Promise.try"),
        ("globalThis.Promise.try(() => {})", "Promise.try"),
        ("Promise['tr' + 'y'](() => {})", "Promise[…]"),
        (
            "const { inspect: show } = require('node:util'); show(1)",
            "util.inspect",
        ),
        ("Promise.resolve().then = () => {}", ".then ="),
        ("(() => eval('1'))()", "eval"),
        ("f(); function f(a = Reflect) {}", "Reflect"),
        ("function f(Reflect) {} Reflect.has({}, 'a')", "Reflect.has"),
        (
            "Object.keys(setImmediate(() => {}))",
            "looking into a built-in object",
        ),
        ("process.on('SIGINT', L)", "the process event SIGINT"),
        (
            "try { 1n + 1 } catch {}",
            "a TypeError that the engine raises",
        ),
    ] {
        let why = doubt_after(source).unwrap_or_else(|| panic!("{source} convicts"));
        assert!(
            why.starts_with(&format!("unsupported: {feature}, ")),
            "{why}"
        );
        assert!(why.ends_with("main.cjs:1)"), "{why}");
    }
}

#[test]
fn what_is_not_run_or_is_the_programs_own_raises_no_doubt() {
    for source in [
        "if (false) { Reflect.has({}, 'a'); }",
        "const never = () => [2, 1].sort(Math.min)",
        "class A { a = 1; } Object.keys({ ...new A() }); new (new A().constructor)().constructor.name",
        "const { inspect } = require('util')",
        "(function (Reflect) { Reflect.get('a'); })(new Map())",
        "class Queue { drain() { this.items = []; return this.items; } } new Queue().drain()",
        "process.nextTick(console.log.bind(console)); [2, 1].sort((a, b) => a - b)",
        "const state = {}; state.turns = 1; state.turns++",
        "try { throw new TypeError('mine'); } catch {}",
    ] {
        assert_eq!(doubt_after(source), None, "{source}");
    }
}

#[test]
fn a_wrong_line_before_the_feature_is_still_a_violation() {
    let source = "process.nextTick(L, 'tick'); Promise.resolve().then(() => L('promise'));
        setImmediate(() => { L('before'); [2, 1].sort(Math.min); L('after'); });";
    for (printed, line) in [
        ("promise\ntick\nbefore\nafter", 0),
        ("tick\npromise\nafter", 2),
    ] {
        assert!(matches!(judge(source, printed), Verdict::Violation(it) if it.line == line));
    }
    let lost = judge(source, "tick\npromise\nbefore");
    assert_eq!(lost.excuse(), Some(Excuse::Unexamined));
    assert!(matches!(
        judge(source, "tick\npromise\nbefore\nafter"),
        Verdict::Legal(_)
    ));
    let listed = model(source).explore(&Limits::default());
    assert_eq!(
        (listed.orders.len(), listed.incomplete.is_some()),
        (1, true)
    );
}

#[test]
fn marks_change_no_meaning() {
    let source = "const sorted = (list) => list.toSorted()
        a: for (const x of [1]) { switch (x) { case 1: [].sort(L); continue a } }
        const make = () => ({ f: () => Reflect }), curried = (a) => (b) => [b, a].toSorted()
        const thing = { constructor: Map, name: 'a' }, none = null
        thing.name.length, new thing.constructor(), none?.a.name
        ;[sorted([2, 1]), curried(2)(1), typeof make().f(), sorted].forEach((it) => L(`${it}`))";
    let printed = "1,2\n1,2\nobject\n(list) => list.toSorted()";
    assert!(matches!(judge(source, printed), Verdict::Legal(_)));
}
