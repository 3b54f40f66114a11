//! Finds the programs that read the clock only to print it, as a logger does.

use std::collections::BTreeSet;

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression, Program};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

/// The names by which a clock is reached.
const CLOCKS: [&str; 4] = ["Date", "hrtime", "performance", "uptime"];

/// Calls that keep so much of a time that a twin run, whose clock is a little ahead, shows it vary.
const KEEP_DETAIL: &[&str] = &[
    "bigint",
    "ceil",
    "floor",
    "getHours",
    "getMilliseconds",
    "getMinutes",
    "getSeconds",
    "getTime",
    "now",
    "padEnd",
    "padStart",
    "round",
    "slice",
    "substring",
    "toFixed",
    "toISOString",
    "toJSON",
    "toLocaleString",
    "toLocaleTimeString",
    "toString",
    "toTimeString",
    "toUTCString",
];

/// Where each clock is named, if no time can reach anything but the console. Variables are told
/// apart by name alone, which can only find too many ways for a time to go.
pub(super) fn reads_if_only_printed(program: &Program<'_>) -> Option<Vec<u32>> {
    let mut tree = Tree::default();
    tree.visit_program(program);
    let reads: Vec<usize> = tree.mentions(|name| CLOCKS.contains(&name)).collect();
    let (mut open, mut followed) = (reads.clone(), BTreeSet::new());
    while let Some(node) = open.pop() {
        match tree.destination(node) {
            Destination::Console => {}
            Destination::Variable(name) if followed.insert(name) => {
                open.extend(tree.mentions(|other| other == name));
            }
            Destination::Variable(_) => {}
            Destination::Unknown => return None,
        }
    }
    Some(
        reads
            .iter()
            .map(|read| tree.nodes[*read].0.span().start)
            .collect(),
    )
}

enum Destination<'a> {
    Console,
    /// A variable that holds it, or a function that returns it.
    Variable(&'a str),
    Unknown,
}

/// Every node, with the index of its parent.
#[derive(Default)]
struct Tree<'a> {
    nodes: Vec<(AstKind<'a>, usize)>,
    current: usize,
}

impl<'a> Visit<'a> for Tree<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.nodes.push((node, self.current));
        self.current = self.nodes.len() - 1;
    }

    fn leave_node(&mut self, _: AstKind<'a>) {
        self.current = self.nodes[self.current].1;
    }
}

impl<'a> Tree<'a> {
    fn mentions(&self, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(move |at| match self.nodes[*at].0 {
            AstKind::IdentifierReference(it) => is_wanted(&it.name),
            AstKind::StaticMemberExpression(it) => is_wanted(&it.property.name),
            _ => false,
        })
    }

    fn destination(&self, mut at: usize) -> Destination<'a> {
        while at != 0 {
            let (value, parent) = (self.nodes[at].0.span(), self.nodes[at].1);
            at = parent;
            match self.nodes[parent].0 {
                AstKind::CallExpression(it) if is_console(&it.callee) => {
                    return Destination::Console;
                }
                AstKind::VariableDeclarator(it) => return variable(it.id.get_identifier_name()),
                AstKind::ReturnStatement(_) => return self.result_of_function_around(parent),
                AstKind::ExpressionStatement(_) if self.is_arrow_body(parent) => {
                    return self.result_of_function_around(parent);
                }
                node if passes_on(node, value) => {}
                _ => break,
            }
        }
        Destination::Unknown
    }

    fn is_arrow_body(&self, statement: usize) -> bool {
        let owner = self.nodes[self.nodes[statement].1].1;
        matches!(self.nodes[owner].0, AstKind::ArrowFunctionExpression(it) if it.expression)
    }

    fn result_of_function_around(&self, mut at: usize) -> Destination<'a> {
        while at != 0 {
            let (node, parent) = self.nodes[at];
            match (node, self.nodes[parent].0) {
                (AstKind::Function(it), _) if it.is_declaration() => return variable(it.name()),
                (AstKind::ArrowFunctionExpression(_), AstKind::VariableDeclarator(it)) => {
                    return variable(it.id.get_identifier_name());
                }
                (AstKind::Function(_) | AstKind::ArrowFunctionExpression(_), _) => break,
                _ => at = parent,
            }
        }
        Destination::Unknown
    }
}

fn variable(name: Option<oxc_span::Atom<'_>>) -> Destination<'_> {
    name.map_or(Destination::Unknown, |name| {
        Destination::Variable(name.as_str())
    })
}

fn is_console(callee: &Expression<'_>) -> bool {
    let methods = ["debug", "error", "info", "log", "warn"];
    methods
        .iter()
        .any(|method| callee.is_specific_member_access("console", method))
}

/// Whether `node` does nothing with its child at `value` but make another value of it.
fn passes_on(node: AstKind<'_>, value: Span) -> bool {
    match node {
        AstKind::ParenthesizedExpression(_) | AstKind::TemplateLiteral(_) => true,
        AstKind::BinaryExpression(it) => {
            matches!(
                it.operator,
                BinaryOperator::Addition | BinaryOperator::Subtraction
            )
        }
        AstKind::StaticMemberExpression(it) => KEEP_DETAIL.contains(&it.property.name.as_str()),
        AstKind::NewExpression(it) => it.arguments.is_empty(),
        AstKind::CallExpression(it) => {
            let is_plain = ["Number", "String"]
                .iter()
                .any(|name| it.callee.is_specific_id(name));
            let rounds = |name: &&str| it.callee.is_specific_member_access("Math", name);
            it.callee.span() == value || is_plain || KEEP_DETAIL.iter().any(rounds)
        }
        // An argument has a node of its own, with the span of its expression.
        other => other.span() == value && !other.is_statement(),
    }
}
