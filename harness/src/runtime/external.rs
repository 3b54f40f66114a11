//! The command line that makes a real runtime run a program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use loop_litmus_data::ModuleType;
use loop_litmus_reference::Program;

use super::Family;
use super::spec::FILE;

/// A runtime in a process of its own.
#[derive(Clone, Debug)]
pub struct External {
    /// Absolute, since programs run in other folders.
    pub executable: PathBuf,
    pub style: Style,
}

/// How it takes its arguments.
#[derive(Clone, Debug)]
pub enum Style {
    /// Options, the file, then the program's arguments.
    Binary(Family),
    /// The words of a `cmd:` line after the first.
    Words(Vec<String>),
}

impl External {
    /// The command that runs `program`, with its folder and environment. Start it through
    /// [`process`](crate::process).
    pub fn command(&self, program: &Program) -> Command {
        let mut command = Command::new(&self.executable);
        command
            .current_dir(&program.cwd)
            .env_clear()
            .envs(&program.env);
        match &self.style {
            Style::Binary(family) => {
                command.args(own_options(*family, program));
                command.args(&program.runtime_args).arg(&program.path);
            }
            Style::Words(words) => {
                // Options for a runtime go before the file, wherever that is.
                let file = words.iter().position(|word| word.contains(FILE));
                let (before, after) = words.split_at(file.unwrap_or(words.len()));
                command.args(before).args(&program.runtime_args);
                command.args(after.iter().map(|word| with_file(word, program)));
            }
        }
        command.args(&program.args);
        command
    }
}

fn with_file(word: &str, program: &Program) -> OsString {
    let mut filled = OsString::new();
    for (index, piece) in word.split(FILE).enumerate() {
        if index > 0 {
            filled.push(&program.path);
        }
        filled.push(piece);
    }
    filled
}

/// What makes a runtime treat the program as Node would.
fn own_options(family: Family, program: &Program) -> Vec<&'static str> {
    match family {
        Family::Deno => {
            let mut options = vec!["run", "--allow-all", "--quiet", "--no-lock"];
            let is_named_cjs = program.path.extension().is_some_and(|e| e == "cjs");
            if program.module_type == ModuleType::CommonJs && !is_named_cjs {
                options.push("--unstable-detect-cjs");
            }
            options
        }
        // Bun would otherwise fetch a package that the program cannot find.
        Family::Bun => vec!["--no-install"],
        _ => Vec::new(),
    }
}
