use super::*;

const RACE: &str = "setTimeout(say('timer'), 5); setImmediate(say('immediate'));";

#[test]
fn a_busy_wait_makes_a_timer_overdue() {
    for wait in [
        "for (const end = Date.now() + 7; Date.now() < end;);",
        "const t = performance.now(); while (performance.now() - t < 7);",
        "const t = process.hrtime.bigint(); while (process.hrtime.bigint() - t < 7000000n);",
        "const t = new Date(); console.log(); do {} while (new Date() - t < 7);",
        "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 7);",
    ] {
        let blank = if wait.contains("log") { "|" } else { "" };
        assert_eq!(
            orders(&format!("{RACE} {wait}")),
            [format!("{blank}timer|immediate @0")],
            "{wait}"
        );
        assert!(
            judge(
                &format!("{RACE} {wait}"),
                &format!("{blank}immediate|timer")
            )
            .starts_with("violation"),
            "{wait}"
        );
    }
}

#[test]
fn a_wait_proves_two_milliseconds_less_than_it_asks() {
    assert_eq!(
        orders(&format!(
            "{RACE} for (const end = Date.now() + 6; Date.now() < end;);"
        ))
        .len(),
        2
    );
}

#[test]
fn a_wait_counts_from_the_read_that_starts_it() {
    assert_eq!(
        orders(&format!(
            "const t = Date.now(); {RACE} while (Date.now() - t < 20);"
        ))
        .len(),
        2
    );
}

#[test]
fn counted_reads_take_no_time_and_put_a_mismatch_in_doubt() {
    let counted = format!("{RACE} for (let i = 0; i < 10000; i++) Date.now();");
    assert_eq!(judge(&counted, "immediate|timer"), "legal, stall 0");
    assert!(judge(&counted, "timer").starts_with("inconclusive: Date.now()"));
}

#[test]
fn numbers_that_vary_are_masked_and_others_are_not() {
    let elapsed = "const t = Date.now(); setTimeout(() => console.log(`step 1 after ${Date.now() - t}ms`), 10);";
    assert_eq!(orders(elapsed), ["step 1 after <n>ms @0"]);
    assert_eq!(judge(elapsed, "step 1 after 1234ms"), "legal, stall 0");
    let started_late = "setTimeout(() => console.log(Date.now() - t), 10); const t = Date.now();";
    assert_eq!(orders(started_late), ["<n> @0"]);
    assert!(judge(elapsed, "step 2 after 12ms").starts_with("inconclusive"));
    assert_eq!(
        judge(
            "console.log(new Date().toISOString(), process.pid)",
            "2031-01-02T03:04:05.006Z 77"
        ),
        "legal, stall 0"
    );
}

#[test]
fn chance_is_never_a_violation() {
    let coin = "console.log(Math.random() < 0.5 ? 'heads' : 'tails');";
    assert_eq!(
        [judge(coin, "heads"), judge(coin, "tails")],
        ["legal, stall 0"; 2]
    );
    assert!(judge(coin, "edge").starts_with("inconclusive: Math.random()"));
    assert!(model(coin).explore(&Limits::default()).incomplete.is_some());
}

#[test]
fn a_mismatch_before_any_chance_still_convicts() {
    assert_eq!(
        judge("console.log('a'); console.log(Math.random());", "b|0.5"),
        "violation at 0"
    );
}

#[test]
fn timings_and_process_ids_are_masked_and_leave_no_doubt() {
    let timed = "console.time('all'); setImmediate(() => console.timeEnd('all')); console.log('pid', process.pid);";
    for figure in ["all: 0.52ms", "all: 1.204s", "[0.52ms] all"] {
        assert_eq!(judge(timed, &format!("pid 7|{figure}")), "legal, stall 0");
        assert_eq!(judge(timed, &format!("{figure}|pid 7")), "violation at 0");
    }
}
