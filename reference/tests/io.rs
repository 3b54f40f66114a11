//! The APIs that use the thread pool and handles. Every expected text in `io/` came from Node.
#![cfg(target_os = "linux")]

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loop_litmus_data::{
    Comparison, Ending, Limits, NODE_MAJORS, NoVerdict, Observation, Profile, Streams, Verdict,
};
use loop_litmus_reference::{Model, Program};

/// Each script, and what Node 22 printed.
const SCRIPTS: [(&str, &str); 4] = [
    (include_str!("io/files.cjs"), include_str!("io/files.txt")),
    (
        include_str!("io/descriptors.cjs"),
        include_str!("io/descriptors.txt"),
    ),
    (include_str!("io/values.cjs"), include_str!("io/values.txt")),
    (
        include_str!("io/handles.cjs"),
        include_str!("io/handles.txt"),
    ),
];

fn node(major: u32) -> Profile {
    Profile::for_node(major, None).0
}

fn program_in(folder: &Path, source: &str) -> Program {
    Program::from_source(folder.join("main.cjs"), source.to_owned())
}

/// A program whose folder is not on disk.
fn program(source: &str) -> Program {
    program_in(&PathBuf::from("/no-such-place/work"), source)
}

fn model(program: Program, major: u32) -> Model {
    Model::new(program, node(major), Comparison::default()).unwrap()
}

fn judge(model: &mut Model, text: &str) -> Verdict {
    let observation = Observation::from_text(text, Ending::Exited(0), Streams::Stdout);
    model.judge(&observation, &Limits::default())
}

fn calmest(program: Program, major: u32) -> Result<Vec<String>, NoVerdict> {
    let survey = model(program, major).survey(&Limits::default());
    survey.calmest.map(|order| order.lines)
}

fn refusal(source: &str) -> String {
    match calmest(program(&format!("const fs = require('fs'); {source}")), 22) {
        Err(NoVerdict::Unsupported { what, .. }) => what,
        other => panic!("{source} gave {other:?}"),
    }
}

/// What `turns.cjs` printed on a Node: each operation that it has, and the poll phases it took.
fn least_turns(major: u32) -> Vec<String> {
    let column = NODE_MAJORS.iter().position(|m| *m == major).unwrap();
    let row = |line: &str| {
        let mut cells = line.split_whitespace();
        let (operation, turns) = (cells.next()?, cells.nth(column)?);
        (turns != "-").then(|| format!("{operation} {turns}"))
    };
    let rows = include_str!("io/turns.txt").lines().skip(1);
    rows.filter_map(row).collect()
}

#[test]
fn the_simulated_world_prints_what_node_does_and_leaves_the_disk_alone() {
    for (source, expected) in SCRIPTS {
        let folder = tempfile::tempdir().unwrap();
        let lines = calmest(program_in(folder.path(), source), 22).unwrap();
        let expected: Vec<_> = expected.lines().map(str::trim_end).collect();
        assert_eq!(lines, expected);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn the_real_world_prints_what_node_does() {
    for (source, expected) in SCRIPTS {
        let folder = tempfile::tempdir().unwrap();
        let printed = Rc::new(RefCell::new(String::new()));
        let sink = printed.clone();
        let write = Box::new(move |_, text: &str| sink.borrow_mut().push_str(text));
        let program = program_in(folder.path(), source);
        let exit = loop_litmus_reference::run(&program, &node(22), None, write);
        assert_eq!(*printed.borrow(), expected);
        assert_eq!(exit, Ok(Ok(0)));
    }
}

#[test]
fn each_operation_takes_as_many_turns_as_on_node() {
    for major in NODE_MAJORS {
        let lines = calmest(program(include_str!("io/turns.cjs")), major).unwrap();
        assert_eq!(lines, least_turns(major), "node@{major}");
    }
}

#[test]
fn a_job_can_overtake_a_lookup_only_if_another_lookup_was_ahead_of_that() {
    let orders = |calls: &str| {
        let source = format!(
            "const lookup = (name) => require('dns').lookup('localhost', () => console.log(name));
            const stat = () => require('fs').stat('.', () => console.log('stat'));
            {calls}"
        );
        let mut program = program(&source);
        program
            .env
            .insert("UV_THREADPOOL_SIZE".to_owned(), "1".to_owned());
        let orders = model(program, 22).explore(&Limits::default()).orders;
        let mut orders: Vec<_> = orders.iter().map(|order| order.lines.join(" ")).collect();
        orders.sort();
        orders
    };
    assert_eq!(orders("lookup('a'); stat(); lookup('b')"), ["a stat b"]);
    assert_eq!(
        orders("lookup('a'); lookup('b'); stat()"),
        ["a b stat", "a stat b"]
    );
}

#[test]
fn a_program_sees_its_own_changes_over_the_files_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("data/old"), "disk").unwrap();
    std::os::unix::fs::symlink("data", folder.path().join("link")).unwrap();
    let source = "const fs = require('fs');
        fs.appendFileSync('link/old', ' and memory');
        fs.renameSync('data', 'moved');
        fs.writeFileSync('made.js', 'module.exports = 7');
        console.log(fs.readFileSync('moved/old', 'utf8'), fs.existsSync('link'), require('./made'));
        console.log(fs.readdirSync('.').join());";
    let survey = model(program_in(folder.path(), source), 22).survey(&Limits::default());
    let expected = ["disk and memory false 7", "link,made.js,main.cjs,moved"];
    assert_eq!(survey.calmest.unwrap().lines, expected);
    assert!(survey.writes.unwrap().ends_with("data/old"));
    assert_eq!(
        std::fs::read(folder.path().join("data/old")).unwrap(),
        b"disk"
    );
}

