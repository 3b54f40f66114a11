//! The flags that `test` and `fuzz` share for CI: a baseline, a policy and a report.

use std::path::{Path, PathBuf};

use loop_litmus_reports::formats::{self, github};
use loop_litmus_reports::text::counted;
use loop_litmus_reports::{Baseline, Gate, Policy, Report, Update};

use super::args::{JsonArgs, ProfileArgs, RuntimeArgs};
use super::output;
use crate::error::Result;
use crate::runtime::Runtime;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Gate and reports")]
pub struct GateArgs {
    /// Write report.json, junit.xml, summary.md and index.html to this folder
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    /// Pass the known failures that this file lists, and fail on any change to them
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Make the baseline agree with this run; it is created if it is missing
    #[arg(long, requires = "baseline")]
    pub update_baseline: bool,
    /// Fail only on documented rules; a break of how Node is built is a warning
    #[arg(long)]
    pub documented_only: bool,
}

impl GateArgs {
    /// Reads the baseline, and tries it and the report's folder, so that neither fails after a
    /// long run. An earlier report is removed.
    pub fn open(&self) -> Result<Gate> {
        if let Some(folder) = &self.report {
            formats::clear(folder)?;
        }
        let load = |path: &Path| {
            if self.update_baseline {
                Baseline::load_or_empty(path)
            } else {
                Baseline::load(path)
            }
        };
        let baseline = self.baseline.as_deref().map(load).transpose()?;
        if let Some(baseline) = baseline.as_ref().filter(|_| self.update_baseline) {
            baseline.check_savable()?;
        }
        let policy = Policy {
            documented_only: self.documented_only,
            ..Policy::default()
        };
        Ok(Gate { baseline, policy })
    }

    /// Opens each runtime under the profile that the baseline pins. Only an update may change it.
    pub fn open_runtimes(
        &self,
        gate: &Gate,
        runtimes: &RuntimeArgs,
        profile: &ProfileArgs,
    ) -> Result<Vec<Runtime>> {
        let given = profile.given();
        let opened = runtimes.open_under(|name| {
            if self.update_baseline && given.is_some() {
                return Ok(given.clone());
            }
            Ok(gate.profile_for(name, given.as_ref())?)
        })?;
        if let Some(baseline) = gate.baseline.as_ref().filter(|_| !self.update_baseline) {
            let strangers = opened
                .iter()
                .filter(|r| baseline.profile(&r.name).is_none());
            for runtime in strangers {
                output::note(format!(
                    "{} does not list `{}`, so every failure of it is new; it lists [{}], and \
                     --runtime NAME=R gives a runtime a name",
                    baseline.path().display(),
                    runtime.name,
                    baseline.runtimes().collect::<Vec<_>>().join(", ")
                ));
            }
        }
        Ok(opened)
    }

    /// With `--update-baseline`, changes and saves the baseline, and decides the report anew.
    pub fn update(
        &self,
        gate: &mut Gate,
        report: &mut Report,
        change: fn(&mut Baseline, &Report, Policy) -> Result<Update, loop_litmus_reports::Error>,
    ) -> Result<()> {
        let Some(path) = self.baseline.as_ref().filter(|_| self.update_baseline) else {
            return Ok(());
        };
        // Read again, for the sake of edits that were made during the run.
        let mut baseline = Baseline::load_or_empty(path)?;
        let update = change(&mut baseline, report, gate.policy)?;
        baseline.save()?;
        describe(&update, path);
        gate.baseline = Some(baseline);
        for case in &mut report.cases {
            gate.decide_as_is(case);
        }
        Ok(())
    }
}

fn describe(update: &Update, path: &Path) {
    let mut text = format!(
        "updated {}: {} added, {} changed, {} removed",
        path.display(),
        update.added.len(),
        update.changed.len(),
        update.removed.len()
    );
    for (mark, items) in [
        ("added", &update.added),
        ("changed", &update.changed),
        ("removed", &update.removed),
    ] {
        text.extend(items.iter().map(|item| format!("\n  {mark} {item}")));
    }
    output::note(text);
    if !update.unseen.is_empty() {
        output::note(format!(
            "kept {} that did not show; remove any that you know to be fixed:\n  {}",
            counted(update.unseen.len(), "intermittent failure"),
            update.unseen.join("\n  ")
        ));
    }
}

/// Writes the report's files if there is a folder for them, and annotations under GitHub Actions.
pub fn publish(report: &Report, folder: Option<&Path>, format: JsonArgs) -> Result<()> {
    if let Some(folder) = folder {
        formats::write_all(report, folder)?;
    }
    if std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true") {
        let workspace = std::env::var_os("GITHUB_WORKSPACE").map(PathBuf::from);
        let annotations = github::annotations(report, workspace.as_deref());
        if format.json {
            // The runner reads commands from both streams.
            anstream::eprint!("{annotations}");
        } else {
            output::verbatim(annotations)?;
        }
    }
    Ok(())
}
