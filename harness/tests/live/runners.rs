//! `hunt` with each test runner, on the projects of `hunt/fixtures`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use crate::Live;
use crate::support::{Project, Ran};

/// The runners of one folder of `fixtures/versions`, and the Node to run them on.
#[derive(Clone, Copy)]
struct Versions {
    name: &'static str,
    /// `.ci/install` puts it on PATH, as a link into their `node_modules`.
    marker: &'static str,
    node: &'static str,
}

const CURRENT: Versions = Versions {
    name: "current",
    marker: "mocha-current",
    node: "node26",
};
const PREVIOUS: Versions = Versions {
    name: "previous",
    marker: "mocha-previous",
    node: "node24",
};

type Check = fn(&Fixture);

/// A name, a folder, a command, and what must come of it.
type Row = (&'static str, &'static str, &'static str, Check);

#[rustfmt::skip]
const ON_BOTH: [Row; 8] = [
    ("outcomes", "node-test/outcomes", "node --test", node_test_outcomes),
    ("outcomes", "mocha/outcomes", "node api.cjs", mocha_outcomes),
    ("outcomes", "jest/outcomes", "jest -i", jest_outcomes),
    ("outcomes", "vitest/outcomes", "vitest run", vitest_outcomes),
    ("races", "node-test/races", "node --test", |it| it.finds(&["counts twice", "set up > before hook"])),
    ("races", "mocha/races", "mocha race.test.cjs", |it| it.finds(&["counts twice", "is retried", "set up > \"before all\" hook"])),
    ("races", "jest/races", "jest -i", |it| it.finds(&["counts twice", "is retried", "set up > beforeAll hook"])),
    ("races", "vitest/races", "vitest run", |it| it.finds(&["counts twice", "is retried", "set up > beforeAll hook"])),
];

#[rustfmt::skip]
const ON_CURRENT: [Row; 15] = [
    ("parallel", "mocha/outcomes", "mocha *.test.cjs --parallel --jobs 2", mocha_outcomes),
    ("forks", "jest/outcomes", "jest --no-cache --maxWorkers 2", jest_outcomes),
    ("threads", "vitest/outcomes", "vitest run --pool vmThreads", vitest_outcomes),
    ("stripped", "node-test/typescript", "node --test race.test.ts", typed_lines),
    ("tsx", "node-test/typescript", "node --import tsx race.test.ts", typed_lines),
    ("tsc", "node-test/typescript", "node built/race.test.js", |it| { it.compile(); typed_lines(it) }),
    ("ts-node", "mocha/typescript", "mocha --require ts-node/register race.test.ts", typed_lines),
    ("ts-jest", "jest/typescript", "jest --config ts-jest.json", typed_lines),
    ("ts-jest-modules", "jest/typescript", "node --experimental-vm-modules node_modules/.bin/jest --config modules.json", typed_lines),
    ("babel", "jest/typescript", "jest --config babel.json", typed_lines),
    ("threads", "vitest/typescript", "vitest run --pool threads", typed_lines),
    ("order", "node-test/order", "node --test", spoilt_test),
    ("order", "mocha/order", "mocha order.test.cjs", spoilt_test),
    ("order", "jest/order", "jest", spoilt_test),
    ("order", "vitest/order", "vitest run", spoilt_test),
];

pub fn tests() -> Vec<Live> {
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let both = [CURRENT, PREVIOUS]
        .into_iter()
        .flat_map(|versions| ON_BOTH.map(|row| (versions, row)));
    let live = |(versions, (name, folder, command, check)): (Versions, Row)| {
        let runner = folder.split('/').next().unwrap();
        let name = format!("runners::{runner}::{}::{name}", versions.name);
        Live::new(&name, versions.marker, move || {
            check(&Fixture::new(folder, command, versions))
        })
    };
    both.chain(ON_CURRENT.map(|row| (CURRENT, row)))
        .map(live)
        .collect()
}

struct Fixture {
    project: Project,
    command: &'static str,
}

/// A folder of `hunt/fixtures`, with what they all share.
pub fn project_of(folder: &str) -> Project {
    let project = Project::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("hunt/fixtures");
    for file in ["common", folder]
        .iter()
        .flat_map(|one| fs::read_dir(fixtures.join(one)).unwrap())
    {
        let file = file.unwrap();
        project.write(
            file.file_name().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    project
}

impl Fixture {
    fn new(folder: &str, command: &'static str, versions: Versions) -> Self {
        let project = project_of(folder);
        let mocha = which::which(versions.marker)
            .unwrap()
            .canonicalize()
            .unwrap();
        let modules = mocha
            .ancestors()
            .find(|folder| folder.ends_with("node_modules"));
        link(modules.unwrap(), project.path("node_modules"));
        fs::create_dir(project.path("bin")).unwrap();
        // mock-fs does not load on a later Node.
        let node = if folder == "mocha/outcomes" {
            PREVIOUS.node
        } else {
            versions.node
        };
        link(&which::which(node).unwrap(), project.path("bin/node"));
        Self { project, command }
    }

    fn path(&self) -> std::ffi::OsString {
        let own = ["bin", "node_modules/.bin"].map(|folder| self.project.path(folder));
        let usual = env::var_os("PATH").unwrap();
        env::join_paths(own.into_iter().chain(env::split_paths(&usual))).unwrap()
    }

    fn compile(&self) {
        let mut tsc = std::process::Command::new("tsc");
        Ran::of(
            tsc.env("PATH", self.path())
                .current_dir(self.project.path("")),
        )
        .exits(0);
    }

    fn hunt(&self, options: &str, code: i32) -> Value {
        let mut command = self.project.command(&format!(
            "hunt --seed 1 --json {options} -- {}",
            self.command
        ));
        Ran::of(command.env("PATH", self.path())).exits(code).json()
    }

    /// Each is the lost update of `count.cjs`. A hook's race is not that of the test it serves.
    fn finds(&self, tests: &[&str]) {
        // Hooks get one run in three, and the job that matters may be the third to be tried.
        let found = self.hunt("--runs 15 --vary delays", 1);
        assert_eq!(names(&found["failures"]), set(tests));
        for flake in found["failures"].as_array().unwrap() {
            assert_eq!(
                lines(flake)[..2],
                ["count.cjs:6", "count.cjs:5"],
                "{flake:#}"
            );
            assert_eq!(flake["hidden_by_retry"], flake["test"] == "is retried");
            assert!(flake["again"].is_string(), "{flake:#}");
        }
    }

    /// Besides those that every runner's `outcomes` has.
    fn hears(&self, broken: &[&str], passed: &[&str], skipped: &[&str]) {
        let found = self.hunt("--runs 1 --vary delays", 2);
        let broken = set(&[broken, &["twin (2)", "bad each > served"]].concat());
        assert_eq!(names(&found["broken"]), broken, "{found:#}");
        assert_eq!(names(&found["failures"]), set(&[]), "{found:#}");
        let ran = |is_skipped: bool| {
            let tests = found["ran"].as_array().unwrap().iter();
            let tests = tests
                .filter(|test| test["is_skipped"] == is_skipped)
                .cloned();
            &names(&tests.collect()) - &broken
        };
        assert_eq!(ran(false), set(&[passed, &["passes", "twin"]].concat()));
        assert_eq!(ran(true), set(&[skipped, &["skipped"]].concat()));
    }
}

#[cfg(unix)]
fn link(target: &Path, name: PathBuf) {
    std::os::unix::fs::symlink(target, name).unwrap();
}

#[cfg(not(unix))]
fn link(_: &Path, _: PathBuf) {}

pub fn set(names: &[&str]) -> BTreeSet<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}

/// None may be there twice.
pub fn names(list: &Value) -> BTreeSet<String> {
    let list = list.as_array().unwrap();
    let names: BTreeSet<_> = list
        .iter()
        .map(|one| one["test"].as_str().unwrap().to_owned())
        .collect();
    assert_eq!(names.len(), list.len(), "{list:#?}");
    names
}

/// Each `FILE:LINE` that explains a flake.
pub fn lines(flake: &Value) -> Vec<String> {
    let sites = flake["sites"].as_array().unwrap().iter();
    sites
        .map(|site| format!("{}:{}", site["file"].as_str().unwrap(), site["line"]))
        .collect()
}

fn node_test_outcomes(fixture: &Fixture) {
    fixture.hears(
        &[
            "bad setup > before hook",
            "together > fails first",
            "parent > child",
            "unloadable.test.cjs",
        ],
        &[
            "with fake timers",
            "together > ends last",
            "parent",
            "script.test.cjs",
        ],
        &["skips itself", "bad setup > victim"],
    );
}

fn mocha_outcomes(fixture: &Fixture) {
    fixture.hears(
        &[
            "bad setup > \"before all\" hook",
            "with a mocked fs > is heard",
        ],
        &["passes on its second try", "is in another file"],
        &["skips itself"],
    );
}

const OF_JEST_AND_VITEST: [&str; 4] = [
    "fails as it should",
    "passes on its second try",
    "together > ends last",
    "last > with fake timers",
];

fn jest_outcomes(fixture: &Fixture) {
    fixture.hears(
        &[
            "bad setup > beforeAll hook",
            "together > fails first",
            "unloadable.test.cjs",
        ],
        &OF_JEST_AND_VITEST,
        &["bad setup > victim"],
    );
}

fn vitest_outcomes(fixture: &Fixture) {
    fixture.hears(
        &[
            "bad setup > beforeAll hook",
            "together > fails first",
            "unloadable.test.mjs",
        ],
        &OF_JEST_AND_VITEST,
        &["skips itself", "bad setup > victim"],
    );
}

fn typed_lines(fixture: &Fixture) {
    let found = fixture.hunt("--runs 30 --vary delays", 1);
    let flake = &found["failures"][0];
    assert_eq!(flake["test"], "counts twice");
    assert_eq!(
        lines(flake)[..2],
        ["typed-count.ts:13", "typed-count.ts:12"],
        "{flake:#}"
    );
}

/// It is found by another order, and its other test by narrowing.
fn spoilt_test(fixture: &Fixture) {
    let found = fixture.hunt("--runs 4 --vary order", 1);
    assert_eq!(
        names(&found["failures"]),
        set(&["cart > starts empty"]),
        "{found:#}"
    );
    let flake = &found["failures"][0];
    assert_eq!(flake["other_test"], "cart > takes an item");
    assert_eq!(flake["sites"][0]["line"], 10, "{flake:#}");
}
