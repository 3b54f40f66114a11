//! One bug has one name and a plain title. The wrong outputs are those of Bun 1.5.

use serde_json::Value;

use crate::support::Project;

/// What `check` says of these lines, which must be impossible.
fn refused(source: &str, lines: &[&str], exit_code: i32) -> String {
    let project = Project::with_script(source);
    project.write("log", lines.join("\n"));
    let check = format!("check main.js --profile node@24 --output log --exit-code {exit_code}");
    project.run(&check).exits(1).stdout
}

#[test]
fn a_tick_between_immediates_is_not_taken_for_one_that_interrupts() {
    let project = Project::with_script(
        "setImmediate(() => { console.log('a'); process.nextTick(() => console.log('tick')); });
         setImmediate(() => console.log('b'));",
    );
    let check = "check main.js --profile node@10 --output -";
    let ran = project.run_with_input(check, "a\ntick\nb\n");
    ran.exits(1).never_says("sync-first");
}

#[test]
fn a_synchronous_write_callback_breaks_one_rule_whatever_it_overtakes() {
    let write = "process.stdout.write('text\\n', () => console.log('written'));";
    for other in [
        format!("{write}\nconsole.log('other');"),
        format!("process.nextTick(() => console.log('other'));\n{write}"),
    ] {
        let said = refused(&other, &["text", "written", "other"], 0);
        assert!(said.contains(" breaks: write-callback-is-a-tick"), "{said}");
    }
}

#[test]
fn a_lost_listener_has_a_title_and_its_rule() {
    let source = "process.on('uncaughtException', () => console.log('caught'));\n\
                  Promise.reject(new Error('x'));";
    let said = refused(source, &[], 1);
    let title = "an unhandled rejection skips the uncaughtException listener";
    assert!(said.contains(title), "{said}");
    assert!(said.contains("unhandled-rejection-is-fatal"), "{said}");
}

#[test]
fn a_callback_that_no_rule_covers_is_named_with_where_it_ran() {
    let source = "const { port1, port2 } = new MessageChannel();\n\
                  port2.on('message', () => console.log('a'));\n\
                  port2.on('close', () => console.log('b'));\n\
                  port1.postMessage(0);\nport1.close();\nsetImmediate(() => console.log('c'));";
    let said = refused(source, &["a", "b", "c"], 0);
    let cause = "misplaced: port close, early in the loop";
    assert!(said.contains(cause), "{said}");
    let fuzz = format!("fuzz --runtime reference --programs 1 --known '{cause}'");
    Project::new().run(&fuzz).exits(0);
}

#[test]
fn a_promise_of_an_immediate_gives_the_same_cause_as_an_immediate() {
    let source = "const { port1, port2 } = new MessageChannel();\n\
                  port2.on('message', () => console.log('a'));\n\
                  port2.on('close', () => console.log('b'));\n\
                  port1.postMessage(0);\nport1.close();\n\
                  require('timers/promises').setImmediate().then(() => console.log('c'));";
    let said = refused(source, &["a", "b", "c"], 0);
    assert!(
        said.contains("misplaced: port close, early in the loop"),
        "{said}"
    );
}

#[test]
fn a_learners_mistake_gets_its_rule() {
    let timer = "setTimeout(() => console.log('timer'));";
    let then = "Promise.resolve().then(() => console.log('then'));";
    let read = "require('fs').readFile(__filename, () => console.log('read'));";
    let call = "(async () => { console.log('start'); await 0; console.log('after'); })();";
    let end = "console.log('end');";
    let chains = "for (const name of 'ab') Promise.resolve()\n\
                  .then(() => console.log(name + 1)).then(() => console.log(name + 2));";
    let inner =
        "setTimeout(() => { process.nextTick(console.log, 'tick'); console.log('body'); });";
    for (source, answer, rule) in [
        ([timer, then], "timer then", "drain-precedes-loop"),
        ([read, then], "read then", "drain-precedes-loop"),
        ([timer, end], "timer end", "sync-first"),
        ([call, end], "start after end", "sync-first"),
        ([inner, ""], "tick body", "sync-first"),
        ([call, end], "end start after", "code-runs-in-order"),
        ([chains, ""], "a1 a2 b1 b2", "promise-hops"),
    ] {
        let said = refused(&source.join("\n"), &Vec::from_iter(answer.split(' ')), 0);
        assert!(
            said.contains(&format!(" breaks: {rule} (documented)")),
            "{said}"
        );
    }
}

#[test]
fn what_an_api_queues_for_itself_breaks_no_documented_rule() {
    let source = "setImmediate(() => console.log('immediate'));\n\
                  require('dns').promises.lookup('127.0.0.1').then(() => console.log('found'));";
    let said = refused(source, &["immediate", "found"], 0);
    assert!(!said.contains("(documented)"), "{said}");
    let sentence = r#"Node first prints "found"; "immediate" comes only later"#;
    assert!(said.contains(sentence), "{said}");
}

#[test]
fn the_order_of_two_pool_jobs_is_not_documented() {
    let project = Project::with_script(
        "for (const name of 'ab') require('fs').stat('.', () => console.log(name));",
    );
    project.write("log", "b\na");
    let ran =
        project.run("check main.js --profile node@24 --output log --env UV_THREADPOOL_SIZE=1");
    let said = ran.exits(1).says("(how Node is built)").stdout;
    assert!(!said.contains("(documented)"), "{said}");
}

/// Node 10 drains after the last immediate, and later versions after each.
const DRAIN: &str = "/* litmus\nversion = 1\ntitle = 'Ticks between immediates'\n*/\n\
    setImmediate(() => { console.log('a'); process.nextTick(() => console.log('tick')); });\n\
    setImmediate(() => console.log('b'));";

#[cfg(unix)]
#[test]
fn a_comparison_goes_by_behaviour_and_not_by_the_profile() {
    let project = Project::new();
    project.write("cases/drain.cjs", DRAIN);
    let save = |name: &str, lines: &str, profile: &str| {
        let runtime = project.fake_runtime(name, &format!("printf '{lines}'"));
        let options = format!("--runtime {runtime} --profile {profile} --report {name}.out");
        project.run(&format!("test --cases cases --runs 1 {options}"));
    };
    let (early, late) = (r"a\ntick\nb\n", r"a\nb\ntick\n");
    save("early10", early, "node@10");
    save("late10", late, "node@10");
    save("late20", late, "node@20");
    save("early20", early, "node@20");
    let compare = |old: &str, code| -> Value {
        let ran = project.run(&format!("report --compare {old}.out early20.out --json"));
        ran.exits(code).json()["cases"][0].clone()
    };
    assert_eq!(compare("early10", 0)["change"], "unchanged");
    assert_eq!(compare("late10", 0)["change"], "changed");
    let fixed = compare("late20", 0);
    assert_eq!(fixed["change"], "fixed");
    assert_eq!(fixed["old"][0]["lines"][2], "tick");
    assert_eq!(fixed["new"][0]["lines"][2], "b");
}

#[test]
fn one_command_shows_what_broke_with_its_cause_title_and_outputs() {
    let project = Project::new();
    project.write("cases/drain.cjs", DRAIN);
    let runtimes = "--runtime old=reference --runtime new=reference:break=immediate-drain-between";
    let test = format!("test --cases cases --profile node@20 --compare {runtimes}");
    (project.run(&test).exits(1))
        .says("broken: immediate-drain-between (1)")
        .says("Ticks between immediates")
        .says("old  a · tick · b")
        .says("new  a · b · tick");
    let alone = project.run("test --cases cases --compare --runtime reference");
    alone.exits(2).says("two runtimes");
}
