//! A Node that can be steered, and one run of a program on it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use loop_litmus_data::{Comparison, ModuleType, Points, Profile, Streams};
use loop_litmus_process::{self as process, Scratch};
use loop_litmus_reference::Program;
use loop_litmus_steer::audit::Auditing;
use loop_litmus_steer::{Event, Explorer, RunFolder};

use super::NodeRun;
use super::memo::Memo;
use crate::error::{Error, Result};
use crate::runtime::Staging;
use crate::runtime::{External, Family, Identity, Kind, Runtime, RuntimeOptions};

macro_rules! scripts {
    ($($name:literal),+) => {
        [$((concat!("watch/", $name), include_str!(concat!("watch/", $name)))),+]
    };
}

/// Node is given the last, which loads the others.
const SCRIPTS: [(&str, &str); 8] = scripts!(
    "actors.cjs",
    "loads.cjs",
    "natives.cjs",
    "notes.cjs",
    "picks.cjs",
    "steps.cjs",
    "timers.cjs",
    "main.cjs"
);

const OLDEST_NODE: u32 = 16;

/// Several minutes' worth.
const RUNS_KEPT: usize = 2000;

#[derive(Debug)]
pub struct SteeredNode {
    pub identity: Identity,
    pub profile: Profile,
    external: External,
    explorer: Explorer,
    watch_script: PathBuf,
    /// By the program's path and text.
    generated_runs: Memo<(PathBuf, String, Points, Watch), NodeRun>,
}

/// Where a program's runs take place.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// In the program's own folder, which nobody restores.
    AsGiven { jobs: usize },
    /// Each in a new folder that holds only the program.
    Fresh { jobs: usize },
}

impl Place {
    pub(super) fn jobs(self) -> usize {
        let (Self::AsGiven { jobs } | Self::Fresh { jobs }) = self;
        jobs.max(1)
    }
}

/// Whether the run's timers, native calls and system calls are watched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Watch {
    All,
    /// All, and long stalls are slept to their end.
    AllInRealTime,
    /// All, and the start of each callback.
    Steps,
    Nothing,
    /// Nothing, and ports and the process id are picked otherwise, in one of several ways. In the
    /// first, the program's clocks also show another date and run at another pace.
    Control(u32),
}

impl Watch {
    fn is_all(self) -> bool {
        matches!(self, Self::All | Self::AllInRealTime | Self::Steps)
    }
}

impl SteeredNode {
    /// Finds the Node, and proves on an empty program that the library reaches it.
    pub fn open(name: &str) -> Result<Self> {
        let explorer = Explorer::install()?;
        let spec = name.parse().map_err(Error::Message)?;
        let runtime = Runtime::open(&spec, &RuntimeOptions::default())?;
        let (Kind::External(external), Family::Node) = (runtime.kind, runtime.identity.family)
        else {
            return Err(Error::message(format!("`{name}` is not Node")));
        };
        if runtime.identity.node_release() < Some((OLDEST_NODE, 0)) {
            return Err(Error::message(format!(
                "`{name}` is {}, and the engine needs Node {OLDEST_NODE} or later",
                runtime.identity
            )));
        }
        let mut watch_script = PathBuf::new();
        for (name, source) in SCRIPTS {
            watch_script = explorer.add_script(name, source)?;
        }
        let node = Self {
            identity: runtime.identity,
            profile: runtime.profile,
            external,
            watch_script,
            explorer,
            generated_runs: Memo::new(RUNS_KEPT),
        };
        node.prove_steerable(name)?;
        Ok(node)
    }

