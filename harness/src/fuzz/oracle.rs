//! The judge, as fuzzing and shrinking use it: many programs, and one verdict on each.

use std::collections::BTreeMap;

use loop_litmus_generator::{Mix, Module, Script};
use loop_litmus_process::Scratch;
use loop_litmus_reference::{
    Comparison, Limits, Model, ModuleType, NoVerdict, Observation, Profile, Program, Verdict,
};

use super::examiner::Examiner;
use super::excuses::Excuses;
use crate::error::Result;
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
    pub excuses: Excuses,
    pub examiner: Option<Examiner>,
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
            excuses: Excuses::default(),
            examiner: None,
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
        self.model_under(&self.profile, program)
    }

    pub(super) fn model_under(&self, profile: &Profile, program: Program) -> Result<Model> {
        Ok(Model::new(
            program,
            profile.clone(),
            self.comparison.clone(),
        )?)
    }

    /// The examiner, if this program is one for the Node engine.
    pub fn examiner_of(&self, program: &Program) -> Option<&Examiner> {
        self.examiner.as_ref().filter(|_| Examiner::takes(program))
    }

    pub fn judge(&self, program: Program, observation: &Observation) -> Result<Verdict> {
        if let Some(examiner) = self.examiner_of(&program) {
            return Ok(examiner.judge(&program, observation));
        }
        Ok(self.model(program)?.judge(observation, &self.limits))
    }

    /// The verdict that a run counts for a generated program. Its excuse, if any, is counted too.
    pub(super) fn rule_on(&self, model: &mut Model, observation: &Observation) -> Verdict {
        let verdict = model.judge(observation, &self.limits);
        verdict
            .excuse()
            .into_iter()
            .for_each(|excuse| self.excuses.count(excuse));
        verdict
    }

    pub(super) fn model_of(&self, script: &Script) -> Result<Model> {
        self.model(self.program(script))
    }

    /// As [`Self::model_of`], where a delayed task of V8's can fall due at any time.
    pub(super) fn model_in_old_process(&self, script: &Script) -> Result<Model> {
        let mut profile = self.profile.clone();
        profile.node.is_old_process = true;
        self.model_under(&profile, self.program(script))
    }

    /// Generated programs take short cuts through the judge. Whether a user's script of the same
    /// text gets the same verdict, or only meets a limit first.
    pub(super) fn users_get_the_same(
        &self,
        script: &Script,
        observation: &Observation,
        verdict: &Verdict,
    ) -> Result<bool> {
        let mut model = self.model(Program {
            is_generated: false,
            ..self.program(script)
        })?;
        Ok(match (model.judge(observation, &self.limits), verdict) {
            (Verdict::Legal(_), Verdict::Legal(_)) | (_, Verdict::None(_)) => true,
            (Verdict::Violation(theirs), Verdict::Violation(ours)) => theirs.line == ours.line,
            (Verdict::None(NoVerdict::Inconclusive { excuse, .. }), _) => excuse.is_none(),
            _ => false,
        })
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
        let mut model = self.model_under(broken, program)?;
        Ok(model.judge(observation, &limits))
    }
}
