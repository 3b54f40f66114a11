//! `--engine node`: verdicts on programs that the model does not take.

use serde_json::Value;

use crate::support::{Project, RACE};
use crate::{Live, needing};

/// The peer's two writes may be read together or apart.
const TWO_WRITES: &str = "\
const server = require('net').createServer((socket) => {
  server.close();
  socket.write('a'); socket.end('b');
}).listen(0, '127.0.0.1', () => {
  require('net').connect(server.address().port, '127.0.0.1').on('data', (data) => console.log(String(data)));
});
";

/// The same, read only after both ends have shut down.
const TWO_WRITES_READ_LAST: &str = "\
const net = require('net');
let peer;
const server = net.createServer({ pauseOnConnect: true }, (socket) => {
  server.close();
  peer = socket.end();
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => { client.write('a'); client.end('b'); });
  client.resume().on('close', () => peer.on('data', (data) => console.log(String(data))).resume());
});
";

const STREAM: &str = "\
require('stream').Readable.from(['a']).on('data', console.log).on('end', () => console.log('end'));
setImmediate(() => console.log('immediate'));
";

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    vec![
        needing("node", both_engines_list_a_timer_race),
        needing("node18", an_old_node_can_be_steered),
        needing("node", one_stall_may_be_spread_over_two_timers),
        needing("node", an_early_timer_gives_the_loop_one_more_turn),
        needing("node", the_model_points_to_the_node_engine),
        needing("node", a_violation_says_what_was_searched),
        needing("node", bytes_are_split_only_where_writes_end),
        needing("node", each_listed_schedule_replays),
        needing("node", a_schedule_of_another_program_is_noticed),
        needing("node", what_is_out_of_control_convicts_nobody),
        needing("node", a_test_may_take_any_time),
        needing("node", two_errors_are_two_orders),
        needing("node", a_job_may_work_before_the_next_statement),
        needing("node", a_worker_may_answer_between_two_messages),
        needing("node", the_program_sees_no_trace_of_the_engine),
        needing("node", a_missing_node_is_explained),
        needing("node", a_violation_shrinks),
    ]
}

fn orders(project: &Project, options: &str) -> Vec<Value> {
    let json = project
        .run(&format!("explore main.js --json -j 2 {options}"))
        .json();
    json["orders"].as_array().unwrap().clone()
}

fn outputs(project: &Project, options: &str) -> Vec<String> {
    let lines = |order: &Value| serde_json::from_value::<Vec<String>>(order["lines"].clone());
    let mut all: Vec<_> = orders(project, options)
        .iter()
        .map(|o| lines(o).unwrap().join(" "))
        .collect();
    all.sort();
    all
}

fn both_engines_list_a_timer_race() {
    let project = Project::with_script(RACE);
    assert_eq!(outputs(&project, "--engine node").len(), 2);
    assert_eq!(
        outputs(&project, "--engine node"),
        outputs(&project, "--engine model")
    );
}

fn an_old_node_can_be_steered() {
    let project = Project::with_script(RACE);
    assert_eq!(outputs(&project, "--engine node --node node18").len(), 2);
}

fn one_stall_may_be_spread_over_two_timers() {
    let project = Project::with_script(
        "setImmediate(() => console.log('immediate'));
         for (const ms of [3, 4, 1]) setTimeout(() => console.log(`after ${ms}`), ms);",
    );
    // The third is set 3 ms after the first, and the second between them.
    let output = "after 3\nimmediate\nafter 1\nafter 4\n";
    project
        .run_with_input("check main.js --engine node --output - -j 2", output)
        .exits(0);
}

fn an_early_timer_gives_the_loop_one_more_turn() {
    let last = "setTimeout(() => setTimeout(() => console.log('unref'), 1).unref(), 1)";
    for source in [last, &format!("process.once('beforeExit', () => {last})")] {
        let project = Project::with_script(source);
        assert_eq!(
            outputs(&project, "--engine node"),
            outputs(&project, "--engine model")
        );
    }
}

fn the_model_points_to_the_node_engine() {
    let project = Project::with_script(STREAM);
    project
        .run("check main.js")
        .exits(3)
        .says("loop-litmus check --engine node main.js");
    let report = project
        .run("check main.js --engine auto --runs 1 --json")
        .exits(0)
        .json();
    assert_eq!(
        report["cases"][0]["cells"][0]["outputs"][0]["engine"],
        "node"
    );
}

fn a_violation_says_what_was_searched() {
    let project = Project::with_script(STREAM);
    project
        .run_with_input(
            "check main.js --engine node --output -",
            "a\nimmediate\nend\n",
        )
        .exits(1)
        .says("line 2 cannot be \"immediate\"")
        .says("ran under 1 schedule");
}

fn bytes_are_split_only_where_writes_end() {
    for project in [TWO_WRITES, TWO_WRITES_READ_LAST].map(Project::with_script) {
        for output in ["ab\n", "a\nb\n"] {
            project
                .run_with_input("check main.js --engine node --output - -j 2", output)
                .exits(0);
        }
    }
    let project = Project::with_script(
        &TWO_WRITES.replace("socket.write('a'); socket.end('b')", "socket.end('ab')"),
    );
    let ran = project.run_with_input("check main.js --engine node --output - -j 2", "a\nb\n");
    ran.exits(1);
}

