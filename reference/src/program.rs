//! A program to run or judge, and the setting that it runs in.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The largest source file that is read.
pub const MAX_SOURCE_BYTES: u64 = 8 << 20;

/// How a file is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ModuleType {
    #[serde(rename = "commonjs")]
    CommonJs,
    #[serde(rename = "module")]
    EsModule,
    /// A browser's classic script.
    #[serde(rename = "script")]
    Script,
}

impl fmt::Display for ModuleType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CommonJs => "CommonJS",
            Self::EsModule => "ES module",
            Self::Script => "classic script",
        })
    }
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Site {
    pub file: String,
    pub line: u32,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// Why a program cannot be run at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProgramError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("{}:{line}:{column}: syntax error: {message}", path.display())]
    Syntax {
        path: PathBuf,
        line: u32,
        column: u32,
        message: String,
    },
    #[error("the JavaScript engine failed: {0}")]
    Engine(String),
}

/// An entry file, with everything around it that the program can see.
#[derive(Clone, Debug)]
pub struct Program {
    /// Absolute. The file need not exist: the simulated world then serves `source` from there.
    pub path: PathBuf,
    pub source: String,
    pub module_type: ModuleType,
    pub args: Vec<String>,
    pub cwd: PathBuf,
    /// The whole environment, `UV_THREADPOOL_SIZE` included.
    pub env: BTreeMap<String, String>,
    /// Options for the runtime. Those that the loop does not know make the program unsupported.
    pub runtime_args: Vec<String>,
    /// A promise that the program changes no global and no built-in prototype, which lets
    /// executions share an engine. Generated programs keep it.
    pub tidy: bool,
}

impl Program {
    /// Reads a file, and decides its module type as Node does.
    pub fn load(path: &Path) -> Result<Self, ProgramError> {
        let unreadable = |cause: String| ProgramError::Unreadable {
            path: path.to_owned(),
            cause,
        };
        let source = read_source(path).map_err(unreadable)?;
        let real_path = real_path(path).map_err(|e| unreadable(e.to_string()))?;
        let mut program = Self::from_source(real_path, source);
        program.cwd = std::env::current_dir().map_err(|e| unreadable(e.to_string()))?;
        Ok(program)
    }

    /// A program that runs in the folder of `path`, with no arguments and an empty environment.
    pub fn from_source(path: PathBuf, source: String) -> Self {
        Self {
            module_type: module_type_of(&path, &source),
            cwd: path.parent().unwrap_or(&path).to_owned(),
            path,
            source,
            args: Vec::new(),
            env: BTreeMap::new(),
            runtime_args: Vec::new(),
            tidy: false,
        }
    }

    /// Compiles the entry file without running it.
    pub fn check_syntax(&self) -> Result<(), ProgramError> {
        todo!()
    }
}

pub(crate) fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    // On Windows `canonicalize` gives a `\\?\` path, which no script expects.
    if cfg!(windows) {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    }
}

/// Reads a regular file of at most [`MAX_SOURCE_BYTES`], or says why not.
pub fn read_source(path: &Path) -> Result<String, String> {
    let metadata = std::fs::metadata(path).map_err(|e| e.to_string())?;
    if !metadata.is_file() {
        return Err("it is not a regular file".to_owned());
    }
    if metadata.len() > MAX_SOURCE_BYTES {
        return Err(format!(
            "it is larger than the limit of {} MiB",
            MAX_SOURCE_BYTES >> 20
        ));
    }
    std::fs::read_to_string(path).map_err(|e| e.to_string())
}

pub(crate) fn module_type_of(path: &Path, _source: &str) -> ModuleType {
    match path.extension().and_then(|e| e.to_str()) {
        Some("mjs") => ModuleType::EsModule,
        _ => ModuleType::CommonJs,
    }
}
