//! Scripts, logs and folders of cases, as editors and shells save them.

use crate::support::{Project, QUEUES};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

#[test]
fn utf16_is_read_by_its_mark() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let project = Project::new();
        project.write(
            "main.js",
            utf16("console.log('é');\r\nconsole.log('字');", bytes),
        );
        project.write("right.log", utf16("é\r\n字\r\n", bytes));
        project.write("wrong.log", utf16("字\r\né\r\n", bytes));
        project.run("check main.js --output right.log").exits(0);
        project.run("check main.js --output wrong.log").exits(1);
    }
}

#[test]
fn a_latin1_byte_is_replaced_as_node_replaces_it() {
    let project = Project::new();
    let source = b"// caf\xe9\nconsole.log('th\xe9');";
    project.write("main.js", source);
    project.write("cases/one.cjs", source);
    project.write("out.log", b"th\xe9\n");
    project.run("explore main.js").exits(0).says("th\u{fffd}");
    project.run("check main.js --output out.log").exits(0);
    project
        .run("test --cases cases --runtime reference")
        .exits(0);
}

#[test]
fn a_file_that_is_no_case_is_named_and_a_near_miss_is_refused() {
    let project = Project::new();
    project.write("cases/one.cjs", QUEUES);
    project.write("cases/two.ts", QUEUES);
    let test = || project.run("test --cases cases --runtime reference");
    test().exits(0).says("two.ts is left out");
    project.write(
        "cases/one.cjs",
        format!("/** litmus\nversion = 1\n*/\n{QUEUES}"),
    );
    test().exits(2).says("one.cjs:1").says("`/** litmus`");
}
