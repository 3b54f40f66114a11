//! Generated programs, and how the judge takes them.

use std::collections::BTreeMap;

use loop_litmus_data::{ModuleType, Profile};
use loop_litmus_generator::{Mix, Module, Script};
use loop_litmus_process::{Scratch, environment};
use loop_litmus_reference::Program;

use crate::check::Terms;
use crate::error::Result;
use crate::runtime::Staging;

/// Far apart, so that runs from neighbouring seeds share no programs.
const SEED_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A program, and the seed for which `generate` prints it.
#[derive(Clone, Debug)]
pub struct Generated {
    pub seed: u64,
    pub script: Script,
}

impl Generated {
    /// The program at a position of the run that starts from `seed`, counted from 0.
    pub fn at(position: u64, seed: u64, mix: &Mix) -> Self {
        let seed = seed.wrapping_add(position.wrapping_mul(SEED_STRIDE));
        let script = Script::from_seed(seed, mix);
        Self { seed, script }
    }
}

/// Everything that the generator can write for a profile, on this system.
pub fn mix_for(profile: &Profile) -> Mix {
    let mut mix = Mix::lacking(&profile.lacks);
    if !cfg!(unix) {
        mix.lacks.push("unix");
    }
    mix
}

/// Nobody reads the stall of a generated program's legal order.
pub fn generated_terms(profile: &Profile) -> Terms {
    let mut terms = Terms::new(profile);
    terms.limits.refine_stall = false;
    terms
}

pub(super) fn module_type(script: &Script) -> ModuleType {
    match script.module() {
        Module::CommonJs => ModuleType::CommonJs,
        Module::EsModule => ModuleType::EsModule,
        Module::Classic => ModuleType::Script,
    }
}

/// Saves a program in `folder`, to be run there.
pub(super) fn saved(folder: &Scratch, stem: &str, script: &Script) -> Result<Program> {
    let mut program = folder.program(stem, &script.to_string(), module_type(script))?;
    program.stdin = script.reads_itself().then(|| program.path.clone());
    Ok(program)
}

/// What the model sees around a generated program: an empty folder, and the size of the pool.
pub struct Stage {
    folder: Scratch,
    env: BTreeMap<String, String>,
}

impl Stage {
    pub fn new() -> Result<Self> {
        let (folder, mut env) = (Scratch::new()?, environment());
        env.retain(|name, _| name == "UV_THREADPOOL_SIZE");
        Ok(Self { folder, env })
    }

    /// No file is written.
    pub fn program(&self, script: &Script) -> Program {
        let name = format!("program.{}", script.module().extension());
        let path = self.folder.path().join(name);
        Program {
            stdin: script.reads_itself().then(|| path.clone()),
            path,
            source: script.to_string(),
            module_type: module_type(script),
            args: Vec::new(),
            cwd: self.folder.path().to_owned(),
            env: self.env.clone(),
            runtime_args: Vec::new(),
            is_generated: true,
        }
    }
}
