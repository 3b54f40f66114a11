//! Cases against the model and against runtimes.

use std::path::Path;
use std::time::{Duration, Instant};

use loop_litmus_cases::Case;
use loop_litmus_data::{Exploration, Limits, ModuleType, Platform, Profile};
use loop_litmus_process::{Scratch, environment, interrupted};
use loop_litmus_reference::{Program, ProgramError};
use loop_litmus_reports::{
    CaseResult, Cell, ListMismatch, MODEL_PREFIX, Output, Report, RuntimeInfo,
};

use crate::check::{self, Judge, Plan, Shake, Terms};
use crate::engine::{EngineChoice, Engines, Place, StoredOrders};
use crate::error::{Error, Result};
use crate::runtime::{Kind, Runtime, Staging, threads};

pub const DEFAULT_RUNS: u32 = 3;

/// What holds for every case of a run.
#[derive(Clone, Debug)]
pub struct Settings {
    pub runs: u32,
    pub timeout: Option<Duration>,
    /// Its bound on stalls, if it has one, replaces each case's own for live runs.
    pub limits: Limits,
    /// Cases that need one of these features are skipped.
    pub without: Vec<String>,
    pub engines: Engines,
    pub shake: Option<Shake>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            runs: DEFAULT_RUNS,
            timeout: None,
            limits: Limits::default(),
            without: Vec::new(),
            engines: engines_for_cases(None, None),
            shake: None,
        }
    }
}

/// Cases run side by side, each in a folder of its own.
pub fn engines_for_cases(choice: Option<EngineChoice>, node: Option<String>) -> Engines {
    let place = Place::Fresh {
        jobs: threads::cores(),
    };
    Engines::new(choice.unwrap_or(EngineChoice::Auto), node, place)
}

impl Settings {
    /// Why the case is not run under a profile.
    pub fn skip_reason(&self, case: &Case, profile: &Profile) -> Option<String> {
        let left_out = self
            .without
            .iter()
            .find(|f| case.needs.contains(&f.as_str()));
        left_out
            .map(|feature| format!("needs {feature}, which is left out"))
            .or_else(|| case.skip_reason(profile))
    }

    /// Why the case is not run on a runtime.
    pub fn skip_reason_on(&self, case: &Case, runtime: &Runtime) -> Option<String> {
        let is_beyond_it = case.witnessed.is_some() && !matches!(runtime.kind, Kind::External(_));
        let mut lacks = runtime.identity.lacks.iter();
        let lacked = lacks.find(|feature| case.needs.contains(&feature.as_str()));
        self.skip_reason(case, &runtime.profile)
            .or_else(|| lacked.map(|feature| format!("{} lacks {feature}", runtime.name)))
            .or_else(|| is_beyond_it.then(|| "it needs more of Node than the model has".to_owned()))
    }
}

/// Runs every case on every runtime, `jobs` cases at a time, and on the model under each of
/// the runtimes' profiles. `finish` gets each case as it ends, with the report's columns.
pub fn run(
    cases: &[Case],
    runtimes: &[Runtime],
    settings: &Settings,
    jobs: usize,
    finish: impl Fn(&Case, &mut CaseResult, &[RuntimeInfo]) + Sync,
) -> Result<Report> {
    let mut profiles: Vec<&Profile> = Vec::new();
    for runtime in runtimes {
        if !profiles.contains(&&runtime.profile) {
            profiles.push(&runtime.profile);
        }
    }
    let mut columns: Vec<_> = profiles.iter().copied().map(model_column).collect();
    columns.extend(runtimes.iter().map(Runtime::info));
    let results = threads::map(cases, jobs, |case| {
        let mut result = row(case, &profiles, runtimes, settings);
        if !interrupted() {
            finish(case, &mut result, &columns);
        }
        result
    });
    if interrupted() {
        return Err(Error::Interrupted);
    }
    Ok(Report::new(columns, results))
}

/// For the gate: runs a case again on one of the runtimes, so many times.
pub fn rerun<'a>(
    case: &'a Case,
    runtimes: &'a [Runtime],
    settings: &'a Settings,
) -> impl FnMut(&str, u32) -> Cell + 'a {
    move |name, runs| {
        let runtime = runtimes.iter().find(|runtime| runtime.name == name);
        let runtime = runtime.expect("the gate reruns only cells that these runtimes made");
        run_case(
            case,
            runtime,
            &Settings {
                runs,
                ..settings.clone()
            },
        )
    }
}

fn model_column(profile: &Profile) -> RuntimeInfo {
    RuntimeInfo {
        name: format!("{MODEL_PREFIX}{}", profile.name),
        description: "the loop's orders against each case's list".to_owned(),
        profile: profile.name.clone(),
        is_node: false,
    }
}

fn row(
    case: &Case,
    profiles: &[&Profile],
    runtimes: &[Runtime],
    settings: &Settings,
) -> CaseResult {
    let mut models = Vec::new();
    let mut live: Vec<_> = runtimes
        .iter()
        .map(|r| run_case(case, r, settings))
        .collect();
    for profile in profiles {
        let (cell, exploration) = check_list(case, profile, settings);
        models.push(cell);
        if let Some(exploration) = exploration {
            for cell in live.iter_mut().filter(|cell| cell.profile == profile.name) {
                cell.set_orders(&exploration);
            }
        }
    }
    CaseResult {
        cells: models.into_iter().chain(live).collect(),
        ..heading(case)
    }
}

/// A case as a row of a report, with no results yet.
pub fn heading(case: &Case) -> CaseResult {
    CaseResult {
        name: case.name.clone(),
        topic: case.topic().to_owned(),
        title: case.title.clone(),
        path: case.path.is_file().then(|| case.path.display().to_string()),
        line: case.line,
        source: case.source.clone(),
        env: case.env.clone(),
        rules: case.rules.iter().map(|rule| (*rule).into()).collect(),
        cells: Vec::new(),
    }
}

