//! Runs a program in a new process under a schedule.

use std::process::Command;
use std::time::Duration;

use loop_litmus_data::{
    Ending, Limits, ModuleType, Observation, Order, Schedule, Streams, Survey, Verdict,
};
use loop_litmus_process::{self as process, Captured, Scratch};
use loop_litmus_reference::{Model, Program};
use loop_litmus_steer::codes::{STEP_TIMER_CALL, STEP_TIMERS_PHASE};
use loop_litmus_steer::{Library, needs_luck, steps};
use serde_json::json;

use crate::check::Terms;
use crate::error::{Error, Result};
use crate::runtime::{
    DEFAULT_TIMEOUT, External, Family, Kind, Runtime, Staging, Style, streams_for,
};

/// How often an order is tried where the library cannot work.
const DEFAULT_ATTEMPTS: u32 = 20;

const START_LIBRARY: &str = include_str!("start-library.cjs");
const BUSY_WAITS: &str = include_str!("busy-waits.cjs");

/// Without it, the garbage of Node's own start can make V8 post a task for the first poll.
const ROOM_FOR_GARBAGE: &str = "--min-semi-space-size=32";

/// Tells a preloaded script where its plan is.
const PLAN_VARIABLE: &str = "LOOP_LITMUS_PLAN";

/// A runtime, with the best way to make it follow a schedule.
#[derive(Debug)]
pub struct Replayer<'a> {
    runtime: &'a Runtime,
    external: &'a External,
    /// Or why busy-waits and retries must do.
    library: Result<Library, String>,
}

#[derive(Clone, Debug)]
pub struct ReplayOptions {
    pub streams: Streams,
    pub timeout: Duration,
    /// Only without the library. With it there is one run, so that no retry hides a miss.
    pub attempts: u32,
    /// For judging what was printed.
    pub limits: Limits,
}

impl ReplayOptions {
    pub fn new(survey: &Survey, terms: &Terms, timeout: Option<Duration>) -> Self {
        Self {
            streams: streams_for(survey),
            timeout: timeout.unwrap_or(DEFAULT_TIMEOUT),
            attempts: survey.writes.as_ref().map_or(DEFAULT_ATTEMPTS, |_| 1),
            limits: terms.limits.clone(),
        }
    }
}

/// The last run that was made for an order.
#[derive(Clone, Debug)]
pub struct Replay {
    pub captured: Captured,
    pub observation: Observation,
    /// Whether it printed that order.
    pub witnessed: bool,
    pub attempts: u32,
}

impl<'a> Replayer<'a> {
    /// Finds out, by trying it, whether the library works in `runtime`.
    pub fn new(runtime: &'a Runtime) -> Result<Self> {
        let mut replayer = Self::with_busy_waits(runtime, String::new())?;
        let tried = player_for(runtime).and_then(|library| {
            replayer.library = Ok(library);
            replayer.try_library()
        });
        match tried {
            Ok(()) => {}
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(reason) => replayer.library = Err(reason.to_string()),
        }
        Ok(replayer)
    }

    pub fn with_busy_waits(runtime: &'a Runtime, reason: String) -> Result<Self> {
        let Kind::External(external) = &runtime.kind else {
            return Err(Error::message(format!(
                "`{}` is not a runtime that runs in a process of its own",
                runtime.name
            )));
        };
        Ok(Self {
            runtime,
            external,
            library: Err(reason),
        })
    }

    /// The library, or why it cannot steer this runtime.
    pub fn library(&self) -> Result<&Library, &str> {
        self.library.as_ref().map_err(String::as_str)
    }

    /// Asks for an order that takes an hour's stall and a job that is overtaken.
    fn try_library(&self) -> Result<()> {
        const SOURCE: &str = "\
            const { stat } = require('fs');
            stat('.', () => console.log(4));
            stat('.', () => console.log(3));
            setImmediate(() => console.log(1));
            setTimeout(() => console.log(2), 3600000).unref();";
        let schedule = "s1-p2+3600000-j2=2.1".parse().map_err(Error::message)?;
        let folder = Scratch::new()?;
        let program = folder.program("trial", SOURCE, ModuleType::CommonJs)?;
        let captured = self.run(&program, &schedule, Streams::Stdout, DEFAULT_TIMEOUT)?;
        if captured.output == "1\n2\n3\n4\n" {
            Ok(())
        } else {
            Err(Error::message(
                "the steering library has no hold on it, as happens with a static binary",
            ))
        }
    }

