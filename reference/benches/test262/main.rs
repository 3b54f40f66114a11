//! Runs test262's tests of promises, async functions and iterators on the loop and on Node, each
//! beside a chain of microtasks, and compares how it ends and at which link.
//!
//! `cargo bench --bench test262 -- CHECKOUT NODE`. It fails if the loop convicts Node.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

use loop_litmus_data::{Comparison, Ending, Limits, Observation, Profile, Streams, Verdict};
use loop_litmus_reference::{Model, Program};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FOLDERS: &[&str] = &[
    "built-ins/Array/fromAsync",
    "built-ins/AsyncDisposableStack",
    "built-ins/AsyncFromSyncIteratorPrototype",
    "built-ins/AsyncGeneratorPrototype",
    "built-ins/AsyncIteratorPrototype",
    "built-ins/Iterator",
    "built-ins/Promise",
    "language/expressions/async-arrow-function",
    "language/expressions/async-function",
    "language/expressions/async-generator",
    "language/expressions/await",
    "language/statements/async-function",
    "language/statements/async-generator",
    "language/statements/await-using",
    "language/statements/for-await-of",
];

/// What stands around each test. It keeps to examined features, so that it hides no verdict.
const FRAME: &str = include_str!("frame.txt");
const DRIVER: &str = include_str!("driver.cjs");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// The two agree, and the loop would convict any other output.
    SameAndExamined,
    Same,
    /// They differ, and the loop gives no verdict.
    Withheld,
    Convicted,
    KilledNode,
}

fn files_under(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in folder.read_dir()? {
        match entry?.path() {
            path if path.is_dir() => files_under(&path, files)?,
            path => files.push(path),
        }
    }
    Ok(())
}

/// The items of a line such as `flags: [async, module]`.
fn listed<'a>(test: &'a str, key: &str) -> Vec<&'a str> {
    let line = test.lines().find_map(|line| line.strip_prefix(key));
    let items = line.unwrap_or_default().split([' ', ',', '[', ']']);
    items.filter(|item| !item.is_empty()).collect()
}

/// `None` for a module, and for a test that must not parse.
fn program_of(checkout: &Path, file: &Path) -> Result<Option<String>> {
    let test = std::fs::read_to_string(file)?;
    let flags = listed(&test, "flags:");
    if flags.contains(&"module") || test.contains("\nnegative:") || !test.contains("/*---") {
        return Ok(None);
    }
    let mut helpers = String::new();
    for name in [vec!["assert.js", "sta.js"], listed(&test, "includes:")].concat() {
        helpers += &std::fs::read_to_string(checkout.join("harness").join(name))?;
    }
    let mode = if flags.contains(&"onlyStrict") {
        "'use strict';"
    } else {
        ""
    };
    let frame = FRAME.replace("TEST", &format!("{mode}\n{test}"));
    Ok(Some(helpers + &frame))
}

/// What each program printed, or `None` if Node died of it.
fn on_node(node: &str, programs: &[String]) -> Result<(Profile, Vec<Option<String>>)> {
    let folder = tempfile::tempdir()?;
    let (driver, input) = (folder.path().join("driver.cjs"), folder.path().join("in"));
    std::fs::write(&driver, DRIVER)?;
    std::fs::write(&input, serde_json::to_vec(programs)?)?;
    let (mut profile, mut printed) = (String::new(), Vec::new());
    while printed.len() < programs.len() {
        let mut command = Command::new(node);
        let output = command
            .args([&driver, &input])
            .arg(printed.len().to_string())
            .output()?;
        let mut lines = std::str::from_utf8(&output.stdout)?.lines();
        profile = lines.next().ok_or("Node printed nothing")?.to_owned();
        for line in lines {
            printed.push(Some(serde_json::from_str(line)?));
        }
        printed.extend((!output.status.success()).then_some(None));
    }
    Ok((profile.parse()?, printed))
}

fn compare(source: String, printed: &str, profile: &Profile) -> (Outcome, String) {
    let program = Program::from_source("/test262/main.cjs".into(), source);
    let Ok(mut model) = Model::new(program, profile.clone(), Comparison::default()) else {
        return (Outcome::Withheld, "it does not parse".to_owned());
    };
    let mut judge = |text: &str| {
        let seen = Observation::from_text(text, Ending::Exited(0), Streams::Stdout);
        model.judge(&seen, &Limits::default())
    };
    match judge(printed) {
        Verdict::Legal(_) => match judge(&format!("{printed}\nmore")) {
            Verdict::Violation(_) => (Outcome::SameAndExamined, String::new()),
            _ => (Outcome::Same, String::new()),
        },
        Verdict::None(why) => (Outcome::Withheld, why.to_string()),
        Verdict::Violation(it) => (
            Outcome::Convicted,
            format!(
                "CONVICTED: {printed:?}, where {:?} was due",
                it.expected_lines
            ),
        ),
    }
}

fn main() -> Result<()> {
    let args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let [checkout, node] = &args.collect::<Vec<_>>()[..] else {
        println!("test262: skipped; give it a checkout of test262 and a Node");
        return Ok(());
    };
    let (checkout, mut convicted) = (Path::new(checkout), 0);
    println!("| Folder | Tests | Same | Of those, on the list | Differ, no verdict | Convicted |");
    for folder in FOLDERS {
        let mut files = Vec::new();
        files_under(&checkout.join("test").join(folder), &mut files)?;
        files.sort();
        let (mut names, mut programs) = (Vec::new(), Vec::new());
        for file in files {
            if let Some(program) = program_of(checkout, &file)? {
                names.push(file);
                programs.push(program);
            }
        }
        let (profile, printed) = on_node(node, &programs)?;
        let mut counts = BTreeMap::<Outcome, usize>::new();
        for ((name, program), printed) in names.iter().zip(programs).zip(printed) {
            let (outcome, remark) = match printed {
                Some(printed) => compare(program, &printed, &profile),
                None => (Outcome::KilledNode, "Node died of it".to_owned()),
            };
            *counts.entry(outcome).or_default() += 1;
            if !remark.is_empty() {
                eprintln!("{}: {remark}", name.display());
            }
        }
        let count = |outcome| counts.get(&outcome).copied().unwrap_or(0);
        let examined = count(Outcome::SameAndExamined);
        println!(
            "| `{folder}` | {} | {} | {examined} | {} | {} |",
            names.len() - count(Outcome::KilledNode),
            examined + count(Outcome::Same),
            count(Outcome::Withheld),
            count(Outcome::Convicted),
        );
        convicted += count(Outcome::Convicted);
    }
    match convicted {
        0 => Ok(()),
        _ => Err(format!("the loop convicted Node on {convicted} tests").into()),
    }
}
