//! Makes each `for await` loop report a throw, for `js/host/async-corners.js`.

use std::path::Path;

use oxc_ast::ast::Statement;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::parser::parse;

const BEFORE: &str = "try {";
const AFTER: &str = "} catch (error) { __forAwaitThrew(); throw error; }";

/// No line moves, and a `try` costs no microtask.
pub(crate) fn with_watched_loops(path: &Path, source: &str) -> String {
    let insertions = parse(path, source, |parsed| {
        let mut finder = Finder::default();
        finder.visit_program(&parsed.program);
        finder.insertions
    });
    let (mut text, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions.unwrap_or_default() {
        text.extend([&source[copied..at], insertion]);
        copied = at;
    }
    text + &source[copied..]
}

#[derive(Default)]
struct Finder {
    /// In the order of the source.
    insertions: Vec<(usize, &'static str)>,
}

impl<'a> Visit<'a> for Finder {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        // A label must stay right before its loop.
        let mut inner = statement;
        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        if !matches!(inner, Statement::ForOfStatement(it) if it.r#await) {
            return walk::walk_statement(self, statement);
        }
        self.insertions
            .push((statement.span().start as usize, BEFORE));
        walk::walk_statement(self, inner);
        self.insertions.push((statement.span().end as usize, AFTER));
    }
}
