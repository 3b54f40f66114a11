//! The names of the language's constructs.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, AssignmentOperator, BinaryOperator, Expression, MemberExpression,
    MethodDefinitionKind, PropertyKind, VariableDeclarationKind,
};

/// A node's kind in words, or a finer name where one kind hides what engines treat differently.
pub(super) fn name_of(node: AstKind<'_>) -> String {
    finer_name(node).map_or_else(|| in_words(&format!("{:?}", node.ty())), str::to_owned)
}

fn finer_name(node: AstKind<'_>) -> Option<&'static str> {
    Some(match node {
        AstKind::AwaitExpression(_) => "await",
        AstKind::ForOfStatement(it) if it.r#await => "for await",
        AstKind::VariableDeclaration(it) => match it.kind {
            VariableDeclarationKind::Using => "using",
            VariableDeclarationKind::AwaitUsing => "await using",
            _ => return None,
        },
        AstKind::Function(it) if it.r#async && it.generator => "async generator",
        AstKind::Function(it) if it.generator => "generator",
        AstKind::YieldExpression(it) if it.delegate => "yield*",
        AstKind::ObjectProperty(it) if it.kind != PropertyKind::Init => {
            match it.key.is_specific_static_name("then") {
                true => "then accessor",
                false => "accessor of an object",
            }
        }
        AstKind::ObjectProperty(it)
            if matches!(
                it.key.static_name().as_deref(),
                Some("toString" | "valueOf")
            ) =>
        {
            "conversion method of an object"
        }
        AstKind::MethodDefinition(it)
            if matches!(
                it.kind,
                MethodDefinitionKind::Get | MethodDefinitionKind::Set
            ) =>
        {
            "accessor of a class"
        }
        AstKind::BinaryExpression(it) if it.operator == BinaryOperator::In => "in operator",
        // Libraries round other powers in their own ways.
        AstKind::BinaryExpression(it)
            if it.operator == BinaryOperator::Exponential && !it.left.is_number_value(2.0) =>
        {
            "a power"
        }
        AstKind::AssignmentExpression(it) if it.operator == AssignmentOperator::Exponential => {
            "a power"
        }
        _ => return None,
    })
}

/// Engines compare other pairs as they sort, which such a comparator cannot tell.
pub(super) fn is_plain_sort(callee: &MemberExpression<'_>, arguments: &[Argument<'_>]) -> bool {
    let is_difference = |body: &Expression<'_>| {
        matches!(body, Expression::BinaryExpression(it) if it.operator == BinaryOperator::Subtraction
            && it.left.is_identifier_reference() && it.right.is_identifier_reference())
    };
    callee.static_property_name() == Some("sort")
        && match arguments {
            [] => true,
            [Argument::ArrowFunctionExpression(it)] => {
                it.get_expression().is_some_and(is_difference)
            }
            _ => false,
        }
}

/// `WithStatement` gives `with statement`.
fn in_words(kind: &str) -> String {
    let mut words = String::new();
    for letter in kind.chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}
