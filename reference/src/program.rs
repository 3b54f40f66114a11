//! A program to run or judge, and the setting that it runs in.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_litmus_data::{ModuleType, ProgramError, read_source};
use serde::Deserialize;

use crate::syntax;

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
    /// The file that is its standard input, which is else empty.
    pub stdin: Option<PathBuf>,
    /// Options for the runtime. Those that the loop does not know make the program unsupported.
    pub runtime_args: Vec<String>,
    /// A promise that the program changes no global and no built-in prototype, and gives no two
    /// writes the same callback. It lets executions share an engine. The generator keeps it.
    pub is_generated: bool,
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
            stdin: None,
            runtime_args: Vec::new(),
            is_generated: false,
        }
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

/// By extension, then by the nearest `package.json`, then by its syntax.
pub(crate) fn module_type_of(path: &Path, source: &str) -> ModuleType {
    let declared = match path.extension().and_then(|e| e.to_str()) {
        Some("mjs" | "mts") => Some(ModuleType::EsModule),
        Some("cjs" | "cts") => Some(ModuleType::CommonJs),
        _ => package_type(path),
    };
    declared.unwrap_or_else(|| {
        if syntax::is_module(path, source) {
            ModuleType::EsModule
        } else {
            ModuleType::CommonJs
        }
    })
}

fn package_type(path: &Path) -> Option<ModuleType> {
    let mut folders = path.ancestors().skip(1);
    let text = folders.find_map(|folder| read_source(&folder.join("package.json")).ok())?;
    let package: serde_json::Value =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    ModuleType::deserialize(package.get("type")?)
        .ok()
        .filter(|declared| *declared != ModuleType::Script)
}