    fn prove_steerable(&self, name: &str) -> Result<()> {
        let folder = Scratch::new()?;
        let program = folder.program("probe", "setTimeout(() => {});", ModuleType::CommonJs)?;
        let (place, timeout) = (Place::AsGiven { jobs: 1 }, Duration::from_secs(30));
        let run = self.run(&program, place, &Points::default(), Watch::All, timeout)?;
        if run.trace.points().next().is_some() {
            return Ok(());
        }
        if let Some(error) = run.order(Streams::Stdout, &Comparison::default()).error {
            return Err(Error::message(format!(
                "`{name}` fails under steering, with {error}"
            )));
        }
        Err(Error::message(format!(
            "a preloaded library does not reach the loop of `{name}`, as happens with a static or \
             set-user-id build, or one for another C library"
        )))
    }

    pub(super) fn run(
        &self,
        program: &Program,
        place: Place,
        points: &Points,
        watch: Watch,
        timeout: Duration,
    ) -> Result<NodeRun> {
        // Only such a program depends on nothing but its text.
        if !(program.is_generated && matches!(place, Place::Fresh { .. })) {
            return self.run_anew(program, place, points, watch, timeout);
        }
        let (path, text) = (program.path.clone(), program.source.clone());
        let key = (path, text, points.clone(), watch);
        if let Some(run) = self.generated_runs.get(&key) {
            return Ok(run);
        }
        let run = self.run_anew(program, place, points, watch, timeout)?;
        if run.ended() {
            self.generated_runs.keep(key, run.clone());
        }
        Ok(run)
    }

    fn run_anew(
        &self,
        program: &Program,
        place: Place,
        points: &Points,
        watch: Watch,
        timeout: Duration,
    ) -> Result<NodeRun> {
        let mut program = program.clone();
        let _own_folder = match place {
            Place::AsGiven { .. } => None,
            Place::Fresh { .. } => Some(move_to_new_folder(&mut program)?),
        };
        let (mut command, folder) = self.command(&program, points, watch)?;
        // Without an audit a run can still show that an order is legal.
        let auditing = watch.is_all().then(|| Auditing::of(&mut command).ok());
        let captured =
            process::capture(command, program.stdin.as_deref(), Streams::Stdout, timeout);
        let audit = auditing.flatten().and_then(Auditing::finish);
        let is_main = |trace: &loop_litmus_steer::Trace| {
            matches!(trace.events.first(), Some(Event::Begin(_)))
        };
        let trace = folder
            .traces()?
            .into_iter()
            .find(is_main)
            .unwrap_or_default();
        Ok(NodeRun::new(points.clone(), captured?, trace, audit))
    }

    /// The folder must outlive the run.
    pub(super) fn command(
        &self,
        program: &Program,
        points: &Points,
        watch: Watch,
    ) -> Result<(Command, RunFolder)> {
        let mut program = program.clone();
        let preload = [
            "--require".to_owned(),
            self.watch_script.display().to_string(),
        ];
        program.runtime_args.splice(0..0, preload);
        let other_preloads = program.env.get("LD_PRELOAD");
        let settings = serde_json::json!({
            "otherPreloads": other_preloads,
            "library": self.explorer.library_path(),
            "watches": watch.is_all(),
            "steps": watch == Watch::Steps,
            "sleeps": matches!(watch, Watch::AllInRealTime | Watch::Nothing),
            "control": if let Watch::Control(number) = watch { number } else { 0 },
        });
        let mut command = self.external.command(&program);
        command.env("LOOP_LITMUS_WATCH", settings.to_string());
        let other_preloads = other_preloads.map(OsString::from);
        let folder = self.explorer.steer(&mut command, other_preloads, points)?;
        Ok((command, folder))
    }
}

fn move_to_new_folder(program: &mut Program) -> Result<Scratch> {
    let folder = Scratch::new()?;
    let name = program.path.file_name().unwrap_or("program.js".as_ref());
    let new = folder.path().join(name);
    let old = std::mem::replace(&mut program.path, new);
    if program.stdin == Some(old) {
        program.stdin = Some(program.path.clone());
    }
    folder.path().clone_into(&mut program.cwd);
    folder.reset_to(program)?;
    Ok(folder)
}
