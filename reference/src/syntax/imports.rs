//! The names that an ES module takes from another.

use std::collections::BTreeSet;
use std::path::Path;

use oxc_ast::AstKind;
use oxc_ast::ast::{BindingPatternKind, Expression, ImportDeclarationSpecifier};
use oxc_ast_visit::Visit;

use super::parser::parse;

/// Every name but `default`, or `None` if the source may take any name at all.
pub(crate) fn names_taken(path: &Path, source: &str, specifier: &str) -> Option<Vec<String>> {
    let found = parse(path, source, |parsed| {
        let mut finder = Finder {
            specifier,
            ..Finder::default()
        };
        // Imports are hoisted, so a namespace may be used above the line that names it.
        finder.visit_program(&parsed.program);
        if !finder.namespaces.is_empty() {
            finder.visit_program(&parsed.program);
        }
        finder.names.remove("default");
        (!finder.takes_all).then(|| finder.names.into_iter().collect())
    });
    found.ok().flatten()
}

#[derive(Default)]
struct Finder<'s> {
    specifier: &'s str,
    namespaces: BTreeSet<String>,
    names: BTreeSet<String>,
    takes_all: bool,
}

impl Finder<'_> {
    fn is_namespace(&self, expression: &Expression<'_>) -> bool {
        let name = expression
            .get_identifier_reference()
            .map(|it| it.name.as_str());
        name.is_some_and(|name| self.namespaces.contains(name))
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::ImportDeclaration(it) if it.source.value == self.specifier => {
                for item in it.specifiers.iter().flatten() {
                    match item {
                        ImportDeclarationSpecifier::ImportSpecifier(named) => {
                            self.names.insert(named.imported.name().to_string());
                        }
                        ImportDeclarationSpecifier::ImportNamespaceSpecifier(all) => {
                            self.namespaces.insert(all.local.name.to_string());
                        }
                        ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => {}
                    }
                }
            }
            AstKind::ExportNamedDeclaration(it)
                if it
                    .source
                    .as_ref()
                    .is_some_and(|from| from.value == self.specifier) =>
            {
                let names = it
                    .specifiers
                    .iter()
                    .map(|item| item.local.name().to_string());
                self.names.extend(names);
            }
            AstKind::ExportAllDeclaration(it) => {
                self.takes_all |= it.source.value == self.specifier
            }
            AstKind::StaticMemberExpression(it) if self.is_namespace(&it.object) => {
                self.names.insert(it.property.name.to_string());
            }
            AstKind::ComputedMemberExpression(it) if self.is_namespace(&it.object) => {
                match it.static_property_name() {
                    Some(name) => _ = self.names.insert(name.to_string()),
                    None => self.takes_all = true,
                }
            }
            AstKind::VariableDeclarator(it)
                if it
                    .init
                    .as_ref()
                    .is_some_and(|value| self.is_namespace(value)) =>
            {
                if let BindingPatternKind::ObjectPattern(pattern) = &it.id.kind {
                    let keys = pattern
                        .properties
                        .iter()
                        .filter_map(|it| it.key.static_name());
                    self.names.extend(keys.map(String::from));
                }
            }
            _ => {}
        }
    }
}
