//! Drawn orders that Node did not print: findings against the loop, or against the steering.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use loop_litmus_generator::Script;
use loop_litmus_reference::{Observation, Order};
use loop_litmus_reports::terminal::{indent, lines};
use loop_litmus_reports::{NewFile, text};
use serde_json::{Value, json};

use crate::error::Result;
use crate::fuzz::lock;

/// Further misses are only counted.
const MOST_KEPT: u64 = 8;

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

/// How the steered programs of a run went.
#[derive(Clone, Debug, Default)]
pub struct Steered {
    pub witnessed: u64,
    pub missed: u64,
    /// Not printed, but within a known limit of the steering, so that nothing follows.
    pub unsteerable: u64,
    /// The first few, shrunk.
    pub misses: Vec<Miss>,
}

/// Collects that from all workers.
#[derive(Debug, Default)]
pub struct Misses {
    folder: Option<PathBuf>,
    witnessed: AtomicU64,
    missed: AtomicU64,
    unsteerable: AtomicU64,
    kept: Mutex<Vec<Miss>>,
}

impl Misses {
    pub fn saved_in(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            ..Self::default()
        }
    }

    pub(super) fn count_witnessed(&self) {
        self.witnessed.fetch_add(1, Relaxed);
    }

    pub(super) fn count_unsteerable(&self) {
        self.unsteerable.fetch_add(1, Relaxed);
    }

    /// Says whether this one is to be kept.
    pub(super) fn count_missed(&self) -> bool {
        self.missed.fetch_add(1, Relaxed) < MOST_KEPT
    }

    pub(super) fn keep(&self, mut miss: Miss) -> Result<()> {
        if let Some(folder) = &self.folder {
            let extension = miss.script.module().extension();
            let path = folder.join(format!("missed_{}.{extension}", miss.seed));
            let text = format!(
                "{}// Repeat this with `loop-litmus replay FILE --schedule {}`.\n",
                miss.script, miss.wanted.schedule
            );
            miss.file = Some(NewFile::create(&path, &text)?.path().to_owned());
        }
        lock(&self.kept).push(miss);
        Ok(())
    }

    pub fn so_far(&self) -> Steered {
        Steered {
            witnessed: self.witnessed.load(Relaxed),
            missed: self.missed.load(Relaxed),
            unsteerable: self.unsteerable.load(Relaxed),
            misses: lock(&self.kept).clone(),
        }
    }
}
