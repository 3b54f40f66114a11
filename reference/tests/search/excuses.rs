//! A mismatch is excused only by what the run did.

use super::*;

/// The excuse for an output that the program cannot print, or `None` if that is a violation.
fn excuse_for(source: &str, lines: &str) -> Option<Excuse> {
    let verdict = model(source).judge(&observed(lines), &Limits::default());
    let is_violation = matches!(verdict, Verdict::Violation(_));
    assert_eq!(is_violation, verdict.excuse().is_none(), "{verdict:?}");
    verdict.excuse()
}

#[test]
fn async_iteration_excuses_only_a_run_that_turns_one_of_its_corners() {
    let excuse = |body| {
        excuse_for(
            &format!("console.log('a'); (async () => {{ {body} }})();"),
            "a|b",
        )
    };
    for plain in [
        "if (false) for await (const a of [1]) throw a;",
        "outer: for await (const a of [1, 2]) for await (const b of [3]) continue outer",
        "for await (const a of (async function* () { yield 1; yield 2; })()) break;",
    ] {
        assert_eq!(excuse(plain), None, "{plain}");
    }
    for throws in [
        "try { for await (const a of [1]) throw a; } catch {}",
        "try { for await (const a of [Promise.reject()]); } catch {}",
    ] {
        assert_eq!(excuse(throws), Some(Excuse::AsyncIteration), "{throws}");
    }
    for corner in [
        "const g = (async function* () { await 0; })(); g.next(); g.next();",
        "for await (const a of (async function* () { yield* [1, 2]; })()) break;",
    ] {
        assert_eq!(excuse(corner), Some(Excuse::Unexamined), "{corner}");
    }
}

#[test]
fn a_clock_that_is_only_printed_excuses_no_order() {
    let jobs =
        "log('start'); process.nextTick(() => log('job 1')); setImmediate(() => log('job 2'));";
    for (logger, stamp) in [
        (
            "const log = (m) => console.log(new Date().toISOString(), m);",
            "2031-01-02T03:04:05.006Z",
        ),
        (
            "const t = Date.now(); function since() { return `+${Date.now() - t}`; } const log = (m) => console.log(since(), m);",
            "+12",
        ),
        (
            "const now = () => performance.now().toFixed(1); const log = (m) => console.log(now() + ' ' + m);",
            "31.5",
        ),
    ] {
        let source = format!("{logger} {jobs}");
        let stamped = |lines: &[&str]| {
            lines
                .iter()
                .map(|line| format!("{stamp} {line}|"))
                .collect::<String>()
        };
        assert_eq!(
            judge(&source, &stamped(&["start", "job 1", "job 2"])),
            "legal, stall 0"
        );
        for wrong in [&["start", "job 2", "job 1"][..], &["start", "job 1"], &[]] {
            assert_eq!(
                excuse_for(&source, &stamped(wrong)),
                None,
                "{logger} {wrong:?}"
            );
        }
        assert_eq!(orders(&source).len(), 1);
    }
}

#[test]
fn a_clock_or_dice_that_may_steer_leave_the_list_incomplete() {
    for (source, excuse) in [
        (
            "const end = Date.now() + 15; setTimeout(() => console.log(Date.now() < end ? 'a' : 'b'), 10);",
            Excuse::Clock,
        ),
        (
            "const t = Date.now(); console.log(t); if (t % 1000 === 7) console.log('b');",
            Excuse::Clock,
        ),
        (
            "const { now } = Date; console.log(now() > 0 ? 'a' : 'b');",
            Excuse::Clock,
        ),
        (
            "console.log(Math.random() < 1e-9 ? 'b' : 'a');",
            Excuse::Chance,
        ),
    ] {
        assert!(
            model(source)
                .explore(&Limits::default())
                .incomplete
                .is_some(),
            "{source}"
        );
        assert_eq!(excuse_for(source, "c"), Some(excuse), "{source}");
    }
}

#[test]
fn a_crash_of_the_loops_own_is_no_order() {
    let source = "Error.prepareStackTrace = (_, frames) => frames; new Error().stack[0].isEval();";
    let exploration = model(source).explore(&Limits::default());
    assert_eq!(exploration.orders, []);
    assert!(matches!(
        exploration.incomplete,
        Some(NoVerdict::Unsupported { .. })
    ));
}

