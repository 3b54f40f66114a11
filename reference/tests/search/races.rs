use super::*;

const LONG_THEN_SHORT: &str = "setTimeout(say('a'), 50); setTimeout(say('b'), 10);";

#[test]
fn a_pause_between_two_calls_is_a_stall() {
    assert_eq!(orders(LONG_THEN_SHORT), ["b|a @0", "a|b @40"]);
    assert_eq!(judge(LONG_THEN_SHORT, "a|b"), "legal, stall 40");
    assert_eq!(
        orders("setTimeout(say('a'), 10); setTimeout(say('b'), 50);"),
        ["a|b @0"]
    );
}

#[test]
fn a_stall_bound_convicts_and_says_so() {
    let within = |most| Limits {
        max_stall_ms: Some(most),
        ..Limits::default()
    };
    let mut model = model(LONG_THEN_SHORT);
    assert!(matches!(
        model.judge(&observed("a|b"), &within(40)),
        Verdict::Legal(_)
    ));
    assert!(
        matches!(model.judge(&observed("a|b"), &within(39)), Verdict::Violation(v) if v.bound.is_some())
    );
    assert_eq!(model.explore(&within(39)).orders.len(), 1);
}

#[test]
fn the_stopwatch_convicts_a_timer_that_did_not_wait() {
    let timed = |ms| {
        ruling(
            &mut model("setTimeout(say('a'), 500)"),
            &Observation {
                elapsed_ms: Some(ms),
                ..observed("a")
            },
        )
    };
    assert_eq!(timed(497), "legal, stall 0");
    assert_eq!(timed(496), "violation at 0");
}

/// Node 20 and 24 print both lines if the timer comes due during a busy-wait of 8.5 seconds.
#[test]
fn only_a_long_run_can_gain_an_iteration_from_the_memory_reducer() {
    let judged = |delay: u32, elapsed_ms| {
        let last = "() => { console.log('a'); setImmediate(say('b')).unref(); }";
        let source = format!("setImmediate(() => setTimeout({last}, {delay}))");
        let observation = Observation {
            elapsed_ms,
            ..observed("a|b")
        };
        ruling(&mut model(&source), &observation)
    };
    assert_eq!(judged(1, None), "violation at 1");
    assert_eq!(judged(1, Some(7000)), "violation at 1");
    assert_eq!(judged(1, Some(8500)), "legal, stall 100");
    assert_eq!(judged(8500, None), "legal, stall 100");
}

#[test]
fn a_slow_job_is_a_stall() {
    assert_eq!(
        orders("require('fs').stat('.', say('job')); setTimeout(say('timer'), 100);"),
        ["job|timer @0", "timer|job @100"]
    );
}

#[test]
fn thirty_timers_of_one_delay_merge_into_one_order() {
    let mut model =
        model("for (let i = 0; i < 30; i++) setTimeout(() => process.nextTick(say(i)), 0);");
    let exploration = model.explore(&Limits {
        budget: 50_000,
        ..Limits::default()
    });
    assert_eq!(
        (exploration.orders.len(), exploration.incomplete),
        (1, None)
    );
}

#[test]
fn a_crowded_pool_is_followed_job_by_job() {
    let reads = "for (let i = 1; i <= 7; i++) require('fs').readFile(__filename, say(i));";
    assert!(judge(reads, "7|6|5|4|3|2|1").starts_with("legal"));
    let mut program = model(&reads.replace('7', "2")).program().clone();
    program.env.insert("UV_THREADPOOL_SIZE".into(), "1".into());
    let mut one_thread =
        Model::new(program, "node@20".parse().unwrap(), Comparison::default()).unwrap();
    assert_eq!(ruling(&mut one_thread, &observed("2|1")), "violation at 0");
    assert_eq!(one_thread.explore(&Limits::default()).orders.len(), 1);
}

#[test]
fn every_order_has_a_schedule_that_prints_it_and_every_drawn_order_is_listed() {
    let mut model = model(
        "setTimeout(say('t2'), 2); setImmediate(() => { console.log('i'); setTimeout(say('t1'), 1); });
         require('fs').readFile(__filename, say('read')); require('fs').stat('.', say('stat'));",
    );
    let listed = model.explore(&Limits::default()).orders;
    assert!(listed.len() > 20);
    for order in &listed {
        assert_eq!(
            model.follow(&order.schedule).unwrap().lines,
            order.lines,
            "{}",
            order.schedule
        );
    }
    for seed in 0..300 {
        let drawn = model.draw(seed).unwrap();
        assert!(
            listed.iter().any(|order| order.lines == drawn.lines),
            "{}",
            drawn.schedule
        );
    }
}

#[test]
fn a_spin_is_legal_but_never_convicted() {
    let spin = "let done; setTimeout(() => done = true, 200); (function f() { done ? console.log('done') : setImmediate(f); })();";
    assert_eq!(judge(spin, "done"), "legal, stall 0");
    let quick = Limits {
        budget: 300_000,
        ..Limits::default()
    };
    assert!(matches!(
        model(spin).judge(&observed("wrong"), &quick),
        Verdict::None(_)
    ));
}

#[test]
fn a_long_but_finite_chain_is_no_spin() {
    let chain = "setTimeout(say('timer'), 500); let n = 0; (function f() { ++n < 100 ? setImmediate(f) : console.log('end'); })();";
    assert_eq!(orders(chain), ["end|timer @0", "timer|end @500"]);
}

#[test]
fn a_trace_names_each_step_and_the_race() {
    let mut model = model(
        "\nsetTimeout(say('t'), 0);\nsetImmediate(say('i'));\nprocess.nextTick(say('k'));\nPromise.resolve().then(say('p'));",
    );
    let order = model.explore(&Limits::default()).orders.remove(0);
    let steps = model.trace(&order).unwrap().steps;
    let summary: Vec<_> = steps
        .iter()
        .map(|step| (step.queue, step.site.as_ref().map(|site| site.line)))
        .collect();
    assert_eq!(
        summary,
        [
            ("main", None),
            ("ticks", Some(4)),
            ("microtasks", Some(5)),
            ("immediates", Some(3)),
            ("timers", Some(2))
        ]
    );
    assert_eq!(
        steps[3].races[0].decided,
        "the 1 ms timer of line 2 was not yet due when the loop started"
    );
    let waiting = |queue| {
        steps[0]
            .queues
            .iter()
            .find(|contents| contents.queue == queue)
            .unwrap()
            .waiting
            .len()
    };
    assert_eq!(
        ["ticks", "microtasks", "timers", "immediates", "pool"].map(waiting),
        [1, 1, 1, 1, 0]
    );
}

#[test]
fn a_virtual_clock_does_not_stall() {
    let is_legal = |source, lines| {
        let limits = Limits {
            max_stall_ms: Some(1),
            ..Limits::default()
        };
        let verdict = model(source).judge(&observed(lines), &limits);
        matches!(verdict, Verdict::Legal(_))
    };
    let timers = "setTimeout(say('50 s'), 50_000); setTimeout(say('10 ms'), 10);";
    assert!(is_legal(timers, "10 ms|50 s") && !is_legal(timers, "50 s|10 ms"));
    let race = "setTimeout(say('timer')); setImmediate(say('immediate'));";
    assert!(is_legal(race, "timer|immediate") && is_legal(race, "immediate|timer"));
}
