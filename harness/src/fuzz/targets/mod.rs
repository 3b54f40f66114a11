//! What the `cargo fuzz` targets do. A panic is a finding.

pub mod parsers;

use std::fmt;
use std::sync::{LazyLock, Mutex};

use arbitrary::{Arbitrary, Unstructured};
use loop_litmus_data::{Observation, Profile, Streams, Verdict};
use loop_litmus_generator::{Api, Mix, Script};
use loop_litmus_reports::terminal;

use super::lanes::{ColdLane, Judged, Lane, Share, WarmLane};
use super::{Generated, Rig, Warm, mix_for};
use crate::engine::{EngineChoice, Engines, Place};
use crate::error::Result;
use crate::replay::as_seen;
use crate::runtime::threads::lock;
use crate::runtime::{DEFAULT_TIMEOUT, Runtime};

/// Names the runtime of the `differential` target, as `--runtime` would.
const RUNTIME_SETTING: &str = "LOOP_LITMUS_RUNTIME";

/// Names the Node that judges for the `apis` target, as `--node` would.
const NODE_SETTING: &str = "LOOP_LITMUS_NODE";

/// The schedules that the `reference` target draws for each program.
const DRAWS: u64 = 3;

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let spec = std::env::var(RUNTIME_SETTING).unwrap_or_else(|_| usual_runtime());
    Runtime::named(&spec, None)
        .unwrap_or_else(|error| panic!("{error} (set {RUNTIME_SETTING} to choose another)"))
});

/// ClusterFuzzLite ships only the folder of the targets, so a `node` there comes first.
fn usual_runtime() -> String {
    let beside = std::env::current_exe().map(|target| target.with_file_name("node"));
    let shipped = beside.ok().filter(|node| node.is_file());
    shipped.map_or_else(|| "node".to_owned(), |node| node.display().to_string())
}

fn rig<'a>(runtime: &'a Runtime, mix: &Mix) -> Rig<'a> {
    let node = std::env::var(NODE_SETTING).ok();
    let engines = Engines::new(EngineChoice::Model, node, Place::Fresh { jobs: 1 });
    or_panic(Rig::new(runtime, mix, &engines, DEFAULT_TIMEOUT))
}

/// A program for the real runtime, over the Node engine's APIs or not. Its `Debug` form is its
/// JavaScript.
pub struct ForRuntime<const OVER_APIS: bool = false>(Script);

/// A program over HTTP, children, workers, streams or `import()`.
pub type OverApis = ForRuntime<true>;

impl<const OVER_APIS: bool> ForRuntime<OVER_APIS> {
    fn mix() -> Mix {
        let mix = mix_for(&RUNTIME.profile);
        if OVER_APIS {
            mix.over(Api::ALL.to_vec())
        } else {
            mix
        }
    }
}

impl<const OVER_APIS: bool> Arbitrary<'_> for ForRuntime<OVER_APIS> {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self(Script::from_unstructured(bytes, &Self::mix())))
    }
}

impl<const OVER_APIS: bool> fmt::Debug for ForRuntime<OVER_APIS> {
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
    static RIG: LazyLock<Rig> = LazyLock::new(|| rig(&RUNTIME, &mix_for(&RUNTIME.profile)));
    static WARM: LazyLock<Mutex<WarmLane>> = LazyLock::new(|| Mutex::new(WarmLane::new(&RIG)));
    let is_violation = |judged: &Judged| matches!(judged.verdict, Verdict::Violation(_));
    let passes_warm = |script| {
        let judged = or_panic(lock(&WARM).run(vec![Generated { seed: 0, script }]));
        !judged.iter().any(is_violation)
    };
    if !(Warm::is_safe(&RUNTIME, &script) && passes_warm(script.clone())) {
        expect_legal_cold(&RIG, script);
    }
}

/// Runs the program on the real runtime, and has the Node engine judge it.
///
/// # Panics
/// If the runtime prints an impossible order.
pub fn apis(ForRuntime(script): OverApis) {
    static RIG: LazyLock<Rig> = LazyLock::new(|| {
        let mut rig = rig(&RUNTIME, &OverApis::mix());
        rig.terms.profile = or_panic(rig.terms.engines.node()).profile.clone();
        rig
    });
    expect_legal_cold(&RIG, script);
}

/// Checks the model against itself.
///
/// # Panics
/// If the judge refuses what the loop prints, in the real world or under a drawn schedule.
pub fn reference(WithProfile(script, profile): WithProfile) {
    let runtime = or_panic(Runtime::named("reference", Some(profile)));
    let rig = rig(&runtime, &mix_for(&runtime.profile));
    let mut drawer = or_panic(rig.judge(&script));
    for order in (0..DRAWS).filter_map(|seed| or_panic(drawer.model()).draw(seed).ok()) {
        let seen = as_seen(&order, Streams::Stdout);
        // A new judge, which remembers nothing of the draw.
        let verdict = or_panic(rig.judge(&script)).verdict(&seen);
        expect_no_violation(&rig, &script, &seen, &verdict);
    }
    expect_legal_cold(&rig, script);
}

fn expect_legal_cold(rig: &Rig, script: Script) {
    let judged = or_panic(ColdLane::new(rig, Share::All).judge(Generated { seed: 0, script }));
    expect_no_violation(
        rig,
        &judged.program.script,
        &judged.observation,
        &judged.verdict,
    );
}

fn expect_no_violation(rig: &Rig, script: &Script, seen: &Observation, verdict: &Verdict) {
    if let Verdict::Violation(_) = verdict {
        let report = terminal::output(&or_panic(rig.judge(script)).output(seen, 1, verdict), 1);
        panic!("\n{script}\n{}", anstream::adapter::strip_str(&report));
    }
}

fn or_panic<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}
