//! The Node engine beside a child or a worker, and on the outputs that other runtimes got wrong.

use crate::Live;
use crate::support::{Project, Ran, data, quoted};

const WORKER: &str = "const { Worker, isMainThread, parentPort } = require('worker_threads');
    const start = (options) => new Worker(__filename, options).on('message', (it) => console.log(it));";
const FORK: &str = "const isMainThread = !process.send;
    const start = () => require('child_process').fork(__filename).on('message', (it) => console.log(it));";

/// How it starts, what the main thread does, and what the other does.
type Script = (&'static str, &'static str, &'static str);

/// Each with outputs that Node can print, and one that it cannot.
const RACES: &[(&str, Script, &[&str], &str)] = &[
    (
        "a_message_may_come_after_the_worker_has_looked",
        (
            WORKER,
            "start().postMessage('heard'); ",
            "parentPort.once('message', (it) => parentPort.postMessage(it));
             setImmediate(() => setImmediate(() => parentPort.postMessage('later')));",
        ),
        &["heard\nlater", "later\nheard"],
        "later",
    ),
    (
        "an_error_may_overtake_a_message",
        (
            WORKER,
            "start().on('error', () => console.log('error'));",
            "parentPort.postMessage('message'); throw new Error();",
        ),
        &["message\nerror", "error\nmessage"],
        "error",
    ),
    (
        "a_worker_may_be_terminated_at_any_time",
        (
            WORKER,
            "start().on('exit', (code) => console.log(code)).terminate();",
            "parentPort.postMessage('message'); process.exitCode = 5;",
        ),
        &["1", "message\n1", "message\n5"],
        "5",
    ),
    (
        "a_child_may_print_first",
        (FORK, "start(); console.log('a');", "console.log('b');"),
        &["a\nb", "b\na"],
        "a",
    ),
    (
        "a_signal_may_come_before_its_listener",
        (
            FORK,
            "const child = start().on('message', () => child.kill()).on('exit', (code) => console.log(code));",
            "process.on('message', () => {}).send('ready'); process.on('SIGTERM', () => process.exit(7));",
        ),
        &["ready\n7", "ready\nnull"],
        "ready\n0",
    ),
    (
        "a_stall_may_outlast_a_childs_timer",
        (
            FORK,
            "start(); setImmediate(() => console.log('immediate'));",
            "setTimeout(() => process.send('message'), 20);",
        ),
        &["immediate\nmessage", "message\nimmediate"],
        "message\nmessage",
    ),
];

/// Each with the reason for which nothing that it prints is a violation.
const DOUBTS: &[(Script, &str)] = &[
    (
        (
            WORKER,
            "start();",
            "parentPort.postMessage(Math.random() < 2);",
        ),
        "random numbers",
    ),
    (
        (
            FORK,
            "start();",
            "process.send(require('fs').statfsSync('.').bfree >= 0);",
        ),
        "statfs",
    ),
    (
        (
            WORKER,
            "start({ workerData: new SharedArrayBuffer(4) });",
            "",
        ),
        "threads share",
    ),
    (
        (
            WORKER,
            "start({ env: require('worker_threads').SHARE_ENV });",
            "",
        ),
        "threads share",
    ),
    (
        (
            WORKER,
            "start().on('online', () => console.log('online'));",
            "parentPort.postMessage('message');",
        ),
        "may overtake",
    ),
    ((WORKER, "start({ execArgv: [] });", ""), "runs by itself"),
    (
        (
            FORK,
            "start(); console.log(require('fs').existsSync('made'));",
            "require('fs').writeFileSync('made', '');",
        ),
        "one of them writes",
    ),
    (
        (
            FORK,
            "start(); setTimeout(() => {}, 5);",
            "setTimeout(() => {}, 5);",
        ),
        "timers at once",
    ),
    (
        (FORK, "start();", "process._rawDebug('a');"),
        "standard error",
    ),
];

/// Each with whether every timing of it is tried.
const COMMANDS: &[(&str, bool)] = &[
    ("echo a; echo b >&2", true),
    ("echo a; echo b", false),
    ("date +%Y", false),
    ("echo a | cat", false),
    ("exec >&-; echo b >&2", false),
];

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let races = RACES.iter().map(|&(name, script, legal, illegal)| {
        Live::new(&format!("node_actors::{name}"), "node", move || {
            for output in legal {
                check(script, output).exits(0);
            }
            check(script, illegal).exits(1);
        })
    });
    let wrong = include_str!("../data/convicted/wrong.txt").lines();
    let convictions = wrong.enumerate().map(|(number, line)| {
        let (file, lines) = line.split_once(": ").unwrap();
        let name = format!("node_actors::convicts::{number}_{file}");
        Live::new(&name, "node24", move || convicts(file, lines))
    });
    let others = [
        crate::needing("node", what_has_no_turns_is_named),
        crate::needing("node", only_a_brief_command_convicts),
    ];
    races.chain(convictions).chain(others).collect()
}

fn check_source(source: &str, output: &str) -> Ran {
    let command = "check main.js --engine node --output - --timeout 300";
    Project::with_script(source).run_with_input(command, &format!("{output}\n"))
}

fn check((start, main, other): Script, output: &str) -> Ran {
    let source = format!("{start}\nif (isMainThread) {{ {main} }} else {{ {other} }}");
    check_source(&source, output)
}

fn convicts(file: &str, lines: &str) {
    let file = quoted(&data("convicted").join(file));
    let command = format!("check {file} --engine node --node node24 --output - --timeout 300");
    let output = lines.replace(" | ", "\n") + "\n";
    Project::new().run_with_input(&command, &output).exits(1);
}

fn what_has_no_turns_is_named() {
    for (script, reason) in DOUBTS {
        check(*script, "wrong").exits(3).says(reason);
    }
}

fn only_a_brief_command_convicts() {
    for (command, is_brief) in COMMANDS {
        let source = format!("require('child_process').exec('{command}', () => console.log('a'));");
        check_source(&source, "wrong").exits(if *is_brief { 1 } else { 3 });
    }
}
