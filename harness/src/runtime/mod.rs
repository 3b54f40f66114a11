//! The things that run programs: real runtimes, and the model standing in for one.

pub mod chromium;
mod external;
mod identity;
mod open;
mod pinned;
mod reference;
mod spec;
mod staging;
pub mod threads;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use loop_litmus_data::{FEATURES, Observation, Platform, Profile, Streams, Survey, System};
use loop_litmus_process::{self as process, Captured};
use loop_litmus_reference::Program;
use loop_litmus_reports::RuntimeInfo;
use loop_litmus_reports::text::harmless;
use loop_litmus_steer::shake::{Pauses, Plan, Shaken, Shaking};

pub use chromium::Chromium;
pub use external::{External, Style};
pub use identity::{Family, Identity};
pub use loop_litmus_process::environment;
pub(crate) use pinned::may_use_own_place;
pub use reference::Broken;
pub use spec::{Spec, Target};
pub use staging::Staging;

use self::pinned::Pinned;
use crate::error::{Error, Result};

/// How long one run may take, unless the user says otherwise.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A runtime that was found, and has said what it is.
#[derive(Debug)]
pub struct Runtime {
    /// The `NAME` of `NAME=R`, else `R` as it was typed.
    pub name: String,
    /// `R` as it was typed, for a command that repeats a run.
    pub spec: String,
    pub kind: Kind,
    pub identity: Identity,
    /// The profile that it is judged under.
    pub profile: Profile,
    /// Whether its timers take no real time, so that the stopwatch proves nothing.
    pub virtual_time: bool,
    /// What a user should be told, such as that the nearest profile stands in.
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub enum Kind {
    /// A binary or a `cmd:` line: a new process for each run.
    External(External),
    /// One headless browser, with a fresh frame for each run.
    Chromium(Chromium),
    /// The model in the real world.
    Reference,
    /// The model with one rule broken: a deliberately wrong runtime.
    Broken(Broken),
}

/// What the user says about a runtime, in place of what it says itself.
#[derive(Clone, Debug, Default)]
pub struct RuntimeOptions {
    pub profile: Option<Profile>,
    pub virtual_time: bool,
}

/// How one run is observed.
#[derive(Clone, Copy, Debug)]
pub struct RunOptions {
    pub streams: Streams,
    pub timeout: Duration,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            streams: Streams::Stdout,
            timeout: DEFAULT_TIMEOUT,
        }
    }
}

/// One run: what is judged, and what is only shown.
#[derive(Clone, Debug)]
pub struct Run {
    pub observation: Observation,
    /// Standard error, when it is no part of the observation.
    pub stderr: String,
    /// Those that a shaken run was given.
    pub pauses: Pauses,
}

impl Runtime {
    /// [`Runtime::open`] for the text of an `R`, under the profile that it claims unless one is given.
    pub fn named(text: &str, profile: Option<Profile>) -> Result<Self> {
        let options = RuntimeOptions {
            profile,
            virtual_time: false,
        };
        Self::open(&text.parse().map_err(Error::Message)?, &options)
    }

    /// Finds the runtime that `R` names, and asks it what it is.
    pub fn open(spec: &Spec, options: &RuntimeOptions) -> Result<Self> {
        let mut notes = Vec::new();
        let mut profile_for = |identity: &Identity| {
            options.profile.clone().unwrap_or_else(|| {
                let (profile, note) = identity.profile().unwrap_or_else(default_profile);
                notes.extend(note);
                profile
            })
        };
        let (kind, identity) = match &spec.target {
            Target::Binary(name) => open::binary(name)?,
            Target::Command(words) => open::command_line(words)?,
            Target::Reference => (Kind::Reference, Identity::reference()),
            Target::Broken(rule) => {
                let identity = Identity::reference();
                let broken = Broken::new(rule, &profile_for(&identity))?;
                (Kind::Broken(broken), identity)
            }
        };
        let profile = profile_for(&identity);
        if identity.family == Family::Chromium && profile.platform != Platform::Browser {
            return Err(Error::message(format!(
                "`{}` is a browser, and cannot be judged under {}",
                spec.name, profile.name
            )));
        }
        notes.dedup();
        if let Kind::Chromium(browser) = &kind {
            notes.extend_from_slice(&browser.notes);
        }
        if identity.family == Family::Unknown && options.profile.is_none() {
            notes.push(format!(
                "`{}` did not say what it is; judging it as {} (set this with --profile)",
                spec.name, profile.name
            ));
        }
        let is_feature = |lacked: &&String| FEATURES.iter().any(|(name, _)| name == lacked);
        if let Some(unknown) = identity.lacks.iter().find(|lacked| !is_feature(lacked)) {
            notes.push(format!(
                "`{}` says that it lacks `{}`, which no case can need; `test --help` lists the features",
                spec.name,
                harmless(unknown)
            ));
        }
        Ok(Self {
            name: spec.name.clone(),
            spec: spec.text.clone(),
            virtual_time: options.virtual_time || matches!(kind, Kind::Broken(_)),
            kind,
            identity,
            profile,
            notes,
        })
    }

