//! Imports go one way: between the modules of each crate, and between the files of `reference/js`.

mod graph;
mod library;
mod rust;

use std::path::{Path, PathBuf};

use regex::Regex;

use graph::Graph;

/// Each crate, with those of ours that it may import. Only `reference` links a JavaScript engine.
const CRATES: [(&str, &[&str]); 9] = [
    ("reference/data", &[]),
    ("fuzz/generator", &[]),
    ("reference", &["data"]),
    ("cases", &["data"]),
    ("reports", &["data"]),
    ("harness/process", &["data"]),
    ("harness/steer", &["data", "process"]),
    ("harness/hunt", &["data", "process", "steer", "reports"]),
    (
        "harness",
        &[
            "data",
            "generator",
            "reference",
            "cases",
            "reports",
            "process",
            "steer",
            "hunt",
        ],
    ),
];

/// The folders of `harness/src`. Each imports only those before it.
const HARNESS: [&str; 7] = [
    "runtime", "engine", "check", "replay", "suite", "fuzz", "cli",
];

/// The folders of `reference/js`, each with those that it may require.
const LAYERS: [(&str, &[&str]); 6] = [
    ("host", &[]),
    ("values", &["host"]),
    ("loop", &["host", "values"]),
    ("library", &["host", "values", "loop"]),
    ("node", &["host", "values", "loop", "library"]),
    ("browser", &["host", "values"]),
];

fn in_workspace(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    path.canonicalize().unwrap()
}

#[test]
fn no_modules_of_a_crate_import_each_other() {
    let mut cycles = Vec::new();
    for (name, _) in CRATES {
        let imports = rust::imports(&in_workspace(name).join("src/lib.rs"));
        assert!(imports.edges().count() > 0, "no imports found in {name}");
        cycles.extend(
            imports
                .cycles()
                .iter()
                .map(|cycle| format!("{name}: {cycle}")),
        );
    }
    assert!(cycles.is_empty(), "\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_through_a_reexport_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b.rs", "use super::{A as Other, c}; pub struct B;"),
        ("c.rs", ""),
    ] {
        std::fs::write(folder.path().join(file), text).unwrap();
    }
    assert_eq!(
        rust::imports(&folder.path().join("lib.rs")).cycles(),
        ["a -> b -> a"]
    );
}

/// Any quoted relative path counts, so lazy loads and tables of files do too. Types do not.
fn requires(root: &Path, folder: &Path, graph: &mut Graph) {
    let quoted = Regex::new(r"(import\()?'(\.\.?/[\w./-]+\.js)'").unwrap();
    let name = |file: &Path| {
        let file = file.canonicalize().unwrap();
        file.strip_prefix(root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            requires(root, &path, graph);
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        for found in quoted.captures_iter(&text).filter(|it| it.get(1).is_none()) {
            graph.add(name(&path), name(&folder.join(&found[2])));
        }
    }
}

#[test]
fn the_apis_require_only_lower_layers_and_never_in_a_circle() {
    let (root, mut graph) = (in_workspace("reference/js"), Graph::default());
    requires(&root, &root, &mut graph);
    assert_eq!(graph.cycles(), [""; 0]);
    let layer = |file: &str| file.split('/').next().unwrap().to_owned();
    for (from, to) in graph.edges().filter(|(from, _)| *from != "boot.js") {
        let (own, lower) = LAYERS.iter().find(|it| it.0 == layer(from)).unwrap();
        assert!(
            layer(to) == *own || lower.contains(&&*layer(to)),
            "{from} requires {to}"
        );
    }
}

#[test]
fn a_crate_imports_only_those_below_it() {
    let ours = Regex::new(r"(?m)^loop-litmus-(\w+)").unwrap();
    for (name, allowed) in CRATES {
        let manifest = std::fs::read_to_string(in_workspace(name).join("Cargo.toml")).unwrap();
        let shipped = manifest.split("[dev-dependencies]").next().unwrap();
        for import in ours.captures_iter(shipped) {
            assert!(
                allowed.contains(&&import[1]),
                "{name} imports {}",
                &import[0]
            );
        }
        assert_eq!(manifest.contains("rquickjs"), name == "reference", "{name}");
    }
}

#[test]
fn the_harness_is_folders_that_import_only_those_below_them() {
    let root = in_workspace("harness/src");
    for entry in std::fs::read_dir(&root).unwrap() {
        let path = entry.unwrap().path();
        let has_a_place = path.is_dir() || path.ends_with("lib.rs") || path.ends_with("main.rs");
        assert!(has_a_place, "{path:?} belongs in one of {HARNESS:?}");
    }
    let level = |name: &str| HARNESS.iter().position(|it| *it == name).expect(name);
    let imports = rust::imports(&root.join("lib.rs"));
    for (from, to) in imports.edges().filter(|(from, _)| !from.contains("::")) {
        assert!(level(to) < level(from), "{from} imports {to}");
    }
}
