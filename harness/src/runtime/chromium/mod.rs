//! Chromium as a runtime: one headless browser, and a fresh frame for each program.

mod launch;
mod link;
mod session;
mod sweeper;

use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, RwLock};
use std::time::Duration;

use loop_litmus_data::{Comparison, Ending, Limits, Observation, Profile, Streams, Verdict};
use loop_litmus_process as process;
use loop_litmus_reference::{Model, Program};
use regex::Regex;

use self::session::{Answer, Session};
use super::{Family, Identity};
use crate::error::{Error, Result};

/// An observation ends once the model's last deadline has passed, and then the page has printed
/// nothing for this long and for two animation frames.
pub const QUIET: Duration = Duration::from_millis(40);
/// The silence after which a line that the model still expects counts as lost.
pub const LONGER_QUIET: Duration = Duration::from_secs(1);

/// What `--runtime chromium` looks for on PATH, in this order.
pub(super) const NAMES: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
];

const VERSION_TIMEOUT: Duration = Duration::from_secs(10);

/// A browser that starts with its first program, and ends when this is dropped. Many threads may
/// run programs in it at once.
#[derive(Debug)]
pub struct Chromium {
    executable: PathBuf,
    session: Mutex<Option<Arc<Session>>>,
    /// Held for writing by a program that must have the browser to itself.
    company: RwLock<()>,
    /// Why the browsers that come before this one on PATH were not taken.
    pub(super) notes: Vec<String>,
}

impl Chromium {
    /// The first of these that starts. Under Ubuntu 24.04, for one, only a packaged Chrome is
    /// allowed its sandbox. The last is taken untried, and fails later if it must.
    pub(super) fn first_that_starts(executables: &[PathBuf]) -> Result<Option<(Self, Identity)>> {
        let (mut notes, mut failure) = (Vec::new(), None);
        for (executable, count) in executables.iter().zip(1..) {
            let Some((browser, identity)) = Self::recognise(executable.clone())? else {
                continue;
            };
            match (count < executables.len()).then(|| browser.session()) {
                None | Some(Ok(_)) => return Ok(Some((Self { notes, ..browser }, identity))),
                Some(Err(Error::Interrupted)) => return Err(Error::Interrupted),
                Some(Err(error)) => {
                    notes.push(format!("{error}\ntrying the next browser on PATH"));
                    failure = Some(error);
                }
            }
        }
        failure.map_or(Ok(None), Err)
    }

    /// Asks with `--version`, since a browser that is given a file opens the user's own profile.
    fn recognise(executable: PathBuf) -> Result<Option<(Self, Identity)>> {
        let Some(version) = version_of(&executable)? else {
            return Ok(None);
        };
        let identity = Identity {
            lacks: Vec::new(),
            family: Family::Chromium,
            version,
            node: None,
            libuv: None,
            system: loop_litmus_data::System::own(),
            is_node_itself: false,
        };
        let chromium = Self {
            executable,
            session: Mutex::default(),
            company: RwLock::default(),
            notes: Vec::new(),
        };
        Ok(Some((chromium, identity)))
    }

    pub(super) fn run(
        &self,
        program: &Program,
        profile: &Profile,
        timeout: Duration,
    ) -> Result<Observation> {
        let mut model = Model::new(program.clone(), profile.clone(), Comparison::default())?;
        self.observe(&mut model, timeout)
    }

    /// Runs the model's program in a fresh frame. The model says only how long to wait.
    pub fn observe(&self, model: &mut Model, timeout: Duration) -> Result<Observation> {
        let shared = self.company.read().unwrap_or_else(PoisonError::into_inner);
        let (observation, is_blameless) = self.attempt(model, timeout)?;
        drop(shared);
        if !is_blameless {
            return Ok(observation);
        }
        // Frames share a thread, so one program's hang or crash takes the others with it.
        let _alone = self.company.write().unwrap_or_else(PoisonError::into_inner);
        Ok(self.attempt(model, timeout)?.0)
    }

    /// The observation, and whether another program may be the cause of its hang or crash.
    fn attempt(&self, model: &mut Model, timeout: Duration) -> Result<(Observation, bool)> {
        let limits = Limits {
            refine_stall: false,
            ..Limits::default()
        };
        let survey = model.survey(&limits);
        let deadline = Duration::from_millis(survey.duration_ms);
        let calm_lines = survey.calmest.map(|order| order.lines).ok();

        let session = self.session()?;
        let frame = session.open(&model.program().source, timeout);
        let mut observation = observation_of(frame.wait(deadline, QUIET)?);
        let may_print_more = observation.ending == Ending::Exited(0)
            && calm_lines.as_ref() != Some(&observation.lines)
            && ends_too_soon(model.judge(&observation, &limits));
        if may_print_more {
            observation = observation_of(frame.wait(deadline, LONGER_QUIET)?);
        }
        let is_blameless = observation.ending != Ending::Exited(0) && frame.had_company();
        Ok((observation, is_blameless))
    }

    fn session(&self) -> Result<Arc<Session>> {
        let mut current = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(session) = current.take().filter(|session| session.is_usable()) {
            return Ok(Arc::clone(current.insert(session)));
        }
        let session = Arc::new(Session::start(&self.executable)?);
        Ok(Arc::clone(current.insert(session)))
    }
}

fn ends_too_soon(verdict: Verdict) -> bool {
    match verdict {
        Verdict::Legal(_) => false,
        Verdict::Violation(violation) => violation.line == violation.observed.len(),
        Verdict::None(_) => true,
    }
}

fn observation_of(answer: Answer) -> Observation {
    Observation::from_text(&answer.text, answer.ending, Streams::Stdout)
}

fn version_of(executable: &std::path::Path) -> Result<Option<String>> {
    // On Windows `--version` opens a window and prints nothing, which leaves only the name.
    if cfg!(windows) {
        let is_browser = |stem: &std::ffi::OsStr| NAMES.iter().any(|name| stem == *name);
        return Ok(executable
            .file_stem()
            .is_some_and(is_browser)
            .then(String::new));
    }
    let mut command = Command::new(executable);
    command.arg("--version");
    match process::capture(command, None, Streams::Stdout, VERSION_TIMEOUT) {
        Ok(answer) => Ok(version_in(&answer.output)),
        Err(Error::NoVerdict(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn version_in(answer: &str) -> Option<String> {
    static VERSION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^(?:Chromium|Google Chrome|Microsoft Edge)\D*(\d+(?:\.\d+)+)")
            .expect("the pattern is valid")
    });
    Some(VERSION.captures(answer)?[1].to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_is_known_by_its_version_line() {
        for (answer, version) in [
            ("Chromium 156.0.1.2 built on Debian 12\n", Some("156.0.1.2")),
            (
                "Google Chrome for Testing 131.0.6778.85 \n",
                Some("131.0.6778.85"),
            ),
            ("v20.20.2\n", None),
            ("deno 2.9.6\nv8 14.2.231\n", None),
        ] {
            assert_eq!(version_in(answer).as_deref(), version);
        }
    }
}
