//! Tests of the command that need a real runtime.
//!
//! They take minutes, so they run only by a filter or with `LOOP_LITMUS_RUNTIMES` set.
//! Without its runtime a test is ignored, with the reason, unless `LOOP_LITMUS_RUNTIMES` names it.
//! `LOOP_LITMUS_INSTALLED` does the same for a program that is not to run the corpus.

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
mod apis;
mod chromium;
#[cfg(target_os = "linux")]
mod chromium_leftovers;
#[cfg(target_os = "linux")]
mod docs;
mod explanations;
#[cfg(target_os = "linux")]
mod following;
mod fuzz;
mod hard_cases;
mod hunt;
mod hunt_causes;
mod hunt_controls;
#[cfg(target_os = "linux")]
mod hunt_shaken;
mod node_actors;
mod node_doubts;
mod node_engine;
#[cfg(target_os = "linux")]
mod released;
mod replay;
mod runners;
mod runtimes;
mod shake;
#[cfg(target_os = "linux")]
mod steered;

use std::path::PathBuf;

use libtest_mimic::{Arguments, Completion, Trial};

/// A test, and the program on PATH that it needs.
pub struct Live {
    name: String,
    needs: &'static str,
    /// What `npm ci` must have installed, if anything.
    needs_file: Option<PathBuf>,
    test: Box<dyn FnOnce() + Send>,
}

/// Names a test as `#[test]` would.
pub fn needing<F: FnOnce() + Send + 'static>(needs: &'static str, test: F) -> Live {
    let name = std::any::type_name::<F>().trim_start_matches("live::");
    Live::new(name, needs, test)
}

impl Live {
    pub fn new(name: &str, needs: &'static str, test: impl FnOnce() + Send + 'static) -> Self {
        Self {
            name: name.to_owned(),
            needs,
            needs_file: None,
            test: Box::new(test),
        }
    }

    fn into_trial(self, arguments: &Arguments) -> Trial {
        let lists = ["LOOP_LITMUS_RUNTIMES", "LOOP_LITMUS_INSTALLED"];
        let required = lists
            .map(|name| std::env::var(name).unwrap_or_default())
            .join(",");
        let is_required = required.split(',').any(|name| name.trim() == self.needs);
        let missing = match self.needs_file.filter(|path| !path.exists()) {
            Some(path) => Some(path.display().to_string()),
            None => which::which(self.needs)
                .err()
                .map(|_| format!("`{}` on PATH", self.needs)),
        };
        let is_asked_for = arguments.filter.is_some() || std::env::var_os(lists[0]).is_some();
        let reason = match missing.filter(|_| !is_required) {
            Some(what) => Some(format!("there is no {what}")),
            None if is_asked_for => None,
            None => Some(format!("it is slow; name it, or set {}", lists[0])),
        };
        let is_ignored = reason.is_some();
        let run = move || {
            if let Some(reason) = reason {
                return Ok(Completion::ignored_with(reason));
            }
            (self.test)();
            Ok(Completion::Completed)
        };
        // Only a running trial can give a reason, but nextest believes only the listing.
        Trial::ignorable_test(self.name, run).with_ignored_flag(arguments.list && is_ignored)
    }
}

fn main() -> std::process::ExitCode {
    let arguments = Arguments::from_args();
    let tests = [
        #[cfg(target_os = "linux")]
        apis::tests(),
        chromium::tests(),
        #[cfg(target_os = "linux")]
        chromium_leftovers::tests(),
        #[cfg(target_os = "linux")]
        docs::tests(),
        runners::tests(),
        explanations::tests(),
        runtimes::tests(),
        #[cfg(target_os = "linux")]
        released::tests(),
        replay::tests(),
        shake::tests(),
        node_engine::tests(),
        node_actors::tests(),
        node_doubts::tests(),
        hunt::tests(),
        hunt_causes::tests(),
        hunt_controls::tests(),
        #[cfg(target_os = "linux")]
        hunt_shaken::tests(),
        #[cfg(target_os = "linux")]
        following::tests(),
        #[cfg(target_os = "linux")]
        steered::tests(),
        hard_cases::tests(),
        fuzz::tests(),
    ]
    .into_iter()
    .flatten();
    let trials = tests.map(|test| test.into_trial(&arguments)).collect();
    libtest_mimic::run(&arguments, trials).exit_code()
}
