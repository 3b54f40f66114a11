//! Programs that run in a temporary folder of their own.

use loop_litmus_data::ModuleType;
use loop_litmus_process::{Scratch, environment};
use loop_litmus_reference::Program;

use crate::error::{Error, Result};

pub trait Staging {
    /// Saves source as a program that runs in this folder, with the usual [`environment`]. The
    /// extension leaves no runtime in doubt about the module type.
    fn program(&self, stem: &str, source: &str, module_type: ModuleType) -> Result<Program>;

    /// Leaves nothing in the folder but the file of `program`, as it was first written.
    fn reset_to(&self, program: &Program) -> Result<()>;
}

impl Staging for Scratch {
    fn program(&self, stem: &str, source: &str, module_type: ModuleType) -> Result<Program> {
        let extension = match module_type {
            ModuleType::CommonJs => "cjs",
            ModuleType::EsModule => "mjs",
            ModuleType::Script => "js",
        };
        let path = self.write(&format!("{stem}.{extension}"), source)?;
        let mut program = Program::from_source(path, source.to_owned());
        program.module_type = module_type;
        program.env = environment();
        Ok(program)
    }

    fn reset_to(&self, program: &Program) -> Result<()> {
        self.empty()?;
        let writing = format!("write {}", program.path.display());
        std::fs::write(&program.path, &program.source).map_err(Error::io(writing))
    }
}