fn each_listed_schedule_replays() {
    let project = Project::with_script(RACE);
    for order in orders(&project, "--engine node") {
        let schedule = order["schedule"].as_str().unwrap();
        let replay = project
            .run(&format!("replay main.js --schedule {schedule}"))
            .exits(0);
        assert_eq!(Value::from_iter(replay.stdout.lines()), order["lines"]);
    }
}

fn a_schedule_of_another_program_is_noticed() {
    let project = Project::with_script(RACE);
    let ran = project.run("replay main.js --schedule s2-c9=1");
    ran.exits(1).says("the run left schedule s2-c9=1");
}

fn what_is_out_of_control_convicts_nobody() {
    for (source, reason) in [
        (
            "console.log(Math.random() < 2 ? 'a' : 'b');",
            "random numbers",
        ),
        ("console.log(Date.now() > 0 ? 'a' : 'b');", "reads a clock"),
        ("console.log(process.pid);", "two different outputs"),
        ("console.log(Date());", "reads a clock"),
        (
            "performance.mark('a'); console.log(Math.round(performance.measure('', 'a').duration));",
            "reads a clock",
        ),
        (
            "require('child_process').exec('echo a | cat', (_, out) => console.log(out));",
            "a child process",
        ),
        (
            "process.on('uncaughtException', () => {}); process.nextTick(console.log, 'a'); throw 0;",
            "leave ticks and microtasks behind",
        ),
        (
            "process.env.UV_THREADPOOL_SIZE = 2;
             for (const _ of [1, 2]) require('dns').lookup('localhost', () => {});
             require('fs').stat('.', () => {});",
            "a second lookup",
        ),
        (
            "const net = require('net'), server = net.createServer((socket) => {
               server.close(); socket.end(); require('fs').stat('.', () => console.log('a'));
             }).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1'));",
            "if V8 happens to wake the loop",
        ),
    ] {
        Project::with_script(source)
            .run_with_input("check main.js --engine node --output -", "b\n")
            .exits(3)
            .says(reason)
            .says("none printed \"b\" as line 1");
    }
}

fn a_test_may_take_any_time() {
    let project = Project::with_script("require('node:test')('body', () => console.log('ran'));");
    let check = "check main.js --engine node";
    let live = project.run(&format!("{check} --runs 1 --json")).exits(0);
    let lines = live.json()["cases"][0]["cells"][0]["outputs"][0]["lines"].clone();
    let output = serde_json::from_value::<Vec<String>>(lines).unwrap();
    let wrong = output.join("\n").replace("pass 1", "pass 0");
    project
        .run_with_input(&format!("{check} --output -"), &wrong)
        .exits(1);
}

fn two_errors_are_two_orders() {
    let project = Project::with_script(
        "setTimeout(() => { throw new TypeError('late'); }, 1);\n\
         setImmediate(() => { throw new RangeError('soon'); });\n",
    );
    project
        .run("explore main.js --engine node")
        .exits(0)
        .says("(exit code 1: TypeError: late)")
        .says("(exit code 1: RangeError: soon)");
}

fn a_job_may_work_before_the_next_statement() {
    let project = Project::with_script(
        "const fs = require('fs');\n\
         fs.mkdir('made', () => fs.rmdirSync('made'));\n\
         console.log(fs.existsSync('made'));\n",
    );
    let ran = project.run("explore main.js --engine node");
    ran.exits(3)
        .says("true")
        .says("false")
        .says("use the same file, descriptor or folder");
}

fn a_worker_may_answer_between_two_messages() {
    let project = Project::with_script(
        "const { Worker } = require('worker_threads');\n\
         const code = 'const { parentPort: p } = require(\"worker_threads\"); p.postMessage(1); p.postMessage(2)';\n\
         new Worker(code, { eval: true }).on('message', (n) => {\n\
           console.log(n);\n\
           if (n === 1) setImmediate(() => console.log('immediate'));\n\
         });\n",
    );
    for output in ["1\n2\nimmediate\n", "1\nimmediate\n2\n"] {
        let ran = project.run_with_input("check main.js --engine node --output - -j 2", output);
        ran.exits(0);
    }
}

fn the_program_sees_no_trace_of_the_engine() {
    let project = Project::with_script(
        "const own = Object.keys(process.env).filter((name) => /^(LD_PRELOAD|LOOP_LITMUS_(RUN|MODE|WATCH)$)/.test(name));\n\
         console.log(own, process.execArgv, new Date(0) instanceof Date, new Date(0).constructor === Date);\n",
    );
    assert_eq!(outputs(&project, "--engine node"), ["[] [] true true"]);
}

fn a_missing_node_is_explained() {
    Project::with_script(STREAM)
        .run("explore main.js --engine node --node ./none")
        .exits(2)
        .says("--engine model needs none");
}

fn a_violation_shrinks() {
    let project = Project::with_script(&format!("{STREAM}console.log('spare');\n"));
    project.write(
        "early.cjs",
        "globalThis.setImmediate = (callback) => callback();\n",
    );
    let ran = project.run("shrink main.js --engine node --runtime 'cmd:node -r ./early.cjs {}'");
    let ran = ran.exits(1).says("by the Node engine");
    assert!(
        ran.stdout.contains("setImmediate") && !ran.stdout.contains("Readable"),
        "{ran:?}"
    );
}
