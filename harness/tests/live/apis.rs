//! Cases and generated programs over the APIs that only the Node engine can judge.

use std::process::Command;

use crate::support::Project;
use crate::{Live, needing};

pub fn tests() -> Vec<Live> {
    vec![
        needing("node", recorded_orders_judge_a_runtime_and_are_checked),
        needing("node", a_case_that_needs_input_reads_itself),
        needing("node", a_node_that_lacks_a_need_records_nothing),
        needing("node", generated_programs_are_legal_on_node),
        needing("node", a_wrong_stream_is_caught_shrunk_and_named),
    ]
}

fn recorded_orders_judge_a_runtime_and_are_checked() {
    let project = Project::new();
    project.write(
        "cases/race.cjs",
        "/* litmus\nversion = 2\ntitle = 't'\nengine = 'node'\n*/\n\
         setTimeout(() => console.log('timeout'));\n\
         require('stream').Readable.from([]).resume()\n\
           .on('end', () => setImmediate(() => console.log('immediate')));",
    );
    project
        .run("record --cases cases")
        .exits(0)
        .says("2 orders");
    project.run("record --cases cases --check").exits(0);
    project.run("test --cases cases --runtime node").exits(0);

    let recorded = project.read("cases/race.cjs");
    assert!(recorded.contains("complete = true"), "{recorded}");
    project.write(
        "cases/race.cjs",
        recorded.replace("\"timeout\"", "\"other\""),
    );
    (project.run("record --cases cases --check").exits(1))
        .says("printed, but not stored")
        .says("stored, but no schedule prints it");
    // Node is not convicted: the list is.
    let ran = project.run("test --cases cases --runtime node");
    ran.exits(1).says("legal, but not listed");
}

fn a_case_that_needs_input_reads_itself() {
    let project = Project::new();
    project.write(
        "cases/input.cjs",
        "/* litmus\nversion = 3\ntitle = 't'\nneeds = ['stdin']\nengine = 'node'\n*/\n\
         process.stdin.on('data', (chunk) => console.log(`${chunk}`.slice(3, 9)));",
    );
    project.run("record --cases cases").exits(0);
    let recorded = project.read("cases/input.cjs");
    assert!(recorded.contains("lines = [\"litmus\"]"), "{recorded}");
    project.run("test --cases cases --runtime node").exits(0);
    let exported = project.run("export cases/input.cjs");
    project.write("exported.cjs", exported.exits(0).stdout);
    assert!(passes_on_node(&project, "exported.cjs"));
}

fn a_node_that_lacks_a_need_records_nothing() {
    let project = Project::new();
    let case =
        "/* litmus\nversion = 3\ntitle = 't'\nneeds = ['dom']\nengine = 'node'\n*/\ndocument;";
    project.write("cases/page.js", case);
    for command in ["record --cases cases", "record --cases cases --check"] {
        project.run(command).exits(0).says("lacks dom");
    }
    assert_eq!(project.read("cases/page.js"), case);
}

fn generated_programs_are_legal_on_node() {
    for apis in [
        "streams,import,http,children,workers",
        "tls,http2,cluster",
        "fs-watch,signals,stdin,async-hooks",
    ] {
        let fuzz = format!("fuzz --apis {apis} --seed 1 --programs 6 --json");
        let json = Project::new().run(&fuzz).json();
        assert_eq!([&json["programs"], &json["violations"]], [6, 0], "{json:#}");
        assert!(json["judged"].as_u64() >= Some(4), "{json:#}");
    }
}

fn a_wrong_stream_is_caught_shrunk_and_named() {
    let project = Project::new();
    project.write(
        "loses-close.cjs",
        "const { prototype } = require('stream');\nconst { emit } = prototype;\n\
         prototype.emit = function (event, ...rest) {\n\
           return event === 'close' || emit.call(this, event, ...rest);\n};",
    );
    let runtime = "--runtime 'cmd:node --require ./loses-close.cjs {}'".replace(
        "./loses-close.cjs",
        &project.path("loses-close.cjs").display().to_string(),
    );
    let fuzz = format!("fuzz {runtime} --apis streams --seed 1 --programs 60 --fail-fast --json");
    let json = project.run(&fuzz).exits(1).json();
    let finding = &json["findings"][0];
    let cause = finding["cause"].as_str().unwrap();
    assert!(cause.ends_with(" close, lost"), "{json:#}");
    assert!(finding["lines"].as_u64() <= Some(7), "{json:#}");

    let issue = project.read(finding["markdown"].as_str().unwrap());
    let command = issue.lines().find_map(|it| it.strip_prefix("loop-litmus "));
    project.run(command.unwrap()).exits(1).says(cause);

    let exported = project.run(&format!("export {}", finding["file"].as_str().unwrap()));
    project.write("exported.cjs", exported.exits(0).says(" close ").stdout);
    assert!(passes_on_node(&project, "exported.cjs"));
}

fn passes_on_node(project: &Project, file: &str) -> bool {
    let mut node = Command::new("node");
    node.arg(file).current_dir(project.path(""));
    node.status().unwrap().success()
}
