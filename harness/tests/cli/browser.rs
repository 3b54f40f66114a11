//! The browser's profile, with no browser.

use loop_litmus::check::Judge;
use loop_litmus::fuzz::{Stage, generated_terms, mix_for};
use loop_litmus::runtime::threads;
use loop_litmus_data::{Ending, Observation, Profile, Streams, Verdict};
use loop_litmus_generator::Script;

use crate::support::{Project, Ran};

const THREE_SOURCES: &str = "\
setTimeout(() => console.log('timeout'), 0);
requestAnimationFrame(() => console.log('frame'));
onmessage = () => console.log('message');
postMessage('', '*');
";

fn judged(source: &str, output: &str) -> Ran {
    Project::with_script(source)
        .run_with_input("check main.js --profile browser --output -", output)
}

#[test]
fn three_task_sources_give_every_order() {
    let ran = Project::with_script(THREE_SOURCES).run("explore main.js --profile browser --json");
    let json = ran.exits(0).json();
    assert_eq!(json["complete"], true);
    assert_eq!(json["orders"].as_array().unwrap().len(), 6);
}

#[test]
fn lost_and_repeated_lines_are_violations() {
    judged(THREE_SOURCES, "frame\nmessage\ntimeout\n").exits(0);
    judged(THREE_SOURCES, "frame\nmessage\n").exits(1);
    judged(THREE_SOURCES, "frame\nframe\nmessage\ntimeout\n").exits(1);
}

#[test]
fn messages_that_nobody_hears_do_not_multiply_the_search() {
    let source =
        "for (let n = 0; n < 20; n++) { postMessage(n, '*'); setTimeout(console.log, 0, n); }";
    let lines: String = (0..19).map(|n| format!("{n}\n")).collect();
    judged(source, &lines).exits(1);
    judged(source, &format!("{lines}19\n")).exits(0);
}

#[test]
fn putting_off_a_ready_task_is_a_stall() {
    let source = THREE_SOURCES.replace("0);", "100);");
    let ran = Project::with_script(&source).run("explore main.js --profile browser --json");
    for order in ran.exits(0).json()["orders"].as_array().unwrap() {
        let lines = order["lines"].as_array().unwrap();
        let stall = match (lines[0].as_str().unwrap(), lines[2].as_str().unwrap()) {
            (_, "timeout") => 0,
            ("message", _) => 100 - 17,
            ("frame", _) | ("timeout", _) => 100,
            other => panic!("{other:?}"),
        };
        assert_eq!(order["stall_ms"], stall, "{order}");
    }
}

#[test]
fn the_real_world_runs_a_page_in_calm_order() {
    let project = Project::with_script(
        "setTimeout(() => requestAnimationFrame(() => console.log('frame')), 20);
        onerror = (message) => console.error(message);
        throw new RangeError('survived');",
    );
    let ran = project.run("run main.js --profile browser").exits(0);
    assert_eq!(ran.stdout, "Uncaught RangeError: survived\nframe\n");
}

#[test]
fn spinning_on_any_task_source_until_a_timer_fires_is_legal() {
    for again in [
        "postMessage('', '*')",
        "requestAnimationFrame(spin)",
        "setTimeout(spin, 0)",
    ] {
        let source = format!(
            "let isDone = false;
            setTimeout(() => (isDone = true), 50);
            function spin() {{ if (isDone) console.log('done'); else {again}; }}
            onmessage = spin;
            spin();"
        );
        judged(&source, "done\n").exits(0);
    }
}

#[test]
fn what_is_not_modelled_is_unsupported_even_behind_a_feature_test() {
    for (source, what) in [
        ("try { fetch('/'); } catch {}", "fetch"),
        (
            "if (typeof Worker === 'function') console.log('a');",
            "Worker",
        ),
        ("window.onload = () => console.log('a');", "onload"),
        (
            "document.addEventListener('DOMContentLoaded', () => {});",
            "DOMContentLoaded",
        ),
        ("document.body.innerHTML = '<p>';", "innerHTML"),
        ("document.querySelector('p');", "querySelector"),
        ("document.createElement('img');", "<img>"),
    ] {
        judged(source, "a\n")
            .exits(3)
            .says("unsupported")
            .says(what)
            .says("main.js:1");
    }
}

#[test]
fn a_script_may_take_the_name_of_a_global_that_is_not_modelled() {
    let source = "class Worker {} function open() {} var Port = 1; const name = 'own';
        console.log(name, Port, typeof open, typeof Worker, typeof require, this === window);";
    judged(source, "own 1 function function undefined true\n").exits(0);
}

#[test]
fn explain_shows_each_listener_and_the_microtasks_between() {
    let project = Project::with_script(
        "addEventListener('message', () => queueMicrotask(() => console.log('between')));
        addEventListener('message', () => console.log('second'));
        postMessage('', '*');
        requestAnimationFrame(() => console.log('frame'));",
    );
    let ran = project
        .run("explain main.js --profile browser --order 1")
        .exits(0);
    let ran = ran
        .says("posted message")
        .says("queueMicrotask callback")
        .says("next listener");
    ran.says("rendering")
        .says("the browser took the posted message of line 3 next");
}

#[test]
fn a_missing_browser_is_never_a_pass() {
    let project = Project::with_script(THREE_SOURCES);
    let mut command = project.command("check main.js --runtime chromium");
    Ran::of(command.env("PATH", project.path("")))
        .exits(2)
        .says("`chromium` was not found");
}

#[test]
fn a_drawn_order_is_legal_and_its_schedule_repeats_it() {
    threads::with_large_stack(|| {
        let profile = Profile::browser();
        let (stage, terms) = (Stage::new().unwrap(), generated_terms(&profile));
        for seed in 0..150 {
            let script = Script::from_seed(seed, &mix_for(&profile));
            let mut judge = Judge::new(stage.program(&script), &terms).unwrap();
            let model = judge.model().unwrap();
            let lines = model.draw(seed).unwrap().lines;
            let drawn =
                Observation::from_text(&lines.join("\n"), Ending::Exited(0), Streams::Stdout);
            let Verdict::Legal(order) = model.judge(&drawn, &terms.limits) else {
                panic!("{lines:?} is not legal for\n{script}");
            };
            assert_eq!(
                model.follow(&order.schedule).unwrap().lines,
                lines,
                "{script}"
            );
        }
    });
}
