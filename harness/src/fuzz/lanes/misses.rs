//! Drawn orders that Node did not print: findings against the loop, or against the steering.

use std::path::{Path, PathBuf};

use loop_litmus_data::{Observation, Order};
use loop_litmus_generator::Script;
use loop_litmus_reports::terminal::{indent, lines};
use loop_litmus_reports::{NewFile, text};
use serde_json::{Value, json};

use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Miss {
    /// Of the program that `script` was shrunk from.
    pub seed: u64,
    pub script: Script,
    pub wanted: Order,
    pub printed: Observation,
    /// Whether a new process missed too. If not, the warm process or chance had a part in it.
    pub repeats_cold: bool,
    pub file: Option<PathBuf>,
}

impl Miss {
    pub(super) fn save_in(&mut self, folder: &Path) -> Result<()> {
        let extension = self.script.module().extension();
        let path = folder.join(format!("missed_{}.{extension}", self.seed));
        let text = format!(
            "{}// Repeat this with `loop-litmus replay FILE --schedule {}`.\n",
            self.script, self.wanted.schedule
        );
        self.file = Some(NewFile::create(&path, &text)?.path().to_owned());
        Ok(())
    }

    /// All but the script itself.
    pub fn describe(&self) -> String {
        let Self {
            wanted, printed, ..
        } = self;
        let cold = if self.repeats_cold {
            "Nor did a new process"
        } else {
            "A new process did"
        };
        format!(
            "Node did not print the order of schedule {}. {cold}.\n\
             wanted, with exit code {}:\n{}printed, with {}:\n{}",
            wanted.schedule,
            wanted.exit_code,
            indent(&lines(&wanted.lines), 2),
            text::ending(&printed.ending),
            indent(&lines(&printed.lines), 2),
        )
    }

    pub fn json(&self) -> Value {
        json!({
            "seed": self.seed.to_string(),
            "source": self.script.to_string(),
            "file": self.file.as_ref().map(|file| file.display().to_string()),
            "wanted": {
                "schedule": self.wanted.schedule,
                "lines": self.wanted.lines,
                "exit_code": self.wanted.exit_code,
            },
            "printed": self.printed.lines,
            "ending": self.printed.ending,
            "repeats_cold": self.repeats_cold,
        })
    }
}

/// How the drawn orders of a run fared.
#[derive(Clone, Debug, Default)]
pub struct Draws {
    pub witnessed: u64,
    pub missed: u64,
    /// Not printed, but within a known limit of the steering, so that nothing follows.
    pub unsteerable: u64,
    /// The first few, shrunk.
    pub misses: Vec<Miss>,
}
