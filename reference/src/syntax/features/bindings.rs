//! The names that a file declares, and the built-ins that its expressions stand for.
//!
//! A built-in is known by its path from a global or a module, such as `fs.promises.stat`.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    BindingIdentifier, BindingPatternKind, CallExpression, Expression, ImportDeclaration,
    ImportDeclarationSpecifier, MemberExpression, Program, VariableDeclarator,
};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Any other of Node's modules is unsupported as soon as it is used.
const MODULES: &str = "assert buffer console crypto dns events fs module net os path perf_hooks \
    process sys timers url util worker_threads zlib";

const GLOBAL_OBJECTS: &[&str] = &["global", "globalThis", "self", "window"];

/// Built-ins whose members are the program's or the user's own.
const OPEN: &[&str] = &["arguments", "exports", "module.exports", "process.env"];

/// Built-ins that are ordinary values, whose members are known by name as any value's are.
const VALUES: &[&str] = &[
    "__dirname",
    "__filename",
    "document.body",
    "os.EOL",
    "process.argv",
    "process.platform",
    "process.version",
    "process.versions.node",
];

struct Binding {
    /// The function that declares it. Blocks are not told apart.
    scope: Span,
    id: Span,
}

#[derive(Default)]
pub(super) struct Bindings {
    declared: FxHashMap<String, Vec<Binding>>,
    /// The built-in that each declaration only names, by the span of its identifier.
    aliases: FxHashMap<Span, String>,
    /// The declarators that do nothing else.
    pub namings: FxHashSet<Span>,
    /// The members that the file's own literals and classes have, and that it sets on `this`.
    pub members: FxHashSet<String>,
}

impl Bindings {
    pub fn of(program: &Program<'_>) -> Self {
        let mut declarations = Declarations::default();
        declarations.visit_program(program);
        let mut aliases = Aliases(declarations.found);
        aliases.visit_program(program);
        aliases.0
    }

    /// The built-in that a name stands for at a place, unless it is the program's own.
    pub fn path_of_name(&self, name: &str, at: Span) -> Option<String> {
        let bindings = self.declared.get(name).into_iter().flatten();
        let visible = bindings.filter(|it| it.scope.contains_inclusive(at));
        let innermost = visible.min_by_key(|it| (it.scope.size(), !self.is_alias(it)));
        match innermost {
            Some(binding) => self.aliases.get(&binding.id).cloned(),
            None => Some(name.to_owned()),
        }
    }

    pub fn path_of(&self, expression: &Expression<'_>) -> Option<String> {
        match expression.without_parentheses() {
            Expression::Identifier(it) => self.path_of_name(&it.name, it.span),
            Expression::MetaProperty(it) if it.meta.name == "import" => Some("import.meta".into()),
            Expression::CallExpression(it) => required_module(it),
            other => self.path_of_member(other.as_member_expression()?),
        }
    }

    pub fn path_of_member(&self, member: &MemberExpression<'_>) -> Option<String> {
        joined(
            self.path_of(member.object())?,
            member.static_property_name(),
        )
    }

    fn is_alias(&self, binding: &Binding) -> bool {
        self.aliases.contains_key(&binding.id)
    }
}

/// A member with no name is a computed one.
fn joined(owner: String, member: Option<&str>) -> Option<String> {
    match member {
        _ if OPEN.contains(&&*owner) => Some(owner),
        _ if VALUES.contains(&&*owner) => None,
        Some("apply" | "bind" | "call") => None,
        Some(name) if GLOBAL_OBJECTS.contains(&&*owner) => Some(name.to_owned()),
        Some(name) => Some(format!("{owner}.{name}")),
        None => Some(format!("{owner}[…]")),
    }
}

fn module_path(specifier: &str) -> Option<String> {
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    let top = name.split('/').next()?;
    let is_built_in = MODULES.split(' ').any(|module| module == top);
    is_built_in.then(|| name.replace('/', "."))
}

pub(super) fn required_module(call: &CallExpression<'_>) -> Option<String> {
    module_path(&call.common_js_require()?.value)
}

