//! Groups of arguments that several subcommands share, for `#[command(flatten)]`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use loop_litmus_data::{Limits, ModuleType, Platform, Profile};
use loop_litmus_reference::Program;

use super::output;
use crate::error::{Error, Result};
use crate::runtime::{self, DEFAULT_TIMEOUT, Runtime, RuntimeOptions, Spec};

/// A script, and everything around it that reaches the loop and the runtime alike.
#[derive(Args, Clone, Debug)]
pub struct ProgramArgs {
    /// The JavaScript program
    pub file: PathBuf,
    /// Arguments for the program
    #[arg(last = true, value_name = "ARGS")]
    pub args: Vec<String>,
    /// Run the program in this folder
    #[arg(long, value_name = "DIR")]
    pub cwd: Option<PathBuf>,
    /// Set an environment variable; a bare NAME passes on its present value
    #[arg(long, value_name = "NAME=VALUE")]
    pub env: Vec<String>,
    /// Give the program this file as its standard input, which is else empty
    #[arg(long, value_name = "FILE")]
    pub stdin: Option<PathBuf>,
    /// Pass an option to the runtime, such as --unhandled-rejections=warn
    #[arg(long = "runtime-arg", value_name = "ARG", allow_hyphen_values = true)]
    pub runtime_args: Vec<String>,
}

impl ProgramArgs {
    /// Reads the program as `profile` would run it.
    pub fn load(&self, profile: &Profile) -> Result<Program> {
        let mut program = Program::load(&self.file)?;
        if profile.platform == Platform::Browser {
            program.module_type = ModuleType::Script;
        }
        if let Some(folder) = &self.cwd {
            let using = format!("use {} as --cwd", folder.display());
            folder.read_dir().map_err(Error::io(&using))?;
            let real = if cfg!(unix) {
                folder.canonicalize()
            } else {
                std::path::absolute(folder)
            };
            program.cwd = real.map_err(Error::io(using))?;
        }
        if let Some(file) = &self.stdin {
            let using = format!("use {} as --stdin", file.display());
            if !file.metadata().map_err(Error::io(&using))?.is_file() {
                let why = "it is not a regular file, and every run must read it anew";
                return Err(Error::message(format!("cannot {using}: {why}")));
            }
            program.stdin = Some(std::path::absolute(file).map_err(Error::io(using))?);
        }
        program.args.clone_from(&self.args);
        program.runtime_args.clone_from(&self.runtime_args);
        program.env = runtime::environment();
        for setting in &self.env {
            let (name, value) = variable(setting)?;
            program.env.insert(name.to_owned(), value);
        }
        if !program.env.contains_key("NODE_OPTIONS") {
            warn_of_node_options("; pass it on with --env NODE_OPTIONS");
        }
        Ok(program)
    }
}

fn variable(setting: &str) -> Result<(&str, String)> {
    let (name, value) = match setting.split_once('=') {
        Some((name, value)) => (name, Some(value.to_owned())),
        None => (setting, std::env::var(setting).ok()),
    };
    let value = value.filter(|_| !name.is_empty()).ok_or_else(|| {
        Error::message(format!(
            "--env takes NAME=VALUE or the name of a variable that is set, not `{setting}`"
        ))
    })?;
    Ok((name, value))
}

/// Says, once, that `NODE_OPTIONS` is set and left out.
pub fn warn_of_node_options(advice: &str) {
    static ONCE: std::sync::Once = std::sync::Once::new();
    if std::env::var_os("NODE_OPTIONS").is_some_and(|options| !options.is_empty()) {
        ONCE.call_once(|| output::warning(format!("NODE_OPTIONS is ignored{advice}")));
    }
}

#[derive(Args, Clone, Debug, Default)]
pub struct ProfileArgs {
    /// The loop to follow: node@MAJOR, node@MAJOR+libuv@1.MINOR, either with -windows or -macos,
    /// or browser [default: what the runtime claims to be, else the node on PATH, else the newest]
    #[arg(long, value_name = "PROFILE", value_parser = Profile::named)]
    profile: Option<(Profile, Option<String>)>,
}

