//! Drives the command as a user does.

// Each test binary uses a part of this.
#![allow(dead_code)]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A race between a timer and an immediate: two legal orders.
pub const RACE: &str = "\
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
";

/// One legal order: `sync`, `tick`, `promise`.
pub const QUEUES: &str = "\
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('sync');
";

/// A folder to work in, with a temporary folder of its own.
pub struct Project {
    root: TempDir,
}

impl Project {
    pub fn new() -> Self {
        let root = TempDir::new().unwrap();
        for folder in ["work", "tmp"] {
            fs::create_dir(root.path().join(folder)).unwrap();
        }
        Self { root }
    }

    /// A project that holds `main.js`.
    pub fn with_script(source: &str) -> Self {
        let project = Self::new();
        project.write("main.js", source);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// What is in the command's temporary folder.
    pub fn leftovers(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.root.path().join("tmp")).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Writes the shell script `NAME.sh`, and gives the `R` that runs it in place of a runtime.
    /// It sees the program's file as `$1`, and keeps quiet when asked what it is.
    pub fn fake_runtime(&self, name: &str, script: &str) -> String {
        let guard = r#"case "$1" in */versions.cjs) exit;; esac"#;
        self.write(&format!("{name}.sh"), format!("{guard}\n{script}\n"));
        format!("'{name}=cmd:sh {name}.sh {{}}'")
    }

    /// The command, with `arguments` split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_loop-litmus"));
        command
            .args(shell_words::split(arguments).unwrap())
            .current_dir(self.path(""))
            .env("TMPDIR", self.root.path().join("tmp"))
            .stdin(Stdio::null());
        for name in ["NODE_OPTIONS", "GITHUB_ACTIONS", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Ran {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // It may refuse its arguments before it reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }
}

/// A finished command. Each assertion shows all that it printed.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Either stream has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.has(text), "expected `{text}`{self}");
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.has(text), "did not expect `{text}`{self}");
        self
    }

    /// Standard output, which must be one JSON object with a version.
    #[track_caller]
    pub fn json(&self) -> Value {
        let value: Value = serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("not JSON: {error}{self}"));
        assert!(value["version"].is_u64(), "no version{self}");
        value
    }

    fn has(&self, text: &str) -> bool {
        self.stdout.contains(text) || self.stderr.contains(text)
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl std::fmt::Display for Ran {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\nstdout:\n{:.4000}", self.stdout)?;
        write!(f, "\nstderr:\n{:.4000}", self.stderr)
    }
}

/// A file or folder of `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

/// A path as one word of a command line.
pub fn quoted(path: &Path) -> String {
    shell_words::quote(path.to_str().unwrap()).into_owned()
}