#[derive(Default)]
struct Declarations {
    found: Bindings,
    /// Each open function, and its own name, which belongs to the scope around it.
    functions: Vec<(Span, Option<Span>)>,
}

impl<'a> Visit<'a> for Declarations {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let member = match node {
            AstKind::ObjectProperty(it) => it.key.static_name(),
            AstKind::MethodDefinition(it) if !it.kind.is_constructor() => it.key.static_name(),
            AstKind::PropertyDefinition(it) => it.key.static_name(),
            AstKind::AssignmentExpression(it) => (it.left.as_member_expression())
                .and_then(MemberExpression::static_property_name)
                .filter(|_| is_on_own_object(it.left.as_member_expression()))
                .map(Into::into),
            _ => None,
        };
        self.found.members.extend(member.map(Into::into));
        match node {
            AstKind::Function(it) => self
                .functions
                .push((it.span, it.id.as_ref().map(GetSpan::span))),
            AstKind::ArrowFunctionExpression(it) => self.functions.push((it.span, None)),
            AstKind::BindingIdentifier(it) => self.declare(it),
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if node.is_function_like() {
            self.functions.pop();
        }
    }
}

/// Whether it is a member of `this`, of a prototype or of the file's exports.
fn is_on_own_object(member: Option<&MemberExpression<'_>>) -> bool {
    member.map(MemberExpression::object).is_some_and(|object| {
        let holder = object.as_member_expression();
        let holder = holder.and_then(MemberExpression::static_property_name);
        matches!(object, Expression::ThisExpression(_))
            || object.is_specific_id("exports")
            || matches!(holder, Some("exports" | "prototype"))
    })
}

impl Declarations {
    fn declare(&mut self, id: &BindingIdentifier<'_>) {
        let mut functions = self.functions.iter().rev();
        let function = functions.find(|(_, name)| *name != Some(id.span));
        let scope = function.map_or(Span::new(0, u32::MAX), |(span, _)| *span);
        let bindings = self.found.declared.entry(id.name.to_string()).or_default();
        bindings.push(Binding { scope, id: id.span });
    }
}

struct Aliases(Bindings);

impl Aliases {
    /// The built-in that each name of a declarator stands for, if it only names built-ins.
    fn named_by(&self, declarator: &VariableDeclarator<'_>) -> Option<Vec<(Span, String)>> {
        let path = self.0.path_of(declarator.init.as_ref()?)?;
        // A variable that starts as one of these goes on to hold the program's own values.
        if matches!(&*path, "undefined" | "NaN" | "Infinity") || path.ends_with(']') {
            return None;
        }
        match &declarator.id.kind {
            BindingPatternKind::BindingIdentifier(id) => Some(vec![(id.span, path)]),
            BindingPatternKind::ObjectPattern(pattern) if pattern.rest.is_none() => {
                let names = pattern.properties.iter().map(|property| {
                    let BindingPatternKind::BindingIdentifier(id) = &property.value.kind else {
                        return None;
                    };
                    let name = property.key.static_name()?;
                    Some((id.span, joined(path.clone(), Some(&name))?))
                });
                names.collect()
            }
            _ => None,
        }
    }

    fn import(&mut self, import: &ImportDeclaration<'_>) {
        let Some(module) = module_path(&import.source.value) else {
            return;
        };
        for specifier in import.specifiers.iter().flatten() {
            let path = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it)
                    if it.imported.name() != "default" =>
                {
                    format!("{module}.{}", it.imported.name())
                }
                _ => module.clone(),
            };
            self.0.aliases.insert(specifier.local().span, path);
        }
    }
}

impl<'a> Visit<'a> for Aliases {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::ImportDeclaration(it) => self.import(it),
            AstKind::VariableDeclarator(it) if !it.kind.is_using() => {
                if let Some(names) = self.named_by(it) {
                    self.0.aliases.extend(names);
                    self.0.namings.insert(it.span);
                }
            }
            _ => {}
        }
    }
}