    /// The command that runs `program` under `schedule`. It needs the folder until it has ended.
    pub fn command(&self, program: &Program, schedule: &Schedule) -> Result<(Command, Scratch)> {
        let folder = Scratch::new()?;
        let mut program = program.clone();
        let other_preloads = program.env.get("LD_PRELOAD").cloned();
        let wants_engine_task = schedule.choices.values().any(|option| *option > 1);
        let mut options = Vec::new();
        let script = match (&self.library, &self.external.style) {
            (Ok(library), _) => {
                library.preload_into(&mut program.env);
                if needs_luck(schedule) && !wants_engine_task {
                    options.push(ROOM_FOR_GARBAGE.to_owned());
                }
                START_LIBRARY
            }
            (Err(_), Style::Binary(Family::Node | Family::Bun)) => BUSY_WAITS,
            // There is no known way to preload a script, which leaves retries.
            (Err(_), _) => return Ok((self.external.command(&program), folder)),
        };
        let script = folder.write("preload.cjs", script)?;
        options.extend(["--require".to_owned(), script.display().to_string()]);
        let plan = json!({
            "steps": steps(schedule),
            "codes": { "timerCall": STEP_TIMER_CALL, "timersPhase": STEP_TIMERS_PHASE },
            "startsInPoll": program.module_type == ModuleType::EsModule
                && self.runtime.profile.runs_modules_in_poll(),
            "wantsEngineTask": wants_engine_task,
            // Then a task in any phase will do, since none can come too early.
            "wantsFirstEngineTask": schedule.choices.get(&1).is_some_and(|option| *option > 1),
            "entry": program.path.to_string_lossy(),
            "library": self.library().ok().map(Library::path),
            "otherPreloads": other_preloads,
            "ownOptions": options.len(),
        });
        program.runtime_args.extend(options);
        let mut command = self.external.command(&program);
        command.env(PLAN_VARIABLE, folder.write("plan.json", plan.to_string())?);
        Ok((command, folder))
    }

    /// One run under `schedule`.
    pub fn run(
        &self,
        program: &Program,
        schedule: &Schedule,
        streams: Streams,
        timeout: Duration,
    ) -> Result<Captured> {
        let (command, _folder) = self.command(program, schedule)?;
        process::capture(command, program.stdin.as_deref(), streams, timeout)
    }

    /// Tries to make the runtime print one of `model`'s orders.
    pub fn replay(
        &self,
        model: &mut Model,
        order: &Order,
        options: &ReplayOptions,
    ) -> Result<Replay> {
        let (streams, timeout) = (options.streams, options.timeout);
        let mut attempts = 0;
        loop {
            attempts += 1;
            let captured = self.run(model.program(), &order.schedule, streams, timeout)?;
            let ending = captured.ending.clone();
            let observation = Observation::from_text(&captured.output, ending, streams);
            let witnessed = is_order(model, &observation, order, &options.limits);
            let is_last = self.library.is_ok() || attempts >= options.attempts;
            if witnessed || is_last || observation.ending == Ending::Hung {
                return Ok(Replay {
                    captured,
                    observation,
                    witnessed,
                    attempts,
                });
            }
        }
    }
}

/// The library, or why it is of no use for `runtime`.
fn player_for(runtime: &Runtime) -> Result<Library> {
    // Node 10 reads the clock at other places than those that a schedule counts.
    const OLDEST_NODE: u32 = 11;
    let library = Library::install()?;
    let major = runtime.identity.node_release().map(|(major, _)| major);
    if runtime.identity.family != Family::Node {
        return Err(Error::message("it is not Node"));
    } else if major.is_some_and(|major| major < OLDEST_NODE) {
        return Err(Error::message(format!(
            "steering needs Node {OLDEST_NODE} or later"
        )));
    }
    Ok(library)
}

/// Whether `observation` is that very order, apart from masked text and the runtime's own lines.
pub fn is_order(
    model: &mut Model,
    observation: &Observation,
    order: &Order,
    limits: &Limits,
) -> bool {
    let limits = Limits {
        max_stall_ms: None,
        refine_stall: false,
        ..limits.clone()
    };
    observation.printed() == order.printed()
        || (observation.ending == Ending::Exited(order.exit_code)
            && matches!(
                model.judge(observation, &limits),
                Verdict::Legal(found) if found.prints_as(order)
            ))
}
