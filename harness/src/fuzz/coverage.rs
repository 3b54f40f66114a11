//! Which rules a run has put to the test.
//!
//! A rule is exercised once the runtime prints a legal output that the loop with that rule
//! broken cannot print. Each try is a search, so only a sample of the outputs is tried.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use loop_litmus_reference::{Profile, Rule, Verdict};

use super::{Judged, Oracle};
use crate::error::Result;

/// The gap between samples grows by one with every this many outputs.
const OUTPUTS_A_STEP: usize = 100;
const LONGEST_GAP: usize = 128;

/// Refuting is what costs, and more so in a large program.
const MOST_CALLBACKS: usize = 16;

struct Break {
    rule: &'static Rule,
    profile: Profile,
    is_exercised: AtomicBool,
}

pub(super) struct Coverage<'a> {
    oracle: &'a Oracle,
    breaks: Vec<Break>,
    /// Cold ones are counted apart: they are few, and they alone reach the end of a process.
    outputs: [AtomicUsize; 2],
    tries: AtomicUsize,
}

impl<'a> Coverage<'a> {
    pub fn new(oracle: &'a Oracle) -> Self {
        let break_of = |rule: &'static Rule| {
            Some(Break {
                rule,
                profile: rule.broken(&oracle.profile)?,
                is_exercised: false.into(),
            })
        };
        Self {
            oracle,
            breaks: Rule::all().filter_map(break_of).collect(),
            outputs: Default::default(),
            tries: 0.into(),
        }
    }

    pub fn sample(&self, legal: &Judged) -> Result<()> {
        let script = &legal.program.script;
        if script.callbacks() > MOST_CALLBACKS {
            return Ok(());
        }
        let outputs = self.outputs[usize::from(legal.way == "cold")].fetch_add(1, Relaxed);
        if !outputs.is_multiple_of((1 + outputs / OUTPUTS_A_STEP).min(LONGEST_GAP)) {
            return Ok(());
        }
        let open: Vec<&Break> = self
            .breaks
            .iter()
            .filter(|b| !b.is_exercised.load(Relaxed))
            .collect();
        let Some(next) = open.get(self.tries.fetch_add(1, Relaxed) % open.len().max(1)) else {
            return Ok(());
        };
        let program = self.oracle.program(script);
        if let Verdict::Violation(_) =
            self.oracle
                .judge_under(&next.profile, program, &legal.observation)?
        {
            next.is_exercised.store(true, Relaxed);
        }
        Ok(())
    }

    pub fn exercised(&self) -> Vec<&'static str> {
        let exercised = self.breaks.iter().filter(|b| b.is_exercised.load(Relaxed));
        exercised.map(|b| b.rule.name).collect()
    }

    pub fn total(&self) -> usize {
        self.breaks.len()
    }
}
