//! Runs variants of a program, and says which still show its violation.

use loop_litmus_data::{Ending, Observation};
use loop_litmus_generator::Script;
use loop_litmus_steer::shake::{Pauses, Plan, Shaken};

use crate::check::Judge;
use crate::check::sighting::{Aim, Rate, Sighting};
use crate::error::{Error, Result};
use crate::fuzz::{Cold, Rig, Warm};

/// How a program is run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// Warm where that is safe, which is many times as fast.
    Quick,
    Cold,
    Shaken(Pauses),
}

/// A program, and what it did.
#[derive(Clone)]
pub(super) struct Evidence {
    pub script: Script,
    pub sighting: Sighting,
    pub way: Way,
}

pub(super) struct Trials<'a> {
    pub rig: &'a Rig<'a>,
    pub aim: Aim,
    pub warm: Warm<'a>,
    pub cold: Cold<'a>,
    /// A shared process cannot show how a program ends.
    ends_well: bool,
    /// Of the program that was tried last. To confirm one asks the same question many times.
    judge: Option<(Script, Judge)>,
}

impl<'a> Trials<'a> {
    /// They look for the symptom of this sighting.
    pub fn new(rig: &'a Rig, warm: Warm<'a>, sighting: &Sighting) -> Self {
        Self {
            rig,
            aim: Aim::Symptom(sighting.symptom()),
            warm,
            cold: rig.cold(),
            ends_well: sighting.observation.ending == Ending::Exited(0),
            judge: None,
        }
    }

    pub fn runs_warm(&self, script: &Script) -> bool {
        self.ends_well && Warm::is_safe(self.rig.runtime, script)
    }

    pub fn attempt(&mut self, script: &Script, way: &Way) -> Result<Option<Sighting>> {
        let run = match way {
            Way::Shaken(pauses) => return Ok(self.shake(script, Plan::At(pauses.clone()))?.0),
            Way::Quick if self.runs_warm(script) => match self.warm.observe(&[script])?.pop() {
                Some(Some(seen)) => Ok(seen),
                _ => return Ok(None),
            },
            Way::Quick | Way::Cold => self.cold.observe(script),
        };
        self.sighting(script, run)
    }

    /// The first of so many attempts that shows it.
    pub fn evidence(&mut self, script: &Script, way: &Way, tries: u32) -> Result<Option<Evidence>> {
        let sighting = (0..tries).find_map(|_| self.attempt(script, way).transpose());
        Ok(sighting.transpose()?.map(|sighting| Evidence {
            script: script.clone(),
            sighting,
            way: way.clone(),
        }))
    }

    pub fn measure(&mut self, script: &Script, way: &Way) -> Result<(Rate, Option<Sighting>)> {
        Rate::measure(|| self.attempt(script, way))
    }

    pub fn shake(&mut self, script: &Script, plan: Plan) -> Result<(Option<Sighting>, Shaken)> {
        match self.cold.shake(script, plan) {
            Ok((seen, shaken)) => Ok((self.sighting(script, Ok(seen))?, shaken)),
            Err(Error::NoVerdict(_)) => Ok((None, Shaken::default())),
            Err(error) => Err(error),
        }
    }

    fn sighting(&mut self, script: &Script, run: Result<Observation>) -> Result<Option<Sighting>> {
        let latest = match self.judge.take().filter(|latest| latest.0 == *script) {
            Some(latest) => latest,
            None => (script.clone(), self.rig.judge(script)?),
        };
        self.aim.sighting(&mut self.judge.insert(latest).1, run)
    }
}
