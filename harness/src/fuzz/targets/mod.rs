//! What the `cargo fuzz` targets do. A panic is a finding.

pub mod parsers;

use std::fmt;
use std::sync::{LazyLock, Mutex};

use arbitrary::{Arbitrary, Unstructured};
use loop_litmus_generator::{Api, Script};
use loop_litmus_reference::{Ending, Observation, Profile, Streams, Verdict};
use loop_litmus_reports::{Output, terminal};

use super::worker::{ColdWorker, WarmWorker};
use super::{Examiner, Generated, Judged, Oracle, Share, Warm, examiner_for, lock, mix_for};
use crate::check::Judge;
use crate::error::{Error, Result};
use crate::runtime::{DEFAULT_TIMEOUT, Runtime, RuntimeOptions};

/// Names the runtime of the `differential` target, as `--runtime` would.
const RUNTIME_SETTING: &str = "LOOP_LITMUS_RUNTIME";

/// Names the Node that judges for the `apis` target, as `--node` would.
const NODE_SETTING: &str = "LOOP_LITMUS_NODE";

/// The schedules that the `reference` target draws for each program.
const DRAWS: u64 = 3;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let spec = std::env::var(RUNTIME_SETTING).unwrap_or_else(|_| usual_runtime());
    open(&spec, None)
        .unwrap_or_else(|error| panic!("{error} (set {RUNTIME_SETTING} to choose another)"))
});

/// ClusterFuzzLite ships only the folder of the targets, so a `node` there comes first.
fn usual_runtime() -> String {
    let beside = std::env::current_exe().map(|target| target.with_file_name("node"));
    let shipped = beside.ok().filter(|node| node.is_file());
    shipped.map_or_else(|| "node".to_owned(), |node| node.display().to_string())
}

fn open(spec: &str, profile: Option<Profile>) -> Result<Runtime> {
    let options = RuntimeOptions {
        profile,
        ..RuntimeOptions::default()
    };
    Runtime::open(&spec.parse().map_err(Error::Message)?, &options)
}

/// A program for the runtime of the `differential` target. Its `Debug` form is its JavaScript.
pub struct ForRuntime(Script);

impl Arbitrary<'_> for ForRuntime {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self(Script::from_unstructured(
            bytes,
            &mix_for(&RUNTIME.profile),
        )))
    }
}

impl fmt::Debug for ForRuntime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(f, &self.0, &RUNTIME.profile)
    }
}

/// A program with a profile of its own, for the `reference` target.
pub struct WithProfile(Script, Profile);

impl Arbitrary<'_> for WithProfile {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let mut profiles = Profile::nodes();
        profiles.push(Profile::browser());
        let profile = bytes.choose(&profiles)?.clone();
        Ok(Self(
            Script::from_unstructured(bytes, &mix_for(&profile)),
            profile,
        ))
    }
}

impl fmt::Debug for WithProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(f, &self.0, &self.1)
    }
}

fn show(f: &mut fmt::Formatter<'_>, script: &Script, profile: &Profile) -> fmt::Result {
    write!(
        f,
        "// program.{}, for {}\n{script}",
        script.module().extension(),
        profile.name
    )
}

/// Runs the program on the real runtime, warm where that is safe.
///
/// # Panics
/// If a new process prints an impossible order.
pub fn differential(ForRuntime(script): ForRuntime) {
    static ORACLE: LazyLock<Oracle> =
        LazyLock::new(|| or_panic(Oracle::for_generated(&RUNTIME.profile)));
    static WARM: LazyLock<Mutex<WarmWorker>> =
        LazyLock::new(|| Mutex::new(WarmWorker::new(&RUNTIME, &ORACLE, DEFAULT_TIMEOUT)));
    let is_violation = |judged: &Judged| matches!(judged.verdict, Verdict::Violation(_));
    let program = Generated { seed: 0, script };
    if Warm::is_safe(&RUNTIME, &program.script) {
        let warm = or_panic(super::Worker::run(&mut *lock(&WARM), vec![program.clone()]));
        if !warm.iter().any(is_violation) {
            return;
        }
    }
    let judged =
        or_panic(ColdWorker::new(&RUNTIME, &ORACLE, DEFAULT_TIMEOUT, Share::All).judge(program));
    expect_no_violation(
        &ORACLE,
        &judged.program.script,
        &judged.observation,
        &judged.verdict,
    );
}

/// A program over HTTP, children, workers, streams or `import()`, for the `apis` target.
pub struct OverApis(Script);

impl Arbitrary<'_> for OverApis {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let mix = mix_for(&RUNTIME.profile).over(Api::ALL.to_vec());
        Ok(Self(Script::from_unstructured(bytes, &mix)))
    }
}

impl fmt::Debug for OverApis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(f, &self.0, &RUNTIME.profile)
    }
}

/// Runs the program on the real runtime, and has the Node engine judge it.
///
/// # Panics
/// If the runtime prints an impossible order.
pub fn apis(OverApis(script): OverApis) {
    static ORACLE: LazyLock<Oracle> = LazyLock::new(|| {
        let node = or_panic(examiner_for(&RUNTIME, std::env::var(NODE_SETTING).ok()));
        let mut oracle = or_panic(Oracle::for_generated(&node.profile));
        oracle.examiner = Some(Examiner::new(node));
        oracle
    });
    let mut worker = ColdWorker::new(&RUNTIME, &ORACLE, DEFAULT_TIMEOUT, Share::All);
    let judged = or_panic(worker.judge(Generated { seed: 0, script }));
    if let Verdict::Violation(_) = judged.verdict {
        let output = Output::new(&judged.observation, 1, &judged.verdict);
        fail(&judged.program.script, &output);
    }
}

/// Checks the Rust loop against itself.
///
/// # Panics
/// If the judge refuses what the loop prints, in the real world or under a drawn schedule.
pub fn reference(WithProfile(script, profile): WithProfile) {
    let oracle = or_panic(Oracle::for_generated(&profile));
    let mut model = or_panic(oracle.model(oracle.program(&script)));
    for order in (0..DRAWS).filter_map(|seed| model.draw(seed).ok()) {
        let ending = Ending::Exited(order.exit_code);
        let observation = Observation::from_text(&order.lines.join("\n"), ending, Streams::Stdout);
        // A new model, which remembers nothing of the draw.
        let verdict = or_panic(oracle.judge(oracle.program(&script), &observation));
        expect_no_violation(&oracle, &script, &observation, &verdict);
    }
    let runtime = or_panic(open("reference", Some(profile)));
    let mut worker = ColdWorker::new(&runtime, &oracle, DEFAULT_TIMEOUT, Share::All);
    let judged = or_panic(worker.judge(Generated { seed: 0, script }));
    expect_no_violation(
        &oracle,
        &judged.program.script,
        &judged.observation,
        &judged.verdict,
    );
}

fn expect_no_violation(
    oracle: &Oracle,
    script: &Script,
    observation: &Observation,
    verdict: &Verdict,
) {
    if let Verdict::Violation(_) = verdict {
        let program = oracle.program(script);
        let judge = or_panic(Judge::new(
            &program,
            &oracle.profile,
            &oracle.comparison,
            &oracle.limits,
        ));
        fail(script, &judge.output(observation, 1, verdict));
    }
}

fn fail(script: &Script, output: &Output) -> ! {
    let report = terminal::output(output, 1);
    panic!("\n{script}\n{}", anstream::adapter::strip_str(&report));
}

fn or_panic<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}
