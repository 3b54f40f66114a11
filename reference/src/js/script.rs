//! A compiled program under one profile: what all its executions share.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::compiler::{self, Bytecode};
use crate::{ModuleType, NoVerdict, Platform, Profile, Program, ProgramError};

/// Options of Node, Bun and Deno that decide no order, and the one that the loop follows.
const KNOWN_OPTIONS: &[&str] = &[
    "--allow-",
    "--disable-warning",
    "--enable-source-maps",
    "--experimental-modules",
    "--max-old-space-size",
    "--max-semi-space-size",
    "--no-deprecation",
    "--no-warnings",
    "--quiet",
    "--stack-trace-limit",
    "--trace-deprecation",
    "--trace-uncaught",
    "--trace-warnings",
    "--unhandled-rejections=",
    "-A",
];

pub(crate) struct Script {
    pub program: Rc<Program>,
    pub profile: Rc<Profile>,
    compiled: RefCell<FxHashMap<PathBuf, (String, Bytecode)>>,
    /// The source of each ES module that an execution imported.
    pub(super) imported: RefCell<FxHashMap<PathBuf, String>>,
}

impl Script {
    pub fn new(mut program: Program, profile: Profile) -> Result<Rc<Self>, ProgramError> {
        if profile.platform == Platform::Browser && program.module_type == ModuleType::CommonJs {
            program.module_type = ModuleType::Script;
        }
        let script = Self {
            program: Rc::new(program),
            profile: Rc::new(profile),
            compiled: RefCell::default(),
            imported: RefCell::default(),
        };
        let program = &script.program;
        if program.is_typescript() || program.module_type == ModuleType::EsModule {
            program.check_syntax()?;
        } else {
            script.compile_entry()?;
        }
        Ok(Rc::new(script))
    }

    /// The same program, not compiled again, under another profile.
    pub fn with_profile(&self, profile: Profile) -> Rc<Self> {
        let (compiled, imported) = (self.compiled.clone(), self.imported.clone());
        Rc::new(Self {
            program: Rc::clone(&self.program),
            profile: Rc::new(profile),
            compiled,
            imported,
        })
    }

    /// A tidy classic script becomes a function, so that its declarations stay out of the realm.
    pub(super) fn compile_entry(&self) -> Result<Bytecode, ProgramError> {
        let program = &self.program;
        let is_wrapped = program.tidy && program.module_type == ModuleType::Script;
        let kind = if is_wrapped {
            ModuleType::CommonJs
        } else {
            program.module_type
        };
        self.compile(&program.path, &program.source, kind)
    }

    pub(super) fn compile(
        &self,
        path: &Path,
        source: &str,
        kind: ModuleType,
    ) -> Result<Bytecode, ProgramError> {
        if let Some((_, bytecode)) = self
            .compiled
            .borrow()
            .get(path)
            .filter(|(known, _)| known == source)
        {
            return Ok(Rc::clone(bytecode));
        }
        let bytecode = compiler::script(path, source, kind)?;
        self.compiled
            .borrow_mut()
            .insert(path.to_owned(), (source.to_owned(), Rc::clone(&bytecode)));
        Ok(bytecode)
    }

    /// The entry's source, and that of every file that an execution has loaded.
    pub fn sources(&self) -> Vec<(PathBuf, String)> {
        let mut sources = self.imported.borrow().clone();
        sources.extend(
            self.compiled
                .borrow()
                .iter()
                .map(|(path, (source, _))| (path.clone(), source.clone())),
        );
        sources.remove(&self.program.path);
        [(self.program.path.clone(), self.program.source.clone())]
            .into_iter()
            .chain(sources)
            .collect()
    }

    pub(super) fn runtime_options(&self) -> impl Iterator<Item = &str> {
        let from_env = self
            .program
            .env
            .get("NODE_OPTIONS")
            .into_iter()
            .flat_map(|text| text.split_whitespace());
        from_env.chain(self.program.runtime_args.iter().map(String::as_str))
    }

    /// Why the loop cannot run this program at all, if it cannot.
    pub fn refusal(&self) -> Option<NoVerdict> {
        let (program, profile) = (&self.program, &self.profile);
        let is_unknown =
            |option: &&str| !KNOWN_OPTIONS.iter().any(|known| option.starts_with(known));
        let what = if program.is_typescript() {
            "TypeScript; compile it to JavaScript first".to_owned()
        } else if program.module_type == ModuleType::EsModule && !profile.has("esm") {
            format!("ES modules under {}", profile.name)
        } else if profile.platform == Platform::Node
            && program
                .env
                .get("UV_USE_IO_URING")
                .is_some_and(|on| on != "0")
        {
            "UV_USE_IO_URING, which takes file operations away from the pool".to_owned()
        } else {
            format!(
                "the runtime option {}",
                self.runtime_options().find(is_unknown)?
            )
        };
        Some(NoVerdict::unsupported(what))
    }
}
