//! Finds the features that each statement of a file touches, and has the statement report them.
//!
//! | Feature | Named as |
//! |---|---|
//! | A construct of the language | `await using`, `with statement` |
//! | A built-in that is reached from a global or a module | `Promise.any`, `fs.promises.stat` |
//! | One that is not merely called or read | `new Map`, `extends Map`, `typeof fetch`, `Date.now =` |
//! | A member of any other value, unless the file defines one of that name | `.unref`, `.then =` |

mod bindings;
mod constructs;
mod marks;

use std::path::Path;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, ArrowFunctionExpression, BinaryOperator, CallExpression, Expression,
    MemberExpression, ObjectPropertyKind, PropertyKey, Statement, UnaryOperator,
    VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use self::bindings::{Bindings, required_module};
use self::marks::{Marks, Place};
use super::parser::parse;

/// The built-ins that list the fields of their arguments.
const LISTERS: &[&str] = &[
    "JSON.stringify",
    "Object.assign",
    "Object.entries",
    "Object.keys",
    "Object.values",
];

/// A source whose statements report their features as they run. No line of it has moved.
#[derive(Default)]
pub(crate) struct Marked {
    /// `None` if nothing had to be marked.
    pub text: Option<String>,
    /// The members that the file defines.
    pub members: FxHashSet<String>,
}

/// Marks the features that are `wanted`, and each `for await` loop, which reports a throw.
pub(crate) fn marked(path: &Path, source: &str, wanted: &dyn Fn(&str) -> bool) -> Marked {
    let found = parse(path, source, |parsed| {
        let mut finder = Finder {
            bindings: Bindings::of(&parsed.program),
            wanted,
            roles: FxHashMap::default(),
            place: Place::Before(source.len() as u32),
            fragile: Vec::new(),
            functions: Vec::new(),
            marks: Marks::default(),
        };
        finder.visit_statements(&parsed.program.body);
        Marked {
            text: finder.marks.written_into(source),
            members: finder.bindings.members,
        }
    });
    found.unwrap_or_default()
}

#[derive(Clone, Copy)]
enum Role {
    /// The operand of this keyword.
    After(&'static str),
    Assigned,
}

struct Finder<'w> {
    bindings: Bindings,
    wanted: &'w dyn Fn(&str) -> bool,
    /// The expressions that are not merely called or read.
    roles: FxHashMap<Span, Role>,
    place: Place,
    /// The open optional chains and classes of `new`, which a call written into them would change.
    fragile: Vec<Span>,
    /// Whether each open function, arrows aside, is async.
    functions: Vec<bool>,
    marks: Marks,
}

