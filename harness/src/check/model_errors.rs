//! What is done when Node prints an order that the model refused.

use std::hash::{DefaultHasher, Hash, Hasher};

use loop_litmus_data::Order;
use loop_litmus_reference::Program;
use loop_litmus_reports::{Cell, NewFile};

/// Set in this project's own CI, where such an error must not pass.
const DENY: &str = "LOOP_LITMUS_DENY_MODEL_ERRORS";

/// Saves the input for a bug report, and says so in the cell.
pub fn report(cell: &mut Cell, program: &Program, order: &Order) {
    let input = serde_json::json!({
        "version": 1,
        "profile": cell.profile,
        "module_type": program.module_type,
        "source": program.source,
        "order": order,
    })
    .to_string();
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    let name = format!("loop-litmus-model-error-{:016x}.json", hasher.finish());
    let path = std::env::temp_dir().join(name);
    let saved = match NewFile::create(&path, &input) {
        Ok(file) => format!("please report it, with {}", file.path().display()),
        Err(error) => format!("please report it ({error})"),
    };
    let note = format!(
        "the model was wrong: it refused an order that Node prints under {}; {saved}",
        order.schedule
    );
    if std::env::var_os(DENY).is_some() {
        cell.error = Some(note);
    } else if !cell.notes.contains(&note) {
        cell.notes.push(note);
    }
}
