//! The C of the preloaded library. A source file and its header count as one.

use std::path::Path;

use regex::Regex;

use crate::graph::Graph;
use crate::in_workspace;

/// Each folder includes only itself and those before it.
const LAYERS: [&str; 4] = ["base", "track", "policy", "hooks"];

fn includes(root: &Path, folder: &Path, graph: &mut Graph) {
    let include = Regex::new(r#"#include "(.+)\.h""#).unwrap();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            includes(root, &path, graph);
            continue;
        }
        let name = path.strip_prefix(root).unwrap().with_extension("");
        let name = name.to_string_lossy().replace('\\', "/");
        assert!(
            name.starts_with("hooks/") || path.with_extension("h").exists(),
            "{name} has no header"
        );
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            name.starts_with("hooks/") || !text.contains("\nHOOK "),
            "{name} stands in front of libc"
        );
        for found in include.captures_iter(&text).filter(|it| it[1] != name) {
            graph.add(name.clone(), found[1].to_owned());
        }
    }
}

/// The folder of `policy` that a file is in, such as `hunt`.
fn policy_of(file: &str) -> Option<&str> {
    Some(file.strip_prefix("policy/")?.split_once('/')?.0)
}

#[test]
fn hooks_only_ask_and_no_files_include_each_other() {
    let (root, mut graph) = (in_workspace("harness/steer/library"), Graph::default());
    for layer in LAYERS {
        includes(&root, &root.join(layer), &mut graph);
    }
    assert_eq!(graph.cycles(), [""; 0]);
    assert!(graph.edges().any(|(_, to)| policy_of(to).is_some()));
    let level = |file: &str| LAYERS.iter().position(|it| file.starts_with(it)).unwrap();
    for (from, to) in graph.edges() {
        assert!(level(to) <= level(from), "{from} includes {to}");
        // Only the start knows which policies there are.
        let is_allowed = policy_of(to).is_none_or(|it| policy_of(from) == Some(it));
        assert!(is_allowed || from == "hooks/start", "{from} includes {to}");
    }
}