impl Finder<'_> {
    fn touch(&mut self, feature: String) {
        if (self.wanted)(&feature) {
            self.marks.report(self.place, feature);
        }
    }

    fn touch_built_in(&mut self, path: String, at: Span) {
        self.touch(match self.roles.get(&at) {
            Some(Role::After(keyword)) => format!("{keyword} {path}"),
            Some(Role::Assigned) => format!("{path} ="),
            None => path,
        });
    }

    fn touch_member(&mut self, name: &str, at: Span) {
        let is_assigned = matches!(self.roles.get(&at), Some(Role::Assigned));
        let is_index = name.starts_with(|c: char| c.is_ascii_digit());
        if is_index || self.bindings.members.contains(name) {
            return;
        }
        let member = format!(".{name}");
        if !is_assigned {
            return self.touch(member);
        }
        self.touch(format!("{member} ="));
        self.bindings.members.insert(name.to_owned());
    }

    fn touch_key(&mut self, key: &PropertyKey<'_>) {
        if let Some(name) = key.static_name() {
            self.touch_member(&name, key.span());
        }
    }

    fn note_role(&mut self, node: AstKind<'_>) {
        let after = |keyword, operand: &Expression<'_>| {
            (operand.without_parentheses().span(), Role::After(keyword))
        };
        let role = match node {
            AstKind::NewExpression(it) => Some(after("new", &it.callee)),
            AstKind::Class(it) => it.super_class.as_ref().map(|it| after("extends", it)),
            AstKind::BinaryExpression(it) if it.operator == BinaryOperator::Instanceof => {
                Some(after("instanceof", &it.right))
            }
            AstKind::UnaryExpression(it)
                if matches!(it.operator, UnaryOperator::Typeof | UnaryOperator::Delete) =>
            {
                Some(after(it.operator.as_str(), &it.argument))
            }
            AstKind::AssignmentExpression(it) => Some((it.left.span(), Role::Assigned)),
            _ => None,
        };
        self.roles.extend(role);
    }

    /// As in `console.log.bind(console)`, which is no use of `console` as a value.
    fn binds_own_owner(&self, callee: &MemberExpression<'_>, arguments: &[Argument<'_>]) -> bool {
        let path_of = |it: Option<&Expression<'_>>| self.bindings.path_of(it?);
        let owner = callee
            .object()
            .as_member_expression()
            .map(MemberExpression::object);
        let this = arguments.first().and_then(Argument::as_expression);
        matches!(
            callee.static_property_name(),
            Some("apply" | "bind" | "call")
        ) && path_of(owner).is_some_and(|owner| Some(owner) == path_of(this))
    }

    fn within(&mut self, place: Place, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        visit(self);
        self.place = outer;
    }

    fn look_into(&mut self, value: &Expression<'_>) {
        let is_fragile = |span: &Span| span.start == value.span().start;
        if !value.is_super() && !self.fragile.iter().any(is_fragile) {
            self.marks.look_into(value.span());
        }
    }

    /// Marks the values whose fields, name or class a node reads.
    fn note_reflection(&mut self, node: AstKind<'_>) {
        match node {
            AstKind::ChainExpression(it) => self.fragile.push(it.span),
            AstKind::NewExpression(it) => self.fragile.push(it.callee.span()),
            AstKind::ForInStatement(it) => self.look_into(&it.right),
            AstKind::BinaryExpression(it) if it.operator == BinaryOperator::In => {
                if let Expression::StringLiteral(name) = &it.left {
                    self.touch_member(&name.value, name.span);
                }
                self.look_into(&it.right);
            }
            AstKind::StaticMemberExpression(it)
                if matches!(&*it.property.name, "constructor" | "name" | "prototype") =>
            {
                self.look_into(&it.object);
            }
            AstKind::ObjectExpression(it) => {
                for property in &it.properties {
                    if let ObjectPropertyKind::SpreadProperty(spread) = property {
                        self.look_into(&spread.argument);
                    }
                }
            }
            AstKind::CallExpression(it) => {
                let callee = self.bindings.path_of(&it.callee).unwrap_or_default();
                if LISTERS.contains(&&*callee) {
                    let values = it.arguments.iter().filter_map(Argument::as_expression);
                    values.for_each(|value| self.look_into(value));
                }
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Finder<'_> {
    fn leave_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::ChainExpression(_) | AstKind::NewExpression(_) => drop(self.fragile.pop()),
            AstKind::Function(_) => drop(self.functions.pop()),
            _ => {}
        }
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        self.note_role(node);
        self.note_reflection(node);
        self.touch(constructs::name_of(node));
        match node {
            AstKind::IdentifierReference(it) => {
                if let Some(path) = self.bindings.path_of_name(&it.name, it.span) {
                    self.touch_built_in(path, it.span);
                }
            }
            AstKind::Function(it) => self.functions.push(it.r#async),
            AstKind::BindingProperty(it) => self.touch_key(&it.key),
            AstKind::AssignmentTargetPropertyProperty(it) => self.touch_key(&it.name),
            AstKind::AssignmentTargetPropertyIdentifier(it) => {
                self.touch_member(&it.binding.name, it.span);
            }
            AstKind::YieldExpression(it) if it.delegate && self.functions.last() == Some(&true) => {
                self.touch("yield* in an async generator".to_owned())
            }
            AstKind::ForOfStatement(it) if it.r#await => self.touch("await".to_owned()),
            _ => {}
        }
    }

    fn visit_statements(&mut self, statements: &oxc_allocator::Vec<'a, Statement<'a>>) {
        for statement in statements {
            // A function can be called before the line that declares it.
            let is_hoisted = matches!(statement, Statement::FunctionDeclaration(_));
            let first = if is_hoisted {
                &statements[0]
            } else {
                statement
            };
            let place = Place::Before(first.span().start);
            self.within(place, |finder| finder.visit_statement(statement));
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        // A label must stay right before its loop.
        let mut inner = statement;
        while let Statement::LabeledStatement(labelled) = inner {
            inner = &labelled.body;
        }
        if !matches!(inner, Statement::ForOfStatement(it) if it.r#await) {
            return walk::walk_statement(self, statement);
        }
        self.marks.watch_loop(statement.span());
        walk::walk_statement(self, inner);
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let Some(body) = arrow.get_expression() else {
            return walk::walk_arrow_function_expression(self, arrow);
        };
        self.visit_formal_parameters(&arrow.params);
        let place = Place::Around(body.span());
        self.within(place, |finder| finder.visit_expression(body));
    }

    /// To name a built-in is not to use it.
    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if !self.bindings.namings.contains(&declarator.span) {
            walk::walk_variable_declarator(self, declarator);
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(module) = required_module(call) {
            return self.touch_built_in(module, call.span);
        }
        if call.callee.is_specific_id("require") && !call.is_require_call() {
            self.touch("require(…)".to_owned());
        }
        match call.callee.as_member_expression() {
            Some(callee) if constructs::is_plain_sort(callee, &call.arguments) => {
                self.touch("a sort by default or by a difference".to_owned());
                self.visit_expression(callee.object());
            }
            Some(callee) if self.binds_own_owner(callee, &call.arguments) => {
                self.visit_member_expression(callee);
                call.arguments[1..]
                    .iter()
                    .for_each(|it| self.visit_argument(it));
            }
            _ => walk::walk_call_expression(self, call),
        }
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        if let Some(path) = self.bindings.path_of_member(member) {
            self.touch_built_in(path, member.span());
            if member.object().is_specific_id("globalThis") {
                self.touch("globalThis.…".to_owned());
            }
            if let MemberExpression::ComputedMemberExpression(it) = member {
                self.visit_expression(&it.expression);
            }
            return;
        }
        if let Some(name) = member.static_property_name() {
            self.touch_member(name, member.span());
        }
        walk::walk_member_expression(self, member);
    }
}