#[test]
fn a_next_job_is_in_doubt_only_if_it_is_indirect_and_a_throw_left_work_that_submits_one() {
    let excuse = |read: &str, left: &str| {
        let source = format!(
            "const fs = require('fs'); process.on('uncaughtException', () => {{}}); {read};
             process.nextTick(() => {{ process.nextTick(() => {left}); throw new Error(); }});"
        );
        excuse_for(&source, "never")
    };
    let (promised, submits) = ("fs.promises.readFile(__filename)", "fs.stat('.', () => {})");
    assert_eq!(
        excuse(promised, submits),
        Some(Excuse::ResultAmongLeftovers)
    );
    assert_eq!(excuse(promised, "0"), None);
    assert_eq!(excuse("fs.readFile(__filename, () => {})", submits), None);
}

/// Node 10.22 dies of SIGSEGV in about one run of five, inside OpenSSL on a thread of the pool.
#[test]
fn a_crash_is_excused_only_where_an_old_node_exits_under_a_crypto_job() {
    let excuse = |profile, job: &str, lines| {
        let source = format!("console.log('a'); {job}; throw new Error();");
        let mut model = model_of(profile, "main.cjs", &source);
        let crashed = Observation {
            ending: Ending::Crashed("signal: 11 (SIGSEGV)".to_owned()),
            ..observed(lines)
        };
        let verdict = model.judge(&crashed, &Limits::default());
        assert!(!matches!(verdict, Verdict::Legal(_)));
        verdict.excuse()
    };
    let crypto = "require('crypto').randomBytes(8, () => {})";
    assert_eq!(
        excuse("node@10", crypto, "a"),
        Some(Excuse::CrashUnderCrypto)
    );
    assert_eq!(excuse("node@10", crypto, ""), None);
    assert_eq!(
        excuse("node@10", "require('fs').stat('.', () => {})", "a"),
        None
    );
    assert_eq!(excuse("node@20", crypto, "a"), None);
}

/// A delayed task's timer is started by a poll, so a new process has none before its first.
#[test]
fn only_an_old_process_has_a_task_of_v8s_ahead_of_the_first_timers() {
    let source = "process.on('uncaughtException', () => {});
        setTimeout(() => console.log('timer'), 1);
        for (const end = Date.now() + 5; Date.now() < end;);
        process.nextTick(() => { process.nextTick(() => console.log('left')); throw new Error(); });";
    let judged = |is_old_process| {
        let mut profile: Profile = "node@24".parse().unwrap();
        profile.node.is_old_process = is_old_process;
        let program = model_of("node@24", "main.cjs", source).program().clone();
        let mut model = Model::new(program, profile, Comparison::default()).unwrap();
        ruling(&mut model, &observed("left|timer"))
    };
    assert_eq!(judged(false), "violation at 0");
    assert_eq!(judged(true), "legal, stall 10");
}

#[test]
fn a_major_collection_may_give_unreferenced_work_one_more_turn() {
    let judged = |objects: u32| {
        let source = format!(
            "const kept = []; for (let i = 0; i < {objects}; i++) kept.push({{ i }});
             setImmediate(() => setImmediate(say('late')).unref());"
        );
        judge(&source, "late")
    };
    assert_eq!(judged(10), "violation at 0");
    assert_eq!(judged(200_000), "legal, stall 100");
}

#[test]
fn a_full_pipe_excuses_only_a_saved_output_that_is_long_and_could_show_it() {
    let excuse = |lines: usize, end: &str, streams| {
        let source = format!("for (let i = 0; i < {lines}; i++) console.log('line'); {end}");
        let seen = Observation {
            streams,
            ..observed(&"line|".repeat(lines - 1))
        };
        model(&source).judge(&seen, &Limits::default()).excuse()
    };
    assert_eq!(
        excuse(999, "process.exit()", Streams::Either),
        Some(Excuse::FullPipe)
    );
    assert_eq!(excuse(999, "process.exit()", Streams::Stdout), None);
    assert_eq!(excuse(999, "", Streams::Either), None);
    assert_eq!(excuse(9, "process.exit()", Streams::Either), None);
}
