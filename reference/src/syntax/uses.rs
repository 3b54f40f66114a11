//! Where a source uses what not every engine or runtime treats alike.

use std::path::Path;

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, LogicalOperator, RegExpFlags};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::clock::reads_if_only_printed;
use super::parser::parse;

/// Something that Node has had only since some major version.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Newer {
    pub what: &'static str,
    pub since: u32,
    pub line: u32,
}

/// Lines count from 1, and each list is in the order of the source.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    pub awaits: Vec<u32>,
    pub awaits_at_top: bool,
    pub has_async_generator: bool,
    /// The lines that name a clock, or `None` if a time may go elsewhere than to the console.
    pub printed_clocks: Option<Vec<u32>>,
    /// Tests for which runtime this is.
    pub runtime_tests: Vec<u32>,
    /// An older Node refuses the whole file.
    pub newer_syntax: Vec<Newer>,
}

impl Uses {
    /// A source that does not parse uses nothing. The engine reports its error.
    pub fn of(path: &Path, source: &str) -> Self {
        let found = parse(path, source, |parsed| {
            let mut finder = Finder {
                line_ends: source
                    .match_indices('\n')
                    .map(|(at, _)| at as u32)
                    .collect(),
                functions_open: 0,
                uses: Self::default(),
            };
            finder.visit_program(&parsed.program);
            let reads = reads_if_only_printed(&parsed.program);
            let printed_clocks =
                reads.map(|reads| reads.iter().map(|at| finder.line_of(*at)).collect());
            Self {
                printed_clocks,
                ..finder.uses
            }
        });
        found.unwrap_or_default()
    }
}

struct Finder {
    line_ends: Vec<u32>,
    functions_open: usize,
    uses: Uses,
}

impl Finder {
    fn line_of(&self, offset: u32) -> u32 {
        self.line_ends.partition_point(|end| *end < offset) as u32 + 1
    }
}

impl<'a> Visit<'a> for Finder {
    fn leave_node(&mut self, node: AstKind<'a>) {
        self.functions_open -= usize::from(node.is_function_like());
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        self.functions_open += usize::from(node.is_function_like());
        let line = self.line_of(node.span().start);
        let uses = &mut self.uses;
        let newer = |(since, what)| Newer { what, since, line };
        uses.newer_syntax.extend(newer_syntax(node).map(newer));
        let name = match node {
            AstKind::IdentifierReference(it) => it.name.as_str(),
            AstKind::StaticMemberExpression(it) => it.property.name.as_str(),
            _ => "",
        };
        let is_for_await = matches!(node, AstKind::ForOfStatement(it) if it.r#await);
        let awaits_disposal =
            matches!(node, AstKind::VariableDeclaration(it) if it.kind.is_await());
        if is_for_await || awaits_disposal || matches!(node, AstKind::AwaitExpression(_)) {
            uses.awaits.push(line);
            uses.awaits_at_top |= self.functions_open == 0;
        }
        uses.has_async_generator |=
            matches!(node, AstKind::Function(it) if it.r#async && it.generator);
        let is_version =
            matches!(node, AstKind::StaticMemberExpression(it) if is_versions(&it.object));
        if matches!(name, "Bun" | "Deno" | "isBun" | "userAgent")
            || is_version && matches!(name, "bun" | "deno")
        {
            uses.runtime_tests.push(line);
        }
    }
}

fn is_versions(expression: &Expression<'_>) -> bool {
    let member = expression.as_member_expression();
    expression.is_specific_id("versions")
        || member.is_some_and(|it| it.static_property_name() == Some("versions"))
}

fn newer_syntax(node: AstKind<'_>) -> Option<(u32, &'static str)> {
    Some(match node {
        AstKind::PropertyDefinition(_) => (12, "a class field"),
        AstKind::NumericLiteral(it) if it.raw.is_some_and(|raw| raw.contains('_')) => {
            (12, "a numeric separator")
        }
        AstKind::ChainExpression(_) => (14, "?."),
        AstKind::LogicalExpression(it) if it.operator == LogicalOperator::Coalesce => (14, "??"),
        AstKind::MethodDefinition(it) if it.key.is_private_identifier() => (14, "a private method"),
        AstKind::AssignmentExpression(it) if it.operator.is_logical() => {
            (15, "a logical assignment")
        }
        AstKind::StaticBlock(_) => (16, "a static block"),
        AstKind::PrivateInExpression(_) => (16, "a test for a private field"),
        AstKind::RegExpLiteral(it) if it.regex.flags.contains(RegExpFlags::V) => (20, "the v flag"),
        AstKind::RegExpLiteral(it) if it.regex.flags.contains(RegExpFlags::D) => (16, "the d flag"),
        AstKind::VariableDeclaration(it) if it.kind.is_using() => (24, "a using declaration"),
        _ => return None,
    })
}
