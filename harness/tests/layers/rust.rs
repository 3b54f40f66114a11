//! The imports between sibling modules of a crate. A module counts as one with all that is inside
//! it, and a name counts where it is defined, not where it is re-exported.

use std::collections::BTreeMap;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, UseTree};

use crate::graph::Graph;

type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    children: Vec<String>,
    /// Every path that it names, as written.
    paths: Vec<Segments>,
    /// What each `use` brings in.
    aliases: BTreeMap<String, Segments>,
}

pub fn imports(root: &Path) -> Graph {
    let mut modules = BTreeMap::new();
    read(root, root.parent().unwrap(), Vec::new(), &mut modules);
    let mut graph = Graph::default();
    for (from, module) in &modules {
        for to in module
            .paths
            .iter()
            .filter_map(|path| home_of(path, from, &modules))
        {
            if let Some(parting) = from.iter().zip(&to).position(|(a, b)| a != b) {
                graph.add(from[..=parting].join("::"), to[..=parting].join("::"));
            }
        }
    }
    graph
}

fn read(file: &Path, folder: &Path, name: Segments, modules: &mut BTreeMap<Segments, Module>) {
    let mut module = Module::default();
    module.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    for child in &module.children {
        let folder = folder.join(child);
        let files = [folder.with_extension("rs"), folder.join("mod.rs")];
        let file = files.iter().find(|file| file.exists()).unwrap();
        read(
            file,
            &folder,
            [name.clone(), vec![child.clone()]].concat(),
            modules,
        );
    }
    modules.insert(name, module);
}

/// The module that defines what `path` names in `from`, if the path starts in this crate.
fn home_of(
    path: &[String],
    from: &[String],
    modules: &BTreeMap<Segments, Module>,
) -> Option<Segments> {
    let mut home = from.to_vec();
    for (index, segment) in path.iter().enumerate() {
        match segment.as_str() {
            "crate" => home.clear(),
            "super" => drop(home.pop()),
            "self" => {}
            _ if modules[&home].children.contains(segment) => home.push(segment.clone()),
            _ if index == 0 => return None,
            _ => match modules[&home].aliases.get(segment) {
                Some(original) => return home_of(original, &home, modules),
                None => break,
            },
        }
    }
    Some(home)
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Segments) {
        let (last, alias) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.add_use(&inner.tree, path);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|item| self.add_use(item, path.clone()));
            }
            UseTree::Glob(_) => return self.paths.push(path),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        path.push(last.to_string());
        self.aliases.insert(alias.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.content.is_none() && item.ident != "tests" {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.add_use(tree, Vec::new());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(
            path.segments
                .iter()
                .map(|it| it.ident.to_string())
                .collect(),
        );
        visit::visit_path(self, path);
    }
}
