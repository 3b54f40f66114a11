//! The command line that makes a real runtime run a program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use loop_litmus_reference::{ModuleType, Program};

use super::spec::FILE;
use super::{Chromium, Family, Identity, Kind, chromium};
use crate::error::{Error, Result};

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
    pub(super) fn binary(name: &str) -> Result<(Kind, Identity)> {
        let mut found = Vec::new();
        if name == chromium::NAMES[0] {
            found.extend(chromium::NAMES.into_iter().flat_map(find));
            found.dedup_by_key(|path| path.canonicalize().ok());
        }
        if found.is_empty() {
            found.push(find(name)?);
        }
        if let Some((browser, identity)) = Chromium::first_that_starts(&found)? {
            return Ok((Kind::Chromium(browser), identity));
        }
        let mut external = Self {
            executable: found.remove(0),
            style: Style::Binary(Family::Unknown),
        };
        let identity = Identity::ask(&external)?;
        external.style = Style::Binary(identity.family);
        Ok((Kind::External(external), identity))
    }

    pub(super) fn command_line(words: &[String]) -> Result<(Kind, Identity)> {
        let (first, rest) = words
            .split_first()
            .ok_or_else(|| Error::message("`cmd:` needs a command"))?;
        let external = Self {
            executable: find(first)?,
            style: Style::Words(rest.iter().map(|word| anchored(word)).collect()),
        };
        let identity = Identity::ask(&external)?;
        Ok((Kind::External(external), identity))
    }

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

fn find(name: &str) -> Result<PathBuf> {
    let is_path = name.contains(std::path::is_separator);
    let found = which::which(name).map_err(|_| {
        Error::message(if is_path {
            format!("runtime `{name}` is not an executable file")
        } else {
            format!("runtime `{name}` was not found on PATH")
        })
    })?;
    std::path::absolute(found).map_err(Error::io(format!("find runtime `{name}`")))
}

/// Makes a word absolute if it names a file here, such as an adapter: cases run elsewhere.
fn anchored(word: &str) -> String {
    let looks_like_file = word.contains(|c| c == '.' || std::path::is_separator(c));
    std::path::absolute(word)
        .ok()
        .filter(|path| looks_like_file && path.is_file())
        .and_then(|path| path.into_os_string().into_string().ok())
        .unwrap_or_else(|| word.to_owned())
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
