//! Runs the commands of the README and of the three guides, as a reader would.
//!
//! - A block whose first line is `// NAME` is saved as that file.
//! - In a `console` block, each line under a `$ ` command must be in its output, in that order.
//!   Numbers and schedules may differ, and `…` stands for anything.
//! - Each line of an `sh` block must exit with 0.
//! - What installs something is not run, nor is a block under `<!-- not run: WHY -->`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regex::Regex;

use crate::Live;
use crate::support::{Project, Ran};

/// Each with the runtime that it shows.
const PAGES: [(&str, &str); 5] = [
    ("README.md", "node"),
    ("docs/flaky-tests.md", "node"),
    ("docs/your-runtime.md", "bun"),
    ("docs/fake-timers.md", "node"),
    ("docs/platforms.md", "node"),
];

const INSTALLERS: [&str; 4] = ["cargo ", "git ", "npm ci", "npm install"];
const SCHEDULE: &str = r"\bs[12]-[^\s)]+";

pub fn tests() -> Vec<Live> {
    let test = |(page, needs): (&'static str, &'static str)| {
        Live::new(&format!("docs::{page}"), needs, move || follow(page))
    };
    let mut tests = PAGES.map(test);
    tests[3].needs_file = Some(in_clone("examples/fake-timers/node_modules"));
    tests.into()
}

fn in_clone(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn follow(page: &str) {
    let project = Project::new();
    copy(&in_clone("examples"), &project.path("examples"));
    let mut reader = Reader {
        folder: project.path(""),
        schedule: None,
        commands_run: 0,
    };
    let block = Regex::new(r"(?ms)^(<!-- not run: [^\n]*\n+)?```(\w*)\n(.*?)^```").unwrap();
    let file_name = Regex::new(r"\A// ([\w./-]+\.\w+)\n").unwrap();
    let text = fs::read_to_string(in_clone(page)).unwrap();
    for found in block.captures_iter(&text).filter(|it| it.get(1).is_none()) {
        let body = &found[3];
        if let Some(name) = file_name.captures(body) {
            project.write(reader.folder.join(&name[1]).to_str().unwrap(), body);
        } else if &found[2] == "sh" {
            for ran in body.lines().filter_map(|line| reader.run(line)) {
                ran.exits(0);
            }
        } else if &found[2] == "console" {
            let session = format!("\n{body}");
            session
                .split("\n$ ")
                .skip(1)
                .for_each(|it| reader.compare(it));
        }
    }
    assert!(reader.commands_run > 0, "{page} has no command");
}

/// Installed packages are linked, not copied.
fn copy(from: &Path, to: &Path) {
    if from.ends_with("node_modules") {
        symlink(from, to).unwrap();
    } else if from.is_dir() {
        fs::create_dir(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

struct Reader {
    folder: PathBuf,
    /// The last that a command printed, which a reader would paste into the next.
    schedule: Option<String>,
    commands_run: usize,
}

impl Reader {
    /// `step` is a command, and under it what the page says that it prints.
    fn compare(&mut self, step: &str) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let Some(ran) = self.run(line) else { return };
        assert_ne!(ran.code, Some(2), "{line}{ran}");
        let mut printed = ran.stdout.lines();
        for wanted in shown.lines().filter(|it| !["", "…"].contains(&it.trim())) {
            let pattern = pattern_of(wanted);
            let is_there = printed.any(|it| pattern.is_match(it));
            assert!(is_there, "`{line}` does not print `{wanted}`{ran}");
        }
    }

    fn run(&mut self, line: &str) -> Option<Ran> {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            return None;
        } else if INSTALLERS.iter().any(|start| line.starts_with(start)) {
            return None;
        }
        let schedule = Regex::new(SCHEDULE).unwrap();
        let line = schedule.replace(line, self.schedule.as_deref().unwrap_or("$0"));
        let own = Path::new(env!("CARGO_BIN_EXE_loop-litmus"))
            .parent()
            .unwrap();
        let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", &format!("exec 2>&1; {line}")]);
        command.current_dir(&self.folder).stdin(Stdio::null());
        let ran = Ran::of(command.env("PATH", path).env_remove("CLICOLOR_FORCE"));
        if let Some(last) = schedule.find_iter(&ran.stdout).last() {
            self.schedule = Some(last.as_str().to_owned());
        }
        self.commands_run += 1;
        Some(ran)
    }
}

fn pattern_of(line: &str) -> Regex {
    let varying = Regex::new(&format!(r"{SCHEDULE}|\d+|…")).unwrap();
    let fixed: Vec<String> = varying.split(line.trim()).map(regex::escape).collect();
    Regex::new(&format!(r"^\s*{}\s*$", fixed.join(".*"))).unwrap()
}
