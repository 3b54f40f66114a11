//! Nothing gets on the lists of `src/examined` unless a differential test touches it as it runs.
//!
//! Those tests are the cases, whose orders were seen on real runtimes, the generated programs, and
//! the scripts whose recorded output both the loop and (in `tests/real_node`) Node itself must print.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use loop_litmus_cases::{Case, embedded};
use loop_litmus_data::{Platform, Profile};
use loop_litmus_generator::{Feature, Mix, Script};
use loop_litmus_reference::{Program, examined_features, features_touched};

fn touched_by_case(case: &Case, profiles: &[Profile]) -> BTreeSet<String> {
    let can_run = |profile: &&Profile| case.skip_reason(profile).is_none();
    let Some(profile) = profiles.iter().rfind(can_run) else {
        return BTreeSet::new();
    };
    let path = case.path_in(Path::new("/no-such-place"));
    let mut program = Program::from_source(path, case.source.clone());
    program.module_type = case.module_type().unwrap_or(program.module_type);
    program.env.clone_from(&case.env);
    features_touched(program, profile.clone()).unwrap()
}

static ON_NODE: LazyLock<BTreeSet<String>> =
    LazyLock::new(|| touched_by_programs(&Profile::nodes()));
static IN_A_BROWSER: LazyLock<BTreeSet<String>> =
    LazyLock::new(|| touched_by_programs(&Profile::browsers()));

fn touched_by_cases(profiles: &[Profile]) -> BTreeSet<String> {
    let cases = embedded();
    let of_the_loop = cases.iter().filter(|case| case.witnessed.is_none());
    of_the_loop
        .flat_map(|case| touched_by_case(case, profiles))
        .collect()
}

/// The fuzzer compares these with Node and with Chromium.
fn touched_by_generated(profile: &Profile) -> BTreeSet<String> {
    let mut mix = Mix::lacking(&profile.lacks);
    let has_sockets = |_: &Feature| profile.platform == Platform::Node;
    mix.features
        .extend(Some(Feature::Sockets).filter(has_sockets));
    let touched = (0..300).flat_map(|seed| {
        let script = Script::from_seed(seed, &mix);
        let path = Path::new("/no-such-place/main").with_extension(script.module().extension());
        let program = Program::from_source(path, script.to_string());
        features_touched(program, profile.clone()).unwrap()
    });
    touched.collect()
}

fn touched_by_programs(profiles: &[Profile]) -> BTreeSet<String> {
    &touched_by_cases(profiles) | &touched_by_generated(&profiles[profiles.len() - 1])
}

fn touched_by_scripts() -> BTreeSet<String> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let files = ["stdlib", "io", "sockets"].map(|folder| tests.join(folder).read_dir().unwrap());
    let files = files.into_iter().flatten().map(|it| it.unwrap().path());
    let scripts = files.filter(|path| path.extension().is_some_and(|it| it == "cjs"));
    let touched = scripts.flat_map(|path| {
        let source = std::fs::read_to_string(path).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let program = Program::from_source(folder.path().join("main.cjs"), source);
        features_touched(program, Profile::for_node(24, None).0).unwrap()
    });
    touched.collect()
}

#[test]
fn a_differential_test_touches_each_feature_on_the_lists() {
    let mut on_node = ON_NODE.clone();
    let mut in_a_browser = IN_A_BROWSER.clone();
    on_node.extend(touched_by_scripts());
    // The language is V8's on both.
    let language = include_str!("../../src/examined/language.txt").split(['\n', ',', '|']);
    in_a_browser.extend(language.map(|it| it.trim().to_owned()));
    let untouched = |platform, touched: &BTreeSet<String>| -> Vec<_> {
        examined_features(platform)
            .filter(|it| !touched.contains(*it))
            .collect()
    };
    assert_eq!(
        (
            untouched(Platform::Node, &on_node),
            untouched(Platform::Browser, &in_a_browser)
        ),
        (vec![], vec![])
    );
}

#[test]
fn no_case_or_generated_program_touches_a_feature_that_is_off_the_lists() {
    for (platform, touched) in [
        (Platform::Node, &ON_NODE),
        (Platform::Browser, &IN_A_BROWSER),
    ] {
        let listed: BTreeSet<_> = examined_features(platform).map(str::to_owned).collect();
        assert_eq!(touched.difference(&listed).collect::<Vec<_>>(), [""; 0]);
    }
}
