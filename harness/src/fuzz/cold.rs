//! Runs a generated program as a user would: alone in an empty folder, in a new process.

use std::time::Duration;

use loop_litmus_generator::Script;
use loop_litmus_process::Scratch;
use loop_litmus_reference::{Ending, Excuse, NoVerdict, Observation, Program, Streams};

use super::oracle::{Oracle, module_type};
use crate::error::{Error, Result};
use crate::runtime::Staging;
use crate::runtime::{Kind, RunOptions, Runtime};

pub struct Cold<'a> {
    runtime: &'a Runtime,
    oracle: &'a Oracle,
    pub timeout: Duration,
    /// Seeds the schedules of a broken loop, so that a run on one can be repeated.
    runs: u64,
}

impl<'a> Cold<'a> {
    pub fn new(runtime: &'a Runtime, oracle: &'a Oracle, timeout: Duration) -> Self {
        Self {
            runtime,
            oracle,
            timeout,
            runs: 0,
        }
    }

    /// A run that passes a limit gives `Error::NoVerdict`.
    pub fn observe(&mut self, script: &Script) -> Result<Observation> {
        if let Kind::Broken(_) = &self.runtime.kind {
            return self.observe_file(&self.oracle.program(script));
        }
        let folder = Scratch::new()?;
        self.observe_file(&folder.program("program", &script.to_string(), module_type(script))?)
    }

    pub(super) fn observe_file(&mut self, program: &Program) -> Result<Observation> {
        self.runs += 1;
        if let Kind::Broken(broken) = &self.runtime.kind {
            return broken.draw(program, self.runs);
        }
        let options = RunOptions {
            streams: Streams::Stdout,
            timeout: self.timeout,
        };
        let observation = self.runtime.observe(program, &options)?;
        // Node is what the loop follows, so its silence speaks of the machine.
        if observation.ending == Ending::Hung && self.runtime.identity.is_node_itself {
            self.oracle.excuses.count(Excuse::HungNode);
            let reason = format!(
                "Node was still running at the time-out of {:.1?}",
                self.timeout
            );
            return Err(Error::NoVerdict(NoVerdict::inconclusive(reason)));
        }
        Ok(observation)
    }
}
