//! A compiled program under one profile: what all its executions share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loop_litmus_data::{ModuleType, NoVerdict, Platform, Profile, Site};

use super::compiler::{self, Bytecode};
use super::{Care, Source};
use crate::{Program, ProgramError};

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
    pub care: Care,
    pub entry: Rc<Source>,
    /// Every other file that an execution has loaded.
    loaded: RefCell<BTreeMap<PathBuf, Rc<Source>>>,
}

impl Script {
    pub fn new(program: Program, profile: Profile) -> Result<Rc<Self>, ProgramError> {
        let care = Care::of(&program);
        Self::with_care(program, profile, care)
    }

    pub fn with_care(
        mut program: Program,
        profile: Profile,
        care: Care,
    ) -> Result<Rc<Self>, ProgramError> {
        if profile.platform == Platform::Browser && program.module_type == ModuleType::CommonJs {
            program.module_type = ModuleType::Script;
        }
        let script = Self {
            entry: Rc::new(Source::new(&program.path, &program.source, &care, &profile)),
            care,
            program: Rc::new(program),
            profile: Rc::new(profile),
            loaded: RefCell::default(),
        };
        if script.program.module_type == ModuleType::EsModule {
            // Each execution parses a module anew, and a generated one has no error to report.
            if script.care.distrusts_source {
                compiler::check_module(&script.entry.path, script.entry.text()?)?;
            }
        } else {
            script.compile_entry()?;
        }
        Ok(Rc::new(script))
    }

    /// The same program, not compiled again, under another profile.
    pub fn with_profile(&self, profile: Profile) -> Rc<Self> {
        Rc::new(Self {
            program: Rc::clone(&self.program),
            profile: Rc::new(profile),
            care: self.care.clone(),
            entry: Rc::clone(&self.entry),
            loaded: self.loaded.clone(),
        })
    }

    /// A generated classic script becomes a function, so that its declarations stay out of the realm.
    pub(super) fn compile_entry(&self) -> Result<Bytecode, ProgramError> {
        self.entry.compile(match self.program.module_type {
            ModuleType::Script if !self.care.needs_own_engine => ModuleType::CommonJs,
            kind => kind,
        })
    }

    /// The file with this text, which the program may have written itself.
    pub(super) fn source(&self, path: &Path, text: &str) -> Rc<Source> {
        let mut loaded = self.loaded.borrow_mut();
        let known = loaded
            .get(path)
            .or((path == self.entry.path).then_some(&self.entry));
        if let Some(known) = known.filter(|known| known.written == text) {
            return Rc::clone(known);
        }
        let source = Rc::new(Source::new(path, text, &self.care, &self.profile));
        loaded.insert(path.to_owned(), Rc::clone(&source));
        source
    }

    /// Whether the entry's body runs as a microtask. Ask once its imports have been loaded.
    pub(super) fn body_is_microtask(&self) -> bool {
        let awaits = || self.sources().iter().any(|it| it.uses().awaits_at_top);
        self.program.module_type == ModuleType::EsModule
            && (!self.profile.node.module_without_await_is_script || awaits())
    }

    /// Whether the clock that was read at `site` can steer nothing.
    pub fn only_prints_clock(&self, site: Option<&Site>) -> bool {
        let is_read_here = |source: &Rc<Source>| {
            let mut lines = source.uses().printed_clocks.iter().flatten();
            lines.any(|line| Some(&source.site(*line)) == site)
        };
        let sources = self.sources();
        sources.iter().all(|it| it.uses().printed_clocks.is_some())
            && sources.iter().any(is_read_here)
    }

    /// Whether a feature is a member, such as `.push`, of a name that one of the files defines.
    pub(super) fn defines_member(&self, feature: &str) -> bool {
        let is_defined = |name| self.sources().iter().any(|it| it.members.contains(name));
        feature.strip_prefix('.').is_some_and(is_defined)
    }

    /// The entry, and then every file that an execution has loaded.
    pub fn sources(&self) -> Vec<Rc<Source>> {
        let loaded = self.loaded.borrow();
        [&self.entry]
            .into_iter()
            .chain(loaded.values())
            .cloned()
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
        // The generator writes only what its profile has, so its programs need no second parse.
        if self.care.distrusts_source
            && let Some(refusal) = self.entry.refusal(profile)
        {
            return Some(refusal);
        }
        let what = if program.module_type == ModuleType::EsModule && !profile.has("esm") {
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
