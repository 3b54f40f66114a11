//! A runtime, set up to run generated programs and to have them judged.

use std::time::Duration;

use loop_litmus_data::{Limits, Observation};
use loop_litmus_generator::{Mix, Script};
use loop_litmus_process::{Scratch, environment};
use loop_litmus_reference::Program;
use loop_litmus_steer::shake::{Plan, Shaken};

use super::Warm;
use super::deadline::Deadline;
use super::generated::{Stage, generated_terms, saved};
use crate::check::{Judge, Sampler, Terms};
use crate::engine::{EngineChoice, Engines};
use crate::error::Result;
use crate::runtime::{Kind, Runtime};

const SEARCH_TIME: Duration = Duration::from_secs(10);
/// For the findings that the deadline cuts short.
const TIME_TO_DIAGNOSE: Duration = Duration::from_secs(1);

pub struct Rig<'a> {
    pub runtime: &'a Runtime,
    pub terms: Terms,
    /// Whether the mix has programs for the Node engine.
    pub has_apis: bool,
    /// For one run in a new process.
    pub timeout: Duration,
    /// Whether runs may be paused at their system calls.
    pub shakes: bool,
    pub(super) deadline: Deadline,
    stage: Stage,
}

impl<'a> Rig<'a> {
    pub fn new(
        runtime: &'a Runtime,
        mix: &Mix,
        engines: &Engines,
        timeout: Duration,
    ) -> Result<Self> {
        let limits = generated_terms(&runtime.profile).limits;
        Ok(Self {
            runtime,
            terms: Terms::for_runtime(runtime, &limits, engines),
            has_apis: !mix.apis.is_empty(),
            timeout,
            shakes: false,
            deadline: Deadline::default(),
            stage: Stage::new()?,
        })
    }

    /// No run and no search goes on much past it.
    pub(super) fn set_deadline(&mut self, deadline: Deadline) {
        self.deadline = deadline;
        self.terms.limits.deadline = deadline.after(TIME_TO_DIAGNOSE);
    }

    /// Whether it is worth many runs to make a rare violation come.
    pub(super) fn can_force(&self) -> bool {
        self.runtime.can_be_shaken() && !self.has_apis
    }

    pub fn judge(&self, script: &Script) -> Result<Judge> {
        if !(self.has_apis && script.has_apis()) {
            return self.judge_under(&self.terms, script);
        }
        let mut terms = self.terms.by(EngineChoice::Node);
        terms.has_virtual_clock = false;
        terms.limits = Limits {
            timeout: SEARCH_TIME,
            deadline: terms.limits.deadline,
            ..Limits::default()
        };
        Judge::new(self.program_for_node(script), &terms)
    }

    pub fn judge_under(&self, terms: &Terms, script: &Script) -> Result<Judge> {
        Judge::new(self.stage.program(script), terms)
    }

    /// A judge that puts a violation to real Node. The loop with a rule broken is wrong by design.
    pub fn cross_examining_judge(&self, script: &Script) -> Result<Judge> {
        let terms = Terms {
            cross_examines: !matches!(self.runtime.kind, Kind::Broken(_)),
            ..self.terms.clone()
        };
        Judge::new(self.program_for_node(script), &terms)
    }

    /// A judge for a process in which a delayed task of V8's can fall due at any time.
    pub fn judge_in_old_process(&self, script: &Script) -> Result<Judge> {
        let mut terms = self.terms.clone();
        terms.profile.node.is_old_process = true;
        self.judge_under(&terms, script)
    }

    /// A judge that takes none of the short cuts for generated programs.
    pub fn judge_as_users_script(&self, script: &Script) -> Result<Judge> {
        let mut program = self.stage.program(script);
        program.is_generated = false;
        Judge::new(program, &self.terms)
    }

    fn program_for_node(&self, script: &Script) -> Program {
        Program {
            env: environment(),
            ..self.stage.program(script)
        }
    }

    pub fn warm(&self) -> Warm<'a> {
        Warm::new(self.runtime).until(self.deadline)
    }

    pub fn cold(&self) -> Cold<'_> {
        Cold {
            rig: self,
            timeout: self.timeout,
            runs: 0,
        }
    }
}

/// Runs programs as a user would: alone in an empty folder, in a new process or a new frame.
pub struct Cold<'a> {
    rig: &'a Rig<'a>,
    pub timeout: Duration,
    /// Seeds the schedules of a broken loop, so that a run on one can be repeated.
    runs: u64,
}

impl Cold<'_> {
    /// In all, in one run: longer than a generated program takes.
    pub(super) const MOST_PAUSE_MS: u32 = 40;

    /// A run that passes a limit gives `Error::NoVerdict`.
    pub fn observe(&mut self, script: &Script) -> Result<Observation> {
        match &self.rig.runtime.kind {
            Kind::Broken(_) => self.observe_file(&self.rig.stage.program(script)),
            Kind::Chromium(browser) => (self.rig.deadline).limit(self.timeout, |timeout| {
                browser.observe(self.rig.judge(script)?.model()?, timeout)
            }),
            _ => {
                let folder = Scratch::new()?;
                self.observe_file(&saved(&folder, "program", script)?)
            }
        }
    }

    pub(super) fn shake(&self, script: &Script, plan: Plan) -> Result<(Observation, Shaken)> {
        let folder = Scratch::new()?;
        let program = saved(&folder, "program", script)?;
        self.rig.deadline.limit(self.timeout, |timeout| {
            let sampler = Sampler::new(self.rig.runtime, &program, timeout);
            let (run, shaken) = sampler.shaken(plan)?;
            let hung = sampler.hung_node(&run.observation);
            hung.map_or(Ok((run.observation, shaken)), |why| Err(why.into()))
        })
    }

    pub(super) fn observe_file(&mut self, program: &Program) -> Result<Observation> {
        self.runs += 1;
        let runtime = self.rig.runtime;
        (self.rig.deadline).limit(self.timeout, |timeout| match &runtime.kind {
            Kind::Broken(broken) => broken.draw(program, self.runs),
            _ => Sampler::new(runtime, program, timeout).observe(),
        })
    }
}
