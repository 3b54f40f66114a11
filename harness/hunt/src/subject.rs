//! The user's command, and one run of it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::ops::ControlFlow;
use std::process::Command;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use loop_litmus_data::Delays;
use loop_litmus_process::{self as process, Captured, Output};
use loop_litmus_process::{Error, Result};
use loop_litmus_steer::{Clock, Explorer, HuntedRun, Pulse, Trace, Unsteered};

use super::events::{Journal, read_journals};
use super::heard::Heard;
use super::selection::Selection;

/// Node is given `main.cjs`, and Bun `shaken/main.cjs`, which load the others.
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/preload");

pub struct Subject {
    pub words: Vec<OsString>,
    explorer: Explorer,
}

/// One run that is asked for.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub selection: &'a Selection,
    /// Variables besides the user's own.
    pub env: &'a [(OsString, OsString)],
    pub steering: Steering<'a>,
}

/// How much is done to a run.
#[derive(Clone, Copy)]
pub(super) enum Steering<'a> {
    /// The runner is listened to, and that is all.
    Plain,
    Steered {
        delays: &'a Delays,
        clock: Clock,
        /// Whether to record the lines that start each operation.
        sites: bool,
    },
}

/// Is called many times a second. If it breaks, the run is killed and counts as hung.
pub(super) type Watch<'a> = &'a mut dyn FnMut(&Pulse) -> ControlFlow<()>;

pub(super) struct Run {
    pub captured: Captured,
    pub traces: Vec<Trace>,
    pub journals: Vec<Journal>,
    /// Times in the traces and journals include it, and `captured.elapsed` does not.
    pub skipped: Duration,
    pub unsteered: Vec<Unsteered>,
}

impl Heard {
    pub(super) fn of(run: &Run) -> Self {
        Self::from_parts(&run.journals, &run.captured.ending, &run.captured.output)
    }
}

fn sources_in(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let files = folder.files();
    let own = files.filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    own.chain(folder.dirs().flat_map(sources_in)).collect()
}

impl Subject {
    pub fn new(words: Vec<OsString>, explorer: Explorer) -> Result<Self> {
        let sources: BTreeMap<_, _> = sources_in(&SCRIPTS).into_iter().collect();
        for (name, source) in &sources {
            explorer.add_hunt_script(name, source)?;
        }
        let loader = sources.get("shaken/for-deno.cjs").unwrap_or(&"");
        let all = serde_json::json!(sources);
        explorer.add_hunt_script("for-deno.cjs", &format!("{loader}\nstart({all});\n"))?;
        Ok(Self { words, explorer })
    }

    /// As a user would type it.
    pub fn text(&self) -> String {
        shell_words::join(self.words.iter().map(|word| word.to_string_lossy()))
    }

    pub(super) fn run(&self, request: &Request, watch: Watch) -> Result<Run> {
        self.attend(request, Output::Tail, watch)
    }

    /// Runs it in front of the user.
    pub(super) fn replay(&self, request: &Request, watch: Watch) -> Result<Run> {
        self.attend(request, Output::Shown, watch)
    }

    fn attend(&self, request: &Request, output: Output, watch: Watch) -> Result<Run> {
        let (mut command, mut run) = self.command(request.steering)?;
        request.selection.write_to(run.path())?;
        command.envs(request.env.iter().cloned());
        let captured = process::attend(command, None, output, &mut |time| watch(&run.pulse(time)))?;
        let (traces, unsteered) = run.traces(&self.text())?;
        Ok(Run {
            journals: read_journals(run.path())?,
            skipped: run.pulse(captured.elapsed).skipped,
            unsteered,
            captured,
            traces,
        })
    }

    fn command(&self, steering: Steering) -> Result<(Command, HuntedRun)> {
        let (program, arguments) = self
            .words
            .split_first()
            .ok_or_else(|| Error::message("there is no command"))?;
        let mut command = Command::new(program);
        command.args(arguments);
        let (steering, sites) = match steering {
            Steering::Plain => (None, false),
            Steering::Steered {
                delays,
                clock,
                sites,
            } => (Some((delays, clock)), sites),
        };
        let run = self.explorer.follow(&mut command, steering)?;
        if sites {
            run.folder().write("sites", "")?;
        }
        Ok((command, run))
    }
}
