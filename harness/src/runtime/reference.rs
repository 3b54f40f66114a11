//! The model as a runtime: the real one, and a deliberately wrong one.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::Instant;

use loop_litmus_data::{Comparison, Ending, Observation, Profile, Rule, Stream, Streams};
use loop_litmus_process::{Captured, MAX_OUTPUT_BYTES};
use loop_litmus_reference::{Model, Program};
use loop_litmus_steer::shake::Pauses;

use super::{Run, RunOptions};
use crate::error::{Error, Result};

/// Runs a program on the model, in the real world and in this process.
pub(super) fn run(program: &Program, profile: &Profile, options: &RunOptions) -> Result<Captured> {
    let texts = Rc::new(RefCell::new([String::new(), String::new()]));
    let keeps_stderr_apart = options.streams == Streams::Stdout;
    let write = {
        let texts = Rc::clone(&texts);
        move |stream, text: &str| {
            let index = usize::from(keeps_stderr_apart && stream == Stream::Stderr);
            let kept = &mut texts.borrow_mut()[index];
            if kept.len() as u64 <= MAX_OUTPUT_BYTES {
                kept.push_str(text);
            }
        }
    };
    let started = Instant::now();
    let timeout = Some(options.timeout);
    let code = loop_litmus_reference::run(program, profile, timeout, write)??;
    let elapsed = started.elapsed();
    let [output, stderr] = texts.take();
    loop_litmus_process::check_output_size(output.len().max(stderr.len()) as u64)?;
    Ok(Captured {
        output,
        stderr,
        ending: Ending::Exited(code),
        elapsed,
    })
}

/// A loop with one rule broken, which the corpus, the gate and the fuzzer must catch.
#[derive(Debug)]
pub struct Broken {
    pub rule: &'static Rule,
    pub profile: Profile,
}

impl Broken {
    pub(super) fn new(rule: &'static Rule, profile: &Profile) -> Result<Self> {
        let profile = rule.broken(profile).ok_or_else(|| {
            Error::message(format!(
                "rule `{}` has no break under {}",
                rule.name, profile.name
            ))
        })?;
        Ok(Self { rule, profile })
    }

    /// What it prints under the schedule drawn from `seed`.
    pub fn draw(&self, program: &Program, seed: u64) -> Result<Observation> {
        let mut model = Model::new(program.clone(), self.profile.clone(), Comparison::default())?;
        let order = model.draw(seed)?;
        // A real runtime prints some number where an order has this mark.
        let text = order.lines.join("\n").replace("<n>", "0");
        let ending = Ending::Exited(order.exit_code);
        Ok(Observation::from_text(&text, ending, Streams::Merged))
    }

    pub(super) fn run(&self, program: &Program) -> Result<Run> {
        let fresh_seed = RandomState::new().hash_one(());
        Ok(Run {
            observation: self.draw(program, fresh_seed)?,
            stderr: String::new(),
            pauses: Pauses::default(),
        })
    }
}
