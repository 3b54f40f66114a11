//! From a program and a runtime to judged results. `check`, `test` and the trials all come here.

pub mod explain;
mod judge;
mod live;
mod model_errors;
mod remarks;
mod shrink;
mod stored;

pub use judge::Judge;
pub use live::{Plan, run_and_judge};
pub(crate) use model_errors::report as report_model_error;
pub use remarks::add_remarks;
pub use shrink::NodeShrinker;
pub use stored::Stored;

use loop_litmus_data::{Ending, EngineName, NoVerdict};
use loop_litmus_reports::Output;

/// Stands for the outputs of a program that could not be observed at all.
pub fn unobserved(why: &NoVerdict) -> Output {
    Output {
        lines: Vec::new(),
        ending: Ending::Unknown,
        count: 0,
        engine: EngineName::Model,
        excuse: None,
        ruling: why.into(),
    }
}

fn inconclusive(reason: impl Into<String>) -> NoVerdict {
    NoVerdict::inconclusive(reason)
}
