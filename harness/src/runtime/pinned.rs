//! Makes a runtime take a file for the module type that was judged.
//!
//! Runtimes guess differently about a `.js` file, and none can be told in every case. One that
//! would guess wrong runs a copy whose extension leaves no doubt. A file in UTF-16, which Node cannot
//! read, runs as a copy too.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use loop_litmus_data::ModuleType;
use loop_litmus_process::{Scratch, ScratchFile};
use loop_litmus_reference::Program;
use regex::Regex;

use super::{External, Family, Identity, Style};
use crate::error::Result;

/// The first versions of Node that look for module syntax in a `.js` file.
const DETECTS_MODULES: [(u32, u32); 2] = [(20, 19), (22, 7)];

/// A program that runs from a temporary copy.
pub(super) struct Pinned {
    pub program: Program,
    _copy: ScratchFile,
    _folder: Scratch,
}

impl Pinned {
    /// Gives `None` if the runtime can run the file as it is.
    pub fn new(program: &Program, runtime: &External, identity: &Identity) -> Result<Option<Self>> {
        let extension = match program.module_type {
            ModuleType::CommonJs => "cjs",
            ModuleType::EsModule => "mjs",
            ModuleType::Script => return Ok(None),
        };
        let is_pinned = program.path.extension().is_some_and(|e| e == extension);
        let is_understood = is_pinned || !may_guess_wrong(program, runtime, identity);
        if is_understood && !is_utf16(&program.path) {
            return Ok(None);
        }
        let folder = Scratch::new()?;
        let copy_in = |parent: &Path| ScratchFile::new(parent, extension, &program.source);
        // The user's folder is left alone unless the program may look for things in it.
        let copy = match program.path.parent() {
            Some(parent) if may_use_own_place(&program.source) => copy_in(parent)?,
            _ => copy_in(folder.path())?,
        };
        Ok(Some(Self {
            program: Program {
                path: copy.path().to_owned(),
                ..program.clone()
            },
            _copy: copy,
            _folder: folder,
        }))
    }

    /// The text as the original would have printed it.
    pub fn as_original(&self, text: &str, original: &Program) -> String {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let (copy, original) = (&self.program.path, &original.path);
        text.replace(&*copy.to_string_lossy(), &original.to_string_lossy())
            .replace(&name(copy), &name(original))
    }
}

fn is_utf16(path: &Path) -> bool {
    let mut start = [0; 2];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    // Two bytes are too few for UTF-8's mark.
    read.is_ok() && encoding_rs::Encoding::for_bom(&start).is_some()
}

fn may_guess_wrong(program: &Program, runtime: &External, identity: &Identity) -> bool {
    static CALLS_REQUIRE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^/*'`\n]*\brequire\(").expect("the pattern is valid"));
    let is_js = program.path.extension().is_some_and(|e| e == "js");
    match (identity.family, program.module_type) {
        // Bun takes a file for a module unless it uses something of CommonJS.
        (Family::Bun, ModuleType::CommonJs) => !CALLS_REQUIRE.is_match(&program.source),
        // Deno's option for this works on `.js` alone, and is not added to a `cmd:` line.
        (Family::Deno, ModuleType::CommonJs) => !is_js || matches!(runtime.style, Style::Words(_)),
        (Family::Node, ModuleType::EsModule) => {
            let [backported, first] = DETECTS_MODULES;
            identity.node_release().is_some_and(|release| {
                release < first && !(release.0 == backported.0 && release >= backported)
            })
        }
        _ => false,
    }
}

pub(crate) fn may_use_own_place(source: &str) -> bool {
    ["import", "require", "__dirname", "__filename"]
        .iter()
        .any(|word| source.contains(word))
}
