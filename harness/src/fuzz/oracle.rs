//! The judge, as fuzzing and shrinking use it: many programs, and one verdict on each.

use std::collections::BTreeMap;

use loop_litmus_generator::{Mix, Module, Script};
use loop_litmus_reference::{
    Comparison, Limits, Model, ModuleType, Observation, Profile, Program, Verdict,
};

use crate::error::Result;
use crate::process::Scratch;
use crate::runtime;

/// Everything that the generator can write for a profile, on this system.
pub fn mix_for(profile: &Profile) -> Mix {
    let mut mix = Mix::lacking(&profile.lacks);
    if !cfg!(unix) {
        mix.lacks.push("unix");
    }
    mix
}

/// Nobody reads the stall of a generated program's legal order.
pub fn generated_limits() -> Limits {
    Limits {
        refine_stall: false,
        ..Limits::default()
    }
}

pub(super) fn module_type(script: &Script) -> ModuleType {
    match script.module() {
        Module::CommonJs => ModuleType::CommonJs,
        Module::EsModule => ModuleType::EsModule,
        Module::Classic => ModuleType::Script,
    }
}

pub struct Oracle {
    pub profile: Profile,
    pub limits: Limits,
    pub comparison: Comparison,
    /// Stays empty: it is the folder that the loop sees around a generated program.
    folder: Scratch,
    env: BTreeMap<String, String>,
}

impl Oracle {
    pub fn new(profile: &Profile, limits: Limits, comparison: Comparison) -> Result<Self> {
        let mut env = runtime::environment();
        env.retain(|name, _| name == "UV_THREADPOOL_SIZE");
        Ok(Self {
            profile: profile.clone(),
            limits,
            comparison,
            folder: Scratch::new()?,
            env,
        })
    }

    pub fn for_generated(profile: &Profile) -> Result<Self> {
        Self::new(profile, generated_limits(), Comparison::default())
    }

    /// A generated program as the loop takes it. No file is written.
    pub fn program(&self, script: &Script) -> Program {
        let name = format!("program.{}", script.module().extension());
        Program {
            path: self.folder.path().join(name),
            source: script.to_string(),
            module_type: module_type(script),
            args: Vec::new(),
            cwd: self.folder.path().to_owned(),
            env: self.env.clone(),
            runtime_args: Vec::new(),
            is_generated: true,
        }
    }

    pub fn model(&self, program: Program) -> Result<Model> {
        Ok(Model::new(
            program,
            self.profile.clone(),
            self.comparison.clone(),
        )?)
    }

    pub fn judge(&self, program: Program, observation: &Observation) -> Result<Verdict> {
        Ok(self.model(program)?.judge(observation, &self.limits))
    }

    /// The verdict of a loop with some rule broken. It only sorts outputs, so it gets less work.
    pub fn judge_under(
        &self,
        broken: &Profile,
        program: Program,
        observation: &Observation,
    ) -> Result<Verdict> {
        let limits = Limits {
            budget: self.limits.budget / 20,
            ..self.limits.clone()
        };
        let mut model = Model::new(program, broken.clone(), self.comparison.clone())?;
        Ok(model.judge(observation, &limits))
    }
}
