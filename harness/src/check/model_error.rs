//! What is done when Node prints an order that the model refused.

use std::hash::{DefaultHasher, Hash, Hasher};

use loop_litmus_data::Order;
use loop_litmus_reports::{Cell, NewFile};
use serde::Serialize;

use super::Judge;

/// Set in this project's own CI, where such an error must not pass.
const DENY: &str = "LOOP_LITMUS_DENY_MODEL_ERRORS";

#[derive(Clone, Debug, Serialize)]
pub struct ModelError {
    pub source: String,
    /// Says under which schedule, and where the input was saved.
    pub note: String,
    /// Whether the environment makes it an error of the run.
    pub denied: bool,
}

impl ModelError {
    /// Saves the input for a bug report.
    pub fn save(judge: &Judge, order: &Order) -> Self {
        let program = judge.program();
        let input = serde_json::json!({
            "version": 1,
            "profile": judge.profile().name,
            "module_type": program.module_type,
            "source": program.source,
            "order": order,
        })
        .to_string();
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let name = format!("loop-litmus-model-error-{:016x}.json", hasher.finish());
        let saved = match NewFile::create(&std::env::temp_dir().join(name), &input) {
            Ok(file) => format!("please report it, with {}", file.path().display()),
            Err(error) => format!("please report it ({error})"),
        };
        Self {
            source: program.source.clone(),
            note: format!(
                "the model was wrong: it refused an order that Node prints under {}; {saved}",
                order.schedule
            ),
            denied: std::env::var_os(DENY).is_some(),
        }
    }

    pub fn show_in(&self, cell: &mut Cell) {
        if self.denied {
            cell.error.get_or_insert_with(|| self.note.clone());
        } else {
            cell.note(self.note.clone());
        }
    }
}