impl ProfileArgs {
    /// The profile that the user named, if any.
    pub fn given(&self) -> Option<Profile> {
        self.profile.clone().map(with_note)
    }

    /// The profile for a command that has no runtime.
    pub fn or_default(&self) -> Profile {
        self.given()
            .unwrap_or_else(|| with_note(runtime::default_profile()))
    }
}

fn with_note((profile, note): (Profile, Option<String>)) -> Profile {
    note.into_iter().for_each(output::note);
    profile
}

#[derive(Args, Clone, Debug, Default)]
pub struct RuntimeArgs {
    /// A name on PATH, a path, `reference`, or `cmd:` and a command line with {} for the file;
    /// NAME=R names it in reports [default: node]
    #[arg(long = "runtime", value_name = "R")]
    pub runtimes: Vec<Spec>,
    /// The runtime's timers take no real time, as with fake timers
    #[arg(long)]
    pub virtual_time: bool,
}

impl RuntimeArgs {
    /// Opens each runtime (`node` if none was named), and prints its notes.
    pub fn open(&self, profile: &ProfileArgs) -> Result<Vec<Runtime>> {
        let given = profile.given();
        self.open_under(|_| Ok(given.clone()))
    }

    /// Like [`RuntimeArgs::open`], with a profile for each runtime's name.
    pub fn open_under(
        &self,
        profile: impl Fn(&str) -> Result<Option<Profile>>,
    ) -> Result<Vec<Runtime>> {
        let node = ["node".parse().map_err(Error::Message)?];
        let specs = match self.runtimes.as_slice() {
            [] => &node,
            named => named,
        };
        let mut names = BTreeSet::new();
        if let Some(repeat) = specs.iter().find(|spec| !names.insert(&spec.name)) {
            return Err(Error::message(format!(
                "two runtimes are named `{}`; tell them apart with --runtime NAME=R",
                repeat.name
            )));
        }
        let open = |spec: &Spec| {
            let options = RuntimeOptions {
                profile: profile(&spec.name)?,
                virtual_time: self.virtual_time,
            };
            let runtime = Runtime::open(spec, &options)?;
            runtime.notes.iter().for_each(output::note);
            Ok(runtime)
        };
        specs.iter().map(open).collect()
    }

    /// For a command that takes one runtime.
    pub fn open_one(&self, profile: &ProfileArgs) -> Result<Runtime> {
        self.expect_one()?;
        Ok(self.open(profile)?.remove(0))
    }

    pub fn expect_one(&self) -> Result<()> {
        if self.runtimes.len() > 1 {
            return Err(Error::message("this command takes one --runtime"));
        }
        Ok(())
    }
}

/// Bounds on runs and searches.
#[derive(Args, Clone, Debug, Default)]
pub struct LimitArgs {
    /// Stop each run, and the search, after this long [default: 10 for a run, 30 for the search]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Leave out orders that need the process to stall for longer than this
    #[arg(long, value_name = "MS")]
    pub max_stall: Option<u64>,
    /// Units of work for each search, about a million to a second
    #[arg(long, value_name = "UNITS", default_value_t = Limits::default().budget)]
    pub budget: u64,
}

impl LimitArgs {
    pub fn search(&self) -> Limits {
        let defaults = Limits::default();
        Limits {
            max_stall_ms: self.max_stall,
            budget: self.budget,
            timeout: self.timeout.unwrap_or(defaults.timeout),
            ..defaults
        }
    }

    pub fn run_timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

/// Parses a positive number of seconds, of at most a year.
pub fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let seconds = text.parse().ok().filter(|n| *n > 0.0 && *n <= YEAR);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a positive number of seconds, such as 10 or 0.5".to_owned())
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct JsonArgs {
    /// Print one JSON object, and nothing else, on stdout
    #[arg(long)]
    pub json: bool,
}