    /// Runs the program once, from cold. Its file must exist, and the caller's stack be
    /// [large](crate::runtime::threads). A run that passes a limit gives `Error::NoVerdict`.
    pub fn run(&self, program: &Program, options: &RunOptions) -> Result<Run> {
        let captured = match &self.kind {
            Kind::External(external) => self.capture(external, program, |command, _| {
                process::capture(
                    command,
                    program.stdin.as_deref(),
                    options.streams,
                    options.timeout,
                )
            })?,
            Kind::Chromium(browser) => {
                return Ok(Run {
                    observation: browser.run(program, &self.profile, options.timeout)?,
                    stderr: String::new(),
                    pauses: Pauses::default(),
                });
            }
            Kind::Reference => reference::run(program, &self.profile, options)?,
            Kind::Broken(broken) => return broken.run(program),
        };
        Ok(self.run_from(captured, options.streams))
    }

    /// Whether it starts a process for each run.
    pub fn can_be_shaken(&self) -> bool {
        matches!(self.kind, Kind::External(_))
    }

    /// [`Runtime::run`], with pauses at its system calls.
    pub fn run_shaken(
        &self,
        program: &Program,
        options: &RunOptions,
        plan: Plan,
    ) -> Result<(Run, Shaken)> {
        let Kind::External(external) = &self.kind else {
            return Err(Error::message(format!(
                "`{}` cannot be shaken: it does not start a process for each run",
                self.name
            )));
        };
        let mut shaken = Shaken::default();
        let captured = self.capture(external, program, |mut command, file| {
            let shaking = Shaking::of(&mut command, plan, Some(file))?;
            let captured = process::capture(
                command,
                program.stdin.as_deref(),
                options.streams,
                options.timeout,
            );
            shaken = shaking.finish();
            captured
        })?;
        let run = Run {
            pauses: shaken.pauses.clone(),
            ..self.run_from(captured, options.streams)
        };
        Ok((run, shaken))
    }

    /// Its column in a report.
    pub fn info(&self) -> RuntimeInfo {
        // An adapter that runs on Node is not the measure of what Node does.
        let is_adapter =
            matches!(&self.kind, Kind::External(e) if matches!(e.style, Style::Words(_)));
        RuntimeInfo {
            name: self.name.clone(),
            description: self.identity.to_string(),
            profile: self.profile.name.clone(),
            is_node: self.identity.family == Family::Node && !is_adapter,
        }
    }

    /// `run` is given the command, and the file that it runs.
    fn capture(
        &self,
        external: &External,
        program: &Program,
        run: impl FnOnce(Command, &Path) -> Result<Captured>,
    ) -> Result<Captured> {
        let Some(pinned) = Pinned::new(program, external, &self.identity)? else {
            return run(external.command(program), &program.path);
        };
        let captured = run(external.command(&pinned.program), &pinned.program.path)?;
        Ok(Captured {
            output: pinned.as_original(&captured.output, program),
            stderr: pinned.as_original(&captured.stderr, program),
            ..captured
        })
    }

    /// A broken loop skips time, but does stall.
    pub fn has_virtual_clock(&self) -> bool {
        self.virtual_time && !matches!(self.kind, Kind::Broken(_))
    }

    fn run_from(&self, captured: Captured, streams: Streams) -> Run {
        let mut observation = Observation::from_text(&captured.output, captured.ending, streams);
        let elapsed_ms = captured.elapsed.as_micros().div_ceil(1000) as u64;
        observation.elapsed_ms = (!self.virtual_time).then_some(elapsed_ms);
        Run {
            observation,
            stderr: captured.stderr,
            pauses: Pauses::default(),
        }
    }
}

/// An order holds the lines of both streams.
pub fn streams_for(survey: &Survey) -> Streams {
    if survey.uses_stderr {
        Streams::Merged
    } else {
        Streams::Stdout
    }
}

/// The profile of the `node` on PATH, else the newest, with a note if it only stands in.
pub fn default_profile() -> (Profile, Option<String>) {
    static OF_NODE: LazyLock<Option<(Profile, Option<String>)>> =
        LazyLock::new(|| open::binary("node").ok()?.1.profile());
    OF_NODE
        .clone()
        .unwrap_or_else(|| (Profile::newest().on(System::own()), None))
}
