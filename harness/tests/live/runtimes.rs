//! `check` and `test` on real runtimes.

use crate::support::{Project, QUEUES, RACE};
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    let mut tests = vec![
        needing("node", a_race_is_legal_and_every_run_is_counted),
        needing("node", node_and_the_loop_see_the_same_setting),
        needing(
            "node",
            an_uncaught_exception_is_legal_despite_its_stack_trace,
        ),
        needing("node", a_script_that_writes_drifts_without_a_violation),
        #[cfg(target_os = "linux")]
        needing("node", the_node_engine_shrinks_no_script_that_may_write),
        needing("node", an_adapter_is_found_from_the_folder_of_a_case),
        #[cfg(unix)]
        needing("node", a_runtime_is_known_by_its_answer_and_not_its_name),
    ];
    for runtime in ["node", "node18", "bun", "deno"] {
        let name = format!("runtimes::a_js_file_runs_as_the_type_that_was_judged::{runtime}");
        tests.push(Live::new(&name, runtime, move || module_types(runtime)));
    }
    tests
}

#[cfg(target_os = "linux")]
fn the_node_engine_shrinks_no_script_that_may_write() {
    // The whole script removes nothing. A cut of it would.
    let source = "require('stream');\nif (false) {\n  require('fs').rmSync('kept.txt');\n}\n";
    let project = Project::with_script(&format!("{source}{QUEUES}"));
    project.write("kept.txt", "mine");
    project.write("wrong.cjs", "process.nextTick = setImmediate;");
    for engine in ["node", "auto"] {
        let runtime = "--runtime 'cmd:node -r ./wrong.cjs {}'";
        let ran = project.run(&format!("shrink main.js --engine {engine} {runtime}"));
        if engine == "node" {
            ran.exits(2).says("`rmSync`");
        }
        assert_eq!(project.read("kept.txt"), "mine");
    }
}

fn a_race_is_legal_and_every_run_is_counted() {
    let json = Project::with_script(RACE)
        .run("check main.js --runs 6 --json")
        .exits(0)
        .json();
    let outputs = json["cases"][0]["cells"][0]["outputs"].as_array().unwrap();
    let runs: u64 = outputs.iter().map(|o| o["count"].as_u64().unwrap()).sum();
    assert_eq!(runs, 6);
    assert_eq!(json["runtimes"][0]["is_node"], true);
}

fn node_and_the_loop_see_the_same_setting() {
    let project = Project::with_script(
        "console.log(process.argv.slice(2).join('|'), process.env.GREETING, process.env.TMPDIR);
        console.error(require('fs').readFileSync('note.txt', 'utf8'), __filename);",
    );
    project.write("else where/note.txt", "found");
    let options = "--runs 1 --cwd 'else where' --env GREETING=hello -- -x 'y z'";
    let ran = project.run(&format!("check main.js {options}"));
    ran.exits(0).says("-x|y z hello").says("found");
}

fn an_uncaught_exception_is_legal_despite_its_stack_trace() {
    for print in ["log", "error"] {
        let source = format!("console.{print}('a'); setImmediate(() => {{ throw Error('x'); }});");
        let ran = Project::with_script(&source).run("check main.js --runs 1");
        ran.exits(0).says("exit code 1");
    }
}

fn a_script_that_writes_drifts_without_a_violation() {
    let project = Project::with_script(
        "const fs = require('fs'); console.log(fs.existsSync('x')); fs.writeFileSync('x', '');",
    );
    let ran = project.run("check main.js --runs 2");
    ran.exits(0).says("false").says("true").says("writes to");
}

fn an_adapter_is_found_from_the_folder_of_a_case() {
    let project = Project::new();
    project.write("cases/queues.cjs", QUEUES);
    project.write("wrong.cjs", "process.nextTick = f => setImmediate(f);");
    let ran = project.run("test --cases cases --runs 1 --runtime 'cmd:node -r ./wrong.cjs {}'");
    ran.exits(1).says(r#"line 2 cannot be "promise""#);
}

#[cfg(unix)]
fn a_runtime_is_known_by_its_answer_and_not_its_name() {
    let project = Project::with_script(QUEUES);
    std::os::unix::fs::symlink(which::which("node").unwrap(), project.path("deno")).unwrap();
    let ran = project.run("check main.js --runs 1 --runtime ./deno");
    ran.exits(0).says("(Node ");
}

fn module_types(runtime: &str) {
    let mode = "(function () { console.log(this ? 'sloppy' : 'strict'); })();";
    for (prefix, expected) in [
        ("", "sloppy"),
        ("console.log(__filename);", "main.js"),
        ("console.log(require('./beside.cjs'));", "sloppy"),
        (
            "import value from './beside.mjs'; console.log(value);",
            "strict",
        ),
    ] {
        let project = Project::with_script(&format!("{prefix}\n{mode}"));
        project.write("beside.cjs", "module.exports = 'beside';");
        project.write("beside.mjs", "export default 'beside';");
        let ran = project.run(&format!("check main.js --runs 1 --runtime {runtime}"));
        ran.exits(0).says(expected);
        assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 3);
    }
}
