//! The corpus as trials for `cargo test`.

mod trials;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use loop_litmus_data::{FEATURES, Profile};
use loop_litmus_reports::terminal::inert;
use loop_litmus_reports::text::harmless;
use loop_litmus_reports::{Baseline, Gate, Policy, Status};

use self::trials::Column;
use crate::error::{Error, Result};
use crate::runtime::{RuntimeOptions, Spec};
use crate::suite::{self, Settings};

/// Names, separated by commas, the runtimes that must be present.
const REQUIRED_RUNTIMES: &str = "LOOP_LITMUS_RUNTIMES";

/// Names a baseline, in place of the one that the code names.
const BASELINE: &str = "LOOP_LITMUS_BASELINE";

/// Runs each case of the corpus on your runtime, as a trial named like
/// `mine::timers::never_early`.
///
/// Give a test target `harness = false` in `Cargo.toml`, and this `main`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     loop_litmus::Conformance::new()
///         .runtime("mine=target/debug/my-runtime")
///         .without("dns")
///         .run()
/// }
/// ```
///
/// Filters, `--list` and cargo-nextest work as they do for other tests. A trial fails on a
/// violation, and also when there is no verdict. The environment variable `LOOP_LITMUS_RUNTIMES`
/// adds runtimes, separated by commas, as if by [`runtime`](Self::runtime).
#[derive(Clone, Debug, Default)]
#[must_use = "nothing happens until `run` is called"]
pub struct Conformance {
    /// Each as it was written, and whether it must be present.
    runtimes: Vec<(String, bool)>,
    cases: Option<PathBuf>,
    profile: Option<String>,
    baseline: Option<PathBuf>,
    policy: Policy,
    virtual_time: bool,
    checks_model: bool,
    settings: Settings,
}

impl Conformance {
    /// The built-in corpus, with no runtime yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a runtime, written as for `--runtime`. `NAME=R` names its trials, which fail if it
    /// cannot be found. It replaces an earlier runtime of the same name.
    pub fn runtime(mut self, runtime: impl Into<String>) -> Self {
        self.runtimes.push((runtime.into(), true));
        self
    }

    /// Adds a runtime whose trials are ignored, with the reason, if it cannot be found.
    pub fn optional_runtime(mut self, runtime: impl Into<String>) -> Self {
        self.runtimes.push((runtime.into(), false));
        self
    }

    /// Runs the cases in a folder, in place of the built-in corpus.
    pub fn cases(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cases = Some(folder.into());
        self
    }

    /// Judges under a profile such as `node@24`, in place of the one that each runtime claims.
    pub fn profile(mut self, profile: impl Into<String>) -> Self {
        self.profile = Some(profile.into());
        self
    }

    /// Passes the known failures in a file that `loop-litmus test --update-baseline` wrote, and
    /// fails on any change to them. The environment variable `LOOP_LITMUS_BASELINE` overrides it.
    pub fn baseline(mut self, file: impl Into<PathBuf>) -> Self {
        self.baseline = Some(file.into());
        self
    }

    /// Fails only on documented rules, and not on those that follow from how Node is built.
    pub fn documented_only(mut self) -> Self {
        self.policy.documented_only = true;
        self
    }

    /// Runs each case this many times. The default is 3, and the least is 1.
    pub fn runs(mut self, runs: u32) -> Self {
        self.settings.runs = runs.max(1);
        self
    }

    /// Ignores the cases that need a feature, such as `fs`.
    pub fn without(mut self, feature: impl Into<String>) -> Self {
        self.settings.without.push(feature.into());
        self
    }

    /// Declares that the runtimes' timers take no real time, as with fake timers.
    pub fn virtual_time(mut self) -> Self {
        self.virtual_time = true;
        self
    }

    /// Adds trials named `model::...`, which check each case's list of orders against the Rust
    /// loop under every profile. They are useful for [`cases`](Self::cases) of your own.
    pub fn model(mut self) -> Self {
        self.checks_model = true;
        self
    }

    /// Reads the test runner's arguments, runs the trials and prints the results. Return the
    /// code from `main`.
    #[must_use = "the test passes whatever happens unless `main` returns this"]
    pub fn run(self) -> ExitCode {
        let arguments = Arguments::from_args();
        loop_litmus_process::handle_interrupts();
        match self.trials(arguments.list) {
            Ok(trials) => libtest_mimic::run(&arguments, trials).exit_code(),
            Err(error) => {
                eprintln!("error: {error}");
                ExitCode::from(Status::Error.exit_code())
            }
        }
    }

    fn trials(&self, is_listing: bool) -> Result<Vec<Trial>> {
        let is_unknown = |name: &&String| FEATURES.iter().all(|(known, _)| known != name);
        if let Some(name) = self.settings.without.iter().find(is_unknown) {
            return Err(Error::message(format!("no feature is named `{name}`")));
        }
        let columns = self.columns()?;
        if columns.is_empty() && !self.checks_model {
            return Err(Error::message("there is no runtime to test"));
        }
        let note = |text: String| eprintln!("note: {}", inert(&harmless(&text)));
        let cases = suite::load(self.cases.as_deref(), note)?;
        let cases: Vec<_> = cases.into_iter().map(Arc::new).collect();
        let settings = Arc::new(self.settings.clone());
        let mut trials = Vec::new();
        if self.checks_model {
            trials.extend(cases.iter().map(|case| trials::model(case, &settings)));
        }
        for column in columns.into_iter().map(Arc::new) {
            let live = |case| trials::live(case, &column, &settings, is_listing);
            trials.extend(cases.iter().map(live));
        }
        Ok(trials)
    }

    fn gate(&self) -> Result<Gate> {
        let setting = std::env::var_os(BASELINE).filter(|path| !path.is_empty());
        let path = setting.map(PathBuf::from).or_else(|| self.baseline.clone());
        Ok(Gate {
            baseline: path.as_deref().map(Baseline::load).transpose()?,
            policy: self.policy,
        })
    }

    fn columns(&self) -> Result<Vec<Column>> {
        let profile = self.profile.as_deref().map(str::parse::<Profile>);
        let profile = profile.transpose().map_err(Error::message)?;
        let gate = Arc::new(self.gate()?);
        let setting = std::env::var(REQUIRED_RUNTIMES).unwrap_or_default();
        let required = setting.split(',').map(str::trim).filter(|r| !r.is_empty());
        let own = self.runtimes.iter().map(|(r, must)| (r.as_str(), *must));
        let mut columns: Vec<Column> = Vec::new();
        for (text, is_required) in own.chain(required.map(|r| (r, true))) {
            let spec: Spec = text.parse().map_err(Error::Message)?;
            columns.retain(|column| column.name() != spec.name);
            let options = RuntimeOptions {
                profile: gate.profile_for(&spec.name, profile.as_ref())?,
                virtual_time: self.virtual_time,
            };
            columns.push(Column::new(spec, is_required, options, gate.clone()));
        }
        Ok(columns)
    }
}