#[test]
fn operations_that_could_affect_each_other_are_unsupported() {
    for source in [
        "fs.mkdir('a', () => {}); fs.existsSync('a')",
        "fs.stat('a', () => {}); fs.writeFileSync('./a', '')",
        "fs.mkdir('a', () => {}); fs.writeFile('a/b', '', () => {})",
        "fs.readdir('.', () => {}); fs.writeFile('a', '', () => {})",
        "const f = fs.openSync('a', 'w'); fs.write(f, 'x', () => {}); fs.closeSync(f)",
        "const f = fs.openSync(__filename); for (const i of [1, 2]) fs.read(f, () => {})",
    ] {
        assert!(
            refusal(source).starts_with("overlapping operations"),
            "{source}"
        );
    }
    let printing = refusal("fs.write(1, 'a', () => {}); console.log('b')");
    assert!(printing.contains("fs.write"));
}

#[test]
fn operations_that_cannot_affect_each_other_may_overlap() {
    let source = "const fs = require('fs');
        fs.writeFile('a', '', () => fs.unlink('a', () => console.log('done')));
        fs.writeFile('b', '', () => {});
        fs.stat('.', () => {});
        fs.readFile(__filename, () => {});
        fs.readFileSync(__filename);";
    assert_eq!(calmest(program(source), 22).unwrap(), ["done"]);
}

#[test]
fn what_could_block_or_never_end_is_refused() {
    for (source, cause) in [
        ("fs.readFileSync('/dev/zero')", "not a regular file"),
        ("fs.readFile('/dev/stdin', () => {})", "not a regular file"),
        ("fs.readFileSync(0)", "standard input"),
        (
            "fs.writeFileSync('a', ''); fs.truncateSync('a', 2 ** 40)",
            "64 MiB",
        ),
        (
            "require('crypto').pbkdf2Sync('a', 'b', 2e9, 8, 'sha1')",
            "rounds",
        ),
    ] {
        assert!(refusal(source).contains(cause), "{source}");
    }
}

#[test]
fn what_is_not_modelled_is_named_even_inside_a_try() {
    for (source, name) in [
        ("fs.createReadStream('a')", "fs.createReadStream"),
        ("fs.promises.chmod('a', 0)", "fs.promises.chmod"),
        ("fs.statSync('.').uid", "fs.Stats.uid"),
        ("fs.constants.O_RDWR", "fs.constants.O_RDWR"),
        ("require('zlib').createGzip()", "zlib.createGzip"),
        (
            "require('dns').lookup('name.invalid', () => {})",
            "dns.lookup",
        ),
        ("new (require('net').BlockList)()", "net.BlockList"),
        (
            "require('net').connect('none.sock').push('x')",
            "Socket.push",
        ),
        ("new (require('worker_threads').Worker)('a')", "Worker"),
    ] {
        let what = refusal(&format!("try {{ {source} }} catch {{}}"));
        assert!(what.contains(name), "{source}: {what}");
    }
}

#[test]
fn values_that_differ_between_real_runs_are_never_a_violation() {
    for (expression, printed) in [
        ("fs.openSync(__filename)", "17"),
        ("fs.statSync(__filename).mtimeMs", "1766680000123.5"),
        ("fs.mkdtempSync('temp-')", "temp-zN6gTA"),
        ("require('zlib').gzipSync('x').length", "21"),
        ("require('crypto').randomBytes(2).toString('hex')", "beef"),
        (
            "require('crypto').randomInt(1000) === 7 ? 'rare' : 'usual'",
            "rare",
        ),
    ] {
        let source = format!("const fs = require('fs'); console.log({expression})");
        let verdict = judge(&mut model(program(&source), 22), printed);
        assert!(!matches!(verdict, Verdict::Violation(_)), "{expression}");
    }
}