/// Runs one case on one runtime, in an empty folder, and judges what it prints.
pub fn run_case(case: &Case, runtime: &Runtime, settings: &Settings) -> Cell {
    let mut cell = blank_cell(case, &runtime.name, &runtime.profile, settings);
    cell.skipped = settings.skip_reason_on(case, runtime);
    if cell.skipped.is_some() {
        return cell;
    }
    let limits = Limits {
        max_stall_ms: settings.limits.max_stall_ms.or(case.live_stall_ms),
        ..settings.limits.clone()
    };
    let terms = Terms::for_runtime(runtime, &limits, &settings.engines);
    let ran = judge_of(case, &terms).and_then(|(folder, mut judge)| {
        let plan = Plan {
            runs: Some(settings.runs),
            timeout: settings.timeout,
            folder: Some(&folder),
            remarks: false,
            shake: settings.shake.as_ref(),
        };
        check::live(&mut judge, runtime, plan)
    });
    ran.unwrap_or_else(|error| {
        cell.error = Some(error_text(case, error));
        cell
    })
}

/// The case in a new folder, with a judge that goes by its stored orders if it has any.
pub(super) fn judge_of(case: &Case, terms: &Terms) -> Result<(Scratch, Judge)> {
    let (folder, program) = staged(case, &terms.profile)?;
    let stored = StoredOrders::of(case, &terms.profile);
    let judge = match stored.filter(|_| terms.engines.choice != EngineChoice::Node) {
        Some(orders) => Judge::by_stored(orders, program, terms),
        None => Judge::new(program, terms)?,
    };
    Ok((folder, judge))
}

/// Lists the loop's orders for a case, and compares them with the case's own list.
pub fn check_list(
    case: &Case,
    profile: &Profile,
    settings: &Settings,
) -> (Cell, Option<Exploration>) {
    let started = Instant::now();
    let mut cell = blank_cell(case, &model_column(profile).name, profile, settings);
    if cell.skipped.is_none() && case.witnessed.is_some() {
        cell.skipped = Some("its orders are real Node's; `record --check` checks them".to_owned());
    } else if cell.skipped.is_none() && case.expected_for(profile).is_empty() {
        cell.skipped = Some(format!("the case lists no order for {}", profile.name));
    }
    if cell.skipped.is_some() {
        return (cell, None);
    }
    let exploration = match explore(case, profile, settings) {
        Ok(exploration) => exploration,
        Err(error) => {
            cell.error = Some(error_text(case, error));
            return (cell, None);
        }
    };
    cell.set_orders(&exploration);
    let difference = case.difference(profile, &exploration);
    if let Some(difference) = difference.filter(|difference| difference.is_certain()) {
        let (missing, unlisted) = (difference.missing.iter(), difference.unlisted.iter());
        cell.mismatch = Some(ListMismatch {
            only_listed: missing.map(|o| with_exit(&o.lines, o.exit_code)).collect(),
            only_legal: unlisted.map(|o| with_exit(&o.lines, o.exit_code)).collect(),
            not_witnessed: Vec::new(),
        });
    } else if let Some(why) = &exploration.incomplete {
        cell.record(Output::unobserved(why));
    }
    cell.duration_ms = started.elapsed().as_millis() as u64;
    (cell, Some(exploration))
}

fn explore(case: &Case, profile: &Profile, settings: &Settings) -> Result<Exploration> {
    let mut terms = Terms::new(profile);
    (terms.limits, terms.engines) = (settings.limits.clone(), settings.engines.clone());
    terms.limits.max_stall_ms = Some(case.stall_ms);
    let (_folder, mut judge) = judge_of(case, &terms)?;
    Ok(judge.orders())
}

/// Two orders may differ in nothing but the exit code.
fn with_exit(lines: &[String], exit_code: i32) -> Vec<String> {
    let ending = (exit_code != 0).then(|| format!("(exit code {exit_code})"));
    lines.iter().cloned().chain(ending).collect()
}

fn blank_cell(case: &Case, runtime: &str, profile: &Profile, settings: &Settings) -> Cell {
    let module_type = program_in(Path::new(""), case, profile).module_type;
    Cell {
        skipped: settings.skip_reason(case, profile),
        ..Cell::new(runtime, &profile.name, module_type)
    }
}

/// Saves the case alone in a new folder.
pub fn staged(case: &Case, profile: &Profile) -> Result<(Scratch, Program)> {
    let folder = Scratch::new()?;
    let program = program_in(folder.path(), case, profile);
    folder.reset_to(&program)?;
    Ok((folder, program))
}

fn program_in(folder: &Path, case: &Case, profile: &Profile) -> Program {
    let mut program = Program::from_source(case.path_in(folder), case.source.clone());
    program.module_type = case.module_type().unwrap_or(program.module_type);
    if profile.platform == Platform::Browser {
        program.module_type = ModuleType::Script;
    }
    under_terms_of(case, program)
}

/// The program with the environment and the input that the case asks for.
pub fn under_terms_of(case: &Case, mut program: Program) -> Program {
    // A case's list holds for the usual pool, whatever size the user's shell asks for.
    let mut env = environment();
    env.remove("UV_THREADPOOL_SIZE");
    env.extend(case.env.clone());
    program.stdin = case.reads_itself().then(|| program.path.clone());
    Program { env, ..program }
}

/// Names the case's own file, not its temporary copy.
fn error_text(case: &Case, mut error: Error) -> String {
    if let Error::Program(ProgramError::Syntax { path, .. }) = &mut error {
        path.clone_from(&case.path);
    }
    error.to_string()
}
