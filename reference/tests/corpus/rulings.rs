//! Rulings on what Bun 1.3, Bun 1.5 and Deno 2.9 printed for scripts like those of their bug
//! reports, where Node printed something else. Each comment gives the ground in Node's source.

use std::path::Path;

use loop_litmus_data::{Comparison, Ending, Limits, Observation, Profile, Streams, Verdict};
use loop_litmus_reference::{Model, Program};

/// The index of the first impossible line, or `None` if the output is legal.
fn rule_on(sample: &str, output: &str, major: u32) -> Option<usize> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/samples");
    let program = Program::load(&samples.join(sample)).unwrap();
    let profile = Profile::for_node(major, None).0;
    let mut model = Model::new(program, profile, Comparison::default()).unwrap();
    let text = output.replace(", ", "\n");
    let observation = Observation::from_text(&text, Ending::Exited(0), Streams::Stdout);
    match model.judge(&observation, &Limits::default()) {
        Verdict::Legal(_) => None,
        Verdict::Violation(violation) => Some(violation.line),
        Verdict::None(why) => panic!("{sample} under node@{major}: {why}"),
    }
}

const MAJORS: [u32; 3] = [20, 24, 26];

#[track_caller]
fn assert_legal(sample: &str, output: &str) {
    for major in MAJORS {
        assert_eq!(rule_on(sample, output, major), None, "node@{major}");
    }
}

/// `possible` is a start that Node can print, and `rest` begins with a line that it then cannot.
#[track_caller]
fn assert_violation(sample: &str, possible: &str, rest: &str) {
    let (output, line) = (format!("{possible}, {rest}"), possible.split(", ").count());
    for major in MAJORS {
        assert_eq!(rule_on(sample, &output, major), Some(line), "node@{major}");
    }
}

/// A 1 ms timer is not due if the loop starts in the millisecond in which it was set.
#[test]
fn bun_may_run_immediates_before_zero_timeouts() {
    assert_legal(
        "every-queue-from-main.cjs",
        "main done, tick a, tick b, promise a, promise b, immediate a, immediate b, timer a, timer b",
    );
}

/// `ModuleJob.run` evaluates the body after an `await`, and `runMicrotasks` empties its queue.
#[test]
fn bun_runs_a_modules_tick_too_early() {
    let sample = "esm-entry-tick-after-microtasks.mjs";
    assert_legal(sample, "module body, await one, microtask, await two, tick");
    assert_violation(
        sample,
        "module body",
        "tick, await one, microtask, await two",
    );
}

/// The `exit` event is emitted inside a callback scope, whose end is a microtask checkpoint.
#[test]
fn bun_and_deno_lose_an_exit_listeners_microtasks() {
    let sample = "exit-listener-microtasks.cjs";
    assert_legal(sample, "main, exit listener, then, finally");
    assert_violation(sample, "main, exit listener", "");
}

/// `processTicksAndRejections` looks at the ticks again only when `runMicrotasks` returns.
#[test]
fn bun_runs_a_tick_among_microtasks() {
    let sample = "first-tick-inside-microtask.cjs";
    assert_legal(sample, "add x, add y, add z, flush x+y+z");
    assert_violation(sample, "add x", "flush x, add y, add z, flush y+z");
    assert_violation(
        "tick-is-not-a-microtask.cjs",
        "tick outer, tick inner, microtask outer",
        "tick from microtask, microtask from tick, microtask inner",
    );
}

/// `uv_run` has no timers phase between poll and check.
#[test]
fn deno_runs_a_timer_between_io_and_its_immediate() {
    let sample = "immediate-before-timer-due-in-io.cjs";
    assert_legal(sample, "not found, immediate, timer");
    assert_violation(sample, "not found", "timer, immediate");
}

/// `uv_run` reads the clock and runs timers before its first check phase.
#[test]
fn bun_runs_an_immediate_before_an_overdue_timer() {
    let sample = "overdue-timer-before-first-immediate.cjs";
    assert_legal(sample, "started, watchdog, ready");
    assert_violation(sample, "started", "ready, watchdog");
}

/// `uv_run` runs no phase of a loop that is not alive.
#[test]
fn deno_fires_an_unref_timer_in_a_dead_loop() {
    let sample = "overdue-unref-timer-alone.cjs";
    assert_legal(sample, "main, beforeExit, exit");
    assert_violation(sample, "main", "sweep, beforeExit, exit");
}

/// The overdue timer precedes the first poll, however few jobs the read takes.
#[test]
fn bun_and_deno_finish_a_read_before_an_overdue_timer() {
    let sample = "readfile-after-blocked-main.cjs";
    assert_violation(sample, "tick, microtask", "file read, immediate, timer");
    assert_violation(sample, "tick, microtask", "file read, timer, immediate");
    assert_legal(sample, "tick, microtask, timer, immediate, file read");
}

/// Until Node 26, `ReadFileContext` needs a poll for each of open, stat, read and close.
#[test]
fn only_node_26_reads_a_file_in_one_poll() {
    let output = "tick, microtask, timer, file read, immediate";
    let rulings = MAJORS.map(|major| rule_on("readfile-after-blocked-main.cjs", output, major));
    assert_eq!(rulings, [Some(3), Some(3), None]);
}

/// `processImmediate` calls `runNextTicks` between immediates, and that reports rejections.
#[test]
fn bun_reports_a_rejection_too_late() {
    let sample = "rejection-reported-between-immediates.cjs";
    assert_legal(sample, "job one, unhandled one, job two, retry timer");
    assert_violation(sample, "job one", "job two, unhandled one, retry timer");
    assert_violation(sample, "job one", "job two, retry timer, unhandled one");
}

/// `listOnTimeout` leaves a list only at a timer that is not due, and here all three are.
#[test]
fn bun_fires_overdue_timers_by_deadline() {
    let sample = "timer-lists-drain-by-duration.cjs";
    assert_legal(sample, "short early, short late, long");
    assert_violation(sample, "short early", "long, short late");
}
