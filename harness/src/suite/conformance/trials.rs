//! One trial: a case on the model, or on one runtime.

use std::sync::{Arc, OnceLock};

use libtest_mimic::{Completion, Failed, Trial};
use loop_litmus_cases::Case;
use loop_litmus_data::Profile;
use loop_litmus_reports::{Cell, Gate, formats, terminal};

use crate::runtime::threads::with_large_stack;
use crate::runtime::{Runtime, RuntimeOptions, Spec};
use crate::suite::{self, Settings};

/// A runtime that is opened when a trial first needs it: nextest starts a process for each.
pub(super) struct Column {
    spec: Spec,
    is_required: bool,
    options: RuntimeOptions,
    gate: Arc<Gate>,
    opened: OnceLock<Result<Runtime, String>>,
}

impl Column {
    pub fn new(spec: Spec, is_required: bool, options: RuntimeOptions, gate: Arc<Gate>) -> Self {
        Self {
            spec,
            is_required,
            options,
            gate,
            opened: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    fn runtime(&self) -> Result<&Runtime, &String> {
        let open = || Runtime::open(&self.spec, &self.options).map_err(|e| e.to_string());
        self.opened.get_or_init(open).as_ref()
    }

    fn reason_to_ignore(&self, case: &Case, settings: &Settings) -> Option<String> {
        match self.runtime() {
            Ok(runtime) => settings.skip_reason_on(case, runtime),
            Err(missing) => (!self.is_required).then(|| missing.clone()),
        }
    }
}

/// What a runtime prints for the case must pass the gate.
pub(super) fn live(
    case: &Arc<Case>,
    column: &Arc<Column>,
    settings: &Arc<Settings>,
    is_listing: bool,
) -> Trial {
    // Only a running trial can give a reason, but nextest believes only the listing.
    let is_listed_as_ignored = is_listing && column.reason_to_ignore(case, settings).is_some();
    let name = format!("{}::{}", column.name(), case.name);
    let (case, column, settings) = (case.clone(), column.clone(), settings.clone());
    let run = move || {
        if let Some(reason) = column.reason_to_ignore(&case, &settings) {
            return Ok(Completion::ignored_with(reason));
        }
        let runtime = column.runtime()?;
        let mut result = suite::heading(&case);
        with_large_stack(|| {
            result
                .cells
                .push(suite::run_case(&case, runtime, &settings));
            let rerun = suite::rerun(&case, std::slice::from_ref(runtime), &settings);
            column.gate.decide(&mut result, &[runtime.info()], rerun);
        });
        conclude(&case, &result.cells)
    };
    Trial::ignorable_test(name, run).with_ignored_flag(is_listed_as_ignored)
}

/// The loop's orders must be those that the case lists, under every profile that it has a list for.
pub(super) fn model(case: &Arc<Case>, settings: &Arc<Settings>) -> Trial {
    let mut profiles = Profile::listed();
    profiles.retain(|profile| {
        settings.skip_reason(case, profile).is_none() && !case.expected_for(profile).is_empty()
    });
    let has_no_list = profiles.is_empty();
    let name = format!("model::{}", case.name);
    let (case, settings) = (case.clone(), settings.clone());
    let run = move || {
        if has_no_list {
            return Ok(Completion::ignored_with("there is no list to check"));
        }
        let check = |profile| suite::check_list(&case, profile, &settings).0;
        let cells: Vec<_> = with_large_stack(|| profiles.iter().map(check).collect());
        conclude(&case, &cells)
    };
    Trial::ignorable_test(name, run).with_ignored_flag(has_no_list)
}

fn conclude(case: &Case, cells: &[Cell]) -> Result<Completion, Failed> {
    let failed = cells.iter().filter(|cell| !cell.outcome().level().passes());
    let describe = |cell: &Cell| {
        let details = terminal::indent(&formats::plain_text(cell), 2);
        format!("under {} ({}):\n{details}", cell.profile, cell.module_type)
    };
    let failures: String = failed.map(describe).collect();
    if failures.is_empty() {
        return Ok(Completion::Completed);
    }
    let message = format!("{}: {}\n{failures}", case.path.display(), case.title);
    Err(message.into())
}
