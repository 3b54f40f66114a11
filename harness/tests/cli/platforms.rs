//! What differs between the systems' loops. Real Node for Windows is tried by `harness/platforms`.

use serde_json::json;

use crate::support::{Project, RACE};

/// The older port is posted to last.
const PORTS: &str = "\
const [older, newer] = [new MessageChannel(), new MessageChannel()];
older.port2.once('message', () => console.log('older'));
newer.port2.once('message', () => console.log('newer'));
newer.port1.postMessage(0);
older.port1.postMessage(0);
";

fn check(project: &Project, profile: &str, output: &str) -> crate::support::Ran {
    project.run_with_input(
        &format!("check main.js --profile {profile} --output -"),
        output,
    )
}

#[test]
fn each_systems_order_of_ports_is_a_violation_on_the_other() {
    let project = Project::with_script(PORTS);
    check(&project, "node@20", "older\nnewer\n").exits(0);
    check(&project, "node@20-macos", "older\nnewer\n").exits(0);
    check(&project, "node@20-windows", "newer\nolder\n").exits(0);
    (check(&project, "node@20-windows", "older\nnewer\n").exits(1))
        .says("completions-in-posting-order");
    (check(&project, "node@20", "newer\nolder\n").exits(1)).says("node@20-windows");
}

#[test]
fn a_job_overtakes_a_message_on_windows_only_behind_an_older_job() {
    let project = Project::with_script(
        "const { port1, port2 } = new MessageChannel();
        port2.once('message', () => console.log('message'));
        require('fs').stat('.', () => console.log('before'));
        port1.postMessage(0);
        require('fs').stat('.', () => console.log('after'));",
    );
    check(&project, "node@22-windows", "before\nafter\nmessage\n").exits(0);
    check(&project, "node@22-windows", "message\nafter\nbefore\n").exits(0);
    check(&project, "node@22-windows", "after\nmessage\nbefore\n").exits(1);
    check(&project, "node@22-windows", "after\nbefore\nmessage\n").exits(1);
}

#[test]
fn before_libuv_1_44_2_windows_delivers_a_poll_in_the_next_iteration() {
    let project = Project::with_script(
        "require('fs').stat('.', () => console.log('stat'));
        setImmediate(() => console.log('immediate'));",
    );
    check(&project, "node@20-windows", "stat\nimmediate\n").exits(0);
    check(&project, "node@16-windows", "stat\nimmediate\n").exits(1);
}

#[test]
fn explore_marks_the_orders_of_one_platform() {
    let project = Project::with_script(PORTS);
    let command = "explore main.js --profile node@20 --platforms";
    (project.run(command).exits(1))
        .says("order 1 (not on Windows)")
        .says("1 order only on Linux, 1 order only on Windows");
    let json = project.run(&format!("{command} --json")).json();
    assert_eq!(json["platforms"][1]["only_here"], json!([1]));
    assert_eq!(
        json["platforms"][1]["orders"][0]["lines"],
        json!(["newer", "older"])
    );

    let project = Project::with_script(RACE);
    project.run(command).exits(0).says("the same orders");
}

#[test]
fn explain_shows_where_the_platforms_part() {
    let project = Project::with_script(PORTS);
    let ran = project.run("explain main.js --profile node@20 --platforms --json");
    let sides = &ran.exits(0).json()["partings"][0]["sides"];
    assert_eq!(sides[0]["name"], "order 1 on Linux");
    assert_eq!(sides[1]["name"], "order 1 on Windows");
    assert_eq!(sides[1]["prints"], "newer");
}

#[test]
fn a_script_sees_the_system_of_its_profile() {
    let project = Project::with_script("console.log(process.platform)");
    for (profile, platform) in [("node@22-windows", "win32"), ("node@22-macos", "darwin")] {
        check(&project, profile, platform).exits(0);
    }
}

#[test]
fn what_another_kernel_decides_has_no_verdict() {
    let writes_late = "const net = require('net');
        let client;
        const server = net.createServer((socket) => {
          server.close();
          socket.destroy();
          client.write('late', (error) => console.log(error?.code));
        });
        server.listen(0, '127.0.0.1', () => {
          client = net.connect(server.address().port, '127.0.0.1').on('error', () => {});
        });";
    let reads_a_folder = "require('fs').readFile('.', (error) => console.log(error.code))";
    for (source, profile) in [
        (writes_late, "node@22-windows"),
        (writes_late, "node@22-macos"),
        (reads_a_folder, "node@22-windows"),
    ] {
        let project = Project::with_script(source);
        check(&project, profile, "ECONNABORTED\n").exits(3);
        let listed = project.run("explore main.js --profile node@22").exits(0);
        listed.never_says("ECONNABORTED");
    }
}

#[test]
fn a_list_from_before_version_3_says_nothing_of_windows() {
    let case = |version| {
        format!(
            "/* litmus\nversion = {version}\ntitle = 'ports'\n\
             [[order]]\nlines = ['older', 'newer']\nseen = ['node@20']\n*/\n{PORTS}"
        )
    };
    let project = Project::new();
    let command = "test --cases cases --runtime reference --profile node@20-windows";
    project.write("cases/ports.cjs", case(2));
    project.run(command).exits(0);
    project.write("cases/ports.cjs", case(3));
    project.run(command).exits(1);
}

#[cfg(unix)]
#[test]
fn orders_that_were_stored_on_linux_convict_nothing_on_windows() {
    let project = Project::new();
    project.write(
        "cases/stored.cjs",
        "/* litmus\nversion = 2\ntitle = 'stored'\nengine = 'node'\nno_other_order = 'argued'\n\
         [[witnessed]]\nnode = ['20.20.2']\ncomplete = true\norders = [{ lines = ['a'] }]\n*/\n",
    );
    let runtime = project.fake_runtime("other", "echo b");
    let test = |profile| {
        project.run(&format!(
            "test --cases cases --runtime {runtime} --profile {profile}"
        ))
    };
    test("node@20").exits(1);
    test("node@20-windows").exits(3).says("Linux's");
}
