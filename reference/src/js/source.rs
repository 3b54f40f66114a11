//! One file of a program, parsed no more often than it must be.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loop_litmus_data::{ModuleType, NoVerdict, Profile, Site};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Care;
use super::compiler::{self, Bytecode};
use crate::ProgramError;
use crate::program::module_type_of;
use crate::syntax::{self, Fault, Uses};

pub(crate) struct Source {
    pub path: PathBuf,
    pub(super) written: String,
    for_engine: Result<String, Fault>,
    /// Whether its statements report features as they run.
    pub(super) is_marked: bool,
    /// The members that it defines.
    pub(super) members: FxHashSet<String>,
    module_type: OnceCell<ModuleType>,
    uses: OnceCell<Uses>,
    bytecode: OnceCell<Bytecode>,
    names_taken: RefCell<FxHashMap<String, Option<Vec<String>>>>,
}

impl Source {
    pub(super) fn new(path: &Path, written: &str, care: &Care, profile: &Profile) -> Self {
        let mut source = Self {
            path: path.to_owned(),
            written: written.to_owned(),
            for_engine: syntax::for_engine(path, written),
            is_marked: false,
            members: FxHashSet::default(),
            module_type: OnceCell::new(),
            uses: OnceCell::new(),
            bytecode: OnceCell::new(),
            names_taken: RefCell::default(),
        };
        if let (Ok(text), true) = (&mut source.for_engine, care.distrusts_source) {
            source.uses = Uses::of(path, text).into();
            let marked = syntax::marked(path, text, &|feature| care.watches(feature, profile));
            (source.is_marked, source.members) = (marked.text.is_some(), marked.members);
            if let Some(marked) = marked.text {
                *text = marked;
            }
        }
        source
    }

    pub fn site(&self, line: u32) -> Site {
        let file = self.path.to_string_lossy().into_owned();
        Site { file, line }
    }

    pub fn uses(&self) -> &Uses {
        self.uses
            .get_or_init(|| Uses::of(&self.path, self.text().unwrap_or_default()))
    }

    pub(super) fn module_type(&self) -> ModuleType {
        *self
            .module_type
            .get_or_init(|| module_type_of(&self.path, &self.written))
    }

    /// What the engine is given. That is nothing, if there is a [`refusal`](Self::refusal).
    pub(super) fn text(&self) -> Result<&str, ProgramError> {
        match &self.for_engine {
            Ok(text) => Ok(text),
            Err(Fault::Unsupported { .. }) => Ok(""),
            Err(Fault::Syntax { message, offset }) => {
                let (line, column) = self.place(*offset);
                Err(ProgramError::Syntax {
                    path: self.path.clone(),
                    line,
                    column,
                    message: message.clone(),
                })
            }
        }
    }

    pub(super) fn compile(&self, kind: ModuleType) -> Result<Bytecode, ProgramError> {
        if let Some(bytecode) = self.bytecode.get() {
            return Ok(Rc::clone(bytecode));
        }
        let bytecode = compiler::script(&self.path, self.text()?, kind)?;
        Ok(Rc::clone(self.bytecode.get_or_init(|| bytecode)))
    }

    pub(super) fn names_taken(&self, specifier: &str) -> Option<Vec<String>> {
        let find = || syntax::names_taken(&self.path, self.text().ok()?, specifier);
        let mut known = self.names_taken.borrow_mut();
        known
            .entry(specifier.to_owned())
            .or_insert_with(find)
            .clone()
    }

    /// Why the file would not run as our engine runs it, if it would not.
    pub(super) fn refusal(&self, profile: &Profile) -> Option<NoVerdict> {
        let (what, line) = match (&self.for_engine, profile.node_major()) {
            (Err(Fault::Unsupported { what, offset }), _) => {
                ((*what).to_owned(), self.place(*offset).0)
            }
            _ if syntax::is_typescript(&self.path) && !profile.has("typescript") => {
                (format!("TypeScript under {}", profile.name), 1)
            }
            (_, Some(major)) => {
                let newer = self
                    .uses()
                    .newer_syntax
                    .iter()
                    .find(|it| it.since > major)?;
                (
                    format!(
                        "{}, which is a syntax error before Node {}",
                        newer.what, newer.since
                    ),
                    newer.line,
                )
            }
            (_, None) => return None,
        };
        let site = Some(self.site(line));
        Some(NoVerdict::unsupported_at(what, site))
    }

    fn place(&self, offset: u32) -> (u32, u32) {
        let text = self.written.trim_start_matches('\u{feff}');
        let before = text.get(..offset as usize).unwrap_or(text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        (
            before.matches('\n').count() as u32 + 1,
            line.chars().count() as u32 + 1,
        )
    }
}
